//! What a line of mail can ask for.

use std::fmt;

pub use crate::domain::board::BoardName;
use crate::{
    domain::{
        address::Address,
        board::{Branch, OfferKind, Ranking, Selector},
        commands::{self, Position},
        player::Setting,
    },
    rules::Kind,
    text::phrase::Phrase,
};

/// The mark of a draw offer on a score sheet.
pub const DRAW_MARK: &str = "(=)";

/// A line that was understood.
#[derive(Clone, Debug)]
pub struct Order {
    pub command: Command,
    pub login: Option<Login>,
    /// The line in English, which is safe to store and to repeat. There is none if the line held a password.
    pub text: Option<String>,
    /// What `text` was made from, if the reader typed it in their own words.
    pub typed: Option<String>,
    /// The part of the talk that goes with it, in a mail for several boards.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Login {
    pub handle: String,
    pub password: Password,
}

/// It has no `Display`, and `Debug` hides it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Password(pub String);

#[derive(Clone, Debug)]
pub enum Command {
    /// Without a name, it is about the board of the mail replied to. `ply` is the `#N` that guards a move.
    AtBoard {
        name: Option<BoardName>,
        act: Act,
        ply: Option<usize>,
    },
    Challenge {
        kind: &'static Kind,
        who: Vec<String>,
        options: Vec<String>,
    },
    Seek {
        kind: &'static Kind,
        options: Vec<String>,
    },
    Unseek(&'static Kind),
    Ladder(&'static Kind, LadderChange),
    /// The most boards at once at which challenges are still taken.
    Policy {
        kind: &'static Kind,
        most: Option<usize>,
    },

    OpenTournament {
        kind: &'static Kind,
        name: String,
        who: Vec<String>,
        options: Vec<String>,
    },
    Tournament {
        name: String,
        act: TournamentAct,
    },
    /// Those of one game, or all.
    Tournaments(Option<&'static Kind>),

    Help(Vec<String>),
    List(Vec<&'static Kind>),
    Show(Vec<(BoardName, Option<usize>)>),
    /// Without names, the sender's own.
    BoardsOf {
        kind: Option<&'static Kind>,
        who: Vec<String>,
        selector: Selector,
        drawn: bool,
    },
    Games,
    Leaders(&'static Kind, Ranking),
    History(&'static Kind),
    ShowLadder {
        kind: &'static Kind,
        from: Option<u32>,
    },

    Signup {
        handle: String,
        password: Password,
        addresses: Vec<Address>,
    },
    NewPassword {
        password: Password,
        reset: bool,
    },
    ChangeAddress(Vec<Address>),
    Signoff,
    Stop,
    Set(Setting),
    /// `None` ends it.
    Vacation(Option<u32>),
    Block {
        who: String,
        blocked: bool,
    },
    Message(Vec<String>),
    Broadcast,
    Multiple,
}

#[derive(Clone, Debug)]
pub enum LadderChange {
    Join,
    Leave,
    Challenge(String),
}

/// What can be done at one board.
#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    /// As typed.
    Move(String),
    /// A move that the mail only hints at: the one that a `yes` would play, or why there is none.
    Unclear {
        typed: String,
        reading: Result<String, Phrase>,
        /// The mail names it as its move, and does not just talk about it.
        is_stated: bool,
    },
    /// `casual` is for `yes` and `no`, which may be banter.
    Answer {
        yes: bool,
        casual: bool,
    },
    /// A reply to "shall I play this move?" that is neither a yes nor a no.
    VagueAnswer,
    /// `whole_match` says so in words, where a player could mean just one game of a match.
    Resign {
        whole_match: bool,
    },
    Offer(OfferKind),
    Plan(Vec<Vec<Branch>>),
    ClearPlans,
    Queue(String),
    Quarter,
    Rematch,
    Chat,
    /// `None` stops watching.
    Watch {
        every_move: Option<bool>,
    },
    Show(Option<usize>),
    Moves,
    Preview {
        from: Option<usize>,
        moves: Vec<String>,
    },
    Export,
    Review,
}

/// What can be done with one tournament. Without a season, it is the latest.
#[derive(Clone, Debug, PartialEq)]
pub enum TournamentAct {
    Show { season: Option<u32> },
    Export { season: Option<u32> },
    Join,
    Leave,
    Start,
    Cancel,
    Invite(Vec<String>),
    Remove(String),
    Say,
}

/// Why a line is not an order. No phrase here repeats a word that could be a password.
#[derive(Clone, Debug, PartialEq)]
pub enum Misread {
    Chatter,
    /// A bad command where only commands are expected, and banter elsewhere.
    Doubtful(Phrase),
    /// Surely meant as a command.
    Mistake(Phrase),
}

impl Command {
    /// Its entry in the table of commands.
    fn entry(&self) -> (Position, &'static str) {
        use Position::{AfterGame, Anywhere, InReply};
        match self {
            Self::AtBoard { act, .. } => match act {
                Act::Move(_) | Act::Unclear { .. } | Act::VagueAnswer => (InReply, "move"),
                Act::Answer { .. } => (InReply, "accept"),
                Act::Resign { .. } => (InReply, "resign"),
                Act::Offer(OfferKind::Draw) => (InReply, "draw"),
                Act::Offer(OfferKind::Undo) => (InReply, "undo"),
                Act::Plan(_) | Act::ClearPlans => (InReply, "if"),
                Act::Queue(_) => (InReply, "queue"),
                Act::Quarter => (InReply, "quarter"),
                Act::Rematch => (InReply, "rematch"),
                Act::Chat => (InReply, "chat"),
                Act::Watch { .. } => (AfterGame, "subscribe"),
                Act::Show(_) => (InReply, "show"),
                Act::Moves => (InReply, "moves"),
                Act::Preview { .. } => (InReply, "preview"),
                Act::Export => (InReply, "export"),
                Act::Review => (InReply, "review"),
            },
            Self::Challenge { .. } => (AfterGame, "challenge"),
            Self::Seek { .. } => (AfterGame, "seek"),
            Self::Unseek(_) => (AfterGame, "unseek"),
            Self::Policy { .. } => (AfterGame, "limit"),
            Self::Show(_) | Self::BoardsOf { .. } => (AfterGame, "show"),
            Self::Ladder(..) => (AfterGame, "ladder"),
            Self::Leaders(..) | Self::ShowLadder { .. } => (AfterGame, "standings"),
            Self::History(_) => (AfterGame, "history"),
            Self::OpenTournament { .. } => (AfterGame, "tournament"),
            Self::Tournaments(_)
            | Self::Tournament { act: TournamentAct::Show { .. } | TournamentAct::Export { .. }, .. } => {
                (Anywhere, "tournaments")
            }
            Self::Tournament { .. } => (Anywhere, "tournament"),
            Self::Help(_) => (Anywhere, "help"),
            Self::List(_) => (Anywhere, "list"),
            Self::Games => (Anywhere, "games"),
            Self::Signup { .. } => (Anywhere, "signup"),
            Self::NewPassword { .. } => (Anywhere, "reset"),
            Self::ChangeAddress(_) => (Anywhere, "change"),
            Self::Signoff => (Anywhere, "signoff"),
            Self::Stop => (Anywhere, "stop"),
            Self::Set(_) => (Anywhere, "set"),
            Self::Vacation(_) => (Anywhere, "vacation"),
            Self::Block { .. } => (Anywhere, "block"),
            Self::Message(_) => (Anywhere, "message"),
            Self::Broadcast => (Anywhere, "broadcast"),
            Self::Multiple => (Anywhere, "multiple"),
        }
    }

    /// The others change nothing, or ask a question of their own.
    pub fn needs_proof(&self) -> bool {
        let (position, name) = self.entry();
        let is_only_asked = matches!(self, Self::AtBoard { act: Act::Unclear { .. } | Act::VagueAnswer, .. });
        !is_only_asked && commands::find(position, name).is_none_or(|entry| entry.needs_proof)
    }
}

impl Act {
    /// Whether it only looks.
    pub fn is_query(&self) -> bool {
        matches!(self, Self::Show(_) | Self::Moves | Self::Preview { .. } | Self::Export | Self::Review)
    }
}

impl Order {
    /// What a comment alone amounts to.
    pub fn chat() -> Self {
        Self::at_this_board(Act::Chat, "chat")
    }

    pub(super) fn at_this_board(act: Act, text: &str) -> Self {
        Self {
            command: Command::AtBoard { name: None, act, ply: None },
            login: None,
            text: Some(text.into()),
            typed: None,
            note: None,
        }
    }

    /// `Nf3 (=)` is a move and then an offer.
    pub(super) fn with_draw_offer(mut self) -> Vec<Self> {
        let unmarked = |text: &str| text.replace(DRAW_MARK, "").trim_end().to_owned();
        let Command::AtBoard { name, act: Act::Move(typed), .. } = &mut self.command else { return vec![self] };
        if !typed.ends_with(DRAW_MARK) {
            return vec![self];
        }
        *typed = unmarked(typed);
        let command = Command::AtBoard { name: *name, act: Act::Offer(OfferKind::Draw), ply: None };
        let offer = Self { command, text: self.text.as_ref().map(|_| "draw".into()), ..self.clone() };
        self.text = self.text.as_deref().map(unmarked);
        vec![self, offer]
    }

    /// Whether its whole point is to pass the talk on.
    pub(super) fn is_for_talk(&self) -> bool {
        self.is_message() || self.act() == Some(&Act::Chat)
    }

    /// Whether it joins or starts the tournament that the other order opens.
    pub(super) fn follows_opening_of(&self, other: &Self) -> bool {
        matches!((&self.command, &other.command), (
            Command::Tournament { name, act: TournamentAct::Join | TournamentAct::Start },
            Command::OpenTournament { name: opened, .. },
        ) if name == opened)
    }

    /// Whether it takes the rest of the mail as its words.
    pub(super) fn is_message(&self) -> bool {
        matches!(
            self.command,
            Command::Message(_) | Command::Broadcast | Command::Tournament { act: TournamentAct::Say, .. }
        )
    }

    pub fn act(&self) -> Option<&Act> {
        if let Command::AtBoard { act, .. } = &self.command { Some(act) } else { None }
    }

    pub fn is_move(&self) -> bool {
        matches!(self.act(), Some(Act::Move(_)))
    }

    /// Whether a password typed out of habit could have been read as one of a list of names.
    pub fn may_hide_password(&self) -> bool {
        matches!(&self.command, Command::Challenge { who, .. } | Command::BoardsOf { who, .. } | Command::Message(who) if who.len() > 1)
            || matches!(self.command, Command::OpenTournament { .. } | Command::Tournament { .. })
    }

    pub fn holds_password(&self) -> bool {
        self.text.is_none()
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Password(..)")
    }
}
