//! Puts back the line breaks that some clients lose between what was typed and what they add.

use super::{echo::Sent, heading, phrases};
use crate::mail::inbound::{
    row::{KEY_LABEL, Markup, Row},
    text::{holds_key, normalise},
};

/// Finds where in a line a break was lost, in bytes.
type Seam<'a> = &'a dyn Fn(&str) -> Option<usize>;

/// Each kind of seam cuts a row once at most, which keeps the work linear.
pub fn rows(rows: &[Row], sent: &Sent) -> Vec<Row> {
    let seams: [Seam; 7] = [
        &rule,
        &glued_heading,
        &|text| Some(attribution(text)?.1),
        &|text| Some(attribution(text)?.0),
        &|text| sent.opening_in(text),
        &|text| text.find(KEY_LABEL).filter(|_| holds_key(text)),
        &device_line,
    ];
    seams.iter().fold(rows.to_vec(), |rows, seam| {
        let mut parts = Vec::with_capacity(rows.len());
        for row in rows {
            match cut(&row, seam) {
                Some(halves) => parts.extend(halves),
                None => parts.push(row),
            }
        }
        parts
    })
}

fn cut(row: &Row, seam: Seam) -> Option<[Row; 2]> {
    let at = (row.mark == Markup::None && !row.has_link && !row.is_blank()).then(|| seam(&row.text))??;
    let (head, tail) = row.text.split_at_checked(at)?;
    (head.contains(char::is_alphanumeric) && !tail.is_empty())
        .then(|| [head, tail].map(|half| Row::new(half, row.mark)))
}

fn shape(text: &str) -> String {
    normalise(text).to_lowercase()
}

/// Samsung: `f6-------- Original message --------From: …`.
fn rule(text: &str) -> Option<usize> {
    let titled = text.find("-----").filter(|&at| heading::is_titled_rule(&shape(text.split_at(at).1)));
    titled.or_else(|| text.find("__________"))
}

/// `f6On Friday, …` or `f6 From: …`.
fn glued_heading(text: &str) -> Option<usize> {
    let at = phrases::heading_opening_in(text.split_once('@')?.0)?;
    let (head, tail) = text.split_at(at);
    let (head, tail) = (shape(head), shape(tail));
    (!heading::has_date(&head) && heading::has_date(&tail) && heading::has_bracketed_address(&tail)).then_some(at)
}

/// Yahoo: `f6    On Friday, … <games@example.org> wrote:  Your move…`. Where it starts and ends.
fn attribution(text: &str) -> Option<(usize, usize)> {
    let (before, after) = text.split_at(text.find('@')?);
    let start = before.rfind("  ").unwrap_or(0);
    let is_end = |&(at, _): &(usize, &str)| {
        after.get(at + 1..).is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric()))
    };
    let end = before.len() + after.match_indices(':').find(is_end)?.0 + 1;
    heading::is_attribution(&shape(text.get(start..end)?)).then_some((start, end))
}

/// Samsung: `f6Sent from my Galaxy`. Where the verb comes last, a move is taken to end with its last digit.
fn device_line(text: &str) -> Option<usize> {
    let first_word = text.split(|c: char| !c.is_ascii_graphic()).next()?;
    let after_move = first_word.rfind(|c: char| c.is_ascii_digit()).map(|at| at + 1);
    phrases::sent_opening_in(text).or(after_move).filter(|&at| phrases::is_device_line(&shape(text.split_at(at).1)))
}
