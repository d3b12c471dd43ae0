//! Finds the turning points of a finished game without secrets.
//!
//! A quick survey weighs every turn against the computer's choice. The most suspect turns are then weighed again with
//! ten times the work, and only what holds up is reported. Each step weighs one turn, and a review can be stored
//! between any two.

mod judge;
#[cfg(any(test, feature = "lab"))]
pub mod planted;

use std::cmp::Reverse;

pub use judge::{Advice, Judge, Turn};
use serde::{Deserialize, Serialize};

use self::judge::Care;
use crate::rules::{Action, Game, Seat};

/// The work for one position in the survey.
pub const USUAL_NODES: u64 = 200_000;
/// A longer game gets less work for each turn, and no more in all.
const USUAL_TURNS: u64 = 200;
const SUSPECTS: usize = 6;
const TURNING_POINTS: usize = 3;
/// The least loss that is worth telling, in percent. Where dice have their say, one move decides less.
const CLEAR_LOSS: u8 = 10;
const CLEAR_LOSS_WITH_CHANCE: u8 = 5;
/// The turns that are shown after a better one.
const LINE: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// One for each turn, from the first.
    pub estimates: Vec<Estimate>,
    /// In order of play.
    pub points: Vec<TurningPoint>,
    /// The outside engine that had a part in it.
    pub engine: Option<String>,
    /// How many moves were set out before play. They may be those of a game that still goes on, so they are left out.
    #[serde(default)]
    opening: usize,
    /// The turns to weigh again, the next one last. `None` until the survey is over.
    suspects: Option<Vec<usize>>,
}

/// How the game stood before a turn. Chances are the mover's, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub plies: usize,
    pub seat: Seat,
    pub chances: u8,
    /// How much the turn seemed to give away.
    loss: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurningPoint {
    pub played: Turn,
    /// The best reply to it, unless chance comes first.
    pub answer: Option<Turn>,
    pub better: Turn,
    /// What follows the better turn, as far as the next roll.
    pub line: Vec<Turn>,
    /// The mover's chances after the better turn, and after the one played.
    pub before: u8,
    pub after: u8,
}

impl Review {
    pub fn after_opening(moves: usize) -> Self {
        Self { opening: moves, ..Self::default() }
    }

    pub fn is_done(&self) -> bool {
        self.suspects.as_ref().is_some_and(Vec::is_empty)
    }

    /// Weighs one more turn.
    pub fn step(&mut self, game: &Game, judge: &mut Judge) {
        let turns = turns_of(game, self.opening);
        match (&mut self.suspects, turns.get(self.estimates.len())) {
            (None, Some(turn)) => {
                let care = judge.survey().times(USUAL_TURNS, USUAL_TURNS.max(turns.len() as u64));
                let weighed = judge.weigh(&game.after_plies(turn.plies), turn, care);
                let (chances, loss) = (percent(weighed.chances), percent(weighed.loss()));
                self.estimates.push(Estimate { plies: turn.plies, seat: turn.seat, chances, loss });
            }
            (None, None) => self.suspects = Some(self.most_suspect(game)),
            (Some(suspects), _) => {
                if let Some((index, turn)) = suspects.pop().and_then(|index| Some((index, turns.get(index)?))) {
                    self.check(game, index, turn, judge);
                }
            }
        }
    }

    fn most_suspect(&self, game: &Game) -> Vec<usize> {
        let suspicion = |index: usize| {
            let Estimate { seat, chances, loss, .. } = self.estimates[index];
            // A fall by the mover's next turn betrays what was too deep to see at once, unless the dice brought it.
            let next = self.estimates[index + 1..].iter().find(|later| later.seat == seat && !has_chance(game));
            loss.max(next.map_or(0, |next| chances.saturating_sub(next.chances) / 2))
        };
        let mut suspects: Vec<_> =
            (0..self.estimates.len()).filter(|&index| 2 * suspicion(index) >= clear_loss(game)).collect();
        suspects.sort_by_key(|&index| suspicion(index));
        suspects.split_off(suspects.len().saturating_sub(SUSPECTS))
    }

    fn check(&mut self, game: &Game, index: usize, played: &Turn, judge: &mut Judge) {
        let (position, care) = (game.after_plies(played.plies), judge.closely());
        let weighed = judge.weigh(&position, played, care);
        let is_clear = percent(weighed.loss()) >= clear_loss(game);
        let Some(rival) = weighed.rival.filter(|_| is_clear) else { return };
        let (before, after) = (percent(rival.if_chosen), percent(rival.as_played));
        let mut follow = |turn: &Turn, length, care: Care| judge.line(&position, turn, length, care);
        let answer = follow(played, 1, care).pop().filter(|answer| answer.seat != played.seat);
        let line = follow(&rival.turn, LINE, care.times(1, LINE as u64));
        self.points.push(TurningPoint { played: played.clone(), answer, better: rival.turn, line, before, after });
        self.points.sort_by_key(|point| Reverse(point.before.saturating_sub(point.after)));
        self.points.truncate(TURNING_POINTS);
        self.points.sort_by_key(|point| point.played.plies);

        // The chart is to agree with the closer look.
        self.estimates[index].chances = before;
        if let Some(next) = self.estimates.get_mut(index + 1).filter(|_| game.seats() == 2) {
            next.chances = if next.seat == played.seat { after } else { 100 - after };
        }
    }
}

/// Every turn but those of a set opening, and those up to the chance to swap, where a weak move is the right one.
fn turns_of(game: &Game, opening: usize) -> Vec<Turn> {
    let (mut turns, mut plies, mut moves) = (Vec::<Turn>::new(), 0, 0);
    for (place, (by, action)) in game.log().iter().enumerate() {
        let is_past_swap = game.kind().about.swap_after.is_none_or(|swap| plies > swap);
        match (*by, action, turns.last_mut()) {
            (_, Action::Move(step), run) if game.continues_a_run(place) => {
                run.into_iter().for_each(|run| run.notation.extend([",", step]));
            }
            (Some(seat), Action::Move(notation), _) if is_past_swap && moves >= opening => {
                turns.push(Turn { plies, seat, notation: notation.clone() });
            }
            _ => {}
        }
        plies += usize::from(action.is_ply());
        moves += usize::from(action.notation().is_some());
    }
    turns
}

fn has_chance(game: &Game) -> bool {
    game.kind().about.has_chance
}

fn clear_loss(game: &Game) -> u8 {
    if has_chance(game) { CLEAR_LOSS_WITH_CHANCE } else { CLEAR_LOSS }
}

pub fn percent(share: f32) -> u8 {
    (100.0 * share.clamp(0.0, 1.0)).round() as u8
}
