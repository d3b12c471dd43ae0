//! Goofspiel: sealed bids of 1 to 13 for prizes of 1 to 13.

mod bot;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

use rand::{Rng, seq::IndexedRandom};

use super::family::{
    cards::{self, read_rank},
    history::History,
    tabletop::{colour, final_score, panels, points},
};
use crate::{
    rules::{
        About, Diagram, Item, MoveError, Numbering, OptionError, Options, Outcome, Row, Rules, Side, Status, Thing,
        Touch,
    },
    text::phrase::{Phrase, say},
};

const HIGHEST: u8 = 13;
/// Stands for a sealed bid that the viewer may not see.
const HIDDEN: u8 = 0;

#[derive(Clone)]
pub struct Goofspiel {
    /// A bid stays in its hand until both are turned up, so the hands are no secret.
    hands: [Vec<u8>; 2],
    sealed: [Option<u8>; 2],
    prize: Option<u8>,
    prizes_to_come: Vec<u8>,
    scores: [u16; 2],
    acting: Option<Side>,
    history: History<Round>,
}

#[derive(Clone, Copy)]
struct Round {
    prize: u8,
    bids: [u8; 2],
}

impl Round {
    fn winner(self) -> Option<Side> {
        match self.bids[0].cmp(&self.bids[1]) {
            Ordering::Greater => Some(Side::FIRST),
            Ordering::Less => Some(Side::SECOND),
            Ordering::Equal => None,
        }
    }
}

impl Goofspiel {
    fn mover(&self) -> Side {
        self.acting.unwrap_or(Side::second_if(self.sealed[Side::FIRST].is_some()))
    }

    fn hand(&self, side: Side) -> Row {
        let card = |&bid: &u8| Thing::Number(bid).touched_as(bid.to_string()).marked_if(self.sealed[side] == Some(bid));
        Row::new(say!(row_hand), self.hands[side].iter().map(card)).of(side)
    }
}

fn bid_named_by(word: &str) -> Option<String> {
    let bid = match word.to_lowercase().as_str() {
        "1" | "one" => 1,
        "11" | "eleven" => 11,
        "12" | "twelve" => 12,
        "13" | "thirteen" => 13,
        _ => read_rank(&cards::named_by(word)?)?,
    };
    Some(bid.to_string())
}

impl Rules for Goofspiel {
    type Move = u8;

    const ABOUT: &'static About = &About {
        name: "goofspiel",
        aliases: &["gops"],
        title: "Goofspiel",
        summary: || say!(goofspiel_summary),
        named_by: bid_named_by,
        numbering: Numbering::None,
        has_chance: true,
        has_sealed_moves: true,
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, _: &Options) -> Result<Self, OptionError> {
        let suit: Vec<_> = (1..=HIGHEST).collect();
        let (hands, history) = ([suit.clone(), suit.clone()], History::EMPTY);
        Ok(Self { hands, sealed: [None; 2], prize: None, prizes_to_come: suit, scores: [0; 2], acting: None, history })
    }

    fn status(&self) -> Status {
        match self.prize {
            Some(_) => Status::Together(Side::all(2).filter(|&side| self.sealed[side].is_none()).collect()),
            None if self.prizes_to_come.is_empty() => {
                Status::Over(Outcome::by_score(&self.scores, final_score(&self.scores)))
            }
            None => Status::Chance,
        }
    }

    fn draw(&self, rng: &mut dyn Rng) -> String {
        self.prizes_to_come.choose(rng).map(u8::to_string).unwrap_or_default()
    }

    fn resolve(&mut self, drawn: &str) -> Result<(), MoveError> {
        let place = self.prizes_to_come.iter().position(|prize| prize.to_string() == drawn);
        let place = place.ok_or_else(|| MoveError::Illegal(say!(goofspiel_not_a_prize)))?;
        self.history.step();
        self.prize = Some(self.prizes_to_come.remove(place));
        Ok(())
    }

    fn turn_to(&mut self, side: Side) {
        self.acting = Some(side);
    }

    fn moves(&self) -> Vec<u8> {
        self.hands[self.mover()].clone()
    }

    fn forced(&self) -> Option<u8> {
        if let [last] = self.hands[self.mover()][..] { Some(last) } else { None }
    }

    fn read(&self, text: &str) -> Result<u8, MoveError> {
        let text = text.to_lowercase();
        let word = text.strip_prefix("bid ").unwrap_or(&text);
        // Alone on a line, "Jack" is a signature.
        if text.len() > 2 && word == text {
            return Err(MoveError::Unreadable);
        }
        let number = || word.parse().ok().filter(|_| word.bytes().all(|byte| byte.is_ascii_digit()));
        let bid = read_rank(word).filter(|_| word != "t").or_else(number).ok_or(MoveError::Unreadable)?;
        match bid {
            _ if self.hands[self.mover()].contains(&bid) => Ok(bid),
            1..=HIGHEST => MoveError::illegal(say!(goofspiel_spent, bid)),
            _ => MoveError::illegal(say!(goofspiel_no_such_card)),
        }
    }

    fn write(&self, bid: &u8) -> String {
        bid.to_string()
    }

    fn play(&mut self, &bid: &u8) {
        self.history.step();
        let side = self.mover();
        self.sealed[side] = Some(bid);
        self.acting = None;
        let ([Some(first), Some(second)], Some(prize)) = (self.sealed, self.prize) else { return };
        let round = Round { prize, bids: [first, second] };
        for (hand, bid) in self.hands.iter_mut().zip(round.bids) {
            hand.retain(|&held| held != bid);
        }
        if let Some(winner) = round.winner() {
            self.scores[winner] += u16::from(prize);
        }
        self.history.add(round);
        (self.sealed, self.prize) = ([None; 2], None);
    }

    fn round(&self) -> usize {
        usize::from(HIGHEST) - self.hands[0].len()
    }

    fn seen_by(&self, viewer: Option<Side>) -> Self {
        let sealed =
            Side::BOTH.map(|side| self.sealed[side].map(|bid| if Some(side) == viewer { bid } else { HIDDEN }));
        Self { sealed, ..self.clone() }
    }

    fn disclose(&self, ply: usize, notation: &str, _: Option<Side>) -> Option<String> {
        (ply < 2 * self.round()).then(|| notation.into())
    }

    fn prompt(&self) -> Option<Phrase> {
        self.prize.map(|prize| say!(goofspiel_prompt, prize))
    }

    fn narration(&self, names: &[String]) -> Vec<(usize, Phrase)> {
        self.history.tell(|round| {
            let winner = round.winner().map(|side| &names[side]);
            vec![say!(goofspiel_round, prize = round.prize, names, bids = round.bids, winner)]
        })
    }

    fn touches(&self, bid: &u8) -> Vec<Vec<Touch>> {
        vec![vec![Touch::thing(bid.to_string())]]
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        let mut diagram = Diagram::without_board(panels(self.scores.map(points)));
        let prize = self.prize.map(|prize| Item::from(Thing::Number(prize)).marked_if(true));
        let prize = prize.or((!self.prizes_to_come.is_empty()).then(|| Thing::FaceDown.into()));
        diagram.rows.push(Row::new(say!(goofspiel_prize), prize));
        if let Some(last) = self.history.latest_first().next() {
            let bid = |side: Side| Row::new(say!(goofspiel_last_bid), [Thing::Number(last.bids[side])]).of(side);
            diagram.rows.extend([viewer, viewer.opponent()].map(|side| bid(side).beside()));
        }
        if !self.hands[viewer].is_empty() {
            diagram.rows.push(self.hand(viewer));
            let other = viewer.opponent();
            diagram.notes.push(say!(goofspiel_other_hand, colour = colour(other), cards = self.hands[other]));
        }
        if !self.prizes_to_come.is_empty() {
            diagram.notes.push(say!(goofspiel_to_come, prizes = self.prizes_to_come));
        }
        diagram
    }
}
