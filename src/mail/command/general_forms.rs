//! The commands that belong to no game: help, accounts, settings and messages.

use super::{
    context::Context,
    game_forms::{Form, boards_of, is_plain_word},
    order::{Command, Misread, Password},
    words::{self, addresses, as_strs, bare, keyword, keywords, login, number, people, wrong_form},
};
use crate::{
    domain::{
        commands::{self, Position},
        limits,
        player::{Setting, Style},
    },
    games,
    text::{
        nearest::nearest,
        phrase::{Phrase, say},
    },
};

const SETTINGS: [&str; 9] =
    ["name", "language", "timezone", "receipts", "digest", "broadcasts", "style", "autoroll", "page"];
const NAME_CHARACTERS: usize = 40;

pub fn read(words: &[&str], context: Context) -> Result<Form, Misread> {
    let Some((first, rest)) = words.split_first() else { return Err(Misread::Chatter) };
    let verb = keyword(first);
    let is_alone = rest.is_empty() && !context.among_banter;
    let verb = commands::meant_by_lone(&verb).filter(|_| is_alone).map_or(verb, String::from);
    let is_player = |word: &str| context.is_player(word);
    if context.among_banter && commands::is_everyday(&verb) && !rest.first().is_some_and(|word| is_player(word)) {
        return Err(Misread::Chatter);
    }
    let doubt = || Misread::Doubtful(wrong_form(&verb, None));
    let command = match (verb.as_str(), rest) {
        ("help", _) => help(rest, context).ok_or(Misread::Chatter)?,
        ("list", _) => Command::List(games_named(rest).map_err(Misread::Doubtful)?),
        ("games", []) => Command::Games,
        ("all", [show, rest @ ..]) if ["show", "games"].contains(&keyword(show).as_str()) => {
            boards_of(None, rest, keyword(show) == "show")
        }
        ("stop" | "unsubscribe", []) => Command::Stop,
        ("multiple", []) => Command::Multiple,
        ("set", [name, value @ ..]) => Command::Set(setting(&keyword(name), value)?),
        ("vacation" | "vacation:", _) => match as_strs(&keywords(rest)).as_slice() {
            ["off"] => Command::Vacation(None),
            ["for", length @ ..] | length => {
                Command::Vacation(Some(days(length).ok_or_else(|| Misread::Doubtful(wrong_form("vacation", None)))?))
            }
        },
        ("block" | "unblock", _) => match people(rest).as_slice() {
            [who] => Command::Block { who: who.clone(), blocked: verb == "block" },
            _ => return Err(doubt()),
        },
        ("message", [handle, password, to @ ..]) if !(to.is_empty() || is_player(handle) && is_player(password)) => {
            return Ok((Command::Message(people(to)), login(handle, password)));
        }
        ("message", [_, ..]) => Command::Message(people(rest)),
        ("broadcast", []) => Command::Broadcast,
        ("broadcast", [handle, password]) => return Ok((Command::Broadcast, login(handle, password))),
        ("signup" | "add" | "change" | "reset" | "signoff" | "delete", _) => return account(&verb, rest),
        (verb, _) if commands::find(Position::Anywhere, verb).is_some() => return Err(doubt()),
        (verb, _) => return Err(unknown(verb, rest)),
    };
    Ok((command, None))
}

/// `10`, `10d`, `10 days`, `2 weeks` or `a week`. A month has no one length.
fn days(words: &[&str]) -> Option<u32> {
    const COUNTS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
    let (count, unit) = match *words {
        [word] => word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len())),
        [count, unit] => (count, unit),
        _ => return None,
    };
    let in_words = (1..).zip(COUNTS).find(|&(_, word)| word == count).map(|(number, _)| number);
    let count: u32 = number(count).or(in_words).or((count == "a").then_some(1))?;
    match unit {
        "" | "d" | "day" | "days" => Some(count),
        "w" | "week" | "weeks" => count.checked_mul(7),
        _ => None,
    }
}

fn unknown(word: &str, rest: &[&str]) -> Misread {
    let known = commands::names(|entry| entry.position != Position::AfterGame).chain(games::names());
    match nearest(word, known).filter(|&nearest| nearest != word && is_plain_word(word)) {
        Some(nearest) => Misread::Doubtful(say!(unknown_command, word, nearest)),
        None if commands::find(Position::AfterGame, word).is_some() => {
            let named = (0..rest.len()).find_map(|at| words::game(&rest[at..]));
            Misread::Doubtful(say!(needs_a_game, word, game = named.map_or("ataxx", |(kind, _)| kind.about.name)))
        }
        None => Misread::Chatter,
    }
}

/// Among comments, `help me` is no request for help.
fn help(words: &[&str], context: Context) -> Option<Command> {
    let topics = match words::game(words) {
        Some((kind, [])) => vec![kind.about.name.into()],
        _ => keywords(words),
    };
    (!context.among_banter || topics.iter().all(|topic| crate::domain::help::page(topic).is_some()))
        .then_some(Command::Help(topics))
}

fn games_named(mut words: &[&str]) -> Result<Vec<&'static crate::rules::Kind>, Phrase> {
    let mut kinds = Vec::new();
    while let Some(first) = words.first() {
        let word = Some(keyword(first)).filter(|word| is_plain_word(word));
        let unknown = || say!(unknown_game, word, nearest = nearest(first, games::names()));
        let (kind, rest) = words::game(words).ok_or_else(unknown)?;
        if kinds.len() == limits::GAMES_PER_LIST {
            return Err(say!(answer_too_long));
        }
        kinds.push(kind);
        words = rest;
    }
    Ok(kinds)
}

fn account(verb: &str, words: &[&str]) -> Result<Form, Misread> {
    let what = words.first().map(|word| keyword(word)).unwrap_or_default();
    let new_password = |word: &str, reset| Command::NewPassword { password: Password(word.into()), reset };
    let form = match (verb, what.as_str(), words) {
        ("signup" | "add", _, [_, password, rest @ ..]) => addresses(rest).map(|addresses| {
            (Command::Signup { handle: what.clone(), password: Password((*password).into()), addresses }, None)
        }),
        ("change", "password", [_, handle, old, new]) => Some((new_password(new, false), login(handle, old))),
        ("change" | "reset", "password", [_, new]) => Some((new_password(new, verb == "reset"), None)),
        ("change", "address", [_, handle, password, rest @ ..]) if !handle.contains('@') => {
            addresses(rest).map(|addresses| (Command::ChangeAddress(addresses), login(handle, password)))
        }
        ("change", "address", [_, rest @ ..]) => {
            addresses(rest).map(|addresses| (Command::ChangeAddress(addresses), None))
        }
        ("signoff" | "delete", _, []) => Some((Command::Signoff, None)),
        ("signoff" | "delete", _, [handle, password]) => Some((Command::Signoff, login(handle, password))),
        _ => None,
    };
    let everyday = ["change", "reset"].contains(&verb) && nearest(&what, ["password", "address"]).is_none();
    form.ok_or_else(|| if everyday { Misread::Doubtful } else { Misread::Mistake }(wrong_form(verb, None)))
}

fn setting(name: &str, words: &[&str]) -> Result<Setting, Misread> {
    let typed = words.join(" ");
    let value = keyword(&typed);
    let switch = |on: &str| (value == on || value == "on" || value == "off").then_some(value != "off");
    let setting = match (name, value.as_str()) {
        ("name", "off" | "none") => Some(Setting::Name(None)),
        ("name", _) => is_name(&typed).then(|| Setting::Name(Some(typed.clone()))),
        ("language", _) => Some(Setting::Language(value.clone())),
        ("timezone", _) => {
            let name = bare(&typed).replace(' ', "_");
            chrono_tz::TZ_VARIANTS
                .into_iter()
                .find(|zone| zone.name().eq_ignore_ascii_case(&name))
                .map(Setting::Timezone)
        }
        ("receipts", _) => switch("on").map(Setting::Receipts),
        ("broadcasts", _) => switch("on").map(Setting::Broadcasts),
        ("autoroll", _) => switch("on").map(Setting::Autoroll),
        ("page", _) => switch("on").map(Setting::Page),
        ("digest", _) => switch("daily").map(Setting::Digest),
        ("style", "rich") => Some(Setting::Style(Style::Rich)),
        ("style", "plain") => Some(Setting::Style(Style::Plain)),
        ("style", "classic") => Some(Setting::Style(Style::Classic)),
        ("style", "spoken") => Some(Setting::Style(Style::Spoken)),
        ("style", _) => None,
        ("password", _) => return Err(Misread::Mistake(wrong_form("change", None))),
        _ => return Err(Misread::Doubtful(say!(unknown_setting, nearest = nearest(name, SETTINGS)))),
    };
    setting.ok_or_else(|| {
        Misread::Mistake(say!(bad_setting, name, zone = zone_like(&value).filter(|_| name == "timezone")))
    })
}

/// A name goes into headers and tables, so it is letters and little else.
fn is_name(text: &str) -> bool {
    let sound = |word: &str| word.trim_end_matches('.').chars().all(|c| c.is_alphanumeric() || "-'’".contains(c));
    (1..=NAME_CHARACTERS).contains(&text.chars().count()) && text.split(' ').all(sound)
}

fn zone_like(typed: &str) -> Option<&'static str> {
    let city = |zone: &str| zone.rsplit('/').next().unwrap_or_default().to_lowercase().replace('_', " ");
    let mut zones = chrono_tz::TZ_VARIANTS.iter().map(|zone| zone.name());
    zones.find(|zone| nearest(&city(typed), [city(zone).as_str()]).is_some())
}
