//! Crazyhouse: chess in which captured men change sides, and are dropped back onto the board.

use super::family::chessmen::{
    Army, Board, Move,
    variant::{Variant, VariantGame},
    western::{self, START, Western},
};
use crate::{
    rules::{
        About,
        Figure::{self, Bishop, King, Knight, Pawn, Queen, Rook},
        Rules, Side,
    },
    search::{alphabeta::Judged, lead},
    text::phrase::say,
};

const ARMY: Army = Army { hand: &[Queen, Rook, Bishop, Knight, Pawn], ..western::ARMY };

pub type Crazyhouse = VariantGame<Drops>;

#[derive(Clone)]
pub struct Drops {
    in_check: bool,
}

impl Variant for Drops {
    const ABOUT: &'static About =
        &About { name: "crazyhouse", title: "Crazyhouse", summary: || say!(crazyhouse_summary), ..About::TWO_PLAYERS };

    fn start() -> Western {
        Western::new(Board::set_out(&ARMY, START))
    }

    fn of(position: &Western) -> Self {
        Self { in_check: position.board.in_check(position.board.mover) }
    }

    fn in_check(&self) -> bool {
        self.in_check
    }

    fn allows(&self, position: &Western, mv: Move) -> bool {
        position.is_safe(mv, self.in_check)
    }
}

/// A man that can be dropped anywhere gains little from a long reach.
fn worth(figure: Figure) -> i32 {
    match figure {
        Pawn => 100,
        Knight | Bishop => 220,
        Rook => 260,
        Queen => 450,
        _ => 0,
    }
}

impl Judged for Crazyhouse {
    const COST: u64 = 8;

    fn score(&self, side: Side) -> i32 {
        let board = &self.position.board;
        lead(side, |side| {
            let placed = board.men(side).map(|(cell, man)| match man.figure {
                King => -35 * i32::from(board.rank(side, cell)) - 8 * board.centrality(cell),
                Queen | Rook => worth(man.figure),
                figure => worth(figure) + 5 * board.centrality(cell) - 10,
            });
            // Men near the enemy king count for more the more there is in hand to join them.
            let held = board.worth_in_hand(side, worth);
            let attack = board.crowding(side, side.opponent()) * (8 + held.min(800) / 50);
            placed.sum::<i32>() + held + attack + 4 * board.crowding(side, side)
        })
    }

    fn candidates(&self) -> Vec<Move> {
        self.position.board.greediest_first(self.moves().into_iter(), worth)
    }

    fn captures(&self) -> Vec<Move> {
        let board = &self.position.board;
        board.sound_captures(self.moves_onto(board.cells_of(board.mover.opponent())), worth)
    }

    fn must_answer(&self) -> bool {
        self.variant.in_check
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        games::{
            family::chessmen::testing::{after, answer, assert_agrees_with_referee, opening, set_up},
            testing::{assert_counts, assert_ends},
        },
        rules::MoveError,
    };

    #[test]
    fn agrees_with_the_referee() {
        assert_counts::<Crazyhouse>("", &[20, 400, 8902]);
        assert_agrees_with_referee::<Crazyhouse>(true);
    }

    #[test]
    fn drops_are_read_and_refused() {
        let game = opening::<Crazyhouse>("e4 d5 exd5 Qxd5 Nc3 Qxd2+ Bxd2 e5");
        for (text, expected) in [
            ("@e4", "P@e4"),
            ("p*e4", "P@e4"),
            ("queen @ e7", "Q@e7+"),
            ("N@f3", "you have no knight in hand"),
            ("P@e5", "a piece is dropped on an empty square, and e5 is taken"),
            ("P@d8", "a pawn cannot be dropped on the first or last rank"),
            ("e4", "you have no pawn on the e-file"),
        ] {
            assert_eq!(answer(&game, text), expected);
        }
        assert_eq!(answer(&after(game.clone(), "Q@e7+"), "P@a3"), "that leaves your king in check");
        assert!(["bob@e4", "@", "*e4", "N@f9"].iter().all(|text| game.read(text) == Err(MoveError::Unreadable)));
    }

    #[test]
    fn a_promoted_man_is_held_as_a_pawn_and_a_dropped_rook_cannot_castle() {
        let game = after(set_up::<Drops>("r3k3/1P6/8/8/8/8/8/4K3[R]"), "b8=Q+ Rxb8 R@h1 P@a7");
        assert_eq!(game.fen().unwrap(), "1r2k3/p7/8/8/8/8/8/4K2R[] w - - 0 3");
        assert!(answer(&game, "O-O").contains("cannot castle"));
        assert_eq!(answer(&after(game, "Rh2"), "a5"), "a5");
    }

    #[test]
    fn a_position_repeats_across_captures() {
        let game = set_up::<Drops>("4k3/4n3/8/8/8/8/4N3/4K3[Pp]");
        let cycle = "P@d5 Nxd5 Kd1 P@d4 Nxd4 Ne7 Ne2 Kd8 Kd2 Kd7 Ke1 Ke8 ";
        assert_ends(&after(game, &cycle.repeat(2)).status(), &[], "the same position three times");
    }
}
