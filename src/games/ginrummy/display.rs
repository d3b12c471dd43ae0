//! The table as a diagram, how it is touched, and what is said of it.

use super::{
    Discard, Event, GinRummy, HAND, Move, Phase, Unseen,
    melds::{Melded, Showdown, deadwood, melded},
};
use crate::{
    games::family::{
        cards::{self, Cards},
        tabletop::{colour, panels},
    },
    rules::{Card, Diagram, Item, Row, Rules, Side, Status, Suit, Thing, Touch},
    text::phrase::{Phrase, say},
};

/// A knock stays in sight for the deal after it and one turn.
const EVENTS_AFTER_A_KNOCK: usize = 3;

impl GinRummy {
    pub(super) fn table(&self, viewer: Side) -> Diagram {
        let scores = self.scores.map(|points| say!(ginrummy_score, points, target = self.target));
        let mut diagram = Diagram::without_board(panels(scores));
        let mut recent = self.history.latest_first().take(EVENTS_AFTER_A_KNOCK + 1);
        if let Some(Event::Knocked(showdown, _)) = recent.find(|event| matches!(event, Event::Knocked(..))) {
            for (side, hand) in
                [(showdown.knocker, &showdown.knocked), (showdown.knocker.opponent(), &showdown.answered)]
            {
                let label = say!(ginrummy_last_hand, deadwood = hand.deadwood.value());
                diagram.rows.push(Row::new(label, grouped(hand, |card| Thing::Card(card).into())).of(side));
            }
            let (winner, points) = showdown.score();
            diagram.notes.push(say!(ginrummy_last_score, colour = colour(winner), points));
        }
        if matches!(self.status(), Status::Over(_)) {
            return diagram;
        }
        let upcard = self.pile.last().map(|&card| Thing::Card(card).touched_as("take"));
        diagram.rows.extend([
            self.hand_row(viewer.opponent(), false),
            Row::new(say!(ginrummy_stock), [Thing::Pile(self.stock as u8).touched_as("stock")]),
            Row::new(say!(ginrummy_upcard), upcard).beside(),
            self.hand_row(viewer, true),
        ]);
        let buried: Cards = self.pile.iter().rev().skip(1).copied().collect();
        for suit in Suit::ALL {
            let ranks: Vec<_> = buried.iter().filter(|card| card.suit == suit).map(Card::index).collect();
            diagram.notes.extend((!ranks.is_empty()).then(|| say!(ginrummy_buried, suit, ranks)));
        }
        diagram
    }

    fn hand_row(&self, side: Side, is_near: bool) -> Row {
        let (known, size) = (self.hands[side], HAND + usize::from(self.phase == Phase::Discard && self.side == side));
        if known.len() < size {
            let backs = std::iter::repeat_n(Thing::FaceDown.into(), size - known.len());
            return Row::new(say!(row_hand), backs.chain(known.face_up())).of(side);
        }
        let item = |card| Item {
            thing: Thing::Card(card),
            touch: is_near.then(|| cards::write(card)),
            is_marked: self.newest[side] == Some(card),
        };
        Row::new(say!(ginrummy_hand, deadwood = deadwood(known)), grouped(&melded(known, &[]), item)).of(side)
    }

    pub(super) fn ways_to_touch(&self, mv: Move) -> Vec<Vec<Touch>> {
        let card = |card| Touch::thing(cards::write(card));
        let discard = |first: &[Touch], hand: Cards, chosen: Discard| {
            let plain = [first, &[card(chosen.card)]].concat();
            let knock = [first, &[Touch::labelled("knock", say!(ginrummy_knock)), card(chosen.card)]].concat();
            match chosen.knocks {
                false => vec![plain],
                // Gin knocks itself.
                true if deadwood(hand - chosen.card) == 0 => vec![plain, knock],
                true => vec![knock],
            }
        };
        let unseen = Touch::labelled("unseen", say!(ginrummy_draw_unseen));
        match mv {
            Move::Pass => vec![vec![Touch::button("pass")]],
            Move::Take(chosen) => discard(&[Touch::thing("take")], self.hand() + self.upcard(), chosen),
            Move::Stock => vec![vec![Touch::thing("stock")]],
            Move::Unseen(Unseen::Held(held)) => vec![vec![unseen, card(held)]],
            Move::Unseen(Unseen::Drawn) => vec![vec![unseen, Touch::thing("stock")]],
            Move::Discard(chosen) => discard(&[], self.hand(), chosen),
        }
    }

    pub(super) fn choices(&self) -> Option<Phrase> {
        let example = cards::write(melded(self.hand(), &[]).deadwood.iter().last().or(self.hand().iter().last())?);
        let is_knock = |mv: &Move| matches!(mv, Move::Take(discard) | Move::Discard(discard) if discard.knocks);
        let knocks: Vec<_> = self.moves().into_iter().filter(is_knock).map(Move::write).collect();
        Some(match self.phase {
            Phase::Discard => say!(ginrummy_discard_now, card = cards::name(self.newest[self.side]?), knocks),
            phase => {
                let card = cards::name(*self.pile.last()?);
                say!(ginrummy_draw_now, card, example, may_pass = phase == Phase::FirstUpcard, knocks)
            }
        })
    }
}

/// Each meld, then what was laid off, then the deadwood.
fn grouped(hand: &Melded, item: impl Fn(Card) -> Item) -> Vec<Item> {
    let groups = hand.melds.iter().chain([&hand.laid_off, &hand.deadwood]).filter(|group| !group.is_empty());
    groups.map(|group| group.iter().map(&item).collect()).collect::<Vec<Vec<_>>>().join(&Item::from(Thing::Gap))
}

impl Event {
    pub(super) fn sentences(&self, names: &[String]) -> Vec<Phrase> {
        vec![match *self {
            Self::Dealt { dealer, upcard } => say!(ginrummy_dealt, who = names[dealer], card = cards::name(upcard)),
            Self::Passed(side) => say!(ginrummy_passed, who = names[side]),
            Self::Took(side, card) => say!(ginrummy_took, who = names[side], card = cards::name(card)),
            Self::Drew(side) => say!(ginrummy_drew, who = names[side]),
            Self::Discarded(side, card) => say!(ginrummy_discarded, who = names[side], card = cards::name(card)),
            Self::Void => say!(ginrummy_void),
            Self::Knocked(ref showdown, scores) => return knock(showdown, scores, names),
        }]
    }
}

fn knock(showdown: &Showdown, scores: [u16; 2], names: &[String]) -> Vec<Phrase> {
    let (knocker, (winner, points)) = (showdown.knocker, showdown.score());
    let shown = |side: Side, hand: &Melded| {
        let melds: Vec<_> = hand.melds.iter().map(|meld| meld.listed()).collect();
        let (laid_off, deadwood, count) = (hand.laid_off.listed(), hand.deadwood.listed(), hand.deadwood.value());
        say!(ginrummy_shown, who = names[side], melds, laid_off, deadwood, count)
    };
    let (is_gin, is_undercut) = (showdown.is_gin(), winner != knocker);
    vec![
        say!(ginrummy_knocked, who = names[knocker], is_gin),
        shown(knocker, &showdown.knocked),
        shown(knocker.opponent(), &showdown.answered),
        say!(ginrummy_scored, who = names[winner], points, is_gin, is_undercut, total = scores[winner]),
    ]
}
