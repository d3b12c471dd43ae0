//! The network's inputs that no small window can see, such as each side's best capture.

use super::neighbours::Neighbours;
use crate::games::ataxx::position::grow;

/// How many values each fact can take. The facts are listed in [`inputs`].
const SIZES: [usize; 9] = [16 * 16, 16 * 16, 9 * 9 * 9, 9 * 9 * 9, 50, 41, 10 * 10, 10 * 10, 8 * 32];
pub const FACTS: usize = SIZES.len();
pub const INPUTS: usize = total(&SIZES);

pub const fn total(sizes: &[usize]) -> usize {
    match sizes {
        [] => 0,
        [first, rest @ ..] => *first + total(rest),
    }
}

/// One side's pieces, and the empty squares that they can move to.
struct Army {
    pieces: u64,
    neighbours: Neighbours,
    steps: u64,
    reach: u64,
}

/// The input that is on for each fact.
#[inline(always)]
pub fn inputs(mover: u64, waiter: u64, empty: u64) -> [usize; FACTS] {
    let (own, other) = (Army::new(mover, empty), Army::new(waiter, empty));
    let count = |squares: u64, most: u32| squares.count_ones().min(most) as usize;
    let lone = Neighbours::among(empty).none();
    let mut facts = [
        own.two_best_gains(&other),
        other.two_best_gains(&own),
        own.best_captures(&other),
        other.best_captures(&own),
        count(empty, 49),
        // The lead in safe pieces.
        (20 + own.safe_from(&other) - other.safe_from(&own)).clamp(0, 40) as usize,
        // The steps that each side has to itself, for now and for a while.
        10 * count(own.steps & !other.steps, 9) + count(other.steps & !own.steps, 9),
        10 * count(own.steps & !other.reach, 9) + count(other.steps & !own.reach, 9),
        // Lone holes, beside the rest of the empty squares.
        32 * count(empty & lone, 7) + count(empty & !lone, 31),
    ];
    let mut first = 0;
    for (fact, size) in facts.iter_mut().zip(SIZES) {
        *fact += first;
        first += size;
    }
    facts
}

impl Army {
    #[inline(always)]
    fn new(pieces: u64, empty: u64) -> Self {
        let near = grow(pieces);
        Self { pieces, neighbours: Neighbours::among(pieces), steps: near & empty, reach: grow(near) & empty }
    }

    /// What the two best squares add to the lead: two for each piece turned, and one for a step.
    #[inline(always)]
    fn two_best_gains(&self, enemy: &Self) -> usize {
        let (first, square) = self.best_gain(enemy, self.reach);
        16 * first + self.best_gain(enemy, self.reach ^ square).0
    }

    #[inline(always)]
    fn best_gain(&self, enemy: &Self, squares: u64) -> (usize, u64) {
        let (turned, squares) = enemy.neighbours.most(squares);
        let steps = squares & self.steps;
        let squares = if steps == 0 { squares } else { steps };
        (2 * turned + usize::from(steps != 0), squares & squares.wrapping_neg())
    }

    /// The most that a step turns, and a jump by a piece that leaves few friends, or only some, beside its hole.
    #[inline(always)]
    fn best_captures(&self, enemy: &Self) -> usize {
        let most = |squares: u64| enemy.neighbours.most(squares).0 + usize::from(squares != 0);
        let landings = |jumpers: u64| grow(grow(self.pieces & jumpers)) & self.reach & !self.steps;
        81 * most(self.steps)
            + 9 * most(landings(self.neighbours.under_two()))
            + most(landings(self.neighbours.under_four()))
    }

    #[inline(always)]
    fn safe_from(&self, enemy: &Self) -> i32 {
        (self.pieces & !grow(enemy.reach)).count_ones() as i32
    }
}
