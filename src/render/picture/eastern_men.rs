//! The round men of xiangqi and the wedges of shogi, each with its character.

use super::brush::character;
use super::paint::Paint;
use super::pen::{Pen, Shape};
use crate::rules::{Figure, Side};

const VERMILION: Paint = Paint::hex(0xc01f18);
const BOXWOOD: Paint = Paint::hex(0xfcefcd);
const EDGE: Paint = Paint::hex(0x6b4a1e);
const SHADOW: Paint = Paint([0, 0, 0, 70]);
const WEDGE: &str = "M50 3 L81 15 91 95 9 95 19 15 Z";

pub fn round(pen: &mut Pen, side: Side, figure: Figure) {
    let characters = match figure {
        Figure::King => ['帥', '將'],
        Figure::Adviser => ['仕', '士'],
        Figure::Elephant => ['相', '象'],
        Figure::Horse => ['馬'; 2],
        Figure::Chariot => ['車'; 2],
        Figure::Cannon => ['炮', '砲'],
        _ => ['兵', '卒'],
    };
    let ink = if side == Side::FIRST { VERMILION } else { Paint::INK };
    pen.fill(&Shape::circle(51.0, 53.0, 47.0), SHADOW);
    pen.disc(47.0, EDGE);
    pen.disc(45.3, BOXWOOD);
    pen.ring(40.5, ink, 1.8);
    pen.fill(&character(characters[side.0 % 2]).scaled(0.58), ink);
}

/// It points up unless it `is_turned`.
pub fn wedge(pen: &mut Pen, side: Side, figure: Figure, is_turned: bool) {
    let (sign, size) = match figure {
        Figure::King => (if side == Side::FIRST { '玉' } else { '王' }, 1.0),
        Figure::Rook => ('飛', 0.98),
        Figure::Dragon => ('竜', 0.98),
        Figure::Bishop => ('角', 0.98),
        Figure::DragonHorse => ('馬', 0.98),
        Figure::Gold => ('金', 0.95),
        Figure::Silver => ('銀', 0.95),
        Figure::PromotedSilver => ('全', 0.95),
        Figure::Knight => ('桂', 0.92),
        Figure::PromotedKnight => ('圭', 0.92),
        Figure::Lance => ('香', 0.89),
        Figure::PromotedLance => ('杏', 0.89),
        Figure::Tokin => ('と', 0.85),
        _ => ('歩', 0.85),
    };
    // A negative scale turns a shape half round.
    let placed = |shape: Shape| shape.scaled(if is_turned { -size } else { size });
    let body = || placed(Shape::path(WEDGE));
    pen.fill(&body().moved(2.0, 3.5), SHADOW);
    pen.fill(&body(), BOXWOOD);
    pen.stroke(&body(), EDGE, 2.0);
    let ink = if figure.is_promoted() { VERMILION } else { Paint::INK };
    pen.fill(&placed(character(sign).scaled(0.63).moved(0.0, 5.0)), ink);
}
