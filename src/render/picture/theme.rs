//! The materials of each surface, and the pieces that go with it.

use super::art::{Art, Face};
use super::chessmen;
use super::lettering::Lettering;
use super::paint::Paint;
use crate::rules::{Colour, Diagram, Figure, Piece, Side, Surface};

/// No frame is near white or black, so that a board stands out from a light page and from a dark one.
pub struct Theme {
    pub frame: Paint,
    pub label: Paint,
    pub light: Paint,
    pub dark: Paint,
}

impl Theme {
    pub fn of(surface: Surface) -> Self {
        let [frame, label, light, dark] = match surface {
            Surface::Squares | Surface::Hexagon => [0x34405a, 0xdbe2f0, 0xece7da, 0x222a3d],
            Surface::Rhombus => [0x34405a, 0xdbe2f0, 0xece7da, 0xa9a391],
            Surface::Baize => [0x27443a, 0xd5e8dc, 0x36925f, 0x1c5236],
            Surface::Chequered => [0x54392a, 0xf0e0c6, 0xf0dfc0, 0xb88a5e],
            Surface::Points => [0xe2b968, 0x543a12, 0xe2b968, 0x6b4d1c],
            Surface::Xiangqi => [0xdfb572, 0x4a300e, 0xdfb572, 0x6b4620],
            Surface::Shogi => [0x54392a, 0xf0e0c6, 0xdfb264, 0x38281e],
            Surface::Sea => [0x1d3c5a, 0xdcebf7, 0x8cc6ea, 0x5c9fcc],
            Surface::Triangle => [0x54392a, 0xf0e0c6, 0xe2b968, 0x8a6528],
            Surface::Star => [0x34405a, 0xdbe2f0, 0xe9d3a6, 0xf7efdc],
            Surface::Mills => [0xd9ac6c, 0x543a12, 0xd9ac6c, 0x5c3d1a],
            Surface::Rack => [0x2559b8, 0xffffff, 0xe9eef7, 0x183d84],
            Surface::Pits => [0x27443a, 0xd5e8dc, 0xc8935a, 0x74461f],
            Surface::Dots => [0x34405a, 0xdbe2f0, 0xfbf7ea, 0x222a3d],
            Surface::Nested => [0x34405a, 0xdbe2f0, 0xece7da, 0x9a9583],
            Surface::Track => [0x54392a, 0xf0e0c6, 0xf0dfc0, 0x38281e],
        }
        .map(Paint::hex);
        Self { frame, label, light, dark }
    }

    pub fn lettering(&self, size: i32) -> Lettering {
        Lettering { size, paint: self.label }
    }
}

pub fn paint_of(diagram: &Diagram, side: Side) -> Paint {
    diagram.panels.get(side.0).map_or(Paint::INK, |panel| Paint::of(panel.colour))
}

pub fn art_of(diagram: &Diagram, piece: Piece) -> Art {
    let Piece::Of(side, figure) = piece else { return Art::Block };
    let paint = paint_of(diagram, side);
    let hues = diagram.panels.iter().filter(|panel| !matches!(panel.colour, Colour::Black | Colour::White)).count();
    match (figure, diagram.grid.surface) {
        (_, Surface::Xiangqi) => Art::Round(side, figure),
        (_, Surface::Shogi) => Art::Wedge { side, figure, is_turned: (side == Side::SECOND) != diagram.turned },
        (Figure::Plain, Surface::Nested) if side == Side::FIRST => Art::Cross(paint),
        (Figure::Plain, Surface::Nested) => Art::Ring(paint, 19),
        (Figure::Plain, _) if hues > 1 => Art::Disc(paint, Face::Emblem(side)),
        (Figure::Plain, Surface::Points | Surface::Rhombus | Surface::Triangle) => Art::Stone(paint),
        (Figure::Plain, Surface::Chequered | Surface::Track | Surface::Mills) => Art::Disc(paint, Face::Grooves),
        (Figure::Plain, _) => Art::Disc(paint, Face::Blank),
        (Figure::Crowned, _) => Art::Disc(paint, Face::Crown),
        (Figure::Pawn, _) => Art::Chessman(chessmen::PAWN, paint),
        (Figure::Knight, _) => Art::Chessman(chessmen::KNIGHT, paint),
        (Figure::Bishop, _) => Art::Chessman(chessmen::BISHOP, paint),
        (Figure::Rook, _) => Art::Chessman(chessmen::ROOK, paint),
        (Figure::Queen, _) => Art::Chessman(chessmen::QUEEN, paint),
        (Figure::King, _) => Art::Chessman(chessmen::KING, paint),
        // The others stand only on their own boards.
        _ => Art::Disc(paint, Face::Blank),
    }
}
