//! When a letter does not arrive: it is tried again, or its address is suspended.

use anyhow::Result;

use super::transaction::Club;
use crate::{
    domain::{
        address::Address,
        delivery::{BETWEEN_RESENDS, Failure, Fate, GIVE_UP, long_pause, short_pause},
        event::{Before, Event},
        limits,
        notice::{Notice, NoticeKind},
        time::{ClubTime, WallTime},
    },
    store::{Letter, Mute, Priority, Queued},
};

impl Club<'_> {
    /// For a letter that the relay took, and that was then reported as not delivered.
    pub async fn came_back(&mut self, letter: &Letter, failure: &Failure) -> Result<()> {
        let sent_at = self.db.take_back_letter(letter.id).await?;
        // A quick bounce finds its letter still due, as the relay's yes is not yet recorded. One that waits for a later
        // try has come back already.
        let may_be_out = |queued: &Queued| queued.due.is_some_and(|due| due <= self.now);
        match self.db.queued_letter(letter.id).await? {
            Some(queued) if may_be_out(&queued) || failure.fate == Fate::NoMailbox => {
                self.not_delivered(&queued, failure, sent_at.unwrap_or(self.club_now())).await
            }
            None if failure.fate == Fate::NoMailbox => {
                self.db.set_fate(letter.id, failure.fate).await?;
                self.suspend(&letter.address, self.heartbeat.club_time_of(letter.created_at)).await
            }
            None if letter.fate == Fate::Sent => {
                self.db.set_fate(letter.id, failure.fate).await?;
                self.write_turns_anew(letter).await
            }
            _ => Ok(()),
        }
    }

    /// Records a letter's failure, and plans its next try. It has been missed since the club time `lost_from`.
    pub async fn not_delivered(&mut self, letter: &Queued, failure: &Failure, lost_from: ClubTime) -> Result<()> {
        if failure.fate == Fate::NoMailbox {
            self.db.letter_failed(letter, failure, None).await?;
            return if letter.farewell { Ok(()) } else { self.suspend(&letter.address, lost_from).await };
        }
        let notice: Notice = serde_json::from_str(&letter.notice)?;
        let is_awaited = self.stop_clocks_for(letter.player_id, &notice.turns(), lost_from).await?;
        let retry = self.next_try(letter, failure.fate, is_awaited).await?;
        self.db.letter_failed(letter, failure, retry).await?;
        if retry.is_none() {
            tracing::warn!(letter = %letter.id, "given up; see `turnpost queue`");
            if let Some(view) = notice.board().filter(|_| notice.event() == NoticeKind::Invitation) {
                self.tell_of_lost_invitation(view.id, letter.player_id).await?;
            }
        }
        Ok(())
    }

    /// `None` gives the letter up, which never happens while a clock waits for it.
    async fn next_try(&mut self, letter: &Queued, fate: Fate, is_awaited: bool) -> Result<Option<WallTime>> {
        // In club time, so that an outage of ours does not use up a letter's days.
        let has_days_left = is_awaited || self.club_now() - letter.queued_at < GIVE_UP;
        let is_for_anyone = letter.priority >= Priority::Unproved && !is_awaited;
        Ok(match fate {
            Fate::Bounced if letter.bounces == 0 || has_days_left && !is_for_anyone => {
                let behind_others = self.db.last_resend_due(&letter.address).await?.map(|due| due + BETWEEN_RESENDS);
                let due = (self.now + long_pause(letter.bounces)).max(behind_others.unwrap_or_default());
                if is_awaited { Some(due.min(self.now + GIVE_UP)) } else { (due - self.now <= GIVE_UP).then_some(due) }
            }
            Fate::Deferred if has_days_left => Some(self.now + short_pause(letter.attempts)),
            Fate::Refused if has_days_left && !is_for_anyone => {
                let pause = if self.may_be_the_relays_fault(letter).await? { short_pause } else { long_pause };
                Some(self.now + pause(letter.attempts))
            }
            _ => None,
        })
    }

    /// A relay refuses one letter and all letters in the same words, so only a later letter that it takes settles which.
    /// A stranger can name any address, so this doubt is kept for those that have worked.
    async fn may_be_the_relays_fault(&mut self, letter: &Queued) -> Result<bool> {
        Ok(letter.id > self.db.newest_letter_taken().await?
            && self.db.player_at(&letter.address).await?.is_some_and(|player| player.proved))
    }

    /// Sends no more to an address that does not exist, until it writes. A player with another address is asked
    /// there for each move that is due. Otherwise the opponents are told, and the clocks run on.
    async fn suspend(&mut self, address: &Address, lost_from: ClubTime) -> Result<()> {
        if self.db.muted(address).await?.is_some() {
            return Ok(());
        }
        let was_in_use =
            self.db.player_at(address).await?.is_some_and(|player| player.address.as_ref() == Some(address));
        self.db.mute(address, Mute::Bounced).await?;
        let Some(player) = self.db.player_at(address).await?.filter(|_| was_in_use) else { return Ok(()) };
        for id in self.db.open_boards(player.id, None, limits::EVERY_BOARD).await? {
            let Some(mut board) = self.db.board_if_sound(id).await? else { continue };
            let Some(seat) = board.seat_of(player.id) else { continue };
            if player.address.is_some() {
                if board.on_the_clock().contains(&seat) {
                    self.write_turn_anew(&mut board, seat, lost_from).await?;
                }
                continue;
            }
            board.end_stall(seat, self.club_now());
            let before = Before::of(&board);
            self.conclude(&mut board, before, None, vec![Event::Unreachable { seat }]).await?;
        }
        Ok(())
    }
}
