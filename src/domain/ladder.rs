//! A ladder's rules: who may challenge whom. Place 1 is the top.

use std::ops::RangeInclusive;

use chrono::TimeDelta;
use serde::Serialize;

use super::{board::BoardId, player::PlayerId, time::WallTime};
use crate::rules::Kind;

pub type Place = u32;

/// Both how many a player may challenge at a time, and how many may challenge them.
pub const CHALLENGES: usize = 3;
/// Between the end of a pair's game and their next.
pub const REST: TimeDelta = TimeDelta::days(7);
const REACH_IN_PLACES: u32 = 10;
const REACH_IN_PERCENT: u32 = 40;

/// One player on a ladder. All of it is public.
#[derive(Clone, Debug)]
pub struct Rung {
    pub place: Place,
    pub player: PlayerId,
    pub handle: String,
    pub rating: Option<f64>,
    pub away_until: Option<WallTime>,
    /// How many are challenging them now.
    pub challengers: usize,
}

#[derive(Clone, Debug)]
pub struct LadderGame {
    pub board: BoardId,
    pub number: i64,
    pub challenger: PlayerId,
    pub defender: PlayerId,
    /// The places from which they left the ladder during the game.
    pub challenger_left: Option<Place>,
    pub defender_left: Option<Place>,
    /// `None` while it is in play.
    pub rests_until: Option<WallTime>,
    /// The challenger's place before they won.
    pub climbed_from: Option<Place>,
    /// The place of whoever lost on time.
    pub dropped_from: Option<Place>,
}

/// A player on a ladder, with their games that are in play or that a pair is still resting from.
pub struct Climber {
    pub player: PlayerId,
    pub place: Place,
    pub games: Vec<LadderGame>,
}

/// Why someone cannot be challenged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Obstacle {
    Oneself,
    Playing { number: i64 },
    Below,
    OutOfReach,
    Resting { until: WallTime },
    Away { until: WallTime },
    FullyChallenged,
}

pub fn has_ladder(kind: &Kind) -> bool {
    kind.about.sides.contains(&2)
}

/// The places that can be challenged from this one. For the top it is empty.
pub fn reach(place: Place) -> RangeInclusive<Place> {
    let places = REACH_IN_PLACES.max(place.saturating_mul(REACH_IN_PERCENT) / 100);
    place.saturating_sub(places).max(1)..=place.saturating_sub(1)
}

impl Climber {
    pub fn challenges_left(&self) -> usize {
        let is_own = |game: &&LadderGame| game.challenger == self.player && game.rests_until.is_none();
        CHALLENGES.saturating_sub(self.games.iter().filter(is_own).count())
    }

    pub fn obstacle(&self, other: &Rung) -> Option<Obstacle> {
        if other.player == self.player {
            return Some(Obstacle::Oneself);
        }
        let shared = self.games.iter().filter(|game| [game.challenger, game.defender].contains(&other.player));
        if let Some(game) = shared.clone().find(|game| game.rests_until.is_none()) {
            return Some(Obstacle::Playing { number: game.number });
        }
        match (shared.filter_map(|game| game.rests_until).max(), other.away_until) {
            _ if other.place > self.place => Some(Obstacle::Below),
            _ if !reach(self.place).contains(&other.place) => Some(Obstacle::OutOfReach),
            (Some(until), _) => Some(Obstacle::Resting { until }),
            (_, Some(until)) => Some(Obstacle::Away { until }),
            _ => (other.challengers >= CHALLENGES).then_some(Obstacle::FullyChallenged),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reach_is_ten_places_or_forty_percent() {
        assert!(reach(1).is_empty());
        for (place, highest) in [(2, 1), (11, 1), (12, 2), (27, 17), (28, 17), (100, 60), (10_000, 6_000)] {
            assert_eq!(reach(place), highest..=place - 1);
        }
    }
}
