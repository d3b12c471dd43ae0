//! Takes off the quote: by the client's marks, by comparison with what we sent, and by its heading.

use super::{
    echo::Sent,
    graded_rows::{GradedRows, Trust},
    heading::{self, NARROWEST_WRAP},
    phrases,
};
use crate::{
    domain::address::Address,
    mail::inbound::{
        row::{Markup, Row},
        text::holds_secret,
    },
};

/// An answer typed into a quote is short. More strange words than this are the links and labels of our HTML.
const WORDS_INSIDE: usize = 4;
const HEADER_ROWS: usize = 8;

pub fn remove(graded: &mut GradedRows, sent: &Sent, own: &Address) {
    let ours: Vec<_> = (0..graded.rows.len()).filter(|&at| graded.is_ours(at)).collect();
    let first = ours.iter().copied().find(|&at| graded.is_quote_of_ours(at));
    let inside = first.zip(ours.last()).map_or(0..0, |(first, &last)| first..last);
    for at in 0..graded.rows.len() {
        graded.lower([at], by_marks(graded, at, inside.contains(&at)));
    }
    let has_heading = remove_headings(graded, first, own);
    if let Some(first) = first {
        judge_around_our_mail(graded, sent, first, &ours);
    }
    doubt_below_marked_quote(graded);
    doubt_strange_headings(graded, first.filter(|_| !has_heading));
    if !has_heading && has_unknown_mail(graded) {
        graded.lower_from(0, Trust::Unsure);
    }
}

fn by_marks(graded: &GradedRows, at: usize, inside_our_mail: bool) -> Trust {
    let row = &graded.rows[at];
    let (above, below) = (at.checked_sub(1), graded.rows.get(at + 1));
    // A relay that wraps a long quoted line leaves its end with no mark.
    let is_orphan = |above: usize| {
        let long = &graded.rows[above];
        long.is_quoted() && !graded.is_ours(above) && long.may_wrap_into(row, NARROWEST_WRAP)
    };
    // A text rendering of our HTML may put a link's address under its move.
    let is_link_text = below.is_some_and(|below| below.has_link && below.shape.starts_with(['<', '(', '[']));
    match row.mark {
        _ if graded.is_ours(at) || is_link_text => Trust::Dropped,
        _ if row.is_key_line() || holds_secret(&row.text) || holds_secret(&row.shape) => Trust::Dropped,
        // We did not write this, so someone may have typed on a line that their client had marked.
        Markup::Quote if inside_our_mail => Trust::LastResort,
        Markup::Quote | Markup::QuoteStart => Trust::Dropped,
        Markup::Aside => Trust::LastResort,
        Markup::None if above.is_some_and(is_orphan) && below.is_some_and(Row::is_quoted) => Trust::LastResort,
        Markup::None => Trust::Typed,
    }
}

/// Drops each heading, and the quote under it if that has no marks. Returns whether there was one.
fn remove_headings(graded: &mut GradedRows, first_ours: Option<usize>, own: &Address) -> bool {
    let (mut start, mut found) = (0, false);
    while let Some(at) = { graded.filled(start).next() } {
        let row = &graded.rows[at];
        let length = match row.mark {
            Markup::QuoteStart => Some(1),
            _ if row.is_quoted() || graded.is_ours(at) => None,
            _ => heading::length(&graded.rows[at..], own),
        };
        start = at + length.unwrap_or(1);
        let next = graded.filled(start).next();
        let quote_follows = next.is_some_and(|next| graded.rows[next].is_quoted());
        let ours_below = first_ours.filter(|&ours| ours >= start);
        if length.is_some() {
            // One line may have been typed between the attribution and the marked quote.
            let marked_soon = ours_below.is_some_and(|ours| graded.rows[ours].is_quoted())
                && graded.filled(start).nth(1) == ours_below
                && next.is_some_and(|next| !graded.rows[next].shape.contains(':'));
            let is_marked = row.mark != Markup::QuoteStart && (quote_follows || marked_soon);
            doubt_labels_above(graded, at, 1);
            graded.lower(at..start, Trust::Dropped);
            found = true;
            if !is_marked {
                remove_unmarked(graded, start, ours_below);
                break;
            }
        } else if graded.is_quote_of_ours(at) {
            if first_ours == Some(at) {
                doubt_labels_above(graded, at, 2);
            }
        } else if !row.is_quoted() && heading::may_introduce(row) {
            let says_wrote = row.shape.ends_with(':') && phrases::says_wrote(&row.shape);
            let heading_follows = || {
                let is_titled = row.shape.ends_with(':') || phrases::says_original(&row.shape);
                is_titled && next.is_some_and(|next| heading::length(&graded.rows[next..], own).is_some())
            };
            if quote_follows || next.is_some() && next == ours_below || heading_follows() {
                graded.lower([at], if says_wrote { Trust::Dropped } else { Trust::Unsure });
            } else if says_wrote && (row.words() <= 3 || phrases::heading_opening_in(&row.text) == Some(0)) {
                graded.under_strange_heading.extend(at + 1..graded.rows.len());
                graded.lower_from(at, Trust::Unsure);
            }
        }
    }
    found
}

/// What may introduce a quote is unsure, and so is all under it, down to the next quote that we know.
/// `bare_quote` is where our own mail starts, if no known heading stands above it.
fn doubt_strange_headings(graded: &mut GradedRows, bare_quote: Option<usize>) {
    let typed: Vec<_> = graded.filled(0).filter(|&at| graded.trust[at] == Trust::Typed).collect();
    let is_heading = |&at: &usize| {
        let next = graded.filled(at + 1).next()?;
        let (row, below) = (&graded.rows[at], &graded.rows[next]);
        let tops_our_mail = Some(next) == bare_quote && heading::has_particulars(row);
        let has_words_below = graded.trust[next] == Trust::Typed && heading::is_strange(row, below);
        (tops_our_mail || has_words_below).then_some(at)
    };
    // The first thing that anyone types is theirs, unless it is a heading in all but its words.
    let opens_with_heading = typed
        .first()
        .map(|&at| &graded.rows[at])
        .is_some_and(|row| row.shape.ends_with(':') && heading::has_particulars(row));
    let Some(start) = typed.iter().skip(usize::from(!opens_with_heading)).find_map(is_heading) else { return };
    let end = (start..graded.rows.len()).find(|&at| graded.rows[at].is_quoted() || graded.is_quote_of_ours(at));
    let rows = start..end.unwrap_or(graded.rows.len());
    graded.under_strange_heading.extend(rows.clone().skip(1));
    graded.lower(rows, Trust::Unsure);
}

/// A run of at least `least` rows like `Label: value`, right above a quote, may be the first of its headers.
fn doubt_labels_above(graded: &mut GradedRows, quote: usize, least: usize) {
    let above = (0..quote).rev().skip_while(|&at| least > 1 && graded.rows[at].is_blank());
    let labels: Vec<_> = above.take(HEADER_ROWS).take_while(|&at| heading::label(&graded.rows[at]).is_some()).collect();
    if labels.len() >= least {
        graded.lower(labels, Trust::Unsure);
    }
}

/// Nothing says where such a quote ends. Only next to a mail that we know can an answer be made out.
fn remove_unmarked(graded: &mut GradedRows, start: usize, first_ours: Option<usize>) {
    graded.lower_from(start, if first_ours.is_some() { Trust::LastResort } else { Trust::Dropped });
    for at in start..first_ours.unwrap_or(start) {
        let row = &graded.rows[at];
        if row.words() > WORDS_INSIDE || row.shape.contains([':', '@']) {
            graded.lower([at], Trust::Dropped);
        }
    }
}

/// Judges the rows inside and below our own mail. `ours` are its rows, and `first` is where its quote starts.
fn judge_around_our_mail(graded: &mut GradedRows, sent: &Sent, first: usize, ours: &[usize]) {
    let last = ours.last().copied().unwrap_or(first);
    let is_marked = graded.rows[first].is_quoted();
    let is_in_doubt = |at: usize| !graded.is_ours(at) && (!is_marked || graded.rows[at].is_quoted());
    let (strange, drawn): (Vec<_>, Vec<_>) = (first..last)
        .filter(|&at| is_in_doubt(at))
        .partition(|&at| graded.rows[at].shape.contains(char::is_alphanumeric));
    // Our text part comes back with no gap and no link. A rendering of our HTML is full of moves that are not in it.
    let reach = sent.reach(ours.iter().map(|&at| graded.echo[at].as_ref()));
    let is_one_run = strange.windows(2).all(|pair| !(pair[0]..pair[1]).any(|at| graded.is_ours(at)));
    let inside = match strange.iter().map(|&at| graded.rows[at].words()).sum() {
        _ if reach.is_some_and(|end| sent.ends_at(end)) && is_one_run => Trust::Typed,
        _ if reach.is_some() && !is_marked => Trust::Unsure,
        0..=WORDS_INSIDE => Trust::LastResort,
        _ => Trust::Stray,
    };
    graded.lower(drawn, Trust::Dropped);
    graded.lower(strange, inside);
    if !is_marked {
        let has_ended = graded.echo[last].as_ref().is_some_and(|span| sent.ends_at(span.end));
        let below = match graded.has_typed_above(last) {
            true if has_ended || reach.is_none() => Trust::LastResort,
            false if has_ended => Trust::Typed,
            _ => Trust::Unsure,
        };
        graded.lower_from(last + 1, below);
    }
}

/// Someone who types above the quote seldom types below it too, and that is where gateways put their footers. The first
/// paragraph there is still the answer if it opens with a lone word, or if only a greeting stands above.
fn doubt_below_marked_quote(graded: &mut GradedRows) {
    let quoted = || (0..graded.rows.len()).filter(|&at| graded.rows[at].is_quoted() && graded.is_quote_of_ours(at));
    let Some((first, last)) = quoted().next().zip(quoted().next_back()) else { return };
    let Some(below) = graded.filled(last).find(|&at| graded.trust[at] == Trust::Typed) else { return };
    if graded.has_typed_above(first) {
        let is_answer = graded.rows[below].words() == 1 || !graded.may_have_command_above(first);
        let answer = graded.rows[below..].iter().take_while(|row| is_answer && !row.is_blank()).count();
        graded.lower_from(below + answer, Trust::Unsure);
    }
}

/// Our footer or links with no marks, from a mail that we cannot compare: there is no telling where it starts.
fn has_unknown_mail(graded: &GradedRows) -> bool {
    let unquoted = || graded.rows.iter().filter(|row| !row.is_quoted());
    let has_footer = unquoted().skip_while(|row| row.shape != "--").any(Row::is_key_line);
    let is_known = (0..graded.rows.len()).any(|at| graded.echo[at].is_some() && graded.is_quote_of_ours(at));
    !is_known && (has_footer || unquoted().any(|row| row.has_link))
}
