//! Draughts: material, the centre, the back row, and exchanges for whoever is ahead.

use rand::rngs::SmallRng;

use super::{Position, Setup, board::Board};
use crate::{
    games::family::bits,
    rules::Side,
    search::{
        Budget, Effort, Strategy, Thought,
        alphabeta::{self, Judged},
        lead,
    },
};

/// Enough to drive a king out of a double corner.
const NODES_TO_FINISH: u64 = 150_000;

impl<S: Setup> Strategy for Position<S> {
    /// A won ending takes foresight, and without it kings wander until the game is drawn. So every level plays one well.
    fn think(game: &Self, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        if game.board.is_won_ending() {
            let has_enough = effort.budget.left() >= NODES_TO_FINISH;
            *effort = Effort::full(if has_enough { effort.budget.clone() } else { Budget::nodes(NODES_TO_FINISH) });
            effort.error = 0;
        }
        Some(alphabeta::think(game, effort, rng)?.map(|best| game.board.write(&best)))
    }
}

impl<S: Setup> Judged for Position<S> {
    const COST: u64 = 6;

    fn score(&self, side: Side) -> i32 {
        let board = &self.board;
        let ahead = lead(side, |side| board.material(side));
        let leader = (ahead != 0).then_some(if ahead > 0 { side } else { 1 - side });
        // Whoever is ahead wants exchanges, and is worse off for every idle move.
        let exchanges = ahead * 400 / (board.material(0) + board.material(1));
        let pressure = leader.map_or(0, |leader| board.pressure(leader) - self.repetitions.reversible_plies() as i32);
        ahead + exchanges + ahead.signum() * pressure + lead(side, |side| board.placing(side))
    }

    fn must_answer(&self) -> bool {
        self.board.attackers() != 0
    }
}

impl Board {
    fn material(&self, side: Side) -> i32 {
        let crown = if self.variant.kings_fly { 200 } else { 50 };
        (100 * self.pieces[side].count_ones() + crown * (self.pieces[side] & self.kings).count_ones()) as i32
    }

    /// Whether the mover has a king, and a third more than an opponent who has few pieces left.
    fn is_won_ending(&self) -> bool {
        let (own, other) = (self.turn, 1 - self.turn);
        self.pieces[own] & self.kings != 0
            && self.pieces[other].count_ones() <= 6
            && 3 * self.material(own) >= 4 * self.material(other)
    }

    fn placing(&self, side: Side) -> i32 {
        let guards_back_row = self.pieces[1 - side] & !self.kings != 0;
        let mut placing = 0;
        for square in bits::members(self.pieces[side]) {
            placing += 3 * self.variant.grid.depth(self.cell(square));
            placing += match self.advance(side, square) {
                _ if self.is_king(square) => 0,
                0 if guards_back_row => 10,
                rows => 2 * i32::from(rows),
            };
        }
        placing
    }

    /// Kings that go one step at a time have to close in on the enemy and leave it no room.
    fn pressure(&self, side: Side) -> i32 {
        if self.variant.kings_fly || self.pieces[side] & self.kings == 0 {
            return 0;
        }
        let mut distances = 0;
        for king in bits::members(self.pieces[side] & self.kings).map(|king| self.cell(king)) {
            let enemies = bits::members(self.pieces[1 - side]).map(|enemy| self.cell(enemy));
            // A king that comes nearer than two squares is taken.
            distances += enemies.map(|enemy| self.variant.grid.distance(king, enemy).max(2)).min().map_or(0, i32::from);
        }
        -4 * distances - 2 * self.room(1 - side).count_ones() as i32
    }
}
