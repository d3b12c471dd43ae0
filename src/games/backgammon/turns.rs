//! How a match goes on: rolls, turns, the cube, resignations and the end of each game.

use super::{
    Backgammon, LastTurn, Manner, Phase, Win,
    position::{CHECKERS, Dice, HOME, OFF, Play, Position, opposite},
    resignation::Resignation,
};
use crate::{
    rules::Side,
    text::phrase::{Phrase, say},
};

impl Backgammon {
    /// Why the side on turn may not double, if it may not.
    pub(super) fn cube_ban(&self) -> Option<Phrase> {
        if self.length == 1 {
            Some(say!(backgammon_no_cube))
        } else if self.crawford {
            Some(say!(backgammon_crawford_rule))
        } else if self.cube_owner == Some(self.side.opponent()) {
            Some(say!(backgammon_not_your_cube))
        } else if self.needs_after(self.side)[self.side] == 0 {
            Some(say!(backgammon_dead_cube))
        } else {
            None
        }
    }

    pub(super) fn roll(&mut self, dice: Dice) {
        if self.phase == Phase::Opening {
            if dice[0] == dice[1] {
                return;
            }
            self.side = Side::second_if(dice[1] > dice[0]);
        }
        self.phase = Phase::Rolled(dice);
    }

    pub(super) fn end_turn(&mut self, play: Option<Play>) {
        let Phase::Rolled(dice) = self.phase else { return };
        self.last_turn = Some(LastTurn { side: self.side, dice, before: self.position, play });
        self.resignation = None;
        self.position = play.map_or(self.position, |play| play.after);
        let other = self.side.opponent();
        if self.position.count(self.side, OFF) < CHECKERS {
            self.side = other;
            self.phase = if self.cube_ban().is_some() { Phase::Rolling } else { Phase::MayDouble };
        } else if self.position.count(other, OFF) > 0 {
            self.end_game(1, Manner::BearingOff);
        } else if self.position.rearmost(other) < opposite(HOME) {
            self.end_game(2, Manner::Gammon);
        } else {
            self.end_game(3, Manner::Backgammon);
        }
    }

    /// The side on turn has won `stakes` times the cube.
    pub(super) fn end_game(&mut self, stakes: u32, manner: Manner) {
        let (side, points) = (self.side, stakes * self.cube);
        self.score[side] += points;
        self.last_game = Some(Win { side, points, manner });
        if self.score[side] >= self.length {
            self.phase = Phase::Over;
            return;
        }
        self.crawford = self.score[side] == self.length - 1 && self.score[side.opponent()] < self.length - 1;
        (self.position, self.phase, self.last_turn) = (Position::START, Phase::Opening, None);
        (self.cube, self.cube_owner, self.resignation) = (1, None, None);
    }

    /// The stakes of a resignation that waits for its answer.
    pub(super) fn open_resignation(&self) -> Option<u32> {
        self.resignation.filter(|offer| offer.is_open).map(|offer| offer.stakes)
    }

    pub(super) fn answer_resignation(&mut self, is_accepted: bool) {
        let Some(stakes) = self.open_resignation() else { return };
        self.resignation = (!is_accepted).then_some(Resignation { stakes, is_open: false });
        if is_accepted {
            self.side = self.side.opponent();
            self.end_game(stakes, Manner::Resignation);
        }
    }
}
