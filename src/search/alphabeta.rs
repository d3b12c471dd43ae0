//! Alpha-beta for any game with a score. All other sides are taken to be allies, and chance is averaged over.

use std::cmp::Reverse;

use rand::{RngExt, rngs::SmallRng, seq::SliceRandom};

use super::{Budget, Effort, Thought, Tree, shares, sigmoid};
use crate::rules::{Side, Status};

/// The score of a game already won. A win in `n` plies scores `n` less.
const WIN: i32 = 1_000_000;
const FORCED: i32 = WIN - 1000;
/// How far forced moves and captures are followed beyond the depth.
const OVERTIME: usize = 12;
/// The nodes after which even the first ply stops following them.
const FIRST_PLY: u64 = 1_000_000;

/// What alpha-beta knows about a game.
pub trait Judged: Tree {
    /// The work of making and scoring one position, in nodes.
    const COST: u64;
    /// How many of the best-looking moves are followed up, away from the leaves.
    const BEAM: usize = usize::MAX;

    /// How well a side stands in an unfinished game: 0 is even, and 100 is worth about a pawn.
    fn score(&self, side: Side) -> i32;

    /// The moves worth a thought; never none.
    fn candidates(&self) -> Vec<Self::Move> {
        self.moves()
    }

    /// The moves that could overturn the score at once, best first.
    fn captures(&self) -> Vec<Self::Move> {
        Vec::new()
    }

    /// Whether the side to move faces a threat, so that the score means nothing until it has answered.
    fn must_answer(&self) -> bool {
        false
    }

    /// Each position that chance can lead to, with its weight. With none, the score stands in for them.
    fn chances(&self) -> Vec<(Self, i32)> {
        Vec::new()
    }

    /// Whether the side to move has only to finish off an opponent who has little left.
    fn is_won_ending(&self) -> bool {
        false
    }

    /// Whether a side has lost beyond doubt, with the end still far off.
    fn is_hopeless(&self, _side: Side) -> bool {
        false
    }
}

struct Search<'a, Move> {
    me: Side,
    budget: &'a mut Budget,
    /// The last move to refute a line at each ply.
    killers: Vec<Option<Move>>,
    /// Whether the depth cut any line short, so that going deeper could change anything.
    unfinished: bool,
}

/// A move at the root, with its latest score and the error in judging it.
struct Choice<Move> {
    mv: Move,
    score: i32,
    error: i32,
}

/// Picks among the candidates; `None` if nobody is to move.
pub fn think<G: Judged>(game: &G, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<G::Move>> {
    let Status::Turn(me) = game.status() else { return None };
    if game.is_won_ending() {
        effort.take_care();
    }
    let mut moves = game.candidates();
    moves.shuffle(rng);
    let mut choices: Vec<_> = moves
        .into_iter()
        .map(|mv| Choice { mv, score: 0, error: rng.random_range(-effort.error..=effort.error) })
        .collect();

    // Every move is looked at, however small the budget.
    let mut first =
        Search { me, budget: &mut Budget::nodes(FIRST_PLY), killers: vec![None; OVERTIME], unfinished: false };
    for choice in &mut choices {
        choice.score = first.value(&game.after(&choice.mv), true, 0, 1, (-WIN, WIN));
    }
    effort.budget.spend(first.budget.spent());
    choices.sort_by_cached_key(|choice| Reverse(choice.rank()));
    while choices.len() > 1 && choices[0].score < FORCED && rng.random_bool(effort.oversight) {
        choices.remove(0);
    }

    let mut search = Search { me, budget: &mut effort.budget, killers: Vec::new(), unfinished: true };
    for depth in 2..=effort.depth {
        if choices.len() < 2 || choices[0].score.abs() > FORCED || !search.unfinished || search.budget.is_exhausted() {
            break;
        }
        search.deepen(game, depth, &mut choices);
    }
    let Choice { mv, score, .. } = choices.into_iter().next()?;
    Some(Thought { best: mv, prospects: sigmoid(score as f32 / 200.0), hopeless: score < 0 && game.is_hopeless(me) })
}

impl<Move> Choice<Move> {
    /// A forced result is not misjudged, so the quickest win is taken.
    fn rank(&self) -> i32 {
        self.score + if self.score.abs() > FORCED { 0 } else { self.error }
    }
}

impl<Move: Clone + PartialEq> Search<'_, Move> {
    /// Searches the choices to a new depth, and brings each that is the best so far to the front.
    fn deepen<G: Judged<Move = Move>>(&mut self, game: &G, depth: i32, choices: &mut [Choice<Move>]) {
        self.killers.resize(depth as usize + OVERTIME, None);
        self.unfinished = false;
        let mut best = -2 * WIN;
        for place in 0..choices.len() {
            // The poorer-looking moves are tried only while all the others lose.
            if place / 2 >= G::BEAM && best > -FORCED {
                break;
            }
            let choice = &mut choices[place];
            let floor = if best.abs() > FORCED { best } else { best - choice.error };
            let score = self.value(&game.after(&choice.mv), true, depth - 1, 1, (floor, WIN));
            if self.budget.is_exhausted() {
                break;
            }
            if score > floor {
                choice.score = score;
                best = choice.rank();
                choices[..=place].rotate_right(1);
            }
        }
    }

    /// A position's worth to the searching side if `mine`, or else to its rivals.
    fn value<G: Judged<Move = Move>>(
        &mut self,
        game: &G,
        mine: bool,
        depth: i32,
        ply: usize,
        window: (i32, i32),
    ) -> i32 {
        self.budget.spend(G::COST);
        let sign = if mine { 1 } else { -1 };
        match game.status() {
            Status::Over(outcome) => {
                sign * ((2.0 * shares(&outcome)[self.me] - 1.0) * (WIN - ply as i32) as f32) as i32
            }
            Status::Turn(side) if (side == self.me) == mine => self.best(game, mine, depth, ply, window),
            Status::Turn(_) => -self.best(game, !mine, depth, ply, (-window.1, -window.0)),
            Status::Stuck(_) => {
                let mut next = game.clone();
                next.skip();
                self.value(&next, mine, depth, ply + 1, window)
            }
            // While neither side can move, roll follows roll at no cost in depth.
            Status::Chance if depth > 0 && ply < self.killers.len() && !self.budget.is_exhausted() => {
                let (mut sum, mut weights) = (0, 0);
                for (next, weight) in game.chances() {
                    sum += weight * self.value(&next, mine, depth, ply + 1, (-WIN, WIN));
                    weights += weight;
                }
                sum.checked_div(weights).unwrap_or_else(|| self.leaf(game, mine))
            }
            Status::Chance | Status::Together(_) => self.leaf(game, mine),
        }
    }

    fn leaf<G: Judged>(&mut self, game: &G, mine: bool) -> i32 {
        self.unfinished = true;
        if mine { game.score(self.me) } else { -game.score(self.me) }
    }

    /// The worth of the best move to the side that makes it.
    fn best<G: Judged<Move = Move>>(
        &mut self,
        game: &G,
        mine: bool,
        depth: i32,
        ply: usize,
        window: (i32, i32),
    ) -> i32 {
        if ply >= self.killers.len() || self.budget.is_exhausted() {
            return self.leaf(game, mine);
        }
        let resting = depth <= 0 && !game.must_answer();
        let mut best = if resting { self.leaf(game, mine) } else { -WIN };
        if best >= window.1 {
            return best;
        }
        let mut moves = if resting { game.captures() } else { game.candidates() };
        if depth >= 2 && moves.len() > 1 {
            self.budget.spend(G::COST * moves.len() as u64);
            moves.sort_by_cached_key(|mv| -self.leaf(&game.after(mv), mine));
        }
        if let Some(place) = moves.iter().position(|mv| !resting && Some(mv) == self.killers[ply].as_ref()) {
            moves[..=place].rotate_right(1);
        }
        // An only answer to a threat costs no depth.
        let next_depth = depth - i32::from(moves.len() > 1 || !game.must_answer());
        for (tried, mv) in moves.into_iter().enumerate() {
            if depth >= 2 && tried >= G::BEAM && best > -FORCED {
                break;
            }
            best = best.max(self.value(&game.after(&mv), mine, next_depth, ply + 1, (window.0.max(best), window.1)));
            if best >= window.1 || self.budget.is_exhausted() {
                self.killers[ply] = Some(mv);
                break;
            }
        }
        best
    }
}
