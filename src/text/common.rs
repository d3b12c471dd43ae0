//! Most of what is said of a board was said of it a move ago, so those words are kept.

use std::{cell::RefCell, collections::HashMap, hash::BuildHasher};

use anyhow::Result;

use super::{language::Language, phrase::Phrase};

const MOST_KEPT: usize = 4096;

thread_local! {
    /// By a hash of the language and the phrase, which is far smaller than the phrase. Among so few, two
    /// hashes of 64 bits will not be the same.
    static WORDED: RefCell<HashMap<u64, String>> = RefCell::default();
}

impl Language {
    /// As [`Self::word`], for a phrase that recurs and holds nothing that a player wrote.
    pub fn word_common(self, phrase: &Phrase) -> Result<String> {
        let hash = WORDED.with_borrow(|worded| worded.hasher().hash_one((self.id(), phrase)));
        if let Some(words) = WORDED.with_borrow(|worded| worded.get(&hash).cloned()) {
            return Ok(words);
        }
        let words = self.word(phrase)?;
        WORDED.with_borrow_mut(|worded| {
            if worded.len() >= MOST_KEPT {
                worded.clear();
            }
            worded.insert(hash, words.clone());
        });
        Ok(words)
    }
}

#[cfg(test)]
mod tests {
    use crate::text::{Languages, phrase::say};

    #[test]
    fn kept_words_are_those_of_the_same_facts_in_the_same_language() {
        let asked = [("en", 1), ("de", 1), ("en", 15), ("en", 1), ("de", 1)];
        let worded = asked.map(|(code, points)| {
            Languages::built_in().tagged(code).unwrap().word_common(&say!(go_points, points)).unwrap()
        });
        assert_eq!(worded, ["1 point", "1 Punkt", "15 points", "1 point", "1 Punkt"]);
    }
}
