//! The moves that are past counting, on a screen: a fleet, and a salvo.

use super::{
    Move, RANDOM, SeaBattle,
    fleet::{Fleet, GRID},
};
use crate::{
    rules::{Cell, Diagram, Progress, Touch},
    text::phrase::say,
};

impl SeaBattle {
    /// The two ends of each ship, with the ships in any order.
    pub(super) fn placing(&self, touched: &[Touch]) -> Option<Progress<Move>> {
        let Some(ends) = touched.iter().map(Touch::cell).collect::<Option<Vec<_>>>() else {
            return Some(Progress::new(Vec::new(), Some(Move::PlaceAtRandom)));
        };
        let (placed, begun) = ends.split_at(ends.len() / 2 * 2);
        let fleet = Fleet::with_ends(placed).ok()?;
        let lengths = fleet.missing();
        let (mut next, hint): (Vec<_>, _) = match *begun {
            [from] => (fleet.far_ends(from).map(Touch::from).collect(), say!(seabattle_touch_other_end)),
            _ => {
                let starts = GRID.cells().filter(|&from| fleet.far_ends(from).next().is_some());
                (starts.map(Touch::from).collect(), say!(seabattle_touch_end, lengths))
            }
        };
        next.extend(touched.is_empty().then(|| Touch::labelled(RANDOM, say!(seabattle_touch_random))));
        let mut diagram = self.marking(begun);
        diagram.seas.first_mut()?.ships = fleet.ships().to_vec();
        let (made, hint) = if lengths.is_empty() { (Some(Move::Place(fleet)), None) } else { (None, Some(hint)) };
        Some(Progress { next, made, diagram: Some(diagram), hint })
    }

    pub(super) fn aiming(&self, touched: &[Touch]) -> Progress<Move> {
        let aimed: Vec<_> = touched.iter().filter_map(Touch::cell).collect();
        let (count, diagram) = (self.shots_due() - aimed.len(), (!aimed.is_empty()).then(|| self.marking(&aimed)));
        if count == 0 {
            return Progress { diagram, ..Progress::new(Vec::new(), Some(Move::Fire(aimed))) };
        }
        let next = self.target().open().filter(|cell| !aimed.contains(cell)).map(Touch::from).collect();
        Progress { next, made: None, diagram, hint: Some(say!(seabattle_touch_targets, count)) }
    }

    fn marking(&self, cells: &[Cell]) -> Diagram {
        let mut diagram = self.display(self.mover);
        if let Some(sea) = diagram.seas.first_mut() {
            sea.marked = cells.to_vec();
        }
        diagram
    }
}
