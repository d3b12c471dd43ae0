//! The cups, the bid and the last call, in a diagram and in sentences.

use super::{Bid, Call, Event, LiarsDice};
use crate::{
    games::family::tabletop::{colour, in_pairs, panels},
    rules::{Diagram, Item, Row, Rules, Side, Status, Thing},
    text::phrase::{Phrase, say},
};

impl LiarsDice {
    pub(super) fn table(&self, viewer: Side) -> Diagram {
        let mut diagram = Diagram::without_board(panels(self.counts.iter().map(|count| say!(liarsdice_dice, count))));
        let is_over = matches!(self.status(), Status::Over(_));
        // The last call stays in sight until everyone has had a turn since.
        let call =
            self.history.latest_first().find_map(|event| if let Event::Call(call) = event { Some(call) } else { None });
        if let Some(call) = call.filter(|_| self.bids.len() < self.counts.len() - self.out.len()) {
            let shown = Side::enumerate(&call.cups).filter(|(_, cup)| !cup.is_empty()).map(|(side, cup)| {
                let dice = cup.iter().map(|&die| Item::from(Thing::SmallDie(die)).marked_if(call.bid.counts(die)));
                Row::new(say!(liarsdice_last_round), dice).of(side)
            });
            diagram.rows.extend(in_pairs(shown));
            let found = call.bid.found_in(&call.cups.concat());
            diagram.notes.push(say!(liarsdice_last_call, bid = call.bid.name(), found, colour = colour(call.loser)));
        }
        if is_over {
            return diagram;
        }
        let cup = |side: Side, die: fn(u8) -> Thing| {
            let dice = match self.cups.get(side.0).filter(|cup| !cup.is_empty()) {
                Some(cup) => cup.iter().copied().map(die).collect(),
                None => vec![Thing::HiddenDie; self.counts[side]],
            };
            Row::new(say!(row_dice), dice).of(side)
        };
        let others = viewer.following(self.counts.len()).filter(|&side| side != viewer && !self.is_out(side));
        diagram.rows.extend(in_pairs(others.map(|side| cup(side, Thing::SmallDie))));
        if let Some(&(bidder, bid)) = self.bids.last() {
            let die = Item::from(Thing::Die(bid.face)).marked_if(true);
            diagram.rows.push(Row::new(say!(liarsdice_bid_of, bid = bid.name()), [die]).of(bidder));
        }
        diagram.rows.extend((!self.is_out(viewer)).then(|| cup(viewer, Thing::Die)));
        diagram
    }
}

impl Event {
    pub(super) fn sentences(&self, names: &[String]) -> Vec<Phrase> {
        let Call { caller, bid, cups, loser, left } = match self {
            Self::Bid(side, bid) => return vec![say!(liarsdice_bade, who = names[*side], bid = bid.name())],
            Self::Call(call) => call,
        };
        let shown = cups.iter().zip(names).filter(|(cup, _)| !cup.is_empty());
        let found = Bid { count: bid.found_in(&cups.concat()), ..*bid };
        let mut told = vec![say!(liarsdice_called, who = names[*caller], bid = bid.name())];
        told.extend(shown.map(|(dice, who)| say!(liarsdice_had, who, dice)));
        told.push(say!(liarsdice_verdict, found = found.name(), who = names[*loser], left));
        told
    }
}
