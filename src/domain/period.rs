//! Lengths of time as people write them: `90s`, `5m`, `12h`, `7d`.

use std::{fmt, str::FromStr};

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};

const UNITS: [(&str, u32); 4] = [("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Period {
    seconds: u32,
}

#[derive(Debug, thiserror::Error)]
#[error("not a duration; write a number with s, m, h or d, such as 90s or 7d")]
pub struct NotAPeriod;

impl Period {
    pub const fn seconds(seconds: u32) -> Self {
        Self { seconds }
    }

    pub const fn days(days: u32) -> Self {
        Self::seconds(days.saturating_mul(86_400))
    }

    /// How many of the largest unit that measures it whole, and that unit's name.
    pub fn in_largest_unit(self) -> (u32, &'static str) {
        let (unit, size) = UNITS.into_iter().find(|&(_, size)| self.seconds.is_multiple_of(size)).unwrap_or(UNITS[3]);
        (self.seconds / size, unit)
    }

    pub fn delta(self) -> TimeDelta {
        TimeDelta::seconds(self.seconds.into())
    }
}

impl FromStr for Period {
    type Err = NotAPeriod;

    fn from_str(text: &str) -> Result<Self, NotAPeriod> {
        let text = text.trim().to_ascii_lowercase();
        let seconds = UNITS
            .iter()
            .find_map(|&(unit, size)| text.strip_suffix(unit.get(..1)?)?.parse::<u32>().ok()?.checked_mul(size));
        seconds.map(Self::seconds).ok_or(NotAPeriod)
    }
}

impl fmt::Display for Period {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (count, unit) = self.in_largest_unit();
        write!(out, "{count}{unit:.1}")
    }
}

impl TryFrom<String> for Period {
    type Error = NotAPeriod;

    fn try_from(text: String) -> Result<Self, NotAPeriod> {
        text.parse()
    }
}

impl From<Period> for String {
    fn from(period: Period) -> Self {
        period.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_prints_in_its_largest_whole_unit() {
        for (typed, printed) in [("48H", "2d"), ("100s", "100s"), ("120s", "2m")] {
            assert_eq!(typed.parse::<Period>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn junk_and_overflow_are_refused() {
        for typed in ["", "7", "d", "-1d", "1.5h", "99999999d"] {
            assert!(typed.parse::<Period>().is_err(), "{typed:?}");
        }
    }
}
