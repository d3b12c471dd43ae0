//! What members hear of each other away from their own boards: messages, broadcasts and watched games.

use super::{
    actions::require_visible,
    drafts::Purpose,
    refusal::{Refusable, refuse},
    transaction::{Actor, Club},
};
use crate::{
    domain::{
        board::{Board, Ending},
        limits,
        notice::{Comment, NoticeKind, Section},
        player::Player,
    },
    store::Tally,
    text::phrase::say,
};

impl Club<'_> {
    /// `every_move` is false for the result alone, and `None` stops watching.
    pub async fn watch(&mut self, watcher: &Player, board: &Board, every_move: Option<bool>) -> Refusable {
        let seat = board.seat_of(watcher.id);
        if seat.is_none() && !board.is_unproved() && board.ending().is_some_and(Ending::is_cancelled) {
            return refuse(say!(board_was_cancelled, game = board.kind().about.name, number = board.number));
        }
        require_visible(board, seat)?;
        match every_move {
            Some(_) if seat.is_some() => return refuse(say!(watching_own_board)),
            Some(_) if board.ending().is_some() => return refuse(say!(board_is_over)),
            Some(every_move) => self.db.watch(board.id, watcher.id, every_move).await?,
            None => self.db.unwatch(board.id, watcher.id).await?,
        }
        if self.db.watchers(board.id, true).await?.len() > limits::WATCHERS_PER_BOARD {
            return refuse(say!(too_many_watchers, most = limits::WATCHERS_PER_BOARD));
        }
        Ok(())
    }

    /// Returns all who were named. Someone who has blocked the writer gets nothing, and the writer is not told so.
    pub async fn message(&mut self, writer: &Player, to: &[String], text: Option<&str>) -> Refusable<Vec<Player>> {
        if to.len() > limits::MESSAGE_RECIPIENTS {
            return refuse(say!(too_many_recipients, most = limits::MESSAGE_RECIPIENTS));
        }
        let named = self.players_named(to, false).await?;
        if let Some(player) = named.iter().find(|player| !player.proved || player.bot.is_some()) {
            return refuse(say!(not_a_member, who = player.handle));
        }
        let mut readers: Vec<Player> = Vec::new();
        for player in &named {
            if readers.iter().all(|reader| reader.id != player.id) && !self.db.blocks(player.id, writer.id).await? {
                readers.push(player.clone());
            }
        }
        self.relay(writer, &readers, text, false)?;
        Ok(named)
    }

    /// Returns how many it reaches.
    pub async fn broadcast(&mut self, writer: &Actor, text: Option<&str>) -> Refusable<usize> {
        if self.db.count(Tally::Broadcasts, writer.mailbox().as_str(), self.now).await? > limits::BROADCASTS_PER_DAY {
            return refuse(say!(too_many_broadcasts, most = limits::BROADCASTS_PER_DAY));
        }
        let readers = self.db.audience(writer.player.id).await?;
        self.relay(&writer.player, &readers, text, true)?;
        Ok(readers.len())
    }

    fn relay(&mut self, writer: &Player, readers: &[Player], text: Option<&str>, broadcast: bool) -> Refusable {
        let (who, text) = (&writer.handle, text.ok_or_else(|| say!(nothing_to_relay))?);
        let section = Section {
            event: NoticeKind::Chat,
            comments: vec![Comment { from: Some(who.clone()), text: text.into() }],
            next: vec![say!(how_to_answer_message, who, broadcast)],
            ..Section::info(
                say!(title_message, who, broadcast),
                say!(message, who, name = writer.settings.name, broadcast),
            )
        };
        for reader in readers {
            self.drafts.tell(reader, section.clone(), None, Purpose::News);
        }
        Ok(())
    }
}
