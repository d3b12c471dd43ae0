//! Says whatever is likeliest to be true, given its own dice. Among bids that are safe enough it picks by lot, so that
//! they say little about those dice.

use rand::rngs::SmallRng;

use super::{Bid, LiarsDice, Move};
use crate::{
    games::family::tabletop::{choose, thought},
    rules::{Rules, Side},
    search::{Effort, Strategy, Thought},
};

const SAFE_ENOUGH: f32 = 0.8;
/// A false bid may go uncalled, but a false call always costs a die.
const MAY_PASS: f32 = 0.1;
/// The chance that an unseen die counts, and the same in the cup of someone who has bid that face.
const COUNTS: f32 = 1.0 / 3.0;
const COUNTS_IF_BID: f32 = 0.42;

impl Strategy for LiarsDice {
    fn think(game: &Self, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        let truth = |bid| game.chance_of(bid, effort.schooled);
        let worth = |mv| match mv {
            Move::Bid(bid) => truth(bid).min(SAFE_ENOUGH) * (1.0 + MAY_PASS),
            Move::Liar => 1.0 - game.last_bid().map_or(1.0, truth),
        };
        let best = choose(game.main_moves().into_iter().map(|mv| (mv, worth(mv))), 0.5, effort, rng)?;
        let others = Side::enumerate(&game.counts).filter(|&(side, _)| side != game.side);
        let lead = game.counts[game.side] as f32 - *others.map(|(_, count)| count).max()? as f32;
        Some(thought(game.write(&best), lead, 1.5))
    }
}

impl LiarsDice {
    /// That a bid is true, as the side to move sees it.
    fn chance_of(&self, bid: Bid, heeds_bids: bool) -> f32 {
        // The chance of each number of unseen dice that count.
        let mut chances = vec![1.0];
        for (side, &count) in Side::enumerate(&self.counts).filter(|&(side, _)| side != self.side) {
            let has_bid = self.bids.iter().any(|&(bidder, earlier)| bidder == side && earlier.face == bid.face);
            let counts = if heeds_bids && has_bid { COUNTS_IF_BID } else { COUNTS };
            for _ in 0..count {
                let (same, one_more) = (chances.iter().chain(&[0.0]), [0.0].iter().chain(&chances));
                chances = same.zip(one_more).map(|(same, more)| same * (1.0 - counts) + more * counts).collect();
            }
        }
        chances.iter().skip(bid.count.saturating_sub(bid.found_in(&self.cups[self.side]))).sum()
    }
}
