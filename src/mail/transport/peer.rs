//! A mail server as IMAP and SMTP both see it: a socket, TLS, a login, deadlines, and the words for their failures.

use std::{fmt, io, sync::Arc, time::Duration};

use rustls_platform_verifier::BuilderVerifierExt;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
};
use tokio_rustls::{
    TlsConnector,
    rustls::{
        self, CertificateError, ClientConfig, RootCertStore,
        pki_types::{CertificateDer, ServerName, pem::PemObject},
    },
};

use super::{Fault, fault::FaultKind, secret::LoginSecret, tls::crypto};
use crate::{
    config::{Credential, MailServer, Provider},
    domain::delivery::tidy,
};

pub trait Duplex: AsyncRead + AsyncWrite + Send + Sync + Unpin + fmt::Debug {}
impl<T: AsyncRead + AsyncWrite + Send + Sync + Unpin + fmt::Debug> Duplex for T {}

/// A connection, encrypted or not.
pub type Stream = Box<dyn Duplex>;

#[derive(Clone)]
pub struct Peer {
    protocol: &'static str,
    /// The section of the configuration that describes it.
    pub section: &'static str,
    pub server: MailServer,
    /// How long one ordinary step may take.
    pub patience: Duration,
}

impl fmt::Display for Peer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the {} server {}:{}", self.protocol, self.server.host, self.server.port)
    }
}

impl Peer {
    pub fn new(protocol: &'static str, section: &'static str, server: &MailServer) -> Self {
        Self { protocol, section, server: server.clone(), patience: Duration::from_secs(30) }
    }

    /// Gives `work` as long as that many ordinary steps. Neither protocol crate has deadlines of its own.
    pub async fn within<T>(&self, steps: u32, work: impl Future<Output = T>) -> Result<T, Fault> {
        tokio::time::timeout(self.patience * steps, work).await.map_err(|_| {
            let cure = format!("if this lasts, check that `port` and `security` under [{}] match", self.section);
            self.fault(
                FaultKind::Connection,
                format!("did not answer in time; {cure}, and that no firewall is in the way"),
            )
        })
    }

    pub async fn dial(&self) -> Result<TcpStream, Fault> {
        let dialled = self.within(1, TcpStream::connect((self.server.host.as_str(), self.server.port))).await?;
        dialled.and_then(|socket| socket.set_nodelay(true).map(|()| socket)).map_err(|error| {
            let cure = format!("check that it is running, and `host` and `port` under [{}]", self.section);
            self.fault(FaultKind::Connection, format!("cannot be reached: {error}; {cure}"))
        })
    }

    pub async fn encrypt(&self, stream: impl Duplex + 'static) -> Result<Stream, Fault> {
        let name = ServerName::try_from(self.server.host.clone())
            .map_err(|_| self.fault(FaultKind::Other, format!("has no valid name; check `{}.host`", self.section)))?;
        let handshake = TlsConnector::from(Arc::new(self.trust()?)).connect(name, stream);
        Ok(Box::new(self.within(1, handshake).await?.map_err(|error| self.tls_fault(&error))?))
    }

    /// Runs `attempt` with the secret, if there is one. An OAuth token that is refused early is replaced once.
    pub async fn log_in<T, F>(&self, attempt: impl Fn(Option<LoginSecret>) -> F) -> Result<T, Fault>
    where
        F: Future<Output = Result<T, Fault>>,
    {
        let Some(login) = &self.server.login else { return attempt(None).await };
        let pass = LoginSecret::obtain(login, self.section, None).await?;
        match attempt(Some(pass.clone())).await {
            Err(fault) if fault.kind == FaultKind::Login && pass.is_token => {
                attempt(Some(LoginSecret::obtain(login, self.section, Some(pass.secret)).await?)).await
            }
            outcome => outcome,
        }
    }

    pub(super) fn fault(&self, kind: FaultKind, predicate: impl fmt::Display) -> Fault {
        Fault::new(kind, format!("{self} {predicate}"))
    }

    pub fn lost(&self) -> Fault {
        self.fault(FaultKind::Connection, "closed the connection; if this lasts, see that server's log")
    }

    pub fn garbled(&self) -> Fault {
        let (protocol, section) = (self.protocol, self.section);
        self.fault(
            FaultKind::Connection,
            format!("sent something that is not {protocol}; check `port` under [{section}]"),
        )
    }

    pub fn busy(&self, said: &str) -> Fault {
        self.fault(FaultKind::Connection, format!("is not taking us now ({}); if this lasts, see its log", tidy(said)))
    }

    pub fn without_starttls(&self) -> Fault {
        let cure = format!("use its TLS port, with security = \"tls\" under [{}]", self.section);
        self.fault(FaultKind::Other, format!("does not offer STARTTLS, so nothing was sent; {cure}"))
    }

    pub fn login_refused(&self, said: &str) -> Fault {
        let section = self.section;
        let provider = Provider::of_host(&self.server.host);
        let cure = match (self.server.login.as_ref().map(|login| &login.credential), provider) {
            (None, _) => format!("add `username` and a password under [{section}]"),
            (Some(Credential::OAuth(_)), _) => format!(
                "run `turnpost login` as the `username` under [{section}], and check that the account may use {}",
                self.protocol
            ),
            (_, Some(Provider { name, app_password: None, .. })) => {
                format!("{name} wants OAuth, so set oauth = true under [{section}] and run `turnpost login`")
            }
            (_, Some(Provider { app_password: Some(place), .. })) => {
                format!("check `username` under [{section}], and use an app password from {place}")
            }
            (_, None) => format!("check `username` and the password under [{section}]"),
        };
        self.fault(FaultKind::Login, format!("refused the login ({}); {cure}", tidy(said)))
    }

    fn trust(&self) -> Result<ClientConfig, Fault> {
        let section = self.section;
        let no_roots = |error: rustls::Error| {
            let cure = format!("install the system's ca-certificates, or set `{section}.ca_file`");
            self.fault(FaultKind::Other, format!("cannot be verified: {error}; {cure}"))
        };
        let builder = ClientConfig::builder_with_provider(crypto()).with_safe_default_protocol_versions();
        let builder = builder.map_err(no_roots)?;
        let Some(file) = &self.server.ca_file else {
            return Ok(builder.with_platform_verifier().map_err(no_roots)?.with_no_client_auth());
        };
        let unusable = |why: &dyn fmt::Display| {
            let cure = "name a readable PEM file with the authority's certificate";
            Fault::new(FaultKind::Other, format!("cannot use `{section}.ca_file`, {}: {why}; {cure}", file.display()))
        };
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(
            CertificateDer::pem_file_iter(file).map_err(|error| unusable(&error))?.map_while(Result::ok),
        );
        if roots.is_empty() {
            return Err(unusable(&"it holds no certificate"));
        }
        Ok(builder.with_root_certificates(roots).with_no_client_auth())
    }

    fn tls_fault(&self, error: &io::Error) -> Fault {
        use CertificateError::*;
        let section = self.section;
        let predicate = match error.get_ref().and_then(|inner| inner.downcast_ref()) {
            None => return self.lost(),
            Some(rustls::Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. })) => {
                format!("has a certificate for another name; set `{section}.host` to the name on it")
            }
            Some(rustls::Error::InvalidCertificate(
                Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. },
            )) => "has a certificate that is out of date; renew it, or check this machine's clock".into(),
            Some(rustls::Error::InvalidCertificate(why)) => format!(
                "has a certificate that is not trusted ({why}); if you run its authority, name that in `{section}.ca_file`"
            ),
            Some(rustls::Error::InvalidMessage(_)) => {
                format!("does not speak TLS on this port; try security = \"starttls\" under [{section}]")
            }
            Some(why) => format!("failed to set up TLS ({why}); it must offer TLS 1.2 or later"),
        };
        self.fault(FaultKind::Other, predicate)
    }
}
