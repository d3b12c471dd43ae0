//! The evaluation: a network with one hidden layer, whose inputs are the contents of every 2×2 window of the board.
//!
//! A move changes most windows near it, so nothing is kept between positions: summing 36 short rows is quicker.

use crate::games::ataxx::Position;

pub const HIDDEN: usize = 96;
pub const WINDOWS: usize = 36;
/// Four squares, each empty, the mover's, the opponent's or blocked.
const PATTERNS: usize = 256;
pub const INPUTS: usize = WINDOWS * PATTERNS;
/// Each stage of the game has its own output weights.
pub const STAGES: usize = 16;
/// A weights file is rows of signed bytes: one for each input, one for each stage, and one of the stages' biases.
pub const ROWS: usize = INPUTS + STAGES + 1;

/// What stands for 1.0 in the hidden layer, the output weights and the biases.
pub const HIDDEN_ONE: i32 = 255;
pub const OUTPUT_ONE: i32 = 64;
pub const BIAS_ONE: i32 = 32;
/// Scores are the log-odds of a win, times this.
pub const SCALE: i32 = 400;
/// The network corrects a plain count of pieces, which gives training somewhere to start.
pub const PIECE: i32 = 32;

#[repr(align(64))]
struct Aligned([u8; ROWS * HIDDEN]);

static TRAINED: Aligned = Aligned(*include_bytes!("weights.bin"));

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

    /// The score for the side to move.
    #[inline(always)]
    pub fn evaluate(self, position: &Position) -> i32 {
        let features = Features::new(position.mover(), position.waiter(), position.blocks);
        let mut hidden = [0_i16; HIDDEN];
        for window in 0..WINDOWS {
            let row = &self.0[features.input(window)];
            for unit in 0..HIDDEN {
                hidden[unit] += i16::from(row[unit].cast_signed());
            }
        }
        let weights = &self.0[INPUTS + features.stage];
        let mut sum = 0;
        for unit in 0..HIDDEN {
            // Clipped and squared. The first product fits 16 bits, which lets the compiler multiply and add in pairs.
            let active = hidden[unit].clamp(0, HIDDEN_ONE as i16);
            sum += i32::from(active * i16::from(weights[unit].cast_signed())) * i32::from(active);
        }
        let bias = i32::from(self.0[ROWS - 1][features.stage].cast_signed());
        sum / (HIDDEN_ONE * HIDDEN_ONE * OUTPUT_ONE / SCALE) + bias * SCALE / BIAS_ONE + features.lead * PIECE
    }
}

/// What the network sees of a position.
pub struct Features {
    /// Two bits a square: 1 for the mover, 2 for the opponent, 3 for a block.
    patterns: [u8; WINDOWS],
    pub stage: usize,
    pub lead: i32,
}

/// A row's bits, moved four places apart.
static SPREAD: [u32; 128] = {
    let mut table = [0; 128];
    let mut row = 1;
    while row < 128 {
        table[row] = table[row >> 1] << 4 | row as u32 & 1;
        row += 1;
    }
    table
};

impl Features {
    #[inline(always)]
    pub fn new(mover: u64, waiter: u64, blocked: u64) -> Self {
        let mut rows = [0; 7];
        for (row, squares) in rows.iter_mut().enumerate() {
            let spread = |set: u64| SPREAD[((set | blocked) >> (7 * row)) as usize & 127];
            *squares = spread(mover) | spread(waiter) << 1;
        }
        let mut patterns = [0; WINDOWS];
        for row in 0..6 {
            let columns = rows[row] | rows[row + 1] << 2;
            for column in 0..6 {
                patterns[6 * row + column] = (columns >> (4 * column)) as u8;
            }
        }
        let empty = 49 - (mover | waiter | blocked).count_ones() as usize;
        let stage = empty.min(4 + empty / 4).min(STAGES - 1);
        Self { patterns, stage, lead: mover.count_ones() as i32 - waiter.count_ones() as i32 }
    }

    /// The row of weights for a window. A pattern's rows lie together, or the common ones would collide in the cache.
    #[inline(always)]
    pub fn input(&self, window: usize) -> usize {
        usize::from(self.patterns[window]) * WINDOWS + window
    }
}
