//! The long forms that begin with a game's name.

use super::{
    act,
    context::Context,
    order::{Act, BoardName, Command, Login, Misread},
    plain_words::GENTLE_BOT,
    words::{self, bare, keyword, login, number, people, split_ply, wrong_form},
};
use crate::{
    domain::{
        board::{Ranking, Selector},
        commands::{self, COMPUTER, Position},
        handle::may_be_handle,
        limits,
    },
    games,
    rules::{Game, Kind},
    text::{nearest::nearest, phrase::say},
};

pub type Form = (Command, Option<Login>);

pub fn read(words: &[&str], context: Context) -> Result<Form, Misread> {
    match read_form(words, context) {
        Ok(form) if context.among_banter && is_banter(&form, words, context) => Err(Misread::Chatter),
        Err(Misread::Doubtful(why))
            if !context.among_banter && words::game(words).is_some() && !may_be_a_name(words) =>
        {
            Err(Misread::Mistake(why))
        }
        read => read,
    }
}

/// `Morris Smith` is more likely a signature than a command that went wrong.
fn may_be_a_name(words: &[&str]) -> bool {
    let is_capitalised = |word: &&str| word.starts_with(char::is_uppercase) && !word.ends_with(char::is_uppercase);
    let is_verb = |word: &&str| nearest(&keyword(word), commands::names_at(Position::AfterGame)).is_some();
    words.iter().all(is_capitalised) && !words.iter().skip(1).any(is_verb)
}

/// `Go!` and `Go show someone else` have the shape of commands, but name nobody.
fn is_banter((command, login): &Form, words: &[&str], context: Context) -> bool {
    let names_nobody = |who: &[String]| !who.iter().any(|name| context.is_player(name));
    match command {
        Command::AtBoard { .. } | Command::Show(_) => false,
        Command::Help(_) => words.last().is_none_or(|word| keyword(word) != "help"),
        Command::Challenge { who, options, .. } => who.len() > 1 && options.is_empty() && names_nobody(who),
        Command::BoardsOf { who, .. } if !who.is_empty() => names_nobody(who),
        _ => login.as_ref().is_some_and(|login| !context.is_player(&login.handle)),
    }
}

fn read_form(words: &[&str], context: Context) -> Result<Form, Misread> {
    let Some((kind, rest)) = words::game(words) else { return Err(unknown_game(words)) };
    // Options may stand anywhere after the game's name, even before the verb.
    let (leading, rest) = rest.split_at(rest.iter().take_while(|word| is_option(word)).count());
    let Some((verb, arguments)) = rest.split_first() else {
        return Ok((Command::Help(vec![kind.about.name.into()]), None));
    };
    let (verb, arguments) = match number::<i64>(verb) {
        Some(_) => ("move".into(), rest),
        None => (keyword(verb), arguments),
    };
    let arguments = super::spaced_options::joined(&[leading, arguments].concat(), games::sample(kind));
    let arguments = words::as_strs(&arguments);
    let names_a_board = arguments.first().is_some_and(|word| number::<i64>(word).is_some());
    let misread = if names_a_board || arguments.iter().any(|word| word.contains('@')) {
        Misread::Mistake
    } else {
        Misread::Doubtful
    };
    if [Position::AfterGame, Position::InReply].into_iter().all(|position| commands::find(position, &verb).is_none()) {
        let nearest = nearest(&verb, commands::names_at(Position::AfterGame));
        let word = Some(verb)
            .filter(|verb| is_plain_word(verb) && (nearest.is_some() || arguments.is_empty() || names_a_board));
        return Err(misread(say!(unknown_game_command, game = kind.about.name, word, nearest)));
    }
    form(kind, &verb, &arguments, context).ok_or_else(|| misread(wrong_form(&verb, Some(kind))))
}

/// A line such as `atax challenge …`, whose second word shows that the first was meant as a game.
fn unknown_game(words: &[&str]) -> Misread {
    let [first, second, rest @ ..] = words else { return Misread::Chatter };
    let (first, verb) = (keyword(first), keyword(second));
    let game = nearest(&first, games::names());
    let is_verb = commands::find(Position::AfterGame, &verb).is_some()
        || game.is_some() && nearest(&verb, commands::names_at(Position::AfterGame)).is_some();
    if !is_verb || !is_plain_word(&first) || first == "ladder" || commands::find(Position::Anywhere, &first).is_some() {
        return Misread::Chatter;
    }
    let particular = rest.first().is_some_and(|word| number::<i64>(word).is_some() || word.contains('@'));
    let misread = if particular && (game.is_some() || rest.len() >= 4) { Misread::Mistake } else { Misread::Doubtful };
    misread(say!(unknown_game, word = first, nearest = game))
}

pub fn is_plain_word(word: &str) -> bool {
    word.len() <= 20 && word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

pub fn is_option(word: &str) -> bool {
    word.starts_with('-') && word.len() > 1
}

fn form(kind: &'static Kind, verb: &str, words: &[&str], context: Context) -> Option<Form> {
    let (options, plain): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| is_option(word));
    let options = options.into_iter().map(|word| bare(word).to_owned()).collect();
    let signed = |command, words| Some((command, only_login(words)?));
    match (verb, words) {
        ("challenge", _) if !plain.is_empty() => {
            Some((Command::Challenge { kind, who: opponents(&plain, context), options }, None))
        }
        ("seek", _) => signed(Command::Seek { kind, options }, &plain),
        ("ladder", _) => super::ladder_forms::read(kind, words),
        ("unseek", _) => signed(Command::Unseek(kind), words),
        ("accept" | "reject", [] | [_, _]) => {
            signed(Command::Policy { kind, most: (verb == "reject").then_some(0) }, words)
        }
        ("limit", [rest @ .., most]) => {
            signed(Command::Policy { kind, most: Some(number::<usize>(most)?.min(limits::OPEN_BOARDS)) }, rest)
        }
        ("help", []) => Some((Command::Help(vec![kind.about.name.into()]), None)),
        ("standings", []) => Some((Command::Leaders(kind, Ranking::ByPoints), None)),
        ("ratings", []) => Some((Command::Leaders(kind, Ranking::ByRating), None)),
        ("history", []) => Some((Command::History(kind), None)),
        ("games", _) => Some((boards_of(Some(kind), words, false), None)),
        ("show", _) => Some((show(kind, words), None)),
        ("showas", [handle, password, rest @ ..]) if context.is_handle(handle) => {
            Some((show(kind, rest), login(handle, password)))
        }
        ("showas", _) => Some((show(kind, words), None)),
        ("move" | "board", [board, rest @ .., last])
            if number::<i64>(board).is_some()
                && let Some(command) = beyond_the_board(last) =>
        {
            signed(command, rest)
        }
        (_, [board, rest @ ..]) => {
            let (board, from) = split_ply(board);
            let name = BoardName { kind, number: number(board)? };
            let game = games::sample(kind)?;
            let (act, ply, login) = match verb {
                "preview" => (Act::Preview { from, moves: act::move_list(rest, game, verb).ok()? }, None, None),
                _ if from.is_some() => return None,
                _ => at_board(verb, rest, game, context)?,
            };
            Some((Command::AtBoard { name: Some(name), act, ply }, login))
        }
        _ => None,
    }
}

/// `computer` or `the computer` is the gentlest one, unless that is an older handle.
pub fn opponents(words: &[&str], context: Context) -> Vec<String> {
    let mut who = people(words);
    while let Some(at) = who.iter().position(|name| name == COMPUTER && !context.handles.contains(name)) {
        let article = usize::from(at > 0 && who[at - 1] == "the");
        who.splice(at - article..=at, [GENTLE_BOT.to_owned()]);
    }
    who
}

/// The one-word replies that are not about a board.
fn beyond_the_board(word: &str) -> Option<Command> {
    match keyword(word).as_str() {
        "help" => Some(Command::Help(Vec::new())),
        "games" => Some(Command::Games),
        "stop" => Some(Command::Stop),
        _ => None,
    }
}

/// `ID PW`, or nothing.
pub fn only_login(words: &[&str]) -> Option<Option<Login>> {
    match words {
        [] => Some(None),
        [handle, password] => Some(login(handle, password)),
        _ => None,
    }
}

/// What follows `GAME VERB N`. The first word shows if there is a login.
fn at_board(verb: &str, words: &[&str], game: &Game, context: Context) -> Option<(Act, Option<usize>, Option<Login>)> {
    let read = |rest: &[&str]| match verb {
        "move" | "board" => act::read(rest, Some(game)).ok(),
        "subscribe" | "notify" if rest.is_empty() => Some((Act::Watch { every_move: Some(verb == "subscribe") }, None)),
        "unsubscribe" if rest.is_empty() => Some((Act::Watch { every_move: None }, None)),
        _ => act::read(&[&[verb], rest].concat(), Some(game)).ok(),
    };
    match words {
        [handle, password, rest @ ..]
            if context.is_handle(handle)
                && let Some((act, ply)) = read(rest) =>
        {
            Some((act, ply, login(handle, password)))
        }
        // Someone's handle may have become a command, but no other word can be both.
        [handle, _, ..] if may_be_handle(&keyword(handle)) => None,
        _ => read(words).map(|(act, ply)| (act, ply, None)),
    }
}

fn show(kind: &'static Kind, words: &[&str]) -> Command {
    let board = |word: &&str| {
        let (board, ply) = split_ply(word.trim_end_matches(','));
        Some((BoardName { kind, number: number(board)? }, ply))
    };
    match words.iter().map(board).collect::<Option<Vec<_>>>() {
        Some(boards) if !boards.is_empty() => Command::Show(boards),
        _ => boards_of(Some(kind), words, true),
    }
}

pub fn boards_of(kind: Option<&'static Kind>, words: &[&str], drawn: bool) -> Command {
    let (mut who, mut selector) = (Vec::new(), Selector::Active);
    for name in people(words) {
        match name.as_str() {
            "all" => selector = Selector::All,
            "active" => selector = Selector::Active,
            "inactive" => selector = Selector::Inactive,
            "next" => selector = Selector::Next,
            _ => who.push(name),
        }
    }
    Command::BoardsOf { kind, who, selector, drawn }
}
