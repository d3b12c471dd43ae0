//! Gin rummy. The stock has no order: each card is picked by lot as it is drawn, so there is none to keep secret.

mod bot;
mod display;
mod melds;
mod moves;
mod notation;
#[cfg(test)]
mod tests;

use rand::Rng;

use self::{
    melds::{Showdown, deadwood},
    moves::{Discard, Move, Unseen},
};
use super::family::{
    cards::{self, Cards},
    history::History,
    tabletop::final_score,
};
use crate::{
    rules::{
        About, Card, Diagram, MoveError, Numbering, OptionError, OptionSpec, Options, Outcome, Rules, Side, Status,
        Touch, Values,
    },
    text::phrase::{Phrase, say},
};

const HAND: usize = 10;
/// Each side's hand, and the upcard.
const DEAL: [usize; 3] = [HAND, HAND, 1];
const FULL_STOCK: usize = 31;
/// The cards of the stock that are never drawn.
const WALL: usize = 2;
/// The most deadwood with which one may knock.
const KNOCKING: u16 = 10;

#[derive(Clone)]
pub struct GinRummy {
    target: u16,
    scores: [u16; 2],
    dealer: Side,
    side: Side,
    phase: Phase,
    /// Of another's hand, a viewer has only the cards that were seen to go into it.
    hands: [Cards; 2],
    taken_upcards: Cards,
    /// The card that each side got last.
    newest: [Option<Card>; 2],
    /// The discards, with the upcard last.
    pile: Vec<Card>,
    stock: usize,
    plies: usize,
    /// What `stock,drawn` discarded, by the plies before it.
    thrown_unseen: Vec<(usize, Card)>,
    history: History<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Deal,
    /// The first upcard is on offer.
    FirstUpcard,
    /// Both have passed it, so the stock it must be.
    StockOnly,
    Draw,
    /// A card is due from the stock.
    Drawing(Option<Unseen>),
    Discard,
}

#[derive(Clone)]
enum Event {
    Dealt { dealer: Side, upcard: Card },
    Passed(Side),
    Took(Side, Card),
    Drew(Side),
    Discarded(Side, Card),
    Knocked(Showdown, [u16; 2]),
    Void,
}

impl GinRummy {
    fn hand(&self) -> Cards {
        self.hands[self.side]
    }

    fn upcard(&self) -> Cards {
        self.pile.last().copied().into_iter().collect()
    }

    /// The cards that are in neither hand nor the pile, as far as this copy knows.
    fn unseen(&self) -> Cards {
        Cards::PACK - self.hands[0] - self.hands[1] - self.pile.iter().copied().collect::<Cards>()
    }

    fn gain(&mut self, card: Card) {
        (self.hands[self.side], self.newest[self.side]) = (self.hand() + card, Some(card));
    }

    fn discard(&mut self, Discard { card, knocks }: Discard) {
        let side = self.side;
        self.hands[side] = self.hand() - card;
        self.pile.push(card);
        self.history.add(Event::Discarded(side, card));
        (self.side, self.phase) = (side.opponent(), Phase::Draw);
        if knocks {
            let showdown = Showdown::new(side, self.hands);
            let (winner, points) = showdown.score();
            self.scores[winner] += points;
            self.end_hand(Event::Knocked(showdown, self.scores));
        } else if self.stock == WALL {
            self.end_hand(Event::Void);
        }
    }

    fn end_hand(&mut self, event: Event) {
        self.history.add(event);
        (self.dealer, self.phase) = (self.dealer.opponent(), Phase::Deal);
    }

    fn deal(&mut self, drawn: &str) -> Result<(), MoveError> {
        let [first, second, upcard] = cards::read_deal(drawn, Cards::PACK, DEAL)?;
        self.history.step();
        (self.hands, self.pile, self.stock) = ([first, second], upcard.iter().collect(), FULL_STOCK);
        (self.taken_upcards, self.newest) = (Cards::NONE, [None; 2]);
        (self.side, self.phase) = (self.dealer.opponent(), Phase::FirstUpcard);
        upcard.iter().for_each(|upcard| self.history.add(Event::Dealt { dealer: self.dealer, upcard }));
        Ok(())
    }

    /// Each way to discard one of the mover's cards, when the upcard is added to them or not.
    fn discards(&self, taken: Cards) -> impl Iterator<Item = Discard> {
        self.hand().iter().flat_map(move |card| {
            let left = deadwood(self.hand() + taken - card);
            let ways = [(left > 0).then_some(false), (left <= KNOCKING).then_some(true)];
            ways.into_iter().flatten().map(move |knocks| Discard { card, knocks })
        })
    }
}

impl Rules for GinRummy {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: "ginrummy",
        title: "Gin Rummy",
        summary: || say!(ginrummy_summary),
        named_by: |word| if word.eq_ignore_ascii_case("draw") { Some("stock".into()) } else { cards::named_by(word) },
        options: &[OptionSpec { name: "target", values: Values::Number(1..=250), default: "50" }],
        numbering: Numbering::None,
        has_chance: true,
        has_secrets: true,
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, options: &Options) -> Result<Self, OptionError> {
        Ok(Self {
            target: options.number("target"),
            scores: [0; 2],
            dealer: Side::SECOND,
            side: Side::FIRST,
            phase: Phase::Deal,
            hands: [Cards::NONE; 2],
            taken_upcards: Cards::NONE,
            newest: [None; 2],
            pile: Vec::new(),
            stock: FULL_STOCK,
            plies: 0,
            thrown_unseen: Vec::new(),
            history: History::EMPTY,
        })
    }

    fn status(&self) -> Status {
        match self.phase {
            _ if self.scores.iter().any(|&score| score >= self.target) => {
                Status::Over(Outcome::by_score(&self.scores, final_score(&self.scores)))
            }
            Phase::Deal | Phase::Drawing(_) => Status::Chance,
            _ => Status::Turn(self.side),
        }
    }

    fn draw(&self, rng: &mut dyn Rng) -> String {
        if self.phase == Phase::Deal {
            cards::deal(Cards::PACK, &DEAL, rng)
        } else {
            cards::deal(self.unseen(), &[1], rng)
        }
    }

    fn resolve(&mut self, drawn: &str) -> Result<(), MoveError> {
        let Phase::Drawing(unseen) = self.phase else { return self.deal(drawn) };
        let drawn = cards::read_drawn(drawn, self.unseen())?;
        self.history.step();
        self.gain(drawn);
        (self.stock, self.phase) = (self.stock - 1, Phase::Discard);
        let card = match unseen {
            None => return Ok(()),
            Some(Unseen::Held(card)) => card,
            Some(Unseen::Drawn) => {
                self.thrown_unseen.push((self.plies - 1, drawn));
                drawn
            }
        };
        self.discard(Discard { card, knocks: deadwood(self.hand() - card) == 0 });
        Ok(())
    }

    fn moves(&self) -> Vec<Move> {
        let takes = || self.discards(self.upcard()).map(Move::Take);
        let unseen = self.hand().iter().map(Unseen::Held).chain([Unseen::Drawn]).map(Move::Unseen);
        let draws = [Move::Stock].into_iter().chain(unseen);
        match self.phase {
            Phase::FirstUpcard => takes().chain([Move::Pass]).collect(),
            Phase::Draw => takes().chain(draws).collect(),
            Phase::Discard => self.discards(Cards::NONE).map(Move::Discard).collect(),
            Phase::StockOnly | Phase::Deal | Phase::Drawing(_) => vec![Move::Stock],
        }
    }

    fn forced(&self) -> Option<Move> {
        (self.phase == Phase::StockOnly).then_some(Move::Stock)
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        self.read_move(text)
    }

    fn combined(&self, lines: &[&str]) -> Option<Move> {
        self.read(&lines.join(",")).ok()
    }

    fn write(&self, mv: &Move) -> String {
        mv.write()
    }

    fn play(&mut self, &mv: &Move) {
        self.history.step();
        self.plies += 1;
        let side = self.side;
        match mv {
            Move::Pass => {
                self.history.add(Event::Passed(side));
                (self.side, self.phase) =
                    (side.opponent(), if side == self.dealer { Phase::StockOnly } else { self.phase });
            }
            Move::Take(discard) => {
                let Some(upcard) = self.pile.pop() else { return };
                self.gain(upcard);
                self.taken_upcards = self.taken_upcards + upcard;
                self.history.add(Event::Took(side, upcard));
                self.discard(discard);
            }
            Move::Stock | Move::Unseen(_) => {
                self.history.add(Event::Drew(side));
                self.phase = Phase::Drawing(if let Move::Unseen(unseen) = mv { Some(unseen) } else { None });
            }
            Move::Discard(discard) => self.discard(discard),
        }
    }

    fn seen_by(&self, viewer: Option<Side>) -> Self {
        let mut seen = Self { thrown_unseen: Vec::new(), ..self.clone() };
        for side in Side::all(2).filter(|&side| Some(side) != viewer) {
            seen.hands[side] = self.hands[side].iter().filter(|&card| self.taken_upcards.has(card)).collect();
            seen.newest[side] = None;
        }
        if matches!(self.phase, Phase::Drawing(_)) {
            seen.phase = Phase::Drawing(None);
        }
        seen
    }

    /// Whether a discard was the card just drawn is a secret, so `stock,drawn` is told as any other `stock,7h`.
    fn disclose(&self, ply: usize, notation: &str, _: Option<Side>) -> Option<String> {
        match self.thrown_unseen.iter().find(|&&(plies, _)| plies == ply) {
            Some(&(_, card)) => Some(Move::Unseen(Unseen::Held(card)).write()),
            None if ply + 1 == self.plies && matches!(self.phase, Phase::Drawing(_)) => None,
            None => Some(notation.into()),
        }
    }

    fn prompt(&self) -> Option<Phrase> {
        self.choices()
    }

    fn narration(&self, names: &[String]) -> Vec<(usize, Phrase)> {
        self.history.tell(|event| event.sentences(names))
    }

    fn touches(&self, &mv: &Move) -> Vec<Vec<Touch>> {
        self.ways_to_touch(mv)
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        self.table(viewer)
    }
}
