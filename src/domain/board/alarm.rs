//! Whose clocks run, and when a board's timer goes off.

use chrono::TimeDelta;

use super::{Board, Cause, Stage};
use crate::{domain::time::ClubTime, rules::Seat};

/// Letters leave one after another, so deadlines that began together differ a little. They count as one if they are
/// this close, and within a twentieth of the clock's time.
const AS_GOOD_AS_TOGETHER: TimeDelta = TimeDelta::hours(1);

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
    /// Starts, pauses or stops each clock, as the board and its players now stand.
    pub fn run_clock(&mut self, now: ClubTime) {
        let movers = self.on_the_clock();
        self.table.held.retain(|seat| movers.contains(seat));
        self.forget_past_stalls(now);
        let is_paused = |&seat: &Seat| {
            let player = &self.players[seat];
            let away = player.vacation.until.is_some() && !self.table.terms.control.is_arcade();
            away || player.bot.is_some() || self.table.held.contains(&seat) || self.is_stalled(seat)
        };
        let paused: Vec<_> = movers.iter().copied().filter(is_paused).collect();
        self.table.clock.run(&movers, |seat| paused.contains(&seat), now);
    }

    /// The movers, once play has started.
    pub fn on_the_clock(&self) -> Vec<Seat> {
        if self.is_playing() { self.movers() } else { Vec::new() }
    }

    /// When the board's timer should next go off.
    pub fn due(&self) -> Option<ClubTime> {
        match self.table.stage {
            Stage::Unproved { expires } | Stage::Invited { expires } => Some(expires),
            Stage::Playing => self.movers().into_iter().filter_map(|seat| self.due_for(seat)).min(),
            Stage::Over { .. } => None,
        }
    }

    /// Flags come last, because one that is held up in doubt must not hold up another seat's reminder.
    pub fn alarm(&self, now: ClubTime) -> Option<Alarm> {
        self.due().filter(|&due| due <= now)?;
        let is_due = |&seat: &Seat| self.due_for(seat).is_some_and(|due| due <= now) && !self.is_out_of_time(seat, now);
        match self.on_the_clock().into_iter().find(is_due) {
            Some(seat) if self.is_stalled(seat) => Some(Alarm::Stall(seat)),
            Some(seat) => Some(Alarm::Reminder(seat)),
            None if self.is_playing() => self.first_out_of_time(now).map(Alarm::Flag),
            None => Some(Alarm::Expiry),
        }
    }

    pub fn is_out_of_time(&self, seat: Seat, now: ClubTime) -> bool {
        self.flag_falls(seat).is_some_and(|falls| falls <= now)
    }

    pub fn first_out_of_time(&self, now: ClubTime) -> Option<Seat> {
        let late = self.on_the_clock().into_iter().filter(|&seat| self.is_out_of_time(seat, now));
        late.min_by_key(|&seat| self.table.clock.deadline(seat))
    }

    /// A seat that is out of time, or all who remain if they ran out together with it.
    pub fn out_of_time_with(&self, seat: Seat) -> Vec<Seat> {
        let is_late = |other| self.table.clock.deadline(other).is_some_and(|due| Some(due) <= self.flag_falls(seat));
        if self.remaining().all(is_late) { self.remaining().collect() } else { vec![seat] }
    }

    /// A seat loses on time. If all ran out together nobody wins, and a game that nobody began is cancelled.
    pub fn time_out(&mut self, seat: Seat) {
        match self.out_of_time_with(seat).len() {
            1 => self.leave(seat, Cause::Time { seat }),
            _ if self.seats().any(|each| self.has_moved(each)) => self.end_level(Cause::TimeForAll),
            _ => self.cancel(Cause::TimeForAll),
        }
    }

    /// Those whose clocks ended the game.
    pub fn timed_out(&self) -> Vec<Seat> {
        match self.ending().map(|ending| &ending.cause) {
            Some(&Cause::Time { seat }) => vec![seat],
            Some(Cause::TimeForAll) => self.remaining().collect(),
            _ => Vec::new(),
        }
    }

    fn due_for(&self, seat: Seat) -> Option<ClubTime> {
        if self.is_stalled(seat) {
            self.stall_due(seat)
        } else {
            self.table.clock.next_reminder(seat).or(self.flag_falls(seat))
        }
    }

    /// At the seat's deadline, or at that of another mover who is about to run out too.
    fn flag_falls(&self, seat: Seat) -> Option<ClubTime> {
        let (clock, time) = (&self.table.clock, self.table.terms.control.time()?.delta());
        let latest = clock.deadline(seat)? + AS_GOOD_AS_TOGETHER.min(time / 20);
        self.seats().filter_map(|each| clock.deadline(each)).filter(|&deadline| deadline <= latest).max()
    }
}
