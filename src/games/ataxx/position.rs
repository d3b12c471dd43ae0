//! An Ataxx position on bitboards. Bit 0 is a1, bit 6 is g1 and bit 48 is g7.

use std::{fmt, str::FromStr};

pub use crate::games::family::spread::QUIET_LIMIT;
use crate::{rules::Side, text::phrase::say};

pub const BOARD: u64 = (1 << 49) - 1;
const COLUMN_A: u64 = BOARD / 0x7f;
const COLUMN_G: u64 = COLUMN_A << 6;

/// The squares next to each square.
pub static NEAR: [u64; 49] = rings().0;
/// The squares two away from each square.
pub static FAR: [u64; 49] = rings().1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// `x`, then `o`.
    pub pieces: [u64; 2],
    pub blocks: u64,
    pub turn: Side,
    /// Plies since the last step.
    pub quiet: u8,
}

/// A jump, or a step if `from` equals `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub from: u8,
    pub to: u8,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", say!(ataxx_bad_fen))]
pub struct BadFen;

/// Some squares, moved one column each way.
#[inline]
pub const fn beside(squares: u64) -> [u64; 2] {
    [(squares & !COLUMN_A) >> 1, (squares & !COLUMN_G) << 1]
}

/// Some squares and all their neighbours.
#[inline]
pub const fn grow(squares: u64) -> u64 {
    let [left, right] = beside(squares);
    let wide = left | squares | right;
    (wide | wide << 7 | wide >> 7) & BOARD
}

/// The numbers of the squares in a set, lowest first.
#[inline]
pub fn squares(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(lowest)
    })
}

const fn rings() -> ([u64; 49], [u64; 49]) {
    let (mut near, mut far, mut square) = ([0; 49], [0; 49], 0);
    while square < 49 {
        let block = grow(1 << square);
        (near[square], far[square]) = (block ^ 1 << square, grow(block) ^ block);
        square += 1;
    }
    (near, far)
}

impl Position {
    pub const START: Self = Self { pieces: [1 << 42 | 1 << 6, 1 << 48 | 1], blocks: 0, turn: Side::FIRST, quiet: 0 };

    /// The pieces of the side to move.
    #[inline]
    pub fn mover(&self) -> u64 {
        if self.turn == Side::FIRST { self.pieces[0] } else { self.pieces[1] }
    }

    /// The pieces of the other side.
    #[inline]
    pub fn waiter(&self) -> u64 {
        self.pieces[0] ^ self.pieces[1] ^ self.mover()
    }

    #[inline]
    pub fn empty(&self) -> u64 {
        BOARD & !(self.pieces[0] | self.pieces[1] | self.blocks)
    }

    /// A quick hash of the board, as the side to move sees it.
    #[inline]
    pub fn scrambled(&self) -> u64 {
        let fold = |set: u64, odd: u64| {
            let product = u128::from(set ^ odd.rotate_left(32)) * u128::from(odd);
            (product >> 64) as u64 ^ product as u64
        };
        let mover = fold(self.mover() | self.blocks, 0x9e37_79b9_7f4a_7c15);
        fold(mover ^ (self.waiter() | self.blocks), 0xd6e8_feb8_6659_fd93)
    }

    pub fn count(&self, side: Side) -> u32 {
        self.pieces[side].count_ones()
    }

    pub fn can_move(&self, side: Side) -> bool {
        grow(grow(self.pieces[side])) & self.empty() != 0
    }

    /// Whether a side has no pieces or nobody can move, so that more pieces win.
    pub fn is_decided(&self) -> bool {
        self.pieces.contains(&0) || !(self.can_move(Side::FIRST) || self.can_move(Side::SECOND))
    }

    /// Whether the opponent is stuck, and the side to move can step on every empty square and so have more pieces.
    pub fn wins_by_filling(&self) -> bool {
        let all = self.mover() | self.empty();
        !self.can_move(self.turn.opponent())
            && all.count_ones() > self.waiter().count_ones()
            && (0..49).fold(self.mover(), |filled, _| grow(filled) & all) == all
    }

    pub fn is_over(&self) -> bool {
        self.is_decided() || self.quiet >= QUIET_LIMIT
    }

    /// The squares that the side to move can step or jump to.
    #[inline]
    pub fn reach(&self) -> u64 {
        grow(grow(self.mover())) & self.empty()
    }

    /// Whether a move between squares of the board is among [`Self::moves`].
    #[inline]
    pub fn allows(&self, Move { from, to }: Move) -> bool {
        let origins = if from == to { NEAR[usize::from(to)] } else { FAR[usize::from(to)] & 1 << from };
        self.empty() >> to & 1 == 1 && origins & self.mover() != 0
    }

    /// The length of [`Self::moves`], without listing them.
    #[cfg(feature = "lab")]
    #[inline]
    pub fn count_moves(&self) -> u32 {
        let (mover, empty) = (self.mover(), self.empty());
        let jumps = squares(mover).map(|from| (FAR[usize::from(from)] & empty).count_ones());
        (grow(mover) & empty).count_ones() + jumps.sum::<u32>()
    }

    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = Move> + use<> {
        squares(grow(self.mover()) & self.empty()).map(|to| Move { from: to, to })
    }

    /// Steps, then jumps, whether or not the game is over.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        let empty = self.empty();
        let jumps = move |from| squares(FAR[usize::from(from)] & empty).map(move |to| Move { from, to });
        self.steps().chain(squares(self.mover()).flat_map(jumps))
    }

    /// The enemy pieces that a landing on this square turns.
    #[inline]
    pub fn flips(&self, to: u8) -> u64 {
        NEAR[usize::from(to)] & self.waiter()
    }

    #[must_use]
    #[inline]
    pub fn after(self, Move { from, to }: Move) -> Self {
        let flips = self.flips(to);
        let (moved, other) = (self.mover() ^ (1 << from | 1 << to | flips), self.waiter() ^ flips);
        let pieces = if self.turn == Side::FIRST { [moved, other] } else { [other, moved] };
        Self {
            pieces,
            turn: self.turn.opponent(),
            quiet: if from == to { 0 } else { self.quiet.saturating_add(1) },
            ..self
        }
    }

    #[must_use]
    #[inline]
    pub fn after_pass(self) -> Self {
        Self { turn: self.turn.opponent(), quiet: self.quiet.saturating_add(1), ..self }
    }

    /// The first field of the FEN.
    pub fn board_field(&self) -> String {
        let symbol = |square: u8| {
            let sets = [(self.pieces[0], 'x'), (self.pieces[1], 'o'), (self.blocks, '-')];
            sets.iter().find(|(set, _)| set >> square & 1 == 1).map_or('.', |&(_, symbol)| symbol)
        };
        let rows: Vec<String> = (0..7).rev().map(|row| (0..7).map(|col| symbol(row * 7 + col)).collect()).collect();
        (1..=7).rev().fold(rows.join("/"), |field, run| field.replace(&".".repeat(run), &run.to_string()))
    }
}

/// FEN. A position does not know its move number, which is written as 1.
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {} {} 1", self.board_field(), ['x', 'o'][self.turn], self.quiet)
    }
}

/// FEN, in which all fields after the board may be left out.
impl FromStr for Position {
    type Err = BadFen;

    fn from_str(fen: &str) -> Result<Self, BadFen> {
        let mut fields = fen.split_whitespace();
        let rows: Vec<_> = fields.next().ok_or(BadFen)?.rsplit('/').collect();
        let turn = fields.next().map_or(Some(0), |turn| ["x", "o"].iter().position(|&side| side == turn)).map(Side);
        let quiet = fields.next().map_or(Some(0), |quiet| quiet.parse().ok());
        let mut position = Self { pieces: [0; 2], blocks: 0, turn: turn.ok_or(BadFen)?, quiet: quiet.ok_or(BadFen)? };
        for (row, text) in <[&str; 7]>::try_from(rows).or(Err(BadFen))?.into_iter().enumerate() {
            let mut col = 0;
            for symbol in text.bytes() {
                let square = if col < 7 { 1 << (row * 7 + col) } else { return Err(BadFen) };
                match symbol {
                    b'x' => position.pieces[0] |= square,
                    b'o' => position.pieces[1] |= square,
                    b'-' => position.blocks |= square,
                    b'1'..=b'7' => col += usize::from(symbol - b'1'),
                    _ => return Err(BadFen),
                }
                col += 1;
            }
            if col != 7 {
                return Err(BadFen);
            }
        }
        Ok(position)
    }
}

/// `f2` or `g1e3`.
impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut named = [self.from, self.to].into_iter().skip(usize::from(self.from == self.to));
        named.try_for_each(|square| write!(out, "{}{}", char::from(b'a' + square % 7), square / 7 + 1))
    }
}
