//! How men move and attack. Nothing here knows of promotion, castling or where a man may be dropped.

use super::{Board, Cells, Gait, Man, Move, STRAIGHT};
use crate::rules::{Cell, Direction, Side};

/// Whether a man can go from one cell to another, from the worst answer to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Path {
    /// It does not move that way.
    None,
    /// It does, but may not leave its zone.
    OutOfBounds,
    Blocked,
    Open,
}

fn offset(from: Cell, to: Cell) -> Direction {
    (to.col as i8 - from.col as i8, to.row as i8 - from.row as i8)
}

fn is_line((across, down): Direction) -> bool {
    across == 0 || down == 0 || across == down || across == -down
}

/// A direction as the other side has it, if `man` is theirs.
fn facing(man: Man, (across, down): Direction) -> Direction {
    if man.side() == Side::FIRST { (across, down) } else { (-across, -down) }
}

impl Board {
    fn next(&self, from: Cell, (across, down): Direction) -> Option<Cell> {
        let (col, row) = ((from.col as i8 + across) as u8, (from.row as i8 + down) as u8);
        if col < self.army.grid.width && row < self.army.grid.height { Some(Cell { col, row }) } else { None }
    }

    /// Adds the empty cells in a direction, and returns the first that is not.
    fn slide(&self, mut cell: Cell, direction: Direction, passed: &mut Cells) -> Option<Cell> {
        loop {
            cell = self.next(cell, direction)?;
            if self.at(cell).is_some() {
                return Some(cell);
            }
            passed.insert(cell);
        }
    }

    fn is_free(&self, from: Cell, direction: Direction) -> bool {
        self.next(from, direction).is_some_and(|cell| self.at(cell).is_none())
    }

    /// Where the man on a cell can go, if check does not matter.
    pub fn targets(&self, from: Cell) -> Cells {
        let Some(man) = self.at(from) else { return Cells::NONE };
        let mut targets = Cells::NONE;
        for &gait in (self.army.gaits)(man.figure) {
            let directions = match gait {
                Gait::Leap(directions) | Gait::Slide(directions) | Gait::Stride(directions) => directions,
                Gait::Cannon => STRAIGHT,
                Gait::Pawn => &[(0, -2), (-1, -1), (0, -1), (1, -1)],
                Gait::Facing => &[],
            };
            for &direction in directions {
                let direction @ (across, down) = facing(man, direction);
                let end = match gait {
                    Gait::Slide(_) => self.slide(from, direction, &mut targets),
                    Gait::Cannon => self
                        .slide(from, direction, &mut targets)
                        .and_then(|screen| self.slide(screen, direction, &mut Cells::default())),
                    Gait::Stride(_) if !self.is_free(from, (across / 2, down / 2)) => None,
                    Gait::Pawn => self
                        .next(from, direction)
                        .filter(|&to| self.path_by(gait, man, from, to, self.at(to).is_some()) == Path::Open),
                    _ => self.next(from, direction),
                };
                if let Some(end) = end {
                    targets.insert(end);
                }
            }
        }
        targets = targets - self.cells_of(man.side());
        self.army.zones.map_or(targets, |allows| targets.iter().filter(|&to| allows(man, from, to)).collect())
    }

    /// Whether the man on `from` can go to `to`, whoever stands there. Some men capture otherwise than they move.
    pub fn path(&self, from: Cell, to: Cell, captures: bool) -> Path {
        let way @ (across, down) = offset(from, to);
        let is_near = across.abs() <= 2 && down.abs() <= 2;
        let Some(man) = self.at(from) else { return Path::None };
        if way == (0, 0) || !is_near && !is_line(way) {
            return Path::None;
        }
        let mut best = Path::None;
        for &gait in (self.army.gaits)(man.figure) {
            match self.path_by(gait, man, from, to, captures) {
                Path::None => {}
                Path::Open if matches!(gait, Gait::Facing) => return Path::Open,
                _ if self.army.zones.is_some_and(|allows| !allows(man, from, to)) => best = Path::OutOfBounds,
                path => best = best.max(path),
            }
        }
        best
    }

    fn path_by(&self, gait: Gait, man: Man, from: Cell, to: Cell, captures: bool) -> Path {
        let way @ (across, down) = offset(from, to);
        let (own, unit) = (facing(man, way), (across.signum(), down.signum()));
        let between = || {
            let cell = |n| Cell { col: (from.col as i8 + n * unit.0) as u8, row: (from.row as i8 + n * unit.1) as u8 };
            (1..across.abs().max(down.abs())).filter(|&n| self.at(cell(n)).is_some()).count()
        };
        let is_open = match gait {
            Gait::Leap(leaps) if leaps.contains(&own) => true,
            Gait::Stride(leaps) if leaps.contains(&own) => self.is_free(from, (across / 2, down / 2)),
            Gait::Slide(lines) if is_line(way) && lines.contains(&facing(man, unit)) => between() == 0,
            Gait::Cannon if across == 0 || down == 0 => between() == usize::from(captures),
            Gait::Pawn if captures && matches!(own, (-1 | 1, -1)) => true,
            Gait::Pawn if own == (0, -1) || own == (0, -2) && self.rank(man.side(), from) == 1 => {
                !captures && between() == 0
            }
            Gait::Facing if across == 0 && self.king(man.side().opponent()) == Some(to) && between() == 0 => true,
            _ => return Path::None,
        };
        if is_open { Path::Open } else { Path::Blocked }
    }

    /// Whether a side could capture on a cell, if an enemy stood there and check did not matter.
    pub fn is_attacked(&self, cell: Cell, by: Side) -> bool {
        self.cells_of(by).iter().any(|from| self.path(from, cell, true) == Path::Open)
    }

    pub fn in_check(&self, side: Side) -> bool {
        self.king(side).is_some_and(|king| self.is_attacked(king, side.opponent()))
    }

    /// The mover's moves on the board that end on one of some cells, whether or not they are safe.
    pub fn steps(&self, onto: Cells) -> impl Iterator<Item = Move> {
        let onto = onto - self.cells_of(self.mover);
        let only = onto.iter().next().filter(|_| onto.len() == 1);
        self.men(self.mover).flat_map(move |(from, man)| {
            let targets = match only {
                // Notation asks about one cell, and that is quicker to test than to find.
                Some(to) if self.path(from, to, self.at(to).is_some()) == Path::Open => onto,
                Some(_) => Cells::NONE,
                None => self.targets(from) & onto,
            };
            targets.iter().map(move |to| Move::step(man.figure, from, to))
        })
    }

    /// Each figure in the mover's hand on each of some cells that is empty.
    pub fn drops(&self, onto: Cells) -> impl Iterator<Item = Move> {
        let vacant = onto - self.occupied();
        self.hand(self.mover).flat_map(move |(figure, _)| vacant.iter().map(move |to| Move::drop(figure, to)))
    }

    /// Whether a move leaves the mover out of check. Most moves are too far out of line with the king to need trying.
    pub fn is_safe(&self, mv: Move, in_check: bool) -> bool {
        let Some(king) = self.king(self.mover) else { return true };
        let is_in_line = |cell| is_line(offset(king, cell));
        // Only where there are zones are there cannons, for which a man that arrives can be a screen.
        let may_screen = self.army.zones.is_some() && is_in_line(mv.to);
        match mv.from {
            None if !in_check || !is_in_line(mv.to) => !in_check,
            Some(from) if !in_check && !is_in_line(from) && !may_screen => true,
            _ => !self.after(mv).in_check(self.mover),
        }
    }
}
