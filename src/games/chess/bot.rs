//! Chess. The two lowest levels look a move or two ahead, as beginners do; the others use the engine.

use std::cmp::Reverse;

use cozy_chess::{Move, Piece};
use rand::{RngExt, rngs::SmallRng};

use super::{
    Chess,
    engine::{Search, gain, score},
    side_of,
};
use crate::{
    rules::{Rules, Side},
    search::{
        Blur, Effort, Strategy, Thought,
        alphabeta::{self, Judged},
        sigmoid,
    },
};

/// The engine prunes so much that with less depth, or larger errors, it is no better than two plain plies.
const LEAST_DEPTH: i32 = 4;
const MOST_BLUR: i32 = 25;

impl Strategy for Chess {
    fn think(game: &Chess, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        if game.is_won_ending() {
            effort.take_care();
        }
        let thought =
            if effort.schooled { consult_engine(game, effort, rng) } else { alphabeta::think(game, effort, rng) };
        Some(thought?.map(|best| game.write(&best)))
    }
}

fn consult_engine(game: &Chess, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<Move>> {
    let earlier = game.repetitions.earlier().iter().map(|&(hash, _)| hash).collect();
    let blur = Blur::new(rng.random(), (effort.error.pow(2) / 2).min(MOST_BLUR));
    let (best, score) =
        Search::new(&mut effort.budget, blur, earlier).best(&game.board, effort.depth.max(LEAST_DEPTH))?;
    Some(Thought { best, prospects: sigmoid(score as f32 / 200.0), hopeless: false })
}

impl Judged for Chess {
    const COST: u64 = 8;

    fn score(&self, side: Side) -> i32 {
        score(&self.board) * if side == side_of(self.board.side_to_move()) { 1 } else { -1 }
    }

    fn candidates(&self) -> Vec<Move> {
        let mut moves = self.moves();
        moves.sort_by_cached_key(|&mv| Reverse(gain(&self.board, mv)));
        moves
    }

    fn captures(&self) -> Vec<Move> {
        let mut moves = self.moves();
        moves.retain(|&mv| gain(&self.board, mv) > 0);
        moves.sort_by_key(|&mv| Reverse(gain(&self.board, mv)));
        moves
    }

    fn must_answer(&self) -> bool {
        self.in_check()
    }

    /// Two pawns ahead of a king and pawns, or four pawns ahead when the king has one piece left.
    fn is_won_ending(&self) -> bool {
        let enemies = (self.board.colors(!self.board.side_to_move()) & !self.board.pieces(Piece::Pawn)).len() as i32;
        enemies <= 2 && score(&self.board) >= 200 * enemies
    }
}
