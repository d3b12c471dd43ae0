//! Six-card cribbage for two. The server says go and does all the counting.

mod bot;
mod count;
mod display;
mod notation;
#[cfg(test)]
mod tests;

use rand::Rng;

use self::count::{Count, JACK, LIMIT, sum};
use super::family::{
    cards::{self, Cards},
    history::History,
    tabletop::final_score,
};
use crate::{
    rules::{
        About, Card, Diagram, MoveError, Numbering, OptionError, Options, Outcome, Pegs, Rules, Side, Status, Touch,
    },
    text::phrase::{Phrase, say},
};

const DEAL: [usize; 2] = [6, 6];
const KEPT: usize = 4;
const GAME: u16 = Pegs::GAME;

#[derive(Clone)]
pub struct Cribbage {
    scores: [u16; 2],
    /// Each score before it last rose.
    back_pegs: [u16; 2],
    dealer: Side,
    phase: Phase,
    round: Round,
    /// The cards played since the count began.
    series: Vec<Card>,
    has_said_go: bool,
    /// Who is to play, or has been turned to for a discard.
    side: Option<Side>,
    plies: usize,
    /// The plies that had been made when the last crib was counted.
    plies_shown: usize,
    history: History<Event>,
}

/// The cards of one deal.
#[derive(Clone, Copy, Default)]
struct Round {
    /// They include the played cards, which are all that a viewer has of another's.
    hands: [Cards; 2],
    played: [Cards; 2],
    discards: [Option<Cards>; 2],
    starter: Option<Card>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Deal,
    Discard,
    Cut,
    Play,
}

#[derive(Clone, Copy)]
enum Event {
    Dealt(Side),
    Cut(Side, Card),
    Played { side: Side, card: Card, sum: u16, count: Count },
    Go(Side),
    LastCard(Side),
    Shown(Shown),
}

#[derive(Clone, Copy)]
struct Shown {
    side: Side,
    hand: Cards,
    starter: Card,
    is_crib: bool,
    count: Count,
    /// Its side's score afterwards.
    score: u16,
}

impl Cribbage {
    fn mover(&self) -> Side {
        self.side.unwrap_or(Side::second_if(self.round.discards[Side::FIRST].is_some()))
    }

    fn held(&self, side: Side) -> Cards {
        self.round.hands[side] - self.round.played[side]
    }

    fn playable(&self, side: Side) -> Cards {
        self.held(side).iter().filter(|&card| sum(&self.series) + cards::value(card) <= LIMIT).collect()
    }

    fn is_over(&self) -> bool {
        self.scores.contains(&GAME)
    }

    /// Nothing counts once somebody is out.
    fn peg(&mut self, side: Side, points: u16, event: Event) {
        if self.is_over() {
            return;
        }
        self.history.add(event);
        if points > 0 {
            (self.back_pegs[side], self.scores[side]) = (self.scores[side], GAME.min(self.scores[side] + points));
        }
    }

    fn discard(&mut self, side: Side, two: Cards) {
        self.round.hands[side] = self.round.hands[side] - two;
        (self.round.discards[side], self.side) = (Some(two), None);
        if !self.round.discards.contains(&None) {
            self.phase = Phase::Cut;
        }
    }

    fn play_card(&mut self, side: Side, card: Card) {
        let other = side.opponent();
        self.round.played[side] = self.round.played[side] + card;
        self.series.push(card);
        let (sum, count) = (sum(&self.series), Count::of_play(&self.series));
        self.peg(side, count.total(), Event::Played { side, card, sum, count });
        if self.is_over() || !self.playable(other).is_empty() {
            self.side = Some(other);
            return;
        }
        if sum < LIMIT && !self.held(other).is_empty() && !std::mem::replace(&mut self.has_said_go, true) {
            self.history.add(Event::Go(other));
        }
        if !self.playable(side).is_empty() {
            return;
        }
        if sum < LIMIT {
            self.peg(side, 1, Event::LastCard(side));
        }
        (self.series, self.has_said_go) = (Vec::new(), false);
        self.side = [other, side].into_iter().find(|&side| !self.held(side).is_empty());
        if let (None, Some(starter)) = (self.side, self.round.starter) {
            self.show(starter);
        }
    }

    fn show(&mut self, starter: Card) {
        let (Round { hands, discards, .. }, dealer) = (self.round, self.dealer);
        let crib = discards.into_iter().flatten().collect();
        for (side, hand, is_crib) in
            [(dealer.opponent(), hands[dealer.opponent()], false), (dealer, hands[dealer], false), (dealer, crib, true)]
        {
            let count = Count::of_hand(hand, starter, is_crib);
            let score = GAME.min(self.scores[side] + count.total());
            self.peg(side, count.total(), Event::Shown(Shown { side, hand, starter, is_crib, count, score }));
        }
        if !self.is_over() {
            (self.dealer, self.phase, self.plies_shown) = (dealer.opponent(), Phase::Deal, self.plies);
        }
    }

    fn pack(&self) -> Cards {
        let Round { hands, discards, starter, .. } = self.round;
        let dealt = hands.into_iter().chain(discards.into_iter().flatten()).chain(starter.map(Cards::from));
        Cards::PACK - dealt.collect::<Cards>()
    }
}

impl Rules for Cribbage {
    /// Two cards for the crib, or one to play.
    type Move = Cards;

    const ABOUT: &'static About = &About {
        name: "cribbage",
        title: "Cribbage",
        summary: || say!(cribbage_summary),
        named_by: cards::named_by,
        numbering: Numbering::None,
        has_chance: true,
        has_secrets: true,
        has_sealed_moves: true,
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, _: &Options) -> Result<Self, OptionError> {
        Ok(Self {
            scores: [0; 2],
            back_pegs: [0; 2],
            dealer: Side::SECOND,
            phase: Phase::Deal,
            round: Round::default(),
            series: Vec::new(),
            has_said_go: false,
            side: None,
            plies: 0,
            plies_shown: 0,
            history: History::EMPTY,
        })
    }

    fn status(&self) -> Status {
        match self.phase {
            _ if self.is_over() => Status::Over(Outcome::by_score(&self.scores, final_score(&self.scores))),
            Phase::Deal | Phase::Cut => Status::Chance,
            Phase::Discard => {
                Status::Together(Side::all(2).filter(|&side| self.round.discards[side].is_none()).collect())
            }
            Phase::Play => Status::Turn(self.mover()),
        }
    }

    fn draw(&self, rng: &mut dyn Rng) -> String {
        if self.phase == Phase::Deal {
            cards::deal(Cards::PACK, &DEAL, rng)
        } else {
            cards::deal(self.pack(), &[1], rng)
        }
    }

    fn resolve(&mut self, drawn: &str) -> Result<(), MoveError> {
        if self.phase == Phase::Deal {
            self.round = Round { hands: cards::read_deal(drawn, Cards::PACK, DEAL)?, ..Round::default() };
            self.history.step();
            self.history.add(Event::Dealt(self.dealer));
            self.phase = Phase::Discard;
        } else {
            let starter = cards::read_drawn(drawn, self.pack())?;
            self.history.step();
            (self.round.starter, self.side, self.phase) = (Some(starter), Some(self.dealer.opponent()), Phase::Play);
            self.peg(self.dealer, if starter.rank == JACK { 2 } else { 0 }, Event::Cut(self.dealer, starter));
        }
        Ok(())
    }

    fn turn_to(&mut self, side: Side) {
        self.side = Some(side);
    }

    fn moves(&self) -> Vec<Cards> {
        if self.phase != Phase::Discard {
            return self.playable(self.mover()).iter().map(Cards::from).collect();
        }
        let hand = self.held(self.mover());
        let with_higher =
            |low: Card| hand.iter().filter(move |&high| high > low).map(move |high| Cards::from(low) + high);
        hand.iter().flat_map(with_higher).collect()
    }

    fn forced(&self) -> Option<Cards> {
        Some(self.playable(self.mover())).filter(|playable| self.phase == Phase::Play && playable.len() == 1)
    }

    fn read(&self, text: &str) -> Result<Cards, MoveError> {
        self.read_cards(text)
    }

    fn combined(&self, lines: &[&str]) -> Option<Cards> {
        self.read(&lines.join(",")).ok()
    }

    fn write(&self, &chosen: &Cards) -> String {
        chosen.iter().map(cards::write).collect::<Vec<_>>().join(",")
    }

    fn play(&mut self, &chosen: &Cards) {
        self.history.step();
        self.plies += 1;
        match chosen.iter().next() {
            Some(card) if self.phase == Phase::Play => self.play_card(self.mover(), card),
            _ => self.discard(self.mover(), chosen),
        }
    }

    fn seen_by(&self, viewer: Option<Side>) -> Self {
        let mut round = self.round;
        for side in Side::all(2).filter(|&side| Some(side) != viewer) {
            round.hands[side] = round.played[side];
            round.discards[side] = round.discards[side].map(|_| Cards::NONE);
        }
        Self { round, ..self.clone() }
    }

    /// A discard, which has a comma, is known once its crib is counted.
    fn disclose(&self, ply: usize, notation: &str, _: Option<Side>) -> Option<String> {
        (ply < self.plies_shown || !notation.contains(',')).then(|| notation.into())
    }

    fn prompt(&self) -> Option<Phrase> {
        Some(match self.phase {
            Phase::Discard => say!(cribbage_discard_now, is_own = self.mover() == self.dealer),
            _ => say!(cribbage_play_now, count = sum(&self.series)),
        })
    }

    fn narration(&self, names: &[String]) -> Vec<(usize, Phrase)> {
        self.history.tell(|&event| vec![event.sentence(names)])
    }

    fn touches(&self, chosen: &Cards) -> Vec<Vec<Touch>> {
        let way: Vec<_> = chosen.iter().map(|card| Touch::thing(cards::write(card))).collect();
        let mut ways = vec![way.iter().rev().cloned().collect(), way];
        ways.dedup();
        ways
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        self.table(viewer)
    }
}
