//! Liar's dice, with wild ones.

mod bot;
mod display;
mod notation;
#[cfg(test)]
mod tests;

use rand::Rng;

use self::notation::{Bid, Move, WILD};
use super::family::{dice, history::History};
use crate::{
    rules::{
        About, Diagram, MoveError, Numbering, OptionError, OptionSpec, Options, Outcome, Rules, Side, Status, Touch,
        Values,
    },
    text::phrase::{Phrase, say},
};

const LINKED_MOVES: usize = 21;

#[derive(Clone)]
pub struct LiarsDice {
    /// How many dice each side has.
    counts: Vec<usize>,
    /// What they show. A cup is empty if the viewer may not look into it, and there are none until the roll.
    cups: Vec<Vec<u8>>,
    /// This round's.
    bids: Vec<(Side, Bid)>,
    side: Side,
    /// In the order in which they went out.
    out: Vec<Side>,
    history: History<Event>,
}

#[derive(Clone)]
enum Event {
    Bid(Side, Bid),
    Call(Call),
}

#[derive(Clone)]
struct Call {
    caller: Side,
    bid: Bid,
    cups: Vec<Vec<u8>>,
    loser: Side,
    /// The loser's dice afterwards.
    left: usize,
}

impl LiarsDice {
    fn in_play(&self) -> usize {
        self.counts.iter().sum()
    }

    fn last_bid(&self) -> Option<Bid> {
        self.bids.last().map(|&(_, bid)| bid)
    }

    /// This side if it has dice, or else the next that has.
    fn first_in_from(&self, side: Side) -> Side {
        if self.is_out(side) { self.next_in(side) } else { side }
    }

    fn next_in(&self, after: Side) -> Side {
        after.following(self.counts.len()).find(|&side| !self.is_out(side)).unwrap_or(after)
    }

    fn leave_with(&mut self, side: Side, count: usize) {
        self.counts[side] = count;
        self.out.extend((count == 0).then_some(side));
        self.cups.clear();
        self.bids.clear();
    }
}

impl Rules for LiarsDice {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: "liarsdice",
        title: "Liar's Dice",
        summary: || say!(liarsdice_summary),
        named_by: notation::named_by,
        sides: 2..=6,
        options: &[OptionSpec { name: "dice", values: Values::Number(1..=5), default: "5" }],
        numbering: Numbering::None,
        has_chance: true,
        has_secrets: true,
        ..About::TWO_PLAYERS
    };

    fn start(sides: usize, options: &Options) -> Result<Self, OptionError> {
        let (cups, bids, out) = Default::default();
        Ok(Self {
            counts: vec![options.number("dice"); sides],
            cups,
            bids,
            side: Side::FIRST,
            out,
            history: History::EMPTY,
        })
    }

    fn status(&self) -> Status {
        if self.out.len() + 1 >= self.counts.len() {
            let lasted = |side| self.out.iter().position(|&out| out == side).unwrap_or(usize::MAX);
            let lasted: Vec<_> = Side::all(self.counts.len()).map(lasted).collect();
            return Status::Over(Outcome::by_score(&lasted, say!(liarsdice_last_with_dice)));
        }
        if self.cups.is_empty() { Status::Chance } else { Status::Turn(self.side) }
    }

    fn draw(&self, rng: &mut dyn Rng) -> String {
        let cups =
            self.counts.iter().filter(|&&count| count > 0).map(|&count| dice::write(&dice::roll(&[], count, rng)));
        cups.collect::<Vec<_>>().join(" ")
    }

    fn resolve(&mut self, drawn: &str) -> Result<(), MoveError> {
        let mut rolls = drawn.splitn(self.counts.len() - self.out.len(), ' ');
        let cup = |&count: &usize| dice::read_roll(if count > 0 { rolls.next().unwrap_or("") } else { "" }, count);
        self.cups = self.counts.iter().map(cup).collect::<Result<_, _>>()?;
        self.history.step();
        Ok(())
    }

    fn moves(&self) -> Vec<Move> {
        let bids = (1..=self.in_play()).flat_map(|count| (WILD + 1..=6).map(move |face| Bid { count, face }));
        let raises = bids.filter(|&bid| Some(bid) > self.last_bid()).map(Move::Bid);
        self.last_bid().map(|_| Move::Liar).into_iter().chain(raises).collect()
    }

    fn main_moves(&self) -> Vec<Move> {
        self.moves().into_iter().take(LINKED_MOVES).collect()
    }

    fn forced(&self) -> Option<Move> {
        (self.last_bid() == Some(Bid { count: self.in_play(), face: 6 })).then_some(Move::Liar)
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        let mv = Move::read(text).ok_or(MoveError::Unreadable)?;
        MoveError::illegal(match (mv, self.last_bid()) {
            (Move::Liar, None) => say!(liarsdice_nothing_to_call),
            (Move::Bid(Bid { face: WILD, .. }), _) => say!(liarsdice_ones_are_wild),
            (Move::Bid(Bid { face: 0 | 7.., .. }), _) => say!(liarsdice_no_such_face),
            (Move::Bid(bid), _) if !(1..=self.in_play()).contains(&bid.count) => {
                say!(liarsdice_too_many, dice = self.in_play())
            }
            (Move::Bid(bid), Some(last)) if bid <= last => say!(liarsdice_too_low, last = last.name()),
            _ => return Ok(mv),
        })
    }

    fn write(&self, mv: &Move) -> String {
        match mv {
            Move::Bid(Bid { count, face }) => format!("{count}x{face}"),
            Move::Liar => "liar".into(),
        }
    }

    fn play(&mut self, mv: &Move) {
        self.history.step();
        let side = self.side;
        match (*mv, self.bids.last().copied()) {
            (Move::Bid(bid), _) => {
                self.bids.push((side, bid));
                self.history.add(Event::Bid(side, bid));
                self.side = self.next_in(side);
            }
            (Move::Liar, Some((bidder, bid))) => {
                let loser = if bid.found_in(&self.cups.concat()) >= bid.count { side } else { bidder };
                let left = self.counts[loser] - 1;
                self.history.add(Event::Call(Call { caller: side, bid, cups: self.cups.clone(), loser, left }));
                self.leave_with(loser, left);
                self.side = self.first_in_from(loser);
            }
            (Move::Liar, None) => {}
        }
    }

    /// The bids counted on the leaver's dice, so the round is rolled again.
    fn withdraw(&mut self, side: Side) {
        if !self.is_out(side) {
            self.leave_with(side, 0);
            self.side = self.first_in_from(self.side);
        }
    }

    fn is_out(&self, side: Side) -> bool {
        self.counts[side] == 0
    }

    fn seen_by(&self, viewer: Option<Side>) -> Self {
        let mut seen = self.clone();
        Side::enumerate(&mut seen.cups).filter(|&(side, _)| Some(side) != viewer).for_each(|(_, cup)| cup.clear());
        seen
    }

    fn disclose(&self, _: usize, notation: &str, _: Option<Side>) -> Option<String> {
        Some(notation.into())
    }

    fn prompt(&self) -> Option<Phrase> {
        Some(say!(liarsdice_prompt, last = self.last_bid().map(Bid::name), dice = self.in_play()))
    }

    fn narration(&self, names: &[String]) -> Vec<(usize, Phrase)> {
        self.history.tell(|event| event.sentences(names))
    }

    fn touches(&self, mv: &Move) -> Vec<Vec<Touch>> {
        vec![match *mv {
            Move::Bid(bid) => {
                let number = Touch::labelled(bid.count.to_string(), say!(liarsdice_so_many, count = bid.count));
                vec![number, Touch::labelled(self.write(mv), bid.name())]
            }
            Move::Liar => vec![Touch::labelled("liar", say!(liarsdice_liar))],
        }]
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        self.table(viewer)
    }
}
