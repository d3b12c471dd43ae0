//! A diagram in sentences, for those who hear their mail. Each is short and has words before its cells, so no client
//! wraps it into something that reads as a move.

use serde::Serialize;

use super::{is_marked, spoken_dots, spoken_pits, spoken_seas::seas, spoken_things::things};
use crate::{
    rules::{Cell, Diagram, Figure, Grid, Labels, Mark, Piece, Side, Surface},
    text::phrase::{Phrase, say},
};

const CELLS_PER_SENTENCE: usize = 8;
const STACKS_PER_SENTENCE: usize = 3;
/// In the order in which blind chess players dictate a position.
#[rustfmt::skip]
const FIGURES: &[Figure] = {
    use Figure::*;
    &[
        King, Queen, Dragon, Rook, DragonHorse, Bishop, Gold, PromotedSilver, Silver, PromotedKnight, Knight,
        PromotedLance, Lance, Tokin, Chariot, Cannon, Horse, Elephant, Adviser, Pawn, Crowned, Plain,
    ]
};

pub struct Spoken {
    /// What the last move changed, and what else is marked.
    pub changes: Vec<Phrase>,
    /// The size of the board, and where every piece stands.
    pub position: Vec<Phrase>,
    /// Who plays which colour, the scores, the dice and the notes.
    pub legend: Vec<Phrase>,
}

pub fn spoken(diagram: &Diagram, names_by_side: &[String]) -> Spoken {
    let (changes, position) = spoken_board(diagram, names_by_side);
    Spoken { changes, position, legend: spoken_legend(diagram, names_by_side) }
}

/// The changes and the position.
pub fn spoken_board(diagram: &Diagram, names_by_side: &[String]) -> (Vec<Phrase>, Vec<Phrase>) {
    let (changes, mut position) = match diagram.grid.surface {
        Surface::Pits => (spoken_pits::changes(diagram), spoken_pits::position(diagram)),
        Surface::Dots => (spoken_dots::changes(diagram), spoken_dots::position(diagram)),
        _ => (changes(diagram), if diagram.has_board() { position(diagram) } else { Vec::new() }),
    };
    position.extend(things(diagram, names_by_side));
    (changes, position)
}

/// A cell and what stands on it.
pub fn name_of_cell(diagram: &Diagram, cell: Cell) -> Phrase {
    let grid = diagram.grid;
    if grid.surface == Surface::Pits {
        return spoken_pits::name_of_pit(diagram, cell);
    }
    if grid.surface == Surface::Rack {
        return say!(touch_column, column = grid.column_label(cell.col));
    }
    let standing: Vec<_> = diagram.pieces.iter().filter(|&&(at, _)| at == cell).collect();
    let (count, mut piece) = (standing.len(), None);
    if let Some(&&(_, Piece::Of(side, figure))) = standing.first() {
        piece = Some(say!(touch_pieces, count, colour = colour(diagram, side), figures = figure.name(grid, count)));
    }
    say!(touch_cell, cell = name(grid, cell), piece)
}

fn changes(diagram: &Diagram) -> Vec<Phrase> {
    let grid = diagram.grid;
    let marked = |wanted: Mark| {
        in_reading_order(diagram.marks.iter().filter(|(_, mark)| *mark == wanted).map(|&(cell, _)| cell))
    };
    let piece_on = |cell| diagram.pieces.iter().find(|&&(at, _)| at == cell).map(|&(_, piece)| piece);
    let (dead, captured): (Vec<_>, Vec<_>) = marked(Mark::Captured)
        .into_iter()
        .partition(|&cell| grid.surface == Surface::Points && piece_on(cell).is_some());

    let mut told = Vec::new();
    told.extend(in_sentences(grid, &marked(Mark::From), |cells| say!(spoken_from, cells)));
    told.extend(marked(Mark::Last).into_iter().map(|cell| match piece_on(cell) {
        _ if grid.surface == Surface::Track => say!(spoken_reached, cell = name(grid, cell)),
        Some(Piece::Of(side, figure)) => {
            let (colour, figure) = (colour(diagram, side), figure.name(grid, 1));
            say!(spoken_landed, colour, figure, cell = name(grid, cell), dropped = grid.surface == Surface::Rack)
        }
        Some(Piece::Block) => say!(spoken_blocked_now, cell = name(grid, cell)),
        None => say!(spoken_reached, cell = name(grid, cell)),
    }));
    told.extend(in_sentences(grid, &captured, |cells| say!(spoken_captured, cells)));
    told.extend(in_sentences(grid, &marked(Mark::Flipped), |cells| say!(spoken_flipped, cells)));
    told.extend(in_sentences(grid, &marked(Mark::Threatened), |cells| say!(spoken_check, cells)));
    told.extend(in_sentences(grid, &marked(Mark::Winning), |cells| say!(spoken_winning, cells)));
    told.extend(in_sentences(grid, &dead, |cells| say!(spoken_dead, cells)));
    for side in diagram.sides() {
        let (colour, owned) = (colour(diagram, side), marked(Mark::Territory(side)));
        told.extend(in_sentences(grid, &owned, |cells| say!(spoken_territory, colour, cells)));
        told.extend(in_sentences(grid, &marked(Mark::Won(side)), |cells| say!(spoken_won, colour, cells)));
    }
    told.extend(marked(Mark::Next).into_iter().map(|cell| say!(spoken_next, cell = name(grid, cell))));
    told
}

fn position(diagram: &Diagram) -> Vec<Phrase> {
    let (grid, sides) = (diagram.grid, diagram.sides());
    let mut told = vec![match grid.surface {
        Surface::Track => say!(spoken_track),
        Surface::Triangle => say!(spoken_triangle, side = grid.width),
        Surface::Star => say!(spoken_star),
        Surface::Mills => say!(spoken_mills),
        Surface::Hexagon => say!(spoken_hexagon, side = grid.width.div_ceil(2)),
        _ => say!(spoken_size, columns = grid.width, rows = grid.height),
    }];
    let has_fog = diagram.marks.iter().any(|&(_, mark)| mark == Mark::Fog);
    match grid.surface {
        Surface::Sea => told.extend(seas(diagram)),
        _ if diagram.pieces.is_empty() && !has_fog => told.push(say!(spoken_empty)),
        Surface::Track => told.extend(sides.flat_map(|side| stacks(diagram, side))),
        Surface::Rack => told.extend((0..grid.width).filter_map(|col| column(diagram, col))),
        _ => told
            .extend(sides.flat_map(|side| FIGURES.iter().map(move |&figure| pieces(diagram, side, figure))).flatten()),
    }
    told.extend(in_sentences(grid, &cells_of(diagram, Piece::Block), |cells| say!(spoken_blocked, cells)));
    if has_fog {
        let is_bare = |cell| diagram.pieces.iter().all(|&(at, _)| at != cell) && !is_marked(diagram, cell, Mark::Fog);
        let bare: Vec<_> = grid.cells().filter(|&cell| is_bare(cell)).collect();
        told.extend(in_sentences(grid, &bare, |cells| say!(spoken_seen_empty, cells)));
        told.push(say!(spoken_fog, is_total = diagram.pieces.is_empty()));
    }
    told
}

/// A few pieces are told from left to right, and many row by row.
fn pieces(diagram: &Diagram, side: Side, figure: Figure) -> Vec<Phrase> {
    let (grid, colour) = (diagram.grid, colour(diagram, side));
    let mut all = cells_of(diagram, Piece::Of(side, figure));
    // A row does not name its figure.
    if all.len() > CELLS_PER_SENTENCE && figure == Figure::Plain && grid.labels != Labels::Draughts {
        let rows = all.chunk_by(|one, other| one.row == other.row).flat_map(|cells| {
            let row = grid.row_label(cells[0].row);
            in_sentences(grid, cells, |cells| say!(spoken_row, row, colour, cells))
        });
        return rows.collect();
    }
    if !matches!(grid.labels, Labels::Draughts | Labels::RowFirst) {
        all.sort();
    }
    in_sentences(grid, &all, |cells| say!(spoken_pieces, colour, figures = figure.name(grid, cells.len()), cells))
}

/// A column of a rack, from the bottom up, unless it is empty.
fn column(diagram: &Diagram, col: u8) -> Option<Phrase> {
    let mut discs: Vec<_> = diagram.pieces.iter().filter(|(cell, _)| cell.col == col).collect();
    discs.sort_by_key(|(cell, _)| std::cmp::Reverse(cell.row));
    let colour_of = |&(_, piece): &(Cell, Piece)| match piece {
        Piece::Of(side, _) => Some(colour(diagram, side)),
        Piece::Block => None,
    };
    let colours: Vec<_> = discs.into_iter().filter_map(colour_of).collect();
    (!colours.is_empty()).then(|| say!(spoken_column, column = diagram.grid.column_label(col), colours))
}

/// A side's checkers on a track: the bar, the points from the highest down, and those borne off.
fn stacks(diagram: &Diagram, side: Side) -> Vec<Phrase> {
    let grid = diagram.grid;
    let mut checkers = cells_of(diagram, Piece::Of(side, Figure::Plain));
    checkers.sort_by_cached_key(|&cell| {
        let name = grid.name(cell);
        (name != "bar", std::cmp::Reverse(name.parse::<u8>().ok()))
    });
    let stack = |same: &[Cell]| say!(spoken_stack, count = same.len(), point = grid.name(same[0]));
    let stacks: Vec<_> = checkers.chunk_by(Cell::eq).map(stack).collect();
    let sentence = |stacks: &[Phrase]| say!(spoken_stacks, colour = colour(diagram, side), stacks);
    stacks.chunks(STACKS_PER_SENTENCE).map(sentence).collect()
}

pub fn spoken_legend(diagram: &Diagram, names: &[String]) -> Vec<Phrase> {
    let sides = Side::enumerate(diagram.panels.iter().zip(names)).map(|(side, (panel, who))| {
        let edges =
            (diagram.grid.surface == Surface::Rhombus).then(|| say!(legend_edges, downwards = side == Side::FIRST));
        say!(spoken_side, who, colour = panel.colour.name(), edges, score = panel.score)
    });
    let dice = (!diagram.dice.is_empty()).then(|| say!(spoken_dice, dice = diagram.dice));
    sides.chain(dice).chain(diagram.notes.iter().map(|note| say!(spoken_note, note))).collect()
}

fn in_sentences(grid: Grid, cells: &[Cell], sentence: impl Fn(Vec<Name>) -> Phrase) -> Vec<Phrase> {
    cells.chunks(CELLS_PER_SENTENCE).map(|few| sentence(few.iter().map(|&cell| name(grid, cell)).collect())).collect()
}

/// Once for each piece.
fn cells_of(diagram: &Diagram, wanted: Piece) -> Vec<Cell> {
    in_reading_order(diagram.pieces.iter().filter(|(_, piece)| *piece == wanted).map(|&(cell, _)| cell))
}

fn in_reading_order(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<_> = cells.collect();
    cells.sort_by_key(|cell| (cell.row, cell.col));
    cells
}

/// Most cells need no words, which spares a large board hundreds of phrases.
#[derive(Serialize)]
#[serde(untagged)]
enum Name {
    Coordinate(String),
    Worded(Phrase),
}

fn name(grid: Grid, cell: Cell) -> Name {
    match grid.surface {
        Surface::Rack => {
            Name::Worded(say!(spoken_slot, column = grid.column_label(cell.col), height = grid.height - cell.row))
        }
        Surface::Track => Name::Worded(say!(spoken_point, point = grid.name(cell))),
        _ => Name::Coordinate(grid.name(cell)),
    }
}

fn colour(diagram: &Diagram, side: Side) -> Phrase {
    diagram.panels[side].colour.name()
}
