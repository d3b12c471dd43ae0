//! Any fixed way of bidding is beaten by bidding one more. So each round is solved as a game of its own, by regret
//! matching, and the bid is drawn by lot from the solution.

use rand::{RngExt, rngs::SmallRng, seq::IndexedRandom};

use super::Goofspiel;
use crate::{
    games::family::tabletop::thought,
    search::{Effort, Strategy, Thought},
};

/// How often the opponent is taken to bid without thinking.
const CARELESS: f32 = 0.5;
const MOST_PASSES: u64 = 2000;

impl Strategy for Goofspiel {
    fn think(game: &Self, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        let (me, prize) = (game.mover(), f32::from(game.prize?));
        let (own, other) = (&game.hands[me], &game.hands[me.opponent()]);
        let to_come = game.prizes_to_come.iter().copied().map(f32::from).sum::<f32>();
        let worth = |bid: u8, answer: u8| prize * sign(bid, answer) + to_come * edge(own, bid, other, answer);
        let worths: Vec<Vec<_>> =
            own.iter().map(|&bid| other.iter().map(|&answer| worth(bid, answer)).collect()).collect();
        let passes = (effort.budget.left() / 1000).clamp(1, MOST_PASSES);
        let weighted: Vec<_> = own.iter().zip(solve(&worths, passes)).collect();
        let is_careless = rng.random_ratio(effort.error.clamp(0, 100).pow(2) as u32, 15_000);
        let bid = if is_careless { own.choose(rng)? } else { weighted.choose_weighted(rng, |bid| bid.1).ok()?.0 };
        let lead = f32::from(game.scores[me]) - f32::from(game.scores[me.opponent()]);
        Some(thought(bid.to_string(), lead, 1.0 + (prize + to_come) / 3.0))
    }
}

fn sign(one: u8, other: u8) -> f32 {
    f32::from(one.cmp(&other) as i8)
}

/// How much more often one hand beats the other than loses to it, once these two cards are spent.
fn edge(own: &[u8], bid: u8, other: &[u8], answer: u8) -> f32 {
    let against = |card: u8| other.iter().filter(|&&each| each != answer).map(|&each| sign(card, each)).sum::<f32>();
    own.iter().filter(|&&card| card != bid).map(|&card| against(card)).sum::<f32>()
        / (own.len() - 1).pow(2).max(1) as f32
}

/// A weight for each row of a square of worths, whose column the opponent picks.
fn solve(worths: &[Vec<f32>], passes: u64) -> Vec<f32> {
    let size = worths.len();
    let (mut own, mut other, mut weights) = (vec![0.0; size], vec![0.0; size], vec![0.0; size]);
    for pass in 1..=passes {
        let answers = chances(&other);
        let answer = |column: usize| CARELESS / size as f32 + (1.0 - CARELESS) * answers[column];
        regret(&mut own, |row| (0..size).map(|column| answer(column) * worths[row][column]).sum());
        let bids = chances(&own);
        regret(&mut other, |column| (0..size).map(|row| -bids[row] * worths[row][column]).sum());
        weights.iter_mut().zip(bids).for_each(|(weight, chance)| *weight += pass as f32 * chance);
    }
    weights
}

/// Adds to each choice how much better it would have done than the present mixture.
fn regret(regrets: &mut [f32], worth: impl Fn(usize) -> f32) {
    let worths: Vec<_> = (0..regrets.len()).map(worth).collect();
    let mean: f32 = chances(regrets).iter().zip(&worths).map(|(chance, worth)| chance * worth).sum();
    regrets.iter_mut().zip(worths).for_each(|(regret, worth)| *regret = (*regret + worth - mean).max(0.0));
}

fn chances(regrets: &[f32]) -> Vec<f32> {
    let sum: f32 = regrets.iter().sum();
    regrets.iter().map(|regret| if sum > 0.0 { regret / sum } else { 1.0 / regrets.len() as f32 }).collect()
}
