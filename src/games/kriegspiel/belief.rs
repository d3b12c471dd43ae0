//! Where the enemy's men may stand, worked out from one side's own moves and the announcements.

use super::umpire::{Announcement, Orthodox, checks};
use crate::{
    games::family::chessmen::{
        Board, Cells, Move,
        tactics::distance,
        variant::Variant,
        western::{GRID, Western},
    },
    rules::{Cell, Figure, Side},
};

/// So that no square is ruled out by a rough guess.
const DOUBT: f32 = 1e-6;

/// The chance of something on each square.
#[derive(Clone)]
pub struct Chances([f32; 64]);

pub struct Belief {
    pub king: Chances,
    pub others: Chances,
    /// How many men the enemy has beside the king.
    pub count: usize,
}

/// The squares that a side attacks or guards, if no enemy man is in the way.
pub fn covered(board: &Board, side: Side) -> Cells {
    let forward = if side == Side::FIRST { -1 } else { 1 };
    let attacked = board.men(side).fold(Cells::NONE, |all, (from, man)| match man.figure {
        Figure::Pawn => all | [-1, 1].into_iter().filter_map(|across| GRID.step(from, (across, forward))).collect(),
        _ => all | board.targets(from),
    });
    attacked | board.cells_of(side).iter().filter(|&cell| board.is_attacked(cell, side)).collect()
}

/// The squares that a move shows to have been empty, or empties.
pub fn swept(mv: Move) -> Cells {
    let between = mv.from.and_then(|from| Some((from, from.line_to(mv.to)?)));
    between.into_iter().flat_map(|(from, (way, steps))| GRID.ray(from, way).take(steps.into())).chain([mv.to]).collect()
}

impl Chances {
    fn on(cells: Cells) -> Self {
        let mut chances = Self([0.0; 64]);
        cells.iter().for_each(|cell| chances.0[GRID.index(cell)] = 1.0);
        chances
    }

    pub fn at(&self, cell: Cell) -> f32 {
        self.0[GRID.index(cell)]
    }

    fn scale(&mut self, cells: Cells, factor: impl Fn(Cell) -> f32) {
        cells.iter().for_each(|cell| self.0[GRID.index(cell)] *= factor(cell));
    }

    /// Moves a share of each square's chance to its neighbours, other than the `barred`.
    fn spread(&mut self, share: f32, barred: Cells) {
        let before = self.clone();
        for from in Cells::all(GRID).iter().filter(|&from| before.at(from) > 10.0 * DOUBT) {
            let near = GRID.neighbours(from).collect::<Cells>() - barred;
            near.iter().for_each(|to| self.0[GRID.index(to)] += share * before.at(from) / near.len() as f32);
            self.0[GRID.index(from)] -= share * before.at(from);
        }
    }

    /// Makes the chances add up to a total, with none on the squares that are ruled out.
    fn settle(&mut self, total: f32, ruled_out: Cells) {
        self.0.iter_mut().for_each(|chance| *chance += DOUBT);
        self.scale(ruled_out, |_| 0.0);
        let factor = total / self.0.iter().sum::<f32>();
        self.0.iter_mut().for_each(|chance| *chance = (*chance * factor).min(1.0));
    }
}

impl Belief {
    /// For `side`, who attends only to the last `memory` plies of the history.
    pub fn after(history: &[(Option<Move>, Announcement)], side: Side, memory: usize) -> Self {
        let start = Orthodox::start();
        let mut own = start.within(start.board.cells_of(side), Some(side));
        let (king, first) = (start.board.find(side.opponent(), Figure::King), history.len().saturating_sub(memory));
        let others = start.board.cells_of(side.opponent()) - king;
        let mut belief = Self { king: Chances::on(king), others: Chances::on(others), count: others.len() };
        for (ply, (mv, heard)) in history.iter().enumerate() {
            replay(&mut own, *mv, heard);
            belief.count -= usize::from(mv.is_some() && heard.capture.is_some());
            match mv {
                _ if ply + 1 == first => belief.forget(&own.board, side),
                _ if ply < first => {}
                Some(mv) => belief.hear_own_move(&own.board, side, *mv, heard),
                None => belief.hear_enemy_move(&own.board, side, heard),
            }
        }
        belief
    }

    /// How often one of the enemy's other men is in the way of an attack on the king.
    pub fn shelter(&self) -> f32 {
        self.count as f32 / (self.count as f32 + 8.0)
    }

    /// Leaves only that men tend to stay at their own end.
    fn forget(&mut self, own: &Board, side: Side) {
        for (chances, total) in [(&mut self.king, 1), (&mut self.others, self.count)] {
            *chances = Chances::on(Cells::all(GRID));
            chances.scale(Cells::all(GRID), |cell| 1.5_f32.powi(own.rank(side, cell).into()));
            chances.settle(total as f32, own.occupied());
        }
    }

    fn hear_own_move(&mut self, own: &Board, side: Side, mv: Move, heard: &Announcement) {
        let (attacked, shelter, empty) = (covered(own, side), self.shelter(), own.occupied() | swept(mv));
        if heard.checks.is_empty() {
            self.king.scale(attacked, |_| shelter);
        } else {
            let fits = |cell| heard.checks.iter().all(|check| checks(own, side, cell).contains(check));
            self.king.scale(Cells::all(GRID), |cell| f32::from(attacked.has(cell) && fits(cell)));
        }
        self.king.settle(1.0, empty);
        self.others.settle(self.count as f32, empty);
    }

    fn hear_enemy_move(&mut self, own: &Board, side: Side, heard: &Announcement) {
        let (attacked, shelter) = (covered(own, side), self.shelter());
        let kings_share = 1.0 / (1.0 + 0.6 * self.count as f32);
        let loss = heard.capture.map(|(cell, _)| cell);
        if let Some(cell) = loss {
            let near: f32 = GRID.neighbours(cell).map(|from| self.king.at(from)).sum();
            let by_king = if attacked.has(cell) { 0.0 } else { near / (near + self.count as f32 / 8.0 + DOUBT) };
            self.king.scale(Cells::all(GRID), |_| 1.0 - by_king);
            self.king.0[GRID.index(cell)] = by_king;
        } else {
            self.king.spread(kings_share, own.occupied() | if self.count == 0 { attacked } else { Cells::NONE });
            self.others.spread((2.0 / (1.0 + self.count as f32)).min(0.7), own.occupied());
        }
        self.king.scale(attacked, |_| shelter);
        let by_own_king =
            Cells::all(GRID).iter().filter(|&cell| own.king(side).is_some_and(|at| distance(at, cell) <= 1));
        self.king.settle(1.0, own.occupied() | by_own_king.collect());
        // Pieces also come from afar.
        self.others.0.iter_mut().for_each(|chance| *chance += 0.005);
        self.others.settle(self.count as f32, own.occupied());
        if let Some(cell) = loss {
            self.others.0[GRID.index(cell)] = 1.0 - self.king.at(cell);
        }
    }
}

/// Brings a side's own men up to date with a ply, whose move is known only if it was theirs.
fn replay(own: &mut Western, mv: Option<Move>, heard: &Announcement) {
    if let Some(mv) = mv {
        return own.play(mv);
    }
    heard.capture.inspect(|&(cell, _)| own.board.capture(cell));
    (own.board.mover, own.passed) = (own.board.mover.opponent(), None);
}
