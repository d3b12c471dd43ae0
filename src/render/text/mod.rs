//! The board in 7-bit text, with a legend in the reader's language. Some clients send it back unquoted, so no line of
//! it may read as a move.

mod boards;
mod char_grid;
mod dots;
mod eastern;
mod nested;
mod pits;
mod seas;
mod shapes;
mod signs;
#[cfg(test)]
mod tests;
mod things;

use self::char_grid::COLUMNS;
use super::Captions;
use crate::{
    rules::{Diagram, Side},
    text::width::wrapping,
};

const INDENT: &str = "  ";
const LONGEST_NAME: usize = 20;

/// The board and its legend, every line indented and ending in a newline.
pub fn text(diagram: &Diagram, captions: &Captions, names_by_side: &[String]) -> String {
    let name = |side: Side| in_ascii(names_by_side.get(side.0).unwrap_or(&captions.sides[side].colour), LONGEST_NAME);
    let names: Vec<_> = Side::all(captions.sides.len()).map(name).collect();
    let mut lines = things::rows(diagram, captions, &names, true);
    if diagram.has_board() {
        let drawn = boards::draw(diagram, captions, &names).into_lines().into_iter();
        lines.extend(drawn.map(|line| if line.is_ascii() { line } else { in_ascii(&line, COLUMNS) }));
    }
    lines.extend(things::pegboard(diagram));
    lines.extend(things::rows(diagram, captions, &names, false));
    lines.extend(things::scores(diagram, captions, &names));
    lines.push(String::new());
    lines.extend(legend(diagram, captions, &names));
    let key = (!captions.key.is_empty()).then(|| captions.key.join("   "));
    for remark in key.iter().chain(&captions.dice).chain(&captions.notes) {
        lines.extend(textwrap::wrap(remark, wrapping(remark, COLUMNS - INDENT.len())).into_iter().map(String::from));
    }
    let mut text = String::with_capacity(lines.len() * COLUMNS);
    for line in lines {
        let printable = line.chars().map(|each| if each.is_control() { '?' } else { each });
        text.extend(INDENT.chars().chain(printable).take(COLUMNS));
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

fn in_ascii(text: &str, most: usize) -> String {
    text.chars().map(|each| if each.is_ascii() { each } else { '?' }).take(most).collect()
}

fn legend(diagram: &Diagram, captions: &Captions, names: &[String]) -> Vec<String> {
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let lines = Side::enumerate(diagram.panels.iter().zip(&captions.sides)).map(|(side, (panel, words))| {
        let edges = words.edges.as_ref().map(|edges| format!("{edges}  ")).unwrap_or_default();
        format!("{} = {:width$}  {edges}{}", panel.symbol, names[side], words.score)
    });
    lines.collect()
}
