//! Discards for the best count over all starters, and plays for the most points less the likely answer.

use rand::rngs::SmallRng;

use super::{Count, Cribbage, KEPT, LIMIT, Phase, sum};
use crate::{
    games::family::{
        cards::{self, Cards},
        tabletop::{choose, thought},
    },
    rules::{Card, Rules},
    search::{Effort, Strategy, Thought},
};

/// The other two cards of a crib add to what two cards make with the starter.
const IN_A_CRIB: f32 = 1.2;

impl Strategy for Cribbage {
    fn think(game: &Self, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        let worth = |chosen: Cards| match chosen.iter().next() {
            Some(card) if game.phase == Phase::Play => game.worth_of_play(card, effort.schooled),
            _ => game.worth_of_discard(chosen, effort.schooled),
        };
        let best = choose(game.moves().into_iter().map(|chosen| (chosen, worth(chosen))), 3.0, effort, rng)?;
        let lead = f32::from(game.scores[game.mover()]) - f32::from(game.scores[game.mover().opponent()]);
        Some(thought(game.write(&best), lead, 18.0))
    }
}

impl Cribbage {
    fn worth_of_discard(&self, two: Cards, minds_the_crib: bool) -> f32 {
        let (me, starters) = (self.mover(), self.pack());
        let mean = |hand: Cards| {
            let points: u16 = starters.iter().map(|starter| Count::of_hand(hand, starter, false).total()).sum();
            f32::from(points) / starters.len() as f32
        };
        let crib = if minds_the_crib { IN_A_CRIB * mean(two) } else { 0.0 };
        mean(self.held(me) - two) + if me == self.dealer { crib } else { -crib }
    }

    /// The opponent is taken to answer with the best card that they hold.
    fn worth_of_play(&self, card: Card, looks_ahead: bool) -> f32 {
        let series = [&self.series[..], &[card]].concat();
        // High cards go first, since low ones make the go.
        let worth = f32::from(Count::of_play(&series).total()) + f32::from(cards::value(card)) / 100.0;
        if !looks_ahead || self.has_said_go {
            return worth;
        }
        let (unseen, holds) = (self.pack(), KEPT - self.round.played[self.mover().opponent()].len());
        let answers = unseen.iter().filter(|&answer| sum(&series) + cards::value(answer) <= LIMIT);
        let scores: Vec<_> = answers.map(|answer| Count::of_play(&[&series[..], &[answer]].concat()).total()).collect();
        let chance_of = |least: u16| {
            let share = scores.iter().filter(|&&points| points >= least).count() as f32 / unseen.len() as f32;
            1.0 - (1.0 - share).powi(holds as i32)
        };
        worth - (1..=scores.iter().copied().max().unwrap_or(0)).map(chance_of).sum::<f32>()
    }
}
