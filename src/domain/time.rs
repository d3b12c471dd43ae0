//! Instants, and the club's own time, which stands still while the server cannot do its job.

use std::ops::{Add, Sub};

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

macro_rules! instant {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub i64);

        impl Add<TimeDelta> for $name {
            type Output = Self;

            fn add(self, delta: TimeDelta) -> Self {
                Self(self.0.saturating_add(delta.num_milliseconds()))
            }
        }

        impl Sub<TimeDelta> for $name {
            type Output = Self;

            fn sub(self, delta: TimeDelta) -> Self {
                self + -delta
            }
        }

        impl Sub for $name {
            type Output = TimeDelta;

            fn sub(self, earlier: Self) -> TimeDelta {
                TimeDelta::milliseconds(self.0 - earlier.0)
            }
        }
    };
}

instant! {
    /// By the system clock, in milliseconds since 1970.
    WallTime
}

instant! {
    /// Milliseconds that stand still during an outage. It is no date: only a [`Heartbeat`] relates it to one.
    ClubTime
}

impl WallTime {
    pub fn utc(self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.0).unwrap_or_default()
    }
}

impl From<DateTime<Utc>> for WallTime {
    fn from(time: DateTime<Utc>) -> Self {
        Self(time.timestamp_millis())
    }
}

/// A time as the operator is shown it.
pub fn stamp(time: DateTime<Utc>) -> String {
    time.format("%Y-%m-%d %H:%M:%S UTC").to_string()
}

/// Every deadline is kept in club time. That advances only from one complete fetch to the next, and only while mail
/// can be sent, so an outage or a jump of the system clock is given back to all boards without touching any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heartbeat {
    /// When the last complete fetch began.
    pub wall: WallTime,
    /// The club time then. Nothing is due until this has passed it.
    pub club: ClubTime,
    pub running: bool,
    /// By the operator. The beats go on, and club time does not.
    pub paused: bool,
}

impl Heartbeat {
    /// A longer gap between beats means that the server was stalled.
    pub const LONGEST_GAP: TimeDelta = TimeDelta::seconds(90);

    /// The club time of a past instant. Any doubt makes it earlier, which favours the player.
    pub fn club_time_of(self, wall: WallTime) -> ClubTime {
        let ran = if self.is_counting() { Self::LONGEST_GAP } else { TimeDelta::zero() };
        self.club + (wall - self.wall).min(ran)
    }

    pub fn club_time_now(self, now: WallTime) -> ClubTime {
        self.club_time_of(now).max(self.club)
    }

    /// The next beat, after `healthy` time of unbroken service, if there was any.
    pub fn next(self, wall: WallTime, healthy: Option<TimeDelta>) -> Self {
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
    doubted_until: ClubTime,
}

impl Calendar {
    const JUMP: TimeDelta = TimeDelta::hours(1);
    const DOUBT: TimeDelta = TimeDelta::hours(1);

    pub fn at(heartbeat: Heartbeat) -> Self {
        Self { ahead_of_club: lead(heartbeat.wall, heartbeat.club), doubted_until: ClubTime(i64::MIN) }
    }

    /// A long stop of the server looks like a jump, and is treated as one.
    pub fn is_trusted(&mut self, now: WallTime, club: ClubTime) -> bool {
        let ahead = lead(now, club);
        if (ahead - std::mem::replace(&mut self.ahead_of_club, ahead)).abs() > Self::JUMP {
            self.doubted_until = club + Self::DOUBT;
        }
        club >= self.doubted_until
    }
}

/// How far the system clock is ahead. Only a change in this means anything.
fn lead(wall: WallTime, club: ClubTime) -> TimeDelta {
    TimeDelta::milliseconds(wall.0 - club.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEAT: Heartbeat =
        Heartbeat { wall: WallTime(1_000_000), club: ClubTime(5_000), running: true, paused: false };

    #[test]
    fn club_time_follows_the_wall_only_while_running() {
        assert_eq!(BEAT.club_time_now(WallTime(1_002_000)), ClubTime(7_000));
        assert_eq!(BEAT.stopped().club_time_now(WallTime(1_002_000)), ClubTime(5_000));
    }

    #[test]
    fn a_jump_of_the_system_clock_moves_no_deadline() {
        for wall in [WallTime(0), WallTime(9_000_000_000)] {
            let next = BEAT.next(wall, Some(TimeDelta::seconds(1)));
            assert_eq!(next.club_time_now(wall), ClubTime(6_000));
        }
    }

    #[test]
    fn no_part_of_a_pause_is_counted() {
        let second = Some(TimeDelta::seconds(1));
        let paused = BEAT.with_pause(true).next(WallTime(1_001_000), second);
        assert_eq!(paused.club_time_now(WallTime(1_001_500)), ClubTime(5_000));
        let resumed = paused.with_pause(false).next(WallTime(1_002_000), second);
        assert_eq!((resumed.club, resumed.next(WallTime(1_003_000), second).club), (ClubTime(5_000), ClubTime(6_000)));
    }

    #[test]
    fn a_stall_is_not_counted() {
        assert_eq!(BEAT.next(WallTime(9_000_000), Some(TimeDelta::hours(2))).club, BEAT.club);
    }
}
