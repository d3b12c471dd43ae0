//! The operator's TOML file. Loading reads that and the folder of templates: secrets are fetched when a server asks for them.

mod engines;
mod provider;
mod quota;
mod section;
mod servers;
mod templates;
#[cfg(test)]
mod tests;
mod web;

use std::{
    fs, io,
    net::SocketAddr,
    path::{Path, PathBuf},
};

pub use engines::{Engine, EngineProtocol, Program};
pub use provider::{PROVIDERS, Provider};
use section::{Mistake, TomlSection};
pub use servers::{
    Credential, IMAP, Imap, Inbound, Login, MailServer, OAuth, Outbound, Password, Protocol, SMTP, Secret, Security,
    SpamFolder, is_loopback,
};

use crate::{
    domain::{address::Address, period::Period},
    text::{Language, Languages},
};
pub use quota::Quota;
pub use templates::read_languages;
pub use web::Web;

const LARGEST_FILE: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub address: Address,
    /// The display name in `From`.
    pub name: String,
    pub database: PathBuf,
    pub plus_addressing: bool,
    pub trusted_authserv_id: Option<String>,
    pub inbound: Option<Inbound>,
    pub outbound: Outbound,
    pub quota: Quota,
    pub receipts: Receipts,
    pub clocks: Clocks,
    pub limits: Limits,
    /// How long handled mail stays in the database and the mailbox.
    pub keep_mail: Period,
    pub monitor: Option<SocketAddr>,
    pub web: Option<Web>,
    /// In order of name.
    pub engines: Vec<Engine>,
    pub languages: Languages,
    /// For whoever has none of their own.
    pub language: Language,
}

/// Whether a move gets a receipt that tells nothing new.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Receipts {
    Always,
    /// Not while the day's quota runs low.
    Auto,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clocks {
    pub shortest: Period,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub refusals_per_sender_per_hour: u32,
    pub unproven_per_day: u32,
    pub invitations_per_player_per_day: u32,
    pub message_bytes: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {mistake}", file.display())]
pub struct ConfigError {
    file: PathBuf,
    mistake: Mistake,
}

impl Config {
    /// The defaults, with the database and the Maildirs `in` and `out` in `dir`.
    pub fn local(address: Address, dir: &Path) -> Self {
        Self {
            address,
            name: "Turnpost".into(),
            database: dir.join("turnpost.db"),
            plus_addressing: true,
            trusted_authserv_id: None,
            inbound: Some(Inbound::Maildir(dir.join("in"))),
            outbound: Outbound::Maildir(dir.join("out")),
            quota: Quota::default(),
            receipts: Receipts::Always,
            clocks: Clocks { shortest: Period::seconds(60) },
            limits: Limits {
                refusals_per_sender_per_hour: 20,
                unproven_per_day: 100,
                invitations_per_player_per_day: 10,
                message_bytes: 10 << 20,
            },
            keep_mail: Period::days(30),
            monitor: None,
            web: None,
            engines: Vec::new(),
            languages: Languages::built_in(),
            language: Language::english(),
        }
    }

    pub fn load(path: impl AsRef<Path>) -> Result<Self, ConfigError> {
        let file = path.as_ref();
        let text = read_text(file).map_err(|mistake| ConfigError { file: file.into(), mistake })?;
        Self::parse(&text, file)
    }

    /// Reads `text` as if it stood in `file`.
    pub fn parse(text: &str, file: &Path) -> Result<Self, ConfigError> {
        let whole = std::path::absolute(file).unwrap_or_else(|_| file.into());
        let dir = whole.parent().unwrap_or(&whole);
        let read = || Self::read(&TomlSection::root(&section::parse(text)?, dir)?);
        read().map_err(|mistake| ConfigError { file: file.into(), mistake })
    }

    /// The language with this code, or the club's own if there is none or it has been taken away.
    pub fn language_for(&self, code: Option<&str>) -> Language {
        code.and_then(|code| self.languages.tagged(code)).unwrap_or(self.language)
    }

    /// The inbound login, then the outbound one, where there is one.
    pub fn logins(&self) -> impl Iterator<Item = &Login> {
        let imap = if let Some(Inbound::Imap(imap)) = &self.inbound { imap.server.login.as_ref() } else { None };
        let smtp = if let Outbound::Smtp(server) = &self.outbound { server.login.as_ref() } else { None };
        imap.into_iter().chain(smtp)
    }

    /// How many strangers are answered in a day. Under a quota, more would only queue up ahead of tomorrow's.
    pub fn strangers_per_day(&self) -> u32 {
        self.limits.unproven_per_day.min(self.quota.per_day.map_or(u32::MAX, Quota::for_strangers))
    }

    fn read(root: &TomlSection) -> Result<Self, Mistake> {
        let address: Address = root.parsed("address")?.ok_or_else(|| root.missing("address"))?;
        let usual = Self::local(address.clone(), root.dir);
        let (clocks, limits) = (root.section("clocks")?, root.section("limits")?);
        let (inbound, outbound) = servers::read(root, &address)?;
        let plus_addressing = root.flag("plus_addressing")?.unwrap_or(usual.plus_addressing);
        if plus_addressing && address.tag().is_some() {
            let cure = "has a plus tag, which reply keys need for themselves; drop it, or set plus_addressing = false";
            return Err(root.wrong("address", cure));
        }
        let sending = root.section("outbound")?;
        let quota = Quota::read(&sending, &outbound, &address)?;
        let receipts = sending.choice("receipts", &[("always", Receipts::Always), ("auto", Receipts::Auto)])?;
        let languages = root.path("templates")?.map_or(Ok(usual.languages), |folder| read_languages(&folder))?;
        let language = root.text("language")?.map_or(Some(languages.english()), |code| languages.tagged(code));
        let codes = || languages.all().map(Language::code).collect::<Vec<_>>().join(", ");
        Ok(Self {
            address,
            languages,
            language: language.ok_or_else(|| root.unlike("language", &format!("one of {}", codes())))?,
            name: root.text("name")?.map_or(usual.name, Into::into),
            database: root.path("database")?.unwrap_or(usual.database),
            plus_addressing,
            trusted_authserv_id: root.text("trusted_authserv_id")?.map(Into::into),
            quota,
            receipts: receipts.unwrap_or(usual.receipts),
            inbound,
            outbound,
            clocks: Clocks { shortest: clocks.period("shortest")?.unwrap_or(usual.clocks.shortest) },
            limits: Limits::read(&limits, usual.limits)?,
            keep_mail: root.period("keep_mail")?.unwrap_or(usual.keep_mail),
            monitor: read_monitor(&root.section("monitor")?)?,
            web: Web::read(&root.section("web")?)?,
            engines: Engine::read_all(root)?,
        })
    }
}

impl Quota {
    fn read(section: &TomlSection, outbound: &Outbound, address: &Address) -> Result<Self, Mistake> {
        let usual = match outbound {
            Outbound::Smtp(server) => Quota::usual(Provider::of_host(&server.host), address),
            Outbound::Maildir(_) => Self::default(),
        };
        Ok(Self {
            per_minute: section.number("per_minute", 1..=u32::MAX)?.or(usual.per_minute),
            per_day: section.number("per_day", 1..=u32::MAX)?.or(usual.per_day),
        })
    }
}

impl Limits {
    fn read(section: &TomlSection, usual: Self) -> Result<Self, Mistake> {
        let count = |key, usual| section.number(key, 0..=u32::MAX).map(|given| given.unwrap_or(usual));
        Ok(Self {
            refusals_per_sender_per_hour: count("refusals_per_sender_per_hour", usual.refusals_per_sender_per_hour)?,
            unproven_per_day: count("unproven_per_day", usual.unproven_per_day)?,
            invitations_per_player_per_day: count(
                "invitations_per_player_per_day",
                usual.invitations_per_player_per_day,
            )?,
            message_bytes: section.number("message_bytes", 1000..=256 << 20)?.unwrap_or(usual.message_bytes),
        })
    }
}

fn read_monitor(section: &TomlSection) -> Result<Option<SocketAddr>, Mistake> {
    let Some(text) = section.text("listen")? else { return Ok(None) };
    match text.replace("localhost:", "127.0.0.1:").parse::<SocketAddr>() {
        Ok(address) if address.ip().is_loopback() => Ok(Some(address)),
        _ => Err(section.unlike("listen", "a loopback address and a port, since the pages have no login")),
    }
}

fn read_text(file: &Path) -> Result<String, Mistake> {
    let mut bytes = Vec::new();
    let read = fs::File::open(file)
        .and_then(|open| io::Read::read_to_end(&mut io::Read::take(open, LARGEST_FILE), &mut bytes));
    match read {
        Ok(size) if size as u64 == LARGEST_FILE => Err("this is too large for a configuration; check --config".into()),
        Ok(_) => decode(&bytes).ok_or_else(|| "this is not UTF-8 text; save it as UTF-8".into()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err("no such file; write one with `turnpost init`, or name yours with --config".into())
        }
        Err(error) => Err(format!("cannot be read: {error}; check --config and the file's owner")),
    }
}

/// Text as editors save it. Windows puts a byte-order mark first, and PowerShell's `>` writes UTF-16.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed).then(|| text.into())
}
