//! The options of a tournament: its own, and those of its games.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use chrono_tz::Tz;
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{
    domain::{
        board::{CommonOptions, Proposal, Terms, explain},
        competition::{FEWEST_ENTRANTS, Format, MOST_ROUNDS, usual_rounds},
        limits,
        period::Period,
        time::WallTime,
    },
    rules::{Kind, Options},
    text::{
        nearest::nearest,
        phrase::{Phrase, say},
    },
};

const OWN: [&str; 5] = ["format", "double", "rounds", "places", "begins"];
const FORMATS: [&str; 4] = ["roundrobin", "swiss", "knockout", "league"];
/// The rounds of a Swiss without `-rounds=`, until it is known how many play.
const UNDECIDED: u32 = 0;

/// What the entrants agree to. It is stored as JSON, so a field that is added needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conditions {
    pub format: Format,
    /// It begins once this many have joined.
    pub places: Option<usize>,
    pub begins: Option<WallTime>,
    pub terms: Terms,
    /// Any that are drawn by lot are drawn once, so that all boards are alike.
    pub options: Options,
}

/// What the meaning of the options depends on.
#[derive(Clone, Copy)]
pub struct Host {
    pub now: WallTime,
    /// The organiser's.
    pub zone: Tz,
    pub shortest_clock: Period,
}

impl Conditions {
    pub fn read(kind: &'static Kind, words: &[String], host: Host, rng: &mut dyn Rng) -> Result<Self, Phrase> {
        let (own, others) = CommonOptions::take(&OWN, words);
        let Proposal { mut terms, options, players, .. } =
            Proposal::read(kind, &others, host.shortest_clock, rng).map_err(with_own_options)?;
        if !kind.about.sides.contains(&2) || players.is_some_and(|players| players != 2) {
            return Err(say!(tournament_not_for_two));
        }
        let mut game = kind.start(2, &options).map_err(|error| explain(kind, error))?;
        terms.unrated |= !game.is_fair_start() || !terms.opening.is_empty();
        terms.opening = terms.opening.play(&mut game)?;
        game.advance();
        if game.outcome().is_some() {
            return Err(say!(over_before_it_starts));
        }
        let format = read_format(&own)?;
        let places = own.value("places")?.map(|typed| read_places(typed, format)).transpose()?;
        let begins = own.value("begins")?.map(|typed| read_beginning(typed, host)).transpose()?;
        Ok(Self { format, places, begins, terms, options })
    }

    pub fn most_entrants(&self) -> usize {
        self.places.unwrap_or(self.format.most_entrants())
    }

    /// The rounds of a Swiss, once they are known.
    pub fn rounds(&self) -> Option<u32> {
        if let Format::Swiss { rounds } = self.format {
            Some(rounds).filter(|&rounds| rounds != UNDECIDED)
        } else {
            None
        }
    }

    /// Fixes the rounds of a Swiss. There are no more than it takes for everyone to meet.
    pub fn fit_to(&mut self, entrants: usize) {
        let (wanted, most) = (self.rounds(), u32::try_from(entrants.next_multiple_of(2) - 1).unwrap_or(u32::MAX));
        if let Format::Swiss { rounds } = &mut self.format {
            *rounds = wanted.unwrap_or_else(|| usual_rounds(entrants)).min(most);
        }
    }
}

/// A challenge knows nothing of a tournament's options, so it cannot suggest them.
fn with_own_options(why: Phrase) -> Phrase {
    let name = why.facts["name"].as_str().filter(|_| why.name == "unknown_option");
    let Some(name) = name else { return why };
    say!(tournament_unknown_option, name, nearest = nearest(name, OWN).or(why.facts["nearest"].as_str()))
}

fn read_format(own: &CommonOptions) -> Result<Format, Phrase> {
    let read_rounds = |typed: &str| typed.parse().ok().filter(|rounds| (1..=MOST_ROUNDS).contains(rounds));
    let rounds =
        own.value("rounds")?.map(|typed| read_rounds(typed).ok_or_else(|| say!(bad_rounds, most = MOST_ROUNDS)));
    let name = own.value("format")?.unwrap_or(FORMATS[0]).replace(['-', '_'], "");
    match (name.as_str(), own.flag("double")?, rounds.transpose()?) {
        (name, ..) if !FORMATS.contains(&name) => Err(say!(bad_format, nearest = nearest(name, FORMATS))),
        ("roundrobin", double, None) => Ok(Format::RoundRobin { double }),
        ("swiss", false, rounds) => Ok(Format::Swiss { rounds: rounds.unwrap_or(UNDECIDED) }),
        ("knockout", false, None) => Ok(Format::Knockout),
        ("league", false, None) => Ok(Format::League),
        ("roundrobin", ..) | (_, false, _) => Err(say!(rounds_need_swiss)),
        (_, true, _) => Err(say!(double_needs_round_robin)),
    }
}

fn read_places(typed: &str, format: Format) -> Result<usize, Phrase> {
    let (fewest, most) = (FEWEST_ENTRANTS, format.most_entrants());
    let places = typed.parse().ok().filter(|places| (fewest..=most).contains(places));
    places.ok_or_else(|| say!(bad_places, fewest, most, format = format.name()))
}

/// `7d`, `2027-03-01` for the start of that day, or `2027-03-01T18:00`.
fn read_beginning(typed: &str, Host { now, zone, .. }: Host) -> Result<WallTime, Phrase> {
    let day = NaiveDate::parse_from_str(typed, "%Y-%m-%d").map(|day| day.and_time(NaiveTime::MIN));
    let local = day.or_else(|_| NaiveDateTime::parse_from_str(typed, "%Y-%m-%dt%H:%M")).ok();
    // Where the clocks go forward, the hour that was asked for may not exist.
    let in_zone = |local: NaiveDateTime| {
        let an_hour_on = || local.checked_add_signed(chrono::TimeDelta::hours(1))?.and_local_timezone(zone).earliest();
        local.and_local_timezone(zone).earliest().or_else(an_hour_on)
    };
    let date = local.and_then(in_zone).map(|time| WallTime::from(time.to_utc()));
    let begins = date.or_else(|| Some(now + typed.parse::<Period>().ok()?.delta()));
    let example = (now + chrono::TimeDelta::days(14)).utc().date_naive().to_string();
    let (is_past, days) = (begins.is_some_and(|begins| begins <= now), limits::TOURNAMENT_NOTICE.num_days());
    begins
        .filter(|&begins| !is_past && begins <= now + limits::TOURNAMENT_NOTICE)
        .ok_or_else(|| say!(bad_beginning, is_past, days, example))
}
