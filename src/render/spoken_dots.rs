//! Dots and Boxes in sentences.

use crate::{
    rules::{Cell, Diagram, DotsPart, Mark, Piece, Side},
    text::phrase::{Phrase, say},
};

const NAMES_PER_SENTENCE: usize = 6;

pub fn changes(diagram: &Diagram) -> Vec<Phrase> {
    let drawn = diagram.marks.iter().filter(|(_, mark)| *mark == Mark::Last).map(|&(line, _)| line);
    in_sentences(diagram, drawn, |lines| say!(spoken_lines_drawn, lines))
}

pub fn position(diagram: &Diagram) -> Vec<Phrase> {
    let of = |part| diagram.pieces.iter().filter(move |&&(cell, _)| DotsPart::of(cell) == part);
    let lines = |parity| of(DotsPart::Line).map(|&(line, _)| line).filter(move |line| line.row % 2 == parity);
    let mut told = vec![say!(spoken_dots, count = diagram.grid.width.div_ceil(2))];
    told.extend(diagram.pieces.is_empty().then(|| say!(spoken_empty)));
    told.extend(in_sentences(diagram, lines(0), |lines| say!(spoken_lines_across, lines)));
    told.extend(in_sentences(diagram, lines(1), |lines| say!(spoken_lines_up, lines)));
    for (side, panel) in Side::enumerate(&diagram.panels) {
        let boxes = of(DotsPart::Box).filter(|&&(_, piece)| piece == Piece::from(side)).map(|&(cell, _)| cell);
        told.extend(in_sentences(diagram, boxes, |dots| say!(spoken_boxes, colour = panel.colour.name(), dots)));
    }
    told
}

fn in_sentences(
    diagram: &Diagram,
    cells: impl Iterator<Item = Cell>,
    sentence: impl Fn(&[String]) -> Phrase,
) -> Vec<Phrase> {
    let names: Vec<_> = cells.map(|cell| diagram.grid.name(cell)).collect();
    names.chunks(NAMES_PER_SENTENCE).map(sentence).collect()
}
