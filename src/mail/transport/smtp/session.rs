//! A logged-in SMTP connection: lettre's, on a socket and TLS of ours, with pipelining and deadlines added.

use std::{
    error::Error as _,
    io,
    net::{IpAddr, SocketAddr},
};

use lettre::transport::smtp::{
    self,
    authentication::{Credentials, Mechanism},
    client::{AsyncSmtpConnection, AsyncTokioStream},
    commands::{Ehlo, Quit, Rset, Starttls},
    extension::{ClientId, Extension},
    response::Response,
};
use tokio::{io::AsyncReadExt, net::TcpStream};

use super::refusal::SmtpStep;
use crate::{
    config::Security,
    domain::address::Address,
    mail::transport::{
        Fault,
        peer::{Peer, Stream},
        secret::LoginSecret,
    },
};

/// In steps of the peer's patience.
const COMMAND_STEPS: u32 = 2;
/// Ten minutes: giving up sooner on the answer to the final dot risks a duplicate (RFC 5321 §4.5.3.2.6).
const MESSAGE_STEPS: u32 = 20;
/// RFC 5321 §4.5.3.1.4.
const LONGEST_COMMAND: usize = 512;

pub struct Session {
    peer: Peer,
    connection: AsyncSmtpConnection,
    can_pipeline: bool,
    /// No transaction is left half done.
    pub is_reusable: bool,
}

pub enum SessionError {
    Refused { code: u16, text: String },
    Broken(Fault),
}

impl AsyncTokioStream for Stream {
    fn peer_addr(&self) -> io::Result<SocketAddr> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl Session {
    pub async fn open(peer: &Peer, pass: Option<LoginSecret>) -> Result<Self, Fault> {
        let socket = peer.dial().await?;
        // RFC 5321 §4.1.4: a client with no name that it is sure of gives its address.
        let name = match socket.local_addr().map_err(|_| peer.lost())?.ip() {
            IpAddr::V4(address) => ClientId::Ipv4(address),
            IpAddr::V6(address) => ClientId::Ipv6(address),
        };
        let stream = match peer.server.security {
            Security::None => Box::new(socket),
            Security::Tls => peer.encrypt(socket).await?,
            Security::StartTls => start_tls(peer, socket, &name).await?,
        };
        let mut connection = greet(peer, stream, &name).await?;
        // lettre keeps no note of PIPELINING, so ask again.
        let offers = step(peer, COMMAND_STEPS, connection.command(Ehlo::new(name)))
            .await
            .map_err(|failure| failure.at_the_door(peer))?;
        let can_pipeline = offers.message().any(|line| line.trim().eq_ignore_ascii_case("PIPELINING"));
        let mut session = Self { peer: peer.clone(), connection, can_pipeline, is_reusable: true };
        if let Some(pass) = pass {
            session.log_in(&pass).await.map_err(|failure| match failure {
                SessionError::Broken(fault) => fault,
                // Gmail's 454 is "too many login attempts", which also calls for a long pause.
                SessionError::Refused { code: 421, text } => peer.busy(&pass.redact(&text)),
                SessionError::Refused { code: ..500, text } if !text.to_lowercase().contains("too many") => {
                    peer.busy(&pass.redact(&text))
                }
                SessionError::Refused { text, .. } => peer.login_refused(&pass.redact(&text)),
            })?;
        }
        Ok(session)
    }

    async fn log_in(&mut self, pass: &LoginSecret) -> Result<(), SessionError> {
        let usable: &[_] = if pass.is_token { &[Mechanism::Xoauth2] } else { &[Mechanism::Plain, Mechanism::Login] };
        let Some(mechanism) = self.connection.server_info().get_auth_mechanism(usable) else {
            let way = if pass.is_token { "OAuth" } else { "password" };
            let place = match self.peer.server.security {
                Security::None => "without encryption, so try security = \"starttls\"",
                _ => "on this port",
            };
            return Err(SessionError::Refused { code: 504, text: format!("it offers no {way} login {place}") });
        };
        if mechanism == Mechanism::Login {
            let credentials = Credentials::new(pass.username.clone(), pass.secret.expose().into());
            return step(&self.peer, COMMAND_STEPS, self.connection.auth(usable, &credentials)).await.map(drop);
        }
        // RFC 4954 §4: an answer too long for the command, as Microsoft's tokens are, goes on a line of its own.
        let (command, answer) = (format!("AUTH {mechanism}"), pass.sasl());
        let mut line = format!("{command} {answer}\r\n");
        if line.len() > LONGEST_COMMAND {
            self.command(format!("{command}\r\n")).await?;
            line = format!("{answer}\r\n");
        }
        // XOAUTH2 explains a refusal in a challenge, which wants an empty answer.
        if self.command(line).await?.has_code(334) && !self.command("\r\n").await?.has_code(235) {
            return Err(SessionError::Broken(self.peer.garbled()));
        }
        Ok(())
    }

    pub async fn send(&mut self, from: &Address, to: &Address, raw: &[u8]) -> Result<(), (SmtpStep, SessionError)> {
        let is_8bit = !raw.is_ascii() && self.connection.server_info().supports_feature(Extension::EightBitMime);
        let body = if is_8bit { " BODY=8BITMIME" } else { "" };
        self.is_reusable = false;
        self.envelope([format!("MAIL FROM:<{from}>{body}\r\n"), format!("RCPT TO:<{to}>\r\n"), "DATA\r\n".into()])
            .await?;
        let outcome = step(&self.peer, MESSAGE_STEPS, self.connection.command(framed(raw))).await;
        self.is_reusable = !matches!(outcome, Err(SessionError::Broken(_)));
        outcome.map(drop).map_err(|failure| (SmtpStep::Message, failure))
    }

    /// Sends MAIL, RCPT and DATA, in one go where the server allows it (RFC 2920). The first failure is the one to tell.
    async fn envelope(&mut self, commands: [String; 3]) -> Result<(), (SmtpStep, SessionError)> {
        let (mut refusal, mut wants_message) = (None, false);
        for (command, stage) in commands.iter().zip([SmtpStep::Sender, SmtpStep::Recipient, SmtpStep::Message]) {
            let answer = match (self.can_pipeline, stage) {
                (true, SmtpStep::Sender) => self.command(commands.concat()).await,
                (true, _) => step(&self.peer, COMMAND_STEPS, self.connection.read_response()).await,
                (false, _) if refusal.is_some() => break,
                (false, _) => self.command(command).await,
            };
            match answer {
                Ok(answer) => wants_message = answer.has_code(354),
                Err(broken @ SessionError::Broken(_)) => return Err(refusal.unwrap_or((stage, broken))),
                Err(refused) => refusal = refusal.or(Some((stage, refused))),
            }
        }
        match refusal {
            None if wants_message => Ok(()),
            None => Err((SmtpStep::Message, SessionError::Broken(self.peer.garbled()))),
            Some(refusal) => {
                self.is_reusable = !wants_message && self.command(Rset).await.is_ok();
                Err(refusal)
            }
        }
    }

    /// Asks whether the server would take a mail from an address to itself, and sends none. Gives the answer's code.
    pub async fn answer_for(&mut self, own: &Address) -> Option<u16> {
        self.is_reusable = false;
        self.command(format!("MAIL FROM:<{own}>\r\n")).await.ok()?;
        let code = match self.command(format!("RCPT TO:<{own}>\r\n")).await {
            Ok(answer) => answer.code().into(),
            Err(SessionError::Refused { code, .. }) => code,
            Err(SessionError::Broken(_)) => return None,
        };
        self.is_reusable = self.command(Rset).await.is_ok();
        Some(code)
    }

    pub async fn quit(&mut self) {
        self.command(Quit).await.ok();
    }

    async fn command(&mut self, command: impl std::fmt::Display) -> Result<Response, SessionError> {
        step(&self.peer, COMMAND_STEPS, self.connection.command(command)).await
    }
}

impl SessionError {
    fn at_the_door(self, peer: &Peer) -> Fault {
        match self {
            Self::Refused { text, .. } => peer.busy(&text),
            Self::Broken(fault) => fault,
        }
    }
}

async fn step<T>(
    peer: &Peer,
    steps: u32,
    work: impl Future<Output = Result<T, smtp::Error>>,
) -> Result<T, SessionError> {
    peer.within(steps, work).await.map_err(SessionError::Broken)?.map_err(|error| {
        let text = error.source().map(ToString::to_string).unwrap_or_default();
        match error.status() {
            Some(code) => SessionError::Refused { code: code.into(), text },
            // lettre's words for the end of the stream.
            None if error.is_response() && text != "incomplete response" => SessionError::Broken(peer.garbled()),
            None => SessionError::Broken(peer.lost()),
        }
    })
}

async fn greet(peer: &Peer, stream: Stream, name: &ClientId) -> Result<AsyncSmtpConnection, Fault> {
    let greeting = AsyncSmtpConnection::connect_with_transport(Box::new(stream), name);
    step(peer, COMMAND_STEPS, greeting).await.map_err(|failure| failure.at_the_door(peer))
}

/// lettre's own STARTTLS keeps what it has read ahead in the clear, against RFC 3207 §4.2. So the clear part gets a
/// connection of its own on a copy of the socket, and the encrypted part starts afresh.
async fn start_tls(peer: &Peer, socket: TcpStream, name: &ClientId) -> Result<Stream, Fault> {
    let lost = |_| peer.lost();
    let socket = socket.into_std().map_err(lost)?;
    let copy = socket.try_clone().and_then(TcpStream::from_std).map_err(lost)?;
    let mut clear = greet(peer, Box::new(copy), name).await?;
    if !clear.can_starttls() {
        return Err(peer.without_starttls());
    }
    step(peer, COMMAND_STEPS, clear.command(Starttls)).await.map_err(|failure| failure.at_the_door(peer))?;
    drop(clear);
    let (reader, writer) = tokio::io::split(peer.encrypt(TcpStream::from_std(socket).map_err(lost)?).await?);
    // A new connection waits for a greeting, which the server does not repeat.
    Ok(Box::new(tokio::io::join(b"220 again\r\n".chain(reader), writer)))
}

/// A mail as DATA carries it (RFC 5321 §4.5.2). lettre's own framing goes byte by byte, and takes two writes.
fn framed(raw: &[u8]) -> String {
    let mut framed = String::with_capacity(raw.len() + 64);
    for line in str::from_utf8(raw).map_or_else(|_| String::from_utf8_lossy(raw), Into::into).lines() {
        framed.extend([if line.starts_with('.') { "." } else { "" }, line, "\r\n"]);
    }
    framed + ".\r\n"
}
