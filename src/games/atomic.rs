//! Atomic chess: every capture is an explosion, and blowing up the enemy king wins.

use super::family::chessmen::{
    Board, Cells, Move,
    tactics::distance,
    variant::{Variant, VariantGame},
    western::{ARMY, GRID, START, Western},
};
use crate::{
    rules::{
        About, Cell,
        Figure::{self, Bishop, King, Knight, Pawn, Queen, Rook},
        Outcome, Rules, Side,
    },
    search::{alphabeta::Judged, lead},
    text::phrase::{Phrase, say},
};

pub type Atomic = VariantGame<Explosions>;

#[derive(Clone)]
pub struct Explosions {
    in_danger: bool,
}

/// Whether a side's king is gone or in check. Next to the other king it is safe, since both would explode.
fn is_in_danger(board: &Board, side: Side) -> bool {
    let Some(king) = board.king(side) else { return true };
    board.king(side.opponent()).is_some_and(|other| distance(king, other) > 1)
        && board.is_attacked(king, side.opponent())
}

/// The men round a square that a capture there destroys.
fn blast(board: &Board, centre: Cell) -> Cells {
    let is_hit = |&cell: &Cell| distance(cell, centre) == 1 && board.at(cell).is_some_and(|man| man.figure != Pawn);
    board.occupied().iter().filter(is_hit).collect()
}

fn after(position: &Western, mv: Move) -> Board {
    let mut next = *position;
    Explosions::play(&mut next, mv);
    next.board
}

impl Variant for Explosions {
    const ABOUT: &'static About =
        &About { name: "atomic", title: "Atomic Chess", summary: || say!(atomic_summary), ..About::TWO_PLAYERS };

    fn start() -> Western {
        Western::new(Board::set_out(&ARMY, START))
    }

    fn of(position: &Western) -> Self {
        Self { in_danger: is_in_danger(&position.board, position.board.mover) }
    }

    /// An exploded king counts, so that the move is written with `#`.
    fn in_check(&self) -> bool {
        self.in_danger
    }

    fn allows(&self, position: &Western, mv: Move) -> bool {
        let is_safe = |mv| !is_in_danger(&after(position, mv), position.board.mover);
        match mv.castling() {
            Some(wing) => !self.in_danger && is_safe(position.half_castled(wing)) && is_safe(mv),
            None => is_safe(mv),
        }
    }

    fn objection(&self, position: &Western, mv: Move) -> Option<Phrase> {
        let explodes = after(position, mv).king(position.board.mover).is_none();
        explodes.then(|| match mv.figure {
            King => say!(atomic_king_captures),
            _ => say!(atomic_own_king, to = GRID.name(mv.to)),
        })
    }

    fn play(position: &mut Western, mv: Move) {
        position.play(mv);
        if !position.board.captured.is_empty() {
            let lost = blast(&position.board, mv.to) | Cells::of(mv.to);
            lost.iter().for_each(|cell| position.board.capture(cell));
            position.castling = position.castling - lost;
        }
    }

    fn stuck(position: &Western) -> Option<Outcome> {
        let side = position.board.mover;
        position.board.king(side).is_none().then(|| Outcome::win(side.opponent(), say!(atomic_king_exploded)))
    }

    /// A bare king cannot, and against one a single knight, bishop or rook cannot either.
    fn can_win(position: &Western, side: Side) -> bool {
        let board = &position.board;
        match board.cells_of(side).len() {
            0 | 1 => false,
            2 if board.cells_of(side.opponent()).len() == 1 => {
                board.men(side).any(|(_, man)| matches!(man.figure, Pawn | Queen))
            }
            _ => true,
        }
    }
}

fn worth(figure: Figure) -> i32 {
    match figure {
        Pawn => 100,
        Knight | Bishop => 180,
        Rook => 300,
        Queen => 650,
        _ => 0,
    }
}

/// What a capture destroys of the enemy's, less what it costs.
fn gain(board: &Board, mv: Move) -> i32 {
    let lost = (blast(board, mv.to) | Cells::of(mv.to)) - mv.from.map_or(Cells::NONE, Cells::of);
    let each = lost.iter().filter_map(|cell| board.at(cell)).map(|man| match man.figure {
        King => 10_000,
        figure if man.side() == board.mover => -worth(figure),
        figure => worth(figure),
    });
    each.sum::<i32>() - worth(mv.figure)
}

impl Judged for Atomic {
    const COST: u64 = 10;

    fn score(&self, side: Side) -> i32 {
        let board = &self.position.board;
        let is_ending = board.cells_of(Side::FIRST).len().min(board.cells_of(Side::SECOND).len()) <= 4;
        let score = lead(side, |side| {
            let placed = board.men(side).map(|(cell, man)| match man.figure {
                Pawn if is_ending => worth(Pawn) + 6 * i32::from(board.rank(side, cell)).pow(2),
                King if is_ending => 10 * board.centrality(cell),
                King => 0,
                figure => worth(figure) + 4 * board.centrality(cell),
            });
            placed.sum::<i32>() + 10 * board.crowding(side, side.opponent())
        });
        // A losing king hides by clinging to the other.
        let are_joined =
            board.king(Side::FIRST).zip(board.king(Side::SECOND)).is_some_and(|(one, other)| distance(one, other) == 1);
        score * (200 - self.position.idle_plies as i32) / if are_joined { 300 } else { 200 }
    }

    fn candidates(&self) -> Vec<Move> {
        let (board, mut moves) = (&self.position.board, self.moves());
        moves.sort_by_cached_key(|&mv| board.at(mv.to).map_or(0, |_| -gain(board, mv)));
        moves
    }

    fn captures(&self) -> Vec<Move> {
        let board = &self.position.board;
        let mut moves: Vec<_> = self.moves_onto(board.cells_of(board.mover.opponent())).collect();
        moves.retain(|&mv| gain(board, mv) > 0);
        moves.sort_by_cached_key(|&mv| -gain(board, mv));
        moves
    }

    fn must_answer(&self) -> bool {
        self.variant.in_danger
    }
}

#[cfg(test)]
mod tests {
    use super::{Atomic, Explosions};
    use crate::{
        games::{
            family::chessmen::testing::{after, answer, assert_agrees_with_referee, opening, set_up},
            testing::{assert_counts, assert_ends},
        },
        rules::Rules,
    };

    #[test]
    fn agrees_with_the_referee() {
        assert_counts::<Atomic>("", &[20, 400, 8902]);
        assert_agrees_with_referee::<Atomic>(true);
    }

    #[test]
    fn an_explosion_spares_pawns_and_wins_even_from_check() {
        let game = opening::<Atomic>("Nf3 e6 Ng5 a6 d4 Bb4+");
        assert_eq!(answer(&game, "Nxf7"), "Nxf7#");
        let game = after(game, "Nxf7");
        assert!(game.fen().unwrap().starts_with("rnbq3r/1ppp2pp/p3p3/8/"));
        assert_ends(&game.status(), &[0], "the king is blown up");
    }

    #[test]
    fn no_king_captures_or_is_blown_up_by_its_own_side() {
        let game = set_up::<Explosions>("4k3/8/8/8/8/8/R2n4/4K3");
        assert_eq!(answer(&game, "Kxd2"), "a king cannot capture, since it would explode");
        assert_eq!(answer(&game, "Rxd2"), "a capture on d2 would blow up your own king");
    }

    #[test]
    fn there_is_no_check_beside_the_other_king() {
        let game = set_up::<Explosions>("3r4/8/8/8/8/4k3/8/4K3");
        assert_eq!(["Kd2", "Kd1"].map(|text| answer(&game, text)), ["Kd2", "your king would be in check on d1"]);
        assert_ends(&game.status(), &[], "too little material to win");
    }
}
