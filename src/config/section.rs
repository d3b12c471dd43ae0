//! Reads one TOML table. Every complaint names the key and shows a sound line; none repeats a value, which could be a
//! password.

use std::{
    fmt::Display,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    str::FromStr,
};

use toml::{Table, Value};

use crate::{domain::period::Period, text::nearest::nearest};

/// What is wrong with the file, and the cure.
pub type Mistake = String;

const SIDES: &[&str] = &["inbound", "outbound"];
/// Stands for each section under `engines`.
const ENGINE: &[&str] = &["engines.NAME"];

/// Every key: the sections that it may stand in (`""` is the top), its name, and a sound value.
pub const KEYS: &[(&[&str], &str, &str)] = &[
    (&[""], "address", r#""games@example.org""#),
    (&[""], "name", r#""Turnpost""#),
    (&[""], "database", r#""turnpost.db""#),
    (&[""], "plus_addressing", "true"),
    (&[""], "trusted_authserv_id", r#""mx.example.org""#),
    (&[""], "keep_mail", r#""30d""#),
    (&[""], "language", r#""en""#),
    (&[""], "templates", r#""templates""#),
    (&["inbound"], "kind", r#""imap""#),
    (&["outbound"], "kind", r#""smtp""#),
    (SIDES, "path", r#""Maildir""#),
    (SIDES, "host", r#""mail.example.org""#),
    (&["inbound"], "port", "993"),
    (&["outbound"], "port", "465"),
    (SIDES, "security", r#""tls""#),
    (SIDES, "ca_file", r#""ca.pem""#),
    (SIDES, "username", r#""games@example.org""#),
    (SIDES, "password", r#""…""#),
    (SIDES, "password_file", r#""password.txt""#),
    (SIDES, "password_command", r#""pass show turnpost""#),
    (SIDES, "password_env", r#""TURNPOST_PASSWORD""#),
    (SIDES, "oauth", "true"),
    (&["inbound"], "folder", r#""INBOX""#),
    (&["inbound"], "spam_folder", r#""auto""#),
    (&["inbound"], "poll", r#""15s""#),
    (&["outbound"], "per_minute", "30"),
    (&["outbound"], "per_day", "500"),
    (&["outbound"], "receipts", r#""auto""#),
    (&["oauth"], "client_id", r#""…""#),
    (&["oauth"], "client_secret", r#""…""#),
    (&["oauth"], "auth_url", r#""https://login.example.org/authorize""#),
    (&["oauth"], "token_url", r#""https://login.example.org/token""#),
    (&["oauth"], "scope", r#""mail offline_access""#),
    (&["oauth"], "token_file", r#""turnpost.token""#),
    (&["clocks"], "shortest", r#""1m""#),
    (&["limits"], "refusals_per_sender_per_hour", "20"),
    (&["limits"], "unproven_per_day", "100"),
    (&["limits"], "invitations_per_player_per_day", "10"),
    (&["limits"], "message_bytes", "10485760"),
    (&["monitor"], "listen", r#""127.0.0.1:9425""#),
    (&["web"], "listen", r#""127.0.0.1:8080""#),
    (&["web"], "url", r#""https://games.example.org""#),
    (&["web"], "indexing", "false"),
    (&["web"], "behind_proxy", "true"),
    (&["web"], "requests_per_minute", "600"),
    (ENGINE, "command", r#""/usr/games/stockfish""#),
    (ENGINE, "protocol", r#""uci""#),
    (ENGINE, "games", r#"["chess"]"#),
    (ENGINE, "time", r#""1s""#),
    (ENGINE, "grace", r#""20s""#),
    (ENGINE, "options", "{ UCI_Elo = 1500 }"),
    (ENGINE, "refuses", r#"["-960"]"#),
    (ENGINE, "stand_in", "5"),
    (ENGINE, "reviews", "true"),
];
const SECTIONS: &[&str] = &["inbound", "outbound", "oauth", "clocks", "limits", "monitor", "web", "engines"];

/// The parser's own report would quote the line.
pub fn parse(text: &str) -> Result<Table, Mistake> {
    text.parse().map_err(|error: toml::de::Error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let index = before.filter(|&byte| byte == b'\n').count();
        let line = text.lines().nth(index).unwrap_or_default();
        let key = line.split(['=', ':']).next().unwrap_or_default().trim();
        let known = KEYS.iter().any(|&(_, name, _)| key.rsplit('.').next() == Some(name));
        let cure = if error.message().contains("duplicate") {
            "keep one of the two"
        } else if line.contains(['“', '”', '‘', '’']) {
            "use straight quotes (\"), not curly ones"
        } else if line.contains('\\') {
            "put text that holds a backslash in 'single quotes'"
        } else if line.contains(['\u{a0}', '\u{200b}', '\u{feff}']) {
            "it holds an invisible character, so type it afresh"
        } else {
            "a line is a [section], a # comment, or key = value with text in \"quotes\""
        };
        let key = if known { format!(" (`{key}`)") } else { String::new() };
        format!("line {}{key} is not TOML: {}; {cure}", index + 1, error.message().trim())
    })
}

pub struct TomlSection<'a> {
    /// As in [`KEYS`].
    name: &'static str,
    /// As in the file.
    heading: String,
    table: Option<&'a Table>,
    /// Where the file is; paths are relative to it.
    pub dir: &'a Path,
}

impl<'a> TomlSection<'a> {
    pub fn root(table: &'a Table, dir: &'a Path) -> Result<Self, Mistake> {
        let root = Self { name: "", heading: String::new(), table: Some(table), dir };
        root.refuse_unknown_keys()?;
        SECTIONS
            .iter()
            .filter(|&&name| name != "engines")
            .try_for_each(|name| root.section(name)?.refuse_unknown_keys())?;
        Ok(root)
    }

    /// A section that is left out reads as empty.
    pub fn section(&self, name: &'static str) -> Result<Self, Mistake> {
        let not_a_table = || self.wrong(name, format!("must be a section; write [{name}] on a line of its own"));
        let table = self.value(name).map(|value| value.as_table().ok_or_else(not_a_table)).transpose()?;
        Ok(Self { name, heading: name.into(), table, dir: self.dir })
    }

    /// Each `[engines.NAME]`, with its name.
    pub fn engines(&self) -> Result<Vec<(&'a str, Self)>, Mistake> {
        let all = self.section("engines")?;
        let named = |name: &'a str| {
            let misplaced = || all.wrong(name, "must stand under an engine's name, such as [engines.stockfish]");
            let table =
                all.value(name).and_then(Value::as_table).filter(|_| name != "options").ok_or_else(misplaced)?;
            let heading = format!("engines.{}", name.escape_debug());
            let section = Self { name: ENGINE[0], heading, table: Some(table), dir: self.dir };
            section.refuse_unknown_keys().map(|()| (name, section))
        };
        all.keys().map(named).collect()
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.table.into_iter().flat_map(Table::keys).map(String::as_str)
    }

    pub fn is_present(&self) -> bool {
        self.table.is_some()
    }

    /// Text exactly as written.
    pub fn verbatim(&self, key: &str) -> Result<Option<&'a str>, Mistake> {
        let sound = |text: &&str| !text.trim().is_empty() && !text.contains(char::is_control);
        self.typed(key, "one line of text in quotes, and not empty", |value| value.as_str().filter(sound))
    }

    pub fn text(&self, key: &str) -> Result<Option<&'a str>, Mistake> {
        Ok(self.verbatim(key)?.map(str::trim))
    }

    /// A list of texts, or one text that spaces divide. There is at least one.
    pub fn words(&self, key: &str) -> Result<Option<Vec<&'a str>>, Mistake> {
        self.typed(key, "text in quotes or a [list] of such texts, and not empty", |value| {
            let words: Vec<_> = match value {
                Value::Array(items) => items.iter().map(Value::as_str).collect::<Option<_>>()?,
                _ => value.as_str()?.split_whitespace().collect(),
            };
            (!words.is_empty()).then_some(words)
        })
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>, Mistake> {
        self.typed(key, "true or false, without quotes", Value::as_bool)
    }

    pub fn number<N>(&self, key: &str, range: RangeInclusive<N>) -> Result<Option<N>, Mistake>
    where
        N: TryFrom<i64> + PartialOrd + Display,
    {
        let wanted = format!("a whole number from {} to {}, without quotes", range.start(), range.end());
        self.typed(key, &wanted, |value| N::try_from(value.as_integer()?).ok().filter(|number| range.contains(number)))
    }

    pub fn period(&self, key: &str) -> Result<Option<Period>, Mistake> {
        let sound = |period: &Period| (Period::seconds(1)..=Period::days(36_500)).contains(period);
        let wanted = "a number above zero with s, m, h or d, in quotes";
        self.typed(key, wanted, |value| value.as_str()?.parse().ok().filter(sound))
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>, Mistake> {
        self.text(key)?.map(|text| text.parse().map_err(|error| self.wrong(key, format!("is {error}")))).transpose()
    }

    pub fn path(&self, key: &str) -> Result<Option<PathBuf>, Mistake> {
        Ok(self.text(key)?.map(|text| self.resolve(text)))
    }

    pub fn resolve(&self, path: &str) -> PathBuf {
        match (path.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.dir.join(path),
        }
    }

    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, Mistake> {
        let Some(text) = self.text(key)? else { return Ok(None) };
        if let Some(&(_, chosen)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Ok(Some(chosen));
        }
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        let hint =
            nearest(text, choices.iter().map(|&(name, _)| name)).map(|name| format!("; did you mean \"{name}\"?"));
        Err(self.wrong(key, format!("must be {}{}", names.join(" or "), hint.unwrap_or_default())))
    }

    pub fn wrong(&self, key: &str, complaint: impl Display) -> Mistake {
        let dot = if self.name.is_empty() { "" } else { "." };
        format!("`{}{dot}{}` {complaint}", self.heading, key.escape_debug())
    }

    pub fn unlike(&self, key: &str, wanted: &str) -> Mistake {
        self.wrong(key, format!("must be {wanted}, as in: {}", self.example(key)))
    }

    pub fn missing(&self, key: &str) -> Mistake {
        self.wrong(key, format!("is missing; {}, add a line such as: {}", place(&self.heading), self.example(key)))
    }

    fn value(&self, key: &str) -> Option<&'a Value> {
        self.table?.get(key)
    }

    pub fn typed<T>(
        &self,
        key: &str,
        wanted: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, Mistake> {
        self.value(key).map(|value| read(value).ok_or_else(|| self.unlike(key, wanted))).transpose()
    }

    fn own_keys(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        KEYS.iter().filter(|(homes, ..)| homes.contains(&self.name)).map(|&(_, name, example)| (name, example))
    }

    fn example(&self, key: &str) -> String {
        let example = self.own_keys().find(|&(name, _)| name == key).unwrap_or_default().1;
        format!("{key} = {example}")
    }

    fn refuse_unknown_keys(&self) -> Result<(), Mistake> {
        let sections = if self.name.is_empty() { SECTIONS } else { &[] };
        let known: Vec<_> = self.own_keys().map(|(name, _)| name).chain(sections.iter().copied()).collect();
        let Some(key) = self.keys().find(|key| !known.contains(key)) else { return Ok(()) };
        let elsewhere = KEYS.iter().filter(|&&(_, name, _)| name == key).flat_map(|&(homes, ..)| homes);
        let homes: Vec<_> = elsewhere.map(|home| place(home)).collect();
        let cure = match nearest(key, known.iter().copied()) {
            _ if !homes.is_empty() => format!("is in the wrong place; move it {}", homes.join(" or ")),
            Some(name) => format!("is not a setting; did you mean `{name}`?"),
            None => format!("is not a setting; remove it, or use one of: {}", known.join(", ")),
        };
        Err(self.wrong(key, cure))
    }
}

fn place(section: &str) -> String {
    if section.is_empty() { "above the first [section]".into() } else { format!("under [{section}]") }
}
