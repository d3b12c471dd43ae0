//! Mail to the whole club: the operator's own words, a restore, and a change of address.

use anyhow::Result;

use super::{
    drafts::{Draft, Envelope, Purpose},
    lists::boards_left_out,
    transaction::Club,
};
use crate::{
    domain::{
        limits,
        notice::{Comment, NoticeKind, Section},
        player::Player,
        time::{WallTime, stamp},
    },
    text::phrase::{Phrase, say},
};

impl Club<'_> {
    /// Writes to every member, and returns how many. A newcomer never asked for our mail.
    pub async fn tell_everyone(&mut self, text: &str) -> Result<usize> {
        let section = Section {
            comments: vec![Comment { from: None, text: text.into() }],
            ..Section::info(say!(title_announcement), say!(announcement))
        };
        let mut told = 0;
        for id in self.db.people().await? {
            let player = self.db.player(id).await?;
            if let Some(envelope) = Envelope::to(&player, Purpose::News).filter(|_| player.proved) {
                self.queue(envelope, Draft { sections: vec![section.clone()], ..Draft::default() }).await?;
                told += 1;
            }
        }
        Ok(told)
    }

    /// Sends each player one mail with their boards as they stood at `as_of`, and returns how many.
    pub async fn tell_of_restore(&mut self, as_of: WallTime) -> Result<usize> {
        self.restart_turns().await?;
        let mut told = 0;
        for id in self.db.people().await? {
            let player = self.db.player(id).await?;
            if let Some(envelope) = Envelope::to(&player, Purpose::News) {
                let draft = self.with_boards(say!(restored, as_of = stamp(as_of.utc())), &player).await?;
                self.queue(envelope, draft).await?;
                told += 1;
            }
        }
        Ok(told)
    }

    async fn with_boards(&mut self, news: Phrase, player: &Player) -> Result<Draft> {
        let boards = self.boards_by_urgency(player, None).await?;
        let mut opening = Section::info(say!(title_restored), news);
        match &boards[..] {
            [] => {
                opening.news.push(say!(restored_without_boards));
                Ok(Draft { sections: vec![opening], ..Draft::default() })
            }
            [board] => {
                let seat = board.seat_of(player.id);
                if board.is_playing() && seat.is_some_and(|seat| board.is_to_move(seat)) {
                    opening.event = NoticeKind::Turn;
                }
                let question = self.show(&mut opening, board, seat);
                Ok(Draft { sections: vec![opening], question, language: None })
            }
            [first, ..] => {
                self.tabulate(&mut opening, &boards, Some(player));
                opening.next.push(say!(how_to_use_list, game = first.kind().about.name, number = first.number));
                opening.next.extend(boards_left_out(limits::BOARDS_SHOWN_PER_MAIL, boards.len()));
                let mut draft = Draft { sections: vec![opening], ..Draft::default() };
                for board in boards.iter().take(limits::BOARDS_SHOWN_PER_MAIL) {
                    let mut section = Section::default();
                    let offer = self.show(&mut section, board, board.seat_of(player.id));
                    draft.add(section, offer);
                }
                Ok(draft)
            }
        }
    }

    /// Writes again to whomever a board waits for, from our present address. Returns how many letters that makes.
    pub async fn send_turns_again(&mut self) -> Result<usize> {
        self.restart_turns().await?;
        let mut sent = 0;
        for id in self.db.all_open_boards().await? {
            let Some(board) = self.db.board_if_sound(id).await? else { continue };
            for (seat, player) in board.seated().filter(|(_, player)| player.address.is_some()) {
                let event = match () {
                    () if !board.table.seats[seat].accepted => NoticeKind::Invitation,
                    () if board.waits_for(player.id) => NoticeKind::Turn,
                    () if board.offer_to(seat).is_some() => NoticeKind::Info,
                    () => continue,
                };
                let mut section = Section::new(event, say!(new_address, address = self.config.address));
                let offer = self.show(&mut section, &board, Some(seat));
                self.drafts.tell(player, section, offer, Purpose::News);
                sent += 1;
            }
            self.queue_letters().await?;
        }
        Ok(sent)
    }

    async fn restart_turns(&mut self) -> Result<()> {
        for id in self.db.all_open_boards().await? {
            if let Some(mut board) = self.db.board_if_sound(id).await? {
                board.restart_turn(self.club_now());
                self.db.save_board(&mut board, self.now).await?;
            }
        }
        Ok(())
    }
}
