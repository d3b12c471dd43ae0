//! `[engines.NAME]`: an outside program as a computer player.

use std::{path::PathBuf, time::Duration};

use toml::Value;

use super::section::{Mistake, TomlSection};
use crate::{
    domain::{handle::may_be_handle, period::Period},
    games,
    rules::{Kind, OptionSpec, Options, Values},
    search::Level,
};

const USUAL_TIME: Duration = Duration::from_secs(1);
/// The computer players think one at a time, so a longer move would hold up the others.
const LONGEST_TIME: Duration = Duration::from_secs(30);
const USUAL_GRACE: Duration = Duration::from_secs(20);
const LONGEST_GRACE: Duration = Duration::from_secs(300);

#[derive(Clone, Debug, PartialEq)]
pub struct Engine {
    /// Its handle.
    pub name: String,
    pub program: Program,
    /// By their usual names. There is at least one.
    games: Vec<&'static str>,
    /// Options of those games that it cannot play, each with the one value that it cannot, or else all but the default.
    refuses: Vec<(String, Option<String>)>,
    /// For one move.
    pub time: Duration,
    /// Who moves when it cannot, and answers offers.
    pub stand_in: Level,
    pub reviews: bool,
}

/// How to start an engine and talk to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    /// Where it runs.
    pub dir: PathBuf,
    pub protocol: EngineProtocol,
    /// Names and values, for UCI's and UAI's `setoption`. In GTP each is a command and its arguments.
    pub options: Vec<(String, String)>,
    /// How long it may take beyond its time, starting up included.
    pub grace: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineProtocol {
    Uci,
    Gtp,
    Uai,
}

impl EngineProtocol {
    const NAMED: [(&str, Self); 3] = [("uci", Self::Uci), ("gtp", Self::Gtp), ("uai", Self::Uai)];

    /// The games that it can express, each with the options that it can. The first is the usual one.
    fn games(self) -> &'static [(&'static str, &'static [&'static str])] {
        match self {
            Self::Uci => &[
                ("chess", &["960", "fen"]),
                ("crazyhouse", &[]),
                ("antichess", &[]),
                ("atomic", &[]),
                ("xiangqi", &[]),
                ("shogi", &[]),
                ("minishogi", &[]),
            ],
            Self::Gtp => {
                &[("go", &["size", "rules", "handicap", "komi", "black", "white", "turn"]), ("atarigo", &["size"])]
            }
            Self::Uai => &[("ataxx", &["layout"])],
        }
    }

    /// `None` if it cannot express the game at all.
    fn options_of(self, kind: &Kind) -> Option<&'static [&'static str]> {
        self.games().iter().find(|(game, _)| *game == kind.about.name).map(|&(_, options)| options)
    }

    fn of(kind: &Kind) -> Option<Self> {
        Self::NAMED.into_iter().map(|(_, protocol)| protocol).find(|protocol| protocol.options_of(kind).is_some())
    }
}

impl Program {
    /// From a command line, for a match. A game that no protocol is made for is tried in GTP.
    #[cfg(feature = "lab")]
    pub fn for_match(command: &str, kind: &Kind, options: Vec<(String, String)>) -> Self {
        let mut words = command.split_whitespace().map(String::from);
        Self {
            path: words.next().unwrap_or_default().into(),
            arguments: words.collect(),
            dir: ".".into(),
            protocol: EngineProtocol::of(kind).unwrap_or(EngineProtocol::Gtp),
            options,
            grace: USUAL_GRACE,
        }
    }

    fn read(section: &TomlSection) -> Result<Self, Mistake> {
        let command = section.words("command")?.ok_or_else(|| section.missing("command"))?;
        let mut words = command.into_iter().map(String::from);
        let name = words.next().unwrap_or_default();
        let protocol = section.choice("protocol", &EngineProtocol::NAMED)?;
        Ok(Self {
            // A bare name is looked for along PATH.
            path: if name.contains('/') { section.resolve(&name) } else { name.into() },
            arguments: words.collect(),
            dir: section.dir.into(),
            protocol: protocol.ok_or_else(|| section.missing("protocol"))?,
            options: read_options(section)?,
            grace: read_time(section, "grace", LONGEST_GRACE)?.unwrap_or(USUAL_GRACE),
        })
    }
}

impl Engine {
    pub fn games(&self) -> impl Iterator<Item = &'static Kind> {
        self.games.iter().filter_map(|name| games::find(name))
    }

    pub fn knows(&self, kind: &Kind) -> bool {
        self.games.contains(&kind.about.name)
    }

    pub fn plays(&self, kind: &Kind, options: &Options) -> bool {
        self.knows(kind) && self.unplayable_option(kind, options).is_none()
    }

    /// The first of a game's options that it cannot play, as a player would type it.
    pub fn unplayable_option(&self, kind: &Kind, options: &Options) -> Option<String> {
        let expressible = self.program.protocol.options_of(kind).unwrap_or_default();
        let is_unplayable = |name: &String| {
            !expressible.contains(&name.as_str()) || self.refuses.iter().any(|each| each.0 == *name && each.1.is_none())
        };
        let mut chosen = options.words(kind.about.options).into_iter().map(|word| Options::name_in(&word));
        let by_value = || {
            let (name, _) = self.refuses.iter().find(|(name, value)| value.as_deref() == Some(options.text(name)))?;
            Some(format!("-{name}={}", options.text(name)))
        };
        chosen.find(is_unplayable).map(|name| format!("-{name}")).or_else(by_value)
    }

    pub(super) fn read_all(root: &TomlSection) -> Result<Vec<Self>, Mistake> {
        root.engines()?.iter().map(|(name, section)| Self::read(name, section)).collect()
    }

    fn read(name: &str, section: &TomlSection) -> Result<Self, Mistake> {
        if !may_be_handle(name) {
            return Err(format!(
                "[engines.{}] needs another name, since players will type it as a handle: 2 to 20 small letters, \
                 digits and hyphens that are not a move, a command, a game or one of the bots",
                name.escape_debug()
            ));
        }
        let program = Program::read(section)?;
        let kinds = read_games(section, program.protocol)?;
        Ok(Self {
            name: name.into(),
            program,
            games: kinds.iter().map(|kind| kind.about.name).collect(),
            refuses: read_refusals(section, &kinds)?,
            time: read_time(section, "time", LONGEST_TIME)?.unwrap_or(USUAL_TIME),
            stand_in: section.number("stand_in", 1..=5)?.and_then(Level::new).unwrap_or(Level::BEST),
            reviews: section.flag("reviews")?.unwrap_or(false),
        })
    }
}

fn read_games(section: &TomlSection, protocol: EngineProtocol) -> Result<Vec<&'static Kind>, Mistake> {
    let possible: Vec<_> = protocol.games().iter().map(|&(game, _)| game).collect();
    let mut kinds: Vec<&Kind> = Vec::new();
    for name in section.words("games")?.unwrap_or_else(|| possible[..1].into()) {
        let kind = games::find(name).filter(|kind| EngineProtocol::of(kind) == Some(protocol));
        let kind = kind.ok_or_else(|| {
            section.wrong("games", format!("may name only the games of its protocol: {}", possible.join(", ")))
        })?;
        if kinds.iter().all(|earlier| earlier.about.name != kind.about.name) {
            kinds.push(kind);
        }
    }
    Ok(kinds)
}

fn read_refusals(section: &TomlSection, kinds: &[&Kind]) -> Result<Vec<(String, Option<String>)>, Mistake> {
    let refusal = |word: &str| {
        let name = Options::name_in(word);
        let is_meant = |spec: &OptionSpec| spec.name == name && !matches!(spec.values, Values::Shorthand(..));
        let is_known = kinds.iter().flat_map(|kind| kind.about.options).any(is_meant);
        let value = word.split_once('=').map(|(_, value)| value.to_lowercase());
        is_known.then_some((name, value)).ok_or_else(|| section.unlike("refuses", "a list of options of its games"))
    };
    section.words("refuses")?.into_iter().flatten().map(refusal).collect()
}

fn read_time(section: &TomlSection, key: &str, longest: Duration) -> Result<Option<Duration>, Mistake> {
    let wanted = format!("a number with ms or s, in quotes, above zero and up to {}s", longest.as_secs());
    section.typed(key, &wanted, |value| {
        let text = value.as_str()?.trim();
        let time = match text.strip_suffix("ms") {
            Some(number) => Duration::from_millis(number.parse().ok()?),
            None => text.parse::<Period>().ok()?.delta().to_std().ok()?,
        };
        (!time.is_zero() && time <= longest).then_some(time)
    })
}

fn read_options(section: &TomlSection) -> Result<Vec<(String, String)>, Mistake> {
    let option = |(name, value): (&String, &Value)| {
        let value = match value {
            Value::String(text) => text.clone(),
            Value::Integer(_) | Value::Float(_) | Value::Boolean(_) => value.to_string(),
            _ => return None,
        };
        (!name.contains(char::is_control) && !value.contains(char::is_control)).then(|| (name.clone(), value))
    };
    let wanted = "a table of numbers, flags and single lines of text";
    Ok(section.typed("options", wanted, |value| value.as_table()?.iter().map(option).collect())?.unwrap_or_default())
}
