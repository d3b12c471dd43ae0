//! The waters of Sea Battle, in sentences.

use crate::{
    rules::{Diagram, Grid, Sea, Shot},
    text::phrase::{Phrase, say},
};

const CELLS_PER_SENTENCE: usize = 8;

pub fn seas(diagram: &Diagram) -> Vec<Phrase> {
    diagram.seas.iter().flat_map(|sea| tell(diagram.grid, sea)).collect()
}

fn tell(grid: Grid, sea: &Sea) -> Vec<Phrase> {
    let names = |wanted| {
        let cells = grid.cells().filter(|&cell| sea.shot_at(cell) == Some(wanted));
        cells.map(|cell| grid.name(cell)).collect::<Vec<_>>()
    };
    let mut told = vec![say!(spoken_sea, name = sea.label, shots = sea.shots.len())];
    told.extend(sea.ships.iter().map(|ship| {
        say!(spoken_ship_lies, length = ship.length(), bow = grid.name(ship.bow), stern = grid.name(ship.stern))
    }));
    told.extend(sea.shots.iter().filter_map(|&(cell, shot)| match shot {
        Shot::Sunk(length) => Some(say!(spoken_sinking, cell = grid.name(cell), length)),
        Shot::Miss | Shot::Hit => None,
    }));
    told.extend(names(Shot::Hit).chunks(CELLS_PER_SENTENCE).map(|cells| say!(spoken_hits, cells)));
    told.extend(names(Shot::Miss).chunks(CELLS_PER_SENTENCE).map(|cells| say!(spoken_misses, cells)));
    told
}
