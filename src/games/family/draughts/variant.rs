//! What differs between the forms of draughts.

use crate::rules::{Colour, Grid, Labels, Side, Surface};

#[derive(Debug, PartialEq, Eq)]
pub struct Variant {
    pub grid: Grid,
    pub looks: [(Colour, char); 2],
    /// The side that starts on the top rows.
    pub at_top: Side,
    pub men_capture_backwards: bool,
    /// Whether kings move and capture from afar. Then a few pieces cannot catch a lone king, and get little time to try.
    pub kings_fly: bool,
    pub must_take_most: bool,
    /// Whether a man that reaches the far row during a capture goes on as a king.
    pub crowns_in_passing: bool,
    /// Whether each route is a move of its own. If not, routes with the same ends and victims are one move.
    pub routes_differ: bool,
    /// So many plies by kings alone, without a capture, are a draw.
    pub idle_plies: usize,
    /// An opening move, to show the notation.
    pub example: &'static str,
}

pub const ENGLISH: Variant = Variant {
    grid: Grid::square(8, Surface::Chequered, Labels::Draughts),
    looks: [(Colour::Red, 'r'), (Colour::White, 'w')],
    at_top: Side::FIRST,
    men_capture_backwards: false,
    kings_fly: false,
    must_take_most: false,
    crowns_in_passing: false,
    routes_differ: true,
    idle_plies: 80,
    example: "11-15",
};

pub const INTERNATIONAL: Variant = Variant {
    grid: Grid::square(10, Surface::Chequered, Labels::Draughts),
    looks: [(Colour::White, 'w'), (Colour::Black, 'b')],
    at_top: Side::SECOND,
    men_capture_backwards: true,
    kings_fly: true,
    must_take_most: true,
    crowns_in_passing: false,
    routes_differ: false,
    idle_plies: 50,
    example: "32-28",
};

pub const BRAZILIAN: Variant = Variant {
    grid: Grid::square(8, Surface::Chequered, Labels::Chess),
    idle_plies: 30,
    example: "c3-d4",
    ..INTERNATIONAL
};

pub const RUSSIAN: Variant = Variant { must_take_most: false, crowns_in_passing: true, ..BRAZILIAN };
