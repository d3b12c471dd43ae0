//! The character for each piece and mark.

use crate::{
    render::is_marked,
    rules::{Cell, Colour, Diagram, Figure, Mark, Piece, Surface},
};

pub fn piece_at(diagram: &Diagram, cell: Cell) -> Option<Piece> {
    diagram.pieces.iter().find(|&&(at, _)| at == cell).map(|&(_, piece)| piece)
}

/// What stands for a cell; `empty` if nothing is on it.
pub fn sign(diagram: &Diagram, cell: Cell, empty: char) -> char {
    let marked = |mark| is_marked(diagram, cell, mark);
    match piece_at(diagram, cell) {
        Some(_) if marked(Mark::Captured) && diagram.grid.surface == Surface::Points => '%',
        Some(piece) => letter(diagram, piece),
        None if marked(Mark::From) => '*',
        None if marked(Mark::Captured) => '~',
        None if marked(Mark::Fog) => ':',
        None => empty,
    }
}

pub fn letter(diagram: &Diagram, piece: Piece) -> char {
    let Piece::Of(side, figure) = piece else { return '#' };
    let Some(panel) = diagram.panels.get(side.0) else { return '?' };
    let is_capital = matches!(panel.colour, Colour::White | Colour::Red | Colour::Sente);
    let chess = |letter: char| if is_capital { letter.to_ascii_uppercase() } else { letter };
    match figure {
        Figure::Plain => panel.symbol,
        Figure::Crowned => panel.symbol.to_ascii_uppercase(),
        Figure::Pawn | Figure::Tokin => chess('p'),
        Figure::Knight | Figure::PromotedKnight => chess('n'),
        Figure::Bishop | Figure::DragonHorse => chess('b'),
        Figure::Rook | Figure::Dragon | Figure::Chariot => chess('r'),
        Figure::Queen => chess('q'),
        Figure::King => chess('k'),
        Figure::Adviser => chess('a'),
        Figure::Elephant => chess('e'),
        Figure::Horse => chess('h'),
        Figure::Cannon => chess('c'),
        Figure::Gold => chess('g'),
        Figure::Silver | Figure::PromotedSilver => chess('s'),
        Figure::Lance | Figure::PromotedLance => chess('l'),
    }
}
