//! [`Rules`] with moves as text, so that one type can hold a position of any game.

use std::any::Any;

use rand::{Rng, RngExt};

use super::{Answers, Diagram, Format, MoveError, Progress, Rules, Side, Status, Touch};
use crate::text::phrase::Phrase;

pub trait AnyPosition: Any + Send + Sync {
    fn boxed(&self) -> Box<dyn AnyPosition>;
    fn status(&self) -> Status;
    fn legal_moves(&self) -> Vec<String>;
    fn main_moves(&self) -> Vec<String>;
    fn canonical(&self, text: &str) -> Result<String, MoveError>;
    fn play(&mut self, text: &str) -> Result<(), MoveError>;
    /// Returns how many moves there were to choose from.
    fn play_at_random(&mut self, rng: &mut dyn Rng) -> usize;
    fn forced(&self) -> Option<String>;
    fn skip(&mut self);
    fn draw(&self, rng: &mut dyn Rng) -> String;
    fn resolve(&mut self, drawn: &str) -> Result<(), MoveError>;
    fn seen_by(&self, viewer: Option<Side>) -> Box<dyn AnyPosition>;
    fn disclose(&self, ply: usize, notation: &str, viewer: Option<Side>) -> Option<String>;
    fn completed(&self, text: &str, rng: &mut dyn Rng) -> Option<String>;
    fn turn_to(&mut self, side: Side);
    fn round(&self) -> usize;
    fn question(&self) -> Option<Answers>;
    fn withdraw(&mut self, side: Side);
    fn is_out(&self, side: Side) -> bool;
    fn can_win(&self, side: Side) -> bool;
    fn is_fair_start(&self) -> bool;
    fn plies_before_start(&self) -> usize;
    fn other_readings(&self, text: &str) -> Option<Vec<String>>;
    fn described(&self, text: &str, before: &[String], after: &[String]) -> Option<Vec<String>>;
    fn combined(&self, lines: &[&str]) -> Option<String>;
    fn note(&self) -> Option<String>;
    fn recall(&mut self, note: Option<&str>) -> Result<(), MoveError>;
    fn prompt(&self) -> Option<Phrase>;
    fn narration(&self, names: &[String]) -> Vec<(usize, Phrase)>;
    fn diagram(&self, viewer: Side) -> Diagram;
    /// Each listed move, with the ways to touch it that the game gives.
    fn touches(&self) -> Vec<(String, Vec<Vec<Touch>>)>;
    fn after_touches(&self, touched: &[Touch]) -> Option<Progress>;
    fn fen(&self) -> Option<String>;
    fn coordinates(&self, text: &str) -> Option<String>;
    fn move_at(&self, coordinates: &str) -> Option<String>;
    fn as_opponent_counts(&self, notation: &str) -> Option<String>;
    fn format(&self) -> Format;
}

impl Clone for Box<dyn AnyPosition> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

impl<R: Rules> AnyPosition for R {
    fn boxed(&self) -> Box<dyn AnyPosition> {
        Box::new(self.clone())
    }
    fn status(&self) -> Status {
        Rules::status(self)
    }
    fn legal_moves(&self) -> Vec<String> {
        self.moves().iter().map(|mv| self.write(mv)).collect()
    }
    fn main_moves(&self) -> Vec<String> {
        Rules::main_moves(self).iter().map(|mv| self.write(mv)).collect()
    }
    fn canonical(&self, text: &str) -> Result<String, MoveError> {
        self.read(text).map(|mv| self.write(&mv))
    }
    fn play(&mut self, text: &str) -> Result<(), MoveError> {
        self.read(text).map(|mv| Rules::play(self, &mv))
    }
    fn play_at_random(&mut self, rng: &mut dyn Rng) -> usize {
        let moves = self.moves();
        Rules::play(self, &moves[rng.random_range(0..moves.len())]);
        moves.len()
    }
    fn forced(&self) -> Option<String> {
        Rules::forced(self).map(|mv| self.write(&mv))
    }
    fn skip(&mut self) {
        Rules::skip(self);
    }
    fn draw(&self, rng: &mut dyn Rng) -> String {
        Rules::draw(self, rng)
    }
    fn resolve(&mut self, drawn: &str) -> Result<(), MoveError> {
        Rules::resolve(self, drawn)
    }
    fn seen_by(&self, viewer: Option<Side>) -> Box<dyn AnyPosition> {
        Box::new(Rules::seen_by(self, viewer))
    }
    fn disclose(&self, ply: usize, notation: &str, viewer: Option<Side>) -> Option<String> {
        Rules::disclose(self, ply, notation, viewer)
    }
    fn completed(&self, text: &str, rng: &mut dyn Rng) -> Option<String> {
        Some(self.write(&Rules::completed(self, self.read(text).ok()?, rng)))
    }
    fn turn_to(&mut self, side: Side) {
        Rules::turn_to(self, side);
    }
    fn round(&self) -> usize {
        Rules::round(self)
    }
    fn question(&self) -> Option<Answers> {
        let Answers { accept, decline } = Rules::question(self)?;
        Some(Answers { accept: self.write(&accept), decline: decline.map(|mv| self.write(&mv)) })
    }
    fn withdraw(&mut self, side: Side) {
        Rules::withdraw(self, side);
    }
    fn is_out(&self, side: Side) -> bool {
        Rules::is_out(self, side)
    }
    fn can_win(&self, side: Side) -> bool {
        Rules::can_win(self, side)
    }
    fn is_fair_start(&self) -> bool {
        Rules::is_fair_start(self)
    }
    fn plies_before_start(&self) -> usize {
        Rules::plies_before_start(self)
    }
    fn other_readings(&self, text: &str) -> Option<Vec<String>> {
        Rules::other_readings(self, text)
    }
    fn described(&self, text: &str, before: &[String], after: &[String]) -> Option<Vec<String>> {
        Rules::described(self, text, before, after)
    }
    fn combined(&self, lines: &[&str]) -> Option<String> {
        Rules::combined(self, lines).map(|mv| self.write(&mv))
    }
    fn note(&self) -> Option<String> {
        Rules::note(self)
    }
    fn recall(&mut self, note: Option<&str>) -> Result<(), MoveError> {
        Rules::recall(self, note)
    }
    fn prompt(&self) -> Option<Phrase> {
        Rules::prompt(self)
    }
    fn narration(&self, names: &[String]) -> Vec<(usize, Phrase)> {
        Rules::narration(self, names)
    }
    fn diagram(&self, viewer: Side) -> Diagram {
        Rules::diagram(self, viewer)
    }
    fn touches(&self) -> Vec<(String, Vec<Vec<Touch>>)> {
        self.moves().iter().map(|mv| (self.write(mv), Rules::touches(self, mv))).collect()
    }
    fn after_touches(&self, touched: &[Touch]) -> Option<Progress> {
        Rules::after_touches(self, touched).map(|progress| progress.map(|mv| self.write(&mv)))
    }
    fn coordinates(&self, text: &str) -> Option<String> {
        self.read(text).ok().map(|mv| Rules::coordinates(self, &mv))
    }
    fn move_at(&self, coordinates: &str) -> Option<String> {
        self.moves().iter().find(|mv| Rules::coordinates(self, mv) == coordinates).map(|mv| self.write(mv))
    }
    fn fen(&self) -> Option<String> {
        Rules::fen(self)
    }
    fn as_opponent_counts(&self, notation: &str) -> Option<String> {
        <R as Rules>::as_opponent_counts(notation)
    }
    fn format(&self) -> Format {
        Rules::format(self)
    }
}
