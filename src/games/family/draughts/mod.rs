//! The rules of checkers and the other forms of draughts. A game supplies only its [`Variant`].

mod board;
mod bot;
mod notation;
#[cfg(test)]
mod tests;
pub mod variant;

use std::marker::PhantomData;

use self::{
    board::{Board, Move},
    variant::Variant,
};
use super::{
    bits::{self, Set},
    counted_panels, piece_count,
};
use crate::{
    rules::{
        About, Diagram, Figure, Mark, MoveError, OptionError, Options, Outcome, Piece, Pieces, Repetitions, Rules,
        Side, Status, Touch,
    },
    text::phrase::say,
};

pub trait Setup: Clone + Send + Sync + 'static {
    const ABOUT: &'static About;

    fn variant(options: &Options) -> &'static Variant;
}

#[derive(Clone)]
pub struct Position<S> {
    board: Board,
    last: Option<Move>,
    repetitions: Repetitions<([Set; 2], Set, Side)>,
    /// Plies since the last capture or crowning.
    same_material: usize,
    setup: PhantomData<S>,
}

impl<S> Position<S> {
    fn new(board: Board) -> Self {
        let repetitions = Repetitions::new((board.pieces, board.kings, board.turn));
        Self { board, last: None, repetitions, same_material: 0, setup: PhantomData }
    }

    /// The plies in which a king and at most two other pieces must catch a lone flying king.
    fn plies_to_catch(&self) -> Option<usize> {
        let Board { variant, pieces, kings, .. } = self.board;
        if !variant.kings_fly || pieces[0] & kings == 0 || pieces[1] & kings == 0 {
            return None;
        }
        match pieces.map(Set::count_ones) {
            [1, 1 | 2] | [2, 1] => Some(10),
            [1, 3] | [3, 1] => Some(32),
            _ => None,
        }
    }
}

impl<S: Setup> Rules for Position<S> {
    type Move = Move;

    const ABOUT: &'static About = S::ABOUT;

    fn start(_sides: usize, options: &Options) -> Result<Self, OptionError> {
        Ok(Self::new(Board::start(S::variant(options))))
    }

    fn status(&self) -> Status {
        let Board { variant, pieces, turn, .. } = self.board;
        Status::Over(if pieces[turn] == 0 {
            Outcome::win(turn.opponent(), say!(all_captured))
        } else if self.board.room(turn) == 0 && self.board.attackers() == 0 {
            Outcome::win(turn.opponent(), say!(checkers_all_blocked))
        } else if self.repetitions.is_third() {
            Outcome::draw(say!(third_repetition))
        } else if self.repetitions.reversible_plies() >= variant.idle_plies {
            let moves = variant.idle_plies / 2;
            Outcome::draw(if variant.kings_fly {
                say!(draughts_no_progress, moves)
            } else {
                say!(checkers_no_progress)
            })
        } else if let Some(plies) = self.plies_to_catch().filter(|&plies| self.same_material >= plies) {
            Outcome::draw(say!(draughts_lone_king, moves = plies / 2))
        } else {
            return Status::Turn(turn);
        })
    }

    fn moves(&self) -> Vec<Move> {
        self.board.moves()
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        self.board.read(text)
    }

    fn write(&self, mv: &Move) -> String {
        self.board.write(mv)
    }

    fn play(&mut self, mv: &Move) {
        let (board, (from, to)) = (&mut self.board, mv.ends());
        let was_man = !board.is_king(from);
        board.play(mv);
        self.repetitions.record((board.pieces, board.kings, board.turn), was_man || mv.taken != 0);
        self.same_material = if mv.taken != 0 || was_man && board.is_king(to) { 0 } else { self.same_material + 1 };
        self.last = Some(mv.clone());
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        let (board, mut pieces) = (&self.board, Pieces::empty(self.board.variant.grid));
        for side in Side::BOTH {
            for square in bits::members(board.pieces[side]) {
                let figure = if board.is_king(square) { Figure::Crowned } else { Figure::Plain };
                pieces[board.cell(square)] = Some(Piece::Of(side, figure));
            }
        }
        let mut marks = Vec::new();
        if let Some(last) = &self.last {
            marks.extend(Mark::From.on(last.route[..last.route.len() - 1].iter().map(|&square| board.cell(square))));
            marks.extend(Mark::Captured.on(bits::members(last.taken).map(|square| board.cell(square))));
            marks.push((board.cell(last.ends().1), Mark::Last));
        }
        let panels = counted_panels(&pieces, board.variant.looks, piece_count);
        Diagram { turned: viewer == board.variant.at_top, ..pieces.diagram(panels, &marks) }
    }

    /// A capture is touched jump by jump, along any of its routes.
    fn touches(&self, mv: &Move) -> Vec<Vec<Touch>> {
        let routes = self.board.captures().into_iter().filter(|other| self.board.is_same(other, mv));
        routes.map(|mv| mv.route.iter().map(|&square| self.board.cell(square).into()).collect()).collect()
    }
}
