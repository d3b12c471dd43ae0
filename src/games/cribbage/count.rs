//! What scores, in the play and in the show.

use serde::Serialize;

use crate::{
    games::family::cards::{Cards, value},
    rules::Card,
};

pub const JACK: u8 = 11;
pub const LIMIT: u16 = 31;

/// Points, by what they are for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Count {
    pub fifteens: u16,
    pub thirty_one: u16,
    pub pairs: u16,
    pub runs: u16,
    pub flush: u16,
    pub nobs: u16,
}

impl Count {
    /// For the last of the cards that were played since the count began.
    pub fn of_play(series: &[Card]) -> Self {
        let (sum, latest_first) = (sum(series), series.iter().rev());
        let alike = latest_first.take_while(|card| Some(card.rank) == series.last().map(|last| last.rank)).count();
        let is_run = |&length: &usize| {
            let ranks = series[series.len() - length..].iter().fold(0_u32, |ranks, card| ranks | 1 << card.rank);
            ranks >> ranks.trailing_zeros() == (1 << length) - 1
        };
        Self {
            fifteens: if sum == 15 { 2 } else { 0 },
            thirty_one: if sum == LIMIT { 2 } else { 0 },
            pairs: for_pairs(alike),
            runs: (3..=series.len()).rfind(is_run).unwrap_or(0) as u16,
            ..Self::default()
        }
    }

    pub fn of_hand(hand: Cards, starter: Card, is_crib: bool) -> Self {
        let all = hand + starter;
        let of_rank: Vec<_> = (1..=13).map(|rank| all.of_rank(rank).len()).collect();
        let runs = of_rank.split(|&cards| cards == 0).filter(|ranks| ranks.len() >= 3);
        let mut ways_to_make = [0; 16];
        ways_to_make[0] = 1;
        for card in all.iter().map(|card| usize::from(value(card))) {
            (card..=15).rev().for_each(|sum| ways_to_make[sum] += ways_to_make[sum - card]);
        }
        let is_one_suit =
            |cards: Cards| cards.iter().zip(cards.iter().skip(1)).all(|(one, next)| one.suit == next.suit);
        Self {
            fifteens: 2 * ways_to_make[15],
            thirty_one: 0,
            pairs: of_rank.iter().copied().map(for_pairs).sum(),
            runs: runs.map(|ranks| ranks.len() * ranks.iter().product::<usize>()).sum::<usize>() as u16,
            flush: match hand.len() {
                4 if is_one_suit(all) => 5,
                4 if is_one_suit(hand) && !is_crib => 4,
                _ => 0,
            },
            nobs: hand.has(Card { rank: JACK, suit: starter.suit }).into(),
        }
    }

    pub fn total(self) -> u16 {
        self.fifteens + self.thirty_one + self.pairs + self.runs + self.flush + self.nobs
    }
}

pub fn sum(series: &[Card]) -> u16 {
    series.iter().copied().map(value).sum()
}

/// Two for each pair among so many cards of one rank.
fn for_pairs(alike: usize) -> u16 {
    (alike * alike.saturating_sub(1)) as u16
}
