//! Just enough of a mail client to talk to the rig, with nothing in it to slow a benchmark.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    sync::Arc,
};

use tokio_rustls::rustls::{
    ClientConfig, ClientConnection, RootCertStore, StreamOwned,
    crypto::aws_lc_rs,
    pki_types::{CertificateDer, pem::PemObject},
};

use super::{PATIENCE, rig::Rig};

trait Stream: Read + Write + Send {}
impl<T: Read + Write + Send> Stream for T {}

pub struct Line(BufReader<Box<dyn Stream>>);

impl Line {
    /// SMTP as from another mail server.
    pub fn from_outside(rig: &Rig) -> Self {
        Self::open(rig, "SMTP_PORT", false).greeted()
    }

    /// SMTP as the server itself uses it: encrypted and logged in.
    pub fn submission(rig: &Rig) -> Self {
        let mut line = Self::open(rig, "SUBMISSIONS_PORT", true).greeted();
        let login = data_encoding::BASE64.encode(format!("\0games\0{}", rig.setting("PASSWORD")).as_bytes());
        line.ask(&format!("AUTH PLAIN {login}"), "235 ");
        line
    }

    pub fn imap(rig: &Rig, user: &str) -> Self {
        let mut line = Self::open(rig, "IMAPS_PORT", true);
        line.ask(&format!("a LOGIN {user} {}", rig.setting("PASSWORD")), "a OK");
        line.ask("b SELECT INBOX", "b OK");
        line
    }

    fn open(rig: &Rig, port: &str, is_encrypted: bool) -> Self {
        let socket = TcpStream::connect(format!("127.0.0.1:{}", rig.setting(port))).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        if !is_encrypted {
            return Self(BufReader::new(Box::new(socket)));
        }
        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_file(rig.setting("CA")).unwrap()).unwrap();
        let config = ClientConfig::builder_with_provider(Arc::new(aws_lc_rs::default_provider()))
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_root_certificates(roots)
            .with_no_client_auth();
        let connection = ClientConnection::new(Arc::new(config), "localhost".try_into().unwrap()).unwrap();
        Self(BufReader::new(Box::new(StreamOwned::new(connection, socket))))
    }

    fn greeted(mut self) -> Self {
        self.hear("220 ");
        self.ask("EHLO localhost", "250 ");
        self
    }

    pub fn send(&mut self, from: &str, to: &str, raw: &str) {
        self.send_framed(from, to, &Self::frame(raw));
    }

    pub fn frame(raw: &str) -> String {
        let stuffed = raw.lines().flat_map(|line| [if line.starts_with('.') { "." } else { "" }, line, "\r\n"]);
        stuffed.chain(["."]).collect()
    }

    pub fn send_framed(&mut self, from: &str, to: &str, framed: &str) {
        self.ask(&format!("MAIL FROM:<{from}>\r\nRCPT TO:<{to}>\r\nDATA"), "354 ");
        self.ask(framed, "250 ");
    }

    pub fn ask(&mut self, command: &str, answer: &str) {
        self.0.get_mut().write_all(format!("{command}\r\n").as_bytes()).unwrap();
        self.hear(answer);
    }

    /// Reads up to a line that holds `words`.
    pub fn hear(&mut self, words: &str) {
        let mut line = String::new();
        while !line.contains(words) {
            line.clear();
            let has_ended = self.0.read_line(&mut line).unwrap() == 0;
            assert!(!has_ended && !line.starts_with(['4', '5']), "{line:?} in place of {words:?}");
        }
    }
}
