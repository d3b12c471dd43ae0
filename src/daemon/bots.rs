//! Lets the computer players think: one at a time, on a blocking thread, with no transaction open.

use anyhow::Result;
use rand::RngExt;
use tokio::task::spawn_blocking;
use tracing::Instrument;

use super::{Server, locked, survived};
use crate::{domain::board::BoardId, games, search::Level};

impl Server {
    /// Makes one move or answers one offer, and says whether there was one. People are served in turn, however many
    /// boards they have. What each board waits for stands in the database, so a restart loses only the thinking.
    pub async fn think(&self) -> Result<bool> {
        let last = *locked(&self.last_served_by_bots);
        let waiting = self.store.read().await?.boards_for_bots(last).await?;
        for (player, board) in waiting {
            match survived(self.think_on(board)).instrument(tracing::info_span!("bot", %board)).await? {
                Ok(true) => {
                    *locked(&self.last_served_by_bots) = player;
                    self.signals.after_work(false);
                    return Ok(true);
                }
                Ok(false) => {}
                Err(fault) => tracing::error!(%board, "the computer failed; `turnpost verify` may say why: {fault:#}"),
            }
        }
        Ok(false)
    }

    async fn think_on(&self, id: BoardId) -> Result<bool> {
        let board = self.store.read().await?.board(id).await?;
        let asked = board.bot_to_answer().and_then(|(seat, level)| Some((seat, Level::new(level)?)));
        let to_move = board.bot_to_move().and_then(|(seat, level)| Some((seat, Level::new(level)?)));
        let (bot, version) = (games::bot(board.kind()), board.version);
        if let Some((seat, level)) = asked {
            let yes = spawn_blocking(move || bot.accepts_draw(&board.observe(seat), level)).await.unwrap_or_default();
            self.transact(async |club| club.bot_answers(id, version, seat, yes).await).await?;
        } else if let Some((seat, level)) = to_move {
            let seed = self.rng().random();
            let action = match self.move_of_engine(&board, seat).await? {
                None => spawn_blocking(move || bot.choose(&board.observe(seat), level, seed)).await.unwrap_or_default(),
                action => action,
            };
            self.transact(async |club| club.bot_moves(id, version, action).await).await?;
        }
        Ok(asked.is_some() || to_move.is_some())
    }
}
