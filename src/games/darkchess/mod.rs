//! Dark chess: each side sees only where its men stand and can go, and taking the king wins.

mod bot;
#[cfg(test)]
mod tests;

use super::family::chessmen::{
    Board, Cells, Move,
    algebraic::{self, Algebraic},
    fog, languages,
    san::San,
    variant::{Variant, VariantGame},
    western::{ARMY, GRID, START, Western},
};
use crate::{
    rules::{
        About, Cell, Diagram, Figure, MoveError, OptionError, Options, Outcome, Row, Rules, Side, Status, Thing, Touch,
    },
    text::phrase::{Phrase, say},
};

/// The rules with the fog lifted.
#[derive(Clone)]
struct NoCheck;

impl Variant for NoCheck {
    const ABOUT: &'static About = &About {
        name: "darkchess",
        aliases: &["fogofwar"],
        title: "Dark Chess",
        summary: || say!(darkchess_summary),
        has_secrets: true,
        ..About::TWO_PLAYERS
    };

    fn start() -> Western {
        Western::new(Board::set_out(&ARMY, START))
    }

    fn of(_: &Western) -> Self {
        Self
    }

    fn in_check(&self) -> bool {
        false
    }

    fn allows(&self, position: &Western, _: Move) -> bool {
        position.board.king(position.board.mover).is_some()
    }

    fn stuck(position: &Western) -> Option<Outcome> {
        let side = position.board.mover;
        position.board.king(side).is_none().then(|| Outcome::win(side.opponent(), say!(darkchess_king_taken)))
    }
}

#[derive(Clone)]
pub struct DarkChess {
    game: VariantGame<NoCheck>,
    /// The men that each side has taken.
    taken: [Vec<Figure>; 2],
    /// In a viewer's copy, the squares that they see.
    sight: Option<Cells>,
}

impl DarkChess {
    fn sight_of(&self, side: Side) -> Cells {
        let position = self.position();
        let own = position.board.cells_of(side);
        let in_passing = position.en_passant().filter(|_| position.board.mover == side);
        let in_passing: Cells = in_passing.flat_map(|mv| position.victim(mv).into_iter().chain([mv.to])).collect();
        own.iter().fold(own | in_passing, |sight, from| sight | position.board.targets(from))
    }

    /// A pawn does not see what blocks it, so in a viewer's copy the fog has to.
    fn is_clear(&self, mv: Move) -> bool {
        let crossed = mv.from.filter(|_| mv.figure == Figure::Pawn);
        let crossed = crossed.filter(|from| from.row.abs_diff(mv.to.row) == 2);
        let crossed = crossed.map(|from| Cell { row: from.row.midpoint(mv.to.row), ..from });
        self.sight.is_none_or(|sight| sight.has(mv.to) && crossed.is_none_or(|cell| sight.has(cell)))
    }

    fn moves_onto(&self, onto: Cells) -> Vec<Move> {
        self.position().moves(onto).filter(|&mv| self.is_clear(mv)).collect()
    }
}

impl San for DarkChess {
    fn position(&self) -> &Western {
        &self.game.position
    }

    fn allowed(&self, to: Cell) -> Vec<Move> {
        self.moves_onto(Cells::of(to))
    }

    fn objection(&self, mv: Move) -> Phrase {
        say!(darkchess_blocked_unseen, to = GRID.name(mv.to))
    }
}

impl Rules for DarkChess {
    type Move = Move;

    const ABOUT: &'static About = NoCheck::ABOUT;

    fn start(sides: usize, options: &Options) -> Result<Self, OptionError> {
        Ok(Self { game: Rules::start(sides, options)?, taken: Default::default(), sight: None })
    }

    fn status(&self) -> Status {
        self.sight.map_or_else(|| self.game.status(), |_| Status::Turn(self.position().board.mover))
    }

    fn moves(&self) -> Vec<Move> {
        self.moves_onto(Cells::all(GRID))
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

    fn touches(&self, &mv: &Move) -> Vec<Vec<Touch>> {
        self.position().touches(mv)
    }

    fn play(&mut self, mv: &Move) {
        let (side, victim) = (self.position().board.mover, self.cast(*mv).victim);
        self.taken[side].extend(victim);
        self.game.play(mv);
    }

    fn seen_by(&self, viewer: Option<Side>) -> Self {
        let (whole, sight) = (self.position(), viewer.map_or(Cells::NONE, |side| self.sight_of(side)));
        let passed = whole.passed.filter(|_| viewer == Some(whole.board.mover) && whole.en_passant().next().is_some());
        let taken = Side::BOTH.map(|side| if viewer.is_some() { self.taken[side].clone() } else { Vec::new() });
        Self { game: VariantGame::new(Western { passed, ..whole.within(sight, viewer) }), taken, sight: Some(sight) }
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        let mut diagram = self.position().diagram(viewer, false);
        self.sight.inspect(|&sight| fog::cover(&mut diagram, sight));
        for side in [viewer.opponent(), viewer].into_iter().filter(|&side| !self.taken[side].is_empty()) {
            let count = |figure| self.taken[side].iter().filter(|&&each| each == figure).count() as u8;
            let figures = ARMY.letters.iter().rev().map(|&(_, figure)| figure).filter(|&figure| count(figure) > 0);
            let men = figures.map(|figure| Thing::Pieces(side.opponent(), figure, count(figure)));
            diagram.rows.push(Row { is_above: side != viewer, ..Row::new(say!(darkchess_taken), men).of(side) });
        }
        diagram
    }
}
