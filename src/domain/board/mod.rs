//! A board: a game, the people at it, and all that the table adds to any game's rules.
//!
//! Nothing here does I/O. A service loads a board, calls one method, and saves it.

mod alarm;
mod autoroll;
mod clock;
mod competition;
pub mod doubts;
mod flaw;
mod name;
mod observe;
mod offer;
mod older;
mod opening;
mod plans;
mod play;
mod rating;
mod repair;
mod round;
#[cfg(test)]
mod secrets_tests;
mod stall;
mod table;
mod terms;

pub use alarm::Alarm;
pub use clock::{Clock, Control, Mover, TimeLeft};
pub use name::BoardName;
pub use opening::Opening;
pub use plans::{Branch, Plans};
pub use rating::{Ranking, RatingChange, Skill, Standing, rate};
pub use table::{Cause, Competition, Ending, Offer, OfferKind, SeatState, Stage, Table};
pub use terms::{CommonOptions, Proposal, Terms, explain};

pub use crate::domain::ids::{BoardId, Version};
use crate::{
    domain::{
        limits,
        player::{Player, PlayerId},
        time::ClubTime,
    },
    rules::{Game, Seat, Side, Status},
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
            held: Vec::new(),
            stalls: Vec::new(),
            offer: None,
            offered: Vec::new(),
            rematch: None,
            greeting: None,
            competition: None,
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
        self.handles(Side::all(game.seats()).map(|side| game.seat_of(side)))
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

    /// How many moves have been sealed in the round that is going on.
    pub fn sealed_moves(&self) -> usize {
        let Status::Together(movers) = self.game.status() else { return 0 };
        self.remaining().count().saturating_sub(movers.len()).min(self.plies())
    }

    pub fn is_to_move(&self, seat: Seat) -> bool {
        self.movers().contains(&seat)
    }

    /// The first of the movers. To ask about a given seat, use [`Self::is_to_move`].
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

    /// Whether this seat is asked for a move, or to accept. Unlike [`Self::waits_for`], it holds for a new challenge.
    pub fn asks(&self, seat: Seat) -> bool {
        let is_due = self.is_to_move(seat) || !self.table.seats[seat].accepted;
        is_due && self.ending().is_none() && self.is_visible_to(Some(seat))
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
}
