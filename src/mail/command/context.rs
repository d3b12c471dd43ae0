//! What the meaning of a mail depends on, beyond its words.

use std::collections::HashSet;

use super::{order::BoardName, words};
use crate::{domain::handle::may_be_handle, rules::Game, text::Language};

/// What reading a line depends on.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The game of the board that the mail is about.
    pub game: Option<&'a Game>,
    /// Which of the words that might be handles are handles. A tournament that exists is here as `tournament NAME`.
    pub handles: &'a HashSet<String>,
    /// The line stands among comments, where `delete that one` is not a command.
    pub among_banter: bool,
    /// The reader's, whose words count beside the English ones.
    pub language: Language,
}

impl Context<'_> {
    /// Whether a word is someone's handle, or a slip for one. A handle may be older than a game or command of its name.
    pub(super) fn is_handle(&self, word: &str) -> bool {
        let word = words::keyword(word);
        self.handles.contains(&word) || may_be_handle(&word)
    }

    /// Whether a word is a handle or a whole address.
    pub(super) fn is_player(&self, word: &str) -> bool {
        let word = words::keyword(word);
        self.handles.contains(&word)
            || word == "bot"
            || word.split_once('@').is_some_and(|(_, domain)| domain.contains('.'))
    }
}

/// What a mail is in answer to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Occasion {
    pub is_reply: bool,
    pub board: Option<BoardName>,
    /// Another name that still means that board, as `draughts 101` may mean `checkers 101`.
    pub former_name: Option<BoardName>,
    pub asked: Asked,
    pub turn: Turn,
}

/// What a `yes` or a `no` would answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Asked {
    #[default]
    Nothing,
    /// A move accepts it too, so the two agree.
    Invitation,
    /// Whether to play a move. Talk in reply to that is meant for us, and not for the opponent.
    Move,
    /// Whether to carry out some other command of the sender's.
    Command,
    Question,
}

/// Who is to move on the board that the mail is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turn {
    Sender,
    #[default]
    Other,
    GameOver,
}
