//! What tables and brackets word alike.

use anyhow::Result;

use crate::text::phrase::Phrase;

/// Puts a phrase into the reader's words.
pub type Word<'a> = &'a dyn Fn(&Phrase) -> Result<String>;

/// In text, a player who has withdrawn stands in brackets.
pub fn name_in_text(name: &str, withdrawn: bool) -> String {
    if withdrawn { format!("({name})") } else { name.into() }
}
