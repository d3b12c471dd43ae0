//! A player and their settings.

use std::collections::BTreeMap;

use chrono::{Datelike, Days, TimeDelta};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

use super::ids::LetterId;
pub use super::ids::PlayerId;
use crate::{
    domain::{address::Address, limits, time::WallTime},
    text::phrase::{Phrase, say},
};

#[derive(Clone, Debug)]
pub struct Player {
    pub id: PlayerId,
    pub handle: String,
    /// Where their mail goes: the address they last wrote from, among those that take mail.
    pub address: Option<Address>,
    /// They have answered us. Until then they are a newcomer, whom someone else has named.
    pub proved: bool,
    /// The level, for a computer player. For an outside engine, it is that of the bot that stands in.
    pub bot: Option<u8>,
    pub banned: bool,
    /// An argon2 hash.
    pub password: Option<String>,
    /// The keys of letters up to this one are revoked.
    pub revoked_through: LetterId,
    pub settings: Settings,
    pub vacation: Vacation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: Option<String>,
    /// Its code. Without one, they read the club's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    pub timezone: String,
    pub receipts: bool,
    /// When the next digest is due, if they take one.
    pub next_digest: Option<WallTime>,
    pub broadcasts: bool,
    pub style: Style,
    /// Their dice are thrown without asking whether they would rather double.
    pub autoroll: bool,
    /// Whether the website has a page about them.
    pub page: bool,
    /// By game, the most boards at once beyond which challenges are declined.
    pub board_limits: BTreeMap<String, usize>,
}

/// A change to the settings.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Name(Option<String>),
    /// As it was typed.
    Language(String),
    Timezone(chrono_tz::Tz),
    Receipts(bool),
    Digest(bool),
    Broadcasts(bool),
    Autoroll(bool),
    Page(bool),
    Style(Style),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    #[default]
    Rich,
    Plain,
    Classic,
    /// For screen readers: the position in words.
    Spoken,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vacation {
    pub until: Option<WallTime>,
    year: i32,
    seconds_taken: i64,
}

impl Player {
    /// The name in the configuration, if this is or once was an outside engine.
    pub fn engine(&self) -> Option<&str> {
        self.bot.filter(|level| self.handle != format!("bot{level}")).map(|_| self.handle.as_str())
    }

    /// When something next happens to this player by itself.
    pub fn due(&self) -> Option<WallTime> {
        self.vacation.until.into_iter().chain(self.settings.next_digest).min()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: None,
            language: None,
            timezone: "UTC".into(),
            receipts: true,
            next_digest: None,
            broadcasts: false,
            autoroll: false,
            page: true,
            style: Style::Rich,
            board_limits: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn zone(&self) -> Tz {
        self.timezone.parse().unwrap_or(Tz::UTC)
    }

    /// `Fri 1 Jan 09:15 CET`.
    pub fn local_time(&self, time: WallTime) -> Phrase {
        say!(moment, at = time, zone = self.timezone)
    }

    /// The first eight in the morning after `now`, when digests go out.
    pub fn next_morning(&self, now: WallTime) -> WallTime {
        let today = now.utc().with_timezone(&self.zone()).date_naive();
        let eight = |days| (today + Days::new(days)).and_hms_opt(8, 0, 0)?.and_local_timezone(self.zone()).earliest();
        let mut mornings = (0..=2).filter_map(eight).map(|morning| WallTime::from(morning.to_utc()));
        mornings.find(|&morning| morning > now).unwrap_or(now + TimeDelta::days(1))
    }
}

impl Vacation {
    /// Whole days, but an hour spent on a change of mind does not cost one.
    pub fn days_left(&self, now: WallTime) -> u32 {
        let used = (self.taken(now) + TimeDelta::hours(23)).num_days();
        limits::VACATION_DAYS_PER_YEAR.saturating_sub(used.try_into().unwrap_or(0))
    }

    /// The days count against the year in which the vacation begins.
    pub fn begin(&mut self, days: u32, now: WallTime) {
        let length = TimeDelta::days(days.into());
        let seconds_taken = (self.taken(now) + length).num_seconds();
        *self = Self { until: Some(now + length), year: now.utc().year(), seconds_taken };
    }

    /// What was not used comes back.
    pub fn end(&mut self, now: WallTime) {
        self.seconds_taken -= self.until.take().map_or(0, |until| (until - now).num_seconds().max(0));
    }

    fn taken(&self, now: WallTime) -> TimeDelta {
        TimeDelta::seconds(if self.year == now.utc().year() { self.seconds_taken } else { 0 })
    }
}
