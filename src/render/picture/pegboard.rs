//! A cribbage board: three streets of forty holes, with a lane for each side, and the hole that wins.

use super::art::Art;
use super::canvas::{Canvas, Point, Rect};
use super::lettering::Lettering;
use super::paint::Paint;
use super::size::WIDTH;
use super::theme::paint_of;
use crate::rules::{Diagram, Pegs, Side};

const MARGIN: i32 = 20;
const STREETS: i32 = 3;
const HOLES: i32 = 40;
const PITCH: i32 = 12;
/// After every fifth hole.
const GAP: i32 = 7;
const LANE: i32 = 17;
const STREET: i32 = 2 * LANE + 12;
const WOOD: Paint = Paint::hex(0xe2b968);
const BURNT: Paint = Paint::hex(0x543a12);

pub fn height(diagram: &Diagram) -> i32 {
    if diagram.pegs.is_empty() { 0 } else { MARGIN + STREETS * STREET + 12 }
}

pub fn draw(canvas: &mut Canvas, diagram: &Diagram) {
    if diagram.pegs.is_empty() {
        return;
    }
    canvas.fill_rounded(Rect::new(MARGIN, MARGIN, WIDTH - 2 * MARGIN, height(diagram) - MARGIN), 14, WOOD);
    for side in Side::all(diagram.pegs.len()) {
        for first in (1..Pegs::GAME).step_by(5) {
            let lane = Rect::around(hole(side, first + 2), 5 * PITCH + 2, LANE - 1);
            canvas.fill(lane, paint_of(diagram, side).mix(Paint::WHITE, 55));
            (first..first + 5).for_each(|each| canvas.stamp(Art::Dot(BURNT), Rect::around(hole(side, each), 6, 6)));
        }
    }
    for street in 1..=STREETS {
        let (x, y) = hole(Side::FIRST, (street * HOLES) as u16);
        let number = if street == STREETS { Pegs::GAME.into() } else { street * HOLES };
        Lettering { size: 17, paint: BURNT }.write_centred(canvas, (x + 29, y + LANE / 2), &number.to_string());
    }
    for (side, pegs) in Side::enumerate(&diagram.pegs) {
        for (points, across) in [(pegs.back, 14), (pegs.front, 22)].into_iter().filter(|&(points, _)| points > 0) {
            let place = Rect::around(hole(side, points), across, across);
            canvas.stamp(Art::Dot(Paint::WHITE), place);
            canvas.stamp(Art::Dot(paint_of(diagram, side)), place.grown(-2));
        }
    }
}

/// The hole that wins lies just past the last street.
fn hole(side: Side, points: u16) -> Point {
    let street = ((i32::from(points) - 1) / HOLES).min(STREETS - 1);
    let along = i32::from(points) - 1 - street * HOLES;
    (MARGIN + 20 + along * PITCH + along / 5 * GAP, MARGIN + 20 + street * STREET + side.0 as i32 * LANE)
}
