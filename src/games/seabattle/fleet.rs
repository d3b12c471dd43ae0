//! Placing a fleet.

use std::cmp::Reverse;

use rand::{Rng, seq::IteratorRandom};

use crate::{
    rules::{Cell, Grid, Labels, MoveError, Ship, Surface},
    text::phrase::say,
};

pub const GRID: Grid = Grid::square(10, Surface::Sea, Labels::Reading);
pub const LENGTHS: [u8; 5] = [5, 4, 3, 3, 2];

/// Ships that do not overlap, the longest first. While it is being placed it has fewer than all five.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fleet(Vec<Ship>);

/// Every place for a ship of some length on an empty sea.
pub fn berths(length: u8) -> impl Iterator<Item = Ship> {
    let reach = length as i8 - 1;
    GRID.cells().flat_map(move |bow| {
        [(reach, 0), (0, reach)].into_iter().filter_map(move |way| Some(Ship { bow, stern: GRID.step(bow, way)? }))
    })
}

/// What is left of [`LENGTHS`] without some of them.
pub fn lengths_without(taken: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let mut left = LENGTHS.to_vec();
    for length in taken {
        if let Some(place) = left.iter().position(|&each| each == length) {
            left.remove(place);
        }
    }
    left
}

impl Fleet {
    /// From the two ends of each ship in turn.
    pub fn with_ends(ends: &[Cell]) -> Result<Self, MoveError> {
        let (pairs, []) = ends.as_chunks() else { return MoveError::illegal(say!(seabattle_fleet_form)) };
        pairs.iter().try_fold(Self::default(), |fleet, &[one, other]| fleet.with(one, other))
    }

    pub fn at_random(rng: &mut dyn Rng) -> Self {
        LENGTHS.into_iter().fold(Self::default(), |fleet, length| {
            let berth = berths(length).filter(|&ship| fleet.overlap(ship).is_none()).choose(rng);
            berth.and_then(|ship| fleet.with(ship.bow, ship.stern).ok()).unwrap_or(fleet)
        })
    }

    /// This fleet and one more ship.
    pub fn with(&self, one: Cell, other: Cell) -> Result<Self, MoveError> {
        let name = || format!("{}-{}", GRID.name(one), GRID.name(other));
        let Some(ship) = Ship::between(one, other) else {
            return MoveError::illegal(say!(seabattle_not_straight, ship = name()));
        };
        if !self.missing().contains(&ship.length()) {
            return MoveError::illegal(say!(seabattle_wrong_length, ship = name(), length = ship.length()));
        }
        if let Some(cell) = self.overlap(ship) {
            return MoveError::illegal(say!(seabattle_overlap, cell = GRID.name(cell)));
        }
        let mut ships = [&self.0[..], &[ship]].concat();
        ships.sort_by_key(|ship| (Reverse(ship.length()), ship.bow));
        Ok(Self(ships))
    }

    pub fn ships(&self) -> &[Ship] {
        &self.0
    }

    /// The lengths of the ships that have yet to be placed.
    pub fn missing(&self) -> Vec<u8> {
        lengths_without(self.0.iter().map(|ship| ship.length()))
    }

    pub fn ship_on(&self, cell: Cell) -> Option<Ship> {
        self.0.iter().copied().find(|ship| ship.covers(cell))
    }

    /// Where one more ship can end, if it starts on a square.
    pub fn far_ends(&self, from: Cell) -> impl Iterator<Item = Cell> {
        let missing = self.missing();
        let lines = GRID.line(from, (1, 0)).chain(GRID.line(from, (0, 1)));
        lines.filter(move |&to| {
            Ship::between(from, to).is_some_and(|ship| missing.contains(&ship.length()) && self.overlap(ship).is_none())
        })
    }

    fn overlap(&self, ship: Ship) -> Option<Cell> {
        ship.cells().find(|&cell| self.ship_on(cell).is_some())
    }

    pub fn write(&self) -> String {
        let ships = self.0.iter().map(|ship| format!("{}-{}", GRID.name(ship.bow), GRID.name(ship.stern)));
        ships.collect::<Vec<_>>().join(",")
    }
}
