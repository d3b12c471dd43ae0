//! What happens when nobody writes: reminders, forfeits, expiry, the end of a vacation, and digests.

use anyhow::Result;
use chrono::TimeDelta;

use super::{
    drafts::{Draft, Envelope, Purpose},
    lists::boards_left_out,
    transaction::Club,
};
use crate::{
    domain::{
        board::{Alarm, Board, BoardId, Cause},
        event::{Before, Event},
        limits,
        notice::{NoticeKind, Section},
        player::{Player, PlayerId},
    },
    rules::Seat,
    text::phrase::say,
};

/// How long a flag is held up, each time, while the delay may be ours.
const WHILE_IN_DOUBT: TimeDelta = TimeDelta::minutes(1);

impl Club<'_> {
    /// Acts on a board whose timer has gone off. Only time up to the last complete fetch counts.
    pub async fn ring(&mut self, id: BoardId) -> Result<()> {
        // `deliver` may have stored a move since the timer was found due.
        if self.db.has_pending_mail().await? {
            return Ok(());
        }
        let mut board = self.db.board(id).await?;
        match board.alarm(self.heartbeat.club) {
            Some(Alarm::Flag(seat)) => drop(self.call_time(&mut board, seat).await?),
            Some(Alarm::Stall(seat)) => self.check_stall(&mut board, seat).await?,
            Some(Alarm::Expiry) => {
                let before = Before::of(&board);
                board.cancel(Cause::Expired);
                self.conclude(&mut board, before, None, Vec::new()).await?;
            }
            Some(Alarm::Reminder(seat)) => {
                board.table.clock.reminded(seat, self.club_now());
                let mut section = Section::new(NoticeKind::Reminder, say!(reminder));
                let offer = self.show(&mut section, &board, Some(seat));
                self.drafts.tell(&board.players[seat], section, offer, Purpose::News);
                self.db.save_board(&mut board, self.now).await?;
            }
            None => self.db.save_board(&mut board, self.now).await?,
        }
        Ok(())
    }

    /// Whether we have not yet tried to tell a seat that it is their turn, or have failed on a proved mail of theirs
    /// that may be the move.
    pub(super) async fn is_flag_in_doubt(&mut self, board: &Board, seat: Seat) -> Result<bool> {
        let player = &board.players[seat];
        let is_untold = match &player.address {
            Some(address) => self.db.is_turn_mail_untried(address, board.id).await?,
            None => false,
        };
        Ok(is_untold || self.db.has_quarantined_mail(player.id).await?)
    }

    /// Ends the game of a seat that is out of time, and of any who ran out with it, unless the delay may be ours.
    pub(super) async fn call_time(&mut self, board: &mut Board, seat: Seat) -> Result<Option<Vec<Event>>> {
        let late = board.out_of_time_with(seat);
        for &seat in &late {
            if self.is_flag_in_doubt(board, seat).await? {
                self.db.snooze_board(board.id, self.club_now() + WHILE_IN_DOUBT).await?;
                return Ok(None);
            }
        }
        let before = Before::of(board);
        board.time_out(seat);
        let events = late.into_iter().map(|seat| Event::TimedOut { seat }).collect();
        self.conclude(board, before, None, events).await.map(Some)
    }

    /// Ends a vacation, or sends a digest, whichever is due.
    pub async fn attend(&mut self, id: PlayerId) -> Result<()> {
        let mut player = self.db.player(id).await?;
        let is_back = player.vacation.until.take_if(|until| *until <= self.now).is_some();
        let digest_due = player.settings.next_digest.is_some_and(|due| due <= self.now);
        if digest_due {
            player.settings.next_digest = Some(player.settings.next_morning(self.now));
        }
        self.db.save_player(&player).await?;
        if is_back {
            self.adjust_clocks(player.id).await?;
        }
        if is_back || digest_due && player.vacation.until.is_none() {
            self.send_waiting_boards(&player, is_back).await?;
        }
        Ok(())
    }

    async fn send_waiting_boards(&mut self, player: &Player, is_back: bool) -> Result<()> {
        let mut boards = self.boards_by_urgency(player, None).await?;
        boards.retain(|board| board.waits_for(player.id));
        let Some(first) = boards.first() else { return Ok(()) };
        let mut list =
            Section::info(say!(title_digest, count = boards.len()), say!(digest, count = boards.len(), is_back));
        self.tabulate(&mut list, &boards, Some(player));
        list.next.push(say!(how_to_use_list, game = first.kind().about.name, number = first.number));
        list.next.extend(boards_left_out(limits::BOARDS_SHOWN_PER_MAIL, boards.len()));

        let mut digest = Draft { sections: vec![list], ..Draft::default() };
        for board in boards.iter().take(limits::BOARDS_SHOWN_PER_MAIL) {
            let mut section = Section::default();
            let offer = self.show(&mut section, board, board.seat_of(player.id));
            digest.add(section, offer);
        }
        match Envelope::to(player, Purpose::News) {
            Some(envelope) => self.queue(envelope, digest).await,
            None => Ok(()),
        }
    }
}
