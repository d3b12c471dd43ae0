//! Kriegspiel: chess in which each side sees only its own men, and an umpire says which tries are legal.

mod belief;
mod bot;
#[cfg(test)]
mod tests;
mod tries;
mod umpire;

use self::{
    tries::Tries,
    umpire::{Announcement, Orthodox},
};
use super::family::chessmen::{
    Cells, Move, fog, languages,
    variant::{Variant, VariantGame},
    western::{GRID, Western},
};
use crate::{
    rules::{About, Diagram, MoveError, OptionError, Options, Rules, Side, Status, Touch},
    text::phrase::{Phrase, say},
};

#[derive(Clone)]
pub struct Kriegspiel {
    game: VariantGame<Orthodox>,
    /// Each ply's move, if it is known, and what was announced.
    history: Vec<(Option<Move>, Announcement)>,
    /// False in a viewer's copy, which has their own men or none.
    is_whole: bool,
}

impl Kriegspiel {
    fn position(&self) -> &Western {
        &self.game.position
    }

    fn known_to(&self, viewer: Option<Side>) -> Western {
        self.position().within(viewer.map_or(Cells::NONE, |side| self.position().board.cells_of(side)), viewer)
    }

    fn pawn_captures(&self) -> usize {
        self.history.last().map_or(0, |(_, heard)| heard.pawn_captures)
    }

    fn in_check(&self) -> bool {
        self.history.last().is_some_and(|(_, heard)| !heard.checks.is_empty())
    }

    fn tries(&self) -> Tries {
        Tries {
            position: self.known_to(Some(self.position().board.mover)),
            has_pawn_captures: self.pawn_captures() > 0,
        }
    }

    /// The umpire's count of the men that a side has left.
    fn men_left(&self, side: Side) -> usize {
        let losses =
            self.history.iter().skip(side.opponent().0).step_by(2).filter(|(_, heard)| heard.capture.is_some());
        16 - losses.count()
    }
}

impl Rules for Kriegspiel {
    /// Tries, in order. With the whole position to hand there is just one, which is legal.
    type Move = Vec<Move>;

    const ABOUT: &'static About = Orthodox::ABOUT;

    fn start(sides: usize, options: &Options) -> Result<Self, OptionError> {
        Ok(Self { game: Rules::start(sides, options)?, history: Vec::new(), is_whole: true })
    }

    fn status(&self) -> Status {
        if self.is_whole { self.game.status() } else { Status::Turn(self.position().board.mover) }
    }

    fn moves(&self) -> Vec<Vec<Move>> {
        let moves = if self.is_whole { self.game.moves() } else { self.tries().onto(Cells::all(GRID)) };
        moves.into_iter().map(|mv| vec![mv]).collect()
    }

    fn read(&self, text: &str) -> Result<Vec<Move>, MoveError> {
        let tries = self.tries().read(text)?;
        if !self.is_whole {
            return Ok(tries);
        }
        let legal = tries.into_iter().find(|&mv| self.game.moves_onto(Cells::of(mv.to)).any(|each| each == mv));
        legal.map(|mv| vec![mv]).ok_or_else(|| MoveError::Illegal(say!(kriegspiel_no)))
    }

    fn other_readings(&self, text: &str) -> Option<Vec<String>> {
        let readings = languages::readings(&self.tries(), text)?;
        Some(readings.iter().filter_map(|text| Some(self.write(&self.read(text).ok()?))).collect())
    }

    fn write(&self, tries: &Vec<Move>) -> String {
        tries.iter().map(|&mv| tries::write(mv)).collect::<Vec<_>>().join("/")
    }

    fn touches(&self, tries: &Vec<Move>) -> Vec<Vec<Touch>> {
        tries.iter().flat_map(|&mv| self.position().touches(mv)).collect()
    }

    fn play(&mut self, tries: &Vec<Move>) {
        if let Some(&mv) = tries.first() {
            self.history.push((Some(mv), Announcement::of(self.position(), mv)));
            self.game.play(&mv);
        }
    }

    fn can_win(&self, side: Side) -> bool {
        !self.is_whole || self.game.can_win(side)
    }

    fn seen_by(&self, viewer: Option<Side>) -> Self {
        let mut position = self.known_to(viewer);
        position.board.captured = self.position().board.captured;
        let plies = self.history.iter().enumerate();
        let history =
            plies.map(|(ply, (mv, heard))| (mv.filter(|_| viewer == Some(Side::after_turns(ply))), heard.clone()));
        Self { game: VariantGame::new(position), history: history.collect(), is_whole: false }
    }

    fn prompt(&self) -> Option<Phrase> {
        self.in_check().then(|| say!(chess_in_check, family = "chess"))
    }

    /// With what was announced of each side's last move.
    fn diagram(&self, viewer: Side) -> Diagram {
        let (board, mut diagram) = (&self.position().board, self.position().diagram(viewer, self.in_check()));
        if !self.is_whole {
            fog::cover(&mut diagram, board.occupied());
        }
        for (side, panel) in Side::enumerate(&mut diagram.panels) {
            panel.score = Some(say!(kriegspiel_men_left, count = self.men_left(side)));
        }
        let names = Side::BOTH.map(|side| diagram.panels[side].colour.name());
        for (ply, (_, heard)) in self.history.iter().enumerate().skip(self.history.len().saturating_sub(2)) {
            diagram.notes.extend(heard.clauses(&names[ply % 2]));
        }
        let (mover, count) = (&names[board.mover], self.pawn_captures());
        diagram.notes.extend((count > 0).then(|| say!(kriegspiel_pawn_captures, mover, count)));
        diagram
    }
}
