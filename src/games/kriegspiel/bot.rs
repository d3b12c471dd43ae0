//! Kriegspiel: judge each try as if it were legal, and hand them all to the umpire, the best first.

use std::cmp::Reverse;

use rand::{RngExt, rngs::SmallRng};

use super::{
    Kriegspiel,
    belief::{Belief, covered, swept},
};
use crate::{
    games::family::chessmen::{
        Board, Cells, Move,
        tactics::{distance, western_worth},
        western::{GRID, Western},
    },
    rules::{Cell, Figure, Rules, Side},
    search::{Effort, Strategy, Thought, sigmoid},
};

/// Worth is in hundredths of a pawn.
const UNKNOWN_MAN: f32 = 350.0;
const MATE: f32 = 3000.0;
/// The nodes that it takes to recall one ply.
const RECALL: u64 = 4000;

struct Judge<'a> {
    position: &'a Western,
    side: Side,
    belief: Belief,
    /// The squares next to each square.
    near: Vec<Cells>,
}

fn worth(figure: Figure) -> f32 {
    if figure == Figure::King { 0.0 } else { western_worth(figure) as f32 }
}

impl Judge<'_> {
    fn value(&self, mv: Move) -> f32 {
        let board = &self.position.after(mv).board;
        let covered = covered(board, self.side);
        let is_pawn = mv.figure == Figure::Pawn;
        let captures = if is_pawn {
            f32::from(mv.from.is_some_and(|from| from.col != mv.to.col))
        } else {
            self.belief.others.at(mv.to)
        };
        let advance = if is_pawn { 8.0 + 5.0 * f32::from(board.rank(self.side, mv.to)) } else { 0.0 };
        let promotion = mv.promotion.map_or(0.0, worth);
        let risk: f32 = board.men(self.side).map(|(cell, man)| worth(man.figure) * self.danger(cell, covered)).sum();
        UNKNOWN_MAN * captures + advance + promotion - risk + self.siege(board, covered, swept(mv))
    }

    /// The share of a man's worth that is at stake on a square. A king cannot take a guarded man, and others pay for it.
    fn danger(&self, cell: Cell, covered: Cells) -> f32 {
        let (Belief { king, others, .. }, near) = (&self.belief, self.near[GRID.index(cell)]);
        let by_others = 0.04 * near.iter().map(|from| others.at(from)).sum::<f32>();
        let by_king = (1.0 - self.belief.shelter()) * near.iter().map(|from| king.at(from)).sum::<f32>();
        if covered.has(cell) { by_others / 2.0 } else { by_others + by_king / 2.0 }
    }

    /// How near the enemy king is to mate, over all the squares where it may stand.
    fn siege(&self, board: &Board, covered: Cells, swept: Cells) -> f32 {
        let (bareness, mut room) = (1.0 / (1.0 + self.belief.count as f32), Vec::<Cells>::new());
        let likely = (Cells::all(GRID) - swept).iter().filter(|&cell| self.belief.king.at(cell) > 0.002);
        let (mut sum, mut chances) = (0.0, f32::EPSILON);
        for king in likely {
            let escapes = self.near[GRID.index(king)] - covered;
            let value = match escapes.iter().next() {
                None if covered.has(king) => MATE,
                None => -MATE * bareness,
                Some(_) => {
                    let apart = board.king(self.side).map_or(0, |own| distance(own, king));
                    let reach = escapes.iter().fold(Cells::NONE, |all, cell| all | self.room(cell, covered, &mut room));
                    -(6.0 * reach.len() as f32 + 8.0 * escapes.len() as f32 + 8.0 * bareness * apart as f32)
                }
            };
            sum += value * self.belief.king.at(king);
            chances += self.belief.king.at(king);
        }
        bareness * sum / chances
    }

    /// The squares that a king can walk to from one. `known` keeps those that have been worked out.
    fn room(&self, from: Cell, covered: Cells, known: &mut Vec<Cells>) -> Cells {
        if let Some(&room) = known.iter().find(|room| room.has(from)) {
            return room;
        }
        let (mut room, mut edge) = (Cells::NONE, Cells::of(from));
        while !edge.is_empty() {
            room = room | edge;
            edge = edge.iter().fold(Cells::NONE, |all, cell| all | self.near[GRID.index(cell)]) - covered - room;
        }
        known.push(room);
        room
    }
}

impl Strategy for Kriegspiel {
    fn think(game: &Self, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        let (tries, side) = (game.tries(), game.position().board.mover);
        let belief = Belief::after(&game.history, side, (effort.budget.left() / RECALL) as usize);
        let near = GRID.cells().map(|cell| GRID.neighbours(cell).collect()).collect();
        let judge = Judge { position: &tries.position, side, belief, near };
        // Coming back to a square wastes time, and may repeat the position.
        let recent: Vec<_> = game.history.iter().rev().take(12).filter_map(|(mv, _)| *mv).collect();
        let returns = |mv: Move| recent.iter().filter(|old| old.figure == mv.figure && old.from == Some(mv.to)).count();
        let mut moves = tries.onto(Cells::all(GRID));
        moves.sort_by_cached_key(|&mv| {
            Reverse(judge.value(mv) as i32 - 15 * returns(mv) as i32 + rng.random_range(-effort.error..=effort.error))
        });
        let lead = game.men_left(side) as f32 - game.men_left(side.opponent()) as f32;
        (!moves.is_empty()).then(|| Thought {
            best: game.write(&moves),
            prospects: sigmoid(lead / 2.0),
            hopeless: false,
        })
    }
}
