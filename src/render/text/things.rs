//! Rows of things and the table of scores. Each line opens with a frame, so that no label reads as a move.

use super::signs::letter;
use crate::{
    render::Captions,
    rules::{Diagram, Item, Piece, Score, Thing},
};

/// What is left of a line inside its indent and its frame.
const ROOM: usize = 66;

/// The rows that lie over the board, or else those under it, with labels of one width.
pub fn rows(diagram: &Diagram, captions: &Captions, names: &[String], are_above: bool) -> Vec<String> {
    let labels = diagram.rows.iter().zip(&captions.rows).map(|(row, label)| match row.owner {
        Some(owner) => format!("{label} ({})", names[owner]),
        None => label.clone(),
    });
    let labels: Vec<_> = labels.collect();
    let width = widest(&labels);
    let mut lines = Vec::new();
    for (row, label) in diagram.rows.iter().zip(labels).filter(|(row, _)| row.is_above == are_above) {
        let mut line = format!("{label:width$}  ");
        for sign in row.items.iter().map(|item| sign(diagram, item)) {
            if line.chars().count() + sign.len() > ROOM {
                lines.push(std::mem::replace(&mut line, " ".repeat(width + 2)));
            }
            line += &sign;
        }
        lines.push(if row.items.is_empty() { line + "-" } else { line });
    }
    framed(&lines)
}

fn sign(diagram: &Diagram, item: &Item) -> String {
    let face = match item.thing {
        Thing::Card(card) => format!("{}{}", card.index(), card.suit.letter()),
        Thing::Number(number) | Thing::Die(number) => number.to_string(),
        Thing::FaceDown => "##".into(),
        Thing::HiddenDie => "#".into(),
        Thing::Pieces(side, figure, 1) => letter(diagram, Piece::Of(side, figure)).to_string(),
        Thing::Pieces(side, figure, count) => format!("{} x{count}", letter(diagram, Piece::Of(side, figure))),
        Thing::Ship { length, is_sunk } => if is_sunk { "x" } else { "=" }.repeat(length.into()),
        Thing::Gap => return " ".into(),
    };
    if item.is_marked { format!("({face})") } else { format!("[{face}]") }
}

/// Columns are headed by names where those fit, and otherwise by the sides' letters.
pub fn scores(diagram: &Diagram, captions: &Captions, names: &[String]) -> Vec<String> {
    if diagram.scores.is_empty() {
        return Vec::new();
    }
    let width = widest(&captions.scores);
    let column = |head: &String| head.chars().count().max(4) + 2;
    let heads = if width + names.iter().map(column).sum::<usize>() < ROOM {
        names.to_vec()
    } else {
        diagram.panels.iter().map(|panel| panel.symbol.to_string()).collect()
    };
    let line = |label: &str, cells: Vec<String>| {
        let cells = cells.iter().zip(&heads).map(|(cell, head)| format!("{cell:>0$}", column(head)));
        format!("{label:width$} {}", cells.collect::<String>())
    };
    let cell = |score: &Score| match score {
        Score::Blank => ". ".into(),
        Score::Points(points) => format!("{points} "),
        Score::Latest(points) => format!("({points})"),
        Score::Offered(points) => format!("+{points} "),
    };
    let body = diagram.scores.iter().zip(&captions.scores);
    let mut lines = vec![line("", heads.iter().map(|head| format!("{head} ")).collect())];
    lines.extend(body.map(|(scored, label)| line(label, scored.scores.iter().map(cell).collect())));
    framed(&lines)
}

fn framed(lines: &[String]) -> Vec<String> {
    let width = widest(lines);
    let edge = (!lines.is_empty()).then(|| format!("+{}+", "-".repeat(width + 2)));
    edge.clone().into_iter().chain(lines.iter().map(|line| format!("| {line:width$} |"))).chain(edge).collect()
}

fn widest(texts: &[String]) -> usize {
    texts.iter().map(|text| text.chars().count()).max().unwrap_or(0)
}
