//! Everything with a smooth edge, named so that it can be drawn once and stamped many times.

use super::paint::Paint;
use super::pen::{Pen, Shape};
use super::{brush, chessmen, eastern_men, font, suits};
use crate::rules::{Figure, Side, Suit};

const SHADOW: Paint = Paint([0, 0, 0, 60]);
const HEXAGON: &str = "M50 0 L100 25 100 75 50 100 0 75 0 25 Z";
const WISPS: &str = "M18 38 Q30 29 42 37 Q54 45 66 36 M34 62 Q46 53 58 61 Q70 69 82 60";
const CROWN: &str = "M33 65 L28 39 41 49 50 32 59 49 72 39 67 65 Z";
/// One for each side: a spark, a ring (drawn apart), a triangle, a square, a bar and a heart.
const EMBLEMS: [&str; 6] = [
    "M50 30 Q54 46 70 50 Q54 54 50 70 Q46 54 30 50 Q46 46 50 30 Z",
    "",
    "M50 33 L65 60 35 60 Z",
    "M38 38 L62 38 62 62 38 62 Z",
    "M32 44 L68 44 68 56 32 56 Z",
    "M50 67 C22 46 40 26 50 42 C60 26 78 46 50 67 Z",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    Glyph(char, Paint),
    /// A circle that fills its box.
    Dot(Paint),
    /// A circle's outline, and its width in hundredths of the box.
    Ring(Paint, u8),
    Cross(Paint),
    Suit(Suit, Paint),
    /// The pattern on the back of a card.
    Lattice(Paint),
    Tile(Paint),
    Hex(Paint),
    /// A backgammon point.
    Spike {
        paint: Paint,
        hanging: bool,
    },
    Triangle {
        paint: Paint,
        hanging: bool,
    },
    Stone(Paint),
    Disc(Paint, Face),
    Chessman(chessmen::Chessman, Paint),
    Character(char, Paint),
    /// The lines across a xiangqi palace.
    Diagonals(Paint),
    /// A xiangqi piece.
    Round(Side, Figure),
    /// A shogi piece.
    Wedge {
        side: Side,
        figure: Figure,
        is_turned: bool,
    },
    Block,
    /// Wisps of fog.
    Mist(Paint),
    /// A ship from above, in a box that is so many squares long.
    Hull {
        paint: Paint,
        length: u8,
        is_upright: bool,
    },
    Die(u8),
}

/// What is on top of a disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Blank,
    Grooves,
    Crown,
    /// A shape that tells sides apart for those who cannot tell their colours apart.
    Emblem(Side),
}

impl Art {
    pub fn draw(self, pen: &mut Pen) {
        match self {
            Self::Glyph(sign, paint) => pen.fill(&font::glyph(sign), paint),
            Self::Dot(paint) => pen.disc(50.0, paint),
            Self::Ring(paint, width) => pen.ring(50.0 - f32::from(width) / 2.0, paint, width.into()),
            Self::Cross(paint) => pen.stroke(&Shape::path("M14 14 L86 86 M86 14 L14 86"), paint, 22.0),
            Self::Suit(suit, paint) => suits::suit(pen, suit, paint),
            Self::Lattice(paint) => suits::lattice(pen, paint),
            Self::Tile(paint) => pen.fill(&Shape::rounded(2.0 * pen.pixel(), 13.0), paint),
            Self::Hex(paint) => pen.fill(&Shape::path(HEXAGON), paint),
            Self::Spike { paint, hanging: true } => pen.fill(&Shape::path("M2 0 L98 0 50 100 Z"), paint),
            Self::Spike { paint, hanging: false } => pen.fill(&Shape::path("M2 100 L98 100 50 0 Z"), paint),
            Self::Triangle { paint, hanging: true } => pen.fill(&Shape::path("M0 0 L100 0 50 100 Z"), paint),
            Self::Triangle { paint, hanging: false } => pen.fill(&Shape::path("M0 100 L100 100 50 0 Z"), paint),
            Self::Stone(paint) => stone(pen, paint),
            Self::Disc(paint, face) => disc(pen, paint, face),
            Self::Chessman(drawing, paint) => drawing.draw(pen, paint),
            Self::Character(sign, paint) => pen.fill(&brush::character(sign).scaled(0.92), paint),
            Self::Diagonals(paint) => pen.stroke(&Shape::path("M1 1 L99 99 M99 1 L1 99"), paint, 1.5),
            Self::Round(side, figure) => eastern_men::round(pen, side, figure),
            Self::Wedge { side, figure, is_turned } => eastern_men::wedge(pen, side, figure, is_turned),
            Self::Block => block(pen),
            Self::Mist(paint) => pen.stroke(&Shape::path(WISPS), paint, 6.0),
            Self::Hull { paint, length, is_upright } => hull(pen, paint, length, is_upright),
            Self::Die(pips) => die(pen, pips),
        }
    }
}

/// Slate or shell, lit from the top left.
fn stone(pen: &mut Pen, paint: Paint) {
    let is_pale = paint.contrast() == Paint::INK;
    let (shade, shine) = if is_pale { (14, 100) } else { (45, 22) };
    let (dark, light) = (paint.mix(Paint::BLACK, shade), paint.mix(Paint::WHITE, shine));
    pen.disc(48.5, paint.mix(Paint::BLACK, 55));
    let steps = match pen.pixel() {
        _ if pen.is_scalable() => 20,
        pixel if pixel > 2.5 => 4,
        _ => 7,
    };
    let radius = 48.5 - pen.pixel();
    for step in 0..=steps {
        let along = f32::from(step) / f32::from(steps + 1);
        let (centre, share) = (50.0 - 18.0 * along, 100 * step / steps);
        let share = if is_pale { (share * 3 / 2).min(100) } else { share };
        pen.fill(&Shape::circle(centre, centre, radius * (1.0 - 0.95 * along)), dark.mix(light, share));
    }
}

fn disc(pen: &mut Pen, paint: Paint, face: Face) {
    let is_pale = paint.contrast() == Paint::INK;
    let relief = if is_pale { paint.mix(Paint::BLACK, 24) } else { paint.mix(Paint::WHITE, 26) };
    pen.fill(&Shape::circle(50.0, 53.5, 46.5), SHADOW);
    pen.disc(46.0, paint.mix(Paint::BLACK, if is_pale { 50 } else { 38 }));
    pen.fill(&Shape::circle(50.0, 49.0, 42.5), paint);
    let emblem = paint.mix(paint.contrast(), 80);
    match face {
        Face::Blank => {}
        Face::Grooves => [30.0, 17.0].into_iter().for_each(|radius| pen.ring(radius, relief, 3.5)),
        Face::Crown => {
            pen.ring(34.0, relief, 3.0);
            pen.fill(&Shape::path(CROWN), if is_pale { Paint::INK } else { Paint::AMBER });
        }
        Face::Emblem(Side::SECOND) => pen.ring(15.0, emblem, 7.5),
        Face::Emblem(side) => pen.fill(&Shape::path(EMBLEMS[side.0 % EMBLEMS.len()]).scaled(1.1), emblem),
    }
}

fn block(pen: &mut Pen) {
    let slate = Paint::hex(0x4b5263);
    pen.fill(&Shape::rounded(8.0, 14.0), slate);
    pen.stroke(&Shape::path("M24 50 L50 24 M26 74 L74 26 M50 76 L76 50"), slate.mix(Paint::WHITE, 24), 6.0);
}

fn hull(pen: &mut Pen, paint: Paint, length: u8, is_upright: bool) {
    // A place is so many hundredths of a square from the bow, and so many across.
    let at = |along: f32, across: f32| match along / f32::from(length) {
        along if is_upright => format!("{across} {along}"),
        along => format!("{along} {across}"),
    };
    for (inset, paint) in [(0.0, paint.mix(Paint::BLACK, 45)), (7.0, paint.mix(Paint::WHITE, 30))] {
        let (port, starboard, stern) = (10.0 + inset, 90.0 - inset, 100.0 * f32::from(length) - 6.0 - inset);
        let outline = [
            format!("M{}", at(2.0 + 1.8 * inset, 50.0)),
            format!("Q{} {} L{}", at(28.0 + inset, port), at(80.0, port), at(stern - 24.0, port)),
            format!("C{} {} {}", at(stern + 8.0, port), at(stern + 8.0, starboard), at(stern - 24.0, starboard)),
            format!("L{} Q{} {} Z", at(80.0, starboard), at(28.0 + inset, starboard), at(2.0 + 1.8 * inset, 50.0)),
        ];
        pen.fill(&Shape::path(&outline.concat()), paint);
    }
}

fn die(pen: &mut Pen, pips: u8) {
    pen.fill(&Shape::rounded(0.0, 26.0), Paint::INK);
    pen.fill(&Shape::rounded(3.0, 23.0), Paint::WHITE);
    // Each pip has a twin opposite it, but for the one in the middle.
    for (x, y, shown) in
        [(50.0, 50.0, pips % 2 == 1), (72.0, 28.0, pips >= 2), (28.0, 28.0, pips >= 4), (28.0, 50.0, pips >= 6)]
    {
        if shown {
            pen.fill(&Shape::circle(x, y, 9.0), Paint::INK);
            pen.fill(&Shape::circle(100.0 - x, 100.0 - y, 9.0), Paint::INK);
        }
    }
}
