//! A game's options are data, which drives checking, help and tests.

use std::{collections::BTreeMap, ops::RangeInclusive};

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::text::phrase::{Phrase, say};

#[derive(Debug)]
pub struct OptionSpec {
    /// Without the dash.
    pub name: &'static str,
    pub values: Values,
    /// If it is empty, the option is stored only when it is given.
    pub default: &'static str,
}

#[derive(Debug)]
pub enum Values {
    Number(RangeInclusive<u32>),
    /// The side of a square board, written `9` or `9x9`.
    Size(RangeInclusive<u32>),
    Choice(&'static [&'static str]),
    /// A bare word that sets another option, as `-small` sets `size` to 9. It is not stored.
    Shorthand(&'static str, &'static str),
    /// `resolve` turns what was typed into the form to store, drawing lots if need be; `expects` describes the values.
    Custom {
        expects: fn() -> Phrase,
        resolve: fn(&str, &mut dyn Rng) -> Option<String>,
    },
    /// A text in which capitals matter, such as a FEN. `resolve` turns it into the form to store.
    Cased {
        expects: fn() -> Phrase,
        resolve: fn(&str) -> Option<String>,
    },
    /// These `values`, with a default that the options listed before this one can change.
    Dependent {
        values: &'static Values,
        default: fn(&Options) -> Option<&'static str>,
    },
}

/// Every option of a board with its resolved value, so that a changed default alters no game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options(BTreeMap<String, String>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum OptionError {
    Unknown(String),
    BadValue {
        name: &'static str,
        expects: Phrase,
    },
    /// Values that are each fine but make no game together, as a clause in lower case.
    Unplayable(Phrase),
}

impl OptionError {
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Unknown(name) => say!(option_unknown, name),
            Self::BadValue { name, expects } => say!(option_takes, name, expects),
            Self::Unplayable(why) => why.clone(),
        }
    }
}

impl Options {
    /// Resolves words such as `-size=9` against a game's options.
    pub fn resolve(specs: &[OptionSpec], words: &[impl AsRef<str>], rng: &mut dyn Rng) -> Result<Self, OptionError> {
        let mut typed = BTreeMap::new();
        for word in words {
            let word = word.as_ref().trim_start_matches('-');
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            let name = name.to_lowercase();
            let spec = specs.iter().find(|spec| spec.name == name).ok_or(OptionError::Unknown(name))?;
            let (name, value) = match spec.values {
                Values::Shorthand(..) if !value.is_empty() => return Err(spec.bad_value()),
                Values::Shorthand(name, value) => (name, value),
                _ => (spec.name, value),
            };
            if typed.insert(name, value).is_some_and(|earlier| !earlier.eq_ignore_ascii_case(value)) {
                return Err(OptionError::Unplayable(say!(option_given_twice, name)));
            }
        }
        let mut options = Self::default();
        for spec in specs.iter().filter(|spec| !matches!(spec.values, Values::Shorthand(..))) {
            let value = typed.get(spec.name).copied().unwrap_or_else(|| spec.default_beside(&options));
            if value.is_empty() && !typed.contains_key(spec.name) {
                continue;
            }
            options.0.insert(spec.name.into(), spec.values.resolve(value, rng).ok_or_else(|| spec.bad_value())?);
        }
        Ok(options)
    }

    /// The name of the option that a word such as `-Size=9` sets.
    pub fn name_in(word: &str) -> String {
        word.trim_start_matches('-').split('=').next().unwrap_or_default().to_lowercase()
    }

    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn number<N: std::str::FromStr + Default>(&self, name: &str) -> N {
        self.text(name).parse().unwrap_or_default()
    }

    /// The words that ask for these options, defaults left out.
    pub fn words(&self, specs: &[OptionSpec]) -> Vec<String> {
        let is_chosen =
            |spec: &&OptionSpec| self.0.get(spec.name).is_some_and(|value| value != spec.default_beside(self));
        let chosen = specs.iter().filter(is_chosen);
        chosen.map(|spec| format!("-{}={}", spec.name, self.text(spec.name))).collect()
    }
}

impl OptionSpec {
    fn default_beside(&self, others: &Options) -> &'static str {
        match self.values {
            Values::Dependent { default, .. } => default(others).unwrap_or(self.default),
            _ => self.default,
        }
    }

    fn bad_value(&self) -> OptionError {
        OptionError::BadValue { name: self.name, expects: self.values.expected() }
    }
}

impl Values {
    fn resolve(&self, typed: &str, rng: &mut dyn Rng) -> Option<String> {
        let value = typed.to_lowercase();
        match self {
            Self::Number(range) => {
                value.parse().ok().filter(|number| range.contains(number)).map(|number| number.to_string())
            }
            Self::Choice(choices) => choices.contains(&value.as_str()).then_some(value),
            Self::Shorthand(..) => None,
            Self::Custom { resolve, .. } => resolve(&value, rng),
            Self::Cased { resolve, .. } => resolve(typed),
            Self::Dependent { values, .. } => values.resolve(typed, rng),
            Self::Size(range) => {
                let (width, height) = value.split_once(['x', '×']).unwrap_or((&value, &value));
                Self::Number(range.clone()).resolve(width, rng).filter(|_| width == height)
            }
        }
    }

    fn expected(&self) -> Phrase {
        match self {
            Self::Number(range) | Self::Size(range) => say!(expects_number, least = range.start(), most = range.end()),
            Self::Choice(choices) => say!(expects_choice, choices),
            Self::Shorthand(..) => say!(expects_nothing),
            Self::Custom { expects, .. } | Self::Cased { expects, .. } => expects(),
            Self::Dependent { values, .. } => values.expected(),
        }
    }
}
