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
    pub default: &'static str,
}

#[derive(Debug)]
pub enum Values {
    Number(RangeInclusive<u32>),
    Choice(&'static [&'static str]),
    /// A bare word that sets another option, as `-small` sets `size` to 9. It is not stored.
    Shorthand(&'static str, &'static str),
    /// `resolve` turns what was typed into the form to store, drawing lots if need be; `expects` describes the values.
    Custom {
        expects: fn() -> Phrase,
        resolve: fn(&str, &mut dyn Rng) -> Option<String>,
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
        let words: Vec<_> = words.iter().map(|word| word.as_ref().trim_start_matches('-').to_lowercase()).collect();
        let mut typed = BTreeMap::new();
        for word in &words {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            let spec = specs.iter().find(|spec| spec.name == name).ok_or_else(|| OptionError::Unknown(name.into()))?;
            let (name, value) = match spec.values {
                Values::Shorthand(..) if !value.is_empty() => return Err(spec.bad_value()),
                Values::Shorthand(name, value) => (name, value),
                _ => (spec.name, value),
            };
            if typed.insert(name, value).is_some_and(|earlier| earlier != value) {
                return Err(OptionError::Unplayable(say!(option_given_twice, name)));
            }
        }
        let stored = specs.iter().filter(|spec| !matches!(spec.values, Values::Shorthand(..)));
        let resolved = stored
            .map(|spec| Ok((spec.name.into(), spec.resolve(typed.get(spec.name).unwrap_or(&spec.default), rng)?)));
        resolved.collect::<Result<_, _>>().map(Self)
    }

    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn number<N: std::str::FromStr + Default>(&self, name: &str) -> N {
        self.text(name).parse().unwrap_or_default()
    }

    /// The words that ask for these options, defaults left out.
    pub fn words(&self, specs: &[OptionSpec]) -> Vec<String> {
        let chosen = specs.iter().filter(|spec| self.0.get(spec.name).is_some_and(|value| value != spec.default));
        chosen.map(|spec| format!("-{}={}", spec.name, self.text(spec.name))).collect()
    }
}

impl OptionSpec {
    fn resolve(&self, value: &str, rng: &mut dyn Rng) -> Result<String, OptionError> {
        let resolved = match &self.values {
            Values::Number(range) => {
                value.parse().ok().filter(|number| range.contains(number)).map(|number| number.to_string())
            }
            Values::Choice(choices) => choices.contains(&value).then(|| value.into()),
            Values::Shorthand(..) => None,
            Values::Custom { resolve, .. } => resolve(value, rng),
        };
        resolved.ok_or_else(|| self.bad_value())
    }

    fn bad_value(&self) -> OptionError {
        OptionError::BadValue { name: self.name, expects: self.values.expected() }
    }
}

impl Values {
    fn expected(&self) -> Phrase {
        match self {
            Self::Number(range) => say!(expects_number, least = range.start(), most = range.end()),
            Self::Choice(choices) => say!(expects_choice, choices),
            Self::Shorthand(..) => say!(expects_nothing),
            Self::Custom { expects, .. } => expects(),
        }
    }
}
