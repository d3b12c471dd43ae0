//! A language's `language.toml`: all that it has to say beside its phrases. The English one explains each key.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Table, Value};

/// For each English word, the language's own. The first is the one that we suggest.
pub type Synonyms = BTreeMap<String, Vec<String>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    pub english_name: Option<String>,
    pub quotes: Option<[String; 2]>,
    pub decimal: Option<String>,
    pub titles: BTreeMap<String, String>,
    pub forms: BTreeMap<String, BTreeMap<String, String>>,
    pub commands: Synonyms,
    pub parts: Synonyms,
    pub talk: Synonyms,
    pub games: Synonyms,
    pub pieces: Synonyms,
    pub secrets: Synonyms,
    pub letters: BTreeMap<String, String>,
}

impl Profile {
    /// Each file overrides those before it, key by key.
    pub fn read<'a>(files: impl Iterator<Item = &'a str>) -> Result<Self, toml::de::Error> {
        let mut whole = Table::new();
        for file in files {
            for (key, value) in toml::from_str::<Table>(file)? {
                match (whole.get_mut(&key), value) {
                    (Some(Value::Table(earlier)), Value::Table(later)) => earlier.extend(later),
                    (_, value) => drop(whole.insert(key, value)),
                }
            }
        }
        whole.try_into()
    }
}
