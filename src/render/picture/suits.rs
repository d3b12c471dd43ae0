//! The shapes that are printed on playing cards.

use super::paint::Paint;
use super::pen::{Pen, Shape};
use crate::rules::Suit;

const STEM: &str = "M47 55 Q46 84 33 96 L67 96 Q54 84 53 55 Z";

pub fn suit(pen: &mut Pen, suit: Suit, paint: Paint) {
    let outline = match suit {
        Suit::Clubs => STEM,
        Suit::Diamonds => "M50 0 Q68 28 90 50 Q68 72 50 100 Q32 72 10 50 Q32 28 50 0 Z",
        Suit::Hearts => "M50 96 C38 74 4 56 4 30 C4 2 42 -2 50 26 C58 -2 96 2 96 30 C96 56 62 74 50 96 Z",
        Suit::Spades => "M50 2 C62 22 94 38 94 60 C94 84 60 86 50 64 C40 86 6 84 6 60 C6 38 38 22 50 2 Z",
    };
    pen.fill(&Shape::path(outline), paint);
    match suit {
        Suit::Clubs => {
            for (x, y, radius) in [(50.0, 25.0, 22.0), (25.0, 58.0, 22.0), (75.0, 58.0, 22.0), (50.0, 50.0, 12.0)] {
                pen.fill(&Shape::circle(x, y, radius), paint);
            }
        }
        Suit::Spades => pen.fill(&Shape::path(STEM), paint),
        Suit::Diamonds | Suit::Hearts => {}
    }
}

/// The pattern on the back.
pub fn lattice(pen: &mut Pen, paint: Paint) {
    let corners = (0..100).step_by(25).flat_map(|x| (0..100).step_by(25).map(move |y| (x + 12, y + 12)));
    let diamonds = corners.map(|(x, y)| format!("M{x} {} L{} {y} {x} {} {} {y} Z", y - 9, x + 9, y + 9, x - 9));
    pen.fill(&Shape::path(&diamonds.collect::<String>()), paint);
}
