//! Every command, once. Parsing, suggestions, the hiding of passwords, the choice of handles and the test of the help
//! all read this table. Each name is also the command's topic in `docs/commands.md`.

/// Where a command's name stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// At the start of a line in reply to a board. After a game's name, a board's number follows it.
    InReply,
    /// After a game's name.
    AfterGame,
    /// At the start of any line.
    Anywhere,
}

#[derive(Debug)]
pub struct Entry {
    pub position: Position,
    /// The name and its synonyms.
    pub names: &'static [&'static str],
    /// Everyday words that mean it too, but only alone and not among comments. They are neither suggested nor reserved.
    lone_words: &'static [&'static str],
    /// As a refusal shows them. `COMMAND` stands for the name that was typed, and `GAME` for the game.
    forms: &'static [&'static str],
    /// Words with a meaning among its arguments, which no new handle may be.
    keywords: &'static [&'static str],
    /// What may follow the name of the thing that it is about.
    pub subcommands: &'static [&'static str],
    /// The words that open it, if arguments follow and players may type it in their own language.
    translated_opening: Option<&'static str>,
    /// It changes something and asks no question of its own. At a board, that is true of all but the queries.
    pub needs_proof: bool,
    /// A handle and a password may follow. This is assumed, so that a password after a new command is safe.
    pub takes_login: bool,
    /// It begins a sentence as often as a command, so among comments a player must follow it.
    pub is_everyday: bool,
    /// A reply of one word that nearly spells it is asked about, and not relayed.
    pub is_often_misspelt: bool,
    /// With moves or a number after it, a line that cannot be read is a failed command and no comment.
    pub takes_arguments: bool,
}

use Position::{AfterGame, Anywhere, InReply};

/// What a newcomer calls a computer player.
pub const COMPUTER: &str = "computer";

/// Of two names that are equally near a misspelt word, the earlier is suggested.
#[rustfmt::skip]
static COMMANDS: &[Entry] = &[
    entry(Anywhere, &["help"]).translated().without_proof().often_misspelt(),
    entry(Anywhere, &["list"]).translated().without_proof().lone_words(&["bots", "engines", "opponents"]),
    entry(Anywhere, &["games"]).without_proof().forms(&["games"]),
    entry(Anywhere, &["all"]).without_proof().forms(&["all show WHO"]),
    entry(Anywhere, &["signup"]).without_proof().forms(&["signup ID PW [ADDRESS...]"]),
    entry(Anywhere, &["add"]).without_proof().everyday().forms(&["add ID PW [ADDRESS...]"]),
    entry(Anywhere, &["change"]).keywords(&["password", "address"])
        .forms(&["change password ID OLD NEW", "change address [ID PW] ADDRESS..."]),
    entry(Anywhere, &["reset"]).without_proof().forms(&["reset password NEW"]),
    entry(Anywhere, &["signoff"]).without_proof().forms(&["signoff [ID PW]"]),
    entry(Anywhere, &["delete"]).without_proof().everyday().forms(&["delete [ID PW]"]),
    entry(Anywhere, &["stop"]).without_proof().forms(&["stop"]),
    entry(Anywhere, &["unsubscribe"]).without_proof(),
    entry(Anywhere, &["set"]).translated_as("set language").forms(&["set SETTING VALUE"]),
    entry(Anywhere, &["vacation"]).translated().keywords(&["off"]).forms(&["vacation DAYS", "vacation off"]),
    entry(Anywhere, &["block", "unblock"]).everyday().forms(&["COMMAND WHO"]),
    entry(Anywhere, &["message"]).translated().everyday().forms(&["message [ID PW] WHO..."]),
    entry(Anywhere, &["broadcast"]).everyday().forms(&["broadcast [ID PW]"]),
    entry(Anywhere, &["multiple"]).without_proof().forms(&["multiple"]),
    entry(Anywhere, &["tournament"]).forms(&[
        "tournament NAME [join|leave|export]", "tournament NAME start|cancel|say|invite WHO...|remove WHO",
    ]).subcommands(&["join", "leave", "start", "cancel", "invite", "remove", "say", "show", "export"]),
    entry(Anywhere, &["tournaments"]).without_proof().forms(&["tournaments"]),

    entry(InReply, &["accept"]).often_misspelt(),
    entry(InReply, &["yes"]),
    entry(InReply, &["decline"]).often_misspelt(),
    entry(InReply, &["reject", "no"]),
    entry(InReply, &["resign"]).often_misspelt().with_arguments(),
    entry(InReply, &["draw"]).often_misspelt().with_arguments(),
    entry(InReply, &["propose"]),
    entry(InReply, &["undo"]).often_misspelt().with_arguments(),
    entry(InReply, &["show"]).without_proof().often_misspelt().with_arguments(),
    entry(InReply, &["moves"]).without_proof().with_arguments(),
    entry(InReply, &["preview"]).translated().without_proof().often_misspelt().with_arguments()
        .forms(&["preview MOVE..."]),
    entry(InReply, &["if"]).translated().keywords(&["then", "none"])
        .forms(&["if THEIR-MOVE then YOUR-MOVE", "if any then YOUR-MOVE", "if none"]),
    entry(InReply, &["queue"]).translated().with_arguments().forms(&["queue MOVE"]),
    entry(InReply, &["quarter", "rematch"]).often_misspelt().with_arguments(),
    entry(InReply, &["export"]).without_proof().often_misspelt().with_arguments(),
    entry(InReply, &["review"]),
    entry(InReply, &["chat"]),
    entry(InReply, &["move", "play", "pass", "swap"]).keywords(&["to"]),

    entry(AfterGame, &["challenge"]).without_proof().without_login().keywords(&["and", "vs", "bot", COMPUTER])
        .forms(&["GAME challenge WHO [OPTIONS]"]),
    entry(AfterGame, &["move"]).forms(&["GAME move BOARD [ID PW] MOVE"]),
    // It does take a login, but our own subjects have this word too, and a board's number gives a login away anyway.
    entry(AfterGame, &["board"]).without_login().forms(&["GAME board BOARD [ID PW] MOVE"]),
    entry(AfterGame, &["resign", "swap", "chat"]),
    entry(AfterGame, &["queue"]).forms(&["GAME queue BOARD [ID PW] MOVE"]),
    entry(AfterGame, &["show"]).without_proof().without_login().keywords(&["active", "inactive", "next"]),
    entry(AfterGame, &["showas"]).without_proof(),
    entry(AfterGame, &["games"]).without_proof().without_login(),
    entry(AfterGame, &["preview"]).without_proof().without_login().forms(&["GAME preview BOARD MOVE..."]),
    entry(AfterGame, &["help", "standings", "ratings", "history"]).without_proof().without_login().forms(&["GAME COMMAND"]),
    entry(AfterGame, &["subscribe", "unsubscribe", "notify"]),
    entry(AfterGame, &["accept", "reject"]).forms(&["GAME COMMAND [ID PW]"]),
    entry(AfterGame, &["limit"]).forms(&["GAME limit [ID PW] NUMBER"]),
    entry(AfterGame, &["seek"]).forms(&["GAME seek [ID PW] [OPTIONS]"]),
    entry(AfterGame, &["ladder"])
        .forms(&["GAME ladder [PLACE]", "GAME ladder join", "GAME ladder leave", "GAME ladder challenge WHO"]),
    entry(AfterGame, &["unseek"]).forms(&["GAME unseek"]),
    entry(AfterGame, &["tournament"]).without_login().forms(&["GAME tournament NAME [WHO...] [OPTIONS]"]),
];

/// The form of a command that the table gives none for.
const AT_A_BOARD: &str = "GAME COMMAND BOARD [ID PW]";

pub fn find(position: Position, name: &str) -> Option<&'static Entry> {
    COMMANDS.iter().find(|entry| entry.position == position && entry.names.contains(&name))
}

/// The command that a word means when it stands alone, if it is not itself a command's name.
pub fn meant_by_lone(word: &str) -> Option<&'static str> {
    COMMANDS.iter().find(|entry| entry.lone_words.contains(&word)).map(|entry| entry.names[0])
}

/// The names of the commands that pass a test.
pub fn names(is_wanted: impl Fn(&Entry) -> bool) -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().filter(move |entry| is_wanted(entry)).flat_map(|entry| entry.names).copied()
}

pub fn names_at(position: Position) -> impl Iterator<Item = &'static str> {
    names(move |entry| entry.position == position)
}

pub fn all_names() -> impl Iterator<Item = &'static str> {
    names(|_| true)
}

pub fn translated_openings() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().filter_map(|entry| entry.translated_opening)
}

pub fn is_everyday(name: &str) -> bool {
    find(Anywhere, name).is_some_and(|entry| entry.is_everyday)
}

/// Whether a word is a command, or means something in one.
pub fn is_reserved(word: &str) -> bool {
    COMMANDS.iter().any(|entry| entry.names.contains(&word) || entry.keywords.contains(&word))
}

/// The ways to write a command, for a game or for `GAME`.
pub fn forms(name: &str, game: &str) -> Vec<String> {
    let entries = COMMANDS.iter().filter(|entry| entry.names.contains(&name));
    let mut forms: Vec<_> = entries.flat_map(|entry| entry.forms).copied().collect();
    if forms.is_empty() {
        forms.push(AT_A_BOARD);
    }
    forms.into_iter().map(|form| form.replace("COMMAND", name).replace("GAME", game)).collect()
}

const fn entry(position: Position, names: &'static [&'static str]) -> Entry {
    Entry {
        position,
        names,
        lone_words: &[],
        forms: &[],
        keywords: &[],
        subcommands: &[],
        translated_opening: None,
        needs_proof: true,
        takes_login: true,
        is_everyday: false,
        is_often_misspelt: false,
        takes_arguments: false,
    }
}

impl Entry {
    const fn forms(self, forms: &'static [&'static str]) -> Self {
        Self { forms, ..self }
    }

    const fn lone_words(self, lone_words: &'static [&'static str]) -> Self {
        Self { lone_words, ..self }
    }

    const fn keywords(self, keywords: &'static [&'static str]) -> Self {
        Self { keywords, ..self }
    }

    const fn subcommands(self, subcommands: &'static [&'static str]) -> Self {
        Self { subcommands, ..self }
    }

    const fn translated(self) -> Self {
        Self { translated_opening: Some(self.names[0]), ..self }
    }

    const fn translated_as(self, opening: &'static str) -> Self {
        Self { translated_opening: Some(opening), ..self }
    }

    const fn without_proof(self) -> Self {
        Self { needs_proof: false, ..self }
    }

    const fn without_login(self) -> Self {
        Self { takes_login: false, ..self }
    }

    const fn everyday(self) -> Self {
        Self { is_everyday: true, ..self }
    }

    const fn often_misspelt(self) -> Self {
        Self { is_often_misspelt: true, ..self }
    }

    const fn with_arguments(self) -> Self {
        Self { takes_arguments: true, ..self }
    }
}
