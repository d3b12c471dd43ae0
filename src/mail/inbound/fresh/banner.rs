//! Takes off the warning that a company's gateway puts above the text.

use super::{
    graded_rows::{GradedRows, Trust},
    heading::{self, NARROWEST_WRAP},
    phrases,
};
use crate::mail::inbound::{row::Row, subject::after_tag};

const BANNER_ROWS: usize = 6;
const PROOFPOINT_END: &str = "zjqcmqryfpfptbannerend";

pub fn remove(graded: &mut GradedRows) {
    // Proofpoint repeats the start of the mail above its banner, for the inbox's preview. One in the quote stays.
    let mut opening = graded.rows.iter().take_while(|row| !row.is_quoted() && !row.shape.contains('@'));
    if let Some(end) = opening.position(|row| row.shape == PROOFPOINT_END) {
        graded.lower(0..=end, Trust::Dropped);
    }
    let mut above: Option<&Row> = None;
    let (mut banner, mut untagged) = (Vec::new(), None);
    for at in graded.filled(0).take(BANNER_ROWS) {
        let row = &graded.rows[at];
        let rest = after_tag(&row.text).filter(|_| row.shape.starts_with("[ext"));
        let is_banner = match rest {
            Some(rest) => rest.is_empty() || phrases::is_warning(&rest.to_lowercase()),
            None => phrases::is_banner(&row.shape),
        };
        if is_banner || above.is_some_and(|above| goes_on(above, row, banner.last() == Some(&(at - 1)))) {
            banner.push(at);
            above = Some(row);
        } else if !heading::is_rule(&row.shape) {
            untagged = rest.map(|rest| (at, Row::new(rest, row.mark)));
            break;
        }
    }
    graded.lower(banner, Trust::Dropped);
    if let Some((at, row)) = untagged {
        graded.rows[at] = row;
    }
}

/// Whether `row` is a banner's next sentence, or the wrapped end of one.
fn goes_on(above: &Row, row: &Row, is_adjacent: bool) -> bool {
    let is_unfinished = above.may_wrap_into(row, NARROWEST_WRAP) && above.shape.ends_with(char::is_alphabetic);
    phrases::is_warning(&row.shape) || is_adjacent && is_unfinished && !row.shape.contains(char::is_numeric)
}
