//! A western variant of chess in which both players see everything. It says only where it differs from chess.

use super::{
    Cells, Move,
    algebraic::{self, Algebraic},
    languages,
    san::San,
    western::{GRID, Western},
};
use crate::{
    rules::{
        About, Cell, Diagram, Format, MoveError, OptionError, Options, Outcome, RecordedStart, Repetitions, Rules,
        Side, Status, Touch,
    },
    text::phrase::{Phrase, say},
};

const FIFTY_MOVES: usize = 100;

/// A value of it holds what is worth working out once for each position, such as whether the mover is in check.
pub trait Variant: Clone + Send + Sync + 'static {
    const ABOUT: &'static About;

    fn start() -> Western;

    fn of(position: &Western) -> Self;

    fn in_check(&self) -> bool;

    /// Whether one of [`Western::moves`] is legal.
    fn allows(&self, position: &Western, mv: Move) -> bool;

    /// Why it is not, if the reason is not check.
    fn objection(&self, _position: &Western, _mv: Move) -> Option<Phrase> {
        None
    }

    fn play(position: &mut Western, mv: Move) {
        position.play(mv);
    }

    /// The end of a game in which the mover cannot move, if that is neither checkmate nor stalemate.
    fn stuck(_position: &Western) -> Option<Outcome> {
        None
    }

    /// Whether a side has the material to win. When neither has, the game is drawn.
    fn can_win(_position: &Western, _side: Side) -> bool {
        true
    }
}

#[derive(Clone)]
pub struct VariantGame<V> {
    pub position: Western,
    pub variant: V,
    repetitions: Repetitions<u64>,
}

impl<V: Variant> VariantGame<V> {
    pub fn new(position: Western) -> Self {
        let variant = V::of(&position);
        Self { repetitions: Repetitions::new(identity(&position, &variant)), position, variant }
    }

    /// The legal moves that end on one of some cells.
    pub fn moves_onto(&self, onto: Cells) -> impl Iterator<Item = Move> {
        self.position.moves(onto).filter(|&mv| self.variant.allows(&self.position, mv))
    }
}

fn is_stuck(position: &Western, variant: &impl Variant) -> bool {
    !position.moves(Cells::all(GRID)).any(|mv| variant.allows(position, mv))
}

/// What makes two positions the same. A passed square counts only if a pawn can really capture there.
fn identity(position: &Western, variant: &impl Variant) -> u64 {
    let open = position.en_passant().any(|mv| variant.allows(position, mv));
    // Rights to castle are only ever lost, so their number tells them apart.
    position.board.key() ^ (u64::from(open) << 1) ^ ((position.castling.len() as u64) << 2)
}

impl<V: Variant> San for VariantGame<V> {
    fn position(&self) -> &Western {
        &self.position
    }

    fn allowed(&self, to: Cell) -> Vec<Move> {
        self.moves_onto(Cells::of(to)).collect()
    }

    fn objection(&self, mv: Move) -> Phrase {
        self.variant.objection(&self.position, mv).unwrap_or_else(|| match mv.castling() {
            Some(_) if self.variant.in_check() => say!(chess_castling_in_check),
            Some(_) => say!(chess_castling_through_check),
            None => self.position.board.exposure(mv),
        })
    }

    fn suffix(&self, mv: Move) -> &'static str {
        let mut next = self.position;
        V::play(&mut next, mv);
        match V::of(&next) {
            variant if !variant.in_check() => "",
            variant if is_stuck(&next, &variant) => "#",
            _ => "+",
        }
    }
}

impl<V: Variant> Rules for VariantGame<V> {
    type Move = Move;

    const ABOUT: &'static About = V::ABOUT;

    fn start(_sides: usize, _options: &Options) -> Result<Self, OptionError> {
        Ok(Self::new(V::start()))
    }

    fn status(&self) -> Status {
        let (position, side) = (&self.position, self.position.board.mover);
        Status::Over(if is_stuck(position, &self.variant) {
            V::stuck(position).unwrap_or_else(|| match self.variant.in_check() {
                true => Outcome::win(side.opponent(), say!(chess_checkmate, family = "chess")),
                false => Outcome::draw(say!(chess_stalemate)),
            })
        } else if !self.can_win(Side::FIRST) && !self.can_win(Side::SECOND) {
            Outcome::draw(say!(chessmen_dead_position))
        } else if self.repetitions.is_third() {
            Outcome::draw(say!(third_repetition))
        } else if position.idle_plies >= FIFTY_MOVES && position.board.army.hand.is_empty() {
            Outcome::draw(say!(chess_fifty_moves))
        } else {
            return Status::Turn(side);
        })
    }

    fn moves(&self) -> Vec<Move> {
        self.moves_onto(Cells::all(GRID)).collect()
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        algebraic::read(self, text)
    }

    fn other_readings(&self, text: &str) -> Option<Vec<String>> {
        languages::readings(self, text)
    }

    fn described(&self, text: &str, before: &[String], after: &[String]) -> Option<Vec<String>> {
        languages::described(self, text, before, after)
    }

    fn write(&self, &mv: &Move) -> String {
        self.notation(mv)
    }

    fn coordinates(&self, &mv: &Move) -> String {
        self.position.board.army.coordinates(mv)
    }

    fn touches(&self, &mv: &Move) -> Vec<Vec<Touch>> {
        self.position.touches(mv)
    }

    fn play(&mut self, &mv: &Move) {
        V::play(&mut self.position, mv);
        self.variant = V::of(&self.position);
        // Where captured men come back, no move is beyond undoing.
        let irreversible = self.position.idle_plies == 0 && self.position.board.army.hand.is_empty();
        self.repetitions.record(identity(&self.position, &self.variant), irreversible);
    }

    fn can_win(&self, side: Side) -> bool {
        V::can_win(&self.position, side)
    }

    fn format(&self) -> Format {
        Format::Pgn(vec![("Variant", V::ABOUT.title.trim_end_matches(" Chess").into())])
    }

    fn options_for(start: &RecordedStart) -> Result<Vec<String>, Phrase> {
        let title = V::ABOUT.title;
        if start.tag("Variant").is_some_and(|variant| !variant.eq_ignore_ascii_case(V::ABOUT.name)) {
            return Err(say!(import_other_game, title));
        }
        // Programs write empty hands in three ways.
        let opening = |fen: &str| fen.replace("[]", "").replace("/ ", " ").split(' ').take(3).collect::<String>();
        match start.tag("FEN") {
            Some(fen) if opening(fen) != opening(&V::start().fen()) => Err(say!(import_other_start, title)),
            _ => Ok(Vec::new()),
        }
    }

    fn fen(&self) -> Option<String> {
        Some(self.position.fen())
    }

    fn prompt(&self) -> Option<Phrase> {
        self.variant.in_check().then(|| say!(chess_in_check, family = "chess"))
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        let board = &self.position.board;
        let mut diagram = self.position.diagram(viewer, self.variant.in_check());
        let promoted =
            board.men(Side::FIRST).chain(board.men(Side::SECOND)).filter(|(_, man)| man.figure != man.unpromoted);
        let squares: Vec<_> = promoted.map(|(cell, _)| GRID.name(cell)).collect();
        diagram.notes.extend((!squares.is_empty()).then(|| say!(crazyhouse_promoted, squares)));
        diagram
    }
}
