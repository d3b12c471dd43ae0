//! Handfuls of dice, always in rising order, and written as their digits: `13446`.

use rand::{Rng, RngExt};

use crate::{rules::MoveError, text::phrase::say};

/// Those that are kept, and so many more.
pub fn roll(kept: &[u8], more: usize, rng: &mut dyn Rng) -> Vec<u8> {
    sorted(kept.iter().copied().chain((0..more).map(|_| rng.random_range(1..=6))).collect())
}

pub fn write(dice: &[u8]) -> String {
    dice.iter().map(u8::to_string).collect()
}

pub fn read(digits: &str) -> Option<Vec<u8>> {
    digits.bytes().map(|digit| (b'1'..=b'6').contains(&digit).then(|| digit - b'0')).collect::<Option<_>>().map(sorted)
}

/// A roll from the log.
pub fn read_roll(digits: &str, count: usize) -> Result<Vec<u8>, MoveError> {
    read(digits).filter(|dice| dice.len() == count).ok_or_else(|| MoveError::Illegal(say!(not_a_roll, count)))
}

pub fn count(dice: &[u8], face: u8) -> usize {
    dice.iter().filter(|&&die| die == face).count()
}

pub fn are_among(some: &[u8], all: &[u8]) -> bool {
    some.iter().all(|&face| count(some, face) <= count(all, face))
}

pub fn sorted(mut dice: Vec<u8>) -> Vec<u8> {
    dice.sort_unstable();
    dice
}
