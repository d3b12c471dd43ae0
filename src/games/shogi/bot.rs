//! What the computer values in shogi.

use super::Shogi;
use crate::{
    games::family::chessmen::Move,
    rules::{
        Figure::{self, Bishop, Dragon, DragonHorse, Gold, King, Knight, Lance, Pawn, Rook, Silver},
        Rules, Side,
    },
    search::{alphabeta::Judged, lead},
};

fn worth(figure: Figure) -> i32 {
    match figure {
        King => 0,
        Pawn => 70,
        Lance => 230,
        Knight => 260,
        Silver => 370,
        Gold => 430,
        Bishop => 570,
        Rook => 650,
        DragonHorse => 820,
        Dragon => 950,
        _ => 410,
    }
}

impl<const SIZE: u8> Judged for Shogi<SIZE> {
    const COST: u64 = 3 + SIZE as u64;

    fn score(&self, side: Side) -> i32 {
        let board = &self.0.board;
        lead(side, |side| {
            let placed = board.men(side).map(|(cell, man)| {
                let rank = i32::from(board.rank(side, cell));
                worth(man.figure)
                    + match man.figure {
                        King => -12 * board.centrality(cell) - 10 * rank.min(3),
                        Rook | Bishop | Dragon | DragonHorse => 4 * board.targets(cell).len() as i32,
                        Pawn | Silver => 4 * rank,
                        _ => 0,
                    }
            });
            // Men near the enemy king count for more the more there is in hand to join them.
            let held = board.worth_in_hand(side, worth);
            let attack = board.crowding(side, side.opponent()) * (14 + held.min(1500) / 60);
            placed.sum::<i32>() + held * 11 / 10 + attack + 8 * board.crowding(side, side)
        })
    }

    /// A pawn, bishop or rook only gains by promoting.
    fn candidates(&self) -> Vec<Move> {
        let is_wasteful = |&mv: &Move| {
            mv.promotion.is_none() && matches!(mv.figure, Pawn | Bishop | Rook) && self.promotion(mv).is_some()
        };
        self.0.board.greediest_first(self.moves().into_iter().filter(|mv| !is_wasteful(mv)), worth)
    }

    fn captures(&self) -> Vec<Move> {
        let board = &self.0.board;
        let captures = self.moves_onto(board.cells_of(board.mover.opponent()));
        board.sound_captures(captures.filter(|&mv| mv.promotion == self.promotion(mv)), worth)
    }

    fn must_answer(&self) -> bool {
        self.0.in_check
    }
}
