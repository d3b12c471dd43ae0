//! Backgammon: the race, made points and exposed blots, averaged over the dice to come; and the cube.

use rand::rngs::SmallRng;

use super::{
    Backgammon, Move, Phase,
    position::{BAR, CHECKERS, Dice, HOME, OFF, Point, opposite},
};
use crate::{
    rules::{Rules, Side, Status},
    search::{
        Effort, Strategy, Thought,
        alphabeta::{self, Judged},
        lead, sigmoid,
    },
};

const DOUBLING_POINT: f32 = 0.7;
const TAKE_POINT: f32 = 0.24;
/// What holding each point is worth, in tenths of a pip.
const MADE: [i32; 26] =
    [0, 5, 15, 35, 55, 70, 70, 50, 35, 25, 18, 15, 10, 15, 5, 5, 8, 10, 25, 30, 45, 40, 25, 15, 12, 0];
/// How many of the 36 rolls carry a checker each distance, on an open board.
const SHOTS: [i32; 13] = [0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3];

impl Strategy for Backgammon {
    fn think(game: &Backgammon, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        let Status::Turn(me) = Rules::status(game) else { return None };
        // The search looks at this game alone, which as a match to one point has no cube.
        let race = |side| Backgammon { side, length: 1, score: [0; 2], ..game.clone() };
        // If losing this game loses the match already, higher stakes cost nothing.
        let desperate = game.needs_after(me.opponent())[me.opponent()] == 0;
        let cube = |on_roll, threshold, bold, timid| {
            let prospects = sigmoid(race(on_roll).score(me) as f32 / 200.0);
            Thought { best: if desperate || prospects >= threshold { bold } else { timid }, prospects, hopeless: false }
        };
        let mut thought = match Rules::moves(game).first()? {
            Move::Play(_) => alphabeta::think(&race(me), effort, rng)?,
            Move::Take | Move::Drop => cube(me.opponent(), TAKE_POINT, Move::Take, Move::Drop),
            Move::Resign(_) | Move::Accept | Move::Decline => {
                let best = if game.is_enough(game.open_resignation()?) { Move::Accept } else { Move::Decline };
                Thought { best, prospects: 1.0, hopeless: false }
            }
            Move::Roll | Move::Double => cube(me, DOUBLING_POINT, Move::Double, Move::Roll),
        };
        let [won, lost] = [me, me.opponent()].map(|winner| match_prospects(game.needs_after(winner), me));
        thought.prospects = lost + thought.prospects * (won - lost);
        Some(thought.map(|best| game.write(&best)))
    }
}

/// A rough chance of winning a match, from the points that each side needs.
fn match_prospects(needs: [u32; 2], side: Side) -> f32 {
    match [needs[side], needs[side.opponent()]] {
        [0, _] => 1.0,
        [_, 0] => 0.0,
        [own, other] => (0.5 + 0.85 * (other as f32 - own as f32) / (own.max(other) + 6) as f32).clamp(0.0, 1.0),
    }
}

impl Backgammon {
    /// The computer player takes what wins the match, and otherwise holds out for a gammon while there can be one.
    fn is_enough(&self, stakes: u32) -> bool {
        let wins_match = self.score[self.side.opponent()] + stakes * self.cube >= self.length;
        wins_match || stakes > 1 || self.position.count(self.side, OFF) > 0
    }

    fn points(&self, side: Side) -> impl Iterator<Item = Point> {
        (1..BAR).filter(move |&point| self.position.count(side, point) >= 2)
    }

    /// What a side's points are worth while the armies have yet to pass, less the risk to its blots.
    fn structure(&self, side: Side) -> i32 {
        let position = &self.position;
        let front = opposite(position.rearmost(side.opponent()));
        let home = |side| self.points(side).filter(|&point| point <= HOME).count() as i32;
        let in_prime = |point: Point| point < 12 && position.count(side, point + 1) >= 2;
        let made = self
            .points(side)
            .filter(|&point| point > front)
            .map(|point| MADE[usize::from(point)] + 20 * i32::from(in_prime(point)));
        let risk = (front + 1..BAR).filter(|&point| position.count(side, point) == 1).map(|blot| {
            let behind =
                (1..=blot.min(12)).filter(|distance| position.count(side.opponent(), opposite(blot - distance)) > 0);
            let shots = behind.map(|distance| SHOTS[usize::from(distance)]).sum::<i32>().min(28);
            let loss = 10 * i32::from(opposite(blot)) + 30 + 6 * home(side.opponent()).pow(2);
            // The side on roll can tidy up first.
            shots * loss / if side == self.side { 108 } else { 36 }
        });
        let barred = i32::from(position.count(side, BAR)) * (30 + 6 * home(side.opponent()).pow(2));
        made.sum::<i32>() - risk.sum::<i32>() - barred
    }

    /// The pips that a side needs, in tenths, with those it will waste in bearing off.
    fn distance(&self, side: Side) -> i32 {
        let count = |point| i32::from(self.position.count(side, point));
        let outside: i32 = (HOME + 1..=BAR).map(count).sum();
        10 * self.position.pips(side) as i32
            + 12 * (i32::from(CHECKERS) - count(OFF))
            + 10 * count(1)
            + 4 * count(2)
            + 6 * outside
    }
}

impl Judged for Backgammon {
    const COST: u64 = 8;
    const BEAM: usize = 4;

    fn chances(&self) -> Vec<(Self, i32)> {
        let rolls = (1..=6).flat_map(|high| (1..=high).map(move |low| [high, low]));
        let rolled =
            |dice: Dice| (Self { phase: Phase::Rolled(dice), ..self.clone() }, if dice[0] == dice[1] { 1 } else { 2 });
        rolls.map(rolled).collect()
    }

    /// A lead counts for less the longer the race, as in Kleinman's formula.
    fn score(&self, side: Side) -> i32 {
        let contact = self.position.rearmost(Side::FIRST) + self.position.rearmost(Side::SECOND) > BAR;
        let worth = |side| {
            40 * i32::from(side == self.side) - self.distance(side) + if contact { self.structure(side) } else { 0 }
        };
        let length = ((self.position.pips(Side::FIRST) + self.position.pips(Side::SECOND)) as f32).sqrt();
        (lead(side, worth) as f32 * if contact { 16.0 } else { 46.0 } / length) as i32
    }
}
