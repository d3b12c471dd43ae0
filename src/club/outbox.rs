//! Puts finished drafts in the outbox.

use std::collections::HashSet;

use anyhow::Result;

use super::{
    drafts::{Draft, Envelope, Purpose},
    transaction::Club,
};
use crate::{
    domain::{
        key::Key,
        notice::{Notice, NoticeKind},
        player::Player,
        token::Token,
    },
    store::{NewLetter, Priority},
};

impl Club<'_> {
    /// Queues every letter but the answer.
    pub async fn queue_letters(&mut self) -> Result<()> {
        for (envelope, draft) in std::mem::take(&mut self.drafts.others) {
            self.queue(envelope, draft).await?;
        }
        Ok(())
    }

    pub async fn queue(&mut self, envelope: Envelope, mut draft: Draft) -> Result<()> {
        self.explain_missing_receipts(&envelope, &mut draft).await?;
        let Envelope { address, player, purpose, in_reply_to } = envelope;
        self.add_tokens(&mut draft, player.as_ref());
        let settings = player.as_ref().map(|player| player.settings.clone()).unwrap_or_default();
        let notice = Notice {
            handle: player.as_ref().map(|player| player.handle.clone()),
            name: settings.name,
            style: settings.style,
            language: settings.language.or(draft.language.map(|language| language.code().into())),
            is_answer: purpose != Purpose::News,
            in_reply_to,
            sections: draft.sections,
        };
        let is_member = player.as_ref().is_some_and(|player| player.proved);
        let priority = match notice.event() {
            _ if purpose == Purpose::AnswerToUnproved && is_member => Priority::Unproved,
            _ if purpose == Purpose::AnswerToUnproved => Priority::Stranger,
            NoticeKind::Turn | NoticeKind::Invitation | NoticeKind::Reminder | NoticeKind::GameOver => Priority::Urgent,
            NoticeKind::Refusal if notice.board().is_some_and(|view| view.to_move == notice.handle) => Priority::Urgent,
            _ => Priority::Ordinary,
        };
        let letter = NewLetter {
            key: Key::random(self.rng),
            address: &address,
            player: player.map(|player| player.id),
            notice: &notice,
            question: draft.question.as_ref(),
            priority,
            farewell: purpose == Purpose::Farewell,
        };
        let id = self.db.add_letter(letter, self.now, self.heartbeat.club_time_now(self.now)).await?;
        for view in notice.boards() {
            if let (Some(token), Some(version)) = (&view.play, view.version) {
                self.db.add_play_link(token, id, view.id, version).await?;
            }
        }
        let board = notice.board().map(|view| format!("{} {}", view.game, view.number));
        tracing::info!(letter = %id, event = notice.event().name(), to = notice.handle, board, "queued");
        Ok(())
    }

    /// Where there is a website, each board that asks the reader for a move gets a link, at its last showing.
    fn add_tokens(&mut self, draft: &mut Draft, reader: Option<&Player>) {
        let Some(reader) = reader.filter(|_| self.config.web.is_some()) else { return };
        let mut shown = HashSet::new();
        for view in draft.sections.iter_mut().rev().filter_map(|section| section.board.as_mut()) {
            if shown.insert(view.id) && view.asks == Some(reader.id) && view.version.is_some() {
                view.play = Some(Token::random(self.rng));
            }
        }
    }
}
