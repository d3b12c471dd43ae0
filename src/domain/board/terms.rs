//! The options of a challenge: those that all games share, and the game's own.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Control, Opening};
use crate::{
    domain::period::Period,
    rules::{Kind, OptionError, Options},
    text::{
        nearest::nearest,
        phrase::{Phrase, say},
    },
};

const SHARED: [&str; 11] = [
    "clock",
    "quarters",
    "nagtime",
    "forfeittime",
    "totaltime",
    "private",
    "random",
    "players",
    "unrated",
    "moves",
    "language",
];
/// What people call some of them.
const OTHER_NAMES: [(&str, &str); 3] = [("opening", "moves"), ("time", "clock"), ("days", "clock")];
const LONGEST: Period = Period::days(365);
const MOST_QUARTERS: u32 = 99;
const MOST_MOVES_IN_A_PERIOD: u32 = 99;

/// What the players agree to, beyond the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub control: Control,
    pub nag: Option<Period>,
    pub private: bool,
    /// Seeks meet when their JSON is the same, so this and later fields are left out of it unless they are set.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unrated: bool,
    #[serde(default, skip_serializing_if = "Opening::is_empty")]
    pub opening: Opening,
    /// What newcomers are invited in, as it was typed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
}

impl Terms {
    /// No clock, and nothing else out of the ordinary.
    pub const UNTIMED: Self = Self {
        control: Control::None,
        nag: None,
        private: false,
        unrated: false,
        opening: Opening::NONE,
        language: None,
    };
}

/// Everything that the option words of a challenge or a seek ask for.
#[derive(Debug, Serialize)]
pub struct Proposal {
    pub terms: Terms,
    pub options: Options,
    pub players: Option<usize>,
    #[serde(skip)]
    pub random_seats: bool,
}

impl Proposal {
    pub fn read(kind: &Kind, words: &[String], shortest: Period, rng: &mut dyn Rng) -> Result<Self, Phrase> {
        let (shared, own) = CommonOptions::take(&SHARED, words);
        let options = Options::resolve(kind.about.options, &own, rng).map_err(|error| explain(kind, error))?;
        let control = shared.control()?;
        if control.time().is_some_and(|time| time < shortest || time > LONGEST) {
            return Err(say!(clock_out_of_range, shortest, longest = LONGEST));
        }
        let terms = Terms {
            control,
            nag: shared.days("nagtime")?,
            private: shared.flag("private")?,
            unrated: shared.flag("unrated")?,
            opening: shared.value("moves")?.map(Opening::read).transpose()?.unwrap_or_default(),
            language: shared.value("language")?.map(String::from),
        };
        let players = shared.number("players", 4)?.map(|players| players as usize);
        Ok(Self { terms, options, players, random_seats: shared.flag("random")? })
    }
}

pub fn explain(kind: &Kind, error: OptionError) -> Phrase {
    let game = kind.about.name;
    match error {
        OptionError::Unknown(typed) => {
            // What follows the name could be a mistyped `-as=ID:PW`.
            let name: String = typed.chars().take_while(char::is_ascii_alphanumeric).take(20).collect();
            let known: Vec<_> = kind.about.options.iter().map(|spec| spec.name).chain(SHARED).collect();
            let meant = OTHER_NAMES.iter().find(|(other, _)| *other == name).map(|&(_, ours)| ours);
            say!(unknown_option, game, name, nearest = meant.or_else(|| nearest(&name, known.iter().copied())))
        }
        other => say!(bad_option, game, why = other.phrase()),
    }
}

fn split(word: &str) -> (String, String) {
    let word = word.trim_start_matches('-');
    let (name, value) = word.split_once('=').unwrap_or((word, ""));
    let name = name.to_lowercase();
    // In chess, `Bxc3` and `bxc3` are different moves.
    let value = if name == "moves" { value.into() } else { value.to_lowercase() };
    (name, value)
}

/// Options that mean the same in every game, each with its value.
pub struct CommonOptions(Vec<(String, String)>);

impl CommonOptions {
    /// Those of `words` that have one of these names, and the rest.
    pub fn take(names: &[&str], words: &[String]) -> (Self, Vec<String>) {
        let (taken, rest): (Vec<_>, _) =
            words.iter().cloned().partition(|word| names.contains(&split(word).0.as_str()));
        (Self(taken.iter().map(|word| split(word)).collect()), rest)
    }

    pub fn value(&self, name: &str) -> Result<Option<&str>, Phrase> {
        let mut values = self.0.iter().filter(|(each, _)| each == name).map(|(_, value)| value.as_str());
        let first = values.next();
        if values.any(|other| Some(other) != first) { Err(say!(option_twice, name)) } else { Ok(first) }
    }

    pub fn flag(&self, name: &str) -> Result<bool, Phrase> {
        match self.value(name)? {
            Some(value) if !value.is_empty() => Err(say!(option_takes_no_value, name)),
            value => Ok(value.is_some()),
        }
    }

    fn number(&self, name: &str, most: u32) -> Result<Option<u32>, Phrase> {
        let read = |value: &str| value.parse().ok().filter(|&number| number <= most);
        self.value(name)?.map(|value| read(value).ok_or_else(|| say!(option_takes_number, name, most))).transpose()
    }

    fn days(&self, name: &str) -> Result<Option<Period>, Phrase> {
        Ok(self.number(name, 365)?.map(Period::days))
    }

    fn control(&self) -> Result<Control, Phrase> {
        let quarters = self.number("quarters", MOST_QUARTERS)?;
        let control = match (self.value("clock")?, self.days("totaltime")?, self.days("forfeittime")?) {
            (Some(clock), None, None) => read_control(clock, quarters.unwrap_or(4)).ok_or_else(|| say!(bad_clock))?,
            (Some(_), ..) => return Err(say!(option_twice, name = "clock")),
            (None, Some(time), per_move) => Control::Bank {
                time,
                increment: Period::days(0),
                per_move: per_move.filter(|&most| most > Period::days(0)),
            },
            (None, None, per_move) => Control::PerMove { time: per_move.unwrap_or(Period::days(7)) },
        };
        if quarters.is_some() && !control.is_arcade() { Err(say!(quarters_need_arcade)) } else { Ok(control) }
    }
}

fn read_control(text: &str, quarters: u32) -> Option<Control> {
    if let Some((moves, time)) = text.split_once('/') {
        let moves = moves.parse().ok().filter(|moves| (1..=MOST_MOVES_IN_A_PERIOD).contains(moves))?;
        return Some(Control::Repeating { time: time.parse().ok()?, moves });
    }
    Some(match (text, text.strip_prefix("arcade:"), text.split_once('+')) {
        ("none", ..) => Control::None,
        ("iccf", ..) => Control::Repeating { time: Period::days(50), moves: 10 },
        ("arcade", ..) => Control::Arcade { time: Period::seconds(100), quarters },
        (_, Some(time), _) => Control::Arcade { time: time.parse().ok()?, quarters },
        (_, _, Some((time, increment))) => {
            Control::Bank { time: time.parse().ok()?, increment: increment.parse().ok()?, per_move: None }
        }
        _ => Control::PerMove { time: text.parse().ok()? },
    })
}
