//! Games with a planted blunder, by which a review is measured.

use rand::{RngExt, rngs::SmallRng, seq::IndexedRandom};

use super::{
    Judge, Review, Turn,
    judge::{Care, after},
};
use crate::{rules::Game, search::Bot};

/// How much of the mover's chances a blunder gives away.
const BLUNDER: f32 = 0.25;
/// The turn from which one is looked for.
const EARLIEST: std::ops::Range<usize> = 4..30;
const TRIES_PER_TURN: usize = 3;
const TURNS_TRIED: usize = 4;
/// The turns after it, in which the players make mistakes of their own.
const AFTERMATH: usize = 10;

pub struct Planted {
    pub game: Game,
    pub blunder: Turn,
}

impl Planted {
    /// Two bots play with `nodes` for a move, and one of them makes a random turn instead of its own. A referee with five times the work
    /// must call it a blunder. `None` if this game gave no occasion for one.
    pub fn new(start: &Game, bot: Bot, nodes: u64, rng: &mut SmallRng) -> Option<Self> {
        let mut judge = Judge { bot, nodes, seed: rng.random(), adviser: None };
        let (as_player, as_referee) = (judge.survey(), judge.survey().times(5, 1));
        let (mut game, earliest) = (start.clone(), rng.random_range(EARLIEST));
        let mut planted: Option<(usize, Turn)> = None;
        for number in 0.. {
            game.advance_with_chance(rng);
            let Some((mut turn, chances)) = judge.choose(&game, as_player) else { break };
            match &planted {
                Some((at, _)) if number > at + AFTERMATH => break,
                None if number >= earliest + TURNS_TRIED => break,
                // Otherwise many games would open alike.
                None if number < 2 => turn = random_turn(&game, rng)?,
                None if number >= earliest && chances > BLUNDER => {
                    if let Some(blunder) = blunder_for(&game, &turn, &mut judge, as_referee, rng) {
                        (planted, turn) = (Some((number, blunder.clone())), blunder);
                    }
                }
                _ => {}
            }
            game = after(&game, &turn);
        }
        planted.map(|(_, blunder)| Self { game, blunder })
    }

    /// Whether a review names the blunder among its turning points.
    pub fn is_found(&self, bot: Bot, nodes: u64) -> bool {
        let (mut review, mut judge) = (Review::default(), Judge { bot, nodes, seed: 0, adviser: None });
        while !review.is_done() {
            review.step(&self.game, &mut judge);
        }
        review.points.iter().any(|point| point.played == self.blunder)
    }
}

fn blunder_for(game: &Game, sound: &Turn, referee: &mut Judge, care: Care, rng: &mut SmallRng) -> Option<Turn> {
    let at_most = referee.chances_after(game, sound, care) - BLUNDER;
    let mut tries = (0..TRIES_PER_TURN).filter_map(|_| random_turn(game, rng));
    tries.find(|turn| at_most > 0.0 && turn != sound && referee.chances_after(game, turn, care) <= at_most)
}

fn random_turn(position: &Game, rng: &mut SmallRng) -> Option<Turn> {
    let notation = position.legal_moves().choose(rng)?.clone();
    let mut turn = Turn { plies: position.plies(), seat: position.to_move()?, notation };
    while let Some(game) = Some(after(position, &turn)).filter(Game::is_mid_run) {
        turn.notation.extend([",", game.legal_moves().choose(rng)?]);
    }
    Some(turn)
}
