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
    /// The letter that told a mover of this turn has not arrived. Gives back the time from `lost_from` on and stops
    /// their clock, as far as the allowance goes.
    pub fn stall(&mut self, seat: Seat, lost_from: ClubTime, now: ClubTime) {
        if !self.on_the_clock().contains(&seat) || self.is_stalled(seat) {
            return;
        }
        let (version, millis_before) = (self.version, self.table.seats[seat].stalled_millis);
        let given_back = self.spend_allowance(seat, now - lost_from);
        self.table.clock.give_back(seat, given_back);
        let since = (self.allowance_left(seat) > TimeDelta::zero()).then_some(now);
        match self.stall_mut(seat) {
            Some(stall) => stall.since = since,
            None => self.table.stalls.push(Stall { seat, version, millis_before, since, opponents_told: false }),
        }
        self.run_clock(now);
    }

    /// Lets the seat's clock run again, unless something else holds it.
    pub fn end_stall(&mut self, seat: Seat, now: ClubTime) {
        self.charge_stall(seat, now);
        self.run_clock(now);
    }

    pub fn is_stalled(&self, seat: Seat) -> bool {
        self.stall_of(seat).is_some_and(|stall| stall.since.is_some())
    }

    /// When the seat's clock runs again, even if no letter gets through.
    pub fn stall_ends(&self, seat: Seat) -> Option<ClubTime> {
        Some(self.stall_of(seat)?.since? + self.allowance_left(seat))
    }

    pub fn note_stall_told(&mut self, seat: Seat) {
        if let Some(stall) = self.stall_mut(seat) {
            stall.opponents_told = true;
        }
    }

    /// When the opponents are to be told, or else when it ends.
    pub(super) fn stall_due(&self, seat: Seat) -> Option<ClubTime> {
        let (stall, ends) = (self.stall_of(seat)?, self.stall_ends(seat)?);
        if stall.opponents_told {
            return Some(ends);
        }
        let patience = self.table.terms.control.time().map_or(TELL_AFTER, |time| time.delta().min(TELL_AFTER));
        let so_far = TimeDelta::milliseconds(self.table.seats[seat].stalled_millis - stall.millis_before);
        Some(ends.min(stall.since? + (patience - so_far)))
    }

    /// A stall is about one turn, and ends with it.
    pub(super) fn forget_past_stalls(&mut self, now: ClubTime) {
        for seat in self.seats() {
            let is_past = |stall: &Stall| stall.version != self.version || !self.on_the_clock().contains(&seat);
            if self.stall_of(seat).is_some_and(is_past) {
                self.charge_stall(seat, now);
                self.table.stalls.retain(|stall| stall.seat != seat);
            }
        }
    }

    fn stall_of(&self, seat: Seat) -> Option<&Stall> {
        self.table.stalls.iter().find(|stall| stall.seat == seat)
    }

    fn stall_mut(&mut self, seat: Seat) -> Option<&mut Stall> {
        self.table.stalls.iter_mut().find(|stall| stall.seat == seat)
    }

    fn charge_stall(&mut self, seat: Seat, now: ClubTime) {
        if let Some(since) = self.stall_mut(seat).and_then(|stall| stall.since.take()) {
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
