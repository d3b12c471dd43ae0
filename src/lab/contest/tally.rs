//! A match's results so far, and how sure they are.

use std::{cmp::Ordering, fmt};

/// The log-odds at which a sequential test is wrong one time in twenty.
const CONVINCING: f64 = 2.94;
/// Fewer rounds than this say too little about how much they vary.
const FEWEST_ROUNDS: usize = 16;

pub struct Tally {
    /// The games in a round, which share an opening.
    seats: usize,
    points: Vec<f64>,
}

impl Tally {
    pub fn new(seats: usize) -> Self {
        Self { seats, points: Vec::new() }
    }

    pub fn add(&mut self, result: Ordering) {
        self.points.push((f64::from(result as i8) + 1.0) / 2.0);
    }

    pub fn games(&self) -> usize {
        self.points.len()
    }

    /// A sequential probability ratio test, on whole rounds: is the player better by `elo`, or no better at all?
    /// `None` while it is too early to say.
    pub fn is_better_by(&self, elo: f64) -> Option<bool> {
        let rounds: Vec<_> = self.points.chunks_exact(self.seats).map(mean).collect();
        let (score, hoped) = (mean(&rounds), 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        let variance = mean(&rounds.iter().map(|round| (round - score).powi(2)).collect::<Vec<_>>());
        let log_odds = rounds.len() as f64 * (hoped - 0.5) * (2.0 * score - hoped - 0.5) / (2.0 * variance);
        (rounds.len() >= FEWEST_ROUNDS && log_odds.abs() > CONVINCING).then_some(log_odds > 0.0)
    }
}

/// Won, drawn and lost, and the score with its 95% Wilson interval.
impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [wins, draws, losses] = [1.0, 0.5, 0.0].map(|each| self.points.iter().filter(|&&won| won == each).count());
        let (score, spread) = (mean(&self.points), 1.96_f64.powi(2) / self.games() as f64);
        let margin = (spread * (score * (1.0 - score) + spread / 4.0)).sqrt();
        let [low, high] = [-margin, margin].map(|margin| 100.0 * (score + spread / 2.0 + margin) / (1.0 + spread));
        write!(out, "+{wins} ={draws} -{losses}, {:.1}% (95%: {low:.1} to {high:.1})", 100.0 * score)
    }
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::SmallRng};

    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        // Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263.
        let mut tally = Tally::new(2);
        (0..263).for_each(|game| tally.add(if game < 81 { Ordering::Greater } else { Ordering::Less }));
        assert_eq!(tally.to_string(), "+81 =0 -182, 30.8% (95%: 25.5 to 36.6)");
    }

    #[test]
    fn the_sequential_test_tells_a_better_player_from_an_equal_one() {
        let rng = &mut SmallRng::seed_from_u64(1);
        let mut accepts = |chance: f64| {
            let mut tally = Tally::new(2);
            loop {
                tally.add(if rng.random_bool(chance) { Ordering::Greater } else { Ordering::Less });
                if let Some(is_better) = tally.is_better_by(100.0) {
                    return is_better;
                }
            }
        };
        // A player who is 100 Elo better scores 64%.
        let [equal, better] = [0.5, 0.64].map(|chance| (0..100).filter(|_| accepts(chance)).count());
        assert!(equal <= 10 && better >= 90, "{equal} and {better} of 100");
    }
}
