//! Undoes what keyboards and editors do to a line, and finds what they may have hidden in it.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::limits;
use crate::domain::{key::Key, token::Token};

/// A line as commands are read from it: NFKC, plain dashes, single spaces, nothing invisible, and no link that an
/// editor added to an address. Case is kept.
pub fn normalise(line: &str) -> String {
    let plain = if is_plain(line) { line.into() } else { Cow::Owned(compatible(line)) };
    let mut spaced = String::with_capacity(plain.len());
    for word in plain.split_whitespace() {
        spaced.extend([if spaced.is_empty() { "" } else { " " }, word]);
    }
    if spaced.contains('<') { without_mailto(&spaced) } else { spaced }
}

/// Most lines are, and each passes through here several times.
fn is_plain(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

fn compatible(line: &str) -> String {
    line.chars().filter_map(shown).nfkc().map(|c| if is_dash(c) { '-' } else { c }).collect()
}

/// A line as it was typed: trimmed, less control and invisible characters. Joiners stay where they shape a script or
/// an emoji.
pub fn clean(line: &str) -> String {
    if is_plain(line) {
        return line.trim().to_owned();
    }
    let mut kept = String::with_capacity(line.len());
    for c in line.chars() {
        let shapes = matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe0f}')
            && kept.ends_with(|last: char| !last.is_ascii() && !last.is_whitespace());
        kept.extend(if shapes { Some(c) } else { shown(c) });
    }
    kept.trim().to_owned()
}

/// The letters and digits alone, in lower case: what is left of a text however it is wrapped, marked or styled.
pub fn gist(text: &str) -> String {
    let mut gist = String::with_capacity(text.len());
    for c in text.chars().filter(|c| c.is_alphanumeric()) {
        if c.is_ascii() { gist.push(c.to_ascii_lowercase()) } else { gist.extend(c.to_lowercase()) }
    }
    gist
}

/// As much of a text as is searched.
pub fn searched(text: &str) -> &str {
    text.split_at(text.floor_char_boundary(limits::SEARCHED_BYTES)).0
}

/// Also finds a key with no space around it, as in a link's `%2Btp…`.
pub fn glued_keys(text: &str) -> impl Iterator<Item = Key> {
    text.match_indices(['t', 'T']).filter_map(|(at, _)| Key::parse(text.get(at..at + Key::LENGTH)?))
}

pub fn holds_key(text: &str) -> bool {
    glued_keys(text).next().is_some()
}

/// Whether there is a reply key or the token of a link, neither of which is ever passed on.
pub fn holds_secret(text: &str) -> bool {
    holds_key(text) || Token::is_in(text)
}

fn shown(c: char) -> Option<char> {
    match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{3164}' | '\u{ffa0}' => None,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' => None,
        '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{fff9}'..='\u{fffc}' | '\u{e0000}'..='\u{e01ef}' => None,
        _ => (!c.is_control()).then_some(c),
    }
}

fn is_dash(c: char) -> bool {
    matches!(c, '\u{2010}'..='\u{2015}' | '\u{2043}' | '\u{2212}' | '\u{2e3a}' | '\u{2e3b}')
}

/// `bob@example.org <mailto:bob@example.org>` becomes `bob@example.org`.
fn without_mailto(line: &str) -> String {
    let mut pieces = line.split("<mailto:");
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let before = kept.trim_end().len();
        let repeats = |address: &str| {
            let shown = before.checked_sub(address.len()).and_then(|start| kept.get(start..before));
            address.contains('@') && shown.is_some_and(|shown| shown.eq_ignore_ascii_case(address))
        };
        match piece.split_once('>') {
            Some((address, rest)) if repeats(&address.replace("%2B", "+").replace("%2b", "+")) => {
                kept.truncate(before);
                kept.push_str(rest);
            }
            _ => kept.extend(["<mailto:", piece]),
        }
    }
    kept
}
