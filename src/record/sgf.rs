//! Smart Game Format, version 4.

use super::{GameResult, Header, Termination, escaped};
use crate::rules::{Action, Cell, Game, Grid, Piece, Side, Surface, Tags, Viewer};

const COLOURS: [&str; 2] = ["B", "W"];

pub fn write(game: &Game, header: &Header, own_tags: Tags) -> String {
    let mut replayed = game.rewound(0);
    let start = replayed.observe(Viewer::Public).diagram();
    let grid = start.grid;
    let mut tags = vec![("FF", "4".into()), ("CA", "UTF-8".into()), ("SZ", grid.width.to_string())];
    tags.extend(own_tags);
    tags.extend([
        ("EV", header.event(game)),
        ("PC", header.site.clone()),
        ("DT", header.date.to_string()),
        ("PB", header.player(game.seat_of(Side::FIRST))),
        ("PW", header.player(game.seat_of(Side::SECOND))),
    ]);
    // Rules that end in a score give the result themselves.
    if let Some(ending) = header.ending.as_ref().filter(|_| tags.iter().all(|&(name, _)| name != "RE")) {
        tags.push(("RE", result(game, ending)));
    }
    let mut root: String = tags.iter().map(|(name, value)| property(name, value)).collect();
    for (side, colour) in Side::enumerate(COLOURS) {
        let stones = start.pieces.iter().filter(|&&(_, piece)| piece == Piece::from(side));
        let points: String = stones.map(|&(cell, _)| format!("[{}]", point(grid, cell))).collect();
        if !points.is_empty() {
            root += &format!("A{colour}{points}");
        }
    }

    let mut nodes = Vec::new();
    for (seat, action) in game.log() {
        nodes.extend(seat.and_then(|seat| node(grid, replayed.side_of(seat), action)));
        if replayed.apply(action.clone()).is_err() {
            break;
        }
    }
    let lines: String = nodes.chunks(10).map(|line| format!(";{}\n", line.join(";"))).collect();
    format!("(;{root}\n{lines})\n")
}

fn node(grid: Grid, side: Side, action: &Action) -> Option<String> {
    let text = action.notation()?;
    Some(match (text, grid.read_cell(text)) {
        (_, Ok(cell)) => property(COLOURS[side], &point(grid, cell)),
        ("pass", _) => property(COLOURS[side], ""),
        ("swap", _) if grid.surface == Surface::Rhombus => property(COLOURS[side], "swap-sides"),
        _ => property("C", &format!("{}: {text}", ["Black", "White"][side])),
    })
}

/// Hex keeps its own names for cells.
fn point(grid: Grid, cell: Cell) -> String {
    match grid.surface {
        Surface::Rhombus => grid.name(cell),
        _ => [cell.col, cell.row].iter().map(|index| char::from(b'a' + index)).collect(),
    }
}

fn result(game: &Game, ending: &GameResult) -> String {
    let how = match ending.how {
        Termination::Resignation => "R",
        Termination::Time => "T",
        Termination::Rules | Termination::Agreement | Termination::Adjudication => "",
    };
    ending.winning_side(game).map_or_else(|| "0".into(), |side| format!("{}+{how}", COLOURS[side]))
}

fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", escaped(value, ']'))
}
