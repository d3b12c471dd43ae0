//! What an operator's accident, or its repair, does to a board.

use chrono::TimeDelta;

use super::{Board, Cause, Clock, Ending, Stage};
use crate::{domain::time::ClubTime, rules::Action};

/// Nobody expects a turn that comes from the operator, so it lasts at least this long.
const TIME_TO_NOTICE: TimeDelta = TimeDelta::days(1);

impl Board {
    /// Starts the turn in progress afresh. A short clock waits again for a sign that the players are there.
    pub fn restart_turn(&mut self, now: ClubTime) {
        let table = &mut self.table;
        if let Stage::Invited { expires } = &mut table.stage {
            *expires = (*expires).max(now + TIME_TO_NOTICE);
        }
        let (old, times_left) = (table.clock.clone(), table.clock.times_left().to_vec());
        table.clock = Clock::new(table.terms.control, table.terms.nag, times_left.len());
        table.clock.restore(times_left);
        self.run_clock(now);
        for seat in self.seats() {
            let soonest = old.deadline(seat).unwrap_or(now).max(now + TIME_TO_NOTICE);
            if let Some(deadline) = self.table.clock.deadline(seat).filter(|&deadline| deadline < soonest) {
                self.table.clock.give_back(seat, soonest - deadline);
            }
        }
    }

    /// Takes back the ending, and returns it. A refusal says why, for the operator.
    pub fn reopen(&mut self, now: ClubTime) -> Result<Ending, &'static str> {
        let ending = self.ending().cloned().ok_or("it is not over")?;
        if !self.table.seats.iter().all(|state| state.accepted) {
            return Err("it never started, so its players need only challenge again");
        }
        let actions = match (&ending.cause, self.game.log()) {
            (Cause::Resigned { seat } | Cause::Time { seat }, [earlier @ .., (_, Action::Leave(left))])
                if left == seat =>
            {
                earlier.len()
            }
            (_, log) => log.len(),
        };
        if self.game.rewound(actions).outcome().is_some() {
            return Err("its own moves ended it, so there is nothing left to play");
        }
        if !self.kind().about.is_open() {
            return Err("its secrets were shown to everyone when it ended, so its players must start a new one");
        }
        self.rewind(actions);
        self.table.stage = Stage::Playing;
        self.restart_turn(now);
        Ok(ending)
    }

    /// Ends a damaged board with the moves that it still has. With no `places`, it is cancelled.
    pub fn abandon(&mut self, places: Vec<usize>) {
        let actions = self.game.log().len();
        // Moves that end the game in another way would contradict the places.
        self.rewind(if self.game.outcome().is_some() { 0 } else { actions });
        if places.is_empty() { self.cancel(Cause::Adjudicated) } else { self.end(Cause::Adjudicated, places) }
    }
}
