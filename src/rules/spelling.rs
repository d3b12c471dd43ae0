//! A move as facts that can be put into words, so that nobody confirms notation that they misread.

use serde::Serialize;

use super::{Cell, Diagram, Figure, Game, Mark, Piece, Side, Surface};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Spelling {
    pub notation: String,
    /// `None` where the notation is words already, or no plainer in words.
    pub motion: Option<Motion>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Motion {
    Place { to: String },
    Drop { column: String },
    Move { figure: Figure, from: String, to: String, takes: bool, becomes: Option<Figure>, blocks: Option<String> },
    Castle { long: bool },
}

impl Game {
    /// Spells a legal move by comparing the diagrams before and after it, so no game needs code for it.
    pub fn spelling(&self, notation: &str) -> Spelling {
        let mut after = self.clone();
        let is_spelt = self.is_complete() && !self.kind().about.has_runs;
        let is_played = is_spelt && self.read(notation).and_then(|action| after.apply(action)).is_ok();
        let motion = is_played
            .then(|| motion(notation, &self.diagram_from(Side::FIRST), &after.diagram_from(Side::FIRST)))
            .flatten();
        Spelling { notation: notation.into(), motion }
    }
}

fn motion(notation: &str, before: &Diagram, after: &Diagram) -> Option<Motion> {
    let name = |cell| after.grid.name(cell);
    let marked = |wanted| after.marks.iter().filter(move |&&(_, mark)| mark == wanted).map(|&(cell, _)| cell);
    if before.pieces == after.pieces || matches!(after.grid.surface, Surface::Track | Surface::Pits) {
        return None;
    }
    let (landings, blocked): (Vec<_>, Vec<_>) = marked(Mark::Last).partition(|&cell| figure_on(after, cell).is_some());
    let to = match landings[..] {
        [to] => to,
        [_, _] => return Some(Motion::Castle { long: notation.starts_with("O-O-O") }),
        _ => return None,
    };
    Some(match marked(Mark::From).find_map(|from| Some((from, figure_on(before, from)?))) {
        Some((from, figure)) => Motion::Move {
            figure,
            from: name(from),
            to: name(to),
            takes: marked(Mark::Captured).next().is_some(),
            becomes: figure_on(after, to).filter(|&new| new != figure),
            blocks: blocked.first().copied().map(name),
        },
        None if after.grid.surface == Surface::Rack => Motion::Drop { column: name(to) },
        None => Motion::Place { to: name(to) },
    })
}

fn figure_on(diagram: &Diagram, cell: Cell) -> Option<Figure> {
    diagram.pieces.iter().find_map(|&(at, piece)| match piece {
        Piece::Of(_, figure) if at == cell => Some(figure),
        _ => None,
    })
}
