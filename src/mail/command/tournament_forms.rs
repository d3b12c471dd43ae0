//! The commands about tournaments.

use super::{
    context::Context,
    game_forms::{Form, is_option, only_login, opponents},
    order::{Command, Misread, TournamentAct},
    words::{self, bare, keyword, number, wrong_form},
};
use crate::{domain::tournament::is_verb, rules::Kind};

const WORD: &str = "tournament";

/// Whether a line opens like one of these commands. Such a line may be as long as a list of guests.
pub fn is_about_a_tournament(words: &[&str]) -> bool {
    split(words).is_some()
}

/// The name that a line gives, as [`Context::handles`] holds it if there is such a tournament.
pub fn possible_name(words: &[&str]) -> Option<String> {
    let (None, plain, _) = split(words)? else { return None };
    Some(format!("{WORD} {}", name_and_verb(&plain[1..])?.0))
}

/// The name in a word that [`possible_name`] gave.
pub fn tournament_in(word: &str) -> Option<&str> {
    word.strip_prefix(WORD)?.strip_prefix(' ')
}

/// `None` if the line is about something else.
pub fn read(words: &[&str], context: Context) -> Option<Result<Form, Misread>> {
    let (kind, plain, options) = split(words)?;
    let (first, rest) = plain.split_first()?;
    let is_known = possible_name(words).is_some_and(|name| context.handles.contains(&name));
    let is_addressed =
        name_and_verb(rest).is_some_and(|(_, verb, _)| is_verb(&verb) && !context.handles.contains(&verb));
    let form = match (kind, rest) {
        (_, []) if keyword(first) != WORD => Some((Command::Tournaments(kind), None)),
        _ if keyword(first) != WORD => None,
        // `Tournament over!` and `Go tournament next?` are talk.
        (None, []) if !context.among_banter => Some((Command::Help(vec![WORD.into()]), None)),
        (None, [_]) if context.among_banter && !is_known => None,
        (Some(_), [name]) if context.among_banter && options.is_empty() && name.ends_with(['?', '!']) => None,
        (Some(kind), [name, who @ ..]) if who.is_empty() || !is_addressed => {
            let options = options.iter().map(|word| bare(word).to_owned()).collect();
            Some((Command::OpenTournament { kind, name: name_in(name), who: opponents(who, context), options }, None))
        }
        _ if options.is_empty() => about_one(rest, context),
        _ => None,
    };
    let is_meant = is_known || !options.is_empty() || rest.iter().any(|word| word.contains('@'));
    let misread = if is_meant { Misread::Mistake } else { Misread::Doubtful };
    Some(form.ok_or_else(|| misread(wrong_form(WORD, kind))))
}

/// The game, the words from `tournament` or `tournaments` on, and the options.
fn split<'a>(words: &[&'a str]) -> Option<(Option<&'static Kind>, Vec<&'a str>, Vec<&'a str>)> {
    // Every line of every letter comes here, and few have the word.
    let is_the_word = |word: &&str| [WORD, "tournaments"].iter().any(|each| bare(word).eq_ignore_ascii_case(each));
    let at = words.iter().position(is_the_word)?;
    let (kind, rest) =
        if at == 0 { (None, words) } else { words::game(words).map(|(kind, rest)| (Some(kind), rest))? };
    let (options, plain): (Vec<&str>, Vec<&str>) = rest.iter().partition(|word| is_option(word));
    (plain.first() == Some(&words[at])).then_some((kind, plain, options))
}

fn name_in(word: &str) -> String {
    keyword(word).trim_matches(['"', '\'', '“', '”', ',', ':']).to_owned()
}

/// Since no name is a verb, `join spring` is as clear as `spring join`. With no verb, it is `show`.
fn name_and_verb<'a, 'b>(words: &'a [&'b str]) -> Option<(String, String, &'a [&'b str])> {
    match words {
        [verb, name, rest @ ..] if is_verb(&keyword(verb)) => Some((name_in(name), keyword(verb), rest)),
        [name, verb, rest @ ..] => Some((name_in(name), name_in(verb), rest)),
        [name] if !is_verb(&keyword(name)) => Some((name_in(name), "show".into(), &[])),
        _ => None,
    }
}

/// What follows `tournament`.
fn about_one(words: &[&str], context: Context) -> Option<Form> {
    let (name, verb, rest) = name_and_verb(words)?;
    let season = || if let [season] = rest { number(season).map(Some) } else { rest.is_empty().then_some(None) };
    let (act, login) = match (verb.as_str(), &opponents(rest, context)[..]) {
        ("show", _) => (TournamentAct::Show { season: season()? }, None),
        ("export", _) => (TournamentAct::Export { season: season()? }, None),
        ("invite", who) => (TournamentAct::Invite(who.into()), None),
        ("remove", [who]) => (TournamentAct::Remove(who.clone()), None),
        // Two words after one of the rest are a login only if the first is someone's handle.
        _ if rest.first().is_some_and(|word| !context.handles.contains(&keyword(word))) => return None,
        ("join", _) => (TournamentAct::Join, only_login(rest)?),
        ("leave", _) => (TournamentAct::Leave, only_login(rest)?),
        ("start", _) => (TournamentAct::Start, only_login(rest)?),
        ("cancel", _) => (TournamentAct::Cancel, only_login(rest)?),
        ("say", _) => (TournamentAct::Say, only_login(rest)?),
        _ => return None,
    };
    Some((Command::Tournament { name, act }, login))
}
