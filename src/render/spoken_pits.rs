//! A board for sowing, in sentences. A listener cannot tell `A` from `a`, so each pit is named with its owner.

use super::{Hole, holes, is_marked};
use crate::{
    rules::{Cell, Diagram, Mark, Side},
    text::phrase::{Phrase, say},
};

pub fn changes(diagram: &Diagram) -> Vec<Phrase> {
    let marked = |mark| {
        let holes = holes(diagram).filter(move |hole| is_marked(diagram, hole.cell, mark));
        holes.map(|hole| name(diagram, &hole))
    };
    let sown = marked(Mark::From).map(|pit| say!(spoken_sown, pit));
    let last = marked(Mark::Last).map(|pit| say!(spoken_last_seed, pit));
    sown.chain(last).chain(marked(Mark::Captured).map(|pit| say!(spoken_pit_captured, pit))).collect()
}

/// The stores are left to the scores.
pub fn position(diagram: &Diagram) -> Vec<Phrase> {
    let rows = Side::enumerate(&diagram.panels).map(|(side, panel)| {
        let pits = holes(diagram).filter(|hole| hole.side == side && !hole.is_store);
        let pits = pits.map(|pit| say!(spoken_seeds_in, count = pit.seeds, pit = diagram.grid.name(pit.cell)));
        say!(spoken_pits, colour = panel.colour.name(), pits = pits.collect::<Vec<_>>())
    });
    rows.collect()
}

pub fn name_of_pit(diagram: &Diagram, cell: Cell) -> Phrase {
    let hole = Hole::at(diagram, cell);
    say!(touch_pit, pit = name(diagram, &hole), count = hole.seeds)
}

fn name(diagram: &Diagram, hole: &Hole) -> Phrase {
    let colour = diagram.panels[hole.side].colour.name();
    if hole.is_store {
        say!(spoken_store, colour)
    } else {
        say!(spoken_pit, colour, pit = diagram.grid.name(hole.cell))
    }
}
