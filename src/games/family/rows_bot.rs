//! Gomoku and its relatives: count the places where a winning row could still be made, by how full they are.

use crate::{
    rules::{AXES, COMPASS, Cell, Direction, Pieces, Rules, Side, Status},
    search::lead,
};

/// What a stretch of five is worth with so many stones in it, to the side to move and to the other.
const STRETCH: [[i32; 6]; 2] = [[0, 2, 25, 250, 8000, 0], [0, 2, 18, 120, 300, 0]];
/// How many of the most urgent points are considered.
const CANDIDATES: usize = 20;

/// How urgent a point is for each stretch of five through it that holds so many stones.
const URGENCY: [i32; 6] = [0, 2, 12, 80, 5000, 0];
const FIVE: usize = 5;
const LONGEST_STRETCH: usize = 6;

/// Points in a line, as many as would win, that hold stones of only one side.
pub struct Stretch {
    pub side: Side,
    pub filled: usize,
    first_stone: Cell,
    /// How many empty points come before that stone.
    lead_in: usize,
    axis: Direction,
}

impl Stretch {
    pub fn gaps(&self, stones: &Pieces, length: usize) -> Vec<Cell> {
        let before = stones.grid.ray(self.first_stone, (-self.axis.0, -self.axis.1)).take(self.lead_in);
        let after = stones.grid.ray(self.first_stone, self.axis).take(length - 1 - self.lead_in);
        before.chain(after).filter(|&point| stones[point].is_none()).collect()
    }
}

/// What lies from `reach` steps before a point to as many after. `None` is off the board, or further on.
fn line(
    stones: &Pieces,
    middle: Cell,
    (across, down): Direction,
    reach: usize,
) -> [Option<Option<Side>>; 2 * LONGEST_STRETCH - 1] {
    std::array::from_fn(|at| {
        let steps = (at <= 2 * reach).then(|| at as i8 - reach as i8)?;
        stones.grid.step(middle, (across * steps, down * steps)).map(|cell| stones[cell])
    })
}

/// How many stones a side has in a stretch that is still open to it.
fn filled(stretch: &[Option<Option<Side>>], side: Side) -> Option<usize> {
    stretch.iter().try_fold(0, |count, &content| match content? {
        None => Some(count),
        Some(owner) => (owner == side).then_some(count + 1),
    })
}

/// Visits each stretch once, at its first stone.
pub fn each_stretch(stones: &Pieces, length: usize, mut visit: impl FnMut(Stretch)) {
    let reach = length - 1;
    for (first_stone, side) in stones.iter() {
        for &axis in AXES {
            let line = line(stones, first_stone, axis, reach);
            for start in (0..=reach).rev().take_while(|&start| start == reach || line[start] == Some(None)) {
                if let Some(filled) = filled(&line[start..start + length], side) {
                    visit(Stretch { side, filled, first_stone, lead_in: reach - start, axis });
                }
            }
        }
    }
}

/// For each side, the number of stretches of five that hold each number of its stones.
fn census(stones: &Pieces) -> [[i32; 6]; 2] {
    let mut census = [[0; 6]; 2];
    each_stretch(stones, FIVE, |stretch| census[stretch.side][stretch.filled] += 1);
    census
}

pub fn score<R: Rules>(game: &R, stones: &Pieces, side: Side) -> i32 {
    let (census, status) = (census(stones), game.status());
    lead(side, |side| {
        let worths = STRETCH[usize::from(status != Status::Turn(side))];
        census[side].into_iter().zip(worths).map(|(count, worth)| count * worth).sum()
    })
}

/// The points near stones that most help either side to five; `extra` adds a game's own reasons.
pub fn candidates(stones: &Pieces, moves: Vec<Cell>, extra: impl Fn(Cell) -> i32) -> Vec<Cell> {
    most_urgent(stones, moves, &URGENCY, extra)
}

/// As [`candidates`]. Under a threat only the first few will do, since they make five for one side or the other.
pub fn answers<R: Rules<Move = Cell>>(game: &R, stones: &Pieces) -> Vec<Cell> {
    let mut moves = candidates(stones, game.moves(), |_| 0);
    if threatens(game, stones) {
        moves.truncate(3);
    }
    moves
}

/// `urgencies` has an entry for each number of stones in a stretch, from none to a winning row.
pub fn most_urgent(stones: &Pieces, mut moves: Vec<Cell>, urgencies: &[i32], extra: impl Fn(Cell) -> i32) -> Vec<Cell> {
    let (grid, length) = (stones.grid, urgencies.len() - 1);
    let mut near = Pieces::empty(grid);
    let centre = Cell { col: grid.width / 2, row: grid.height / 2 };
    for cell in stones.iter().map(|(cell, _)| cell).chain([centre]) {
        COMPASS.iter().flat_map(|&direction| grid.ray(cell, direction).take(3)).for_each(|cell| near[cell] = Some(()));
    }
    if moves.iter().any(|&cell| near[cell].is_some()) {
        moves.retain(|&cell| near[cell].is_some());
    }
    let urgency = |cell, axis| {
        let line = line(stones, cell, axis, length - 1);
        let counts = line
            .windows(length)
            .take(length)
            .flat_map(|stretch| [filled(stretch, Side::FIRST), filled(stretch, Side::SECOND)])
            .flatten();
        counts.map(|count| urgencies[count]).sum::<i32>()
    };
    moves.sort_by_cached_key(|&cell| -AXES.iter().map(|&axis| urgency(cell, axis)).sum::<i32>() - extra(cell));
    moves.truncate(CANDIDATES);
    moves
}

/// Whether the side that has just moved has four of five.
pub fn threatens<R: Rules>(game: &R, stones: &Pieces) -> bool {
    matches!(game.status(), Status::Turn(side) if census(stones)[side.opponent()][4] > 0)
}
