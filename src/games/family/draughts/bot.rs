//! Draughts: material, the centre, the back row, and exchanges for whoever is ahead.

use super::{Position, Setup, board::Board};
use crate::{
    games::family::bits,
    rules::Side,
    search::{alphabeta::Judged, lead},
};

impl<S: Setup> Judged for Position<S> {
    const COST: u64 = 6;

    fn score(&self, side: Side) -> i32 {
        let board = &self.board;
        let ahead = lead(side, |side| board.material(side));
        let leader = (ahead != 0).then_some(if ahead > 0 { side } else { side.opponent() });
        // Whoever is ahead wants exchanges, and is worse off for every idle move.
        let exchanges = ahead * 400 / (board.material(Side::FIRST) + board.material(Side::SECOND));
        let pressure = leader.map_or(0, |leader| board.pressure(leader) - self.repetitions.reversible_plies() as i32);
        ahead + exchanges + ahead.signum() * pressure + lead(side, |side| board.placing(side))
    }

    fn must_answer(&self) -> bool {
        self.board.attackers() != 0
    }

    /// The mover has a king, and a third more than an opponent who has few pieces left.
    fn is_won_ending(&self) -> bool {
        let (board, own, other) = (&self.board, self.board.turn, self.board.turn.opponent());
        board.pieces[own] & board.kings != 0
            && board.pieces[other].count_ones() <= 6
            && 3 * board.material(own) >= 4 * board.material(other)
    }
}

impl Board {
    fn material(&self, side: Side) -> i32 {
        let crown = if self.variant.kings_fly { 200 } else { 50 };
        (100 * self.pieces[side].count_ones() + crown * (self.pieces[side] & self.kings).count_ones()) as i32
    }

    fn placing(&self, side: Side) -> i32 {
        let guards_back_row = self.pieces[side.opponent()] & !self.kings != 0;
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
            let enemies = bits::members(self.pieces[side.opponent()]).map(|enemy| self.cell(enemy));
            // A king that comes nearer than two squares is taken.
            distances += enemies.map(|enemy| self.variant.grid.distance(king, enemy).max(2)).min().map_or(0, i32::from);
        }
        -4 * distances - 2 * self.room(side.opponent()).count_ones() as i32
    }
}
