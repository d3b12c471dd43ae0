//! A game in progress, with the type of its rules erased. It adds what all games share: seats, swap, leaving, the log.

use std::{any::Any, collections::BTreeMap};

use rand::{Rng, RngExt};

use super::{
    About, Colour, Diagram, Dice, Format, MoveError, OptionError, Options, Outcome, Rules, Side, Status,
    position::Position,
};
use crate::text::phrase::{Phrase, say};

/// A player's place at the table, counted from 0. It is the side they play, until a swap.
pub type Seat = usize;

/// One entry in a game's log. The options and the log are the whole game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// In canonical notation.
    Move(String),
    Skip,
    Roll(Dice),
    Swap,
    /// A resignation or a forfeit.
    Leave(Seat),
}

/// An entry in the registry of games.
#[derive(Debug)]
pub struct Kind {
    pub about: &'static About,
    start: Start,
}

type Start = fn(usize, &Options) -> Result<Box<dyn Position>, OptionError>;

impl Kind {
    pub const fn of<R: Rules>() -> Self {
        Self { about: R::ABOUT, start: |sides, options| Ok(Box::new(R::start(sides, options)?)) }
    }

    pub fn start(&'static self, seats: usize, options: &Options) -> Result<Game, OptionError> {
        let About { title, sides, .. } = self.about;
        if !sides.contains(&seats) {
            let allowed: Vec<_> = sides.clone().collect();
            return Err(OptionError::Unplayable(say!(players_allowed, title, allowed)));
        }
        let position = (self.start)(seats, options)?;
        Ok(Game {
            kind: self,
            options: options.clone(),
            position,
            sides: (0..seats).collect(),
            log: Vec::new(),
            notes: BTreeMap::new(),
            left: Vec::new(),
        })
    }
}

/// Statuses, outcomes and viewers are given by seat here, where [`Rules`] gives them by side.
#[derive(Clone)]
pub struct Game {
    kind: &'static Kind,
    options: Options,
    position: Box<dyn Position>,
    /// The side that each seat plays.
    sides: Vec<Side>,
    /// Each action, and the seat that took it or was skipped.
    log: Vec<(Option<Seat>, Action)>,
    /// By place in the log. See [`Rules::note`].
    notes: BTreeMap<usize, String>,
    left: Vec<Seat>,
}

impl Action {
    pub fn is_ply(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Skip | Self::Swap)
    }

    /// What a player types for it, if players do.
    pub fn notation(&self) -> Option<&str> {
        match self {
            Self::Move(text) => Some(text),
            Self::Swap => Some("swap"),
            _ => None,
        }
    }
}

impl Game {
    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn seats(&self) -> usize {
        self.sides.len()
    }

    pub fn side_of(&self, seat: Seat) -> Side {
        self.sides[seat]
    }

    pub fn seat_of(&self, side: Side) -> Seat {
        self.sides.iter().position(|&each| each == side).unwrap_or(side)
    }

    pub fn log(&self) -> &[(Option<Seat>, Action)] {
        &self.log
    }

    /// Skipped turns count.
    pub fn plies(&self) -> usize {
        self.log.iter().filter(|(_, action)| action.is_ply()).count()
    }

    /// Never a skipped turn.
    pub fn last_move(&self) -> Option<&str> {
        self.log.iter().rev().find_map(|(_, action)| action.notation())
    }

    pub fn has_left(&self, seat: Seat) -> bool {
        self.left.contains(&seat)
    }

    /// Whether a seat has left or been wiped out, and so has no say in offers.
    pub fn is_out(&self, seat: Seat) -> bool {
        self.has_left(seat) || self.position.is_out(self.side_of(seat))
    }

    /// See [`Rules::can_win`].
    pub fn can_win(&self, seat: Seat) -> bool {
        self.position.can_win(self.side_of(seat))
    }

    /// The rules behind the erasure, for an engine or a record that knows them.
    pub fn rules<R: Rules>(&self) -> Option<&R> {
        (&*self.position as &dyn Any).downcast_ref()
    }

    pub fn status(&self) -> Status {
        if self.left.len() + 1 == self.seats() {
            return Status::Over(self.ranked(&vec![0; self.seats()], None));
        }
        match self.position.status() {
            Status::Turn(side) => Status::Turn(self.seat_of(side)),
            Status::Stuck(side) => Status::Stuck(self.seat_of(side)),
            Status::Roll => Status::Roll,
            Status::Over(outcome) => Status::Over(self.ranked(&outcome.places, outcome.reason)),
        }
    }

    /// Those who left come last, the first to leave last of all.
    fn ranked(&self, places: &[usize], reason: Option<Phrase>) -> Outcome {
        let score = |seat| match self.left.iter().position(|&left| left == seat) {
            Some(order) => (false, order),
            None => (true, self.seats() - places[self.side_of(seat)]),
        };
        Outcome::by_score(&(0..self.seats()).map(score).collect::<Vec<_>>(), reason)
    }

    /// The places if the game stops here: any `winner`, then all who are still in, the wiped out, and those who left.
    pub fn places_if_stopped(&self, winner: Option<Seat>) -> Vec<usize> {
        let score = |seat| {
            let left_as = self.left.iter().position(|&left| left == seat);
            (winner == Some(seat), !self.is_out(seat), left_as.is_none(), left_as)
        };
        Outcome::by_score(&(0..self.seats()).map(score).collect::<Vec<_>>(), None).places
    }

    pub fn to_move(&self) -> Option<Seat> {
        match self.status() {
            Status::Turn(seat) => Some(seat),
            _ => None,
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.status() {
            Status::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// In canonical notation, without `swap`.
    pub fn legal_moves(&self) -> Vec<String> {
        self.to_move().map(|_| self.position.legal_moves()).unwrap_or_default()
    }

    /// See [`Rules::main_moves`].
    pub fn main_moves(&self) -> Vec<String> {
        self.to_move().map(|_| self.position.main_moves()).unwrap_or_default()
    }

    pub fn may_swap(&self) -> bool {
        self.kind.about.swap_after == Some(self.plies()) && self.to_move().is_some()
    }

    pub fn prompt(&self) -> Option<Phrase> {
        self.to_move().and_then(|_| self.position.prompt())
    }

    /// The board from a seat, or as the first side sees it. Its panels are in order of side.
    pub fn diagram(&self, viewer: Option<Seat>) -> Diagram {
        self.position.diagram(viewer.map_or(0, |seat| self.side_of(seat)))
    }

    /// See [`Rules::format`].
    pub fn format(&self) -> Format {
        match self.position.format() {
            Format::Pgn(_) => self.rewound(0).position.format(),
            format => format,
        }
    }

    /// Whether `text` is this game's notation, legal or not.
    pub fn is_notation(&self, text: &str) -> bool {
        self.read(text) != Err(MoveError::Unreadable)
    }

    /// Reads a move of whoever is to move, as people type it.
    pub fn read(&self, text: &str) -> Result<Action, MoveError> {
        let text = unannotated(text);
        if text.eq_ignore_ascii_case("swap") {
            return match self.kind.about.swap_after {
                Some(_) if self.may_swap() => Ok(Action::Swap),
                Some(plies) => MoveError::illegal(say!(swap_not_now, plies)),
                None => MoveError::illegal(say!(no_swap_rule, title = self.kind.about.title)),
            };
        }
        match (self.position.canonical(text), self.status()) {
            (Err(MoveError::Unreadable), _) if text.eq_ignore_ascii_case("pass") => {
                MoveError::illegal(say!(no_passing, title = self.kind.about.title))
            }
            (Err(MoveError::Unreadable), _) => Err(MoveError::Unreadable),
            (read, Status::Turn(_)) => read.map(Action::Move),
            (_, Status::Over(_)) => MoveError::illegal(say!(play_has_ended)),
            (_, Status::Roll | Status::Stuck(_)) => MoveError::illegal(say!(chance_is_due)),
        }
    }

    /// See [`Rules::other_readings`].
    pub(super) fn other_readings(&self, text: &str) -> Option<Vec<String>> {
        let readings = self.position.other_readings(unannotated(text));
        readings.map(|moves| if self.to_move().is_some() { moves } else { Vec::new() })
    }

    /// See [`Rules::described`].
    pub fn described(&self, text: &str, before: &[String], after: &[String]) -> Option<Vec<String>> {
        self.to_move().and_then(|_| self.position.described(unannotated(text), before, after))
    }

    pub fn colour_of(&self, seat: Seat) -> Option<Colour> {
        self.diagram(None).panels.get(self.side_of(seat)).map(|panel| panel.colour)
    }

    /// The one legal move that several typed lines make together, in canonical notation.
    pub fn combined(&self, lines: &[&str]) -> Option<String> {
        self.to_move().and_then(|_| self.position.combined(lines))
    }

    /// Checks an action, then takes it.
    pub fn apply(&mut self, action: Action) -> Result<(), MoveError> {
        let seat = match (&action, self.status()) {
            (Action::Move(text), Status::Turn(seat)) => self.position.play(text).map(|()| Some(seat))?,
            (Action::Skip, Status::Stuck(seat)) => {
                self.position.skip();
                Some(seat)
            }
            (&Action::Roll(dice), Status::Roll) if dice.iter().all(|die| (1..=6).contains(die)) => {
                self.position.roll(dice);
                None
            }
            (Action::Swap, Status::Turn(seat)) if self.may_swap() => {
                self.sides.reverse();
                Some(seat)
            }
            (_, Status::Over(_)) => return MoveError::illegal(say!(play_has_ended)),
            (&Action::Leave(seat), _) if seat < self.seats() && !self.has_left(seat) => {
                self.left.push(seat);
                if self.seats() - self.left.len() > 1 {
                    self.position.withdraw(self.side_of(seat));
                }
                Some(seat)
            }
            _ => return MoveError::illegal(say!(does_not_follow)),
        };
        self.log.push((seat, action));
        Ok(())
    }

    /// As [`Self::apply`], for an action that will be stored: it is given its note.
    pub fn record(&mut self, action: Action) -> Result<(), MoveError> {
        self.apply(action)?;
        self.notes.extend(self.position.note().map(|note| (self.log.len() - 1, note)));
        Ok(())
    }

    /// As [`Self::apply`], for an action that was stored. A bad note takes the action back.
    pub fn restore(&mut self, action: Action, note: Option<&str>) -> Result<(), MoveError> {
        let (index, is_move) = (self.log.len(), matches!(action, Action::Move(_)));
        self.apply(action)?;
        if is_move {
            self.position.recall(note).inspect_err(|_| *self = self.rewound(index))?;
            self.notes.extend(note.map(|note| (index, note.into())));
        }
        Ok(())
    }

    /// The note of this entry in the log. See [`Rules::note`].
    pub fn note(&self, index: usize) -> Option<&str> {
        self.notes.get(&index).map(String::as_str)
    }

    /// Skips and plays forced moves until someone has a choice, the game ends or dice are needed.
    pub fn advance(&mut self) {
        while let Some(action) = self.automatic()
            && self.apply(action).is_ok()
        {}
    }

    /// As [`Self::advance`], and throws the dice too.
    pub fn advance_with_dice(&mut self, rng: &mut dyn Rng) {
        self.advance();
        while self.status() == Status::Roll
            && self.apply(Action::Roll([(); 2].map(|()| rng.random_range(1..=6)))).is_ok()
        {
            self.advance();
        }
    }

    fn automatic(&self) -> Option<Action> {
        match self.status() {
            Status::Stuck(_) => Some(Action::Skip),
            Status::Turn(_) => self.position.forced().map(Action::Move),
            Status::Roll | Status::Over(_) => None,
        }
    }

    /// Reads and plays a typed move, then whatever follows by itself without dice.
    pub fn play(&mut self, text: &str) -> Result<(), MoveError> {
        self.apply(self.read(text)?)?;
        self.advance();
        Ok(())
    }

    /// How random play ends from here, if it does within `turns`, and how many moves were listed on the way.
    pub fn random_ending(&self, turns: usize, rng: &mut dyn Rng) -> (Option<Outcome>, usize) {
        let (mut position, mut listed) = (self.position.clone(), 0);
        for _ in 0..turns {
            match position.status() {
                Status::Turn(_) => listed += position.play_at_random(rng),
                Status::Stuck(_) => position.skip(),
                Status::Roll => position.roll([(); 2].map(|()| rng.random_range(1..=6))),
                Status::Over(outcome) => return (Some(self.ranked(&outcome.places, outcome.reason)), listed),
            }
        }
        (None, listed)
    }

    /// This game as it stood when so many plies had been played, and any dice thrown for the next.
    pub fn after_plies(&self, plies: usize) -> Self {
        let mut places = self.log.iter().enumerate().filter(|(_, (_, action))| action.is_ply());
        places.nth(plies).map_or_else(|| self.clone(), |(place, _)| self.rewound(place))
    }

    /// This game as it stood after the first `actions` entries of its log.
    pub fn rewound(&self, actions: usize) -> Self {
        let Ok(mut game) = self.kind.start(self.seats(), &self.options) else { return self.clone() };
        for (index, (_, action)) in self.log.iter().enumerate().take(actions) {
            let replayed = game.restore(action.clone(), self.note(index));
            debug_assert!(replayed.is_ok(), "a log replays as it was played");
        }
        game
    }
}

/// Less the `!`, `?` or two of them by which players judge a move. After a word or a number, a `?` asks something.
fn unannotated(text: &str) -> &str {
    let bare = text.trim_end_matches(['!', '?']);
    let is_notation = super::labels::is_square(bare)
        || bare.contains(['-', '/'])
        || bare.contains('x') && bare.ends_with(char::is_numeric);
    if is_notation && text.len() - bare.len() <= 2 { bare } else { text }
}
