//! What clients put above a quote: an attribution, a block of headers or a titled rule. Known by shape, not language.

use super::phrases;
use crate::{domain::address::Address, mail::inbound::row::Row};

const LONGEST_ROW: usize = 600;
const RULE_SIGNS: [char; 9] = ['-', '_', '=', '*', '~', '─', '━', '═', ' '];
/// Below any width at which clients wrap.
pub const NARROWEST_WRAP: usize = 64;

/// How many rows the heading at the start of `rows` takes, if there is one. What follows a block of headers is all
/// quote, so its first row stands for it.
pub fn length(rows: &[Row], own: &Address) -> Option<usize> {
    let first = rows.first()?;
    let may_be = || first.shape.contains([':', '@']) || first.shape.contains(char::is_numeric);
    if !is_titled_rule(&first.shape) && (first.shape.len() > LONGEST_ROW || !may_be()) {
        return None;
    }
    if is_titled_rule(&first.shape) || is_header_block(rows) {
        return Some(1);
    }
    let names_us = || names_us(&first.shape, own) && (has_bracketed_address(&first.shape) || label(first).is_some());
    wrapped_attribution(rows).or_else(|| (is_attribution(&first.shape) || names_us()).then_some(1))
}

/// `On 25 Dec 2026 at 09:15, Turnpost <games@example.org> wrote:`, with or without date, address, verb or colon.
pub fn is_attribution(shape: &str) -> bool {
    if shape.len() > LONGEST_ROW {
        return false;
    }
    let (year, time, bracketed) = (has_date(shape), has_time(shape), has_bracketed_address(shape));
    let (address, verb) = (has_address(shape), || phrases::says_wrote(shape));
    if shape.ends_with(':') {
        bracketed || year && time || (year || time) && address || (year || time || address) && verb()
    } else {
        year && time && bracketed || (year && time || bracketed) && verb()
    }
}

fn wrapped_attribution(rows: &[Row]) -> Option<usize> {
    let first = &rows.first()?.shape;
    if first.ends_with(':') || !(has_date(first) || has_bracketed_address(first)) {
        return None;
    }
    let mut joined = first.clone();
    for (above, pair) in rows.windows(2).take(3).enumerate() {
        let [last, next] = pair else { break };
        let goes_on = last.may_wrap_into(next, NARROWEST_WRAP)
            || last.shape.ends_with(['<', '(', ','])
            || next.shape.starts_with('<')
            || next.shape.ends_with(':') && (above == 0 || last.shape.ends_with('>'));
        // A row that is a dated attribution by itself owes nothing to a date typed above it.
        let stands_alone = has_date(first) && has_date(&next.shape) && !has_address(first);
        if next.is_blank() || next.is_quoted() || !goes_on || stands_alone {
            break;
        }
        joined = format!("{joined} {}", next.shape);
        if joined.ends_with(':') {
            return is_attribution(&joined).then_some(above + 2);
        }
    }
    None
}

/// Three `Label: value` rows or more with an address or a date among them, or two with both.
fn is_header_block(rows: &[Row]) -> bool {
    if rows.first().and_then(label).is_none() {
        return false;
    }
    let (mut labels, mut skipped, mut address, mut date, mut time) = (0, 0, false, false, false);
    for row in rows.iter().take(12).take_while(|row| !row.is_quoted() && row.shape.len() <= LONGEST_ROW) {
        let value = label(row);
        // One row may be blank, or the wrapped end of a value.
        skipped = if value.is_some() { 0 } else { skipped + 1 };
        let is_wrapped = row.is_blank() || has_address(&row.shape) || has_time(&row.shape);
        if skipped > 1 || value.is_none() && !is_wrapped {
            break;
        }
        // `PS: good luck` above a block is no part of it. Nor, to be safe, is a first header with neither address nor date.
        if labels == 1 && !address && !(date && time) && (row.is_blank() || value.is_some_and(has_bracketed_address)) {
            return false;
        }
        labels += usize::from(value.is_some());
        address |= has_address(&row.shape);
        date |= has_date(&row.shape);
        time |= has_time(&row.shape);
    }
    labels >= 3 && (address || date && time) || labels == 2 && address && date
}

/// The value of a `Label: value` row.
pub fn label(row: &Row) -> Option<&str> {
    let (name, value) = row.shape.split_once(':')?;
    let name = name.trim_matches(RULE_SIGNS);
    let is_word = |c: char| !c.is_numeric() && (!c.is_ascii_punctuation() || "-'.".contains(c));
    let fits = (1..=24).contains(&name.chars().count()) && name.split(' ').count() <= 3 && name.chars().all(is_word);
    (fits && !value.starts_with("//")).then_some(value)
}

/// `-----Original Message-----`, perhaps with the headers glued on.
pub fn is_titled_rule(shape: &str) -> bool {
    ["--", "===", "___"].into_iter().any(|signs| {
        let title = shape.strip_prefix(signs).and_then(|rest| rest.trim_start_matches(RULE_SIGNS).split_once(signs));
        title.is_some_and(|(title, _)| {
            title.contains(char::is_alphabetic) && (!title.contains(char::is_numeric) || has_date(title))
        })
    })
}

/// Whether a row right above the quote could be a heading of a shape that we do not know.
pub fn may_introduce(row: &Row) -> bool {
    let shape = &row.shape;
    shape.ends_with(':') || has_date(shape) && has_time(shape) || phrases::says_original(shape)
}

/// Whether a row has what headings have and talk seldom does: a date, a time, an address, our subject or a frame.
pub fn has_particulars(row: &Row) -> bool {
    let shape = row.shape.as_str();
    let is_our_subject = shape.contains(" board ") && shape.contains(" vs ");
    has_date(shape) || has_time(shape) || has_address(shape) || is_our_subject || is_framed(shape)
}

/// Whether a row may be a heading of no shape that we know, with someone else's words in the row `below`.
pub fn is_strange(row: &Row, below: &Row) -> bool {
    let shape = row.shape.as_str();
    let is_header = |row: &Row| label(row).is_some_and(|value| !value.is_empty()) && !phrases::is_personal(&row.shape);
    // A move or a plan under `My move:` or `Conditionals:` is the sender's own.
    let heads_commands =
        below.words() <= 4 && below.has_digit() || below.words() == 1 || below.shape.starts_with("if ");
    match () {
        () if is_framed(shape) || phrases::says_original(shape) => true,
        () if shape.ends_with(':') => has_particulars(row) || !phrases::is_personal(shape) && !heads_commands,
        () if phrases::is_personal(shape) => false,
        () if is_header(row) && is_header(below) => !row.has_digit() || has_particulars(row),
        () => has_date(shape) && (has_time(shape) || has_address(shape)),
    }
}

/// `*** Forwarded ***`, `~~ Neges wreiddiol ~~` or `[Earlier mail]`.
fn is_framed(shape: &str) -> bool {
    let is_sign = |c: char| !c.is_alphanumeric() && !" .!?'\"".contains(c) && (c.is_ascii() || RULE_SIGNS.contains(&c));
    let (opening, closing) =
        (shape.chars().take_while(|&c| is_sign(c)).count(), shape.chars().rev().take_while(|&c| is_sign(c)).count());
    let has_title = shape.contains(char::is_alphabetic) && shape.contains(' ');
    has_title
        && (opening >= 2 && closing >= 2 || shape.starts_with('[') && shape.ends_with(']') && !shape.contains(':'))
}

/// A line drawn across the page, or the dash that a phone makes of `--`.
pub fn is_rule(shape: &str) -> bool {
    shape == "-" || shape.chars().count() >= 2 && shape.chars().all(|c| RULE_SIGNS.contains(&c))
}

fn names_us(shape: &str, own: &Address) -> bool {
    addresses(shape).any(|word| word.parse::<Address>().is_ok_and(|address| address.untagged() == *own))
}

fn addresses(shape: &str) -> impl Iterator<Item = &str> {
    shape.split(|c: char| !c.is_ascii_alphanumeric() && !"@.+-_=".contains(c)).filter(|word| is_address(word))
}

fn is_address(word: &str) -> bool {
    word.split_once('@').is_some_and(|(local, domain)| !local.is_empty() && domain.trim_end_matches('.').contains('.'))
}

pub fn has_address(shape: &str) -> bool {
    addresses(shape).next().is_some()
}

pub fn has_bracketed_address(shape: &str) -> bool {
    let enclosed = shape.split(['<', '[', '(']).skip(1).filter_map(|rest| rest.split_once(['>', ']', ')']));
    enclosed.map(|(inside, _)| inside.trim()).any(|inside| !inside.contains(' ') && is_address(inside))
}

/// A year of any calendar in use (Persian 14xx to Thai 25xx), or three numbers such as `25/12/26`.
pub fn has_date(shape: &str) -> bool {
    let is_year = |digits: &str| {
        digits.chars().count() == 4 && digits.parse().map_or(true, |year: u16| (1400..2700).contains(&year))
    };
    let is_short_date = |word: &str| {
        let is_number = |piece: &str| (1..=2).contains(&piece.len()) && piece.bytes().all(|byte| byte.is_ascii_digit());
        ['/', '.', '-'].into_iter().any(|sign| word.split(sign).count() == 3 && word.split(sign).all(is_number))
    };
    let mut words = shape.split([' ', ',']).filter(|word| !word.contains('@'));
    words.any(|word| is_short_date(word) || word.split(|c: char| !c.is_numeric()).any(is_year))
}

/// `9:15`, `9.15` or `9h15`.
fn has_time(shape: &str) -> bool {
    shape.match_indices([':', '.', 'h']).any(|(at, _)| {
        let (before, after) = shape.split_at(at);
        let hours = before.chars().rev().take_while(|c| c.is_numeric()).count();
        (1..=2).contains(&hours) && after.chars().skip(1).take_while(|c| c.is_numeric()).count() == 2
    })
}
