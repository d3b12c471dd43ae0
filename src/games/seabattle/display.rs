//! Both sides' waters and fleets, and the answers to the latest shots.

use super::{
    SeaBattle,
    fleet::{GRID, LENGTHS},
};
use crate::{
    rules::{Colour, Diagram, Panel, Row, Sea, Shot, Side, Thing},
    text::phrase::{Phrase, say},
};

const COLOURS: [Colour; 2] = [Colour::Red, Colour::Yellow];

impl SeaBattle {
    /// The waters that the viewer touches come first: their own while fleets are placed, and then the enemy's.
    pub(super) fn display(&self, viewer: Side) -> Diagram {
        let panels = COLOURS.into_iter().zip(['R', 'Y']).map(|(colour, symbol)| Panel::new(colour, symbol, None));
        let mut diagram = Diagram::new(GRID, panels.collect());
        if self.is_placing() {
            diagram.seas = vec![sea(self, viewer)];
            diagram.rows = vec![fleet(self, viewer)];
        } else {
            diagram.seas = vec![sea(self, viewer.opponent()), sea(self, viewer)];
            diagram.rows = vec![fleet(self, viewer.opponent()).above(), fleet(self, viewer)];
            diagram.notes =
                [self.mover, self.mover.opponent()].into_iter().flat_map(|side| answers(self, side)).collect();
        }
        diagram
    }
}

fn sea(game: &SeaBattle, owner: Side) -> Sea {
    let waters = &game.waters[owner];
    Sea {
        label: say!(seabattle_waters, is_red = owner == Side::FIRST),
        owner,
        ships: waters.fleet.iter().flat_map(|fleet| fleet.ships().to_vec()).collect(),
        shots: waters.shots.clone(),
        marked: waters.latest().iter().map(|&(cell, _)| cell).collect(),
    }
}

fn fleet(game: &SeaBattle, owner: Side) -> Row {
    let mut afloat = game.waters[owner].afloat().into_iter().peekable();
    let ships = LENGTHS.map(|length| Thing::Ship { length, is_sunk: afloat.next_if_eq(&length).is_none() });
    Row::new(say!(seabattle_fleet, is_red = owner == Side::FIRST), ships).of(owner)
}

/// Each is short, so that no wrapping leaves a square on a line of its own, where it would read as a move.
fn answers(game: &SeaBattle, shooter: Side) -> Vec<Phrase> {
    let (latest, colour) = (game.waters[shooter.opponent()].latest(), COLOURS[shooter].name());
    let squares = |wanted| {
        let cells = latest.iter().filter(|&&(_, shot)| shot == wanted).map(|&(cell, _)| GRID.name(cell));
        Some(cells.collect::<Vec<_>>()).filter(|cells| !cells.is_empty())
    };
    let mut answers = Vec::from_iter(squares(Shot::Miss).map(|cells| say!(seabattle_missed, colour, cells)));
    answers.extend(squares(Shot::Hit).map(|cells| say!(seabattle_hit, colour, cells)));
    answers.extend(latest.iter().filter_map(|&(cell, shot)| match shot {
        Shot::Sunk(length) => Some(say!(seabattle_sank, colour, cell = GRID.name(cell), length)),
        Shot::Miss | Shot::Hit => None,
    }));
    answers
}
