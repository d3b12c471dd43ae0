//! What tournaments and ladders share: starting a game between two who have agreed beforehand, and forfeiting one.

use anyhow::Result;

use super::{refusal::Refusable, transaction::Club};
use crate::{
    domain::{
        board::{Board, BoardId, Cause, Competition, Origin, Terms},
        event::{Before, Event},
        player::{Player, PlayerId},
    },
    rules::{Kind, Options, Seat},
    text::phrase::Phrase,
};

pub struct Pairing<'a> {
    pub kind: &'static Kind,
    pub options: &'a Options,
    pub terms: Terms,
    /// By seat.
    pub players: [Player; 2],
    pub competition: Competition,
    /// Why the game is played. Each player's first letter about it says this.
    pub news: Phrase,
    pub announce: Announce<'a>,
}

/// Who gets a letter when a board starts. Whoever must move always does, so that they have one to reply to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Announce<'a> {
    /// For a game that another letter lists.
    ToMover,
    ToBoth,
    /// Both, and this seat in the answer to their mail.
    AskedBy {
        seat: Seat,
        greeting: Option<&'a str>,
    },
}

impl Club<'_> {
    /// Starts the game at once. Whether these two should meet is the caller's business.
    pub(super) async fn start_pairing(&mut self, pairing: Pairing<'_>) -> Refusable<Board> {
        let Pairing { kind, options, terms, players, competition, news, announce } = pairing;
        let mut board = self.start_board(kind, options, terms, players.into(), Origin::Pairing).await?;
        board.table.competition = Some(competition);
        let mut events = vec![Event::Paired { news, is_listed: announce == Announce::ToMover }];
        let mut asked_by = None;
        if let Announce::AskedBy { seat, greeting } = announce {
            asked_by = Some(seat);
            events.extend(greeting.map(|text| Event::Commented { seat, text: text.into() }));
        }
        // Inside the answer about something else, the board could not be answered with a bare move.
        let answering = self.drafts.answering;
        self.drafts.answering = answering.filter(|_| asked_by.is_some());
        let before = Before::unstarted(&board);
        // Boxed, since the end of one game can start the next.
        let concluded = Box::pin(self.conclude(&mut board, before, asked_by, events)).await;
        self.drafts.answering = answering;
        Ok(concluded.map(|_| board)?)
    }

    /// Resigns a game for a player who is leaving. One that is over or damaged is left as it is.
    pub(super) async fn forfeit(&mut self, id: BoardId, player: PlayerId) -> Result<()> {
        let Some(mut board) = self.db.board_if_sound(id).await? else { return Ok(()) };
        let Some(seat) = board.seat_of(player).filter(|&seat| board.is_open_for(seat)) else { return Ok(()) };
        let before = Before::of(&board);
        board.leave(seat, Cause::Resigned { seat });
        // Boxed, since the end of one game can forfeit another.
        Box::pin(self.conclude(&mut board, before, None, vec![Event::Resigned { seat }])).await.map(drop)
    }
}
