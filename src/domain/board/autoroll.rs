//! `set autoroll on`: the dice are thrown without a mail that asks whether to double.

use super::{Board, Mover};
use crate::{
    domain::time::ClubTime,
    rules::{Action, ROLL, Seat},
};

impl Board {
    /// Rolls for the player to move, if they wish it and someone else's move has just given them the turn. So nobody
    /// is overtaken while thinking, nor before the rest of their own mail has been read.
    pub(super) fn roll_unasked(&mut self, now: ClubTime) -> bool {
        let first_new = self.game.log().get(self.stored_actions);
        let is_handed_to = |seat: Seat| first_new.is_some_and(|(by, _)| by.is_some_and(|by| by != seat));
        let is_wished = self.to_move().is_some_and(|seat| self.players[seat].settings.autoroll && is_handed_to(seat));
        is_wished && self.kind().about.has_chance && self.play(Action::Move(ROLL.into()), now, Mover::Plan).is_ok()
    }
}
