//! The ways in which a man can move.

use crate::rules::Direction;

pub const STRAIGHT: &[Direction] = &[(0, -1), (-1, 0), (1, 0), (0, 1)];
pub const DIAGONAL: &[Direction] = &[(-1, -1), (1, -1), (-1, 1), (1, 1)];
pub const KNIGHT: &[Direction] = &[(-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2)];

/// One way of moving. Directions are side 0's, for which `(0, -1)` is forward. No leap is longer than two cells.
#[derive(Clone, Copy)]
pub enum Gait {
    Leap(&'static [Direction]),
    Slide(&'static [Direction]),
    /// A leap that a man on its first step blocks.
    Stride(&'static [Direction]),
    /// Slides straight, and captures over exactly one man.
    Cannon,
    /// The western pawn.
    Pawn,
    /// Makes no move, but attacks the other king along an open file.
    Facing,
}
