//! A clock that stands still because its turn mail has not arrived. Every instant here is in club time.
//!
//! A player can forge a bounce, so each seat has only [`limits::UNDELIVERED_PER_BOARD`] of this in the whole game.

use chrono::TimeDelta;

use super::{Board, table::Stall};
use crate::{
    domain::{limits, time::ClubTime},
    rules::Seat,
};

/// The opponents hear of it after this long, or after the time for a move if that is shorter.
const TELL_AFTER: TimeDelta = TimeDelta::days(1);

impl Board {
    /// The letter that told the player to move of this turn has not arrived. Gives back the time from `lost_from` on
    /// and stops the clock, as far as the allowance goes.
    pub fn stall(&mut self, lost_from: ClubTime, now: ClubTime) {
        let Some(seat) = self.to_move().filter(|_| self.is_playing() && !self.is_stalled()) else { return };
        let (version, millis_before) = (self.version, self.table.seats[seat].stalled_millis);
        let given_back = self.spend_allowance(seat, now - lost_from);
        self.table.clock.give_back(given_back);
        let since = (self.allowance_left(seat) > TimeDelta::zero()).then_some(now);
        let first = Stall { seat, version, millis_before, since, opponents_told: false };
        self.table.stall.get_or_insert(first).since = since;
        self.run_clock(now);
    }

    /// Lets the clock run again, unless something else holds it.
    pub fn end_stall(&mut self, now: ClubTime) {
        self.charge_stall(now);
        self.run_clock(now);
    }

    pub fn is_stalled(&self) -> bool {
        self.table.stall.as_ref().is_some_and(|stall| stall.since.is_some())
    }

    /// When the clock runs again, even if no letter gets through.
    pub fn stall_ends(&self) -> Option<ClubTime> {
        let stall = self.table.stall.as_ref()?;
        Some(stall.since? + self.allowance_left(stall.seat))
    }

    pub fn note_stall_told(&mut self) {
        if let Some(stall) = &mut self.table.stall {
            stall.opponents_told = true;
        }
    }

    /// When the opponents are to be told, or else when it ends.
    pub(super) fn stall_due(&self) -> Option<ClubTime> {
        let (stall, ends) = (self.table.stall.as_ref()?, self.stall_ends()?);
        if stall.opponents_told {
            return Some(ends);
        }
        let patience = self.table.terms.control.time().map_or(TELL_AFTER, |time| time.delta().min(TELL_AFTER));
        let so_far = TimeDelta::milliseconds(self.table.seats[stall.seat].stalled_millis - stall.millis_before);
        Some(ends.min(stall.since? + (patience - so_far)))
    }

    /// A stall is about one turn, and ends with it.
    pub(super) fn forget_past_stall(&mut self, now: ClubTime) {
        let is_past = |stall: &Stall| stall.version != self.version || self.to_move() != Some(stall.seat);
        if self.table.stall.as_ref().is_some_and(|stall| is_past(stall) || !self.is_playing()) {
            self.charge_stall(now);
            self.table.stall = None;
        }
    }

    fn charge_stall(&mut self, now: ClubTime) {
        if let Some((seat, Some(since))) = self.table.stall.as_mut().map(|stall| (stall.seat, stall.since.take())) {
            self.spend_allowance(seat, now - since);
        }
    }

    fn allowance_left(&self, seat: Seat) -> TimeDelta {
        limits::UNDELIVERED_PER_BOARD - TimeDelta::milliseconds(self.table.seats[seat].stalled_millis)
    }

    /// Returns how much of this time the allowance covered.
    fn spend_allowance(&mut self, seat: Seat, time: TimeDelta) -> TimeDelta {
        let covered = time.min(self.allowance_left(seat)).max(TimeDelta::zero());
        self.table.seats[seat].stalled_millis += covered.num_milliseconds();
        covered
    }
}
