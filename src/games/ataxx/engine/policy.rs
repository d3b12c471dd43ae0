//! How likely each move is to be the best, at a glance: a sum of learnt weights for what lies round its squares.

use super::{neighbours::Neighbours, summary::total};
use crate::games::ataxx::position::{FAR, NEAR, Position, grow};

/// Eight neighbours, each in one of three states.
const PATTERNS: usize = 3_usize.pow(8);
/// How many values each fact about a landing can take. Steps and jumps each have weights for all of them.
const LANDING: [usize; 4] = [PATTERNS, 8 * 9 * 10, 49 * 4, 9 * 9 * 8];
const LANDING_INPUTS: usize = total(&LANDING);
/// The same, for the square that a jump leaves, and for the hole that is there afterwards.
const ORIGIN: [usize; 3] = [PATTERNS, 49 * 9, 9 * 9 * 3 * 2];
/// A weights file is this many signed bytes.
pub const WEIGHTS: usize = 2 * LANDING_INPUTS + total(&ORIGIN);
/// The weight that makes a move e times as likely.
#[cfg(feature = "lab")]
pub const WEIGHT_ONE: f32 = 16.0;

#[derive(Clone, Copy)]
pub struct Policy<'a>(pub &'a [u8; WEIGHTS]);

impl Policy<'_> {
    pub const TRAINED: Self = Self(include_bytes!("policy.bin"));

    #[inline(always)]
    pub fn sum<const N: usize>(self, inputs: [usize; N]) -> i32 {
        inputs.into_iter().map(|input| i32::from(self.0[input].cast_signed())).sum()
    }
}

/// What the inputs of all a position's moves are read from.
pub struct Surroundings {
    mover: u64,
    waiter: u64,
    empty: u64,
    own_neighbours: Neighbours,
    enemy_reach: u64,
    stage: usize,
}

impl Surroundings {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let (mover, waiter, empty) = (position.mover(), position.waiter(), position.empty());
        let stage = (empty.count_ones() as usize * 2).isqrt().saturating_sub(1).min(7);
        Self { mover, waiter, empty, own_neighbours: Neighbours::among(mover), enemy_reach: grow(grow(waiter)), stage }
    }

    /// The inputs for a step onto a square. [`as_jump`] gives those for a jump.
    #[inline(always)]
    pub fn landing(&self, to: u8) -> [usize; 4] {
        let (turned, friends) = (around(to, self.waiter), around(to, self.mover));
        let won = NEAR[usize::from(to)] & self.waiter | 1 << to;
        // The squares from which the opponent could win those pieces back.
        let answers = grow(won) & self.empty & !won;
        let exposed = around(to, grow(answers) & won);
        let [patterns, counts, squares, _] = LANDING;
        [
            pattern(to, self.waiter, self.empty),
            patterns + (9 * self.stage + friends) * 10 + turned + (self.enemy_reach >> to & 1) as usize,
            patterns + counts + 4 * usize::from(to) + turned.min(3),
            patterns + counts + squares + (9 * turned + exposed) * 8 + self.own_neighbours.most(answers).0,
        ]
    }

    /// The inputs that all jumps from a square share.
    #[inline(always)]
    pub fn origin(&self, from: u8) -> [usize; 2] {
        let inputs =
            [pattern(from, self.mover, self.empty), PATTERNS + 9 * usize::from(from) + around(from, self.waiter)];
        inputs.map(|input| 2 * LANDING_INPUTS + input)
    }

    /// The input for the hole that a jump leaves: what it lays open, and how the opponent can get there.
    #[inline(always)]
    pub fn hole(&self, from: u8, to: u8) -> [usize; 1] {
        let turned = NEAR[usize::from(to)] & self.waiter;
        let (open, enemies) = (around(from, self.mover | turned), self.waiter ^ turned);
        let access = usize::from(NEAR[usize::from(from)] & enemies != 0)
            + usize::from((NEAR[usize::from(from)] | FAR[usize::from(from)]) & enemies != 0);
        let could_step = usize::from(NEAR[usize::from(to)] & self.mover != 0);
        [WEIGHTS - ORIGIN[2] + ((9 * open + turned.count_ones() as usize) * 3 + access) * 2 + could_step]
    }
}

#[inline(always)]
pub fn as_jump(landing: [usize; 4]) -> [usize; 4] {
    landing.map(|input| input + LANDING_INPUTS)
}

#[inline(always)]
fn around(square: u8, set: u64) -> usize {
    (NEAR[usize::from(square)] & set).count_ones() as usize
}

/// A square's neighbours as a number in base three: in one set, in the other, or in neither.
#[inline(always)]
fn pattern(square: u8, one: u64, other: u64) -> usize {
    let digits = |set: u64| {
        let rows = (set & NEAR[usize::from(square)]) << 8 >> square;
        usize::from(
            BASE_THREE[(rows & 0b111 | rows >> 4 & 0b1000 | rows >> 5 & 0b1_0000 | rows >> 9 & 0b1110_0000) as usize],
        )
    };
    2 * digits(one) + digits(other)
}

/// Eight bits, read as digits in base three.
static BASE_THREE: [u16; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = 3 * table[bits / 2] + bits as u16 % 2;
        bits += 1;
    }
    table
};
