//! Principal variation search with iterative deepening.

use super::{
    evaluator::Evaluator,
    network::Network,
    order::{History, Ranked, take_best},
    policy::Policy,
    pruning::NodeContext,
};
use crate::{
    games::ataxx::position::{Move, Position, QUIET_LIMIT, grow},
    search::{
        Blur, Budget,
        cpu::accelerated,
        table::{Entry, Transpositions},
        window::{Aspiration, Bound, FORCED, WIN, Window},
    },
};

pub const MAX_DEPTH: i32 = 100;
const MAX_PLY: usize = 120;

/// What a search has found so far.
#[derive(Clone, Copy, Debug)]
pub struct Analysis {
    /// `None` if the side to move has no move.
    pub best: Option<Move>,
    pub score: i32,
    pub depth: i32,
    pub nodes: u64,
}

pub struct Engine<'a> {
    evaluator: Evaluator<'a>,
    policy: Policy<'a>,
    /// Whether a stuck player ends the game.
    stuck_ends: bool,
    table: Transpositions<Move>,
    history: History,
    /// The untried moves of every node on the current line.
    moves: Vec<Ranked>,
    budget: Budget,
    root_best: Option<(Move, i32)>,
    pub blur: Blur,
}

impl<'a> Engine<'a> {
    pub fn new(network: Network<'a>, policy: Policy<'a>, table_bytes: usize, stuck_ends: bool) -> Self {
        let (table, history, budget) = (Transpositions::new(table_bytes), History::new(), Budget::unlimited());
        let evaluator = Evaluator::new(network);
        Self {
            evaluator,
            policy,
            stuck_ends,
            table,
            history,
            moves: Vec::new(),
            budget,
            root_best: None,
            blur: Blur::NONE,
        }
    }

    /// Forgets the last game.
    pub fn reset(&mut self) {
        self.table.clear();
        self.history = History::new();
    }

    /// Searches ever deeper, and reports each depth that it finishes. The first is always finished.
    pub fn search(
        &mut self,
        root: &Position,
        budget: Budget,
        depth: i32,
        mut report: impl FnMut(Analysis),
    ) -> Analysis {
        let mut analysis = Analysis { best: None, score: 0, depth: 0, nodes: 0 };
        (self.budget, self.root_best) = (budget, None);
        while analysis.depth < depth.clamp(1, MAX_DEPTH) {
            let score = self.aspire(root, analysis.depth + 1, analysis.score);
            analysis.nodes = self.budget.spent();
            analysis.best = self.root_best.map(|(best, _)| best);
            analysis.score = self.root_best.map_or(score, |(_, score)| score);
            if self.budget.is_exhausted() {
                break;
            }
            analysis.depth += 1;
            report(analysis);
            // Pruning can hide a defence, so a forced result is trusted only well inside the horizon.
            if analysis.best.is_none() || analysis.depth > 2 * (WIN - score.abs()) + 4 {
                break;
            }
        }
        analysis
    }

    /// Tries a narrow window round the last score first.
    fn aspire(&mut self, root: &Position, depth: i32, guess: i32) -> i32 {
        let mut aspiration = Aspiration::round(Some(guess).filter(|_| depth >= 4), 60);
        loop {
            let score = self.node(root, depth, 0, aspiration.window);
            if self.budget.is_exhausted() || aspiration.holds(score) {
                return score;
            }
        }
    }

    /// The score of a move for the side that made it, given the position after it.
    #[inline(always)]
    fn reply(&mut self, child: &Position, depth: i32, ply: usize, window: Window) -> i32 {
        -self.node(child, depth, ply + 1, window.reversed())
    }

    #[inline(always)]
    fn node(&mut self, position: &Position, depth: i32, ply: usize, window: Window) -> i32 {
        accelerated(
            #[inline(always)]
            || self.visit(position, depth, ply, window),
        )
    }

    #[inline(always)]
    fn evaluate(&mut self, position: &Position) -> i32 {
        self.budget.spend(1);
        let error = self.blur.error(position.mover() ^ position.waiter() << 7);
        // A lead fades as the draw by quiet moves nears, so whoever is ahead makes progress.
        let score =
            (self.evaluator.evaluate(position) + error) * (128 - i32::from(position.quiet.min(QUIET_LIMIT))) / 128;
        score.clamp(-FORCED / 2, FORCED / 2)
    }

    #[inline(always)]
    fn visit(&mut self, position: &Position, depth: i32, ply: usize, window: Window) -> i32 {
        let stuck = position.reach() == 0;
        if stuck && (self.stuck_ends || position.mover() == 0 || position.after_pass().reach() == 0) {
            self.budget.spend(1);
            let lead = position.mover().count_ones() as i32 - position.waiter().count_ones() as i32;
            return lead.signum() * (WIN - ply as i32);
        }
        if position.quiet >= QUIET_LIMIT && ply > 0 {
            return 0;
        }
        if stuck {
            return self.reply(&position.after_pass(), depth, ply, window);
        }
        if depth <= 0 || ply >= MAX_PLY {
            return self.evaluate(position);
        }

        let hash = position.scrambled();
        // The table is read first, so that the evaluation fills the wait for memory.
        let stored = self.table.get(hash);
        let mut estimate = self.evaluate(position);
        let known = stored.filter(|entry| position.allows(entry.best));
        if let Some(entry) = known {
            let score = entry.score(ply);
            // The table ignores the count of quiet moves, which matters only near its limit.
            let fresh = entry.depth() >= depth && position.quiet < QUIET_LIMIT - 20;
            if fresh && !window.is_open() && entry.settles(window.beta, ply) {
                return score;
            }
            if entry.settles(estimate, ply) && score.abs() < FORCED {
                estimate = score;
            }
        }
        let mut place = NodeContext { depth, ply, open: window.is_open() };
        if window.beta.abs() < FORCED && place.is_foregone(estimate, window.beta) {
            return estimate;
        }
        // A deep node that the table has never met is unlikely to matter.
        if known.is_none() && depth >= 4 && ply > 0 {
            place.depth -= 1;
        }

        let (best, score) = self.try_moves(position, place, window, known.map(|entry| entry.best));
        if let Some(best) = best.filter(|_| !self.budget.is_exhausted()) {
            let bound = window.bound(score);
            let best = known.filter(|_| bound == Bound::Upper).map_or(best, |entry| entry.best);
            self.table.put(hash, Entry::new(best, score, bound, place.depth, ply));
        }
        score
    }

    /// Tries the table's move, then steps and captures, then idle jumps. Nothing is left out while all moves lose.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: &Position,
        place: NodeContext,
        mut window: Window,
        hint: Option<Move>,
    ) -> (Option<Move>, i32) {
        let (start, contact) = (self.moves.len(), grow(position.waiter()));
        let mut captures = Some((grow(position.mover()) & position.empty(), position.reach() & contact));
        let mut idle_jumps = Some((0, position.reach() & !contact));
        let (mut best, mut best_score, mut tried, mut top_promise) = (None, -WIN, 0, i32::MIN);
        let mut first_tried = [None; 4];
        // The hint's promise is the lowest, so that it sets no standard for the others.
        self.moves.extend(hint.map(|mv| Ranked::new(mv, -WIN)));
        loop {
            let may_prune = best_score > -FORCED;
            let Some(ranked) = take_best(&mut self.moves, start) else {
                let wanted = !may_prune || place.wants_idle_jumps(position.empty().count_ones());
                let Some((steps, landings)) = captures.take().or_else(|| idle_jumps.take().filter(|_| wanted)) else {
                    break;
                };
                self.list(position, place, steps, landings);
                continue;
            };
            let mv = ranked.mv();
            if tried > 0 && Some(mv) == hint {
                continue;
            }
            top_promise = top_promise.max(ranked.promise());
            let gap = top_promise - ranked.promise();
            if may_prune && place.has_seen_enough(tried, gap) {
                break;
            }

            let reduction = (tried > 0).then(|| place.reduction(tried, gap));
            let score = self.try_move(&position.after(mv), place, window, reduction);
            if self.budget.is_exhausted() && place.depth > 1 {
                break;
            }
            if score > best_score {
                (best, best_score) = (Some(mv), score);
            }
            if score > window.alpha {
                window.alpha = score;
                if place.ply == 0 {
                    self.root_best = Some((mv, score));
                }
            }
            if score >= window.beta {
                self.history.learn(place, mv, &first_tried);
                break;
            }
            if let Some(slot) = first_tried.get_mut(tried as usize) {
                *slot = Some(mv);
            }
            tried += 1;
        }
        self.moves.truncate(start);
        (best, best_score)
    }

    /// A move with a reduction is expected to fail, and gets a full search only after passing two cheaper ones.
    #[inline(always)]
    fn try_move(&mut self, child: &Position, place: NodeContext, window: Window, reduction: Option<i32>) -> i32 {
        let (depth, ply) = (place.depth - 1, place.ply);
        if let Some(reduction) = reduction {
            let mut score = self.reply(child, depth - reduction, ply, Window::above(window.alpha));
            if score > window.alpha && reduction > 0 {
                score = self.reply(child, depth, ply, Window::above(window.alpha));
            }
            if score <= window.alpha || !place.open || depth == 0 {
                return score;
            }
        }
        self.reply(child, depth, ply, window)
    }

    #[inline(always)]
    fn list(&mut self, position: &Position, place: NodeContext, steps: u64, landings: u64) {
        let start = self.moves.len();
        self.history.rank(self.policy, position, place.ply, (steps, landings), &mut self.moves);
        if place.appraises() {
            for index in start..self.moves.len() {
                let ranked = self.moves[index];
                let score = -self.evaluate(&position.after(ranked.mv()));
                self.moves[index] = Ranked::new(ranked.mv(), score + ranked.promise() / 2);
            }
        }
    }
}
