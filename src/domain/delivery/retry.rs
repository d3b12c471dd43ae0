//! When a letter that failed is tried again.

use chrono::TimeDelta;

/// RFC 5321 §4.5.4.1.
pub const GIVE_UP: TimeDelta = TimeDelta::days(5);
/// A relay may itself try for five days before it returns a letter.
pub const COPY_LIFE: TimeDelta = TimeDelta::days(7);
/// For one address. Each letter that is sent again costs quota, and its reader can forge the bounce.
pub const BETWEEN_RESENDS: TimeDelta = TimeDelta::minutes(15);

/// For trouble that may pass at any moment.
pub fn short_pause(earlier_failures: u32) -> TimeDelta {
    (TimeDelta::seconds(5) * 3_i32.pow(earlier_failures.min(10))).min(TimeDelta::hours(4))
}

/// For trouble that someone has to mend.
pub fn long_pause(earlier_failures: u32) -> TimeDelta {
    (BETWEEN_RESENDS * 4_i32.pow(earlier_failures.min(10))).min(TimeDelta::days(1))
}
