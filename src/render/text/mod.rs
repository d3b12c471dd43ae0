//! The board in 7-bit text. Some clients send it back unquoted, so no line of it may read as a move.

mod boards;
mod char_grid;
mod signs;
#[cfg(test)]
mod tests;

use self::char_grid::COLUMNS;
use super::Captions;
use crate::rules::{Diagram, Side};

const INDENT: &str = "  ";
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
