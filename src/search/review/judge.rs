//! Weighs a turn that was played against the one that the computer would choose.

use std::time::Duration;

use rand::{SeedableRng, rngs::SmallRng};
use serde::{Deserialize, Serialize};

use crate::{
    rules::{Action, Game, Seat},
    search::{Bot, Budget, Effort, Thought, shares},
};

/// Cuts a search short on a machine too slow or too busy for its nodes.
const TIME_LIMIT: Duration = Duration::from_secs(1);
/// What an outside engine gets for each node of ours.
const NANOSECONDS_PER_NODE: u64 = 150;
/// The most moves that are played on in search of a position that tells a seat's chances.
const LONGEST_ROUND: usize = 16;
/// How often the dice are rolled for one position in the survey.
const ROLLS: u64 = 4;
/// How many times more work a closer look is.
const CLOSER: u64 = 10;

/// A move, or a whole run, which followed so many plies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub plies: usize,
    pub seat: Seat,
    pub notation: String,
}

/// What an outside engine makes of a position.
pub struct Advice {
    pub best: String,
    /// For the seat to move, from 0 to 1. Some engines name only a move.
    pub chances: Option<f32>,
}

type Adviser<'a> = &'a mut dyn FnMut(&Game, Duration) -> Option<Advice>;

pub struct Judge<'a> {
    pub bot: Bot,
    /// The work for one position in the survey.
    pub nodes: u64,
    pub seed: u64,
    /// It is asked first, and the bot fills in whatever it leaves out.
    pub adviser: Option<Adviser<'a>>,
}

/// The work for one position.
#[derive(Clone, Copy)]
pub(super) struct Care {
    nodes: u64,
    rolls: u64,
}

/// All chances here are the mover's.
pub(super) struct Weighed {
    pub chances: f32,
    /// `None` if the computer would have played the same.
    pub rival: Option<Rival>,
}

pub(super) struct Rival {
    pub turn: Turn,
    pub if_chosen: f32,
    pub as_played: f32,
}

impl Care {
    pub fn times(self, numerator: u64, denominator: u64) -> Self {
        let scaled = |amount: u64| (amount * numerator / denominator).max(1);
        Self { nodes: scaled(self.nodes), rolls: scaled(self.rolls) }
    }
}

impl Weighed {
    pub fn loss(&self) -> f32 {
        self.rival.as_ref().map_or(0.0, |rival| rival.if_chosen - rival.as_played)
    }
}

impl Judge<'_> {
    pub(super) fn survey(&self) -> Care {
        Care { nodes: self.nodes, rolls: ROLLS }
    }

    pub(super) fn closely(&self) -> Care {
        self.survey().times(CLOSER, 1)
    }

    /// Both turns are judged by the positions that they leave, so that whatever bias the search has falls on both.
    pub(super) fn weigh(&mut self, position: &Game, played: &Turn, care: Care) -> Weighed {
        let is_forced = position.legal_moves() == [played.notation.as_str()];
        let choice = if is_forced { None } else { self.choose(position, care) };
        let Some((turn, chances)) = choice else {
            return Weighed { chances: self.chances_after(position, played, care), rival: None };
        };
        let rival = (turn != *played).then(|| Rival {
            if_chosen: self.chances_after(position, &turn, care),
            as_played: self.chances_after(position, played, care),
            turn,
        });
        Weighed { chances, rival }
    }

    /// The best play after a turn, until the game ends or chance is due.
    pub(super) fn line(&mut self, position: &Game, first: &Turn, length: usize, care: Care) -> Vec<Turn> {
        let (mut game, mut line) = (after(position, first), Vec::new());
        while line.len() < length {
            while game.apply(Action::Skip).is_ok() {}
            let Some((turn, _)) = self.choose(&game, care) else { break };
            game = after(&game, &turn);
            line.push(turn);
        }
        line
    }

    /// The best turn, with the mover's chances before it.
    pub(super) fn choose(&mut self, position: &Game, care: Care) -> Option<(Turn, f32)> {
        let (seat, first) = (position.to_move()?, self.think(position, care.nodes)?);
        let mut turn = Turn { plies: position.plies(), seat, notation: first.best };
        let mut game = after(position, &turn);
        // Each further step of a run gets less, so that a long run costs little more than a short one.
        for steps in 2.. {
            if !game.is_mid_run() {
                break;
            }
            let step = self.think(&game, care.nodes / steps)?.best;
            turn.notation.extend([",", &step]);
            game.apply(Action::Move(step)).ok()?;
        }
        Some((turn, first.prospects))
    }

    /// Where there are dice, it is the mean of several rolls, and the same ones for every turn.
    pub(super) fn chances_after(&mut self, position: &Game, turn: &Turn, care: Care) -> f32 {
        let (game, rolls) = (after(position, turn), if position.kind().about.has_chance { care.rolls } else { 1 });
        let trials = (0..rolls).map(|roll| self.play_on(game.clone(), turn.seat, care.nodes / rolls, roll));
        trials.sum::<f32>() / rolls as f32
    }

    /// A search knows only the mover's chances, and stops short where there is no choice. So this plays on to the
    /// opponent's first choice, or among several to the seat's own next one.
    fn play_on(&mut self, mut game: Game, seat: Seat, nodes: u64, roll: u64) -> f32 {
        let (mut chances, mut last_mover, mut handovers) = (0.5, seat, 0);
        let (seed, others) = (self.seed ^ roll << 32, game.seats() as u64 - 1);
        let mut dice = SmallRng::seed_from_u64(seed);
        for _ in 0..LONGEST_ROUND {
            game.advance_with_chance(&mut dice);
            if let Some(outcome) = game.outcome() {
                return shares(&outcome)[seat.0];
            }
            let Some(mover) = game.to_move().filter(|_| !game.is_out(seat)) else { return 0.0 };
            let Some(thought) = self.think(&game, nodes / others) else { break };
            if mover != last_mover {
                // However many rolls one turn took, the next gets the same dice.
                (last_mover, handovers) = (mover, handovers + 1);
                dice = SmallRng::seed_from_u64(seed.wrapping_add(handovers));
            }
            if mover == seat || others == 1 {
                chances = if mover == seat { thought.prospects } else { 1.0 - thought.prospects };
                if handovers > 0 && game.legal_moves().len() > 1 {
                    break;
                }
            }
            if game.apply(Action::Move(thought.best)).is_err() {
                break;
            }
        }
        chances
    }

    fn think(&mut self, game: &Game, nodes: u64) -> Option<Thought<String>> {
        game.to_move()?;
        let time = Duration::from_nanos(nodes * NANOSECONDS_PER_NODE);
        let advice = self.adviser.as_mut().and_then(|ask| ask(game, time));
        if let Some(Advice { best, chances: Some(prospects) }) = advice {
            return Some(Thought { best, prospects, hopeless: false });
        }
        let mut effort = Effort { error: 0, ..Effort::full(Budget::nodes(nodes).within(TIME_LIMIT)) };
        let thought = self.bot.think(game, &mut effort, &mut SmallRng::seed_from_u64(self.seed))?;
        Some(thought.map(|own| advice.map_or(own, |advice| advice.best)))
    }
}

/// Nothing that would follow by itself is played.
pub(super) fn after(position: &Game, turn: &Turn) -> Game {
    let mut game = position.clone();
    let played = game.apply(Action::Move(turn.notation.clone()));
    debug_assert!(played.is_ok(), "a turn comes from the log or from a search");
    game
}
