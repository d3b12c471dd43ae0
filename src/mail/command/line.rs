//! Reads one line as one command.

use super::{
    act,
    context::Context,
    game_forms, general_forms,
    order::{Command, Misread, Order},
    words,
};
use crate::{
    domain::{commands, limits},
    mail::inbound::normalise,
    text::phrase::say,
};

/// The words that change this line's meaning if they are handles.
pub fn possible_handles(line: &str) -> Vec<String> {
    let line = normalise(line).to_lowercase();
    let words: Vec<_> = line.split(' ').take(8).map(words::bare).collect();
    let names = match (words::game(&words), words.split_first()) {
        (Some((_, [_verb, names @ ..])), _) => names,
        (_, Some((verb, names))) if commands::is_everyday(verb) => names,
        _ => &[],
    };
    let people = words::people(names).into_iter().enumerate();
    people.filter(|(at, name)| *at < 2 || name == commands::COMPUTER).map(|(_, name)| name).collect()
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
