//! Reads one line as one command.

use super::{
    act,
    attempts::is_move_shaped,
    context::Context,
    game_forms, general_forms,
    order::{Command, Misread, Order},
    own_pieces, own_words,
    plain_words::GENTLE_BOT,
    tournament_forms, words,
};
use crate::{
    domain::{commands, limits},
    mail::inbound::normalise,
    text::phrase::say,
};

/// A guest who is pasted from an address book takes several words.
const WORDS_PER_INVITATION: usize = 4 * limits::GUESTS_PER_MAIL;
/// The first names on a line are enough to tell a command from talk.
const NAMES_LOOKED_UP: usize = 2;

/// The words that change this line's meaning if they are handles.
pub fn possible_handles(line: &str) -> Vec<String> {
    let line = normalise(line).to_lowercase();
    let words: Vec<_> = line.split(' ').take(8).map(words::bare).collect();
    if tournament_forms::is_about_a_tournament(&words) {
        let people = words::people(&words[1..]);
        return people.into_iter().chain(tournament_forms::possible_name(&words)).collect();
    }
    let names = match (words::game(&words), words.split_first()) {
        (Some((_, [_verb, names @ ..])), _) => names,
        (_, Some((verb, names))) if commands::is_everyday(verb) => names,
        _ => &[],
    };
    let people = words::people(names).into_iter().enumerate();
    people.filter(|(at, name)| *at < NAMES_LOOKED_UP || name == commands::COMPUTER).map(|(_, name)| name).collect()
}

/// Reads a whole line as one command, in English or in the reader's language. The order's text is English.
pub fn read_line(line: &str, context: Context) -> Result<Order, Misread> {
    let with_figurines = |line: &str| {
        let order = read_english(&own_pieces::with_figurines(line, context.language, context.game?)?, context).ok()?;
        (order.act().is_some() && !order.holds_password()).then_some(order)
    };
    let rewritten = |order: Order| Order { typed: order.text.as_ref().map(|_| normalise(line)), ..order };
    let translated = own_words::command(line, context.language, context.among_banter);
    if let Some(order) = with_figurines(translated.as_deref().unwrap_or(line)) {
        return Ok(rewritten(order));
    }
    let translated = translated.filter(|english| !is_talk(english, context));
    match (read_english(line, context), translated.map(|english| read_english(&english, context).map(rewritten))) {
        (Ok(order), _) if order.is_move() => Ok(order),
        (_, Some(Ok(order))) | (Ok(order), _) => Ok(order),
        (as_typed, None | Some(Err(Misread::Chatter))) => as_typed,
        (_, Some(misread)) => misread,
    }
}

/// The line in English, if it seems meant as a command in the reader's language, whether or not it can be read.
pub fn in_english(line: &str, context: Context) -> Option<String> {
    own_words::command(line, context.language, context.among_banter).filter(|english| !is_talk(english, context))
}

/// Whether a line among comments only begins like a command. The words for commands are everyday words, so what
/// follows them must show what was meant: a player, an option, a number or a move.
fn is_talk(english: &str, context: Context) -> bool {
    let is_argument = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || word.contains('@')
            || is_move_shaped(word, context.game)
            || context.game.is_some_and(|game| game.is_notation(word))
    };
    let is_player = |name: &String| name == GENTLE_BOT || context.is_player(name);
    context.among_banter
        && match read_english(english, context).map(|order| order.command) {
            Ok(Command::Challenge { who, options, .. }) => {
                options.is_empty() && !who.iter().take(NAMES_LOOKED_UP).all(is_player)
            }
            Ok(_) => false,
            Err(_) => english.contains(' ') && !english.split(' ').skip(1).any(is_argument),
        }
}

fn read_english(line: &str, context: Context) -> Result<Order, Misread> {
    let line = normalise(line);
    let words: Vec<_> = line.split_whitespace().take(WORDS_PER_INVITATION + 1).collect();
    let most = match words.len() > limits::WORDS_PER_COMMAND && tournament_forms::is_about_a_tournament(&words) {
        true => WORDS_PER_INVITATION,
        false => limits::WORDS_PER_COMMAND,
    };
    if words.len() > most {
        return Err(Misread::Doubtful(say!(command_too_long, most)));
    }
    let (words, as_login) = words::take_as_option(&words)?;
    let read = match act::read(&words, context.game) {
        Ok((act, ply)) => Ok((Command::AtBoard { name: None, act, ply }, None)),
        Err(Misread::Chatter) if let Some(read) = tournament_forms::read(&words, context) => read,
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
    Ok(Order { command, login, text: (!secret).then_some(line), typed: None, note: None })
}
