//! Gomoku and Pente: count the places where five could still be made, by how full they are.

use crate::{
    rules::{AXES, COMPASS, Cell, Direction, Pieces, Rules, Side, Status},
    search::lead,
};

/// What a stretch of five is worth with so many stones in it, to the side to move and to the other.
const STRETCH: [[i32; 6]; 2] = [[0, 2, 25, 250, 8000, 0], [0, 2, 18, 120, 300, 0]];
/// How many of the most urgent points are considered.
const CANDIDATES: usize = 20;

/// What lies from four steps before a point to four after; `None` is off the board.
fn line(stones: &Pieces, middle: Cell, (across, down): Direction) -> [Option<Option<Side>>; 9] {
    std::array::from_fn(|at| {
        stones.grid.step(middle, (across * (at as i8 - 4), down * (at as i8 - 4))).map(|cell| stones[cell])
    })
}

/// How many stones a side has in a stretch that is still open to it.
fn filled(stretch: &[Option<Option<Side>>], side: Side) -> Option<usize> {
    stretch.iter().try_fold(0, |count, &content| match content? {
        None => Some(count),
        Some(owner) => (owner == side).then_some(count + 1),
    })
}

/// For each side, the number of open stretches that hold each number of its stones.
fn census(stones: &Pieces) -> [[i32; 6]; 2] {
    let mut census = [[0; 6]; 2];
    for (cell, side) in stones.iter() {
        for &axis in AXES {
            let line = line(stones, cell, axis);
            // A stretch is counted at its first stone.
            for start in (0..=4).rev().take_while(|&start| start == 4 || line[start] == Some(None)) {
                if let Some(count) = filled(&line[start..start + 5], side) {
                    census[side][count] += 1;
                }
            }
        }
    }
    census
}

pub fn score<R: Rules>(game: &R, stones: &Pieces, side: Side) -> i32 {
    let (census, status) = (census(stones), game.status());
    lead(side, |side| {
        let worths = STRETCH[usize::from(status != Status::Turn(side))];
        census[side].into_iter().zip(worths).map(|(count, worth)| count * worth).sum()
    })
}

/// The points near stones that most help either side; `extra` adds a game's own reasons.
pub fn candidates(stones: &Pieces, mut moves: Vec<Cell>, extra: impl Fn(Cell) -> i32) -> Vec<Cell> {
    let grid = stones.grid;
    let mut near = Pieces::empty(grid);
    let centre = Cell { col: grid.width / 2, row: grid.height / 2 };
    for cell in stones.iter().map(|(cell, _)| cell).chain([centre]) {
        COMPASS.iter().flat_map(|&direction| grid.ray(cell, direction).take(3)).for_each(|cell| near[cell] = Some(()));
    }
    if moves.iter().any(|&cell| near[cell].is_some()) {
        moves.retain(|&cell| near[cell].is_some());
    }
    let urgency = |cell, axis| {
        let line = line(stones, cell, axis);
        let counts = line.windows(5).flat_map(|stretch| [filled(stretch, 0), filled(stretch, 1)]).flatten();
        counts.map(|count| [0, 2, 12, 80, 5000, 0][count]).sum::<i32>()
    };
    moves.sort_by_cached_key(|&cell| -AXES.iter().map(|&axis| urgency(cell, axis)).sum::<i32>() - extra(cell));
    moves.truncate(CANDIDATES);
    moves
}

/// Whether the side that has just moved has four of five.
pub fn threatens<R: Rules>(game: &R, stones: &Pieces) -> bool {
    matches!(game.status(), Status::Turn(side) if census(stones)[1 - side][4] > 0)
}
