//! Rows of things and the table of scores, in sentences.

use crate::{
    rules::{Diagram, Item, Row, Score, Thing},
    text::phrase::{Phrase, say},
};

pub fn things(diagram: &Diagram, names: &[String]) -> Vec<Phrase> {
    let rows = diagram.rows.iter().flat_map(|row| tell_row(diagram, row, names));
    let scores = diagram.scores.iter().map(|line| {
        let scores = line.scores.iter().zip(names).filter_map(|(score, who)| match *score {
            Score::Blank => None,
            Score::Points(points) | Score::Latest(points) => Some(say!(spoken_scored, who, points)),
            Score::Offered(points) => Some(say!(spoken_offered, who, points)),
        });
        say!(spoken_score_line, label = line.label, scores = scores.collect::<Vec<_>>())
    });
    rows.chain(scores).collect()
}

/// Whether the position reads differently to each player, who is "you" in it.
pub fn position_names_players(diagram: &Diagram) -> bool {
    !diagram.rows.is_empty() || !diagram.scores.is_empty()
}

/// A sentence for each group. Things that nobody can tell apart are counted.
fn tell_row(diagram: &Diagram, row: &Row, names: &[String]) -> Vec<Phrase> {
    let who = row.owner.and_then(|owner| names.get(owner.0));
    let is_hidden = |item: &Item| matches!(item.thing, Thing::FaceDown | Thing::HiddenDie);
    let groups = row.items.split(|item| item.thing == Thing::Gap).enumerate().map(|(group, items)| {
        let alike = items.chunk_by(|one, next| is_hidden(one) && one.thing == next.thing);
        let things = alike.map(|same| {
            say!(spoken_item, thing = name_of_thing(diagram, same[0].thing, same.len()), is_marked = same[0].is_marked)
        });
        say!(spoken_things, label = row.label, who, goes_on = group > 0, things = things.collect::<Vec<_>>())
    });
    groups.collect()
}

pub fn name_of_thing(diagram: &Diagram, thing: Thing, count: usize) -> Phrase {
    match thing {
        Thing::Card(card) => say!(spoken_card, rank = card.rank, suit = card.suit),
        Thing::Number(number) | Thing::Die(number) | Thing::SmallDie(number) => {
            say!(verbatim, text = number.to_string())
        }
        Thing::FaceDown => say!(spoken_face_down, count),
        Thing::Pile(count) => say!(spoken_face_down, count),
        Thing::HiddenDie => say!(spoken_hidden_dice, count),
        Thing::Pieces(side, figure, count) => {
            let colour = diagram.panels[side].colour.name();
            say!(spoken_in_hand, count, colour, figures = figure.name(diagram.grid, count.into()))
        }
        Thing::Ship { length, is_sunk } => say!(spoken_ship, length, is_sunk),
        Thing::Gap => say!(verbatim, text = ""),
    }
}
