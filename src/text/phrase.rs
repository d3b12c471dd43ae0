//! Something to tell a player, without the words. Those are in `templates/en/`.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// A fact may itself be a phrase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct Phrase {
    pub name: Cow<'static, str>,
    pub facts: serde_json::Value,
}

/// Release 0.1.0 stored outcomes, scores and notes in English.
#[derive(Deserialize)]
#[serde(untagged)]
enum Stored {
    Named { name: String, facts: serde_json::Value },
    English(String),
}

/// `say!(no_such_board, game = kind.about.title, number)`. A test checks every use against the templates.
macro_rules! say {
    ($name:ident $(, $fact:ident $(= $value:expr)?)* $(,)?) => {
        $crate::text::phrase::Phrase {
            name: stringify!($name).into(),
            facts: serde_json::json!({ $(stringify!($fact): $crate::text::phrase::say!(@value $fact $($value)?)),* }),
        }
    };
    (@value $fact:ident) => { $fact };
    (@value $fact:ident $value:expr) => { $value };
}

pub(crate) use say;

impl From<Stored> for Phrase {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Named { name, facts } => Self { name: name.into(), facts },
            Stored::English(text) => say!(verbatim, text),
        }
    }
}
