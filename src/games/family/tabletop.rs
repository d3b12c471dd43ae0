//! What the games of cards and dice share beyond those: their sides' colours, and how their computer players choose.

use rand::{RngExt, rngs::SmallRng};

use crate::{
    rules::{Colour, MOST_SIDES, Panel, Row, Side},
    search::{Effort, Thought, sigmoid},
    text::phrase::{Phrase, say},
};

const LOOKS: [(Colour, char); MOST_SIDES] = {
    use Colour::{Black, Blue, Green, Red, White, Yellow};
    [(Red, 'x'), (Blue, 'o'), (Yellow, 'v'), (White, 'w'), (Black, 'z'), (Green, 'u')]
};

/// One for each score.
pub fn panels(scores: impl IntoIterator<Item = Phrase>) -> Vec<Panel> {
    LOOKS.into_iter().zip(scores).map(|((colour, symbol), score)| Panel::new(colour, symbol, score)).collect()
}

/// "Red (x)", which a picture and a text board both bear out.
pub fn colour(side: Side) -> Phrase {
    let (colour, symbol) = LOOKS[side];
    say!(colour_and_symbol, colour = colour.name(), symbol)
}

/// Two to a line of the picture.
pub fn in_pairs(rows: impl Iterator<Item = Row>) -> impl Iterator<Item = Row> {
    rows.enumerate().map(|(place, row)| if place % 2 == 1 { row.beside() } else { row })
}

pub fn points(points: u16) -> Phrase {
    say!(point_count, points)
}

/// "57 points to 43".
pub fn final_score(scores: &[u16]) -> Phrase {
    let mut scores = scores.to_vec();
    scores.sort_unstable_by(|one, other| other.cmp(one));
    say!(final_score, most = scores.first(), others = scores.get(1..))
}

/// The move that is worth most, as far as a level can tell. `unit` is how far the lowest level misjudges.
pub fn choose<Move>(
    judged: impl IntoIterator<Item = (Move, f32)>,
    unit: f32,
    effort: &Effort,
    rng: &mut SmallRng,
) -> Option<Move> {
    let error = unit * effort.error as f32 / 100.0;
    let misjudged = judged.into_iter().map(|(mv, worth)| {
        let is_noticed = !rng.random_bool(effort.oversight);
        (mv, is_noticed, worth + error * rng.random_range(-1.0..1.0_f32))
    });
    misjudged.max_by(|one, other| one.1.cmp(&other.1).then(one.2.total_cmp(&other.2))).map(|(mv, ..)| mv)
}

/// A move, with the prospects of a lead. `swing` is the lead that wins about three games in four.
pub fn thought(best: String, lead: f32, swing: f32) -> Thought<String> {
    Thought { best, prospects: sigmoid(lead / swing), hopeless: false }
}
