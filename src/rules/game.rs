//! A game in progress, with the type of its rules erased. It adds what all games share: seats, swap, leaving, the log.

use std::{any::Any, collections::BTreeMap};

use rand::Rng;

use super::{
    Action, Answers, Colour, Diagram, Format, Kind, MoveError, OptionError, Options, Outcome, Rules, Seat, Side,
    Status, Viewer, position::AnyPosition,
};
use crate::text::phrase::{Phrase, say};

/// Statuses and outcomes are given by seat here, where [`Rules`] gives them by side.
#[derive(Clone)]
pub struct Game {
    kind: &'static Kind,
    options: Options,
    position: Box<dyn AnyPosition>,
    /// The side that each seat plays.
    sides: Vec<Side>,
    /// Each action, and the seat that took it or was skipped.
    log: Vec<(Option<Seat>, Action)>,
    /// By place in the log. See [`Rules::note`].
    notes: BTreeMap<usize, String>,
    left: Vec<Seat>,
    /// In an observation from which secrets were removed: whose it is.
    limited_to: Option<Viewer>,
}

impl Kind {
    pub fn start(&'static self, seats: usize, options: &Options) -> Result<Game, OptionError> {
        if !self.about.is_for(seats) {
            let (title, allowed) = (self.about.title, self.about.seat_counts().collect::<Vec<_>>());
            return Err(OptionError::Unplayable(say!(players_allowed, title, allowed)));
        }
        Ok(Game::new(self, options.clone(), (self.start)(seats, options)?, seats))
    }
}

impl Game {
    pub(super) fn new(kind: &'static Kind, options: Options, position: Box<dyn AnyPosition>, seats: usize) -> Self {
        let sides = Side::all(seats).collect();
        Self {
            kind,
            options,
            position,
            sides,
            log: Vec::new(),
            notes: BTreeMap::new(),
            left: Vec::new(),
            limited_to: None,
        }
    }

    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Whether it is a series of games, so that `resign` gives up more than one.
    pub fn is_match(&self) -> bool {
        self.options().number::<u32>("match") > 1
    }

    pub fn seats(&self) -> usize {
        self.sides.len()
    }

    pub fn side_of(&self, seat: Seat) -> Side {
        self.sides[seat]
    }

    pub fn seat_of(&self, side: Side) -> Seat {
        Seat(self.sides.iter().position(|&each| each == side).unwrap_or(side.0))
    }

    pub fn log(&self) -> &[(Option<Seat>, Action)] {
        &self.log
    }

    /// Skipped turns count.
    pub fn plies(&self) -> usize {
        self.log.iter().filter(|(_, action)| action.is_ply()).count()
    }

    /// Never a skipped turn, and `None` if the last move is not to be seen.
    pub fn last_move(&self) -> Option<&str> {
        let mut actions = self.log.iter().map(|(_, action)| action);
        actions.rfind(|&action| action.notation().is_some() || *action == Action::Unseen)?.notation()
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

    /// See [`Rules::is_fair_start`].
    pub fn is_fair_start(&self) -> bool {
        self.position.is_fair_start()
    }

    /// See [`Rules::plies_before_start`].
    pub fn plies_before_start(&self) -> usize {
        self.position.plies_before_start()
    }

    /// The rules behind the erasure, for an engine or a record that knows them.
    pub fn rules<R: Rules>(&self) -> Option<&R> {
        (&*self.position as &dyn Any).downcast_ref()
    }

    pub fn status(&self) -> Status<Seat> {
        if self.left.len() + 1 == self.seats() {
            return Status::Over(self.ranked(&vec![0; self.seats()], None));
        }
        match self.position.status() {
            Status::Over(outcome) => Status::Over(self.ranked(&outcome.places, outcome.reason)),
            status => status.map(|side| self.seat_of(side)),
        }
    }

    /// Those who left come last, the first to leave last of all.
    fn ranked(&self, places: &[usize], reason: Option<Phrase>) -> Outcome {
        let score = |seat| match self.left.iter().position(|&left| left == seat) {
            Some(order) => (false, order),
            None => (true, self.seats() - places[self.side_of(seat)]),
        };
        Outcome::by_score(&Seat::all(self.seats()).map(score).collect::<Vec<_>>(), reason)
    }

    /// The places if the game stops here: any `winner`, then all who are still in, the wiped out, and those who left.
    pub fn places_if_stopped(&self, winner: Option<Seat>) -> Vec<usize> {
        let score = |seat| {
            let left_as = self.left.iter().position(|&left| left == seat);
            (winner == Some(seat), !self.is_out(seat), left_as.is_none(), left_as)
        };
        Outcome::by_score(&Seat::all(self.seats()).map(score).collect::<Vec<_>>(), None).places
    }

    /// Every seat that is to move. There are several only where moves are sealed.
    pub fn movers(&self) -> Vec<Seat> {
        match self.status() {
            Status::Turn(seat) => vec![seat],
            Status::Together(seats) => seats,
            _ => Vec::new(),
        }
    }

    /// See [`Rules::round`].
    pub fn round(&self) -> usize {
        self.position.round()
    }

    /// The seat to move. Of several, it is the viewer or else the first.
    pub fn to_move(&self) -> Option<Seat> {
        match self.status() {
            Status::Turn(seat) => Some(seat),
            Status::Together(seats) => {
                let viewer = self.limited_to.and_then(Viewer::seat);
                viewer.filter(|seat| seats.contains(seat)).or(seats.first().copied())
            }
            _ => None,
        }
    }

    /// The seat to move, if what it can do is known here.
    pub(super) fn known_mover(&self) -> Option<Seat> {
        self.to_move().filter(|&seat| self.limited_to.is_none_or(|viewer| viewer == Viewer::Seat(seat)))
    }

    /// Whether nothing was removed from it.
    pub fn is_complete(&self) -> bool {
        self.limited_to.is_none()
    }

    pub(super) fn position(&self) -> &dyn AnyPosition {
        &*self.position
    }

    /// See [`Self::observe`].
    pub(super) fn without_secrets(&self, viewer: Viewer) -> Self {
        let (seat, side) = (viewer.seat(), viewer.seat().map(|seat| self.side_of(seat)));
        let mut position = self.position.seen_by(side);
        if let (Status::Together(sides), Some(side)) = (position.status(), side)
            && sides.contains(&side)
        {
            position.turn_to(side);
        }
        let mut plies = 0;
        let log = self.log.iter().map(|(by, action)| {
            let known = match action {
                Action::Move(text) | Action::Sealed(_, text) if *by != seat => {
                    self.position.disclose(plies, text, side).map_or(Action::Unseen, Action::Move)
                }
                Action::Chance(_) => Action::Chance(String::new()),
                _ => action.clone(),
            };
            plies += usize::from(action.is_ply());
            (*by, known)
        });
        Self { position, log: log.collect(), notes: BTreeMap::new(), limited_to: Some(viewer), ..self.clone() }
    }

    /// Those in first place; nobody if all are, or if the game goes on.
    pub fn winners(&self) -> Vec<Seat> {
        self.outcome().iter().flat_map(Outcome::winners).map(Seat).collect()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.status() {
            Status::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// In canonical notation, without `swap`.
    pub fn legal_moves(&self) -> Vec<String> {
        self.known_mover().map(|_| self.position.legal_moves()).unwrap_or_default()
    }

    /// See [`Rules::main_moves`].
    pub fn main_moves(&self) -> Vec<String> {
        self.known_mover().map(|_| self.position.main_moves()).unwrap_or_default()
    }

    pub fn may_swap(&self) -> bool {
        self.kind.about.swap_after == Some(self.plies()) && self.to_move().is_some()
    }

    pub fn prompt(&self) -> Option<Phrase> {
        self.known_mover().and_then(|_| self.position.prompt())
    }

    /// See [`Rules::question`].
    pub fn question(&self) -> Option<Answers> {
        self.position.question().filter(|_| self.known_mover().is_some())
    }

    pub(super) fn diagram_from(&self, side: Side) -> Diagram {
        self.position.diagram(side)
    }

    /// See [`Rules::fen`].
    pub fn fen(&self) -> Option<String> {
        self.position.fen()
    }

    /// See [`Rules::as_opponent_counts`].
    pub fn as_opponent_counts(&self, notation: &str) -> Option<String> {
        self.position.as_opponent_counts(notation)
    }

    /// See [`Rules::format`].
    pub fn format(&self) -> Format {
        match self.position.format() {
            // The standard formats have no way to write an unseen move.
            _ if !self.is_complete() => Format::Plain,
            Format::Pgn(_) => self.rewound(0).position.format(),
            format => format,
        }
    }

    pub fn colour_of(&self, seat: Seat) -> Option<Colour> {
        self.diagram_from(Side::FIRST).panels.get(self.side_of(seat).0).map(|panel| panel.colour)
    }

    /// The action that makes a move, given in canonical notation.
    pub fn move_of(&self, seat: Seat, notation: String) -> Action {
        if matches!(self.status(), Status::Together(_)) {
            Action::Sealed(seat, notation)
        } else {
            Action::Move(notation)
        }
    }

    /// Checks an action, then takes it.
    pub fn apply(&mut self, action: Action) -> Result<(), MoveError> {
        let seat = match (&action, self.status()) {
            (Action::Move(run), Status::Turn(_)) if self.is_run(run) => return self.apply_run(run),
            (Action::Move(text), Status::Turn(seat)) => self.position.play(text).map(|()| Some(seat))?,
            (&Action::Sealed(seat, ref text), Status::Together(seats)) if seats.contains(&seat) => {
                let mut position = self.position.clone();
                position.turn_to(self.side_of(seat));
                position.play(text)?;
                self.position = position;
                Some(seat)
            }
            (Action::Skip, Status::Stuck(seat)) => {
                self.position.skip();
                Some(seat)
            }
            (Action::Chance(drawn), Status::Chance) => self.position.resolve(drawn).map(|()| None)?,
            (Action::Swap, Status::Turn(seat)) if self.may_swap() => {
                self.sides.reverse();
                Some(seat)
            }
            (_, Status::Over(_)) => return MoveError::illegal(say!(play_has_ended)),
            (&Action::Leave(seat), _) if seat.0 < self.seats() && !self.has_left(seat) => {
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
        let (index, is_move) = (self.log.len(), matches!(action, Action::Move(_) | Action::Sealed(..)));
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

    /// Skips and plays forced moves until someone has a choice, the game ends or chance is due.
    pub fn advance(&mut self) {
        while let Some(action) = self.automatic()
            && self.apply(action).is_ok()
        {}
    }

    /// As [`Self::advance`], and rolls and deals too.
    pub fn advance_with_chance(&mut self, rng: &mut dyn Rng) {
        self.advance();
        while self.status() == Status::Chance && self.apply(Action::Chance(self.position.draw(rng))).is_ok() {
            self.advance();
        }
    }

    fn automatic(&self) -> Option<Action> {
        match self.status() {
            Status::Stuck(_) => Some(Action::Skip),
            Status::Turn(_) => self.position.forced().map(Action::Move),
            Status::Together(seats) => Some(Action::Sealed(*seats.first()?, self.position.forced()?)),
            Status::Chance | Status::Over(_) => None,
        }
    }

    /// Reads and plays a typed move, then whatever follows by itself without chance.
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
                Status::Turn(_) | Status::Together(_) => listed += position.play_at_random(rng),
                Status::Stuck(_) => position.skip(),
                Status::Chance => _ = position.resolve(&position.draw(rng)),
                Status::Over(outcome) => return (Some(self.ranked(&outcome.places, outcome.reason)), listed),
            }
        }
        (None, listed)
    }

    /// This game as it stood when so many plies had been played, and any roll or deal for the next.
    pub fn after_plies(&self, plies: usize) -> Self {
        let mut places = self.log.iter().enumerate().filter(|(_, (_, action))| action.is_ply());
        places.nth(plies).map_or_else(|| self.clone(), |(place, _)| self.rewound(place))
    }

    /// This game as it stood after the first `actions` entries of its log. One that lacks its secrets cannot be
    /// replayed, and stays as it is.
    pub fn rewound(&self, actions: usize) -> Self {
        if !self.is_complete() {
            return self.clone();
        }
        let Ok(mut game) = self.kind.start(self.seats(), &self.options) else { return self.clone() };
        for (index, (_, action)) in self.log.iter().enumerate().take(actions) {
            let replayed = game.restore(action.clone(), self.note(index));
            debug_assert!(replayed.is_ok(), "a log replays as it was played");
        }
        game
    }
}
