//! Where the checkers stand, and the plays that a roll allows.

use crate::{
    rules::Side,
    text::phrase::{Phrase, say},
};

pub type Dice = [u8; 2];

/// A place as its mover counts it: [`BAR`], then 24 down to 1, then [`OFF`].
pub type Point = u8;

pub const BAR: Point = 25;
pub const OFF: Point = 0;
pub const HOME: Point = 6;
pub const CHECKERS: u8 = 15;

/// Each side's number of checkers on each of its own [`Point`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(pub [[u8; 26]; 2]);

/// One checker moved by one die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub from: Point,
    pub die: u8,
}

/// A whole turn. Different steps to the same position are one play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    steps: [Step; 4],
    length: u8,
    pub after: Position,
}

/// Why a step cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    EmptyBar,
    NoChecker(Point),
    OnTheBar,
    FurtherBack(u8),
    NotHome,
    Held(Point),
}

impl Obstacle {
    pub fn phrase(self) -> Phrase {
        match self {
            Self::EmptyBar => say!(backgammon_empty_bar),
            Self::NoChecker(point) => say!(backgammon_no_checker, point),
            Self::OnTheBar => say!(backgammon_on_the_bar),
            Self::FurtherBack(die) => say!(backgammon_further_back, die),
            Self::NotHome => say!(backgammon_not_home),
            Self::Held(point) => say!(backgammon_held, point),
        }
    }
}

/// The same point as the other side counts it.
pub fn opposite(point: Point) -> Point {
    BAR - point
}

/// The dice to be played: a double counts four times.
pub fn dice_to_play([first, second]: Dice) -> Vec<u8> {
    if first == second { vec![first; 4] } else { vec![first.max(second), first.min(second)] }
}

impl Step {
    pub fn to(self) -> Point {
        self.from.saturating_sub(self.die)
    }
}

impl Play {
    pub fn steps(&self) -> &[Step] {
        &self.steps[..usize::from(self.length)]
    }

    fn then(mut self, step: Step, after: Position) -> Self {
        self.steps[usize::from(self.length)] = step;
        Self { length: self.length + 1, after, ..self }
    }
}

impl Position {
    pub const START: Self = {
        let mut side = [0; 26];
        (side[24], side[13], side[8], side[6]) = (2, 5, 3, 5);
        Self([side; 2])
    };

    pub fn count(&self, side: Side, point: Point) -> u8 {
        self.0[side][usize::from(point)]
    }

    /// The enemy checkers on one of `side`'s points.
    pub fn enemies(&self, side: Side, point: Point) -> u8 {
        if point == OFF || point == BAR { 0 } else { self.count(side.opponent(), opposite(point)) }
    }

    /// How far a side has to go.
    pub fn pips(&self, side: Side) -> u32 {
        (1..=BAR).map(|point| u32::from(point) * u32::from(self.count(side, point))).sum()
    }

    /// The point of a side's last checker.
    pub fn rearmost(&self, side: Side) -> Point {
        (1..=BAR).rev().find(|&point| self.count(side, point) > 0).unwrap_or(OFF)
    }

    pub fn after(mut self, side: Side, step: Step) -> Result<Self, Obstacle> {
        let (from, to) = (step.from, step.to());
        if self.count(side, from) == 0 {
            return Err(if from == BAR { Obstacle::EmptyBar } else { Obstacle::NoChecker(from) });
        } else if from != BAR && self.count(side, BAR) > 0 {
            return Err(Obstacle::OnTheBar);
        } else if to == OFF && self.rearmost(side) > HOME {
            return Err(Obstacle::NotHome);
        } else if step.die > from && self.rearmost(side) > from {
            return Err(Obstacle::FurtherBack(step.die));
        }
        match self.enemies(side, to) {
            0 => {}
            1 => {
                self.0[side.opponent()][usize::from(opposite(to))] = 0;
                self.0[side.opponent()][usize::from(BAR)] += 1;
            }
            _ => return Err(Obstacle::Held(to)),
        }
        self.0[side][usize::from(from)] -= 1;
        self.0[side][usize::from(to)] += 1;
        Ok(self)
    }

    pub fn can_move(&self, side: Side, dice: Dice) -> bool {
        dice.iter().any(|&die| (1..=BAR).any(|from| self.after(side, Step { from, die }).is_ok()))
    }

    /// The legal plays: as many dice as possible, and the higher where only one of two can be used.
    pub fn plays(&self, side: Side, dice: Dice) -> Vec<Play> {
        let (start, mut plays) = (Play { steps: [Step::default(); 4], length: 0, after: *self }, Vec::new());
        let mut order = dice_to_play(dice);
        extend(start, side, &order, &mut plays);
        if dice[0] != dice[1] {
            order.reverse();
            extend(start, side, &order, &mut plays);
        }
        let pips = |play: &Play| play.steps().iter().map(|step| step.die).sum::<u8>();
        let most = plays.iter().map(pips).max();
        plays.retain(|play| play.length > 0 && Some(pips(play)) == most);
        plays.sort_by_key(|play| play.after);
        plays.dedup_by(|one, other| one.after == other.after);
        plays
    }
}

/// Collects every way to go on from `play`. Moving the rear checkers first loses no play and saves repeating them.
fn extend(play: Play, side: Side, dice: &[u8], plays: &mut Vec<Play>) {
    let found = plays.len();
    if let Some((&die, rest)) = dice.split_first() {
        let rear = play.steps().last().map_or(BAR, |step| step.from);
        for step in (1..=rear).rev().map(|from| Step { from, die }) {
            if let Ok(after) = play.after.after(side, step) {
                extend(play.then(step, after), side, rest, plays);
            }
        }
    }
    if plays.len() == found {
        plays.push(play);
    }
}
