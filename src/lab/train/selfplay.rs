//! Games of the engine against itself, turned into positions with a value to learn.

use std::sync::LazyLock;

use rand::{RngExt, rngs::SmallRng, seq::IndexedRandom};

use crate::{
    games::ataxx::{
        engine::{Engine, FORCED, MAX_DEPTH, network::SCALE},
        position::{Move, Position, squares},
    },
    search::{Blur, Budget, sigmoid},
};

/// How much of a position's value comes from the rest of the game, as against its own search: the λ of TD(λ).
const HINDSIGHT: f32 = 0.8;
/// A game with this many jumps in a row is going nowhere, and counts as a draw.
const STALE: u8 = 40;
/// Little is left to learn from a game once its score is beyond this,
const DECIDED: i32 = 3 * SCALE;
/// so only this share of games is played out.
const PLAYED_OUT: f64 = 0.2;
/// Enough misjudgement for two games from one opening to differ.
const BLUR: i32 = 8;

#[derive(Clone, Copy)]
pub struct Sample {
    /// The mover's pieces, the opponent's and the blocks.
    pub sets: [u64; 3],
    /// The mover's prospects, from 0 to 1.
    pub value: f32,
    pub best: Move,
}

impl Sample {
    pub const BYTES: usize = 30;

    pub fn position(self) -> Position {
        let [mover, waiter, blocks] = self.sets;
        Position { pieces: [mover, waiter], blocks, ..Position::START }
    }

    pub fn reflected(self, symmetry: u8) -> Self {
        let image = |square: u8| reflected(1 << square, symmetry).trailing_zeros() as u8;
        let best = Move { from: image(self.best.from), to: image(self.best.to) };
        Self { sets: self.sets.map(|set| reflected(set, symmetry)), best, ..self }
    }

    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        let sets = self.sets.into_iter().flat_map(u64::to_le_bytes);
        sets.chain(self.value.to_le_bytes()).chain([self.best.from, self.best.to])
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let sets = std::array::from_fn(|set| u64::from_le_bytes(bytes.as_chunks().0[set]));
        Self { sets, value: f32::from_le_bytes(bytes.as_chunks().0[6]), best: Move { from: bytes[28], to: bytes[29] } }
    }
}

/// One of the board's eight symmetries.
pub fn reflected(set: u64, symmetry: u8) -> u64 {
    static ROWS: LazyLock<Vec<u64>> = LazyLock::new(|| {
        let image = |symmetry: usize, row: usize, col: usize| {
            let (row, col) = ([row, 6 - row][symmetry & 1], [col, 6 - col][symmetry >> 1 & 1]);
            1 << if symmetry < 4 { 7 * row + col } else { 7 * col + row }
        };
        let row = |at: usize| squares(at as u64 % 128).map(|col| image(at / 128 / 7, at / 128 % 7, col.into())).sum();
        (0..8 * 7 * 128).map(row).collect()
    });
    let rows = &ROWS[usize::from(symmetry % 8) * 7 * 128..];
    (0..7).map(|row| rows[128 * row + (set >> (7 * row)) as usize % 128]).sum()
}

/// The open board or a random symmetric layout, and a few random moves: steps alone, some jumps or any moves.
fn opening(is_open: bool, rng: &mut SmallRng) -> Position {
    let mut blocked = 0;
    for _ in 0..if is_open { 0 } else { [1, 1, 2, 2, 3, 3, 4, 5, 7][rng.random_range(0..9)] } {
        let square = 1 << (7 * rng.random_range(0..4) + rng.random_range(0..4));
        blocked |= (0..4).fold(0, |all, symmetry| all | reflected(square, symmetry));
    }
    let mut position = Position { blocks: blocked & Position::START.empty(), ..Position::START };
    let stepping = [1.0, 0.6, 0.0][rng.random_range(0..3)];
    for _ in 0..rng.random_range(2..12) {
        let steps_only = rng.random_bool(stepping);
        let moves: Vec<Move> = position.moves().filter(|mv| mv.from == mv.to || !steps_only).collect();
        position = moves.choose(rng).map_or(position, |&mv| position.after(mv));
    }
    position
}

/// Plays one game and adds its positions to `samples`.
pub fn play(engine: &mut Engine, nodes: u64, is_open: bool, rng: &mut SmallRng, samples: &mut Vec<Sample>) {
    engine.reset();
    engine.blur = Blur::new(rng.random(), BLUR);
    let (mut position, mut line) = (opening(is_open, rng), Vec::new());
    let (is_played_out, mut lopsided) = (rng.random_bool(PLAYED_OUT), 0);
    let mut value = loop {
        if position.is_decided() || position.quiet >= STALE {
            break result(&position);
        }
        let analysis = engine.search(&position, Budget::nodes(nodes), MAX_DEPTH, |_| {});
        lopsided = if analysis.score.abs() > DECIDED { lopsided + 1 } else { 0 };
        if lopsided > 3 && !is_played_out && analysis.score.abs() < FORCED {
            break sigmoid(analysis.score as f32 / SCALE as f32);
        }
        line.push((position, analysis));
        position = analysis.best.map_or(position.after_pass(), |best| position.after(best));
    };
    for (position, analysis) in line.into_iter().rev() {
        value = 1.0 - value;
        if let Some(best) = analysis.best {
            if analysis.score.abs() < FORCED {
                value = HINDSIGHT * value + (1.0 - HINDSIGHT) * sigmoid(analysis.score as f32 / SCALE as f32);
            }
            samples.push(Sample { sets: [position.mover(), position.waiter(), position.blocks], value, best });
        }
    }
}

/// The margin counts for a little, so that the engine still tells moves apart in a game that is decided.
fn result(end: &Position) -> f32 {
    let (own, other) = (end.mover().count_ones() as f32, end.waiter().count_ones() as f32);
    let drawn = own == other || end.quiet >= STALE;
    if drawn { 0.5 } else { 0.5 + 0.45 * (own - other).signum() + 0.05 * (own - other) / (own + other) }
}
