//! What has gone wrong with each engine lately.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

/// A failure is shown for this long, so that one that comes and goes is seen too.
const REMEMBERED: Duration = Duration::from_hours(24);
/// An engine that kept everyone waiting in vain is not asked for this many times as long.
const REST: u32 = 10;

#[derive(Default)]
pub struct FailureLog(BTreeMap<String, Failures>);

struct Failures {
    count: u32,
    latest: String,
    at: Instant,
    rest: Duration,
    has_recovered: bool,
}

impl FailureLog {
    /// `overrun` is how much longer it took than a move should.
    pub fn note_failure(&mut self, name: &str, why: String, overrun: Duration, now: Instant) {
        let count = self.0.get(name).filter(|earlier| earlier.is_recent(now)).map_or(0, |earlier| earlier.count);
        let failures = Failures {
            count: count.saturating_add(1),
            latest: why,
            at: now,
            rest: overrun * REST,
            has_recovered: false,
        };
        self.0.insert(name.into(), failures);
    }

    pub fn note_success(&mut self, name: &str) {
        if let Some(failures) = self.0.get_mut(name) {
            failures.has_recovered = true;
        }
    }

    pub fn is_resting(&self, name: &str, now: Instant) -> bool {
        self.0.get(name).is_some_and(|failures| now < failures.at + failures.rest)
    }

    /// A sentence for each engine, for the operator.
    pub fn describe(&self, now: Instant) -> impl Iterator<Item = String> {
        self.0.iter().filter(move |(_, failures)| failures.is_recent(now)).map(|(name, failures)| {
            let Failures { count, latest, has_recovered, .. } = failures;
            let often = if *count == 1 { "once".into() } else { format!("{count} times, most recently") };
            let since = if *has_recovered { "it has answered well since" } else { "`turnpost check` may say more" };
            format!("{name} failed {often}: {latest}; a built-in bot stood in, and {since}")
        })
    }
}

impl Failures {
    fn is_recent(&self, now: Instant) -> bool {
        now < self.at + REMEMBERED
    }
}
