//! The board in 7-bit text. Some clients send it back unquoted, so no line of it may read as a move.

mod boards;
mod char_grid;
#[cfg(test)]
mod tests;

use crate::rules::{Cell, Colour, Diagram, Figure, Mark, Piece, Side, Surface};

const INDENT: &str = "  ";
const COLUMNS: usize = 72;
const LONGEST_NAME: usize = 20;

/// The board and its legend, every line indented and ending in a newline.
pub fn text(diagram: &Diagram, names_by_side: &[String]) -> String {
    let mut lines = boards::draw(diagram).into_lines();
    lines.push(String::new());
    lines.extend(legend(diagram, names_by_side));
    for remark in remarks(diagram) {
        lines.extend(textwrap::wrap(&remark, COLUMNS - INDENT.len()).into_iter().map(String::from));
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

fn legend(diagram: &Diagram, names: &[String]) -> Vec<String> {
    let name = |side: Side| -> String {
        let known = names.get(side).map(String::as_str);
        known.unwrap_or(super::colour_name(diagram.panels[side].colour)).chars().take(LONGEST_NAME).collect()
    };
    let sides = diagram.panels.iter().enumerate();
    let width = sides.clone().map(|(side, _)| name(side).chars().count()).max().unwrap_or(0);
    let edges = |side: Side| match (diagram.grid.surface, side) {
        (Surface::Rhombus, 0) => "top to bottom  ",
        (Surface::Rhombus, _) => "left to right  ",
        _ => "",
    };
    sides
        .map(|(side, panel)| format!("{} = {:width$}  {}{}", panel.symbol, name(side), edges(side), panel.score))
        .collect()
}

fn remarks(diagram: &Diagram) -> Vec<String> {
    let mut remarks = Vec::new();
    let key = key(diagram);
    if !key.is_empty() {
        remarks.push(key.join("   "));
    }
    if !diagram.dice.is_empty() {
        remarks.push(diagram.dice.iter().fold("Dice:".into(), |line, die| format!("{line} [{die}]")));
    }
    remarks.extend(diagram.notes.iter().cloned());
    remarks
}

/// Explains those signs that are on the board.
fn key(diagram: &Diagram) -> Vec<&'static str> {
    let marked = diagram.marks.iter().map(|&(cell, mark)| (mark, piece_at(diagram, cell).is_some()));
    let signs = marked.filter_map(|marked| match marked {
        (Mark::Last, _) => Some("( ) last move"),
        (Mark::From, false) => Some("* moved from"),
        (Mark::Captured, false) => Some("~ captured"),
        (Mark::Captured, true) if diagram.grid.surface == Surface::Points => Some("% dead"),
        _ => None,
    });
    let blocked = diagram.pieces.iter().any(|&(_, piece)| piece == Piece::Block).then_some("# blocked");
    let mut key: Vec<_> = signs.chain(blocked).collect();
    key.sort_by_key(|sign| (!sign.starts_with('('), *sign));
    key.dedup();
    key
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
