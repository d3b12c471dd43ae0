//! Keeps the hand with the least deadwood and the most ways to lessen it, and knocks as soon as it can.

use rand::rngs::SmallRng;

use super::{Discard, GinRummy, Move, Phase, melds::deadwood};
use crate::{
    games::family::{
        cards::{self, Cards},
        tabletop::{choose, thought},
    },
    rules::{Card, Rules},
    search::{Effort, Strategy, Thought},
};

/// How much of what an unseen card would save is counted on.
const HOPE: f32 = 0.08;
/// What it costs to discard a card that melds with upcards that the opponent took.
const GIFT: f32 = 6.0;
const KNOCK: f32 = 100.0;

impl Strategy for GinRummy {
    fn think(game: &Self, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        let taken = game.pile.last().copied().filter(|_| game.phase != Phase::Discard);
        let hand = game.hand() + taken.into_iter().collect::<Cards>();
        // The upcard is taken only to knock or to meld, and always lessens the deadwood, so no hand goes on for ever.
        let is_worthwhile = |discard: &Discard| {
            let kept = hand - discard.card;
            let melds = |upcard| deadwood(kept) < deadwood(game.hand()).min(deadwood(kept - upcard) + 1);
            discard.knocks || taken.is_none_or(melds)
        };
        let discards = game.discards(hand - game.hand()).filter(is_worthwhile);
        let judged = discards.map(|discard| (discard, game.worth(hand, discard, effort.schooled)));
        let best = match (game.phase, choose(judged, 8.0, effort, rng)) {
            (Phase::Discard, discard) => Move::Discard(discard?),
            (Phase::FirstUpcard | Phase::Draw, Some(discard)) => Move::Take(discard),
            (Phase::FirstUpcard, None) => Move::Pass,
            _ => Move::Stock,
        };
        let lead = f32::from(game.scores[game.side]) - f32::from(game.scores[game.side.opponent()]);
        Some(thought(game.write(&best), lead, 20.0 + f32::from(game.target) / 3.0))
    }
}

impl GinRummy {
    fn worth(&self, hand: Cards, Discard { card, knocks }: Discard, is_schooled: bool) -> f32 {
        let kept = hand - card;
        let worth = -f32::from(deadwood(kept));
        if knocks || !is_schooled {
            return worth + if knocks { KNOCK } else { 0.0 };
        }
        let hopes: u16 = self.unseen().iter().map(|unseen| saved_by(kept, unseen)).sum();
        worth + HOPE * f32::from(hopes) - if saved_by(self.hands[self.side.opponent()], card) > 0 { GIFT } else { 0.0 }
    }
}

/// The deadwood that one more card would meld, counting itself.
fn saved_by(hand: Cards, card: Card) -> u16 {
    let is_near = |held: &Card| held.rank == card.rank || held.suit == card.suit && held.rank.abs_diff(card.rank) <= 2;
    if hand.iter().filter(is_near).count() < 2 {
        return 0;
    }
    deadwood(hand) + cards::value(card) - deadwood(hand + card)
}
