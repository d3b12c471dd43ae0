//! A crosstable is too wide for a phone, so it is shown in two: the ranking, and the results.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{
    grid::{Cell, Grid, Line},
    words::{Word, name_in_text},
};
use crate::{
    domain::competition::{Columns, Crosstable, Entry, Mark, Movement, Row},
    text::phrase::{Phrase, say},
};

/// Among the results, where the number says who it is.
const SHORT_NAME: usize = 8;

pub fn grids(table: &Crosstable, word: Word) -> Result<Vec<Grid>> {
    let mut grids = vec![ranking(table, word)?];
    if marks(table).next().is_some() {
        grids.extend(results(table, word)?.narrowed());
    }
    Ok(grids)
}

/// They explain only the signs that are used.
pub fn notes(tables: &[Crosstable], in_text: bool) -> Vec<Phrase> {
    let rows = || tables.iter().flat_map(|table| &table.rows);
    let marks: BTreeSet<_> = tables.iter().flat_map(marks).collect();
    let ties: BTreeSet<_> = rows().flat_map(|row| &row.tie_breaks).map(|&(tie, _)| tie).collect();
    let is_double = rows().flat_map(|row| &row.cells).any(|entries| entries.len() > 1);
    let mut notes = Vec::from_iter(ties.into_iter().map(|tie| say!(crosstable_tie_note, tie)));
    notes.extend(rows().any(|row| row.is_shared).then(|| say!(crosstable_shared_note)));
    notes.extend(rows().any(|row| row.movement.is_some()).then(|| say!(crosstable_movement_note)));
    notes.extend(rows().any(|row| row.withdrawn).then(|| say!(crosstable_withdrawn_note)));
    notes.extend(tables.first().filter(|_| !marks.is_empty()).map(|table| match table.columns {
        Columns::Opponents => say!(crosstable_opponents_note, marks, is_double, in_text),
        Columns::Rounds => say!(crosstable_rounds_note, marks),
    }));
    notes
}

fn marks(table: &Crosstable) -> impl Iterator<Item = Mark> {
    table.rows.iter().flat_map(|row| &row.cells).flatten().map(|entry| entry.mark)
}

fn ranking(table: &Crosstable, word: Word) -> Result<Grid> {
    let has_ties = table.rows.iter().any(|row| !row.tie_breaks.is_empty());
    let lines = lines(table, |row| {
        let (text, rich) = match row.movement {
            Some(Movement::Up) => (" ^", " ↑"),
            Some(Movement::Down) => (" v", " ↓"),
            None => ("", ""),
        };
        let name = name_in_text(&row.name, row.withdrawn);
        let mut cells = vec![
            Cell::of(format!("{}{}", row.place, if row.is_shared { "=" } else { "" })),
            Cell { text: format!("{name}{text}"), rich: format!("{name}{rich}"), mark: None },
            Cell::of(row.points),
        ];
        if has_ties {
            cells.push(Cell::of(word(&say!(crosstable_tie_breaks, figures = row.tie_breaks))?));
        }
        Ok(cells)
    })?;
    Ok(Grid {
        caption: table.division.map(|division| word(&say!(crosstable_division, division))).transpose()?,
        has_results: false,
        headings: word(&say!(crosstable_heading, has_ties))?.split('|').map(|cell| cell.trim().into()).collect(),
        lines,
    })
}

fn results(table: &Crosstable, word: Word) -> Result<Grid> {
    let bye = word(&say!(crosstable_bye))?;
    let lines = lines(table, |row| {
        let results = (1..).zip(&row.cells).map(|(column, entries)| match table.columns {
            Columns::Opponents if column == row.number => Cell { text: "x".into(), ..Cell::default() },
            Columns::Opponents => against_opponent(entries),
            Columns::Rounds => entries.first().map_or_else(|| Cell::of("."), |entry| in_round(entry, &bye)),
        });
        Ok([Cell::of(row.number), short_name(row)].into_iter().chain(results).collect())
    })?;
    let corner =
        word(&if table.columns == Columns::Rounds { say!(crosstable_round) } else { say!(crosstable_against) })?;
    let numbers = (1..=table.rows.first().map_or(0, |row| row.cells.len())).map(|number| number.to_string());
    let headings = [String::new(), corner].into_iter().chain(numbers).collect();
    Ok(Grid { caption: None, has_results: true, headings, lines })
}

fn lines(table: &Crosstable, cells: impl Fn(&Row) -> Result<Vec<Cell>>) -> Result<Vec<Line>> {
    let numbers_above = std::iter::once(0).chain(table.rows.iter().map(|row| row.number));
    let line = |(row, above): (&Row, usize)| {
        Ok(Line { cells: cells(row)?, is_reader: row.is_reader, follows_gap: row.number > above + 1 })
    };
    table.rows.iter().zip(numbers_above).map(line).collect()
}

fn short_name(row: &Row) -> Cell {
    if row.name.chars().count() <= SHORT_NAME {
        return Cell::of(&row.name);
    }
    let start: String = row.name.chars().take(SHORT_NAME - 1).collect();
    Cell { text: format!("{start}~"), rich: format!("{start}…"), mark: None }
}

fn against_opponent(entries: &[Entry]) -> Cell {
    let sign = |entry: &Entry| match entry.mark {
        Mark::Won => "1",
        Mark::Drawn => "=",
        Mark::Lost => "0",
        Mark::WonByForfeit | Mark::Bye => "+",
        Mark::Forfeited => "-",
        Mark::Playing => "?",
    };
    let text: String = if entries.is_empty() { ".".into() } else { entries.iter().map(sign).collect() };
    let mark = entries.first().map(|entry| entry.mark).filter(|&mark| entries.iter().all(|entry| entry.mark == mark));
    Cell { rich: text.replace('=', "½"), text, mark }
}

fn in_round(entry: &Entry, bye: &str) -> Cell {
    let opponent = entry.opponent.as_ref().map_or(0, |&(number, _)| number);
    let text = match entry.mark {
        Mark::Won => format!("+{opponent}"),
        Mark::Drawn => format!("={opponent}"),
        Mark::Lost => format!("-{opponent}"),
        Mark::WonByForfeit => format!("+{opponent}f"),
        Mark::Forfeited => format!("-{opponent}f"),
        Mark::Playing => format!("?{opponent}"),
        Mark::Bye => bye.into(),
    };
    Cell { mark: Some(entry.mark), ..Cell::of(text) }
}
