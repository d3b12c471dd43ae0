//! A pack of 52 with aces low: sets of cards, their notation, and deals.

use std::ops::{Add, Sub};

use rand::{Rng, seq::SliceRandom};

use crate::{
    rules::{Card, Item, MoveError, Suit, Thing},
    text::phrase::{Phrase, say},
};

const RANKS: [&str; 13] = [
    "a ace", "2 two", "3 three", "4 four", "5 five", "6 six", "7 seven", "8 eight", "9 nine", "t 10 ten", "j jack",
    "q queen", "k king",
];
const SUITS: [(&str, [char; 2]); 4] =
    [("club", ['♣', '♧']), ("diamond", ['♦', '♢']), ("heart", ['♥', '♡']), ("spade", ['♠', '♤'])];
/// Phones put this after a suit to show it in colour.
const AS_EMOJI: char = '\u{fe0f}';

/// A set has no order, so a hand cannot betray which card came last. It is gone through by rank, then suit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cards(u64);

impl Cards {
    pub const NONE: Self = Self(0);
    pub const PACK: Self = Self((1 << 52) - 1);

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has this card, or all of these.
    pub fn has(self, cards: impl Into<Self>) -> bool {
        cards.into().0 & !self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        let rests = std::iter::successors(Some(self.0), |&rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| {
            let index = rest.trailing_zeros() as u8;
            Card { rank: index / 4 + 1, suit: Suit::ALL[usize::from(index % 4)] }
        })
    }

    pub fn of_rank(self, rank: u8) -> Self {
        Self(self.0 & (0b1111 << (4 * (rank - 1))))
    }

    pub fn value(self) -> u16 {
        self.iter().map(value).sum()
    }

    /// As in a sentence: `5h 10d Ks`.
    pub fn listed(self) -> String {
        self.iter().map(|card| format!("{}{}", card.index(), card.suit.letter())).collect::<Vec<_>>().join(" ")
    }

    pub fn face_up(self) -> impl Iterator<Item = Item> {
        self.iter().map(|card| Thing::Card(card).into())
    }
}

impl From<Card> for Cards {
    fn from(card: Card) -> Self {
        Self(1 << (4 * (card.rank - 1) + card.suit as u8))
    }
}

impl<More: Into<Self>> Add<More> for Cards {
    type Output = Self;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "adding sets unites them")]
    fn add(self, more: More) -> Self {
        Self(self.0 | more.into().0)
    }
}

impl<Fewer: Into<Self>> Sub<Fewer> for Cards {
    type Output = Self;

    fn sub(self, fewer: Fewer) -> Self {
        Self(self.0 & !fewer.into().0)
    }
}

impl<Part: Into<Self>> FromIterator<Part> for Cards {
    fn from_iter<Parts: IntoIterator<Item = Part>>(parts: Parts) -> Self {
        parts.into_iter().fold(Self::NONE, Add::add)
    }
}

/// Court cards count ten.
pub fn value(card: Card) -> u16 {
    card.rank.min(10).into()
}

/// `as`, `7h`, `td`.
pub fn write(card: Card) -> String {
    RANKS[usize::from(card.rank - 1)].chars().take(1).chain([card.suit.letter()]).collect()
}

/// "7 of hearts".
pub fn name(card: Card) -> Phrase {
    say!(spoken_card, rank = card.rank, suit = card.suit)
}

/// Reads one of the [`words`].
pub fn read_rank(word: &str) -> Option<u8> {
    RANKS.iter().zip(1..).find(|(names, _)| names.split(' ').any(|name| name == word)).map(|(_, rank)| rank)
}

/// The card or the rank that a word of a sentence names, unless it is more likely plain English: `a`, `as`.
pub fn named_by(word: &str) -> Option<String> {
    if matches!(word, "a" | "A" | "t" | "T" | "as" | "As" | "ah" | "Ah") {
        return None;
    }
    let word = word.to_lowercase();
    let rank = || ["", "s", "es"].iter().find_map(|plural| read_rank(word.strip_suffix(plural)?));
    let sign = |rank: u8| RANKS[usize::from(rank - 1)].chars().take(1).collect();
    read(&word).map(write).or_else(|| rank().map(sign))
}

/// Reads one of the [`words`].
pub fn read(word: &str) -> Option<Card> {
    let in_suit = |suit: Suit| {
        // With a suit's letter, a rank in words would make cards of "aces" and "tens".
        let rank = word.strip_suffix(suit.letter()).filter(|rank| rank.len() <= 2)?;
        Some(Card { rank: read_rank(rank)?, suit })
    };
    Suit::ALL.into_iter().find_map(in_suit)
}

/// The words of a move in lower case, with `7♥` and `seven of hearts` as `7h`.
pub fn words(text: &str) -> Vec<String> {
    let letter = |sign: char| SUITS.iter().zip(Suit::ALL).find(|((_, signs), _)| signs.contains(&sign));
    let signs = text.chars().filter(|&sign| sign != AS_EMOJI);
    let text: String = signs.map(|sign| letter(sign).map_or(sign, |(_, suit)| suit.letter())).collect();
    let mut words: Vec<String> = Vec::new();
    for word in text.to_lowercase().split([' ', ',', ':', ';']).filter(|word| !word.is_empty()) {
        let named = SUITS.iter().zip(Suit::ALL).find(|((name, _), _)| *name == word.trim_end_matches('s'));
        if let (Some((_, suit)), [.., rank, of]) = (named, words.as_slice())
            && let Some(rank) = read_rank(rank).filter(|_| of == "of")
        {
            words.truncate(words.len() - 2);
            words.push(write(Card { rank, suit }));
        } else {
            words.push(word.into());
        }
    }
    words
}

pub fn not_held<T>(card: Card) -> Result<T, MoveError> {
    MoveError::illegal(say!(card_not_held, card = name(card)))
}

/// Deals heaps of these sizes, and writes them for the log: `as 7h / 2c td`.
pub fn deal(from: Cards, sizes: &[usize], rng: &mut dyn Rng) -> String {
    let mut pack: Vec<_> = from.iter().collect();
    pack.shuffle(rng);
    let mut pack = pack.into_iter();
    let mut heap = |size| pack.by_ref().take(size).collect::<Cards>().iter().map(write).collect::<Vec<_>>().join(" ");
    sizes.iter().map(|&size| heap(size)).collect::<Vec<_>>().join(" / ")
}

/// Reads what [`deal`] wrote, if it could have.
pub fn read_deal<const HEAPS: usize>(
    text: &str,
    from: Cards,
    sizes: [usize; HEAPS],
) -> Result<[Cards; HEAPS], MoveError> {
    let heap = |heap: &str| heap.split_whitespace().map(read).collect::<Option<Cards>>();
    let heaps: Option<[Cards; HEAPS]> =
        text.split('/').map(heap).collect::<Option<Vec<_>>>().and_then(|heaps| heaps.try_into().ok());
    let is_possible = |heaps: &[Cards; HEAPS]| {
        let all: Cards = heaps.iter().copied().collect();
        heaps.map(Cards::len) == sizes && all.len() == sizes.iter().sum::<usize>() && from.has(all)
    };
    heaps.filter(is_possible).ok_or_else(|| MoveError::Illegal(say!(not_a_deal, sizes = sizes.as_slice())))
}

/// Reads one card that was turned or drawn.
pub fn read_drawn(text: &str, from: Cards) -> Result<Card, MoveError> {
    read(text).filter(|&card| from.has(card)).ok_or_else(|| MoveError::Illegal(say!(not_a_deal, sizes = [1])))
}

/// Cards for a test: `as 7h`.
#[cfg(test)]
pub fn cards(text: &str) -> Cards {
    words(text).iter().map(|word| read(word).unwrap()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cards_are_read_as_people_type_them() {
        assert_eq!(cards("10D, Q♠\u{fe0f} seven of Hearts;ac").listed(), "Ac 7h 10d Qs");
        assert!(Cards::PACK.iter().all(|card| read(&write(card)) == Some(card)));
        assert_eq!(["aces", "tens", "1s", "11h", "s", "é", ""].map(read), [None; 7]);
    }

    #[test]
    fn a_deal_that_could_not_have_been_made_is_refused() {
        assert_eq!(read_deal("7h as / 2c", Cards::PACK, [2, 1]), Ok([cards("as 7h"), cards("2c")]));
        for deal in ["7h as / as", "7h / as 2c", "7h as 2c", "7h as / kd", "7h as / 2x", ""] {
            assert!(read_deal(deal, Cards::PACK - cards("kd"), [2, 1]).is_err(), "{deal}");
        }
    }
}
