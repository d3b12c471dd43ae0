//! Portable Game Notation, as programs write it and as mail programs mangle it.

use super::recorded::{Recorded, Syntax};
use crate::{
    rules::{RecordedStart, labels::is_square},
    text::phrase::{Phrase, say},
};

const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const DOTS: [char; 2] = ['.', '…'];
const RESULTS: [&str; 5] = ["*", "1-0", "0-1", "1/2-1/2", "½-½"];
/// A null move, which is for the rules to refuse.
const NO_MOVE: &str = "--";

#[derive(Debug, PartialEq)]
enum Token<'a> {
    Tag(&'a str, &'a str),
    Number,
    Word(String),
    Open,
    Close,
    Result,
    /// A comment or a judgement.
    Remark,
}

pub fn opens_with_tag(text: &str) -> bool {
    tag_name(text.trim_start()).is_some()
}

/// A position on a line of its own, as in `8/8/4k3/8/8/4K3/4P3/8 w - - 0 1`.
pub fn bare_fen(text: &str) -> Option<&str> {
    let line = text.trim_start().lines().next()?;
    let mut fields = line.split_whitespace();
    let is_rank = |rank: &str| {
        (1..=10).contains(&rank.len()) && rank.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    let has_ranks = fields.next().is_some_and(|men| men.matches('/').count() >= 6 && men.split('/').all(is_rank));
    has_ranks.then_some(line.trim_end())
}

/// One move is not enough: its sender means to play it.
pub fn opens_with_moves(text: &str) -> bool {
    let mut rest = text.trim_start();
    let is_first = rest.starts_with("1.");
    let tokens = std::iter::from_fn(|| next(&mut rest).ok()?);
    let words = tokens.filter(|token| !matches!(token, Token::Number | Token::Remark));
    is_first && words.take(2).filter(|token| matches!(token, Token::Word(word) if is_move_shaped(word))).count() == 2
}

/// Returns the game and what follows it. `among_words` lets a line of prose end a game that has no result.
pub fn read(mut rest: &str, among_words: bool) -> Result<(Recorded, &str), Phrase> {
    let (mut tags, mut moves, mut depth) = (Vec::new(), Vec::new(), 0_usize);
    if let Some(fen) = bare_fen(rest) {
        tags.push(("FEN".into(), fen.into()));
        rest = rest.trim_start().strip_prefix(fen).unwrap_or_default();
    }
    loop {
        let before = rest;
        match next(&mut rest)? {
            None if depth > 0 => return Err(say!(import_cut_short)),
            None => break,
            Some(Token::Open) => depth += 1,
            Some(Token::Close) => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            Some(Token::Tag(..)) if !moves.is_empty() => return Err(say!(import_several_games)),
            Some(Token::Tag(name, value)) => tags.push((name.to_owned(), value.to_owned())),
            Some(Token::Result) => break,
            Some(Token::Word(word)) if among_words && !is_move_shaped(&word) && is_prose(before) => {
                rest = before;
                break;
            }
            Some(Token::Word(word)) => moves.push((None, word)),
            Some(Token::Number | Token::Remark) => {}
        }
    }
    let syntax = if tags.is_empty() { Syntax::Moves } else { Syntax::Pgn };
    Ok((Recorded { syntax, start: RecordedStart { tags, ..RecordedStart::default() }, moves }, rest))
}

/// Whether the next word begins a line, with no numbered move in the line below. A faulty move must not cut a game short.
fn is_prose(text: &str) -> bool {
    let begins_line = text.chars().take_while(|c| c.is_whitespace()).any(|c| c == '\n');
    // Finding the line below for every word of a long line would take quadratic time.
    begins_line && next(&mut text.trim_start().lines().nth(1).unwrap_or_default()) != Ok(Some(Token::Number))
}

fn is_move_shaped(word: &str) -> bool {
    let is_numeric = word.len() >= 3 && word.bytes().all(|byte| byte.is_ascii_digit() || b"-x".contains(&byte));
    word.len() <= 20 && (is_square(word) || is_numeric || word.starts_with("O-O") || word.starts_with("0-0"))
}

/// The name in `[Event "`, and the text after the quotation mark.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?;
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    Some((name, rest.trim_start().strip_prefix(QUOTES)?)).filter(|_| !name.is_empty())
}

/// Takes a token off the front of the text.
fn next<'a>(text: &mut &'a str) -> Result<Option<Token<'a>>, Phrase> {
    let start = text.trim_start();
    let mut letters = start.chars();
    let Some(first) = letters.next() else { return Ok(None) };
    let after_digits = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let (token, rest) = match first {
        '(' => (Token::Open, letters.as_str()),
        ')' => (Token::Close, letters.as_str()),
        '{' => (Token::Remark, start.split_once('}').ok_or_else(|| say!(import_cut_short))?.1),
        ';' | '%' => (Token::Remark, start.trim_start_matches(|c| c != '\n')),
        '$' => (Token::Remark, letters.as_str().trim_start_matches(|c: char| c.is_ascii_digit())),
        '[' if let Some((name, rest)) = tag_name(start) => {
            let mut brackets = rest.match_indices(']').map(|(at, _)| rest.split_at(at));
            let closed = |(value, rest): (&'a str, &'a str)| {
                Some((Token::Tag(name, value.trim_end().strip_suffix(QUOTES)?), rest.strip_prefix(']')?))
            };
            brackets.find_map(closed).ok_or_else(|| say!(import_cut_short))?
        }
        _ if after_digits.starts_with(DOTS) => (Token::Number, after_digits.trim_start_matches(DOTS)),
        _ => {
            let rest = letters.as_str().trim_start_matches(|c: char| !c.is_whitespace() && !"(){;$".contains(c));
            (word(start.strip_suffix(rest).unwrap_or(start)), rest)
        }
    };
    *text = rest;
    Ok(Some(token))
}

fn word(typed: &str) -> Token<'static> {
    let word = typed.trim_end_matches([',', '.', '!', '?']).replace(['‑', '–', '—'], "-");
    match word.as_str() {
        result if RESULTS.contains(&result) => Token::Result,
        "e.p" => Token::Remark,
        sign if sign != NO_MOVE && !sign.contains(char::is_alphanumeric) => Token::Remark,
        _ => Token::Word(word),
    }
}
