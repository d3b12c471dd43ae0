//! Ratings: Glicko-2 between two players, and Weng-Lin on the same scale among more.

use std::cmp::Ordering;

use skillratings::{
    MultiTeamOutcome, Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    ByPoints,
    ByRating,
}

/// One player's results in one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl Default for Standing {
    fn default() -> Self {
        Self { rating: 1500.0, deviation: 350.0, volatility: 0.06, won: 0, drawn: 0, lost: 0 }
    }
}

/// The part of a standing that says how well someone plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
}

/// What one game did to one player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingChange {
    pub before: Skill,
    pub after: Skill,
}

impl Standing {
    pub fn skill(self) -> Skill {
        Skill { rating: self.rating, deviation: self.deviation, volatility: self.volatility }
    }

    /// This standing less one game, or `None` if it was the only one. If others have been rated since, they stand,
    /// and only the points are taken back.
    pub fn without(mut self, change: Option<RatingChange>, places: &[usize], seat: usize) -> Option<Self> {
        let count = self.count_for(places, seat);
        *count = count.saturating_sub(1);
        let Skill { rating, deviation, volatility } = match change {
            Some(RatingChange { before, after }) if after == self.skill() => before,
            Some(RatingChange { before, after }) => {
                Skill { rating: self.rating - (after.rating - before.rating), ..self.skill() }
            }
            None => self.skill(),
        };
        (self.won + self.drawn + self.lost > 0).then_some(Self { rating, deviation, volatility, ..self })
    }

    fn count_for(&mut self, places: &[usize], seat: usize) -> &mut u32 {
        match places[seat] {
            0 if places.iter().filter(|&&place| place == 0).count() > 1 => &mut self.drawn,
            0 => &mut self.won,
            _ => &mut self.lost,
        }
    }
}

/// The standings after a game in which each seat took the given place.
pub fn rate(before: &[Standing], places: &[usize]) -> Vec<Standing> {
    let mut after = match (before, places) {
        (&[one, other], [first, second]) => between_two([one, other], first.cmp(second)),
        _ => among_many(before, places),
    };
    for (seat, standing) in after.iter_mut().enumerate() {
        *standing.count_for(places, seat) += 1;
    }
    after
}

fn between_two(before: [Standing; 2], order: Ordering) -> Vec<Standing> {
    let outcome = match order {
        Ordering::Less => Outcomes::WIN,
        Ordering::Equal => Outcomes::DRAW,
        Ordering::Greater => Outcomes::LOSS,
    };
    let [one, other] =
        before.map(|Standing { rating, deviation, volatility, .. }| Glicko2Rating { rating, deviation, volatility });
    let after: [_; 2] = glicko2(&one, &other, &outcome, &Glicko2Config::new()).into();
    let updated =
        |(old, Glicko2Rating { rating, deviation, volatility })| Standing { rating, deviation, volatility, ..old };
    before.into_iter().zip(after).map(updated).collect()
}

fn among_many(before: &[Standing], places: &[usize]) -> Vec<Standing> {
    // Half the starting deviation, as in Weng and Lin's own scale.
    let config = WengLinConfig { beta: Standing::default().deviation / 2.0, ..WengLinConfig::new() };
    let teams: Vec<_> =
        before.iter().map(|old| [WengLinRating { rating: old.rating, uncertainty: old.deviation }]).collect();
    let ranked: Vec<_> =
        teams.iter().zip(places).map(|(team, &place)| (&team[..], MultiTeamOutcome::new(place))).collect();
    let after = weng_lin_multi_team(&ranked, &config).into_iter().flatten();
    before
        .iter()
        .zip(after)
        .map(|(&old, new)| Standing { rating: new.rating, deviation: new.uncertainty, ..old })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Worked from steps 2 to 8 of Glickman's "Example of the Glicko-2 system".
    #[test]
    fn a_first_win_between_newcomers_is_worth_162_points() {
        let after = rate(&[Standing::default(); 2], &[1, 0]);
        let rounded = |standing: Standing| (standing.rating.round(), standing.deviation.round(), standing.won);
        assert_eq!([rounded(after[0]), rounded(after[1])], [(1338.0, 290.0, 0), (1662.0, 290.0, 1)]);
    }

    #[test]
    fn among_four_equals_ratings_follow_places() {
        let after = rate(&[Standing::default(); 4], &[3, 0, 1, 1]);
        assert!(after[1].rating > 1500.0 && after[0].rating < 1500.0);
        assert_eq!(after[2], after[3]);
    }
}
