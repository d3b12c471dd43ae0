//! One card to play or two for the crib, as people type them. A rank stands for a card where it names just one.

use super::{Cribbage, Phase, count::sum};
use crate::{
    games::family::cards::{self, Cards},
    rules::{MoveError, Rules},
    text::phrase::say,
};

impl Cribbage {
    pub(super) fn read_cards(&self, text: &str) -> Result<Cards, MoveError> {
        let words = cards::words(text);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let named = match *words.strip_prefix(&["discard"]).unwrap_or(&words) {
            ["go"] => return MoveError::illegal(say!(cribbage_no_go)),
            [one] => vec![one],
            [one, other] | [one, "and", other] => vec![one, other],
            _ => return Err(MoveError::Unreadable),
        };
        // Alone on a line, "Jack" is a signature.
        let rank =
            |word: &str| cards::read_rank(word).filter(|_| word.len() <= 2).map(|rank| Cards::PACK.of_rank(rank));
        let meant = named.iter().map(|&word| cards::read(word).map(Cards::from).or_else(|| rank(word)));
        let meant: Vec<_> = meant.collect::<Option<_>>().ok_or(MoveError::Unreadable)?;
        match (self.phase, meant.len()) {
            (Phase::Discard, 1) => return MoveError::illegal(say!(cribbage_two_to_discard)),
            (Phase::Play, 2) => return MoveError::illegal(say!(cribbage_one_to_play)),
            _ => {}
        }
        let held = self.held(self.mover());
        let mut readings = vec![Cards::NONE];
        for options in meant {
            let fitting = held - (Cards::PACK - options);
            if let (true, Some(card)) = (fitting.is_empty(), options.iter().next()) {
                let rank = card.index();
                return if options.len() == 1 {
                    cards::not_held(card)
                } else {
                    MoveError::illegal(say!(cribbage_no_rank, rank))
                };
            }
            let extended = |so_far: Cards| (fitting - so_far).iter().map(move |card| so_far + card);
            readings = readings.into_iter().flat_map(extended).collect();
        }
        let legal: Vec<_> = self.moves().into_iter().filter(|mv| readings.contains(mv)).collect();
        match legal[..] {
            [only] => Ok(only),
            [] if readings.is_empty() => MoveError::illegal(say!(cribbage_same_card)),
            [] => MoveError::illegal(say!(cribbage_past_31, count = sum(&self.series))),
            _ => Err(MoveError::Ambiguous(legal.iter().map(|mv| self.write(mv)).collect())),
        }
    }
}
