//! Tokens: the secret in a link to the board to tap, and in the cookie of the browser that plays on from there.

use std::fmt;

use data_encoding::BASE32_NOPAD;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const PREFIX: &str = "tq";
const LENGTH: usize = 26;

/// `tq` and 120 random bits, drawn apart from the letter's reply key. Its shape lets it be kept out of comments.
/// There is no `Display`, and `Debug` hides it, so that it cannot slip into a log.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Token(String);

impl Token {
    pub fn random(rng: &mut impl Rng) -> Self {
        Self(PREFIX.to_owned() + &BASE32_NOPAD.encode(&rng.random::<[u8; 15]>()).to_ascii_lowercase())
    }

    pub fn parse(word: &str) -> Option<Self> {
        let word = (word.len() == LENGTH).then(|| word.to_ascii_lowercase())?;
        let sound = word.strip_prefix(PREFIX)?.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'2'..=b'7'));
        sound.then_some(Self(word))
    }

    /// Whether there is one anywhere in `text`, even with no space around it.
    pub fn is_in(text: &str) -> bool {
        text.match_indices(['t', 'T']).any(|(at, _)| text.get(at..at + LENGTH).and_then(Self::parse).is_some())
    }

    pub fn digest(&self) -> Vec<u8> {
        Sha256::digest(&self.0).to_vec()
    }

    /// The page that it opens.
    pub fn path(&self) -> String {
        format!("/play/{}", self.0)
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Token(..)")
    }
}
