//! The clocks that wait for a mail, and what the opponents hear of that.

use anyhow::Result;
use chrono::TimeDelta;

use super::{drafts::Purpose, transaction::Club};
use crate::{
    domain::{
        board::{Board, BoardId, Version},
        notice::{NoticeKind, Section},
        player::PlayerId,
        time::ClubTime,
    },
    rules::Seat,
    store::Letter,
    text::phrase::{Phrase, say},
};

/// The positions in which a letter asks its reader to move.
type Turns = [(BoardId, Version)];

impl Club<'_> {
    /// Gives back the time for which a letter waited in our own queue. No limit applies, as the reader had no part in it.
    pub async fn give_back_wait(&mut self, reader: Option<PlayerId>, turns: &Turns, waited: TimeDelta) -> Result<()> {
        for (mut board, seat) in self.boards_awaiting(reader, turns).await? {
            if !board.is_stalled(seat) {
                board.table.clock.give_back(seat, waited);
                self.db.save_board(&mut board, self.now).await?;
            }
        }
        Ok(())
    }

    /// For a letter that has not arrived. Says whether any clock now waits for it.
    pub(super) async fn stop_clocks_for(
        &mut self,
        reader: Option<PlayerId>,
        turns: &Turns,
        from: ClubTime,
    ) -> Result<bool> {
        let mut is_awaited = false;
        for (mut board, seat) in self.boards_awaiting(reader, turns).await? {
            board.stall(seat, from, self.club_now());
            is_awaited |= board.is_stalled(seat);
            self.db.save_board(&mut board, self.now).await?;
        }
        Ok(is_awaited)
    }

    /// Stops a player's clock because we failed on a mail of theirs. Says whether it was running.
    pub async fn hold_clock(&mut self, id: BoardId, player: PlayerId) -> Result<bool> {
        // The board itself may be what we fail on, and then its timer cannot go off either.
        let Some(mut board) = self.db.board_if_sound(id).await? else { return Ok(false) };
        let is_running = |&seat: &Seat| board.table.clock.deadline(seat).is_some();
        let Some(seat) = board.seat_of(player).filter(is_running) else { return Ok(false) };
        board.table.held.push(seat);
        board.run_clock(self.club_now());
        self.db.save_board(&mut board, self.now).await.map(|()| true)
    }

    /// For a letter that the relay has taken after a failure. If it comes back again, so does the time.
    pub async fn restart_clocks_for(&mut self, reader: Option<PlayerId>, turns: &Turns) -> Result<()> {
        for (mut board, seat) in self.boards_awaiting(reader, turns).await? {
            board.end_stall(seat, self.club_now());
            self.db.save_board(&mut board, self.now).await?;
        }
        Ok(())
    }

    /// For a letter that came back after its copy was forgotten: each turn that is still open gets a new one.
    pub(super) async fn write_turns_anew(&mut self, letter: &Letter) -> Result<()> {
        if letter.event.is_some() && !letter.asks_move {
            return Ok(());
        }
        let turns: Vec<_> = letter.positions.iter().filter_map(|&(id, version)| Some((id, version?))).collect();
        for (mut board, seat) in self.boards_awaiting(letter.player_id, &turns).await? {
            if !board.is_stalled(seat) {
                self.write_turn_anew(&mut board, seat, self.heartbeat.club_time_of(letter.created_at)).await?;
            }
        }
        Ok(())
    }

    /// Asks for the move again, and gives back the time since the club time `lost_from`.
    pub(super) async fn write_turn_anew(&mut self, board: &mut Board, seat: Seat, lost_from: ClubTime) -> Result<()> {
        board.stall(seat, lost_from, self.club_now());
        board.end_stall(seat, self.club_now());
        self.tell_one(board, seat, Section::new(NoticeKind::Turn, say!(turn_written_anew)));
        self.db.save_board(board, self.now).await
    }

    /// A stall has lasted long enough for the opponents to wonder, or as long as it may.
    pub(super) async fn check_stall(&mut self, board: &mut Board, seat: Seat) -> Result<()> {
        let (who, timed) = (board.handle(seat).to_owned(), board.table.terms.control.time().is_some());
        match board.stall_ends(seat).filter(|&ends| ends > self.club_now()) {
            Some(ends) => {
                board.note_stall_told(seat);
                let days = ((ends - self.club_now()).num_hours() + 23) / 24;
                self.tell_others(board, seat, &say!(mail_not_arriving, who, timed, days = days.max(1)));
            }
            None => {
                board.end_stall(seat, self.club_now());
                self.tell_others(board, seat, &say!(mail_still_not_arriving, who, timed));
            }
        }
        self.db.save_board(board, self.now).await
    }

    pub(super) async fn tell_of_lost_invitation(&mut self, id: BoardId, invitee: Option<PlayerId>) -> Result<()> {
        if let Some(board) = self.db.board_if_sound(id).await?
            && let Some(seat) = invitee.and_then(|invitee| board.seat_of(invitee))
            && board.is_open_for(seat)
            && !board.table.seats[seat].accepted
        {
            self.tell_others(&board, seat, &say!(invitation_not_delivered, who = board.handle(seat)));
        }
        Ok(())
    }

    /// The boards that are still in these positions with the reader to move, and the reader's seat at each.
    async fn boards_awaiting(&mut self, reader: Option<PlayerId>, turns: &Turns) -> Result<Vec<(Board, Seat)>> {
        let boards = self.db.sound_boards(turns.iter().map(|&(id, _)| id).collect()).await?;
        let awaiting = |board: Board| {
            let seat = board.seat_of(reader?).filter(|seat| board.on_the_clock().contains(seat))?;
            turns.contains(&(board.id, board.version)).then_some((board, seat))
        };
        Ok(boards.into_iter().filter_map(awaiting).collect())
    }

    fn tell_others(&mut self, board: &Board, about: Seat, news: &Phrase) {
        for seat in board.remaining().filter(|&seat| seat != about && board.table.seats[seat].accepted) {
            self.tell_one(board, seat, Section::new(NoticeKind::Info, news.clone()));
        }
    }

    fn tell_one(&mut self, board: &Board, seat: Seat, mut section: Section) {
        let offer = self.show(&mut section, board, Some(seat));
        self.drafts.tell(&board.players[seat], section, offer, Purpose::News);
    }
}
