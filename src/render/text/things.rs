//! Rows of things and the table of scores. Each line opens with a frame, so that no label reads as a move.

use super::signs::letter;
use crate::{
    render::Captions,
    rules::{Diagram, Item, Pegs, Piece, Row, Score, Thing},
    text::width::display_width,
};

/// What is left of a line inside its indent and its frame.
const ROOM: usize = 66;
const UNDER_A_LABEL: &str = "  ";
const HOLES_IN_A_LINE: u16 = 60;

/// The rows that lie over the board, or else those under it, with labels of one width.
pub fn rows(diagram: &Diagram, captions: &Captions, names: &[String], are_above: bool) -> Vec<String> {
    let labels = diagram.rows.iter().zip(&captions.rows).map(|(row, label)| match row.owner {
        Some(owner) => format!("{label} ({})", names[owner]),
        None => label.clone(),
    });
    let labels: Vec<_> = labels.collect();
    let (width, are_inside) = (widest(&labels), labels.iter().all(|label| label.is_ascii()));
    let signs = |row: &Row| row.items.iter().map(|item| sign(diagram, item)).collect::<Vec<_>>();
    // Hands read better whole under their labels than broken beside them.
    let is_tight = diagram.rows.iter().any(|row| width + 2 + signs(row).concat().len() >= ROOM);
    let mut lines = Vec::new();
    for (row, label) in diagram.rows.iter().zip(labels).filter(|(row, _)| row.is_above == are_above) {
        let (mut line, mut beside) =
            if are_inside { (format!("{label:width$}  "), None) } else { (String::new(), Some(label.clone())) };
        if are_inside && is_tight && row.items.len() > 1 {
            line = UNDER_A_LABEL.into();
            lines.push((label, None));
        }
        for sign in signs(row) {
            if line.len() + sign.len() + if are_inside { 0 } else { width + 1 } >= ROOM {
                lines.push((std::mem::replace(&mut line, UNDER_A_LABEL.into()), beside.take()));
            }
            line += &sign;
        }
        lines.push((if row.items.is_empty() { line + "-" } else { line }, beside));
    }
    framed(lines)
}

fn sign(diagram: &Diagram, item: &Item) -> String {
    let face = match item.thing {
        Thing::Card(card) => format!("{}{}", card.index(), card.suit.letter()),
        Thing::Number(number) | Thing::Die(number) | Thing::SmallDie(number) => number.to_string(),
        Thing::FaceDown => "##".into(),
        Thing::Pile(count) => format!("## x{count}"),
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
    let (width, are_inside) = (widest(&captions.scores), captions.scores.iter().all(|label| label.is_ascii()));
    let column = |head: &String| head.chars().count().max(4) + 2;
    let heads = if width + names.iter().map(column).sum::<usize>() < ROOM {
        names.to_vec()
    } else {
        diagram.panels.iter().map(|panel| panel.symbol.to_string()).collect()
    };
    let line = |label: &str, cells: Vec<String>| {
        let cells = cells.iter().zip(&heads).map(|(cell, head)| format!("{cell:>0$}", column(head)));
        let cells: String = cells.collect();
        if are_inside { (format!("{label:width$} {cells}"), None) } else { (cells, Some(label.to_owned())) }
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
    framed(lines)
}

/// A cribbage board, with a lane for each side and every fifth hole picked out.
pub fn pegboard(diagram: &Diagram) -> Vec<String> {
    let street = |last: u16| {
        diagram.pegs.iter().zip(&diagram.panels).map(move |(pegs, panel)| {
            let hole = |hole: u16| match hole {
                _ if hole == pegs.front.min(Pegs::GAME - 1) => panel.symbol.to_ascii_uppercase(),
                _ if hole == pegs.back => panel.symbol,
                _ if hole.is_multiple_of(5) => ':',
                _ => '.',
            };
            format!("{} {last:>3}", (last + 1 - HOLES_IN_A_LINE..=last).map(hole).collect::<String>())
        })
    };
    let gap = (!diagram.pegs.is_empty()).then(String::new);
    framed(street(HOLES_IN_A_LINE).chain(gap).chain(street(2 * HOLES_IN_A_LINE)).map(|line| (line, None)).collect())
}

/// A line may have its label beside the frame, which keeps all that is inside 7-bit.
fn framed(lines: Vec<(String, Option<String>)>) -> Vec<String> {
    let width = lines.iter().map(|(line, _)| line.len()).max().unwrap_or(0);
    let edge = (!lines.is_empty()).then(|| format!("+{}+", "-".repeat(width + 2)));
    let lines = lines.into_iter().map(|(line, label)| format!("| {line:width$} | {}", label.unwrap_or_default()));
    edge.clone().into_iter().chain(lines).chain(edge).collect()
}

fn widest(texts: &[String]) -> usize {
    texts.iter().map(|text| display_width(text)).max().unwrap_or(0)
}
