//! Ataxx. The two lowest levels count pieces, as beginners do; the others use the engine.

use rand::{RngExt, rngs::SmallRng};

use super::{
    Ataxx, Move,
    engine::{Engine, Network, Policy, network::SCALE},
};
use crate::{
    rules::Side,
    search::{
        Blur, Effort, Strategy, Thought,
        alphabeta::{self, Judged},
        sigmoid,
    },
};

/// Nobody should have to send more mails than this just to fill the board.
const TEDIOUS: u32 = 5;

impl Strategy for Ataxx {
    fn think(game: &Ataxx, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        let mut thought =
            if effort.schooled { consult_engine(game, effort, rng) } else { alphabeta::think(game, effort, rng) }?;
        let next = game.position.after(thought.best);
        let walls_in = |reply| {
            let end = next.after(reply).after_pass();
            end.waiter() != 0 && end.empty().count_ones() > TEDIOUS && end.wins_by_filling()
        };
        thought.hopeless = !game.ends_when_stuck && next.moves().any(walls_in);
        Some(thought.map(|best| best.to_string()))
    }
}

fn consult_engine(game: &Ataxx, effort: &Effort, rng: &mut SmallRng) -> Option<Thought<Move>> {
    let table_bytes = effort.budget.left().clamp(1 << 12, 8 << 20) as usize;
    let mut engine = Engine::new(Network::trained(), Policy::TRAINED, table_bytes, game.ends_when_stuck);
    // The network sees so much at a glance that only a large error makes it beatable.
    engine.blur = Blur::new(rng.random(), effort.error.pow(2) * 2 / 3);
    // One of the engine's nodes is three of everyone else's.
    let analysis = engine.search(&game.position, effort.budget.part(3), effort.depth, |_| {});
    Some(Thought { best: analysis.best?, prospects: sigmoid(analysis.score as f32 / SCALE as f32), hopeless: false })
}

impl Judged for Ataxx {
    const COST: u64 = 3;

    fn score(&self, side: Side) -> i32 {
        100 * (self.position.count(side) as i32 - self.position.count(side.opponent()) as i32)
    }

    /// Nobody jumps for nothing while there is a step to make.
    fn candidates(&self) -> Vec<Move> {
        let position = &self.position;
        let can_step = position.steps().next().is_some();
        position.moves().filter(|mv| !can_step || mv.from == mv.to || position.flips(mv.to) != 0).collect()
    }
}
