//! A computer player's manners: when it swaps, resigns and takes a draw.

use std::time::Duration;

use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};

use super::{
    Budget, Effort, Level, Strategy, Thought,
    alphabeta::{self, Judged},
    montecarlo,
};
use crate::rules::{Action, Game, Observation, Rules};

/// Cuts a search short on a machine too slow or too busy for its nodes.
const TIME_LIMIT: Duration = Duration::from_millis(1800);
/// How many openings are weighed, when the opponent will be free to swap.
const OPENINGS: usize = 8;
/// Each step of a run gets one part in so many of the work for a move.
const STEPS_IN_A_RUN: u64 = 2;
/// An even game is played on for this many plies before a draw will do.
const PATIENCE: usize = 60;

/// The computer player of one kind of game.
#[derive(Clone, Copy)]
pub struct Bot {
    heuristics: fn(&Game, &mut Effort, &mut SmallRng) -> Option<Thought<String>>,
}

impl Bot {
    /// Plays any game, by Monte Carlo search on its rules.
    pub const RULES_ONLY: Self = Self { heuristics: |_, _, _| None };

    /// Plays by alpha-beta search on the game's score.
    pub const fn with_score<R: Rules + Judged<Move = <R as Rules>::Move>>() -> Self {
        Self {
            heuristics: |game, effort, rng| {
                let position = game.rules::<R>()?;
                Some(alphabeta::think(position, effort, rng)?.map(|best| position.write(&best)))
            },
        }
    }

    pub const fn with_strategy<R: Strategy>() -> Self {
        Self { heuristics: |game, effort, rng| R::think(game.rules()?, effort, rng) }
    }

    /// What the seat to move does: a move or a whole run, a swap, or resigning a lost game that would drag on.
    pub fn choose(self, game: &Observation, level: Level, seed: u64) -> Option<Action> {
        let effort = level.effort();
        self.choose_with(game, Effort { budget: effort.budget.within(TIME_LIMIT), ..effort }, seed)
    }

    /// As [`Self::choose`], with limits of the caller's own.
    pub fn choose_with(self, game: &Observation, mut effort: Effort, seed: u64) -> Option<Action> {
        let (seat, rng) = (game.to_move()?, &mut SmallRng::seed_from_u64(seed));
        if game.kind().about.swap_after == Some(game.plies() + 1) {
            return self.fairest_opening(game, &effort, rng).map(Action::Move);
        }
        if game.kind().about.has_runs {
            return self.run(game, &effort, rng).map(Action::Move);
        }
        let thought = self.think(game, &mut effort, rng)?;
        Some(if game.may_swap() && thought.prospects < 0.5 {
            Action::Swap
        } else if thought.hopeless {
            Action::Leave(seat)
        } else {
            game.move_of(seat, thought.best)
        })
    }

    /// A draw is welcome when behind, and in an even game that has gone on long. The lower levels are easier to persuade.
    pub fn accepts_draw(self, game: &Observation, level: Level) -> bool {
        let (Some(seat), Some(mover)) = (game.viewer().seat(), game.to_move()) else { return false };
        let mut effort = Effort { error: 0, depth: 2, ..Effort::full(Budget::nodes(30_000)) };
        let Some(thought) = self.think(game, &mut effort, &mut SmallRng::seed_from_u64(0)) else { return false };
        let prospects = match game.seats() {
            _ if seat == mover => thought.prospects,
            2 => 1.0 - thought.prospects,
            // Among several, the mover's troubles say little about ours, but a mover who is winning is beating us too.
            _ => (1.0 - thought.prospects).min(0.5),
        };
        let enough = if game.plies() < PATIENCE || game.seats() > 2 { 0.25 } else { 0.55 };
        prospects < enough + 0.02 * f32::from(5 - level.number())
    }

    /// The steps to the end of the turn. They share one deadline.
    fn run(self, game: &Game, effort: &Effort, rng: &mut SmallRng) -> Option<String> {
        let (mut game, mut steps) = (game.clone(), Vec::new());
        while steps.is_empty() || game.is_mid_run() {
            let mut effort = Effort { budget: effort.budget.part(STEPS_IN_A_RUN), ..*effort };
            let step = self.think(&game, &mut effort, rng)?.best;
            game.play(&step).ok()?;
            steps.push(step);
        }
        Some(steps.join(","))
    }

    /// The opponent will take whichever side is better, so the best move leaves nothing to choose.
    fn fairest_opening(self, game: &Game, effort: &Effort, rng: &mut SmallRng) -> Option<String> {
        let moves = game.legal_moves();
        let weighed = moves.sample(rng, OPENINGS).filter_map(|mv| {
            let mut next = game.clone();
            next.play(mv).ok()?;
            let mut effort = Effort { budget: effort.budget.part(OPENINGS as u64), ..*effort };
            Some(((self.think(&next, &mut effort, rng)?.prospects - 0.5).abs(), mv))
        });
        weighed.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, mv)| mv).or(moves.first()).cloned()
    }

    pub(super) fn think(self, game: &Game, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        game.to_move()?;
        (self.heuristics)(game, effort, rng).or_else(|| {
            if game.is_complete() {
                return montecarlo::think(game, &mut effort.budget, rng);
            }
            // The rules alone cannot play on from a position whose secrets are missing.
            Some(Thought { best: game.legal_moves().choose(rng)?.clone(), prospects: 0.5, hopeless: false })
        })
    }
}
