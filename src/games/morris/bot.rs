//! Morris: men, room to move, and lines that lack one man.

use super::{
    Morris, Move,
    points::{self, LINES},
};
use crate::{
    games::family::bits::{self, Set},
    rules::{Rules, Side},
    search::{alphabeta::Judged, lead},
};

impl Judged for Morris {
    const COST: u64 = 6;

    fn score(&self, side: Side) -> i32 {
        lead(side, |side| self.worth(side))
    }

    fn captures(&self) -> Vec<Move> {
        let mut captures = if self.open_lines(self.turn) > 0 { self.moves() } else { Vec::new() };
        captures.retain(|mv| mv.removed.is_some());
        // Which man goes matters little to the score.
        captures.dedup_by_key(|mv| (mv.from, mv.to));
        captures
    }
}

impl Morris {
    fn worth(&self, side: Side) -> i32 {
        let empty = self.empty();
        let room: u32 = bits::members(self.men[side]).map(|man| (points::neighbours(man) & empty).count_ones()).sum();
        (150 * self.left(side) + 10 * room + 15 * self.open_lines(side)) as i32
    }

    fn open_lines(&self, side: Side) -> u32 {
        let is_open =
            |&&line: &&Set| line & self.men[side.opponent()] == 0 && (line & self.men[side]).count_ones() == 2;
        LINES.iter().filter(is_open).count() as u32
    }
}
