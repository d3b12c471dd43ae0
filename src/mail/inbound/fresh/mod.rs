//! The fresh text of a reply: what the sender typed, less quotes, signature and whatever software added.

mod banner;
mod echo;
mod graded_rows;
mod heading;
mod line;
mod phrases;
mod quote;
mod signature;
mod unglue;

use std::collections::HashSet;

pub use self::line::Line;
use self::{
    echo::Sent,
    graded_rows::{GradedRows, Trust},
};
use super::{body::BodyRows, limits, row::Row, text::gist};
use crate::domain::address::Address;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Fresh {
    /// No line holds a key. A gap between paragraphs is one empty line.
    pub lines: Vec<Line>,
    /// Short lines in a quote or a signature that are not from our mail. One may be a move, typed in the wrong place.
    pub strays: Vec<String>,
    /// Some words are unsure only because they stand under what may be the heading of a quote.
    pub has_strange_heading: bool,
}

impl Fresh {
    pub(super) fn of(body: &BodyRows, sent: Option<&str>, own: &Address) -> Self {
        let sent = Sent::new(sent.unwrap_or_default());
        let [html, plain] = [&body.html, &body.plain].map(|rows| graded(rows, &sent, own));
        let leading = if body.html.is_empty() { &plain } else { &html };
        let (strays, has_strange_heading) = (leading.strays(), leading.has_strange_heading());
        let (html, plain) = (html.into_lines(false), plain.into_lines(true));
        let lines = bounded(if body.html.is_empty() { plain } else { reconciled(body, html, plain) });
        Self { lines, strays, has_strange_heading }
    }
}

/// The rows, and whether each is the sender's own and not part of a quote. Some rows may have been split.
pub(super) fn outside_quotes(rows: &[Row], sent: Option<&str>, own: &Address) -> (Vec<Row>, Vec<bool>) {
    let sent = Sent::new(sent.unwrap_or_default());
    let mut graded = GradedRows::new(unglue::rows(rows, &sent), &sent);
    quote::remove(&mut graded, &sent, own);
    let is_own = graded.trust.iter().map(|&trust| trust <= Trust::Unsure).collect();
    (graded.rows, is_own)
}

fn graded(rows: &[Row], sent: &Sent, own: &Address) -> GradedRows {
    let mut graded = GradedRows::new(unglue::rows(rows, sent), sent);
    banner::remove(&mut graded);
    quote::remove(&mut graded, sent, own);
    signature::remove(&mut graded);
    graded
}

/// HTML marks quotes and signatures better and keeps its line breaks, so it leads. The plain form is a second opinion.
fn reconciled(body: &BodyRows, mut html: Vec<Line>, mut plain: Vec<Line>) -> Vec<Line> {
    let gist_of = |lines: &[Line]| lines.iter().map(|line| gist(&line.text)).collect::<String>();
    let (html_gist, plain_gist) = (gist_of(&html), gist_of(&plain));
    let opens = |lines: &[Line], other: &str| lines.first().is_some_and(|line| other.contains(&gist(&line.text)));
    let agree = !html.is_empty() && (opens(&html, &plain_gist) || opens(&plain, &html_gist));

    let typed: HashSet<_> = plain.iter().map(|line| &line.text).collect();
    let quoted: HashSet<_> = body.plain.iter().filter(|row| row.is_quoted()).map(|row| &row.text).collect();
    for line in html.iter_mut().filter(|line| !line.text.is_empty()) {
        line.sure &= !quoted.contains(&line.text) || typed.contains(&line.text);
    }
    if !agree {
        // The two forms say different things, so both count. What the HTML has and did not pass is in doubt.
        let shown: HashSet<_> = body.html.iter().map(|row| gist(&row.text)).collect();
        plain.iter_mut().for_each(|line| line.sure &= line.text.is_empty() || !shown.contains(&gist(&line.text)));
        html.append(&mut plain);
    }
    html
}

/// A second move could hide in the lines that are cut off, so then nothing is sure.
fn bounded(mut lines: Vec<Line>) -> Vec<Line> {
    let was_cut = lines.len() > limits::FRESH_LINES;
    lines.truncate(limits::FRESH_LINES);
    for line in &mut lines {
        line.sure &= !was_cut;
        if let Some((end, _)) = line.text.char_indices().nth(limits::FRESH_LINE_CHARS) {
            line.text.truncate(end);
        }
    }
    lines
}
