//! The twelve boxes of the score sheet.

use crate::{
    games::family::dice::count,
    text::phrase::{Phrase, say},
};

/// The first name of each is its notation. The others are read too, with or without spaces.
const NAMES: [&[&str]; 12] = [
    &["ones", "aces"],
    &["twos"],
    &["threes"],
    &["fours"],
    &["fives"],
    &["sixes"],
    &["fullhouse"],
    &["fourkind", "fourofakind", "4ofakind", "4kind"],
    &["little", "littlestraight", "smallstraight"],
    &["big", "bigstraight", "largestraight"],
    &["choice"],
    &["yacht"],
];

/// A box, by its place on the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreBox(pub usize);

impl ScoreBox {
    pub const COUNT: usize = NAMES.len();

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub fn read(word: &str) -> Option<Self> {
        NAMES.iter().position(|names| names.contains(&word)).map(Self)
    }

    pub fn word(self) -> &'static str {
        NAMES[self.0][0]
    }

    pub fn name(self) -> Phrase {
        say!(yacht_box, word = self.word())
    }

    /// For five dice in rising order.
    pub fn score(self, dice: &[u8]) -> u16 {
        let &[low, _, middle, _, high] = dice else { return 0 };
        let sum = dice.iter().sum();
        u16::from(match self.word() {
            "fullhouse" if count(dice, low) * count(dice, high) == 6 => sum,
            "fourkind" if count(dice, middle) >= 4 => 4 * middle,
            "little" if dice == [1, 2, 3, 4, 5] => 30,
            "big" if dice == [2, 3, 4, 5, 6] => 30,
            "choice" => sum,
            "yacht" if low == high => 50,
            // No die matches the place of a box below the sixes.
            _ => dice.iter().filter(|&&die| usize::from(die) == self.0 + 1).sum(),
        })
    }
}
