//! When mail goes wrong: ours bounces or leaves late, or someone's makes us fail.

use anyhow::Result;
use chrono::TimeDelta;

use super::{
    Desk,
    announce::{Change, News},
    post::{Draft, Envelope, Purpose},
};
use crate::{
    address::Address,
    board::{BoardId, Version},
    command::board_in_subject,
    inbound::{Mail, Report, Verdict},
    limits,
    notice::{Event, Section},
    phrase::say,
    store::{Mute, Tally},
};

impl Desk<'_> {
    /// Acts on a delivery report, and says what it was about. One that names no letter of ours could be anyone's.
    pub async fn bounced(self, report: &Report) -> Result<Option<String>> {
        let Some(letter) = self.db.letter_keyed(&report.keys).await? else { return Ok(None) };
        let verdict = match report.verdict {
            Verdict::NoSuchMailbox => "the mailbox does not exist, so it is suspended",
            Verdict::Failed => "it was not delivered",
            Verdict::NotAFailure => "no failure",
        };
        // A mailbox that is read again brings back old reports, about people who may since have written.
        if report.verdict == Verdict::NoSuchMailbox
            && self.db.first_sight(format!("no mailbox for letter {}", letter.id).as_bytes()).await?
        {
            self.suspend(&letter.address).await?;
        }
        Ok(Some(format!("about letter {}: {verdict}", letter.id)))
    }

    /// Sends no more to an address that does not exist, until it writes. The opponents are told; the clocks run on.
    pub async fn suspend(mut self, address: &Address) -> Result<()> {
        if self.db.muted(address).await?.is_some() {
            return Ok(());
        }
        self.db.mute(address, Mute::Bounced).await?;
        let Some(player) = self.db.player_at(address).await?.filter(|player| player.address.is_none()) else {
            return Ok(());
        };
        for id in self.db.open_boards(player.id, None, limits::OPEN_BOARDS).await? {
            let Some(mut board) = self.db.board_if_sound(id).await? else { continue };
            let (change, news) = (
                Change::begin(&board),
                News::public(say!(unreachable, who = player.handle, playing = board.is_playing())),
            );
            self.announce(&mut board, change, news).await?;
        }
        self.post_news().await
    }

    /// Gives back the time for which a turn mail waited in our queue.
    pub async fn sent_late(self, id: BoardId, version: Version, delay: TimeDelta) -> Result<()> {
        let mut board = self.db.board(id).await?;
        if board.version == version {
            board.table.clock.give_back(delay);
            self.db.save_board(&mut board, self.now).await?;
        }
        Ok(())
    }

    /// Tells the sender of a mail that we failed on, and stops a clock that may be waiting for it.
    pub async fn quarantined(mut self, mail: &Mail) -> Result<()> {
        let sender = self.identify(mail).await?;
        let keyed = sender.keyed().and_then(|letter| letter.board_id);
        let named = match board_in_subject(&mail.subject).filter(|_| sender.authenticated) {
            Some(name) => self.db.board_numbered(name.kind, name.number).await?,
            None => None,
        };
        let mut clock_stopped = false;
        if let Some((id, player)) = keyed.or(named).zip(sender.player.as_ref()) {
            // The board itself may be what we fail on, and then its timer cannot go off either.
            if let Some(mut board) = self.db.board_if_sound(id).await?
                && board.table.clock.deadline().is_some()
                && board.waits_for(player.id)
            {
                (board.table.clock_held, clock_stopped) = (true, true);
                board.run_clock(self.club_now());
                self.db.save_board(&mut board, self.now).await?;
            }
        }
        let (limits, proved) = (&self.config.limits, sender.is_proved());
        let hourly = if proved { Tally::IdleProved } else { Tally::IdleUnproved };
        let mut within_limits = self.db.count(hourly, sender.address.untagged().as_str(), self.now).await?
            <= limits.refusals_per_sender_per_hour;
        if within_limits && !proved {
            within_limits = self.db.count(Tally::Strangers, "", self.now).await? <= limits.unproven_per_day;
        }
        if !within_limits {
            return Ok(());
        }
        let purpose = if proved { Purpose::Answer } else { Purpose::AnswerToUnproved };
        let envelope =
            Envelope { address: sender.address, player: sender.player, purpose, in_reply_to: mail.message_id.clone() };
        self.queue(
            envelope,
            Draft { sections: vec![Section::new(Event::Refusal, say!(quarantined, clock_stopped))], question: None },
        )
        .await
    }
}
