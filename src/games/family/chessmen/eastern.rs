//! What xiangqi and shogi share: whoever cannot move loses, and so does whoever repeats a position by checking.

use unicode_normalization::UnicodeNormalization;

use super::{Board, Move};
use crate::{
    rules::{MoveError, Outcome},
    text::phrase::say,
};

/// No notation needs more bytes, even in full-width characters.
const LONGEST_MOVE: usize = 48;

#[derive(Clone)]
pub struct Eastern {
    pub board: Board,
    pub in_check: bool,
    /// Each position that could still return, the latest last, and whether its mover was in check.
    history: Vec<(u64, bool)>,
}

impl Eastern {
    pub fn new(board: Board) -> Self {
        let in_check = board.in_check(board.mover);
        Self { board, in_check, history: vec![(board.key(), in_check)] }
    }

    pub fn is_safe(&self, mv: Move) -> bool {
        self.board.is_safe(mv, self.in_check)
    }

    pub fn play(&mut self, mv: Move) {
        self.board.play(mv);
        self.in_check = self.board.in_check(self.board.mover);
        if self.board.army.hand.is_empty() && !self.board.captured.is_empty() {
            self.history.clear();
        }
        self.history.push((self.board.key(), self.in_check));
    }

    /// The plies since a man last left the game for good.
    pub fn idle_plies(&self) -> usize {
        self.history.len() - 1
    }

    /// The end of a game in which the mover cannot move.
    pub fn stuck(&self) -> Outcome {
        let reason = if self.in_check {
            say!(chess_checkmate, family = self.board.army.grid.chess_family())
        } else {
            say!(chessmen_no_move)
        };
        Outcome::win(self.board.mover.opponent(), reason)
    }

    /// The end of the game if this position has stood so many times. It is `usual` unless one side alone has checked
    /// with every move since the first.
    pub fn repetition(&self, times: usize, usual: impl FnOnce() -> Outcome) -> Option<Outcome> {
        let (key, mover) = (self.board.key(), self.board.mover);
        let (first, _) =
            self.history.iter().enumerate().rev().step_by(2).filter(|(_, old)| old.0 == key).nth(times - 1)?;
        let is_always_checked = |back| self.history[first + 1..].iter().rev().skip(back).step_by(2).all(|old| old.1);
        Some(match [0, 1].map(is_always_checked) {
            [true, false] => Outcome::win(mover, say!(chessmen_perpetual_check)),
            [false, true] => Outcome::win(mover.opponent(), say!(chessmen_perpetual_check)),
            _ => usual(),
        })
    }
}

/// A typed move in lower case and ordinary widths, with no spaces and no praise.
pub fn compact(text: &str) -> Result<String, MoveError> {
    if text.len() > LONGEST_MOVE {
        return Err(MoveError::Unreadable);
    }
    let signs: String = text.nfkc().filter(|sign| !sign.is_whitespace()).collect();
    Ok(signs.trim_end_matches(['!', '。']).to_ascii_lowercase())
}

/// From 1 to 9, as a digit or as a Chinese numeral.
pub fn numeral(sign: char) -> Option<u8> {
    ["123456789", "一二三四五六七八九"].iter().find_map(|all| Some(all.chars().zip(1..).find(|pair| pair.0 == sign)?.1))
}
