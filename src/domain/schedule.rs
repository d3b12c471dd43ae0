//! A tournament that recurs. Each edition is a tournament of its own, named `NAME-1`, `NAME-2` and so on.

use std::{fmt, str::FromStr};

use chrono::{Days, Months};

use super::time::WallTime;
use crate::rules::Kind;

#[derive(Clone)]
pub struct Schedule {
    pub name: String,
    pub kind: &'static Kind,
    /// As an organiser would type them. They are read anew for each edition, so `-begins=` counts from its opening.
    pub options: Vec<String>,
    pub every: Interval,
    /// Each opening is a whole number of intervals after this, so a late one or a short month shifts no other.
    pub anchor: WallTime,
    /// The number of the latest.
    pub edition: u32,
    pub due: WallTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interval {
    Days(u32),
    Months(u32),
}

const NAMED: [(&str, Interval); 4] = [
    ("week", Interval::Days(7)),
    ("month", Interval::Months(1)),
    ("quarter", Interval::Months(3)),
    ("year", Interval::Months(12)),
];

#[derive(Debug, thiserror::Error)]
#[error("write week, month, quarter, year, or from 1 to 365 days, such as 14d")]
pub struct NotAnInterval;

impl Schedule {
    pub fn name_of(&self, edition: u32) -> String {
        format!("{}-{edition}", self.name)
    }
}

impl Interval {
    /// The first of `anchor` and the times a whole number of intervals after it that is later than `now`.
    pub fn next(self, anchor: WallTime, now: WallTime) -> WallTime {
        let after = |intervals: u32| match self {
            Self::Days(days) => anchor.utc().checked_add_days(Days::new(days.checked_mul(intervals)?.into())),
            Self::Months(months) => anchor.utc().checked_add_months(Months::new(months.checked_mul(intervals)?)),
        };
        (0..).map_while(after).map(WallTime::from).find(|&time| time > now).unwrap_or(WallTime(i64::MAX))
    }
}

impl FromStr for Interval {
    type Err = NotAnInterval;

    fn from_str(text: &str) -> Result<Self, NotAnInterval> {
        let unit = text.strip_suffix("ly").unwrap_or(text);
        let named = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit)).map(|&(_, interval)| interval);
        let days = || text.strip_suffix('d')?.parse().ok().filter(|days| (1..=365).contains(days));
        named.or_else(|| days().map(Self::Days)).ok_or(NotAnInterval)
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (NAMED.iter().find(|(_, named)| named == self), self) {
            (Some((name, _)), _) => out.write_str(name),
            (None, Self::Days(days)) => write!(out, "{days}d"),
            (None, Self::Months(months)) => write!(out, "{months} months"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(date: &str) -> WallTime {
        format!("{date}T09:00:00Z").parse::<chrono::DateTime<chrono::Utc>>().unwrap().into()
    }

    #[test]
    fn openings_keep_to_their_day_through_short_months_and_outages() {
        for (every, now, next) in [
            ("month", "2027-01-01", "2027-01-31"),
            ("month", "2027-01-31", "2027-02-28"),
            ("month", "2027-02-28", "2027-03-31"),
            ("quarter", "2027-09-09", "2027-10-31"),
            ("week", "2027-03-03", "2027-03-07"),
            ("10d", "2027-02-10", "2027-02-20"),
        ] {
            let interval: Interval = every.parse().unwrap();
            assert_eq!((interval.next(day("2027-01-31"), day(now)), interval.to_string()), (day(next), every.into()));
        }
        assert!(["", "0d", "366d", "1m", "often"].iter().all(|junk| junk.parse::<Interval>().is_err()));
        assert_eq!(
            ["weekly", "monthly"].map(|typed| typed.parse::<Interval>().unwrap().to_string()),
            ["week", "month"]
        );
    }
}
