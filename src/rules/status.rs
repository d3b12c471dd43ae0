//! Where a game stands, and why a move was refused.

use super::Side;
use crate::text::phrase::{Phrase, say};

/// The rules speak of sides, and a [`Game`](super::Game) of seats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status<Who = Side> {
    Turn(Who),
    /// These have yet to make their sealed moves, which they may do in any order. There is at least one.
    Together(Vec<Who>),
    /// This side has no move, and the rules skip it.
    Stuck(Who),
    /// The server must roll or deal.
    Chance,
    Over(Outcome),
}

impl<Who> Status<Who> {
    pub fn map<Other>(self, convert: impl Fn(Who) -> Other) -> Status<Other> {
        match self {
            Self::Turn(who) => Status::Turn(convert(who)),
            Self::Together(several) => Status::Together(several.into_iter().map(convert).collect()),
            Self::Stuck(who) => Status::Stuck(convert(who)),
            Self::Chance => Status::Chance,
            Self::Over(outcome) => Status::Over(outcome),
        }
    }
}

/// The moves that answer a question that the game itself has put, such as a double or a count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answers<Move = String> {
    pub accept: Move,
    /// `None` where a bare "no" would not say enough.
    pub decline: Option<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The places, 0 being first, in order of side, or of seat if a [`Game`](super::Game) gave them. A tie shares a place.
    pub places: Vec<usize>,
    /// How it ended, to follow "alice wins: " or "A draw: ". There is none when the others have left.
    pub reason: Option<Phrase>,
}

impl Outcome {
    /// One of two sides wins.
    pub fn win(side: Side, reason: impl Into<Option<Phrase>>) -> Self {
        Self { places: Side::BOTH.map(|each| usize::from(each != side)).into(), reason: reason.into() }
    }

    /// Two sides draw.
    pub fn draw(reason: impl Into<Option<Phrase>>) -> Self {
        Self { places: vec![0, 0], reason: reason.into() }
    }

    /// The higher the score, the better the place.
    pub fn by_score<Score: Ord>(scores: &[Score], reason: impl Into<Option<Phrase>>) -> Self {
        let places = scores.iter().map(|own| scores.iter().filter(|&other| other > own).count()).collect();
        Self { places, reason: reason.into() }
    }

    /// Those in first place; nobody if all are.
    pub fn winners(&self) -> Vec<usize> {
        let first: Vec<_> = (0..self.places.len()).filter(|&side| self.places[side] == 0).collect();
        if first.len() == self.places.len() { Vec::new() } else { first }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum MoveError {
    /// Not this game's notation at all. In a mail, such a line is a comment.
    Unreadable,
    /// It could be any of these moves, in canonical notation.
    Ambiguous(Vec<String>),
    /// The rule that forbids it, as a clause in lower case: "d4 is three squares from your nearest piece".
    Illegal(Phrase),
}

impl MoveError {
    pub fn illegal<T>(rule: Phrase) -> Result<T, Self> {
        Err(Self::Illegal(rule))
    }

    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Unreadable => say!(move_unreadable),
            Self::Ambiguous(moves) => say!(move_ambiguous, moves),
            Self::Illegal(rule) => rule.clone(),
        }
    }
}
