//! How a board moves on: from acceptance, through moves and plans, to its end.

use rand::Rng;

use super::{Board, Branch, Cause, Ending, Mover, Plans, Stage, round::Round};
use crate::{
    domain::{limits, time::ClubTime},
    rules::{Action, Meaning, MoveError, Seat},
    text::phrase::Phrase,
};

impl Board {
    /// The challenger's acceptance proves the challenge, and the last acceptance starts play.
    pub fn accept(&mut self, seat: Seat, now: ClubTime) {
        self.table.seats[seat].accepted = true;
        if let Stage::Unproved { .. } = self.table.stage {
            self.table.stage = Stage::Invited { expires: now + limits::INVITATION_LIFE };
        }
        if matches!(self.table.stage, Stage::Invited { .. }) && self.table.seats.iter().all(|state| state.accepted) {
            self.table.stage = Stage::Playing;
        }
    }

    /// What comes of a move that was read against its mover's own copy, or `None` if the secrets forbid it. That says
    /// something about them, so whoever asks is bound to play the answer.
    pub fn umpire(&self, action: Action, rng: &mut dyn Rng) -> Option<Action> {
        self.game.umpire(action, rng)
    }

    /// Plays a move of a seat that is to move, made at `at`.
    pub fn play(&mut self, action: Action, at: ClubTime, by: Mover) -> Result<(), MoveError> {
        let (movers, notation) = (self.movers(), action.notation().unwrap_or_default().to_owned());
        let mover = if let Action::Sealed(seat, _) = action { Some(seat) } else { movers.first().copied() };
        let round = Round::of(&self.game);
        self.game.record(action)?;
        if self.game.is_mid_run() {
            // The turn goes on, so its clock runs on, and plans wait for the rest of it.
            self.note_times();
            self.new_position();
            return Ok(());
        }
        let ends_the_round = !round.goes_on_in(&self.game);
        self.table.clock.charge(|seat| ends_the_round || Some(seat) == mover, at);
        self.note_times();
        if let Some(seat) = mover {
            let others_accepted = self.seats().all(|other| other == seat || self.table.seats[other].accepted);
            self.table.clock.moved(seat, at, by, others_accepted);
            self.table.seats[seat].misfire = None;
        }
        self.table.seats.iter_mut().for_each(|state| state.plans.follow(&self.game, &notation));
        self.follow(&round);
        Ok(())
    }

    /// A seat resigns or runs out of time. Before play starts, that cancels the board.
    pub fn leave(&mut self, seat: Seat, cause: Cause) {
        if !self.is_playing() {
            return self.cancel(Cause::Declined { seat });
        }
        if matches!(cause, Cause::Time { .. }) && self.is_unbeatable(seat) {
            return self.end_level(cause);
        }
        let round = Round::of(&self.game);
        if self.game.apply(Action::Leave(seat)).is_err() {
            return;
        }
        self.table.offer = None;
        self.table.seats.iter_mut().for_each(|state| state.plans.drop_lines());
        self.follow(&round);
        let only_bots_remain = self.remaining().all(|seat| self.players[seat].bot.is_some());
        match self.game.outcome() {
            Some(outcome) => self.end(cause, outcome.places),
            None if only_bots_remain => self.end_level(cause),
            None => {}
        }
    }

    /// Whether nobody else has the means to win, as with a bare king in chess.
    pub(super) fn is_unbeatable(&self, seat: Seat) -> bool {
        self.remaining().all(|other| other == seat || !self.game.can_win(other))
    }

    pub fn cancel(&mut self, cause: Cause) {
        self.table.greeting = None;
        self.end(if self.is_unproved() { Cause::Unproved } else { cause }, Vec::new());
    }

    /// Ends the game by the operator's ruling.
    pub fn award_to(&mut self, winner: Seat) {
        self.end(Cause::Adjudicated, self.game.places_if_stopped(Some(winner)));
    }

    /// Ends the game with all who remain in first place.
    pub fn end_level(&mut self, cause: Cause) {
        self.end(cause, self.game.places_if_stopped(None));
    }

    pub fn end(&mut self, cause: Cause, places: Vec<usize>) {
        self.table.stage = Stage::Over { ending: Ending { cause, places } };
        self.table.offer = None;
        self.table.seats.iter_mut().for_each(|state| state.plans = Plans::default());
    }

    /// Does all that follows by itself: skips, dice, planned moves, the end of the game, and the clock.
    pub fn settle(&mut self, now: ClubTime, rng: &mut dyn Rng) {
        while self.ending().is_none() {
            let (actions, round) = (self.game.log().len(), Round::of(&self.game));
            // Dice wait for everyone, or a challenger could withdraw after a poor roll.
            if self.is_playing() {
                self.game.advance_with_chance(rng)
            } else {
                self.game.advance()
            }
            if self.game.log().len() > actions {
                self.follow(&round);
            }
            self.note_times();
            match self.game.outcome() {
                Some(_) if !self.is_playing() => self.cancel(Cause::Expired),
                Some(outcome) => self.end(Cause::Rules { reason: outcome.reason }, outcome.places),
                None if self.play_plan(now) || self.roll_unasked(now) => {}
                None => break,
            }
        }
        self.note_times();
        self.run_clock(now);
    }

    pub fn plan(&mut self, seat: Seat, typed: &[Vec<Branch>]) -> Result<(), Phrase> {
        self.require_open_game()?;
        self.table.seats[seat].plans.add(&self.game, seat, typed)
    }

    fn play_plan(&mut self, now: ClubTime) -> bool {
        let Some(seat) = self.to_move() else { return false };
        let Some((planned, ply)) = self.table.seats[seat].plans.take_answer() else { return false };
        let is_its_ply = ply.is_none_or(|ply| ply == self.game.plies() + 1);
        let played = is_its_ply
            && matches!(self.game.meaning(&planned), Ok(Meaning::Certain(action)) if self.play(action.clone(), now, Mover::Plan).is_ok());
        if !played {
            self.table.seats[seat].misfire = Some(planned);
        }
        played
    }

    /// Follows a change to the game. While the round goes on, the mails that others are answering stay good.
    fn follow(&mut self, round: &Round) {
        if !round.goes_on_in(&self.game) {
            self.new_position();
        }
    }

    pub(super) fn new_position(&mut self) {
        self.version = self.version.next();
        self.table.offer = None;
        self.table.offered.clear();
        self.table.held.clear();
    }

    pub(super) fn note_times(&mut self) {
        self.times_before.resize(self.game.log().len(), self.table.clock.times_left().to_vec());
    }
}
