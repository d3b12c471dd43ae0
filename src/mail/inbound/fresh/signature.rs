//! Takes off signatures and footers. Each runs to the next quote, or to the end.

use super::{
    graded_rows::{GradedRows, Trust},
    heading, phrases,
};
use crate::mail::inbound::row::Row;

/// How many rows of a paragraph are looked at.
const PARAGRAPH_ROWS: usize = 8;
const NAME_WORDS: usize = 5;
/// A job, a company or a line of an address has no more.
const CARD_WORDS: usize = 6;

pub fn remove(graded: &mut GradedRows) {
    let (mut region, mut has_typed) = (Trust::Typed, false);
    for at in 0..graded.rows.len() {
        // One marked line may be a motto in the signature.
        let is_quote = graded.rows[at..].first_chunk().is_some_and(|[this, next]| this.is_quoted() && next.is_quoted());
        if is_quote || graded.is_quote_of_ours(at) {
            region = Trust::Typed;
        }
        if graded.rows[at].is_blank() || graded.trust[at] >= Trust::Stray || region == Trust::Dropped {
            graded.lower([at], region);
            continue;
        }
        let (this, below) = judge(graded, at, has_typed);
        graded.lower([at], this.max(region));
        region = region.max(below);
        has_typed |= graded.trust[at] == Trust::Typed;
    }
}

/// The trust in a row, and in those below it.
fn judge(graded: &GradedRows, at: usize, has_typed: bool) -> (Trust, Trust) {
    let shape = graded.rows[at].shape.as_str();
    let paragraph = || paragraph(graded, at).map(|row| row.shape.as_str());
    let is_last = || graded.filled(at + 1).next().is_none_or(|next| graded.trust[next] >= Trust::Stray);
    let is_alone = || graded.opens_paragraph(at) && paragraph().count() == 1;
    if shape == "--" {
        (Trust::Dropped, Trust::Dropped)
    } else if heading::is_rule(shape) {
        // A signature opens with a name. A move right under the line is more likely a second thought.
        let opens_with_name =
            || graded.filled(at + 1).next().is_some_and(|next| !graded.rows[next].shape.contains(char::is_numeric));
        let below = if opens_with_name() { Trust::LastResort } else { Trust::Unsure };
        (Trust::Dropped, if has_typed { below } else { Trust::Typed })
    } else if phrases::is_device_line(shape) || phrases::is_footer(shape, paragraph()) {
        (Trust::Dropped, Trust::LastResort)
    } else if is_picture(shape) || phrases::is_banner(shape) || phrases::is_classification(shape) {
        (Trust::Dropped, Trust::Typed)
    } else if has_typed && phrases::is_sign_off(shape) {
        (Trust::Unsure, Trust::LastResort)
    } else if has_typed && (is_card(graded, at) || may_close_a_mail(&graded.rows[at]) && (is_last() || is_alone())) {
        (Trust::Unsure, Trust::Unsure)
    } else {
        (Trust::Typed, Trust::Typed)
    }
}

fn paragraph(graded: &GradedRows, at: usize) -> impl Iterator<Item = &Row> {
    graded.rows[at..].iter().take(PARAGRAPH_ROWS).take_while(|row| !row.is_blank() && !row.is_quoted())
}

/// Contact details, or a name above them or above a job and an address. A sentence above an address is someone
/// passing it on.
fn is_card(graded: &GradedRows, at: usize) -> bool {
    let first = &graded.rows[at];
    if !graded.opens_paragraph(at) || first.words() > NAME_WORDS {
        return is_contact(&first.shape);
    }
    let kept = paragraph(graded, at).zip(at..).take_while(|&(_, at)| graded.trust[at] < Trust::Stray);
    let rows: Vec<_> = kept.map(|(row, _)| row).collect();
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase) && !word.contains(char::is_numeric);
    let is_name = first.text.split_whitespace().all(is_capitalised) && !first.shape.ends_with([',', ':']);
    let is_label = |row: &&Row| row.words() <= CARD_WORDS && !row.shape.ends_with(['!', '?']);
    let least_rows = if first.words() > 1 { 2 } else { 3 };
    rows.iter().any(|row| is_contact(&row.shape)) || is_name && rows.len() >= least_rows && rows.iter().all(is_label)
}

/// A phone's signature in a language that we lack, or an initial, which in Connect Four would be a move.
fn may_close_a_mail(row: &Row) -> bool {
    let name = row.shape.trim_matches(['-', '~', '.', ' ']);
    name.len() == 1 && name.starts_with(char::is_alphabetic) || phrases::names_a_device(&row.shape)
}

/// What a plain part shows for one.
fn is_picture(shape: &str) -> bool {
    ["[image:", "[cid:"].iter().any(|opening| shape.starts_with(opening)) && shape.ends_with(']')
}

/// A mail address, a site or a phone number, alone or after a label.
fn is_contact(shape: &str) -> bool {
    let value = shape.split_once(": ").map_or(shape, |(_, value)| value);
    let number = value.trim_start_matches(|c: char| c.is_alphabetic() || c == '.').trim_start();
    let is_phone = number.chars().all(|c| c.is_ascii_digit() || "+-()./ ".contains(c))
        && number.chars().filter(char::is_ascii_digit).count() >= 9
        && number.starts_with(['+', '(', '0']);
    is_phone || !value.contains(' ') && (value.starts_with("www.") || heading::has_address(value))
}
