//! How many neighbours each square has in a set, counted for the whole board at once.

use crate::games::ataxx::position::beside;

/// The bits of every square's count, highest first. Eight counts as seven.
#[derive(Clone, Copy)]
pub struct Neighbours([u64; 3]);

/// The low bit and the high bit of a sum, for each square.
#[inline(always)]
fn add(one: u64, two: u64, three: u64) -> (u64, u64) {
    (one ^ two ^ three, one & two | (one ^ two) & three)
}

impl Neighbours {
    #[inline(always)]
    pub fn among(set: u64) -> Self {
        let [left, right] = beside(set);
        let (row_ones, row_twos) = add(left, right, set);
        let (ones, carried) = add(row_ones << 7, row_ones >> 7, left ^ right);
        let (twos, fours) = add(row_twos << 7, row_twos >> 7, left & right);
        let eights = fours & twos & carried;
        Self([fours | twos & carried, (twos ^ carried) | eights, ones | eights])
    }

    /// The highest count among some squares, and the squares that have it.
    #[inline(always)]
    pub fn most(self, squares: u64) -> (usize, u64) {
        self.0.into_iter().fold((0, squares), |(count, squares), bit| {
            let with_bit = squares & bit;
            (2 * count + usize::from(with_bit != 0), if with_bit == 0 { squares } else { with_bit })
        })
    }

    #[inline(always)]
    pub fn none(self) -> u64 {
        !(self.0[0] | self.0[1] | self.0[2])
    }

    #[inline(always)]
    pub fn under_two(self) -> u64 {
        !(self.0[0] | self.0[1])
    }

    #[inline(always)]
    pub fn under_four(self) -> u64 {
        !self.0[0]
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::SmallRng};

    use super::*;
    use crate::games::ataxx::position::BOARD;

    #[test]
    fn counts_are_those_of_a_walk_round_each_square() {
        let rng = &mut SmallRng::seed_from_u64(1);
        for _ in 0..200 {
            let set = (rng.random::<u64>() | rng.random::<u64>()) & BOARD;
            for square in 0..49_u8 {
                let touches = |other: &u8| (square / 7).abs_diff(other / 7).max((square % 7).abs_diff(other % 7)) == 1;
                let count = (0..49).filter(touches).filter(|other| set >> other & 1 == 1).count();
                assert_eq!(Neighbours::among(set).most(1 << square), (count.min(7), 1 << square));
            }
        }
    }
}
