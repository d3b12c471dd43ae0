//! Tells a relay that refuses one letter from one that refuses all. Its words are the same for both.

use std::collections::HashSet;

use crate::{address::Address, store::Queued};

/// Refusals for so many players, with no letter taken since the first, are put down to the relay.
const PLAYERS: usize = 2;
/// Long enough, at 20 seconds, for the other letters about the same move to be tried.
const RETRIES: u32 = 2;

/// Only refusals for proved players belong here: their addresses have worked, and a stranger cannot make them up.
#[derive(Default)]
pub struct Refusals {
    has_taken_mail: bool,
    refused: HashSet<Address>,
    last_words: String,
}

impl Refusals {
    pub fn taken(&mut self) {
        *self = Self { has_taken_mail: true, ..Self::default() };
    }

    /// Notes a refusal, and says whether it is surely about this letter.
    pub fn is_final(&mut self, letter: &Queued, words: &str) -> bool {
        self.refused.insert(letter.address.clone());
        self.last_words = words.into();
        self.has_taken_mail && letter.attempts >= RETRIES && self.of_all().is_none()
    }

    /// The relay's words, if it seems to refuse everything.
    pub fn of_all(&self) -> Option<&str> {
        (self.refused.len() >= PLAYERS).then_some(&self.last_words)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{key::Key, store::Priority, time::Time};

    fn letter(to: &str, attempts: u32) -> Queued {
        Queued {
            id: 1,
            key: Key::random(&mut rand::rng()),
            address: format!("{to}@example.org").parse().unwrap(),
            notice: String::new(),
            priority: Priority::Urgent,
            farewell: false,
            created_at: Time(0),
            queued_at: Time(0),
            attempts,
        }
    }

    #[test]
    fn a_refusal_stands_only_while_other_mail_is_taken() {
        let mut refusals = Refusals::default();
        assert!(!refusals.is_final(&letter("bob", 9), "no"), "nothing is known after a start");
        refusals.taken();
        assert_eq!([0, 1, 2].map(|attempts| refusals.is_final(&letter("bob", attempts), "no")), [false, false, true]);
        assert_eq!(refusals.of_all(), None);

        assert!(!refusals.is_final(&letter("alice", 9), "never"));
        assert_eq!(refusals.of_all(), Some("never"));
        refusals.taken();
        assert!(refusals.is_final(&letter("alice", 9), "no"));
    }
}
