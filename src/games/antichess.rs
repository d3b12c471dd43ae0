//! Antichess: captures are compulsory, the king is an ordinary man, and whoever cannot move wins.

use super::family::chessmen::{
    Board, Cells, Move,
    variant::{Variant, VariantGame},
    western::{ARMY, GRID, START, Western},
};
use crate::{
    rules::{
        About, Cell,
        Figure::{Bishop, King, Knight, Pawn, Queen, Rook},
        Outcome, Side,
    },
    search::{alphabeta::Judged, lead},
    text::phrase::{Phrase, say},
};

pub type Antichess = VariantGame<Giveaway>;

#[derive(Clone)]
pub struct Giveaway {
    /// One of the captures that the mover has.
    capture: Option<Move>,
}

impl Variant for Giveaway {
    const ABOUT: &'static About =
        &About { name: "antichess", title: "Antichess", summary: || say!(antichess_summary), ..About::TWO_PLAYERS };

    fn start() -> Western {
        let promotions = &[Queen, Rook, Bishop, Knight, King];
        Western { castling: Cells::NONE, promotions, ..Western::new(Board::set_out(&ARMY, START)) }
    }

    fn of(position: &Western) -> Self {
        let board = &position.board;
        Self { capture: board.steps(board.cells_of(board.mover.opponent())).chain(position.en_passant()).next() }
    }

    fn in_check(&self) -> bool {
        false
    }

    fn allows(&self, position: &Western, mv: Move) -> bool {
        self.capture.is_none() || position.victim(mv).is_some()
    }

    fn objection(&self, _position: &Western, _mv: Move) -> Option<Phrase> {
        let Move { from, to, .. } = self.capture?;
        Some(say!(antichess_must_capture, start = GRID.name(from?), to = GRID.name(to)))
    }

    fn stuck(position: &Western) -> Option<Outcome> {
        let side = position.board.mover;
        let is_bare = position.board.cells_of(side).is_empty();
        Some(Outcome::win(side, if is_bare { say!(antichess_no_pieces) } else { say!(antichess_no_move) }))
    }

    /// Nobody can once only bishops are left, and the two sides' never meet.
    fn can_win(position: &Western, _side: Side) -> bool {
        let board = &position.board;
        let shade = |cell: Cell, side: Side| (usize::from(cell.col + cell.row) + side.0) % 2;
        let men = board.men(Side::FIRST).chain(board.men(Side::SECOND));
        !(0..2).any(|own| men.clone().all(|(cell, man)| man.figure == Bishop && shade(cell, man.side()) == own))
    }
}

impl Judged for Antichess {
    const COST: u64 = 5;

    /// A side with more men has more choice, and can feed them to the other one by one. So shedding men is worth
    /// little until the search sees the end, and having safe moves is worth more.
    fn score(&self, side: Side) -> i32 {
        let board = &self.position.board;
        lead(side, |side| {
            let worth = board.men(side).map(|(cell, man)| {
                let moves = (board.targets(cell) - board.occupied()).len() as i32;
                match man.figure {
                    King => 60 + 4 * moves,
                    Pawn => 6 * i32::from(board.rank(side, cell)) - 30,
                    Bishop => 4 * moves - 40,
                    _ => 4 * moves,
                }
            });
            worth.sum()
        })
    }

    fn must_answer(&self) -> bool {
        self.variant.capture.is_some()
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
        rules::Rules,
    };

    #[test]
    fn agrees_with_the_referee() {
        assert_counts::<Antichess>("", &[20, 400, 8067]);
        assert_agrees_with_referee::<Antichess>(true);
    }

    #[test]
    fn refusals_name_the_rule() {
        assert_eq!(answer(&opening::<Antichess>("e4 d5"), "Nf3"), "you must capture when you can, as from e4 to d5");
        assert_eq!(answer(&set_up::<Giveaway>("4k3/8/8/8/8/8/8/4K2R"), "O-O"), "there is no castling in Antichess");
        assert_eq!(answer(&set_up::<Giveaway>("8/4P3/8/8/8/8/8/k7"), "e7e8k"), "e8=K");
    }

    #[test]
    fn whoever_cannot_move_wins_and_bishops_that_never_meet_draw() {
        let ending = |placement, moves| after(set_up::<Giveaway>(placement), moves).status();
        assert_ends(&ending("8/8/8/8/8/8/k7/R7", "Rxa2"), &[1], "no pieces left");
        assert_ends(&ending("8/8/8/p7/8/P7/8/8", "a4"), &[1], "no move left");
        assert_ends(&ending("b7/8/8/8/8/8/1p6/B7", "Bxb2"), &[], "too little material to win");
    }
}
