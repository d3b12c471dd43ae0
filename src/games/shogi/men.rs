//! The men of shogi: how they move, and what they become.

use crate::{
    games::family::chessmen::{Army, DIAGONAL, Gait, STRAIGHT},
    rules::{
        Figure::{
            self, Bishop, Dragon, DragonHorse, Gold, King, Knight, Lance, Pawn, PromotedKnight, PromotedLance,
            PromotedSilver, Rook, Silver, Tokin,
        },
        Grid, Labels, Surface,
    },
};

pub const fn army(size: u8) -> Army {
    Army {
        grid: Grid::square(size, Surface::Shogi, Labels::Shogi),
        letters: &[
            ("K", King),
            ("R", Rook),
            ("B", Bishop),
            ("G", Gold),
            ("S", Silver),
            ("N", Knight),
            ("L", Lance),
            ("P", Pawn),
            ("+R", Dragon),
            ("+B", DragonHorse),
            ("+S", PromotedSilver),
            ("+N", PromotedKnight),
            ("+L", PromotedLance),
            ("+P", Tokin),
        ],
        king: King,
        gaits,
        zones: None,
        hand: &[Rook, Bishop, Gold, Silver, Knight, Lance, Pawn],
    }
}

fn gaits(figure: Figure) -> &'static [Gait] {
    match figure {
        King => &[Gait::Leap(STRAIGHT), Gait::Leap(DIAGONAL)],
        Rook => &[Gait::Slide(STRAIGHT)],
        Dragon => &[Gait::Slide(STRAIGHT), Gait::Leap(DIAGONAL)],
        Bishop => &[Gait::Slide(DIAGONAL)],
        DragonHorse => &[Gait::Slide(DIAGONAL), Gait::Leap(STRAIGHT)],
        Silver => &[Gait::Leap(&[(-1, -1), (0, -1), (1, -1), (-1, 1), (1, 1)])],
        Knight => &[Gait::Leap(&[(-1, -2), (1, -2)])],
        Lance => &[Gait::Slide(&[(0, -1)])],
        Pawn => &[Gait::Leap(&[(0, -1)])],
        _ => &[Gait::Leap(&[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (0, 1)])],
    }
}

pub fn promoted(figure: Figure) -> Option<Figure> {
    Some(match figure {
        Rook => Dragon,
        Bishop => DragonHorse,
        Silver => PromotedSilver,
        Knight => PromotedKnight,
        Lance => PromotedLance,
        Pawn => Tokin,
        _ => return None,
    })
}

/// On how many of the far ranks a figure could never move again.
pub fn dead_ranks(figure: Figure) -> u8 {
    match figure {
        Pawn | Lance => 1,
        Knight => 2,
        _ => 0,
    }
}
