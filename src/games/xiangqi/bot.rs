//! What the computer values in xiangqi.

use super::{Xiangqi, men::is_across_the_river};
use crate::{
    games::family::chessmen::{Board, Man, Move},
    rules::{
        Cell,
        Figure::{self, Adviser, Cannon, Chariot, Elephant, Horse, King, Pawn},
        Rules, Side,
    },
    search::{alphabeta::Judged, lead},
};

fn worth(figure: Figure) -> i32 {
    match figure {
        Pawn => 70,
        Adviser | Elephant => 170,
        Horse => 390,
        Cannon => 440,
        Chariot => 920,
        _ => 0,
    }
}

/// What a man gains by where it stands.
fn placing(board: &Board, cell: Cell, man: Man) -> i32 {
    let (rank, inwards) = (i32::from(board.rank(man.side(), cell)), 4 - i32::from(cell.col.abs_diff(4)));
    let reach = || board.targets(cell).len() as i32;
    match man.figure {
        King => -25 * rank,
        // On the last rank it can only shuffle sideways.
        Pawn if rank == 9 => 20,
        Pawn if is_across_the_river(man, cell) => 50 + 4 * inwards * (rank - 3),
        Horse => 8 * reach() + 5 * inwards + 5 * rank.min(7),
        Chariot => 5 * reach() + 3 * rank.min(6),
        Cannon if inwards == 4 => 30,
        Adviser | Elephant if inwards == 4 => 15,
        _ => 0,
    }
}

impl Judged for Xiangqi {
    const COST: u64 = 10;

    fn score(&self, side: Side) -> i32 {
        let board = &self.0.board;
        let score = lead(side, |side| {
            let men = board.men(side).map(|(cell, man)| worth(man.figure) + placing(board, cell, man));
            men.sum::<i32>() + 10 * board.crowding(side, side.opponent())
        });
        // A lead fades as the draw for want of a capture comes near.
        score * (200 - self.0.idle_plies() as i32) / 200
    }

    fn candidates(&self) -> Vec<Move> {
        self.0.board.greediest_first(self.moves().into_iter(), worth)
    }

    fn captures(&self) -> Vec<Move> {
        let board = &self.0.board;
        board.sound_captures(self.moves_onto(board.cells_of(board.mover.opponent())), worth)
    }

    fn must_answer(&self) -> bool {
        self.0.in_check
    }

    fn is_won_ending(&self) -> bool {
        let board = &self.0.board;
        board.cells_of(board.mover.opponent()).len() <= 6 && self.score(board.mover) >= 400
    }
}
