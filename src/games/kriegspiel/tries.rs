//! The moves that a player may try, knowing only their own men.

use crate::{
    games::family::chessmen::{
        Cells, Move, Path, algebraic,
        san::San,
        western::{ARMY, GRID, Western},
    },
    rules::{Cell, Figure, MoveError},
    text::phrase::{Phrase, say},
};

/// No position has so many tries, so a longer list is refused unread.
const MOST_TRIES: usize = 256;

pub struct Tries {
    /// The mover's men alone.
    pub position: Western,
    /// Whether the umpire has announced any.
    pub has_pawn_captures: bool,
}

impl Tries {
    pub fn onto(&self, onto: Cells) -> Vec<Move> {
        let (position, board) = (&self.position, &self.position.board);
        let pawns = if self.has_pawn_captures { board.find(board.mover, Figure::Pawn) } else { Cells::NONE };
        let captures = pawns.iter().flat_map(|from| {
            let open = GRID.neighbours(from).filter(move |&to| board.path(from, to, true) == Path::Open);
            open.filter(|&to| onto.has(to) && board.at(to).is_none()).map(move |to| Move::step(Figure::Pawn, from, to))
        });
        position.moves(onto).chain(captures.flat_map(|mv| position.with_promotions(mv))).collect()
    }

    /// Those of `e4d5/e4f5/e4e5` that are worth trying, in order. If none is, the reason against the first.
    pub fn read(&self, text: &str) -> Result<Vec<Move>, MoveError> {
        if text.split('/').count() > MOST_TRIES {
            return Err(MoveError::Unreadable);
        }
        let readings: Vec<_> = text.split('/').map(|part| algebraic::read(self, part.trim())).collect();
        if readings.contains(&Err(MoveError::Unreadable)) {
            // A slash may also stand before a promotion.
            return algebraic::read(self, text).map(|mv| vec![mv]);
        }
        let is_impossible = |reading: &Result<_, _>| matches!(reading, Err(MoveError::Illegal(_)));
        let has_hope = !readings.iter().all(is_impossible);
        readings.into_iter().filter(|reading| !(has_hope && is_impossible(reading))).collect()
    }
}

/// `e2e4`, `e1g1`, `e7e8q`.
pub fn write(mv: Move) -> String {
    let promotion = mv.promotion.map(|figure| ARMY.letter(figure).to_lowercase());
    mv.from.into_iter().chain([mv.to]).map(|cell| GRID.name(cell)).chain(promotion).collect()
}

impl San for Tries {
    const SEES_VICTIMS: bool = false;

    fn position(&self) -> &Western {
        &self.position
    }

    fn allowed(&self, to: Cell) -> Vec<Move> {
        self.onto(Cells::of(to))
    }

    fn objection(&self, _: Move) -> Phrase {
        say!(kriegspiel_no)
    }
}
