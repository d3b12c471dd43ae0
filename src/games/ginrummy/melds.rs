//! Melding, laying off, and what a knock scores.

use crate::{
    games::family::cards::Cards,
    rules::{Card, Side},
};

const BONUS: u16 = 25;

#[derive(Clone, Debug, Default)]
pub struct Melded {
    pub melds: Vec<Cards>,
    pub laid_off: Cards,
    pub deadwood: Cards,
}

/// Both hands after a knock.
#[derive(Clone)]
pub struct Showdown {
    pub knocker: Side,
    pub knocked: Melded,
    pub answered: Melded,
}

impl Showdown {
    /// Of the ways to leave the knocker least deadwood, the one that lets the other lay off least.
    pub fn new(knocker: Side, hands: [Cards; 2]) -> Self {
        let (hand, least) = (hands[knocker], deadwood(hands[knocker]));
        let mut ways = Vec::new();
        arrange(hand, &melds_in(hand), &mut Vec::new(), &mut |melds, rest| {
            if rest.value() == least {
                ways.push(Melded { melds: melds.to_vec(), laid_off: Cards::NONE, deadwood: rest });
            }
        });
        let answers = ways.into_iter().map(|knocked| {
            let answered = melded(hands[knocker.opponent()], if least == 0 { &[] } else { &knocked.melds });
            (knocked, answered)
        });
        let (knocked, answered) = answers.max_by_key(|(_, answered)| answered.deadwood.value()).unwrap_or_default();
        Self { knocker, knocked, answered }
    }

    pub fn is_gin(&self) -> bool {
        self.knocked.deadwood.is_empty()
    }

    /// Who scores, and how much.
    pub fn score(&self) -> (Side, u16) {
        match (self.knocked.deadwood.value(), self.answered.deadwood.value()) {
            (0, other) => (self.knocker, other + BONUS),
            (own, other) if own < other => (self.knocker, other - own),
            (own, other) => (self.knocker.opponent(), own - other + BONUS),
        }
    }
}

/// The least that a hand can be left with.
pub fn deadwood(hand: Cards) -> u16 {
    let mut least = u16::MAX;
    arrange(hand, &melds_in(hand), &mut Vec::new(), &mut |_, rest| least = least.min(rest.value()));
    least
}

/// A hand with the least deadwood, when cards may also be laid off on these melds.
pub fn melded(hand: Cards, on_table: &[Cards]) -> Melded {
    let own = melds_in(hand);
    let groups: Vec<_> = own.iter().copied().chain(on_table.iter().flat_map(|&meld| lay_offs(hand, meld))).collect();
    let mut best = Melded { deadwood: hand, ..Melded::default() };
    arrange(hand, &groups, &mut Vec::new(), &mut |chosen, deadwood| {
        if deadwood.value() < best.deadwood.value() {
            let (melds, laid_off): (Vec<_>, Vec<_>) = chosen.iter().partition(|&group| own.contains(group));
            best = Melded { melds, laid_off: laid_off.into_iter().collect::<Cards>(), deadwood };
        }
    });
    best
}

/// Shows `look` every choice of groups that share no card, and what each leaves.
fn arrange(rest: Cards, groups: &[Cards], chosen: &mut Vec<Cards>, look: &mut impl FnMut(&[Cards], Cards)) {
    look(chosen, rest);
    for (place, &group) in groups.iter().enumerate().filter(|&(_, &group)| rest.has(group)) {
        chosen.push(group);
        arrange(rest - group, &groups[place + 1..], chosen, look);
        chosen.pop();
    }
}

/// Every set and run, overlapping or not. A longer run comes before its parts, so that it is shown whole.
fn melds_in(hand: Cards) -> Vec<Cards> {
    let mut melds = Vec::new();
    for card in hand.iter() {
        let mut runs = stretches(hand, card, 1);
        runs.reverse();
        melds.extend(runs.into_iter().filter(|beyond| beyond.len() >= 2).map(|beyond| beyond + card));
        let set = hand.of_rank(card.rank);
        if set.len() >= 3 && set.iter().next() == Some(card) {
            melds.push(set);
        }
        if set.len() == 4 {
            melds.push(set - card);
        }
    }
    melds
}

fn lay_offs(hand: Cards, meld: Cards) -> Vec<Cards> {
    let (Some(low), Some(high)) = (meld.iter().next(), meld.iter().last()) else { return Vec::new() };
    if low.rank == high.rank {
        return hand.of_rank(low.rank).iter().map(Cards::from).collect();
    }
    [stretches(hand, low, -1), stretches(hand, high, 1)].concat()
}

/// The next card of a suit up or down, the next two and so on, for as long as the hand has them.
fn stretches(hand: Cards, mut card: Card, step: i8) -> Vec<Cards> {
    let (mut stretches, mut stretch) = (Vec::new(), Cards::NONE);
    loop {
        card.rank = card.rank.wrapping_add_signed(step);
        if !(1..=13).contains(&card.rank) || !hand.has(card) {
            return stretches;
        }
        stretch = stretch + card;
        stretches.push(stretch);
    }
}
