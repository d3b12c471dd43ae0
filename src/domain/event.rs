//! What has happened at a board. Operations return these, and ratings and notices follow from them.

use super::{
    board::{Board, OfferKind, RatingChange, Version},
    period::Period,
};
use crate::{
    rules::{Action, Seat, Viewer},
    text::phrase::Phrase,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The challenge is proved, so the others may hear of it.
    ChallengeSent,
    RematchAsked {
        seat: Seat,
        of_board: i64,
    },
    SeeksMet,
    /// A tournament or a ladder has started the board. `is_listed` if another letter tells both players of it.
    Paired {
        news: Phrase,
        is_listed: bool,
    },
    /// An invitation was accepted in so many words, and not by a move.
    Accepted {
        seat: Seat,
    },
    PlayStarted,

    /// The entry at this place in the game's log is new. `by` is the seat whose move it was, if it was a move.
    Logged {
        place: usize,
        by: Option<Seat>,
    },
    /// By a move, a roll, an undo or someone leaving on their turn.
    PositionChanged,
    Resigned {
        seat: Seat,
    },
    TimedOut {
        seat: Seat,
    },
    /// The rules have put a seat out, and the others play on.
    Eliminated {
        seat: Seat,
    },
    Ended,
    Rated(Vec<(Seat, RatingChange)>),

    Offered {
        seat: Seat,
        kind: OfferKind,
    },
    /// `settled` if nobody else has to answer.
    OfferAnswered {
        seat: Seat,
        kind: OfferKind,
        yes: bool,
        settled: bool,
    },
    OfferLapsed {
        by: Seat,
        kind: OfferKind,
    },

    Commented {
        seat: Seat,
        text: String,
    },
    /// The comment was all that its sender did. It may sound like a command.
    OnlyCommented {
        seat: Seat,
        sounds_like: Option<&'static str>,
    },
    PlansSaved {
        seat: Seat,
    },
    PlansCleared {
        seat: Seat,
    },
    QuarterBought {
        seat: Seat,
    },

    TimeExtended {
        seat: Seat,
        by: Period,
    },
    /// Their mailbox does not exist.
    Unreachable {
        seat: Seat,
    },
    Reopened {
        ratings_taken_back: bool,
    },
}

/// How a board stood before an operation, from which the events that need no telling are worked out.
pub struct Before {
    remaining: Vec<Seat>,
    version: Version,
    log_length: usize,
    offer: Option<(Seat, OfferKind)>,
    was_playing: bool,
    was_over: bool,
    pub was_unproved: bool,
}

impl Before {
    pub fn of(board: &Board) -> Self {
        Self {
            remaining: board.remaining().collect(),
            version: board.version,
            log_length: board.actions(),
            offer: board.table.offer.as_ref().map(|offer| (offer.by, offer.kind)),
            was_playing: board.is_playing(),
            was_over: board.ending().is_some(),
            was_unproved: board.is_unproved(),
        }
    }

    /// For a board that has only just been made.
    pub fn unstarted(board: &Board) -> Self {
        Self { was_playing: false, ..Self::of(board) }
    }

    /// Adds to an operation's own events all else that has changed.
    pub fn add_changes(&self, board: &Board, events: &mut Vec<Event>) {
        let has_ended = board.ending().is_some() && !self.was_over;
        let was_answered = events.iter().any(|event| matches!(event, Event::OfferAnswered { .. }));
        events.extend((self.was_unproved && !board.is_unproved()).then_some(Event::ChallengeSent));
        events.extend((board.is_playing() && !self.was_playing).then_some(Event::PlayStarted));
        for (place, (by, action)) in board.observe(Viewer::Public).log().iter().enumerate().skip(self.log_length) {
            let is_choice = action.notation().is_some() || *action == Action::Unseen;
            events.push(Event::Logged { place, by: by.filter(|_| is_choice) });
        }
        events.extend((board.version != self.version).then_some(Event::PositionChanged));
        if has_ended {
            return events.push(Event::Ended);
        }
        let eliminated = self.remaining.iter().filter(|&&seat| board.is_out(seat) && !board.has_left(seat));
        events.extend(eliminated.map(|&seat| Event::Eliminated { seat }));
        let lapsed = self.offer.filter(|&(by, _)| board.table.offer.is_none() && !was_answered && !board.is_out(by));
        events.extend(lapsed.map(|(by, kind)| Event::OfferLapsed { by, kind }));
    }
}
