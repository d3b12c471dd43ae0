//! Shogi, the chess of Japan, in which captured men change sides. Minishogi is the same on a board of five by five.

mod bot;
mod japanese;
mod men;
mod notation;
mod pattern;
#[cfg(test)]
mod tests;

use self::men::{army, dead_ranks, promoted};
use super::family::chessmen::{Army, Board, Cells, Move, Path, eastern::Eastern};
use crate::{
    rules::{
        About, Cell, Colour, Diagram,
        Figure::{self, Bishop, Pawn, Rook},
        MoveError, Numbering, OptionError, Options, Outcome, Panel, Rules, Side, Status, Touch,
    },
    text::phrase::{Phrase, say},
};

const MOST_PLIES: usize = 500;
/// What wins an impasse: so many men beside the king, and each side's points.
const IMPASSE_MEN: usize = 10;
const IMPASSE_POINTS: [i32; 2] = [28, 27];

pub type Standard = Shogi<9>;
pub type Mini = Shogi<5>;

#[derive(Clone)]
pub struct Shogi<const SIZE: u8>(Eastern);

/// What forbids a move that its man could otherwise make.
#[derive(Clone, Copy)]
enum Foul {
    DeadMan,
    SecondPawn,
    Check,
    MateByPawnDrop,
}

impl<const SIZE: u8> Shogi<SIZE> {
    const IS_MINI: bool = SIZE == 5;
    const ARMY: &'static Army = &army(SIZE);
    /// How many of the far ranks promote.
    const ZONE: u8 = SIZE / 3;

    fn ranks_ahead(&self, cell: Cell) -> u8 {
        self.0.board.rank(self.0.board.mover.opponent(), cell)
    }

    /// What the man may become by this move.
    fn promotion(&self, mv: Move) -> Option<Figure> {
        let ahead = self.ranks_ahead(mv.from?).min(self.ranks_ahead(mv.to));
        promoted(mv.figure).filter(|_| ahead < Self::ZONE)
    }

    /// A move with its promotion if it may have one, and then without.
    fn with_promotion(&self, mv: Move) -> impl Iterator<Item = Move> + use<SIZE> {
        self.promotion(mv).map(|figure| Move { promotion: Some(figure), ..mv }).into_iter().chain([mv])
    }

    fn foul(&self, mv: Move) -> Option<Foul> {
        let (board, drops_pawn) = (&self.0.board, mv.from.is_none() && mv.figure == Pawn);
        let is_own_pawn =
            |row| board.at(Cell { row, ..mv.to }).is_some_and(|man| man.figure == Pawn && man.side() == board.mover);
        if mv.promotion.is_none() && self.ranks_ahead(mv.to) < dead_ranks(mv.figure) {
            Some(Foul::DeadMan)
        } else if drops_pawn && (0..SIZE).any(is_own_pawn) {
            Some(Foul::SecondPawn)
        } else if !self.0.is_safe(mv) {
            Some(Foul::Check)
        } else {
            (drops_pawn && self.pawn_mates(mv)).then_some(Foul::MateByPawnDrop)
        }
    }

    fn pawn_mates(&self, drop: Move) -> bool {
        let board = &self.0.board;
        board.king(board.mover.opponent()).filter(|king| king.col == drop.to.col).is_some_and(|king| {
            let next = board.after(drop);
            // No drop can come between a pawn and the king.
            next.path(drop.to, king, true) == Path::Open
                && !next.steps(Cells::all(Self::ARMY.grid)).any(|mv| next.is_safe(mv, true))
        })
    }

    /// The legal moves that end on one of some squares.
    fn moves_onto(&self, onto: Cells) -> impl Iterator<Item = Move> {
        let steps = self.0.board.steps(onto).flat_map(|mv| self.with_promotion(mv));
        steps.chain(self.0.board.drops(onto)).filter(|&mv| self.foul(mv).is_none())
    }

    fn wins_impasse(&self) -> bool {
        let (board, side) = (&self.0.board, self.0.board.mover);
        let is_in_zone = |cell| self.ranks_ahead(cell) < Self::ZONE;
        if Self::IS_MINI || self.0.in_check || !board.king(side).is_some_and(is_in_zone) {
            return false;
        }
        let points = |figure| if matches!(figure, Rook | Bishop) { 5 } else { 1 };
        let entered = board.men(side).filter(|&(cell, _)| is_in_zone(cell) && board.king(side) != Some(cell));
        let total =
            entered.clone().map(|(_, man)| points(man.unpromoted)).sum::<i32>() + board.worth_in_hand(side, points);
        entered.count() >= IMPASSE_MEN && total >= IMPASSE_POINTS[side]
    }

    fn plain_repetition() -> Outcome {
        if Self::IS_MINI {
            Outcome::win(Side::SECOND, say!(minishogi_repetition))
        } else {
            Outcome::draw(say!(shogi_repetition))
        }
    }
}

impl<const SIZE: u8> Rules for Shogi<SIZE> {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: if Self::IS_MINI { "minishogi" } else { "shogi" },
        title: if Self::IS_MINI { "Minishogi" } else { "Shogi" },
        summary: || if Self::IS_MINI { say!(minishogi_summary) } else { say!(shogi_summary) },
        numbering: Numbering::ByPly,
        ..About::TWO_PLAYERS
    };

    fn start(_sides: usize, _options: &Options) -> Result<Self, OptionError> {
        let placement = match Self::IS_MINI {
            true => "rbsgk/4p/5/P4/KGSBR",
            false => "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL",
        };
        Ok(Self(Eastern::new(Board::set_out(Self::ARMY, placement))))
    }

    fn status(&self) -> Status {
        let board = &self.0.board;
        Status::Over(if self.wins_impasse() {
            Outcome::win(board.mover, say!(shogi_impasse))
        } else if self.moves_onto(Cells::all(Self::ARMY.grid)).next().is_none() {
            self.0.stuck()
        } else if let Some(outcome) = self.0.repetition(4, Self::plain_repetition) {
            outcome
        } else if board.plies >= MOST_PLIES {
            Outcome::draw(say!(shogi_too_long, moves = MOST_PLIES))
        } else {
            return Status::Turn(board.mover);
        })
    }

    fn moves(&self) -> Vec<Move> {
        self.moves_onto(Cells::all(Self::ARMY.grid)).collect()
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        self.read_move(text)
    }

    fn write(&self, &mv: &Move) -> String {
        self.hodges(mv)
    }

    fn play(&mut self, &mv: &Move) {
        self.0.play(mv);
    }

    /// A button follows where promotion is a choice.
    fn touches(&self, &mv: &Move) -> Vec<Vec<Touch>> {
        let is_choice = self.promotion(mv).is_some() && self.ranks_ahead(mv.to) >= dead_ranks(mv.figure);
        let choice = is_choice.then(|| match mv.promotion {
            Some(_) => Touch::labelled("promote", say!(shogi_promote)),
            None => Touch::labelled("stay", say!(shogi_do_not_promote)),
        });
        vec![self.0.board.touches(mv).into_iter().chain(choice).collect()]
    }

    /// An SFEN, in which `b` is Sente.
    fn coordinates(&self, &mv: &Move) -> String {
        self.0.board.army.coordinates(mv)
    }

    fn fen(&self) -> Option<String> {
        let board = &self.0.board;
        let held = |side| {
            board.hand(side).map(move |(figure, count)| match (count, Self::ARMY.cased_letter(side, figure)) {
                (1, letter) => letter,
                (_, letter) => format!("{count}{letter}"),
            })
        };
        let hands: String = held(Side::FIRST).chain(held(Side::SECOND)).collect();
        let hands = if hands.is_empty() { "-" } else { &hands };
        Some(format!("{} {} {hands} {}", board.placement(), ["b", "w"][board.mover], board.plies + 1))
    }

    fn prompt(&self) -> Option<Phrase> {
        self.0.in_check.then(|| say!(chess_in_check, family = "shogi"))
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        let panels = [Panel::new(Colour::Sente, 'K', None), Panel::new(Colour::Gote, 'k', None)];
        self.0.board.diagram(viewer, panels, self.0.in_check)
    }
}
