//! Small readers of words, shared by all the forms.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::order::{Login, Misread, Password};
use crate::{
    domain::{address::Address, commands},
    games,
    rules::Kind,
    text::phrase::say,
};

/// Less the `.` or `!` that a keyboard or a mood adds. Passwords never go through this.
pub fn bare(word: &str) -> &str {
    word.trim_end_matches(['.', '!', '。']).trim_end()
}

/// Less the punctuation on both sides.
pub fn trimmed(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

/// `list` is words parted by spaces.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|each| each == word)
}

/// A word as it is compared with the names of commands.
pub fn keyword(word: &str) -> String {
    bare(word).to_lowercase()
}

pub fn keywords(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| keyword(word)).filter(|word| !word.is_empty()).collect()
}

pub fn as_strs(words: &[String]) -> Vec<&str> {
    words.iter().map(String::as_str).collect()
}

/// `101` or `#101`.
pub fn number<N: std::str::FromStr>(word: &str) -> Option<N> {
    let digits = bare(word).trim_start_matches('#');
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?
}

/// Splits `#N` off the end of a move or a board's number.
pub fn split_ply(text: &str) -> (&str, Option<usize>) {
    match bare(text).rsplit_once('#').map(|(rest, ply)| (rest.trim_end(), ply.parse().ok())) {
        Some((rest, ply @ Some(_))) if !rest.is_empty() => (rest, ply),
        _ => (bare(text), None),
    }
}

pub fn login(handle: &str, password: &str) -> Option<Login> {
    Some(Login { handle: handle.to_lowercase(), password: Password(password.into()) })
}

/// Takes `-as=ID:PW` out of a line.
pub fn take_as_option<'a>(words: &[&'a str]) -> Result<(Vec<&'a str>, Option<Login>), Misread> {
    let (mut rest, mut found) = (Vec::new(), None);
    for &word in words {
        match word.split_once('=') {
            Some((name, value)) if name.starts_with('-') && name.trim_start_matches('-').eq_ignore_ascii_case("as") => {
                let (handle, password) = value.split_once(':').ok_or_else(|| Misread::Mistake(say!(bad_as_option)))?;
                found = login(handle, password);
            }
            _ => rest.push(word),
        }
    }
    Ok((rest, found))
}

/// The game that these words begin with, by name, alias or title, and the words that follow.
pub fn game<'a, 'b>(words: &'a [&'b str]) -> Option<(&'static Kind, &'a [&'b str])> {
    static MOST_WORDS: LazyLock<usize> =
        LazyLock::new(|| games::all().map(|kind| kind.about.title.split(' ').count()).max().unwrap_or(1));
    // Every line of every mail and letter comes through here. A name or an alias goes before a title.
    static BY_NAME: LazyLock<HashMap<String, &Kind>> = LazyLock::new(|| {
        let titles = games::all().map(|kind| (kind.about.title.to_lowercase(), kind));
        titles.chain(games::by_name().map(|(name, kind)| (name.into(), kind))).collect()
    });
    (1..=words.len().min(*MOST_WORDS)).rev().find_map(|length| {
        let (name, rest) = words.split_at(length);
        let name = keyword(&name.join(" "));
        Some((*BY_NAME.get(&name)?, rest))
    })
}

/// A list of handles or addresses, less the punctuation and small words that people put between them.
pub fn people(words: &[&str]) -> Vec<String> {
    // A pasted contact, `Bob Smith <bob@example.org>`, is its address.
    let is_name = |word: &str| word.starts_with(|c: char| c.is_uppercase() || c == '"') && !word.contains(['@', ',']);
    let is_display_name = |at: usize| {
        is_name(words[at]) && words[at..].iter().find(|word| !is_name(word)).is_some_and(|word| word.starts_with('<'))
    };
    let names = (0..words.len())
        .filter(|&at| !is_display_name(at))
        .map(|at| words[at])
        .flat_map(|word| word.split([',', ';']))
        .map(|word| keyword(bare(word).trim_matches(['<', '>'])));
    let names = names.map(|name| name.trim_start_matches("mailto:").trim_start_matches('@').to_owned());
    names.filter(|name| !["", "and", "vs", "&"].contains(&name.as_str())).collect()
}

pub fn addresses(words: &[&str]) -> Option<Vec<Address>> {
    people(words).iter().map(|word| word.parse().ok()).collect()
}

/// The refusal that shows a command's right form. It repeats nothing that was typed.
pub fn wrong_form(command: &str, kind: Option<&Kind>) -> crate::text::phrase::Phrase {
    say!(wrong_form, command, forms = commands::forms(command, kind.map_or("GAME", |kind| kind.about.name)))
}
