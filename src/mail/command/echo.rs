//! The reader's own words are put into English to be read. A refusal must quote them as they were typed.

use serde_json::Value;

use super::order::{Act, Order};
use crate::{rules::labels, text::phrase::Phrase};

/// Puts back the words of an order that its refusal quotes.
pub fn restore_order(why: &mut Phrase, order: &Order) {
    if let (Some(english), Some(typed), Some(act)) = (&order.text, &order.typed, order.act()) {
        restore(why, english, typed, act);
    }
}

/// `english` is what `typed` was read as, and both say `act`.
pub fn restore(why: &mut Phrase, english: &str, typed: &str, act: &Act) {
    let Some(Value::String(quoted)) = why.facts.get_mut("typed") else { return };
    let [english_words, typed_words, quoted_words] = [english, typed, quoted.as_str()].map(labels::split);
    let place_in = |words: &[String]| (0..words.len()).find(|&at| words[at..].starts_with(&quoted_words));
    let (Some(at), None) = (place_in(&english_words), place_in(&typed_words)) else { return };
    if typed_words.len() == english_words.len() {
        *quoted = typed_words[at..at + quoted_words.len()].join(" ");
    } else if matches!(act, Act::Move(_) | Act::Queue(_)) {
        // Every word of these has been read, so none is a stray password.
        *quoted = typed.into();
    }
}
