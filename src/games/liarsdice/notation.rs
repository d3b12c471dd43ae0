//! Bids and calls, as people type them.

use crate::{
    games::family::chessmen::eastern::numeral,
    text::phrase::{Phrase, say},
};

pub const WILD: u8 = 1;
const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                       sixteen seventeen eighteen nineteen twenty";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Bid(Bid),
    Liar,
}

/// A higher bid is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bid {
    pub count: usize,
    pub face: u8,
}

impl Bid {
    pub fn counts(self, die: u8) -> bool {
        die == self.face || die == WILD
    }

    pub fn found_in(self, dice: &[u8]) -> usize {
        dice.iter().filter(|&&die| self.counts(die)).count()
    }

    /// "3 fours".
    pub fn name(self) -> Phrase {
        say!(liarsdice_bid, count = self.count, face = self.face)
    }
}

impl Move {
    /// Whether it is legal or not.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        if matches!(text.trim_end_matches('!'), "liar" | "call" | "call liar") {
            return Some(Self::Liar);
        }
        let text = text.strip_prefix("bid ").unwrap_or(&text);
        let with_sign =
            text.split_once(['x', '×', '*', '个', '個']).filter(|(count, _)| number(count.trim()).is_some());
        let (count, face) = with_sign.or_else(|| text.split_once(' '))?;
        let face = face.trim();
        let face = ["'s", "’s", "es", "s", ""].iter().find_map(|plural| number(face.strip_suffix(plural)?))?;
        Some(Self::Bid(Bid { count: number(count.trim())?.into(), face })).filter(|_| face < 10)
    }
}

/// A cry that may be a call or only an outburst, or a face in the plural.
pub fn named_by(word: &str) -> Option<String> {
    match word.to_lowercase().as_str() {
        "bullshit" | "bs" | "dudo" => Some("liar".into()),
        word => {
            let face = ["es", "s"].iter().find_map(|plural| number(word.strip_suffix(plural)?));
            face.filter(|face| (1..=6).contains(face)).map(|face| face.to_string())
        }
    }
}

fn number(word: &str) -> Option<u8> {
    let is_digits = word.len() <= 2 && word.bytes().all(|byte| byte.is_ascii_digit());
    let spelt = || NUMBERS.split(' ').zip(1..).find(|&(name, _)| name == word).map(|(_, number)| number);
    if is_digits { word.parse().ok() } else { spelt().or_else(|| numeral(word.parse().ok()?)) }
}
