//! One side's ships, and the shots that have fallen among them.

use super::fleet::{Fleet, GRID, lengths_without};
use crate::rules::{Cell, Shot};

#[derive(Clone, Default)]
pub struct Waters {
    /// `None` until it is placed. For a viewer who may not see it, it has no ships.
    pub fleet: Option<Fleet>,
    /// Oldest first.
    pub shots: Vec<(Cell, Shot)>,
    /// How many of them the last turn fired.
    latest: usize,
}

impl Waters {
    pub fn is_shot(&self, cell: Cell) -> bool {
        self.shots.iter().any(|&(at, _)| at == cell)
    }

    /// The squares that have not been shot at.
    pub fn open(&self) -> impl Iterator<Item = Cell> {
        let mut is_open = vec![true; GRID.area()];
        self.shots.iter().for_each(|&(cell, _)| is_open[GRID.index(cell)] = false);
        GRID.cells().filter(move |&cell| is_open[GRID.index(cell)])
    }

    /// The lengths of the ships that are not sunk, which everyone knows.
    pub fn afloat(&self) -> Vec<u8> {
        lengths_without(self.shots.iter().filter_map(|&(_, shot)| match shot {
            Shot::Sunk(length) => Some(length),
            Shot::Miss | Shot::Hit => None,
        }))
    }

    pub fn latest(&self) -> &[(Cell, Shot)] {
        &self.shots[self.shots.len() - self.latest..]
    }

    pub fn take_fire(&mut self, targets: &[Cell]) {
        for &target in targets {
            let shot = match self.fleet.as_ref().and_then(|fleet| fleet.ship_on(target)) {
                Some(ship) if ship.cells().all(|cell| cell == target || self.is_shot(cell)) => {
                    Shot::Sunk(ship.length())
                }
                Some(_) => Shot::Hit,
                None => Shot::Miss,
            };
            self.shots.push((target, shot));
        }
        self.latest = targets.len();
    }
}
