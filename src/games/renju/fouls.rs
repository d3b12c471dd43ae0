//! The points that Black may not play in Renju.

use crate::rules::{AXES, Cell, Direction, Pieces, Side};

pub const BLACK: Side = Side::FIRST;
const FIVE: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

/// What is wrong with a black stone on an empty point.
pub fn foul(stones: &Pieces, point: Cell) -> Option<Foul> {
    // Every foul takes at least four other stones in line with the point, which few points have.
    let arms = AXES.iter().flat_map(|&(across, down)| [(across, down), (-across, -down)]);
    let near = arms.flat_map(|direction| stones.grid.ray(point, direction).take(FIVE - 1));
    near.filter(|&cell| stones[cell] == Some(BLACK)).nth(3)?;
    with_stone(&mut stones.clone(), point, |stones| foul_of_stone(stones, point))
}

fn with_stone<T>(stones: &mut Pieces, point: Cell, look: impl FnOnce(&mut Pieces) -> T) -> T {
    stones[point] = Some(BLACK);
    let seen = look(stones);
    stones[point] = None;
    seen
}

fn foul_of_stone(stones: &mut Pieces, point: Cell) -> Option<Foul> {
    if makes_five(stones, point) {
        None
    } else if AXES.iter().any(|&axis| row(stones, point, axis).0 > FIVE) {
        Some(Foul::Overline)
    } else if AXES.iter().map(|&axis| fours(stones, point, axis)).sum::<usize>() > 1 {
        Some(Foul::DoubleFour)
    } else {
        AXES.iter().filter(|&&axis| is_three(stones, point, axis)).nth(1).map(|_| Foul::DoubleThree)
    }
}

fn makes_five(stones: &Pieces, point: Cell) -> bool {
    AXES.iter().any(|&axis| row(stones, point, axis).0 == FIVE)
}

/// The length of the unbroken row through a black stone, and the empty points at its two ends.
fn row(stones: &Pieces, point: Cell, (across, down): Direction) -> (usize, [Option<Cell>; 2]) {
    let mut length = 1;
    let ends = [(across, down), (-across, -down)].map(|direction| {
        let black = stones.grid.ray(point, direction).take_while(|&cell| stones[cell] == Some(BLACK)).count();
        length += black;
        stones.grid.ray(point, direction).nth(black).filter(|&end| stones[end].is_none())
    });
    (length, ends)
}

/// How many points would make the row through a stone exactly five, and whether they are the ends of an open four.
fn completions(stones: &mut Pieces, point: Cell, axis: Direction) -> (usize, bool) {
    let (length, ends) = row(stones, point, axis);
    let completes = |&end: &Cell| with_stone(stones, end, |stones| row(stones, point, axis).0 == FIVE);
    let count = ends.into_iter().flatten().filter(completes).count();
    (count, count == 2 && length == FIVE - 1)
}

/// An open four is one four, but `X.XXX.X` is two.
fn fours(stones: &mut Pieces, point: Cell, axis: Direction) -> usize {
    let (count, is_open_four) = completions(stones, point, axis);
    count - usize::from(is_open_four)
}

/// Whether one more stone, which Black may play and which makes no five, would make an open four.
fn is_three(stones: &mut Pieces, point: Cell, axis: Direction) -> bool {
    row(stones, point, axis).1.into_iter().flatten().any(|end| {
        with_stone(stones, end, |stones| {
            completions(stones, point, axis).1 && !makes_five(stones, end) && foul_of_stone(stones, end).is_none()
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Grid, Labels, Surface};

    const GRID: Grid = Grid::square(15, Surface::Points, Labels::Chess);

    #[test]
    fn h8_is_judged_by_what_it_makes() {
        for (black, white, expected) in [
            ("f8 g8 h6 h7", "", Some(Foul::DoubleThree)),
            ("f8 g8 h6 h7", "i8", None),
            ("e8 f8 g8 h6 h7", "", None),
            ("e8 f8 g8 h5 h6 h7", "", Some(Foul::DoubleFour)),
            ("e8 g8 i8 k8", "", Some(Foul::DoubleFour)),
            ("e8 f8 g8 i8 j8", "", Some(Foul::Overline)),
            ("f8 g8 i8 j8 h5 h6 h7 h9 h10", "", None),
            // The three on the row can only become a four on g8, which is a double four.
            ("f8 i8 h9 h10 g5 g6 g7", "", None),
            // Here a stone on g8 would make five.
            ("f8 i8 h9 h10 g4 g5 g6 g7", "", None),
        ] {
            let mut stones = Pieces::empty(GRID);
            stones.place(black, BLACK);
            white.split_whitespace().for_each(|name| stones.place(name, Side::SECOND));
            assert_eq!(foul(&stones, GRID.read_cell("h8").unwrap()), expected, "{black} / {white}");
        }
    }
}
