//! The evaluation: a network with one hidden layer, whose inputs are the contents of every 2×2 window of the board,
//! and the facts of [`summary`].
//!
//! The board is read in four views, as it is and mirrored each way, and the views' scores are added. So 96 units do the
//! work of 384, and each position teaches them four times. The first layer is summed by quarters of the board,
//! which a search meets again and again; see [`super::evaluator`].

use super::summary;
use crate::games::ataxx::position::BOARD;

pub const HIDDEN: usize = 96;
/// Views, and quarters of the board. In the number of either, bit 0 mirrors the columns and bit 1 the rows.
pub const VIEWS: usize = 4;
/// The windows in a quarter of the board.
pub const QUARTER: usize = 9;
pub const WINDOWS: usize = VIEWS * QUARTER;
/// Four squares, each empty, the mover's, the opponent's or blocked.
const PATTERNS: usize = 256;
pub const WINDOW_INPUTS: usize = WINDOWS * PATTERNS;
pub const INPUTS: usize = WINDOW_INPUTS + summary::INPUTS;
/// Each stage of the game has its own output weights.
pub const STAGES: usize = 16;
/// A weights file is rows of signed bytes: one for each input, one for each stage, and one of the stages' biases.
pub const ROWS: usize = INPUTS + STAGES + 1;

/// What stands for 1.0 in the hidden layer, the output weights and the biases.
pub const HIDDEN_ONE: i32 = 128;
pub const OUTPUT_ONE: i32 = 128;
pub const BIAS_ONE: i32 = 32;
/// Scores are the log-odds of a win, times this.
pub const SCALE: i32 = 400;
/// The network corrects a plain count of pieces, which gives training somewhere to start.
pub const PIECE: i32 = 32;

/// What one quarter of the board adds to the units of every view.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Part([i8; VIEWS * HIDDEN]);

impl Part {
    pub const ZERO: Self = Self([0; VIEWS * HIDDEN]);
}

#[repr(align(64))]
struct Aligned([u8; ROWS * HIDDEN]);

static TRAINED: Aligned = Aligned(*include_bytes!("network.bin"));

#[derive(Clone, Copy)]
pub struct Network<'a>(&'a [[u8; HIDDEN]; ROWS]);

impl<'a> Network<'a> {
    pub fn trained() -> Self {
        const { Self::new(&TRAINED.0).expect("the array has this length") }
    }

    /// `None` if the length is wrong.
    pub const fn new(weights: &'a [u8]) -> Option<Self> {
        match weights.as_chunks().0.first_chunk() {
            Some(rows) if weights.len() == ROWS * HIDDEN => Some(Self(rows)),
            _ => None,
        }
    }

    #[cfg(feature = "lab")]
    pub fn rows(self) -> &'a [[u8; HIDDEN]] {
        self.0
    }

    /// Bytes add several times as fast as wider numbers, and training allows for the rare overflow.
    #[inline(always)]
    pub fn part(self, features: &Features, quarter: usize) -> Part {
        let mut part = Part::ZERO;
        for group in features.groups(quarter) {
            let rows = self.0.as_chunks::<VIEWS>().0[group].as_flattened();
            for (sum, weight) in part.0.iter_mut().zip(rows) {
                *sum = sum.saturating_add(weight.cast_signed());
            }
        }
        part
    }

    /// What some rows add to the units, in every view alike.
    #[inline(always)]
    pub fn common(self, rows: [usize; summary::FACTS]) -> [i16; HIDDEN] {
        let mut sums = [0; HIDDEN];
        for row in rows {
            for (sum, weight) in sums.iter_mut().zip(&self.0[row]) {
                *sum += i16::from(weight.cast_signed());
            }
        }
        sums
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn score(self, features: &Features, views: &[[i16; HIDDEN]; VIEWS]) -> i32 {
        let weights = &self.0[INPUTS + features.stage];
        let mut sum = 0;
        for unit in 0..HIDDEN {
            // The mean of the squares fits 16 bits, which lets the compiler multiply and add in pairs.
            let square = |view: usize| (views[view][unit] * views[view][unit]) >> 2;
            sum += i32::from(square(0) + square(1) + square(2) + square(3)) * i32::from(weights[unit].cast_signed());
        }
        let bias = i32::from(self.0[ROWS - 1][features.stage].cast_signed());
        sum / (HIDDEN_ONE * HIDDEN_ONE * OUTPUT_ONE / VIEWS as i32 / SCALE)
            + bias * SCALE / BIAS_ONE
            + features.lead * PIECE
    }
}

/// The hidden units in each view, from 0 to [`HIDDEN_ONE`].
#[inline(always)]
pub fn activate(parts: [&Part; VIEWS], common: &[i16; HIDDEN]) -> [[i16; HIDDEN]; VIEWS] {
    let mut views = [[0; HIDDEN]; VIEWS];
    for (view, active) in views.iter_mut().enumerate() {
        for (unit, active) in active.iter_mut().enumerate() {
            let part = |quarter: usize| i16::from(parts[quarter].0[(quarter ^ view) % VIEWS * HIDDEN + unit]);
            *active = (part(0) + part(1) + part(2) + part(3) + common[unit]).clamp(0, HIDDEN_ONE as i16);
        }
    }
    views
}

/// What the network sees of a position.
pub struct Features {
    /// The mover's squares and the opponent's. A block is in both.
    sets: [u64; 2],
    pub stage: usize,
    pub lead: i32,
}

impl Features {
    #[inline(always)]
    pub fn new(mover: u64, waiter: u64, blocked: u64) -> Self {
        let empty = 49 - (mover | waiter | blocked).count_ones() as usize;
        let stage = empty.min(4 + empty / 4).min(STAGES - 1);
        let lead = mover.count_ones() as i32 - waiter.count_ones() as i32;
        Self { sets: [mover | blocked, waiter | blocked], stage, lead }
    }

    /// The rows that the facts of [`summary`] add.
    #[inline(always)]
    pub fn facts(&self) -> [usize; summary::FACTS] {
        let [own, other] = self.sets;
        let mut rows = summary::inputs(own & !other, other & !own, BOARD & !(own | other));
        rows.iter_mut().for_each(|row| *row += WINDOW_INPUTS);
        rows
    }

    /// The 4×4 squares of a quarter, in rows seven bits apart: the mover's, and 32 bits higher the opponent's.
    #[inline(always)]
    pub fn contents(&self, quarter: usize) -> u64 {
        let squares = |set: u64| set >> (3 * (quarter % 2) + 21 * (quarter / 2)) & 0b1111_0001111_0001111_0001111;
        squares(self.sets[0]) | squares(self.sets[1]) << 32
    }

    /// The group of rows that each window of a quarter adds, where view `v` takes row `quarter ^ v`. A quarter is read
    /// from its own corner of the board, so a mirror only exchanges the quarters.
    #[inline(always)]
    pub fn groups(&self, quarter: usize) -> [usize; QUARTER] {
        let (contents, spread) = (self.contents(quarter), &SPREAD[quarter % 2]);
        let mut rows = [0; 4];
        for (row, squares) in rows.iter_mut().enumerate() {
            let bits = contents >> (7 * if quarter < 2 { row } else { 3 - row });
            *squares = spread[bits as usize % 16] | spread[(bits >> 32) as usize % 16] << 1;
        }
        let mut groups = [0; QUARTER];
        for (window, group) in groups.iter_mut().enumerate() {
            // Two bits a square. A pattern's groups lie together, or the common ones would collide in the cache.
            let pattern = ((rows[window / 3] | rows[window / 3 + 1] << 2) >> (4 * (window % 3))) as u8;
            *group = usize::from(pattern) * QUARTER + window;
        }
        groups
    }
}

/// Four bits, moved four places apart: in order, and reversed.
static SPREAD: [[u16; 16]; 2] = {
    let mut table = [[0; 16]; 2];
    let mut bits = 1;
    while bits < 16 {
        table[0][bits] = table[0][bits >> 1] << 4 | bits as u16 & 1;
        table[1][bits] = table[1][bits >> 1] >> 4 | (bits as u16 & 1) << 12;
        bits += 1;
    }
    table
};
