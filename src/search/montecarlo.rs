//! Monte Carlo tree search with a solver, for any number of sides. The tree stops at chance, which is left to playouts.

use rand::{rngs::SmallRng, seq::SliceRandom};

use super::{Budget, Shares, Thought, Tree, shares};
use crate::rules::{Side, Status};

/// The tree stops growing here, at about 12 MB.
const MAX_NODES: usize = 100_000;
/// After about this many visits, a move's own results count as much as those of playing it later.
const RAVE_FADE: f32 = 1000.0;

/// Who first played on each place, from some position to the end of a playout.
pub type Claims = [Option<u8>; 512];

/// What Monte Carlo search knows about a game.
pub trait Sampled: Tree {
    /// The weight of curiosity against results.
    const EXPLORATION: f32;
    /// How many playouts a first impression is worth.
    const TRUST: f32;
    /// The visits that a position needs before its moves join the tree.
    const RIPE: f32;

    /// The moves worth a thought, each with a first impression from 0 to 1.
    fn impressions(&self) -> Vec<(Self::Move, f32)> {
        self.moves().into_iter().map(|mv| (mv, 0.5)).collect()
    }

    /// Where a move puts its stone, in games where a good place tends to stay good (RAVE).
    fn place(_mv: &Self::Move) -> Option<usize> {
        None
    }

    /// Plays to the end more or less at random, and pays for it.
    fn play_out(self, claims: &mut Claims, budget: &mut Budget, rng: &mut SmallRng) -> Shares;
}

#[derive(Clone, Copy, Default)]
struct Score {
    wins: f32,
    games: f32,
}

struct Edge<Move> {
    mv: Move,
    impression: f32,
    now: Score,
    /// The playouts in which the same side made this move at any time.
    ever: Score,
    node: Node<Move>,
}

struct Node<Move> {
    edges: Vec<Edge<Move>>,
    /// The result with best play, once that is known.
    proven: Option<Shares>,
}

struct Search<'a> {
    budget: &'a mut Budget,
    rng: &'a mut SmallRng,
    nodes: usize,
    claims: Claims,
}

/// `None` if nobody is to move.
pub fn think<G: Sampled>(game: &G, budget: &mut Budget, rng: &mut SmallRng) -> Option<Thought<G::Move>> {
    let Status::Turn(me) = game.status() else { return None };
    let mut search = Search { budget, rng, nodes: 0, claims: [None; _] };
    let mut root = Node { edges: search.edges(game), proven: None };
    // However small the budget, a win in one is seen.
    for edge in &mut root.edges {
        if let Status::Over(outcome) = game.after(&edge.mv).status() {
            edge.node.proven = Some(shares(&outcome));
        }
    }
    root.prove(me);
    let mut all = Score::default();
    while root.proven.is_none() && !search.budget.is_exhausted() {
        search.claims.fill(None);
        all.add(search.descend(game.clone(), &mut root, all.games)[me]);
    }

    let merit = |edge: &Edge<G::Move>| match edge.node.proven {
        Some(result) if result[me] == 1.0 => f32::INFINITY,
        // Of lost moves, the one that took longest to refute.
        Some(result) if result[me] == 0.0 => -1.0 / (1.0 + edge.now.games),
        _ if root.proven.is_some() => edge.mean::<G>(me),
        _ => edge.now.wins + edge.mean::<G>(me),
    };
    let best = root.edges.iter().max_by(|one, other| merit(one).total_cmp(&merit(other)))?;
    // The best of many small samples flatters; the mean of all playouts does not.
    let prospects = root.proven.map_or((all.wins + 1.0) / (all.games + 2.0), |result| result[me]);
    Some(Thought { best: best.mv.clone(), prospects, hopeless: false })
}

impl Score {
    fn add(&mut self, share: f32) {
        self.wins += share;
        self.games += 1.0;
    }
}

impl<Move> Edge<Move> {
    fn mean<G: Sampled>(&self, side: Side) -> f32 {
        if let Some(result) = self.node.proven {
            return result[side];
        }
        let mean = |score: Score| (score.wins + self.impression * G::TRUST) / (score.games + G::TRUST);
        let (now, ever) = (self.now.games + G::TRUST, self.ever.games);
        let borrowed = ever / (ever + now + ever * now / RAVE_FADE);
        borrowed * mean(self.ever) + (1.0 - borrowed) * mean(self.now)
    }
}

impl<Move> Node<Move> {
    /// A position is solved by one winning move, or when all its moves are.
    fn prove(&mut self, side: Side) {
        let results = self.edges.iter().filter_map(|edge| edge.node.proven);
        let best = results.max_by(|one, other| one[side].total_cmp(&other[side]));
        self.proven = best.filter(|best| best[side] == 1.0 || self.edges.iter().all(|edge| edge.node.proven.is_some()));
    }
}

impl Search<'_> {
    fn edges<G: Sampled>(&mut self, game: &G) -> Vec<Edge<G::Move>> {
        let mut moves = game.impressions();
        moves.shuffle(self.rng);
        self.nodes += moves.len();
        self.budget.spend(4 * moves.len() as u64);
        let (now, ever) = Default::default();
        let edge =
            |(mv, impression)| Edge { mv, impression, now, ever, node: Node { edges: Vec::new(), proven: None } };
        moves.into_iter().map(edge).collect()
    }

    /// Runs one playout through a node that has had `visits` of them.
    fn descend<G: Sampled>(&mut self, mut game: G, node: &mut Node<G::Move>, visits: f32) -> Shares {
        self.budget.spend(1 + node.edges.len() as u64 / 16);
        if let Some(result) = node.proven {
            return result;
        }
        let side = loop {
            match game.status() {
                Status::Turn(side) => break side,
                Status::Stuck(_) => game.skip(),
                Status::Chance | Status::Together(_) => return game.play_out(&mut self.claims, self.budget, self.rng),
                Status::Over(outcome) => return *node.proven.insert(shares(&outcome)),
            }
        };
        if node.edges.is_empty() && visits >= G::RIPE && self.nodes < MAX_NODES {
            node.edges = self.edges(&game);
        }
        let curiosity = G::EXPLORATION * (visits + 1.0).ln().sqrt();
        let urgency = |edge: &Edge<G::Move>| match edge.node.proven {
            Some(result) => result[side],
            None => edge.mean::<G>(side) + curiosity / (edge.now.games + G::TRUST).sqrt(),
        };
        let urgent =
            node.edges.iter_mut().map(|edge| (urgency(edge), edge)).max_by(|one, other| one.0.total_cmp(&other.0));
        let Some((_, edge)) = urgent else { return game.play_out(&mut self.claims, self.budget, self.rng) };

        game.play(&edge.mv);
        let result = self.descend(game, &mut edge.node, edge.now.games);
        edge.now.add(result[side]);
        let (solved, claim) = (edge.node.proven.is_some(), Some(side.0 as u8));
        if let Some(place) = G::place(&edge.mv) {
            self.claims[place] = claim;
            for edge in &mut node.edges {
                if G::place(&edge.mv).is_some_and(|place| self.claims[place] == claim) {
                    edge.ever.add(result[side]);
                }
            }
        }
        if solved {
            node.prove(side);
        }
        result
    }
}
