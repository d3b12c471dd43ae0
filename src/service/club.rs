//! The life of the club: standings, watching, and messages between members.

use super::{Attempt, Effect, Visit, post::Purpose, refuse};
use crate::{
    board::{Board, Ranking, Standing},
    limits,
    notice::{Comment, Event, Section},
    phrase::{Phrase, say},
    player::Player,
    rules::Kind,
    store::Tally,
};

impl Visit<'_> {
    pub(super) async fn leaders(&mut self, kind: &Kind, ranking: Ranking) -> Attempt {
        let leaders = self.desk.db.leaders(kind, ranking, limits::ROWS_PER_TABLE).await?;
        let (title, by_rating) = (kind.about.title, ranking == Ranking::ByRating);
        let mut section = Section::info(
            say!(title_leaders, title, by_rating),
            say!(leaders, title, by_rating, any = !leaders.is_empty()),
        );
        let mut rows: Vec<_> =
            (1..).zip(&leaders).map(|(rank, (handle, standing))| row(Some(rank), handle, standing)).collect();
        if let Some(me) =
            self.sender.player.as_ref().filter(|me| leaders.iter().all(|(handle, _)| *handle != me.handle))
        {
            rows.extend(self.desk.db.standing(kind, me.id).await?.map(|standing| row(None, &me.handle, &standing)));
        }
        section.set_table(say!(leaders_heading), rows);
        self.say(section);
        Ok(())
    }

    pub(super) async fn watch(&mut self, board: &Board, every_move: Option<bool>) -> Attempt {
        let me = self.me().await?;
        let db = &mut self.desk.db;
        match every_move {
            Some(_) if board.seat_of(me.id).is_some() => return refuse(say!(watching_own_board)),
            Some(_) if board.ending().is_some() => return refuse(say!(board_is_over)),
            Some(every_move) => db.watch(board.id, me.id, every_move).await?,
            None => db.unwatch(board.id, me.id).await?,
        }
        if db.watchers(board.id, true).await?.len() > limits::WATCHERS_PER_BOARD {
            return refuse(say!(too_many_watchers, most = limits::WATCHERS_PER_BOARD));
        }
        self.progress.reach(Effect::Housekeeping);
        Ok(self.present(Section::new(Event::Info, say!(watch_set, every_move)), None).await?)
    }

    /// Someone who has blocked the sender gets nothing, and the sender is not told so.
    pub(super) async fn message(&mut self, to: &[String]) -> Attempt {
        if to.len() > limits::MESSAGE_RECIPIENTS {
            return refuse(say!(too_many_recipients, most = limits::MESSAGE_RECIPIENTS));
        }
        let (me, named) = (self.me().await?, self.players_named(to, false).await?);
        if let Some(player) = named.iter().find(|player| !player.proved || player.bot.is_some()) {
            return refuse(say!(not_a_member, who = player.handle));
        }
        let mut readers: Vec<Player> = Vec::new();
        for player in &named {
            if readers.iter().all(|reader| reader.id != player.id) && !self.desk.db.blocks(player.id, me.id).await? {
                readers.push(player.clone());
            }
        }
        self.relay(&me, &readers, false)?;
        let to: Vec<_> = named.iter().map(|player| &player.handle).collect();
        self.say(Section::info(say!(title_sent), say!(message_sent, to)));
        Ok(())
    }

    pub(super) async fn broadcast(&mut self) -> Attempt {
        let me = self.me().await?;
        if self.desk.db.count(Tally::Broadcasts, self.sender.address.untagged().as_str(), self.desk.now).await?
            > limits::BROADCASTS_PER_DAY
        {
            return refuse(say!(too_many_broadcasts, most = limits::BROADCASTS_PER_DAY));
        }
        let readers = self.desk.db.audience(me.id).await?;
        self.relay(&me, &readers, true)?;
        self.say(Section::info(say!(title_sent), say!(broadcast_sent, readers = readers.len())));
        Ok(())
    }

    fn relay(&mut self, me: &Player, readers: &[Player], broadcast: bool) -> Attempt {
        let comment =
            Comment { from: me.handle.clone(), text: self.comment.take().ok_or_else(|| say!(nothing_to_relay))? };
        let section = Section {
            event: Event::Chat,
            comments: vec![comment],
            next: vec![say!(how_to_answer_message, who = me.handle, broadcast)],
            ..Section::info(
                say!(title_message, who = me.handle, broadcast),
                say!(message, who = me.handle, name = me.settings.name, broadcast),
            )
        };
        for reader in readers {
            self.desk.post.tell(reader, section.clone(), None, Purpose::News);
        }
        Ok(())
    }
}

fn row(rank: Option<usize>, handle: &str, standing: &Standing) -> Phrase {
    let Standing { rating, deviation, won, drawn, lost, .. } = standing;
    say!(leaders_row, rank, handle, won, drawn, lost, rating, deviation)
}
