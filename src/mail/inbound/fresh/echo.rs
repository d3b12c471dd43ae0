//! Finds the mail that we sent inside a reply, however it was marked, wrapped or styled.
//!
//! Texts are compared by their gist. A few words prove nothing, since people type the moves and commands that we
//! suggest. So long matches are found first, and short ones count only where they continue those.

use std::ops::Range;

use crate::mail::inbound::{
    row::Row,
    text::{gist, normalise},
};

/// The least gist, in bytes, by which a row is ours if it is a whole line of ours,
const WHOLE_LINE: usize = 8;
/// if it opens our mail,
const OPENING: usize = 16;
/// and wherever it stands.
const ANYWHERE: usize = 48;

/// The text part of our mail. Empty if it is not known.
pub struct Sent {
    gist: String,
    /// Where each line starts in `gist`, and where the last one ends.
    breaks: Vec<usize>,
    /// The lines that people retype: examples, which are in quotes, and their own plans, which are listed.
    models: Vec<Range<usize>>,
}

/// Where each row stands in our mail, if it does.
pub type Echo = Vec<Option<Range<usize>>>;

impl Sent {
    pub fn new(text: &str) -> Self {
        let mut sent = Self { gist: String::new(), breaks: vec![0], models: Vec::new() };
        for line in text.lines() {
            let start = sent.gist.len();
            sent.gist += &gist(&normalise(line));
            if start > 0 && line.trim_start().starts_with(['"', '„', '“', '«', '»', '「', '『', '*']) {
                sent.models.push(start..sent.gist.len());
            }
            sent.breaks.push(sent.gist.len());
        }
        sent.breaks.dedup();
        sent
    }

    pub fn find_in(&self, rows: &[Row]) -> Echo {
        let gists: Vec<_> = rows.iter().map(|row| gist(&row.shape)).collect();
        let mut echo: Echo = vec![None; rows.len()];
        let worded: Vec<_> = gists.iter().enumerate().filter(|(_, gist)| !gist.is_empty()).collect();
        let mut end = None;
        for (index, &(at, gist)) in worded.iter().enumerate() {
            let below = worded.get(index + 1).map(|(_, below)| below.as_str());
            echo[at] = end.and_then(|end| self.continuing(end, gist, below)).or_else(|| self.alone(gist));
            end = echo[at].as_ref().map(|span| span.end).or(end);
        }
        let mut start = None;
        for (index, &(at, gist)) in worded.iter().enumerate().rev() {
            let above = index.checked_sub(1).map(|above| worded[above].1.as_str());
            echo[at] = echo[at].take().or_else(|| self.leading_to(start?, gist, above));
            start = echo[at].as_ref().map(|span| span.start);
        }
        echo
    }

    /// How far these spans follow our mail from its start, if they leave no gap.
    pub fn reach<'a>(&self, mut spans: impl Iterator<Item = Option<&'a Range<usize>>>) -> Option<usize> {
        spans.try_fold(0, |end, span| span.filter(|span| span.start == end).map(|span| span.end))
    }

    pub fn ends_at(&self, end: usize) -> bool {
        end == self.gist.len()
    }

    /// Where in `line` our mail starts, in bytes, if it was glued to what was typed.
    pub fn opening_in(&self, line: &str) -> Option<usize> {
        let opening = self.gist.get(..self.gist.ceil_char_boundary(ANYWHERE)).filter(|text| text.len() >= OPENING)?;
        let skipped = gist(Some(line).filter(|line| line.len() > opening.len())?).find(opening)?;
        let mut passed = 0;
        line.char_indices().filter(|(_, c)| c.is_alphanumeric()).find_map(|(at, c)| {
            let is_start = passed >= skipped;
            passed += c.to_lowercase().map(char::len_utf8).sum::<usize>();
            is_start.then_some(at)
        })
    }

    fn at(&self, start: usize, gist: &str) -> Option<Range<usize>> {
        self.gist.get(start..)?.starts_with(gist).then_some(start..start + gist.len())
    }

    /// A `1` typed above the column labels `1 2 3` does not continue our mail.
    fn continuing(&self, end: usize, gist: &str, below: Option<&str>) -> Option<Range<usize>> {
        let span = self.at(end, gist)?;
        let is_joined = below.is_some_and(|below| self.at(span.end, below).is_some());
        (is_joined || !self.is_break(end) || self.is_break(span.end) || gist.len() >= OPENING).then_some(span)
    }

    /// A tapped `help` above the key's line is not the end of a line of hints, unless the rest of that is `above` it.
    fn leading_to(&self, start: usize, gist: &str, above: Option<&str>) -> Option<Range<usize>> {
        let span = self.at(start.checked_sub(gist.len())?, gist)?;
        let is_joined = above.zip(self.gist.get(..span.start)).is_some_and(|(above, before)| before.ends_with(above));
        (is_joined || self.is_break(span.start) || gist.len() >= OPENING).then_some(span)
    }

    fn alone(&self, gist: &str) -> Option<Range<usize>> {
        let start = (gist.len() >= WHOLE_LINE).then(|| self.gist.find(gist))??;
        let span = start..start + gist.len();
        let is_ours = self.is_break(span.start) && self.is_break(span.end)
            || gist.len() >= if start == 0 { OPENING } else { ANYWHERE };
        let is_model = self.models.iter().any(|model| model.start <= span.start && span.end <= model.end);
        (is_ours && !is_model).then_some(span)
    }

    fn is_break(&self, at: usize) -> bool {
        self.breaks.binary_search(&at).is_ok()
    }
}
