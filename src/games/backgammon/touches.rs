//! A play on a screen: a checker and where it goes, by one die or several, until the dice are used.

use super::position::{BAR, Dice, OFF, Play, Point, Position, Step, dice_to_play};
use crate::rules::Side;

/// A turn that is part way played.
#[derive(Clone)]
pub struct Partial {
    pub position: Position,
    pub dice: Vec<u8>,
}

pub struct Turn {
    side: Side,
    plays: Vec<Play>,
    pub now: Partial,
}

impl Turn {
    pub fn new(position: Position, side: Side, dice: Dice) -> Self {
        Self { side, plays: position.plays(side, dice), now: Partial { position, dice: dice_to_play(dice) } }
    }

    /// The legal play that has been made so far, if it is one.
    pub fn play(&self) -> Option<Play> {
        self.play_to(self.now.position)
    }

    pub fn starts(&self) -> impl Iterator<Item = Point> {
        (1..=BAR).filter(|&from| self.steps(&self.now, from).next().is_some())
    }

    /// Where a checker can go, by as few dice as will do. A point is left out if it matters which way leads there.
    pub fn landings(&self, from: Point) -> Vec<(Point, Partial)> {
        let mut landings: Vec<(Point, Partial)> = Vec::new();
        let mut reached: Vec<_> = self.steps(&self.now, from).collect();
        while !reached.is_empty() {
            for (to, after) in &reached {
                let is_clear = reached.iter().all(|(other, way)| other != to || way.position == after.position);
                if is_clear && landings.iter().all(|(known, _)| known != to) {
                    landings.push((*to, after.clone()));
                }
            }
            let on_board = reached.iter().filter(|(to, _)| *to != OFF);
            reached = on_board.flat_map(|(to, after)| self.steps(after, *to)).collect();
        }
        landings
    }

    fn play_to(&self, position: Position) -> Option<Play> {
        self.plays.iter().find(|play| play.after == position).copied()
    }

    /// What one die can do with a checker, such that the turn can still be finished.
    fn steps(&self, before: &Partial, from: Point) -> impl Iterator<Item = (Point, Partial)> {
        let distinct = before.dice.iter().enumerate().filter(|&(index, &die)| index == 0 || die != before.dice[0]);
        let steps = distinct.filter_map(move |(index, &die)| {
            let (step, mut dice) = (Step { from, die }, before.dice.clone());
            dice.remove(index);
            Some((step.to(), Partial { position: before.position.after(self.side, step).ok()?, dice }))
        });
        steps.filter(|(_, after)| self.can_finish(after))
    }

    fn can_finish(&self, partial: &Partial) -> bool {
        self.play_to(partial.position).is_some() || (1..=BAR).any(|from| self.steps(partial, from).next().is_some())
    }
}
