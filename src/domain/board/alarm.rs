//! Whose clock runs, and when a board's timer goes off.

use super::{Board, Stage};
use crate::{domain::time::ClubTime, rules::Seat};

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
