//! Following a player's touches until they make a move.

use std::collections::{HashMap, HashSet};

use super::{Cell, Diagram, Game, Grid, Progress, Touch};

/// What may stand between the cells of a move that is touched as it is written.
const JOINS: [char; 6] = ['-', 'x', '/', ',', ':', ' '];

/// A move in canonical notation, and one way to touch it.
pub type Route = (String, Vec<Touch>);

/// A move that is being made. It takes only the touches that it has offered.
pub struct Touching<'a> {
    game: &'a Game,
    /// The ways that are still open, unless the game itself says what comes next.
    routes: Option<Vec<Route>>,
    touched: Vec<Touch>,
    progress: Progress,
}

impl Game {
    /// Begins a move of whoever is to move, if what they can do is known here.
    pub fn touching(&self) -> Option<Touching<'_>> {
        self.known_mover()?;
        let (routes, mut progress) = match self.position().after_touches(&[]) {
            Some(progress) => (None, progress),
            None => {
                let routes = self.routes();
                let progress = progress_along(&routes, 0);
                (Some(routes), progress)
            }
        };
        progress.next.extend(self.may_swap().then(swap));
        Some(Touching { game: self, routes, touched: Vec::new(), progress })
    }

    /// Every way to touch each listed move. Moves that would be touched alike end in a button each.
    pub fn routes(&self) -> Vec<Route> {
        let Some(diagram) = self.movers_diagram() else { return Vec::new() };
        let cells = cells_by_name(diagram.grid);
        let mut routes = Vec::new();
        for (notation, mut ways) in self.position().touches() {
            if ways.is_empty() {
                ways.push(as_written(&notation, &cells).unwrap_or_else(|| vec![Touch::button(&notation)]));
            }
            routes.extend(ways.into_iter().map(|way| (notation.clone(), way)));
        }
        let ids: Vec<Vec<_>> = routes.iter().map(|(_, way)| way.iter().map(Touch::id).collect()).collect();
        let mut seen = HashSet::new();
        let shared: HashSet<_> = ids.iter().filter(|&way| !seen.insert(way)).collect();
        for ((notation, way), _) in routes.iter_mut().zip(&ids).filter(|(_, ids)| shared.contains(ids)) {
            way.push(Touch::button(&*notation));
        }
        routes
    }

    fn movers_diagram(&self) -> Option<Diagram> {
        self.known_mover().map(|seat| self.diagram_from(self.side_of(seat)))
    }
}

impl Touching<'_> {
    pub fn touched(&self) -> &[Touch] {
        &self.touched
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Adds the touch with this [`Touch::id`], and says whether it was on offer.
    pub fn touch(&mut self, id: &str) -> bool {
        let Some(touch) = self.progress.next.iter().find(|touch| touch.id() == id).cloned() else { return false };
        let is_swap = touch == swap() && self.game.may_swap();
        let before = self.touched.len();
        self.touched.push(touch);
        self.progress = match &mut self.routes {
            _ if is_swap => Progress::new(Vec::new(), Some("swap".into())),
            Some(routes) => {
                routes.retain(|(_, way)| way.get(before) == self.touched.last());
                let progress = progress_along(routes, before + 1);
                Progress { diagram: self.with_piece_carried(), ..progress }
            }
            None => self.game.position().after_touches(&self.touched).unwrap_or(Progress::new(Vec::new(), None)),
        };
        true
    }

    /// The board with the piece that was touched first standing on the cell that was touched last.
    fn with_piece_carried(&self) -> Option<Diagram> {
        let from = self.touched.first()?.cell()?;
        let to = self.touched.iter().rev().find_map(Touch::cell).filter(|&to| to != from)?;
        let mut diagram = self.game.movers_diagram()?;
        diagram.marks.clear();
        diagram.pieces.retain(|&(cell, _)| cell != to);
        diagram.pieces.iter_mut().find(|(cell, _)| *cell == from)?.0 = to;
        Some(diagram)
    }
}

fn swap() -> Touch {
    Touch::button("swap")
}

/// Where these routes stand after the first `done` touches, which they all share.
fn progress_along(routes: &[Route], done: usize) -> Progress {
    let mut seen = HashSet::new();
    let next = routes.iter().filter_map(|(_, way)| way.get(done)).filter(|touch| seen.insert(touch.id()));
    let made = routes.iter().find(|(_, way)| way.len() == done);
    Progress::new(next.cloned().collect(), made.map(|(notation, _)| notation.clone()))
}

/// Where cells share a name, as those of a column in a rack do, it stands for the first.
fn cells_by_name(grid: Grid) -> HashMap<String, Cell> {
    let mut cells = HashMap::new();
    for cell in grid.cells() {
        cells.entry(grid.name(cell)).or_insert(cell);
    }
    cells
}

/// The cells that a move names, if it names nothing else.
fn as_written(mut notation: &str, cells: &HashMap<String, Cell>) -> Option<Vec<Touch>> {
    const LONGEST_NAME: usize = 4;
    let mut way = Vec::new();
    while !notation.is_empty() {
        let splits = (1..=LONGEST_NAME).rev().filter_map(|length| notation.split_at_checked(length));
        let (&cell, rest) = splits.filter_map(|(name, rest)| Some((cells.get(name)?, rest))).next()?;
        way.push(cell.into());
        notation = rest.trim_start_matches(JOINS);
    }
    Some(way)
}
