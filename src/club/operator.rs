//! What an operator does to players and boards. The players are told as they would be of anything else.

use anyhow::{Result, ensure};

use super::transaction::Club;
use crate::{
    domain::{
        board::{BoardId, Cause},
        event::{Before, Event},
        period::Period,
        player::PlayerId,
    },
    rules::Seat,
};

/// How an operator ends a game.
#[derive(Clone, Copy)]
pub enum Ruling {
    Win(Seat),
    Draw,
    Cancel,
}

impl Club<'_> {
    /// A banned player's games are resigned, and their mail is ignored.
    pub async fn set_banned(&mut self, id: PlayerId, banned: bool) -> Result<()> {
        let mut player = self.db.player(id).await?;
        player.banned = banned;
        self.db.save_player(&player).await?;
        if banned {
            self.leave_all_boards(id).await?;
        }
        Ok(())
    }

    /// Returns the moves that a damaged board loses by it.
    pub async fn adjudicate(&mut self, id: BoardId, ruling: Ruling) -> Result<Vec<String>> {
        let (mut board, broken) = self.db.salvage_board(id).await?;
        ensure!(board.ending().is_none(), "that game is over already");
        if let Some(broken) = broken.as_ref().filter(|_| !matches!(ruling, Ruling::Cancel)) {
            anyhow::bail!("{broken}; such a board can only be cancelled: use --cancel");
        }
        let before = Before::of(&board);
        match ruling {
            Ruling::Cancel => board.cancel(Cause::Adjudicated),
            _ if !board.is_playing() => {
                anyhow::bail!("that game has not started, so it can only be cancelled: use --cancel")
            }
            Ruling::Draw => board.end_level(Cause::Adjudicated),
            Ruling::Win(winner) => board.award_to(winner),
        }
        self.conclude(&mut board, before, None, Vec::new()).await?;
        Ok(broken.map(|broken| broken.moves).unwrap_or_default())
    }

    /// Gives whoever is to move more time for this move.
    pub async fn extend(&mut self, id: BoardId, time: Period) -> Result<()> {
        let mut board = self.db.board(id).await?;
        let movers = board.on_the_clock();
        ensure!(!movers.is_empty() && board.table.terms.control.time().is_some(), "no clock is running on that board");
        movers.iter().for_each(|&seat| board.table.clock.give_back(seat, time.delta()));
        board.table.held.clear();
        let events = movers.into_iter().map(|seat| Event::TimeExtended { seat, by: time }).collect();
        let before = Before::of(&board);
        self.conclude(&mut board, before, None, events).await.map(drop)
    }
}
