//! Puts the reader's own words into English, which is all that the other readers know. Only a word that stands where a
//! command or a game would is changed, so handles, passwords and moves stay as they were typed.

use super::{
    denial,
    words::{self, keyword, number},
};
use crate::{
    domain::commands,
    mail::inbound::normalise,
    text::{
        Language,
        vocabulary::{Class, Vocabulary},
    },
};

/// Boards are numbered from here. After a game's name, a smaller number is talk.
const FIRST_BOARD: u32 = 101;

/// The line in English, if it has the shape of a command in the reader's language.
pub fn command(line: &str, language: Language, among_banter: bool) -> Option<String> {
    let vocabulary = Some(language.vocabulary()).filter(|vocabulary| !vocabulary.is_empty())?;
    let line = normalise(line);
    let line = line.trim_start_matches(['¡', '¿']);
    whole(line, vocabulary)
        .or_else(|| after_game(line, vocabulary, among_banter))
        .or_else(|| after_verb(line, vocabulary, among_banter))
        .filter(|english| english != line)
}

/// Talk away from a board, in which a greeting or a wish for a game is looked for.
pub fn wish(line: &str, language: Language) -> String {
    gloss(line, language, &[Class::Command, Class::Part, Class::Talk, Class::Game])
}

/// Talk that may be a yes, or ask for something at a board.
pub fn answer(line: &str, language: Language) -> String {
    gloss(line, language, &[Class::Command, Class::Talk])
}

/// Talk that may mention a move.
pub fn remark(line: &str, language: Language) -> String {
    let glossed = gloss(line, language, &[Class::Talk, Class::Piece]);
    if language.vocabulary().is_empty() {
        return glossed;
    }
    glossed.split(' ').map(|word| if word == "not" { denial::OWN_NOT } else { word }).collect::<Vec<_>>().join(" ")
}

fn gloss(line: &str, language: Language, classes: &[Class]) -> String {
    match language.vocabulary() {
        vocabulary if vocabulary.is_empty() => line.into(),
        vocabulary => vocabulary.gloss(&normalise(line), &|class, english| {
            classes.contains(&class) && (class != Class::Game || is_game(class, english))
        }),
    }
}

/// The question mark stays: `draw?` is an offer, and `yes?` is no answer.
fn whole(line: &str, vocabulary: &Vocabulary) -> Option<String> {
    let (words, mark) = line.strip_suffix('?').map_or((line, ""), |words| (words, "?"));
    Some(format!("{}{mark}", vocabulary.whole(words, &|class, _| class == Class::Command)?))
}

/// The titles of the guides are in the same table.
fn is_game(class: Class, english: &str) -> bool {
    class == Class::Game && matches!(words::game(&english.split(' ').collect::<Vec<_>>()), Some((_, [])))
}

fn after_game(line: &str, vocabulary: &Vocabulary, among_banter: bool) -> Option<String> {
    let in_english = || {
        let typed: Vec<_> = line.split(' ').collect();
        words::game(&typed).map(|(kind, rest)| (kind.about.name, rest.join(" ")))
    };
    let own = vocabulary.opening(line, &is_game).and_then(|(title, rest)| {
        Some((words::game(&title.split(' ').collect::<Vec<_>>())?.0.about.name, rest.to_owned()))
    });
    // The longer name wins, and English where they are as long.
    let (game, rest) = in_english().into_iter().chain(own).min_by_key(|(_, rest)| rest.len())?;
    let (next, others) = rest.split_once(' ').unwrap_or((&rest, ""));
    let is_verb = |class, english: &str| {
        matches!(class, Class::Command | Class::Part)
            && commands::find(commands::Position::AfterGame, english).is_some()
    };
    let rest = match vocabulary.opening(&rest, &is_verb) {
        Some((_, arguments)) if among_banter && opens_with_small_number(arguments) => return None,
        Some((verb, arguments)) => format!("{verb} {arguments}"),
        None if number(next).is_some_and(|board: u32| board >= FIRST_BOARD) => {
            format!("{next} {}", whole(others, vocabulary).as_deref().unwrap_or(others))
        }
        // German `Schach!` is also `check!`.
        None if keyword(&rest).is_empty() && !among_banter || commands::is_reserved(&keyword(next)) => rest.clone(),
        None => return None,
    };
    Some(format!("{game} {rest}").trim_end().into())
}

fn opens_with_small_number(text: &str) -> bool {
    text.split(' ').next().and_then(number::<u32>).is_some_and(|number| number < FIRST_BOARD)
}

fn after_verb(line: &str, vocabulary: &Vocabulary, among_banter: bool) -> Option<String> {
    let in_english = || {
        commands::translated_openings().find_map(|verb| {
            let (start, rest) = line.split_at_checked(verb.len())?;
            Some((verb, rest.strip_prefix(' ')?)).filter(|_| start.eq_ignore_ascii_case(verb))
        })
    };
    let is_verb = |class, english: &str| {
        matches!(class, Class::Command | Class::Part) && commands::translated_openings().any(|verb| verb == english)
    };
    let (own, english) = (vocabulary.opening(line, &is_verb), in_english());
    let (verb, rest) = own.or(english)?;
    let with =
        |parts: &[&str]| vocabulary.gloss(rest, &|class, english| class == Class::Part && parts.contains(&english));
    let rest = match verb {
        "help" | "list" => {
            let is_topic =
                |class, english: &str| is_game(class, english) || matches!(class, Class::Command | Class::Part);
            vocabulary.whole(rest, &is_topic).unwrap_or(rest).into()
        }
        "vacation" => with(&["days", "weeks"]),
        "if" => with(&["if", "then"]),
        // The word for a language also begins sentences.
        "set language" if among_banter && english.is_none() && !is_code(&keyword(rest)) => return None,
        _ => rest.into(),
    };
    Some(format!("{verb} {rest}").trim_end().into())
}

fn is_code(word: &str) -> bool {
    word == "english" || word.split('-').all(|part| part.len() == 2 && part.is_ascii())
}
