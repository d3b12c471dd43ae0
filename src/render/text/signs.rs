//! The character for each piece and mark.

use crate::{
    render::is_marked,
    rules::{Cell, Colour, Diagram, Figure, Mark, Piece, Surface},
};

fn piece_at(diagram: &Diagram, cell: Cell) -> Option<Piece> {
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
        None => empty,
    }
}

pub fn letter(diagram: &Diagram, piece: Piece) -> char {
    let Piece::Of(side, figure) = piece else { return '#' };
    let Some(panel) = diagram.panels.get(side) else { return '?' };
    let chess = |letter: char| if panel.colour == Colour::White { letter.to_ascii_uppercase() } else { letter };
    match figure {
        Figure::Plain => panel.symbol,
        Figure::Crowned => panel.symbol.to_ascii_uppercase(),
        Figure::Pawn => chess('p'),
        Figure::Knight => chess('n'),
        Figure::Bishop => chess('b'),
        Figure::Rook => chess('r'),
        Figure::Queen => chess('q'),
        Figure::King => chess('k'),
    }
}
