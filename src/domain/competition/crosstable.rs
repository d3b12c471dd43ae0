//! The standings with every result, as data.

use serde::{Deserialize, Serialize};

use super::{
    Competition, Seed,
    format::Format,
    league::{self, Movement},
    record::{self, Mark},
    score::Score,
    standings::{Standing, Tie},
};

/// What a mail has room for. A table that has more rows or results keeps its leaders and the reader's neighbours.
const MOST_DIVISIONS: usize = 3;
const MOST_ROWS: usize = 32;
const MOST_RESULTS: usize = 300;
const LEADERS: usize = 10;
const NEIGHBOURS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crosstable {
    /// From 1, in a league that has several.
    pub division: Option<u32>,
    pub columns: Columns,
    pub rows: Vec<Row>,
}

/// What the cells of a row stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Columns {
    Opponents,
    Rounds,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// From 1 in the whole table. Unlike a place, it is never shared.
    pub number: usize,
    pub place: usize,
    pub is_shared: bool,
    pub name: String,
    pub is_reader: bool,
    pub withdrawn: bool,
    pub points: Score,
    pub tie_breaks: Vec<(Tie, Score)>,
    pub movement: Option<Movement>,
    pub cells: Vec<Vec<Entry>>,
}

/// A game or a bye.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub mark: Mark,
    /// The number of their row, and their name.
    pub opponent: Option<(usize, String)>,
}

pub fn tables(competition: &Competition, reader: Option<Seed>, must_fit: bool) -> Vec<Crosstable> {
    let (standings, records) = (competition.standings(), record::records(competition));
    let movements = league::movements(competition, &standings);
    let rounds = competition.games.iter().map(|game| game.round as usize).max().unwrap_or(0);
    let columns = if matches!(competition.format, Format::Swiss { .. }) { Columns::Rounds } else { Columns::Opponents };

    let mut divisions: Vec<_> = standings.chunk_by(|one, other| one.division == other.division).collect();
    let has_several = divisions.len() > 1;
    let mut numbers = vec![0; standings.len()];
    for (number, standing) in divisions.iter().flat_map(|table| (1..).zip(*table)) {
        numbers[standing.player] = number;
    }
    let has_reader = |table: &[Standing]| table.iter().any(|standing| Some(standing.player) == reader);
    if must_fit {
        divisions.sort_by_key(|table| !has_reader(table));
        divisions.truncate(MOST_DIVISIONS);
        divisions.sort_by_key(|table| table[0].division);
    }

    let row = |standing: &Standing, width: usize| {
        let (player, entrant) = (standing.player, &competition.entrants[standing.player]);
        let mut cells = vec![Vec::new(); width];
        for game in &records[player] {
            let opponent = game.opponent.map(|other| (numbers[other], competition.entrants[other].name.clone()));
            let column = match (columns, &opponent) {
                (Columns::Opponents, Some((number, _))) => *number,
                _ => game.round as usize,
            };
            if let Some(cell) = cells.get_mut(column - 1) {
                cell.push(Entry { mark: game.mark, opponent });
            }
        }
        Row {
            number: numbers[player],
            place: standing.place,
            is_shared: standing.tie == Some(Tie::Shared),
            name: entrant.name.clone(),
            is_reader: Some(player) == reader,
            withdrawn: entrant.withdrawn,
            points: standing.points,
            tie_breaks: standing.tie_breaks.clone(),
            movement: movements[player],
            cells,
        }
    };
    let table = |table: &[Standing]| {
        let width = if columns == Columns::Rounds { rounds } else { table.len() };
        let is_whole = !must_fit || (table.len() <= MOST_ROWS && table.len() * width <= MOST_RESULTS);
        let is_near_reader =
            |number: usize| reader.is_some_and(|reader| numbers[reader].abs_diff(number) <= NEIGHBOURS);
        let shown = (1..).zip(table).filter(|&(number, _)| is_whole || number <= LEADERS || is_near_reader(number));
        let rows = shown.map(|(_, standing)| row(standing, width)).collect();
        Crosstable { division: has_several.then(|| table[0].division + 1), columns, rows }
    };
    divisions.into_iter().map(table).collect()
}
