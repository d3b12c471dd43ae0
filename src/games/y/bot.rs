//! Y. As in Hex, a full board has exactly one winner, so a playout fills it and keeps bridges intact on the way.

use rand::{rngs::SmallRng, seq::SliceRandom};

use super::{LARGEST, Y};
use crate::{
    rules::{Cell, Direction, Rules, Side},
    search::{
        Budget, Effort, Shares, Strategy, Thought,
        montecarlo::{self, Claims, Sampled},
        shares_of_two,
    },
};

/// The steps to a cell's neighbours, in order round it.
const AROUND: [Direction; 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];

impl Strategy for Y {
    fn think(game: &Self, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        montecarlo::think(game, &mut effort.budget, rng).map(|thought| thought.map(|cell| game.grid.name(cell)))
    }
}

impl Y {
    /// The other cell of a bridge that the last move intruded on. Either end may be a side of the board.
    fn bridge_to_save(&self) -> Option<Cell> {
        let last = self.last?;
        let around = AROUND.map(|direction| self.grid.step(last, direction));
        let is_end = |place: usize| around[place % 6].is_none_or(|cell| self.owner(cell) == Some(self.turn));
        (0..6).find_map(|at| around[at].filter(|&cell| self.owner(cell).is_none() && is_end(at + 1) && is_end(at + 5)))
    }
}

fn place_of(cell: Cell) -> usize {
    usize::from(cell.row) * LARGEST + usize::from(cell.col)
}

impl Sampled for Y {
    const EXPLORATION: f32 = 0.02;
    const TRUST: f32 = 8.0;
    const RIPE: f32 = 12.0;

    fn place(&cell: &Cell) -> Option<usize> {
        Some(place_of(cell))
    }

    fn play_out(mut self, claims: &mut Claims, budget: &mut Budget, rng: &mut SmallRng) -> Shares {
        let mut vacant = self.moves();
        vacant.shuffle(rng);
        budget.spend(20 + vacant.len() as u64 / 2);
        while let Some(&next) = vacant.last() {
            if self.owner(next).is_some() {
                vacant.pop();
            } else {
                let cell = self.bridge_to_save().unwrap_or(next);
                claims[place_of(cell)] = Some(self.turn.0 as u8);
                self.play(&cell);
            }
        }
        shares_of_two(self.joins(Side::FIRST).into())
    }
}
