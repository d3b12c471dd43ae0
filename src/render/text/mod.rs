//! The board in 7-bit text. Some clients send it back unquoted, so no line of it may read as a move.

mod boards;
mod char_grid;
#[cfg(test)]
mod tests;

use super::Captions;
use crate::rules::{Cell, Colour, Diagram, Figure, Mark, Piece, Side, Surface};

const INDENT: &str = "  ";
const COLUMNS: usize = 72;
const LONGEST_NAME: usize = 20;

/// The board and its legend, every line indented and ending in a newline.
pub fn text(diagram: &Diagram, captions: &Captions, names_by_side: &[String]) -> String {
    let mut lines = boards::draw(diagram, captions).into_lines();
    lines.push(String::new());
    lines.extend(legend(diagram, captions, names_by_side));
    let key = (!captions.key.is_empty()).then(|| captions.key.join("   "));
    for remark in key.iter().chain(&captions.dice).chain(&captions.notes) {
        lines.extend(textwrap::wrap(remark, COLUMNS - INDENT.len()).into_iter().map(String::from));
    }
    let mut text = String::with_capacity(lines.len() * COLUMNS);
    for line in lines {
        let printable = line.chars().map(|each| if matches!(each, ' '..='~') { each } else { '?' });
        text.extend(INDENT.chars().chain(printable).take(COLUMNS));
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

fn legend(diagram: &Diagram, captions: &Captions, names: &[String]) -> Vec<String> {
    let name = |side: Side| -> String {
        names.get(side).unwrap_or(&captions.sides[side].colour).chars().take(LONGEST_NAME).collect()
    };
    let width = (0..captions.sides.len()).map(|side| name(side).chars().count()).max().unwrap_or(0);
    let lines = diagram.panels.iter().zip(&captions.sides).enumerate().map(|(side, (panel, words))| {
        let edges = words.edges.as_ref().map(|edges| format!("{edges}  ")).unwrap_or_default();
        format!("{} = {:width$}  {edges}{}", panel.symbol, name(side), words.score)
    });
    lines.collect()
}

fn piece_at(diagram: &Diagram, cell: Cell) -> Option<Piece> {
    diagram.pieces.iter().find(|&&(at, _)| at == cell).map(|&(_, piece)| piece)
}

/// What stands for a cell; `empty` if nothing is on it.
fn sign(diagram: &Diagram, cell: Cell, empty: char) -> char {
    let marked = |mark| super::is_marked(diagram, cell, mark);
    match piece_at(diagram, cell) {
        Some(_) if marked(Mark::Captured) && diagram.grid.surface == Surface::Points => '%',
        Some(piece) => letter(diagram, piece),
        None if marked(Mark::From) => '*',
        None if marked(Mark::Captured) => '~',
        None => empty,
    }
}

fn letter(diagram: &Diagram, piece: Piece) -> char {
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
