//! Coming to a board by the link in a letter. The link makes one move, and the browser that made it may play on.

use anyhow::Result;

use super::{
    actions::{BoardAction, Seen},
    notices::recount,
    refusal::Refusable,
    transaction::{Actor, Club},
    view::{status, terms},
};
use crate::{
    domain::{
        board::{Board, Version},
        token::Token,
    },
    rules::Seat,
    store::Db,
    text::phrase::Phrase,
};

/// The token in a page's address, and the secret that the browser holds for it, if any.
#[derive(Clone)]
pub struct Credentials {
    pub token: Token,
    pub browser: Option<Token>,
}

pub struct LinkAccess {
    pub board: Board,
    /// `None` once the link is used up or out of date, except for the browser that plays on.
    pub seat: Option<Seat>,
    actor: Actor,
    /// The position that the letter showed.
    shown: Version,
    is_used_up: bool,
}

/// What came of an action that was not refused.
pub enum Acted {
    /// If it used the link up, this is the secret by which the browser plays on.
    Done(Option<Token>),
    /// The link is no longer good, or the position is not the one that was seen.
    TooLate,
}

/// What a page says of a board, beside its picture.
pub struct Summary {
    /// Whose turn it is, or how the game ended.
    pub status: Vec<Phrase>,
    /// What has happened, from the reader's own last move on.
    pub news: Vec<Phrase>,
    /// The terms of an invitation, and the deadline.
    pub notes: Vec<Phrase>,
}

impl LinkAccess {
    /// The code of the language of the player whose link it is.
    pub fn language(&self) -> Option<&str> {
        self.actor.player.settings.language.as_deref()
    }

    /// A token lapses as its letter's reply key does: with a reset password, or when the address leaves the player.
    pub async fn find(db: &mut Db, Credentials { token, browser }: &Credentials) -> Result<Option<Self>> {
        let Some(link) = db.play_link(token).await? else { return Ok(None) };
        let owner = db.player_at(&link.address).await?.filter(|owner| {
            Some(owner.id) == link.player_id && link.letter_id > owner.revoked_through && !owner.banned
        });
        let Some(player) = owner else { return Ok(None) };
        let board = db.board(link.board_id).await?;
        let seat = board.seat_of(player.id).filter(|&seat| match &link.browser {
            Some(digest) => browser.as_ref().is_some_and(|secret| secret.digest() == *digest),
            None => is_good(&board, seat, link.version),
        });
        let actor = Actor { player, address: link.address };
        Ok(Some(Self { board, seat, actor, shown: link.version, is_used_up: link.browser.is_some() }))
    }

    /// Whether the visitor may act on the position that they saw. If they do not say, that is the letter's.
    pub fn is_in_time(&self, seen: Option<Version>) -> bool {
        self.seat.is_some() && self.board.ending().is_none() && seen.unwrap_or(self.shown) == self.board.version
    }
}

/// Whether an unused link still stands for its seat. An invitation's outlasts the first moves of the other guests.
fn is_good(board: &Board, seat: Seat, shown: Version) -> bool {
    board.asks(seat) && (board.version == shown || !board.table.seats[seat].accepted)
}

impl Club<'_> {
    pub async fn act_by_link(
        &mut self,
        credentials: &Credentials,
        action: BoardAction<'_>,
        seen: Option<Version>,
        comment: Option<&str>,
    ) -> Refusable<Acted> {
        let access = LinkAccess::find(self.db, credentials).await?.filter(|access| access.is_in_time(seen));
        let Some(LinkAccess { mut board, seat: Some(seat), mut actor, shown, is_used_up }) = access else {
            return Ok(Acted::TooLate);
        };
        let seen = Seen::At(board.version);
        // Only the holder of the address can have the link.
        if !actor.player.proved {
            self.welcome(&mut actor.player, &actor.address).await?;
            board.players[seat] = actor.player.clone();
        }
        self.act(&actor, &mut board, action, seen, comment).await?;
        let uses_it_up = !is_used_up && !is_good(&board, seat, shown);
        let secret = uses_it_up.then(|| Token::random(self.rng));
        if let Some(secret) = &secret {
            self.db.use_up_play_link(&credentials.token, secret).await?;
        }
        Ok(Acted::Done(secret))
    }

    pub fn summary(&self, board: &Board, seat: Option<Seat>) -> Summary {
        let seated = seat.filter(|_| board.ending().is_none());
        let invitation = seated.filter(|&seat| !board.table.seats[seat].accepted).map(|_| terms(board));
        let on_the_clock = seated.filter(|&seat| board.is_playing() && board.is_to_move(seat));
        let deadline = on_the_clock.and_then(|seat| self.time_left(board, seat));
        let notes = invitation.into_iter().chain(deadline).collect();
        let own_last = board.observe(seat).log().iter().rposition(|(by, action)| *by == seat && action.is_ply());
        Summary { status: status(board), news: recount(board, seat, own_last.unwrap_or(0)), notes }
    }
}
