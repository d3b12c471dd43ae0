//! Principal variation search with iterative deepening.

use cozy_chess::{Board, Move, Piece};

use super::{
    exchange::{gain, loses_material, winnings},
    order::{MAX_PLY, Order, PROMISING, sound_captures},
    score::score,
};
use crate::{
    games::chess::FIFTY_MOVES,
    search::{
        Blur, Budget,
        table::{Entry, Transpositions},
        window::{Aspiration, FORCED, WIN, Window},
    },
};

/// The work of one position, in nodes.
const COST: u64 = 6;

pub struct Search<'a> {
    budget: &'a mut Budget,
    blur: Blur,
    table: Transpositions<Move>,
    order: Order,
    /// The hashes of the game's positions, and then of those on the line that is being searched.
    earlier: Vec<u64>,
    root_best: Option<(Move, i32)>,
}

/// Where a node stands in the search.
#[derive(Clone, Copy)]
struct NodeContext {
    depth: i32,
    ply: usize,
    window: Window,
}

impl NodeContext {
    /// For the position after a move.
    fn below(self, depth: i32, window: Window) -> Self {
        Self { depth, ply: self.ply + 1, window: window.reversed() }
    }
}

impl<'a> Search<'a> {
    /// `earlier` are the hashes, without en passant, of the positions that came before.
    pub fn new(budget: &'a mut Budget, blur: Blur, earlier: Vec<u64>) -> Self {
        let table = Transpositions::new(budget.left().clamp(1 << 12, 8 << 20) as usize);
        Self { budget, blur, table, order: Order::new(), earlier, root_best: None }
    }

    /// The best move and its score; `None` if there is no move.
    pub fn best(mut self, board: &Board, deepest: i32) -> Option<(Move, i32)> {
        let moves = self.order.moves(board, 0, None);
        let fallback = (moves.last()?.1, score(board));
        for depth in 1..=deepest.min(if moves.len() == 1 { 4 } else { MAX_PLY as i32 / 2 }) {
            let score = self.aspire(board, depth);
            // Pruning can hide a quicker mate, so one is trusted only inside the horizon.
            if self.budget.is_exhausted() || depth > WIN - score.abs() + 2 {
                break;
            }
        }
        self.root_best.or(Some(fallback))
    }

    /// Tries a narrow window round the last score first.
    fn aspire(&mut self, board: &Board, depth: i32) -> i32 {
        let mut aspiration = Aspiration::round(self.root_best.filter(|_| depth > 4).map(|(_, score)| score), 25);
        loop {
            let score = self.node(board, NodeContext { depth, ply: 0, window: aspiration.window });
            if self.budget.is_exhausted() || aspiration.holds(score) {
                return score;
            }
        }
    }

    fn evaluate(&self, board: &Board) -> i32 {
        score(board) + self.blur.error(board.hash())
    }

    fn node(&mut self, board: &Board, mut place: NodeContext) -> i32 {
        let (NodeContext { ply, window, .. }, in_check) = (place, !board.checkers().is_empty());
        if ply > 0 && self.is_drawn(board) {
            return 0;
        }
        place.depth += i32::from(in_check);
        if place.depth <= 0 || ply + 1 >= MAX_PLY {
            return self.settle(board, place);
        }
        self.budget.spend(COST);
        let known = self.table.get(board.hash());
        let settles = |entry: &Entry<Move>| entry.depth() >= place.depth && entry.settles(window.beta, ply);
        if let Some(entry) = known.filter(|entry| !window.is_open() && settles(entry)) {
            return entry.score(ply);
        }
        // A deep node that the table has never met is unlikely to matter.
        place.depth -= i32::from(known.is_none() && place.depth >= 4);

        let estimate = (!in_check).then(|| {
            let estimate = self.evaluate(board);
            let is_better = |entry: &Entry<Move>| entry.settles(estimate, ply) && entry.score(ply).abs() < FORCED;
            known.filter(is_better).map_or(estimate, |entry| entry.score(ply))
        });
        self.earlier.push(board.hash_without_ep());
        let score = estimate
            .and_then(|estimate| self.foregone(board, place, estimate))
            .unwrap_or_else(|| self.try_moves(board, place, estimate, known.map(|entry| entry.best)));
        self.earlier.pop();
        score
    }

    /// Whoever can repeat a position once can do so again. A mate on the fiftieth move still counts.
    fn is_drawn(&self, board: &Board) -> bool {
        let mut reversible = self.earlier.iter().rev().take(board.halfmove_clock().into());
        reversible.any(|&hash| hash == board.hash_without_ep())
            || board.halfmove_clock() >= FIFTY_MOVES && board.generate_moves(|_| true)
    }

    /// A score, if the mover stands so well that even a pass would do.
    fn foregone(&mut self, board: &Board, place: NodeContext, estimate: i32) -> Option<i32> {
        let NodeContext { depth, window, .. } = place;
        if window.is_open() || estimate < window.beta || window.beta.abs() > FORCED {
            return None;
        }
        // With only pawns, having to move may be the whole trouble.
        let mover = board.colors(board.side_to_move());
        if mover.is_subset(board.pieces(Piece::Pawn) | board.pieces(Piece::King)) {
            return None;
        }
        if depth <= 6 && estimate - 85 * depth >= window.beta {
            return Some(estimate);
        }
        let passed = board.null_move().filter(|_| depth >= 3)?;
        // Two passes in a row would only repeat the position.
        if self.earlier.iter().nth_back(1) == Some(&passed.hash_without_ep()) {
            return None;
        }
        let score = -self.node(&passed, place.below(depth - 4 - depth / 4, window));
        (score >= window.beta).then_some(score.min(FORCED))
    }

    /// There is no `estimate` in check.
    fn try_moves(&mut self, board: &Board, mut place: NodeContext, estimate: Option<i32>, hint: Option<Move>) -> i32 {
        let NodeContext { depth, ply, window } = place;
        let hint = if ply == 0 { self.root_best.map(|(best, _)| best) } else { hint };
        let (mut best, mut best_score, mut failures) = (None, -WIN, Vec::new());
        for (tried, (rank, mv)) in self.order.moves(board, ply, hint).into_iter().rev().enumerate() {
            let next = after(board, mv);
            let (is_quiet, tried) = (gain(board, mv) == 0, tried as i32);
            let is_dull = rank < PROMISING && next.checkers().is_empty() && estimate.is_some();
            let is_futile = |estimate| depth <= 5 && estimate + 100 + 90 * depth <= place.window.alpha;
            let is_hopeless = || {
                tried >= 4 + 2 * depth * depth
                    || is_quiet && estimate.is_some_and(is_futile)
                    || depth <= 3 && loses_material(board, mv)
            };
            if is_dull && ply > 0 && best_score > -FORCED && is_hopeless() {
                continue;
            }

            let lateness = (depth.ilog2() * (tried + 1).ilog2()).cast_signed();
            let reduction = if is_dull { (3 + lateness) / 4 - i32::from(window.is_open()) - rank / 4096 } else { 0 };
            let score = self.try_move(&next, place, (tried > 0).then(|| reduction.clamp(0, (depth - 2).max(0))));
            if self.budget.is_exhausted() {
                return best_score;
            }
            if score > best_score {
                (best, best_score) = (Some(mv), score);
                if ply == 0 && (tried == 0 || score > place.window.alpha) {
                    self.root_best = Some((mv, score));
                }
            }
            if score >= window.beta {
                if is_quiet {
                    self.order.learn(board, ply, depth, mv, &failures);
                }
                break;
            }
            place.window.alpha = place.window.alpha.max(score);
            failures.extend(is_quiet.then_some(mv));
        }
        let Some(best) = best else { return if estimate.is_some() { 0 } else { ply as i32 - WIN } };
        let best = hint.filter(|_| best_score <= window.alpha).unwrap_or(best);
        self.table.put(board.hash(), Entry::new(best, best_score, window.bound(best_score), depth, ply));
        best_score
    }

    /// A move with a reduction is expected to fail, and gets a full search only after passing two cheaper ones.
    fn try_move(&mut self, next: &Board, place: NodeContext, reduction: Option<i32>) -> i32 {
        let NodeContext { depth, window, .. } = place;
        if let Some(reduction) = reduction {
            let mut score = -self.node(next, place.below(depth - 1 - reduction, Window::above(window.alpha)));
            if score > window.alpha && reduction > 0 {
                score = -self.node(next, place.below(depth - 1, Window::above(window.alpha)));
            }
            if score <= window.alpha || !window.is_open() {
                return score;
            }
        }
        -self.node(next, place.below(depth - 1, window))
    }

    /// Plays out the captures, and the answers to any checks that they give.
    fn settle(&mut self, board: &Board, place: NodeContext) -> i32 {
        self.budget.spend(COST);
        let NodeContext { ply, mut window, .. } = place;
        if ply + 1 >= MAX_PLY || self.budget.is_exhausted() {
            return self.evaluate(board);
        }
        let estimate = board.checkers().is_empty().then(|| self.evaluate(board));
        let mut best = estimate.unwrap_or(ply as i32 - WIN);
        if best >= window.beta {
            return best;
        }
        let moves = if estimate.is_some() { sound_captures(board) } else { self.order.moves(board, ply, None) };
        for (_, mv) in moves.into_iter().rev() {
            window.alpha = window.alpha.max(best);
            // In an ending, one capture can change what the rest is worth.
            let is_too_little = |estimate| estimate + winnings(board, mv) + 200 < window.alpha;
            if board.occupied().len() > 8 && estimate.is_some_and(is_too_little) {
                continue;
            }
            best = best.max(-self.settle(&after(board, mv), place.below(0, window)));
            if best >= window.beta {
                break;
            }
        }
        best
    }
}

fn after(board: &Board, mv: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(mv);
    next
}
