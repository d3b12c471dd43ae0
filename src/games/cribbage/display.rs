//! The table as a diagram, and the count in sentences.

use super::{Count, Cribbage, DEAL, Event, JACK, KEPT, Phase, Shown, sum};
use crate::{
    games::family::{
        cards::{self, Cards},
        tabletop::{colour, in_pairs, panels, points},
    },
    rules::{Diagram, Item, Pegs, Row, Side, Thing},
    text::phrase::{Phrase, say},
};

impl Cribbage {
    pub(super) fn table(&self, viewer: Side) -> Diagram {
        let mut diagram = Diagram::without_board(panels(self.scores.map(points)));
        diagram.pegs = Side::BOTH.map(|side| Pegs { back: self.back_pegs[side], front: self.scores[side] }).into();
        let shown = self.last_show();
        let is_settled = self.is_over() && !shown.is_empty();
        diagram.rows.extend(shown);
        if is_settled {
            return diagram;
        }
        if self.phase == Phase::Play {
            let crib: Cards = self.round.discards.into_iter().flatten().collect();
            let series = self
                .series
                .iter()
                .map(|&card| Item::from(Thing::Card(card)).marked_if(self.series.last() == Some(&card)));
            diagram.rows.extend([
                self.hand_row(viewer.opponent(), false),
                Row::new(say!(cribbage_crib), padded(crib.face_up(), KEPT - crib.len())).of(self.dealer).beside(),
                Row::new(say!(cribbage_starter), self.round.starter.map(Thing::Card)),
                Row::new(say!(cribbage_count, count = sum(&self.series)), series).beside(),
            ]);
        }
        diagram.rows.push(self.hand_row(viewer, true));
        let mut notes = vec![say!(cribbage_dealer, colour = colour(self.dealer))];
        let played = Side::enumerate(self.round.played).filter(|(_, played)| !played.is_empty());
        notes.extend(
            played.map(|(side, played)| say!(cribbage_has_played, colour = colour(side), cards = played.listed())),
        );
        Diagram { notes, ..diagram }
    }

    /// What was counted last, until the next starter is cut.
    fn last_show(&self) -> Vec<Row> {
        let events = self.history.latest_first().skip_while(|event| matches!(event, Event::Dealt(_)));
        let mut shown: Vec<_> =
            events.map_while(|event| if let Event::Shown(shown) = event { Some(shown) } else { None }).collect();
        shown.reverse();
        let starter = shown.first().map(|first| Row::new(say!(cribbage_last_starter), [Thing::Card(first.starter)]));
        let rows = shown.iter().map(|Shown { side, hand, is_crib, count, .. }| {
            Row::new(say!(cribbage_counted, is_crib, points = count.total()), hand.face_up()).of(*side)
        });
        in_pairs(rows.chain(starter)).collect()
    }

    fn hand_row(&self, side: Side, is_near: bool) -> Row {
        let size = if self.round.discards[side].is_some() { KEPT } else { DEAL[side] };
        let item = |card| Item { touch: is_near.then(|| cards::write(card)), ..Thing::Card(card).into() };
        Row::new(say!(row_hand), padded(self.held(side).iter().map(item), size - self.round.hands[side].len())).of(side)
    }
}

fn padded(known: impl Iterator<Item = Item>, unknown: usize) -> impl Iterator<Item = Item> {
    std::iter::repeat_n(Thing::FaceDown.into(), unknown).chain(known)
}

impl Event {
    pub(super) fn sentence(self, names: &[String]) -> Phrase {
        match self {
            Self::Dealt(dealer) => say!(cribbage_dealt, who = names[dealer]),
            Self::Cut(dealer, card) => {
                say!(cribbage_cut, card = cards::name(card), who = names[dealer], is_jack = card.rank == JACK)
            }
            Self::Played { side, card, sum, count } => {
                say!(cribbage_played, who = names[side], card = cards::name(card), sum, items = items(count, true))
            }
            Self::Go(side) => say!(cribbage_go, who = names[side]),
            Self::LastCard(side) => say!(cribbage_last_card, who = names[side]),
            Self::Shown(Shown { side, hand, starter, is_crib, count, score }) => {
                let (who, hand, starter) = (&names[side], hand.listed(), Cards::from(starter).listed());
                say!(
                    cribbage_shown,
                    who,
                    is_crib,
                    hand,
                    starter,
                    items = items(count, count.runs <= 5),
                    points = count.total(),
                    score
                )
            }
        }
    }
}

fn items(Count { fifteens, thirty_one, pairs, runs, flush, nobs }: Count, is_one_run: bool) -> Vec<Phrase> {
    let items = [
        (fifteens, say!(cribbage_fifteens, points = fifteens)),
        (thirty_one, say!(cribbage_thirty_one)),
        (pairs, say!(cribbage_pairs, points = pairs)),
        (runs, say!(cribbage_runs, points = runs, is_one_run)),
        (flush, say!(cribbage_flush, points = flush)),
        (nobs, say!(cribbage_nobs)),
    ];
    items.into_iter().filter_map(|(points, item)| (points > 0).then_some(item)).collect()
}
