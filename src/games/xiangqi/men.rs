//! The men of xiangqi, and where each may go.

use crate::{
    games::family::chessmen::{Army, DIAGONAL, Gait, KNIGHT, Man, STRAIGHT},
    rules::{
        Cell,
        Figure::{Adviser, Cannon, Chariot, Elephant, Horse, King, Pawn},
        Grid, Labels, Side, Surface,
    },
};

pub const GRID: Grid = Grid { width: 9, height: 10, surface: Surface::Xiangqi, labels: Labels::Xiangqi };

pub const ARMY: Army = Army {
    grid: GRID,
    letters: &[("K", King), ("A", Adviser), ("B", Elephant), ("N", Horse), ("R", Chariot), ("C", Cannon), ("P", Pawn)],
    king: King,
    gaits: |figure| match figure {
        King => &[Gait::Leap(STRAIGHT), Gait::Facing],
        Adviser => &[Gait::Leap(DIAGONAL)],
        Elephant => &[Gait::Stride(&[(-2, -2), (2, -2), (-2, 2), (2, 2)])],
        Horse => &[Gait::Stride(KNIGHT)],
        Chariot => &[Gait::Slide(STRAIGHT)],
        Cannon => &[Gait::Cannon],
        _ => &[Gait::Leap(&[(0, -1), (-1, 0), (1, 0)])],
    },
    zones: Some(|man, from, to| match man.figure {
        King | Adviser => GRID.is_in_palace(to),
        Elephant => !is_across_the_river(man, to),
        Pawn => from.col == to.col || is_across_the_river(man, from),
        _ => true,
    }),
    hand: &[],
};

pub fn is_across_the_river(man: Man, cell: Cell) -> bool {
    (cell.row < GRID.height / 2) == (man.side() == Side::FIRST)
}
