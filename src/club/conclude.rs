//! The way out of every operation that changes a game. Whatever follows from an event is listed here, in order.

use anyhow::Result;

use super::transaction::Club;
use crate::{
    domain::{
        board::Board,
        event::{Before, Event},
    },
    rules::Seat,
};

impl Club<'_> {
    /// Lets the board settle, acts on all that has happened, and saves it. Returns the events in full.
    pub(super) async fn conclude(
        &mut self,
        board: &mut Board,
        before: Before,
        actor: Option<Seat>,
        mut events: Vec<Event>,
    ) -> Result<Vec<Event>> {
        board.settle(self.heartbeat.club_time_now(self.now), self.rng);
        before.add_changes(board, &mut events);
        let has_ended = events.contains(&Event::Ended);
        if has_ended {
            events.extend(self.rate(board).await?);
        }
        self.notify(board, actor, &events).await?;
        self.db.save_board_as_of(board, self.now, self.asked_at).await?;
        if has_ended {
            self.after_ending(board).await?;
        }
        Ok(events)
    }

    /// What follows from the end of any board, once that is saved. Giving up a damaged one leads here too.
    pub(super) async fn after_ending(&mut self, board: &Board) -> Result<()> {
        self.db.record_ending(board, self.asked_at).await?;
        self.score_on_ladder(board).await?;
        Box::pin(self.score_tournament_game(board)).await?;
        for newcomer in board.players.iter().filter(|player| !player.proved) {
            self.db.lapse_newcomer(newcomer.id).await?;
        }
        Ok(())
    }
}
