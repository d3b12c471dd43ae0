//! Moves as people type them, and why one is refused.

use super::{Discard, GinRummy, KNOCKING, Move, Phase, Unseen, melds::deadwood};
use crate::{
    games::family::cards::{self, Cards},
    rules::MoveError,
    text::phrase::say,
};

const FILLERS: [&str; 8] = ["and", "then", "the", "my", "from", "with", "card", "away"];

impl GinRummy {
    pub(super) fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let words = cards::words(text);
        let mut words: Vec<_> =
            words.iter().map(|word| if word == "throw" { "discard" } else { word.as_str() }).collect();
        // A filler may only stand between words that count, or "the as" would be a move.
        if [words.first(), words.last()].into_iter().flatten().any(|word| FILLERS.contains(word)) {
            return Err(MoveError::Unreadable);
        }
        words.retain(|word| !FILLERS.contains(word));
        match words[..] {
            ["pass"] if self.phase == Phase::FirstUpcard => Ok(Move::Pass),
            ["pass"] => MoveError::illegal(say!(ginrummy_no_pass)),
            ["take", ref rest @ ..] => self.read_take(rest),
            ["stock", ref rest @ ..] | ["draw", "stock", ref rest @ ..] => self.read_stock(rest),
            ref rest => {
                let typed = read_discard(rest)?;
                if self.phase != Phase::Discard {
                    return MoveError::illegal(say!(ginrummy_draw_first, may_pass = self.phase == Phase::FirstUpcard));
                }
                checked(typed, self.hand()).map(Move::Discard)
            }
        }
    }

    fn read_take(&self, words: &[&str]) -> Result<Move, MoveError> {
        let (named, rest) = match *words {
            ["upcard", ref rest @ ..] => (None, rest),
            [first, ref rest @ ..] if !rest.is_empty() && cards::read(first).is_some() => {
                (cards::read(first).map(Cards::from), rest)
            }
            [first, ref rest @ ..] if let Some(rank) = cards::read_rank(first).filter(|_| !rest.is_empty()) => {
                (Some(Cards::PACK.of_rank(rank)), rest)
            }
            _ => (None, words),
        };
        let typed = if rest.is_empty() { None } else { Some(read_discard(rest)?) };
        let upcard = self.pile.last().copied().filter(|_| matches!(self.phase, Phase::FirstUpcard | Phase::Draw));
        let upcard = upcard.ok_or_else(|| MoveError::Illegal(say!(ginrummy_drawn_already)))?;
        match typed {
            _ if named.is_some_and(|named| !named.has(upcard)) => {
                MoveError::illegal(say!(ginrummy_other_upcard, card = cards::name(upcard)))
            }
            Some(typed) if typed.card != upcard => checked(typed, self.hand() + upcard).map(Move::Take),
            _ => MoveError::illegal(say!(ginrummy_take_needs_discard, card = cards::name(upcard))),
        }
    }

    fn read_stock(&self, words: &[&str]) -> Result<Move, MoveError> {
        let mv = match words {
            [] => Move::Stock,
            ["drawn"] | ["discard", "drawn"] => Move::Unseen(Unseen::Drawn),
            _ => match read_discard(words)? {
                Discard { knocks: true, .. } => return MoveError::illegal(say!(ginrummy_no_unseen_knock)),
                Discard { card, .. } => Move::Unseen(Unseen::Held(card)),
            },
        };
        match (self.phase, mv) {
            (Phase::FirstUpcard, _) => MoveError::illegal(say!(ginrummy_first_upcard)),
            (Phase::Discard, _) => MoveError::illegal(say!(ginrummy_drawn_already)),
            (_, Move::Unseen(Unseen::Held(card))) if !self.hand().has(card) => cards::not_held(card),
            _ => Ok(mv),
        }
    }
}

fn read_discard(words: &[&str]) -> Result<Discard, MoveError> {
    let (knocks, word) = match *words {
        ["knock" | "gin"] => return MoveError::illegal(say!(ginrummy_knock_needs_discard)),
        ["knock" | "gin", word] | ["knock" | "gin", "discard", word] => (true, word),
        [word, "knock" | "gin"] | ["discard", word, "knock" | "gin"] => (true, word),
        [word] | ["discard", word] => (false, word),
        _ => return Err(MoveError::Unreadable),
    };
    cards::read(word).map(|card| Discard { card, knocks }).ok_or(MoveError::Unreadable)
}

/// Gin knocks itself.
fn checked(Discard { card, knocks }: Discard, hand: Cards) -> Result<Discard, MoveError> {
    if !hand.has(card) {
        return cards::not_held(card);
    }
    match deadwood(hand - card) {
        left if knocks && left > KNOCKING => {
            MoveError::illegal(say!(ginrummy_too_much_deadwood, left, most = KNOCKING))
        }
        left => Ok(Discard { card, knocks: knocks || left == 0 }),
    }
}
