//! `[inbound]`, `[outbound]` and `[oauth]`: where mail comes from, where it goes, and how we log in.

use std::{fmt, net::IpAddr, path::PathBuf};

use oauth2::url::Url;

use super::{
    Provider,
    section::{Mistake, TomlSection},
};
use crate::domain::{address::Address, period::Period};

#[derive(Clone, Debug, PartialEq)]
pub enum Inbound {
    Imap(Box<Imap>),
    Maildir(PathBuf),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outbound {
    Smtp(Box<MailServer>),
    Maildir(PathBuf),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Imap {
    pub server: MailServer,
    pub folder: String,
    pub spam_folder: Option<SpamFolder>,
    /// How often to look where IDLE cannot tell us.
    pub poll: Period,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SpamFolder {
    /// Whichever the server marks as `\Junk`, since its name depends on the account's language.
    Marked,
    Named(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct MailServer {
    pub host: String,
    pub port: u16,
    pub security: Security,
    /// Trusted in place of the system's authorities.
    pub ca_file: Option<PathBuf>,
    pub login: Option<Login>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Security {
    Tls,
    StartTls,
    None,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Login {
    pub username: String,
    pub credential: Credential,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Credential {
    Password(Password),
    OAuth(Box<OAuth>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Password {
    Given(Secret),
    File(PathBuf),
    Command { line: Secret, dir: PathBuf },
    Environment(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct OAuth {
    pub client_id: String,
    pub client_secret: Option<Secret>,
    pub auth_url: Url,
    pub token_url: Url,
    pub scope: String,
    pub token_file: PathBuf,
}

/// Has no `Display`, and `Debug` hides it, so that it cannot slip into a log.
#[derive(Clone, PartialEq)]
pub struct Secret(String);

impl Secret {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Secret(..)")
    }
}

pub fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
}

/// What differs between IMAP and SMTP.
pub struct Protocol {
    pub kind: &'static str,
    pub tls_port: u16,
    /// The ports that start in the clear: the one for STARTTLS, and the one for no encryption.
    pub clear_ports: [u16; 2],
    needs_login: bool,
}

pub const IMAP: Protocol = Protocol { kind: "imap", tls_port: 993, clear_ports: [143, 143], needs_login: true };
pub const SMTP: Protocol = Protocol { kind: "smtp", tls_port: 465, clear_ports: [587, 25], needs_login: false };

pub(super) fn read(root: &TomlSection, address: &Address) -> Result<(Option<Inbound>, Outbound), Mistake> {
    let (inbound, outbound, oauth) = (root.section("inbound")?, root.section("outbound")?, root.section("oauth")?);
    if !outbound.is_present() {
        return Err(r#"[outbound] is missing; add it with kind = "smtp" and a host, or run `turnpost init`"#.into());
    }
    let provider = [inbound.text("host")?, outbound.text("host")?].into_iter().flatten().find_map(Provider::of_host);
    let side = |section, protocol| ServerSection { section, protocol, address, oauth: &oauth, provider };
    let inbound = inbound.is_present().then(|| side(&inbound, &IMAP).inbound()).transpose()?;
    let sending = side(&outbound, &SMTP).outbound()?;
    if matches!((&inbound, &sending), (Some(Inbound::Maildir(from)), Outbound::Maildir(to)) if from == to) {
        return Err(outbound.wrong("path", "is also the inbound Maildir; give each its own"));
    }
    Ok((inbound, sending))
}

struct ServerSection<'a> {
    section: &'a TomlSection<'a>,
    protocol: &'a Protocol,
    address: &'a Address,
    oauth: &'a TomlSection<'a>,
    provider: Option<&'static Provider>,
}

impl ServerSection<'_> {
    fn inbound(&self) -> Result<Inbound, Mistake> {
        if let Some(path) = self.maildir()? {
            return Ok(Inbound::Maildir(path));
        }
        let folder = self.section.text("folder")?.unwrap_or("INBOX");
        let spam_folder = match self.section.text("spam_folder")? {
            Some(name) if name.eq_ignore_ascii_case(folder) => {
                return Err(self.section.wrong("spam_folder", "is the folder that is read anyway; remove the line"));
            }
            Some("auto") => Some(SpamFolder::Marked),
            name => name.map(|name| SpamFolder::Named(name.into())),
        };
        let poll = self.section.period("poll")?.unwrap_or(Period::seconds(15));
        Ok(Inbound::Imap(Box::new(Imap { server: self.server()?, folder: folder.into(), spam_folder, poll })))
    }

    fn outbound(&self) -> Result<Outbound, Mistake> {
        Ok(match self.maildir()? {
            Some(path) => Outbound::Maildir(path),
            None => Outbound::Smtp(Box::new(self.server()?)),
        })
    }

    /// The path, if this side is a Maildir. Keys of the other kind are refused, since they would do nothing.
    fn maildir(&self) -> Result<Option<PathBuf>, Mistake> {
        let (section, kind) = (self.section, self.protocol.kind);
        let is_maildir = section.choice("kind", &[(kind, false), ("maildir", true)])?;
        let is_maildir = is_maildir.ok_or_else(|| section.missing("kind"))?;
        let mut specific = section.keys().filter(|key| !["kind", "per_minute", "per_day", "receipts"].contains(key));
        if let Some(key) = specific.find(|&key| (key == "path") != is_maildir) {
            let other = if is_maildir { kind } else { "maildir" };
            return Err(section.wrong(key, format!("goes with kind = \"{other}\" only; remove it or change the kind")));
        }
        is_maildir.then(|| section.path("path")?.ok_or_else(|| section.missing("path"))).transpose()
    }

    fn server(&self) -> Result<MailServer, Mistake> {
        let (section, Protocol { tls_port, clear_ports, .. }) = (self.section, self.protocol);
        let host = section.text("host")?.ok_or_else(|| section.missing("host"))?.to_ascii_lowercase();
        let is_name = host.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
        if !is_name && host.parse::<IpAddr>().is_err() {
            return Err(section.unlike("host", "a name or an IP address alone, with no scheme or port"));
        }
        let port = section.number("port", 1..=u16::MAX)?;
        let modes = [("tls", Security::Tls), ("starttls", Security::StartTls), ("none", Security::None)];
        let starts_clear = port.is_some_and(|port| clear_ports.contains(&port));
        let security = section.choice("security", &modes)?.unwrap_or(if starts_clear {
            Security::StartTls
        } else {
            Security::Tls
        });
        if security == Security::None && !is_loopback(&host) {
            let cure = r#"may be "none" only on loopback, since mail holds secrets; use "tls" or "starttls""#;
            return Err(section.wrong("security", cure));
        }
        let port = port.unwrap_or(match security {
            Security::Tls => *tls_port,
            Security::StartTls => clear_ports[0],
            Security::None => clear_ports[1],
        });
        Ok(MailServer { host, port, security, ca_file: section.path("ca_file")?, login: self.login()? })
    }

    fn login(&self) -> Result<Option<Login>, Mistake> {
        let section = self.section;
        let command = |line| Password::Command { line: Secret::new(line), dir: section.dir.into() };
        let passwords = [
            ("password", section.verbatim("password")?.map(|text| Password::Given(Secret::new(text)))),
            ("password_file", section.path("password_file")?.map(Password::File)),
            ("password_command", section.text("password_command")?.map(command)),
            ("password_env", section.text("password_env")?.map(|name| Password::Environment(name.into()))),
        ];
        let oauth = section.flag("oauth")?.unwrap_or(false).then(|| self.oauth()).transpose()?;
        let mut given = (passwords.into_iter())
            .filter_map(|(key, password)| Some((key, Credential::Password(password?))))
            .chain(oauth.map(|oauth| ("oauth", Credential::OAuth(Box::new(oauth)))));
        let username = section.text("username")?;
        match (given.next(), given.next()) {
            (Some((first, _)), Some((second, _))) => {
                Err(section.wrong(second, format!("and `{first}` are two ways to log in; keep one")))
            }
            (Some((_, credential)), None) => {
                Ok(Some(Login { username: username.unwrap_or(self.address.as_str()).into(), credential }))
            }
            (None, _) if username.is_some() || self.protocol.needs_login => Err(section.wrong(
                "password",
                "is missing; add it, or password_file, password_command, password_env or oauth = true",
            )),
            (None, _) => Ok(None),
        }
    }

    fn oauth(&self) -> Result<OAuth, Mistake> {
        let section = self.oauth;
        let usual = self.provider.and_then(|provider| provider.oauth);
        let text = |key, usual| section.text(key)?.or(usual).ok_or_else(|| section.missing(key));
        let url = |key, usual| {
            let safe = |url: &Url| {
                url.scheme() == "https" || url.scheme() == "http" && url.host_str().is_some_and(is_loopback)
            };
            Url::parse(text(key, usual)?).ok().filter(safe).ok_or_else(|| section.unlike(key, "an https address"))
        };
        Ok(OAuth {
            client_id: text("client_id", None)?.into(),
            client_secret: section.text("client_secret")?.map(Secret::new),
            auth_url: url("auth_url", usual.map(|usual| usual.auth_url))?,
            token_url: url("token_url", usual.map(|usual| usual.token_url))?,
            scope: text("scope", usual.map(|usual| usual.scope))?.into(),
            token_file: section.path("token_file")?.unwrap_or_else(|| section.dir.join("turnpost.token")),
        })
    }
}
