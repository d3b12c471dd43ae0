//! A board: a game, the people at it, and all that the table adds to any game's rules.
//!
//! Nothing here does I/O. A service loads a board, calls one method, and saves it.

mod clock;
pub mod doubts;
mod name;
mod observe;
mod offer;
mod opening;
mod plans;
mod rating;
mod repair;
mod round;
#[cfg(test)]
mod secrets_tests;
mod stall;
mod table;
mod terms;

use rand::Rng;

pub use clock::{Clock, Control, Mover, TimeLeft};
pub use name::BoardName;
pub use opening::Opening;
pub use plans::{Branch, Plans};
pub use rating::{Ranking, RatingChange, Skill, Standing, rate};
use round::Round;
pub use table::{Cause, Ending, Offer, OfferKind, SeatState, Stage, Table};
pub use terms::{Proposal, Terms, explain};

pub use crate::domain::ids::{BoardId, Version};
use crate::{
    domain::{
        limits,
        player::{Player, PlayerId},
        time::ClubTime,
    },
    rules::{Action, Game, Meaning, MoveError, Seat},
    text::phrase::Phrase,
};

#[derive(Clone)]
pub struct Board {
    pub id: BoardId,
    pub number: i64,
    pub version: Version,
    /// It may hold secrets, so others see it only through [`Self::observe`].
    game: Game,
    /// By seat.
    pub players: Vec<Player>,
    pub table: Table,
    /// What each seat had left before each entry of the game's log, for `undo`.
    pub times_before: Vec<Vec<TimeLeft>>,
    /// How much of the log is stored as it stands.
    pub stored_actions: usize,
    /// The version in the database, as far as this copy knows.
    pub stored_version: Version,
}

/// How a board came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// This seat asked for it, and the others must accept.
    Challenge(Seat),
    /// Everyone has agreed beforehand, as when seeks meet, so play starts at once.
    Pairing,
}

/// Which of a player's boards to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    All,
    Active,
    Inactive,
    /// The boards where it is the player's turn.
    Next,
}

/// What a board's timer finds when it goes off.
#[derive(Debug, PartialEq, Eq)]
pub enum Alarm {
    Expiry,
    Reminder(Seat),
    Flag(Seat),
    /// Its turn mail has been failing for some time.
    Stall(Seat),
}

impl Board {
    /// A board that is not yet stored. A challenge is not yet proved.
    pub fn new(game: Game, players: Vec<Player>, terms: Terms, origin: Origin, now: ClubTime) -> Self {
        let (challenger, stage) = match origin {
            Origin::Challenge(seat) => (Some(seat), Stage::Unproved { expires: now + limits::QUESTION_LIFE }),
            Origin::Pairing => (None, Stage::Playing),
        };
        let state = |(seat, player): (Seat, &Player)| SeatState {
            accepted: challenger.is_none() || player.bot.is_some(),
            introduced: challenger.is_none_or(|challenger| challenger == seat),
            // Nobody played the moves of a set opening, so they are no news.
            told: game.log().len(),
            ..SeatState::default()
        };
        let seats = Seat::all(players.len()).zip(&players).map(state).collect();
        let table = Table {
            clock: Clock::new(terms.control, terms.nag, players.len()),
            terms,
            stage,
            challenger,
            seats,
            clock_held: false,
            stall: None,
            offer: None,
            offered: Vec::new(),
            rematch: None,
            greeting: None,
        };
        let mut board = Self {
            id: BoardId::default(),
            number: 0,
            version: Version::default(),
            game,
            players,
            table,
            times_before: Vec::new(),
            stored_actions: 0,
            stored_version: Version::default(),
        };
        board.game.advance();
        board.note_times();
        board
    }

    /// A board as it was stored.
    pub fn loaded(
        id: BoardId,
        number: i64,
        version: Version,
        game: Game,
        players: Vec<Player>,
        table: Table,
        times_before: Vec<Vec<TimeLeft>>,
    ) -> Self {
        let (stored_actions, stored_version) = (game.log().len(), version);
        Self { id, number, version, stored_actions, stored_version, game, players, table, times_before }
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.players.iter().position(|each| each.id == player).map(Seat)
    }

    pub fn is_challenger(&self, seat: Seat) -> bool {
        self.table.challenger == Some(seat)
    }

    pub fn handle(&self, seat: Seat) -> &str {
        &self.players[seat].handle
    }

    pub fn handles(&self, seats: impl IntoIterator<Item = Seat>) -> Vec<String> {
        seats.into_iter().map(|seat| self.handle(seat).to_owned()).collect()
    }

    /// For the panels of a diagram of `game`, which is this board's at some time.
    pub fn handles_by_side(&self, game: &Game) -> Vec<String> {
        self.handles((0..game.seats()).map(|side| game.seat_of(side)))
    }

    /// `win HANDLE…`, `draw` or `cancelled`, once the game is over.
    pub fn result(&self) -> Option<String> {
        let ending = self.ending()?;
        Some(match self.handles(ending.winners()) {
            _ if ending.is_cancelled() => "cancelled".into(),
            winners if winners.is_empty() => "draw".into(),
            winners => format!("win {}", winners.join(" ")),
        })
    }

    /// Where the table's state disagrees with the log, if anywhere.
    pub fn flaw(&self) -> Option<&'static str> {
        match (self.ending(), self.game.outcome()) {
            (None, Some(_)) => Some("its moves end the game, but it is still open"),
            (None, None) if self.is_playing() && self.to_move().is_none() => Some("it waits for nobody"),
            (None, None) if self.table.seats.iter().any(|state| state.told > self.game.log().len()) => {
                Some("its players know of moves that it lacks")
            }
            (Some(ending), _) if !self.leads_to(ending) => Some("its moves do not lead to its result"),
            _ => None,
        }
    }

    fn leads_to(&self, ending: &Ending) -> bool {
        match (self.game.outcome(), &ending.cause) {
            _ if ending.is_cancelled() => true,
            (Some(outcome), _) => outcome.places == ending.places,
            (None, Cause::Rules { .. }) => false,
            (None, &Cause::Time { seat }) if !self.game.has_left(seat) => {
                self.is_unbeatable(seat) && ending.winners().is_empty()
            }
            (None, &Cause::Resigned { seat }) => self.game.has_left(seat),
            (None, _) => true,
        }
    }

    /// Whether nobody else has the means to win, as with a bare king in chess.
    fn is_unbeatable(&self, seat: Seat) -> bool {
        self.remaining().all(|other| other == seat || !self.game.can_win(other))
    }

    pub fn seats(&self) -> impl DoubleEndedIterator<Item = Seat> + ExactSizeIterator + Clone + use<> {
        Seat::all(self.players.len())
    }

    /// Each seat with its player.
    pub fn seated(&self) -> impl Iterator<Item = (Seat, &Player)> {
        self.seats().zip(&self.players)
    }

    /// The seats that have neither left nor been wiped out.
    pub fn remaining(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| !self.game.is_out(seat))
    }

    pub fn ending(&self) -> Option<&Ending> {
        if let Stage::Over { ending } = &self.table.stage { Some(ending) } else { None }
    }

    pub fn is_playing(&self) -> bool {
        self.table.stage == Stage::Playing
    }

    pub fn is_unproved(&self) -> bool {
        matches!(self.table.stage, Stage::Unproved { .. })
            || self.ending().is_some_and(|ending| ending.cause == Cause::Unproved)
    }

    /// Whether the board counts among this seat's games in hand.
    pub fn is_open_for(&self, seat: Seat) -> bool {
        matches!(self.table.stage, Stage::Invited { .. } | Stage::Playing) && !self.game.is_out(seat)
    }

    /// Whether this seat, or the public, may look at it.
    pub fn is_visible_to(&self, seat: Option<Seat>) -> bool {
        if self.is_unproved() {
            seat.is_some_and(|seat| self.is_challenger(seat))
        } else {
            seat.is_some() || !self.table.terms.private
        }
    }

    /// Every seat that is to move. There are several only where moves are sealed.
    pub fn movers(&self) -> Vec<Seat> {
        if self.ending().is_none() { self.game.movers() } else { Vec::new() }
    }

    pub fn is_to_move(&self, seat: Seat) -> bool {
        self.movers().contains(&seat)
    }

    /// The first of the movers, whose clock is the one that runs. To ask about a given seat, use [`Self::is_to_move`].
    pub fn to_move(&self) -> Option<Seat> {
        self.game.to_move().filter(|_| self.ending().is_none())
    }

    /// Whether the game itself has put a question to the player to move, such as a double or a count.
    pub fn game_asks(&self) -> bool {
        self.game.question().is_some()
    }

    /// Whether the game cannot go on until this player moves or accepts.
    pub fn waits_for(&self, player: PlayerId) -> bool {
        let waits = |seat| self.is_open_for(seat) && (self.is_to_move(seat) || !self.table.seats[seat].accepted);
        self.seat_of(player).is_some_and(waits)
    }

    /// The seat and level of a computer player who should be thinking.
    pub fn bot_to_move(&self) -> Option<(Seat, u8)> {
        let mut movers = self.movers().into_iter().filter(|_| !self.is_unproved());
        movers.find_map(|seat| Some((seat, self.players[seat].bot?)))
    }

    /// Whether a computer player owes a move, or its answer to an offer.
    pub fn waits_for_a_bot(&self) -> bool {
        self.bot_to_move().is_some() || self.bot_to_answer().is_some()
    }

    pub fn is_rated(&self) -> bool {
        !self.table.terms.unrated && self.players.iter().all(|player| player.bot.is_none())
    }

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

    /// Plays a move of a seat that is to move, made at `at`.
    pub fn play(&mut self, action: Action, at: ClubTime, by: Mover) -> Result<(), MoveError> {
        let (movers, notation) = (self.movers(), action.notation().unwrap_or_default().to_owned());
        let mover = if let Action::Sealed(seat, _) = action { Some(seat) } else { movers.first().copied() };
        let round = Round::of(&self.game);
        self.game.record(action)?;
        let ends_the_round = !round.goes_on_in(&self.game);
        let is_on_the_clock = mover == movers.first().copied();
        if is_on_the_clock || ends_the_round {
            self.table.clock.charge(at);
        }
        self.note_times();
        if let Some(seat) = mover.filter(|_| is_on_the_clock) {
            let others_accepted = self.seats().all(|other| other == seat || self.table.seats[other].accepted);
            self.table.clock.moved(seat, at, by, others_accepted);
            self.table.seats[seat].misfire = None;
        }
        self.table.seats.iter_mut().for_each(|state| state.plans.follow(&notation));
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
                None if self.play_plan(now) => {}
                None => break,
            }
        }
        self.note_times();
        self.run_clock(now);
    }

    /// Starts, pauses or stops the clock, as the board and its players now stand.
    pub fn run_clock(&mut self, now: ClubTime) {
        self.forget_past_stall(now);
        let seat = self.to_move().filter(|_| self.is_playing());
        let paused = seat.map(|seat| &self.players[seat]).is_some_and(|player| {
            let away = player.vacation.until.is_some() && !self.table.terms.control.is_arcade();
            away || player.bot.is_some() || self.table.clock_held || self.is_stalled()
        });
        self.table.clock.run(seat, paused, now);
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
        } else if self.to_move() != round.first_mover() {
            self.table.clock_held = false;
        }
    }

    fn new_position(&mut self) {
        self.version = self.version.next();
        self.table.offer = None;
        self.table.offered.clear();
        self.table.clock_held = false;
    }

    fn note_times(&mut self) {
        self.times_before.resize(self.game.log().len(), self.table.clock.times_left().to_vec());
    }

    /// When the board's timer should next go off.
    pub fn due(&self) -> Option<ClubTime> {
        match self.table.stage {
            Stage::Unproved { expires } | Stage::Invited { expires } => Some(expires),
            Stage::Playing if self.is_stalled() => self.stall_due(),
            Stage::Playing => self.table.clock.next_reminder().or(self.table.clock.deadline()),
            Stage::Over { .. } => None,
        }
    }

    pub fn alarm(&self, now: ClubTime) -> Option<Alarm> {
        self.due().filter(|&due| due <= now)?;
        match self.to_move().filter(|_| self.is_playing()) {
            Some(seat) if self.is_stalled() => Some(Alarm::Stall(seat)),
            Some(seat) if self.table.clock.deadline()? <= now => Some(Alarm::Flag(seat)),
            Some(seat) => Some(Alarm::Reminder(seat)),
            None => Some(Alarm::Expiry),
        }
    }
}
