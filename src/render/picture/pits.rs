//! A wooden board with seeds in its pits, as in Oware.

use std::f32::consts::TAU;

use super::art::Art;
use super::canvas::{Canvas, Point, Rect};
use super::lettering::Lettering;
use super::paint::Paint;
use super::size::WIDTH;
use super::theme::{Theme, paint_of};
use crate::render::{Hole, holes, is_marked};
use crate::rules::{Diagram, Mark};

pub const HEIGHT: i32 = WOOD.y * 2 + WOOD.height;
const WOOD: Rect = Rect { x: 6, y: 46, width: WIDTH - 12, height: 276 };
const MIDDLE: i32 = WOOD.y + WOOD.height / 2;
const PITCH: i32 = 77;
const PIT: i32 = 72;
/// From the middle of the board to that of a pit, and to the count beside it.
const TO_PIT: i32 = 48;
const TO_COUNT: i32 = 110;
const STORE: Point = (62, 168);
const SEED: i32 = 20;
const SEEDS: [Paint; 4] = [Paint::hex(0xf3e9cf), Paint::hex(0xc4cf9a), Paint::hex(0xe9c877), Paint::hex(0xd9ddc6)];
/// Seeds that are this far round from each other lie evenly, as in a sunflower.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub fn draw(canvas: &mut Canvas, diagram: &Diagram, theme: &Theme) {
    canvas.fill_rounded(Rect { y: WOOD.y + 5, ..WOOD }, 48, theme.light.mix(Paint::BLACK, 45));
    canvas.fill_rounded(WOOD, 48, theme.light);
    canvas.fill(Rect::around((WIDTH / 2, MIDDLE), 6 * PITCH, 2), theme.light.mix(theme.dark, 35));
    for hole in holes(diagram) {
        let outwards = if hole.seen.row == 0 { -1 } else { 1 };
        let x = WIDTH / 2 + PITCH * (2 * i32::from(hole.seen.col) - 7) / 2;
        let (y, size) = if hole.is_store { (MIDDLE, STORE) } else { (MIDDLE + outwards * TO_PIT, (PIT, PIT)) };
        let bowl = Rect::around((x, y), size.0, size.1);
        hollow(canvas, diagram, theme, &hole, bowl);
        heap(canvas, &hole, bowl);
        let count = Lettering { size: 28, paint: Paint::hex(0x2e1a0c) };
        count.write_centred(canvas, (x, MIDDLE + outwards * TO_COUNT), &hole.seeds.to_string());
        if !hole.is_store {
            let label = (x, MIDDLE + outwards * (WOOD.height / 2 + 23) + 2);
            theme.lettering(24).write_centred(canvas, label, &diagram.grid.name(hole.cell));
            canvas.cell_spot(hole.cell, Rect::around((x, y), PITCH, PITCH));
        }
    }
}

/// A store has a rim in its owner's colour.
fn hollow(canvas: &mut Canvas, diagram: &Diagram, theme: &Theme, hole: &Hole, bowl: Rect) {
    let marked = |mark| is_marked(diagram, hole.cell, mark);
    let mut fill = |rect: Rect, paint| match hole.is_store {
        true => canvas.fill_rounded(rect, rect.width / 2 - 1, paint),
        false => canvas.stamp(Art::Dot(paint), rect),
    };
    let rim = if hole.is_store { paint_of(diagram, hole.side) } else { theme.light.mix(Paint::WHITE, 25) };
    if marked(Mark::Last) {
        fill(bowl.grown(if hole.is_store { 7 } else { 4 }), Paint::AMBER);
    }
    if hole.is_store || !marked(Mark::Last) {
        fill(bowl.grown(if hole.is_store { 3 } else { 1 }), rim);
    }
    fill(bowl.grown(-1), theme.dark.mix(Paint::BLACK, 35));
    fill(Rect { y: bowl.y + 3, ..bowl }.grown(-4), theme.dark);
    if hole.seeds == 0 && marked(Mark::Captured) {
        canvas.stamp(Art::Cross(Paint::hex(0xff6a5c)), bowl.grown(-22));
    } else if hole.seeds == 0 && marked(Mark::From) {
        canvas.stamp(Art::Ring(Paint::AMBER, 12), bowl.grown(-22));
    }
}

/// A few seeds lie in a ring, to be counted at a glance. More spread out from the middle, and then pile up.
fn heap(canvas: &mut Canvas, hole: &Hole, bowl: Rect) {
    let reach = |across: i32| (across - SEED) as f32 / 2.0 - 3.0;
    for seed in (0..hole.seeds).rev() {
        let (place, count) = (seed as f32, hole.seeds as f32);
        let (out, angle) = match hole.seeds {
            1 => (0.0, 0.0),
            2..=6 if !hole.is_store => (0.25 + count / 9.0, TAU * place / count),
            _ => (((place + 0.3) / count.max(if hole.is_store { 12.0 } else { 0.0 })).sqrt(), place * GOLDEN_ANGLE),
        };
        let (sin, cos) = (angle + f32::from(hole.cell.col + hole.cell.row)).sin_cos();
        let x = bowl.x + bowl.width / 2 + (out * cos * reach(bowl.width)) as i32;
        let y = bowl.y + bowl.height / 2 + (out * sin * reach(bowl.height)) as i32;
        canvas.stamp(Art::Stone(SEEDS[seed % SEEDS.len()]), Rect::around((x, y), SEED, SEED));
    }
}
