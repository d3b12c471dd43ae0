//! Smart Game Format. The main line is the first variation at each branch, so it ends at the first `)`.

use super::recorded::{Recorded, Syntax};
use crate::{
    rules::{Cell, Grid, RecordedStart, Side, Surface},
    text::phrase::{Phrase, say},
};

/// `(;` alone is a wink.
pub fn opens(text: &str) -> bool {
    let node = text.trim_start().strip_prefix('(').and_then(|rest| rest.trim_start().strip_prefix(';'));
    node.is_some_and(|node| node.trim_start().trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with('['))
}

/// Returns the game and what follows it.
pub fn read(text: &str) -> Result<(Recorded, &str), Phrase> {
    let mut recorded = Recorded { syntax: Syntax::Sgf, start: RecordedStart::default(), moves: Vec::new() };
    let mut letters = text.chars();
    let (mut name, mut has_value, mut depth, mut is_main_line) = (String::new(), false, 0_usize, true);
    while let Some(letter) = letters.next() {
        match letter {
            '(' => depth += 1,
            ')' if depth <= 1 => return Ok((with_placed_handicap(recorded), letters.as_str())),
            ')' => (depth, is_main_line) = (depth - 1, false),
            '[' => {
                let value = value(&mut letters).ok_or_else(|| say!(import_cut_short))?;
                has_value = true;
                if is_main_line {
                    add(&mut recorded, &name, value)?;
                }
            }
            // Old files pad names with small letters, as in `AddBlack`.
            'A'..='Z' => {
                if std::mem::take(&mut has_value) {
                    name.clear();
                }
                name.push(letter);
            }
            _ => {}
        }
    }
    Err(say!(import_cut_short))
}

/// The text up to the closing bracket.
fn value(letters: &mut std::str::Chars) -> Option<String> {
    let mut value = String::new();
    loop {
        match letters.next()? {
            ']' => return Some(value.trim().to_owned()),
            '\\' => value.push(letters.next()?),
            letter => value.push(letter),
        }
    }
}

fn add(Recorded { start, moves, .. }: &mut Recorded, name: &str, value: String) -> Result<(), Phrase> {
    match (name, value.as_str()) {
        ("B" | "W", "resign" | "forfeit") => {}
        ("B" | "W", _) => moves.push((Some(Side::second_if(name == "W")), value)),
        // SGF has no way to write Gomoku's swap, so our own records put it in a comment.
        ("C", "White: swap") => moves.push((Some(Side::SECOND), "swap-sides".into())),
        ("AB" | "AW" | "AE", _) if name == "AE" || !moves.is_empty() => return Err(say!(import_edited)),
        ("AB" | "AW", _) => start.stones[Side::second_if(name == "AW")].push(value),
        ("PL", _) if moves.is_empty() => start.first = Some(Side::second_if(value.starts_with(['W', 'w', '2']))),
        (_, _) if moves.is_empty() && name.len() <= 2 => start.tags.push((name.into(), value)),
        _ => {}
    }
    Ok(())
}

/// Some servers write freely placed handicap stones as moves that Black makes in a row.
fn with_placed_handicap(mut recorded: Recorded) -> Recorded {
    let Recorded { start, moves, .. } = &mut recorded;
    let handicap = start.tag("HA").and_then(|count| count.parse().ok()).unwrap_or(0);
    let in_a_row = moves.iter().take_while(|(side, _)| *side == Some(Side::FIRST)).count();
    if handicap > 1 && in_a_row == handicap && start.stones[0].is_empty() {
        start.stones[0].extend(moves.drain(..handicap).map(|(_, point)| point));
        start.first = Some(Side::SECOND);
    }
    start.first = moves.first().and_then(|&(side, _)| side).or(start.first);
    recorded
}

/// A move in our notation, or as it stands if it names no point.
pub fn notation(grid: Grid, value: &str) -> String {
    match (value, cell(grid, value)) {
        (_, Some(cell)) => grid.name(cell),
        ("" | "tt", _) => "pass".into(),
        ("swap-sides", _) => "swap".into(),
        // A name such as `d4` would be read with other rows than its writer meant.
        _ => format!("[{value}]"),
    }
}

/// The names of a list of points, in reading order. `aa:cc` is a rectangle of them.
pub fn points(grid: Grid, values: &[String]) -> Option<Vec<String>> {
    let corners = |value: &String| {
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        cell(grid, first).zip(cell(grid, last))
    };
    let boxes = values.iter().map(corners).collect::<Option<Vec<_>>>().filter(|boxes| boxes.len() <= grid.area())?;
    let is_listed = |&Cell { col, row }: &Cell| {
        boxes.iter().any(|(first, last)| (first.col..=last.col).contains(&col) && (first.row..=last.row).contains(&row))
    };
    Some(grid.cells().filter(is_listed).map(|cell| grid.name(cell)).collect())
}

/// Hex has names of its own for cells, though some programs give it two letters too.
fn cell(grid: Grid, value: &str) -> Option<Cell> {
    match *value.as_bytes() {
        [col @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Some(Cell { col: col - b'a', row: row - b'a' }).filter(|&cell| grid.contains(cell))
        }
        _ => grid.read_cell(value).ok().filter(|_| grid.surface == Surface::Rhombus),
    }
}
