//! Which move a text is in the present phase, or why it is none.

use super::{
    Backgammon, Move, Phase,
    notation::{self, roll_name},
    resignation,
};
use crate::{
    rules::MoveError,
    text::phrase::{Phrase, say},
};

impl Backgammon {
    pub(super) fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim().to_lowercase();
        let is_resigned = self.open_resignation().is_some();
        let word = match (text.as_str(), self.phase) {
            _ if let Some(stakes) = resignation::parse(&text) => return self.check_resignation(stakes),
            ("accept" | "yes", _) if is_resigned => return Ok(Move::Accept),
            ("decline" | "reject" | "no", _) if is_resigned => return Ok(Move::Decline),
            ("roll", _) | ("no double", Phase::MayDouble) => Move::Roll,
            ("double" | "redouble", _) => Move::Double,
            ("take", _) | ("accept" | "yes", Phase::Doubled) => Move::Take,
            ("drop", _) | ("decline" | "reject" | "no" | "pass", Phase::Doubled) => Move::Drop,
            _ => {
                let (roll, play) = notation::split_roll(&text);
                let legs = notation::parse(play).ok_or(MoveError::Unreadable)?;
                let Some(turn) = self.turn() else { return MoveError::illegal(self.refusal(None)) };
                if let Some(typed) = roll.map(roll_name).filter(|typed| *typed != roll_name(turn.dice)) {
                    return MoveError::illegal(say!(backgammon_other_roll, typed, roll = roll_name(turn.dice)));
                }
                return turn.read(&legs).map(Move::Play);
            }
        };
        match (word, self.phase) {
            _ if is_resigned => MoveError::illegal(self.refusal(Some(word))),
            (Move::Roll | Move::Double, Phase::MayDouble) | (Move::Take | Move::Drop, Phase::Doubled) => Ok(word),
            _ => MoveError::illegal(self.refusal(Some(word))),
        }
    }

    /// Each offer in a turn must be higher than the last, or they could hold up the game for ever.
    fn check_resignation(&self, stakes: u32) -> Result<Move, MoveError> {
        match self.resignation {
            _ if self.length == 1 => MoveError::illegal(say!(backgammon_just_resign)),
            _ if self.phase == Phase::Doubled || self.open_resignation().is_some() => {
                MoveError::illegal(self.refusal(None))
            }
            Some(earlier) if stakes <= earlier.stakes => MoveError::illegal(say!(backgammon_resign_more)),
            _ => Ok(Move::Resign(stakes)),
        }
    }

    /// Why a move that the phase does not offer is refused.
    fn refusal(&self, mv: Option<Move>) -> Phrase {
        match (self.phase, mv) {
            _ if self.open_resignation().is_some() => say!(backgammon_answer_resignation),
            (Phase::Doubled, _) => say!(backgammon_answer_first),
            (_, Some(Move::Take | Move::Drop)) => say!(backgammon_not_doubled),
            (_, Some(Move::Double)) => self.cube_ban().unwrap_or(say!(backgammon_too_late_to_double)),
            (Phase::Rolled(_), _) => say!(backgammon_already_rolled),
            _ => say!(backgammon_roll_first),
        }
    }
}
