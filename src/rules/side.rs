//! The colours in a game.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// No game has more.
pub const MOST_SIDES: usize = 6;

/// A colour in the game, counted from 0 in order of play. Whoever plays it sits in a [`Seat`](super::Seat).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Side(pub usize);

impl Side {
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);
    pub const BOTH: [Self; 2] = [Self::FIRST, Self::SECOND];

    /// The sides of a game for so many, in order of play.
    pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count).map(Self)
    }

    /// Like `enumerate`, for things that are in order of side.
    pub fn enumerate<T>(each: impl IntoIterator<Item = T>) -> impl Iterator<Item = (Self, T)> {
        (0..).map(Self).zip(each)
    }

    pub const fn second_if(condition: bool) -> Self {
        Self(condition as usize)
    }

    /// Who is to move when two sides have made so many turns between them.
    pub const fn after_turns(turns: usize) -> Self {
        Self(turns % 2)
    }

    /// The other side in a game for two.
    #[inline(always)] // Searches call it at every node, and the demo's build inlines nothing unasked.
    pub const fn opponent(self) -> Self {
        Self(1 - self.0)
    }

    /// In a game for so many, the sides that play after this one, and last of all itself.
    pub fn following(self, count: usize) -> impl Iterator<Item = Self> {
        (1..=count).map(move |turns| Self((self.0 + turns) % count))
    }
}

impl<T> Index<Side> for [T] {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self[side.0]
    }
}

impl<T> IndexMut<Side> for [T] {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side.0]
    }
}

impl<T> Index<Side> for Vec<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side.0]
    }
}

impl<T> IndexMut<Side> for Vec<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side.0]
    }
}
