//! Where the points lie on the board that is drawn.

use super::position::{BAR, HOME, OFF, Point};
use crate::rules::{Cell, Grid, Labels, Surface};

pub const GRID: Grid = Grid { width: 14, height: 2, surface: Surface::Track, labels: Labels::Track };

/// Where a point of the viewer's own, or of the opponent's, is drawn.
pub fn cell(point: Point, own: bool) -> Cell {
    let (col, far) = match point {
        BAR => (6, true),
        OFF => (13, false),
        13.. => (point - 13 + u8::from(point > 18), true),
        _ => (12 - point + u8::from(point <= HOME), false),
    };
    Cell { col, row: u8::from(far != own) }
}
