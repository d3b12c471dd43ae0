//! Loopback servers for tests.

pub mod provider;
pub mod rig;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpListener,
};
use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        ServerConfig,
        pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    },
};

use super::{peer::Stream, tls::crypto};
use crate::config::{Config, Credential, Login, MailServer, Password, Secret, Security};

pub const PASSWORD: &str = "op\"en sesame";

impl rig::Rig {
    pub fn config(&self, security: &str) -> Config {
        let text = format!("address = 'games@example.test'\n{}", self.transports(security));
        Config::parse(&text, &self.dir().join("turnpost.toml")).unwrap()
    }
}

/// The server's end of a connection.
pub struct Line(BufReader<Stream>);

impl Line {
    pub async fn say(&mut self, text: &str) -> Option<()> {
        self.0.write_all(format!("{text}\r\n").as_bytes()).await.ok()?;
        self.0.flush().await.ok()
    }

    pub async fn hear(&mut self) -> Option<String> {
        let mut line = String::new();
        self.0.read_line(&mut line).await.ok()?;
        line.strip_suffix("\r\n").map(String::from)
    }

    /// Whether the client has sent more without waiting for an answer.
    pub fn has_more(&self) -> bool {
        !self.0.buffer().is_empty()
    }

    pub async fn encrypt(self, identity: &Identity) -> Option<Self> {
        Some(Self(BufReader::new(Box::new(identity.acceptor.accept(self.0.into_inner()).await.ok()?))))
    }
}

/// Runs `talk` for each connection, and returns settings that reach it in the clear.
pub async fn serve<F>(talk: impl Fn(Line) -> F + Send + 'static) -> MailServer
where
    F: Future<Output = Option<()>> + Send + 'static,
{
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            socket.set_nodelay(true).unwrap();
            tokio::spawn(talk(Line(BufReader::new(Box::new(socket)))));
        }
    });
    let login = Some(login(Credential::Password(Password::Given(Secret::new(PASSWORD)))));
    MailServer { host: "127.0.0.1".into(), port, security: Security::None, ca_file: None, login }
}

pub fn login(credential: Credential) -> Login {
    Login { username: "games".into(), credential }
}

/// A certificate that is its own authority.
#[derive(Clone)]
pub struct Identity {
    acceptor: TlsAcceptor,
    pub ca_file: PathBuf,
}

impl Identity {
    pub fn named(name: &str) -> Self {
        let dir = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/tls"));
        let ca_file = dir.join(format!("{name}.pem"));
        let chain = vec![CertificateDer::from_pem_file(&ca_file).unwrap()];
        let key = PrivateKeyDer::from_pem_file(dir.join("test-only.key")).unwrap();
        let builder = ServerConfig::builder_with_provider(crypto()).with_safe_default_protocol_versions().unwrap();
        let config = builder.with_no_client_auth().with_single_cert(chain, key).unwrap();
        Self { acceptor: Arc::new(config).into(), ca_file }
    }
}

#[track_caller]
pub fn assert_says(said: impl ToString, words: &str) {
    let said = said.to_string();
    assert!(said.contains(words), "{words:?} is not in {said:?}");
}
