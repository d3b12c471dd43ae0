//! What the page's form sends: a move or some other action, and a comment.

use serde::{Deserialize, Serialize};

use crate::{
    club::{BoardAction, LinkAccess},
    domain::{
        board::{OfferKind, Version},
        limits,
    },
    mail::inbound::{clean, holds_secret, normalise},
    rules::{Meaning, Seat},
    text::phrase::{Phrase, say},
};

/// In bytes. A run of every line on the largest board of dots is shorter.
const LONGEST_MOVE: usize = 1_000;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Submission {
    r#move: String,
    comment: String,
    /// In place of the move.
    action: Option<Action>,
    /// The version of the board that the page showed, and the offer that was open there.
    at: Option<Version>,
    offer: Option<OfferKind>,
    offered_by: Option<Seat>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Accept,
    Decline,
    Draw,
    Undo,
    Quarter,
    Resign,
}

impl Submission {
    pub fn seen(&self) -> Option<Version> {
        self.at
    }

    pub fn typed(&self) -> Result<String, Phrase> {
        let typed = normalise(&self.r#move);
        match typed.len() {
            _ if self.action.is_some() => Ok(String::new()),
            0 => Err(say!(play_no_move)),
            1..=LONGEST_MOVE => Ok(typed),
            _ => Err(say!(play_move_too_long)),
        }
    }

    /// As in a mail, a line that holds a reply key or a token is left out.
    pub fn comment(&self) -> Result<Option<String>, Phrase> {
        let mut lines: Vec<_> =
            self.comment.lines().map(clean).filter(|line| !holds_secret(&normalise(line))).collect();
        lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
        let comment = lines.join("\n").trim().to_owned();
        if comment.chars().count() > limits::COMMENT_CHARACTERS {
            return Err(say!(comment_too_long, most = limits::COMMENT_CHARACTERS));
        }
        Ok(Some(comment).filter(|comment| !comment.is_empty()))
    }

    pub fn action<'a>(&self, typed: &'a str) -> BoardAction<'a> {
        let answer = |yes| BoardAction::Answer { yes, casual: false, offer: self.offered_by.zip(self.offer) };
        match self.action {
            None => BoardAction::Move { typed, ply: None },
            Some(Action::Accept) => answer(true),
            Some(Action::Decline) => answer(false),
            Some(Action::Draw) => BoardAction::Offer(OfferKind::Draw),
            Some(Action::Undo) => BoardAction::Offer(OfferKind::Undo),
            Some(Action::Quarter) => BoardAction::Quarter,
            Some(Action::Resign) => BoardAction::Resign { whole_match: true },
        }
    }

    /// The club's refusals of a move go on to say what to reply, which is no help on a page.
    pub fn explain(&self, refusal: Phrase, LinkAccess { board, seat, .. }: &LinkAccess) -> Phrase {
        let (Ok(typed), None, &Some(seat)) = (self.typed(), self.action, seat) else { return refusal };
        match board.observe(seat).meaning(&typed) {
            _ if !board.is_to_move(seat) => say!(play_not_your_turn, typed),
            Err(error) => say!(play_illegal, typed, why = error.phrase()),
            Ok(Meaning::Likely(action, _)) => say!(play_unsure, typed, notation = action.notation()),
            Ok(_) => refusal,
        }
    }
}
