//! From typed lines to typed commands. No I/O, and no guessing.

mod act;
mod agreement;
mod attempts;
mod body;
mod game_forms;
mod general_forms;
mod handle;
#[cfg(test)]
mod intent_tests;
mod joining;
mod mentions;
mod notes;
mod request;
mod secrecy;
mod subject;
#[cfg(test)]
mod tests;
mod words;

use std::{collections::HashSet, fmt};

pub use attempts::safe_to_repeat;
pub use handle::{handle_for, is_handle};
pub use mentions::ambiguity;
pub use request::{Asked, Occasion, Request, Turn};
pub use secrecy::{mail_may_hold_password, may_hold_password};
pub use subject::board_in_subject;

use crate::{
    address::Address,
    board::{Branch, Ranking, Wish},
    inbound::normalise,
    limits,
    phrase::{Phrase, say},
    player::Style,
    rules::{Game, Kind},
};

/// A line that was understood.
#[derive(Clone, Debug)]
pub struct Order {
    pub command: Command,
    pub login: Option<Login>,
    /// The line as typed, which is safe to store and to repeat. There is none if the line held a password.
    pub text: Option<String>,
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
    /// The most boards at once at which challenges are still taken.
    Policy {
        kind: &'static Kind,
        most: Option<usize>,
    },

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

#[derive(Clone, Copy, Debug)]
pub struct BoardName {
    pub kind: &'static Kind,
    pub number: i64,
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
    },
    /// `casual` is for `yes` and `no`, which may be banter.
    Answer {
        yes: bool,
        casual: bool,
    },
    /// `whole_match` says so in words, where a player could mean just one game of a match.
    Resign {
        whole_match: bool,
    },
    Offer(Wish),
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    All,
    Active,
    Inactive,
    /// The boards where it is the player's turn.
    Next,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Name(Option<String>),
    Timezone(chrono_tz::Tz),
    Receipts(bool),
    Digest(bool),
    Broadcasts(bool),
    Style(Style),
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

/// What reading a line depends on.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The game of the board that the mail is about.
    pub game: Option<&'a Game>,
    /// Which of [`Request::words_to_look_up`] are handles.
    pub handles: &'a HashSet<String>,
    /// The line stands among comments, where `delete that one` is not a command.
    pub among_banter: bool,
}

impl Context<'_> {
    /// Whether a word is a handle or a whole address.
    fn is_player(&self, word: &str) -> bool {
        let word = words::keyword(word);
        self.handles.contains(&word)
            || word == "bot"
            || word.split_once('@').is_some_and(|(_, domain)| domain.contains('.'))
    }
}

/// The name of every command.
pub fn verbs() -> impl Iterator<Item = &'static str> {
    [act::VERBS, game_forms::VERBS, general_forms::VERBS].into_iter().flatten().copied()
}

/// The words that change this line's meaning if they are handles.
pub fn possible_handles(line: &str) -> Vec<String> {
    let line = normalise(line).to_lowercase();
    let words: Vec<_> = line.split(' ').take(8).map(words::bare).collect();
    let names = match (words::game(&words), words.split_first()) {
        (Some((_, [_verb, names @ ..])), _) => names,
        (_, Some((verb, names))) if general_forms::EVERYDAY.contains(verb) => names,
        _ => &[],
    };
    words::people(names).into_iter().take(2).collect()
}

/// Reads a whole line as one command.
pub fn read_line(line: &str, context: Context) -> Result<Order, Misread> {
    let line = normalise(line);
    let words: Vec<_> = line.split_whitespace().take(limits::WORDS_PER_COMMAND + 1).collect();
    if words.len() > limits::WORDS_PER_COMMAND {
        return Err(Misread::Doubtful(say!(command_too_long, most = limits::WORDS_PER_COMMAND)));
    }
    let (words, as_login) = words::take_as_option(&words)?;
    let read = match act::read(&words, context.game) {
        Ok((act, ply)) => Ok((Command::AtBoard { name: None, act, ply }, None)),
        Err(Misread::Chatter) => game_forms::read(&words, context).or_else(|misread| match misread {
            Misread::Chatter => general_forms::read(&words, context),
            other => Err(other),
        }),
        Err(other) => Err(other),
    };
    let (command, login) = read.map_err(|misread| match misread {
        Misread::Chatter if as_login.is_some() => Misread::Mistake(say!(not_understood)),
        Misread::Doubtful(why) if as_login.is_some() => Misread::Mistake(why),
        other => other,
    })?;
    let login = login.or(as_login);
    let secret = login.is_some() || matches!(command, Command::Signup { .. } | Command::NewPassword { .. });
    Ok(Order { command, login, text: (!secret).then_some(line), note: None })
}

impl Act {
    /// Whether it only looks.
    pub fn is_query(&self) -> bool {
        matches!(self, Self::Show(_) | Self::Moves | Self::Preview { .. } | Self::Export)
    }
}

impl Order {
    /// What a comment alone amounts to.
    pub fn chat() -> Self {
        Self::at_this_board(Act::Chat, "chat")
    }

    fn at_this_board(act: Act, text: &str) -> Self {
        Self {
            command: Command::AtBoard { name: None, act, ply: None },
            login: None,
            text: Some(text.into()),
            note: None,
        }
    }

    /// `Nf3 (=)` is a move and then an offer.
    fn with_draw_offer(mut self) -> Vec<Self> {
        let unmarked = |text: &str| text.replace(act::DRAW_MARK, "").trim_end().to_owned();
        let Command::AtBoard { name, act: Act::Move(typed), .. } = &mut self.command else { return vec![self] };
        if !typed.ends_with(act::DRAW_MARK) {
            return vec![self];
        }
        *typed = unmarked(typed);
        let command = Command::AtBoard { name: *name, act: Act::Offer(Wish::Draw), ply: None };
        let offer = Self { command, text: self.text.as_ref().map(|_| "draw".into()), ..self.clone() };
        self.text = self.text.as_deref().map(unmarked);
        vec![self, offer]
    }

    /// Whether its whole point is to pass the talk on.
    fn is_for_talk(&self) -> bool {
        matches!(self.command, Command::AtBoard { act: Act::Chat, .. } | Command::Message(_) | Command::Broadcast)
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
    }

    pub fn holds_password(&self) -> bool {
        self.text.is_none()
    }
}

impl PartialEq for BoardName {
    fn eq(&self, other: &Self) -> bool {
        (self.kind.about.name, self.number) == (other.kind.about.name, other.number)
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Password(..)")
    }
}
