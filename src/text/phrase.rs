//! Something to tell a player, without the words. Those are in `templates/en/`.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{MapAccess, Visitor, value::MapAccessDeserializer},
};

/// A fact may itself be a phrase.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Phrase {
    pub name: Cow<'static, str>,
    pub facts: serde_json::Value,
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

/// Release 0.1.0 stored outcomes, scores and notes in English. Serde's `untagged` would read every phrase twice.
impl<'de> Deserialize<'de> for Phrase {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        stored.deserialize_any(NamedOrEnglish)
    }
}

struct NamedOrEnglish;

impl<'de> Visitor<'de> for NamedOrEnglish {
    type Value = Phrase;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a phrase")
    }

    fn visit_str<E>(self, text: &str) -> Result<Phrase, E> {
        Ok(say!(verbatim, text))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Phrase, A::Error> {
        #[derive(Deserialize)]
        struct Named {
            name: String,
            facts: serde_json::Value,
        }
        let Named { name, facts } = Named::deserialize(MapAccessDeserializer::new(fields))?;
        Ok(Phrase { name: name.into(), facts })
    }
}
