//! A computer player's move or answer, which it thought of outside any transaction.

use anyhow::{Result, anyhow};

use super::{actions::answer_offer, transaction::Club};
use crate::{
    domain::{
        board::{BoardId, Cause, Mover, OfferKind, Version},
        event::{Before, Event},
    },
    rules::{Action, Seat},
};

impl Club<'_> {
    /// Plays the move, unless the board has changed while the bot was thinking. With no move, the bot resigns.
    pub async fn bot_moves(&mut self, id: BoardId, version: Version, action: Option<Action>) -> Result<()> {
        let mut board = self.db.board(id).await?;
        // An offer that came meanwhile is answered first, since the move would make it lapse.
        let is_due = board.version == version && board.bot_to_answer().is_none();
        let Some((seat, _)) = board.bot_to_move().filter(|_| is_due) else { return Ok(()) };
        let (before, mut events) = (Before::of(&board), Vec::new());
        let action =
            action.filter(|action| action.notation().is_some()).and_then(|action| board.umpire(action, self.rng));
        if action.is_none_or(|action| board.play(action, self.club_now(), Mover::Bot).is_err()) {
            board.leave(seat, Cause::Resigned { seat });
            events.push(Event::Resigned { seat });
        }
        self.conclude(&mut board, before, None, events).await.map(drop)
    }

    /// Accepts or declines a draw, unless the offer has lapsed while the bot was thinking.
    pub async fn bot_answers(&mut self, id: BoardId, version: Version, seat: Seat, yes: bool) -> Result<()> {
        let mut board = self.db.board(id).await?;
        if board.version != version || board.offer_to(seat).is_none() {
            return Ok(());
        }
        let before = Before::of(&board);
        let answered =
            answer_offer(&mut board, seat, OfferKind::Draw, yes).map_err(|why| anyhow!("refused: {}", why.name))?;
        self.conclude(&mut board, before, None, vec![answered]).await.map(drop)
    }
}
