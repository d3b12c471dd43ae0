//! Whom a comment is for, when one mail has several boards in it. A note goes to a board only where that is certain.

use super::order::{BoardName, Command, Order, TournamentAct};

/// Those who would read a comment that went with a command.
#[derive(Clone, Debug, PartialEq)]
pub enum Audience {
    /// `None` is the board of the mail replied to.
    Board(Option<BoardName>),
    /// Those named in a challenge, or invited to a tournament.
    Invitees(Vec<String>),
    /// A board that a line names in a way that could not be read.
    Unknown,
}

pub enum Notes {
    /// The mail has one audience, which gets all the talk.
    Whole,
    Apart(Vec<(Audience, String)>),
    /// Some of the talk could be for several boards, so none is relayed.
    Uncertain,
}

/// The talk of one paragraph, and the audiences of its commands.
#[derive(Default)]
pub struct Paragraph {
    pub talk: String,
    pub audiences: Vec<Audience>,
}

impl Audience {
    /// `own` is the board of the mail replied to.
    pub fn of(order: &Order, own: Option<BoardName>) -> Option<Self> {
        match &order.command {
            Command::AtBoard { name, act, .. } if !act.is_query() => {
                Some(Self::Board(name.filter(|&name| Some(name) != own)))
            }
            Command::Challenge { who, .. } | Command::OpenTournament { who, .. } => Some(Self::Invitees(who.clone())),
            Command::Tournament { act: TournamentAct::Invite(who), .. } => Some(Self::Invitees(who.clone())),
            _ => None,
        }
    }
}

impl Notes {
    /// `replies_to_board` makes that board's players an audience, though no command may be for them.
    pub fn of(paragraphs: Vec<Paragraph>, replies_to_board: bool) -> Self {
        let own = replies_to_board.then_some(&Audience::Board(None));
        let mut audiences = paragraphs.iter().flat_map(|paragraph| &paragraph.audiences).chain(own);
        let first = audiences.next();
        // `Carol: see you on Friday`, away from any board, may be for a board that no command names.
        let names_a_reader = |paragraph: &Paragraph| {
            paragraph.audiences.is_empty() && paragraph.talk.split_whitespace().next().is_some_and(is_salutation)
        };
        let is_elsewhere = own.is_none() && matches!(first, Some(Audience::Board(Some(_))));
        if audiences.all(|other| Some(other) == first) && !(is_elsewhere && paragraphs.iter().any(names_a_reader)) {
            return Self::Whole;
        }
        let mut notes: Vec<(Audience, String)> = Vec::new();
        for Paragraph { talk, mut audiences } in paragraphs.into_iter().filter(|paragraph| !paragraph.talk.is_empty()) {
            audiences.dedup();
            let Ok([audience]) = <[Audience; 1]>::try_from(audiences) else { return Self::Uncertain };
            match notes.iter_mut().find(|(other, _)| *other == audience) {
                _ if audience == Audience::Unknown => return Self::Uncertain,
                Some((_, earlier)) => *earlier = format!("{earlier}\n\n{talk}"),
                None => notes.push((audience, talk)),
            }
        }
        Self::Apart(notes)
    }
}

fn is_salutation(word: &str) -> bool {
    word.strip_suffix(':').is_some_and(|name| name.len() > 2 && name.chars().all(char::is_alphabetic))
}
