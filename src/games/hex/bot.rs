//! Hex. A full board always has one winner, so a playout fills it, keeping bridges intact, and looks only then.

use rand::{rngs::SmallRng, seq::SliceRandom};

use super::{EMPTY, Hex, RING};
use crate::{
    rules::{Rules, Side},
    search::{
        Budget, Effort, Shares, Strategy, Thought,
        montecarlo::{self, Claims, Sampled},
        shares_of_two,
    },
};

impl Strategy for Hex {
    fn think(game: &Self, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        Some(montecarlo::think(game, &mut effort.budget, rng)?.map(|best| game.write(&best)))
    }
}

impl Hex {
    /// The other cell of a bridge that the last move intruded on.
    fn bridge_to_save(&self) -> Option<usize> {
        let last = self.last?;
        let ring = RING.map(|step| last.wrapping_add_signed(step));
        let own = |place: usize| usize::from(self.cells[ring[place % 6]]) == self.turn.0;
        (0..6)
            .find(|&place| self.cells[ring[place]] == EMPTY && own(place + 1) && own(place + 5))
            .map(|place| ring[place])
    }
}

impl Sampled for Hex {
    const EXPLORATION: f32 = 0.02;
    const TRUST: f32 = 8.0;
    const RIPE: f32 = 12.0;

    fn place(&cell: &usize) -> Option<usize> {
        Some(cell)
    }

    fn play_out(mut self, claims: &mut Claims, budget: &mut Budget, rng: &mut SmallRng) -> Shares {
        let mut order = self.moves();
        order.shuffle(rng);
        budget.spend(15 + order.len() as u64 / 4);
        for cell in order {
            while self.cells[cell] == EMPTY {
                let chosen = self.bridge_to_save().unwrap_or(cell);
                claims[chosen] = Some(self.turn.0 as u8);
                self.play(&chosen);
            }
        }
        shares_of_two(if self.joins(Side::FIRST) { 1.0 } else { 0.0 })
    }
}
