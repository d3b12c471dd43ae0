//! Instants, and the club's own time, which stands still while the server cannot do its job.

use std::ops::{Add, Sub};

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

/// Milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(pub i64);

impl Time {
    pub fn utc(self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.0).unwrap_or_default()
    }
}

/// A time as the operator is shown it.
pub fn stamp(time: DateTime<Utc>) -> String {
    time.format("%Y-%m-%d %H:%M:%S UTC").to_string()
}

impl From<DateTime<Utc>> for Time {
    fn from(time: DateTime<Utc>) -> Self {
        Self(time.timestamp_millis())
    }
}

impl Add<TimeDelta> for Time {
    type Output = Self;

    fn add(self, delta: TimeDelta) -> Self {
        Self(self.0.saturating_add(delta.num_milliseconds()))
    }
}

impl Sub<TimeDelta> for Time {
    type Output = Self;

    fn sub(self, delta: TimeDelta) -> Self {
        self + -delta
    }
}

impl Sub for Time {
    type Output = TimeDelta;

    fn sub(self, earlier: Self) -> TimeDelta {
        TimeDelta::milliseconds(self.0 - earlier.0)
    }
}

/// Every deadline is kept in club time. That advances only from one complete fetch to the next, and only while mail
/// can be sent, so an outage or a jump of the system clock is given back to all boards without touching any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heartbeat {
    /// When the last complete fetch began.
    pub wall: Time,
    /// The club time then. Nothing is due until this has passed it.
    pub club: Time,
    pub running: bool,
    /// By the operator. The beats go on, and club time does not.
    pub paused: bool,
}

impl Heartbeat {
    /// A longer gap between beats means that the server was stalled.
    pub const LONGEST_GAP: TimeDelta = TimeDelta::seconds(90);

    /// The club time of a past instant. Any doubt makes it earlier, which favours the player.
    pub fn club_time_of(self, wall: Time) -> Time {
        let ran = if self.is_counting() { Self::LONGEST_GAP } else { TimeDelta::zero() };
        self.club + (wall - self.wall).min(ran)
    }

    pub fn club_time_now(self, now: Time) -> Time {
        self.club_time_of(now).max(self.club)
    }

    /// The next beat, after `healthy` time of unbroken service, if there was any.
    pub fn next(self, wall: Time, healthy: Option<TimeDelta>) -> Self {
        let ran = healthy.filter(|&gap| self.is_counting() && gap <= Self::LONGEST_GAP).unwrap_or_default();
        Self { wall, club: self.club + ran, running: true, ..self }
    }

    pub fn stopped(self) -> Self {
        Self { running: false, ..self }
    }

    /// The next beat would count the paused time since the last one, so a resumed heartbeat starts anew.
    pub fn with_pause(self, paused: bool) -> Self {
        Self { paused, running: self.running && (paused || !self.paused), ..self }
    }

    fn is_counting(self) -> bool {
        self.running && !self.paused
    }
}

/// Vacations and digests go by the system clock. After it jumps they wait a while, in case it is put right.
pub struct Calendar {
    ahead_of_club: TimeDelta,
    /// In club time.
    doubted_until: Time,
}

impl Calendar {
    const JUMP: TimeDelta = TimeDelta::hours(1);
    const DOUBT: TimeDelta = TimeDelta::hours(1);

    pub fn at(heartbeat: Heartbeat) -> Self {
        Self { ahead_of_club: heartbeat.wall - heartbeat.club, doubted_until: Time(i64::MIN) }
    }

    /// A long stop of the server looks like a jump, and is treated as one.
    pub fn is_trusted(&mut self, now: Time, club: Time) -> bool {
        if (now - club - std::mem::replace(&mut self.ahead_of_club, now - club)).abs() > Self::JUMP {
            self.doubted_until = club + Self::DOUBT;
        }
        club >= self.doubted_until
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEAT: Heartbeat = Heartbeat { wall: Time(1_000_000), club: Time(5_000), running: true, paused: false };

    #[test]
    fn club_time_follows_the_wall_only_while_running() {
        assert_eq!(BEAT.club_time_now(Time(1_002_000)), Time(7_000));
        assert_eq!(BEAT.stopped().club_time_now(Time(1_002_000)), Time(5_000));
    }

    #[test]
    fn a_jump_of_the_system_clock_moves_no_deadline() {
        for wall in [Time(0), Time(9_000_000_000)] {
            let next = BEAT.next(wall, Some(TimeDelta::seconds(1)));
            assert_eq!(next.club_time_now(wall), Time(6_000));
        }
    }

    #[test]
    fn no_part_of_a_pause_is_counted() {
        let second = Some(TimeDelta::seconds(1));
        let paused = BEAT.with_pause(true).next(Time(1_001_000), second);
        assert_eq!(paused.club_time_now(Time(1_001_500)), Time(5_000));
        let resumed = paused.with_pause(false).next(Time(1_002_000), second);
        assert_eq!((resumed.club, resumed.next(Time(1_003_000), second).club), (Time(5_000), Time(6_000)));
    }

    #[test]
    fn a_stall_is_not_counted() {
        assert_eq!(BEAT.next(Time(9_000_000), Some(TimeDelta::hours(2))).club, BEAT.club);
    }
}
