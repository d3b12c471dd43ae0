//! Rates a game that has ended.

use anyhow::Result;

use super::transaction::Club;
use crate::domain::{
    board::{Board, RatingChange, rate},
    event::Event,
};

impl Club<'_> {
    pub(super) async fn rate(&mut self, board: &Board) -> Result<Option<Event>> {
        let Some(ending) = board.ending().filter(|ending| board.is_rated_by(ending)) else {
            return Ok(None);
        };
        let (kind, mut before) = (board.kind(), Vec::new());
        for player in &board.players {
            before.push(self.db.standing(kind, player.id).await?.unwrap_or_default());
        }
        let mut changes = Vec::new();
        for ((seat, old), new) in board.seats().zip(&before).zip(rate(&before, &ending.places)) {
            let (player, change) = (&board.players[seat], RatingChange { before: old.skill(), after: new.skill() });
            // Someone who left a game of three and then signed off stays forgotten.
            if player.proved {
                self.db.save_standing(kind, player.id, new).await?;
                self.db.record_rating(board.id, seat, change).await?;
                changes.push((seat, change));
            }
        }
        Ok(Some(Event::Rated(changes)))
    }
}
