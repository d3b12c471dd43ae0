//! A line of a body as a mail client shows it, whether it came as plain text or as HTML.

use super::text::{clean, holds_key, normalise};
use crate::domain::key::Key;

/// How our English footer, and the mail that a tapped link prepares in any language, introduce the key.
pub const KEY_LABEL: &str = "Reply key:";

/// What the sender's client said about a line. Later marks outrank earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Markup {
    #[default]
    None,
    /// In a signature or a wrapper around the quote. People do click there and type.
    Aside,
    /// The quote starts here, and nothing will mark its end.
    QuoteStart,
    Quote,
}

#[derive(Clone, Default)]
pub struct Row {
    /// As typed, less quote marks.
    pub text: String,
    /// Normalised and in lower case, for recognising shapes.
    pub shape: String,
    pub mark: Markup,
    /// It holds one of our tap-to-move links.
    pub has_link: bool,
}

impl Row {
    pub fn new(line: &str, mark: Markup) -> Self {
        let line = clean(line);
        let quote = after_quote_marks(&line).map(str::to_owned);
        let mark = if quote.is_some() { Markup::Quote } else { mark };
        let text = quote.unwrap_or(line);
        let shape = normalise(&text).to_lowercase();
        Self { text, has_link: is_move_link(&shape), shape, mark }
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn is_quoted(&self) -> bool {
        self.mark == Markup::Quote
    }

    pub fn is_key_line(&self) -> bool {
        self.shape.get(..KEY_LABEL.len()).is_some_and(|start| start.eq_ignore_ascii_case(KEY_LABEL))
            || self.shape.split_once(':').is_some_and(|(_, rest)| Key::parse(rest.trim()).is_some())
    }

    pub fn has_digit(&self) -> bool {
        self.shape.contains(|c: char| c.is_ascii_digit())
    }

    pub fn width(&self) -> usize {
        self.text.chars().count()
    }

    pub fn words(&self) -> usize {
        self.shape.split_whitespace().count()
    }

    /// Whether this row is so full that a client may have wrapped it, pushing the first word of `next` down.
    pub fn may_wrap_into(&self, next: &Self, columns: usize) -> bool {
        next.text.split_whitespace().next().is_some_and(|word| self.width() + 1 + word.chars().count() > columns)
    }
}

/// The marks are `>`, a bar, or initials as in `TP>`. But `>:` is the end of a wrapped attribution.
fn after_quote_marks(line: &str) -> Option<&str> {
    let after_initials = line.trim_start_matches(|c: char| c.is_ascii_uppercase());
    let has_initials =
        line.len() - after_initials.len() <= 4 && (after_initials == ">" || after_initials.starts_with("> "));
    let is_marked = line.starts_with(['>', '＞', '|']) && line != ">:";
    (is_marked || has_initials)
        .then(|| after_initials.trim_start_matches(|c: char| ">＞|".contains(c) || c.is_whitespace()))
}

/// A link with a key and a prepared mail, unlike one that an editor put on our reply address.
pub fn is_move_link(text: &str) -> bool {
    text.split_once("mailto:")
        .is_some_and(|(_, link)| (link.contains("subject=") || link.contains("body=")) && holds_key(link))
}
