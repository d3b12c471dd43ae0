//! Reply keys: the secret in each mail we send, which proves a reply to it.

use std::fmt;

use rand::{Rng, RngExt};

const PREFIX: &str = "tp";
const ALPHABET: &[u8; 32] = b"abcdefghijklmnopqrstuvwxyz234567";

/// `tp` and 120 random bits. It has a shape of its own, so it can be found anywhere in a mangled reply.
/// There is no `Display`, and `Debug` hides it, so that it cannot slip into a log.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key(String);

impl Key {
    pub const LENGTH: usize = 26;

    pub fn random(rng: &mut impl Rng) -> Self {
        let letters = (PREFIX.len()..Self::LENGTH).map(|_| char::from(ALPHABET[rng.random_range(0..ALPHABET.len())]));
        Self(PREFIX.chars().chain(letters).collect())
    }

    pub fn parse(word: &str) -> Option<Self> {
        let word = (word.len() == Self::LENGTH).then(|| word.to_ascii_lowercase())?;
        let sound = word.strip_prefix(PREFIX)?.bytes().all(|byte| ALPHABET.contains(&byte));
        sound.then_some(Self(word))
    }

    /// Every key in `text`, in order.
    pub fn all_in(text: &str) -> impl DoubleEndedIterator<Item = Self> {
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter_map(Self::parse)
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Key(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_found_in_any_case_and_carrier() {
        let key = Key::random(&mut rand::rng());
        let text = format!("<{0}.r@example.org>, games+{1}@example.org", key.expose(), key.expose().to_uppercase());
        assert_eq!(Key::all_in(&text).collect::<Vec<_>>(), [key.clone(), key]);
    }
}
