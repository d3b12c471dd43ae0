//! The rows of one form of a body, and how far each is trusted to have been typed.

use super::{
    echo::{Echo, Sent},
    line::Line,
};
use crate::mail::inbound::{limits, row::Row};

/// No client wraps at more columns than this,
const WIDEST_WRAP: usize = 80;
/// and few at less than this.
const USUAL_WRAP: usize = 68;

/// From the most trusted to the least. A pass over the rows can only lower it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    Typed,
    Unsure,
    /// Most likely quote or signature. It is offered, as unsure, only if nothing else was typed.
    LastResort,
    /// Among many strange words inside our mail. It counts only if it is the one legal move there.
    Stray,
    Dropped,
}

pub struct GradedRows {
    pub rows: Vec<Row>,
    pub trust: Vec<Trust>,
    pub echo: Echo,
    /// The rows under what may be the heading of a quote, though its shape is unknown.
    pub under_strange_heading: Vec<usize>,
}

impl GradedRows {
    pub fn new(rows: Vec<Row>, sent: &Sent) -> Self {
        Self {
            trust: vec![Trust::Typed; rows.len()],
            echo: sent.find_in(&rows),
            rows,
            under_strange_heading: Vec::new(),
        }
    }

    pub fn lower(&mut self, rows: impl IntoIterator<Item = usize>, trust: Trust) {
        rows.into_iter().for_each(|at| self.trust[at] = self.trust[at].max(trust));
    }

    pub fn lower_from(&mut self, start: usize, trust: Trust) {
        self.lower(start..self.rows.len(), trust);
    }

    /// The rows that are not blank, from `start` on.
    pub fn filled(&self, start: usize) -> impl Iterator<Item = usize> {
        (start..self.rows.len()).filter(|&at| !self.rows[at].is_blank())
    }

    pub fn has_typed_above(&self, end: usize) -> bool {
        self.filled(0).take_while(|&at| at < end).any(|at| self.trust[at] == Trust::Typed)
    }

    pub fn opens_paragraph(&self, at: usize) -> bool {
        at > 0 && self.rows[at - 1].is_blank()
    }

    /// Whether anything typed above `end` is more than a greeting or a sentence.
    pub fn may_have_command_above(&self, end: usize) -> bool {
        let may_be_command = |row: &Row| row.has_digit() || row.words() == 1 && !row.shape.ends_with(',');
        let mut above = self.filled(0).take_while(|&at| at < end);
        above.any(|at| self.trust[at] == Trust::Typed && may_be_command(&self.rows[at]))
    }

    /// Whether the row comes from our mail.
    pub fn is_ours(&self, at: usize) -> bool {
        self.echo[at].is_some() || self.rows[at].has_link
    }

    /// Our key's line alone is no quote: a tap on a link sends it.
    pub fn is_quote_of_ours(&self, at: usize) -> bool {
        self.is_ours(at) && !self.rows[at].is_key_line()
    }

    /// The short rows that someone may have typed inside or below a quote or a signature.
    pub fn strays(&self) -> Vec<String> {
        let strays = self.filled(0).filter(|&at| matches!(self.trust[at], Trust::LastResort | Trust::Stray));
        let short = strays.map(|at| &self.rows[at]).filter(|row| row.width() <= limits::STRAY_CHARS);
        short.take(limits::FRESH_LINES).map(|row| row.text.clone()).collect()
    }

    pub fn has_strange_heading(&self) -> bool {
        self.under_strange_heading.iter().any(|&at| self.trust[at] == Trust::Unsure && !self.rows[at].is_blank())
    }

    /// `may_be_wrapped` if a line break need not have been typed.
    pub fn into_lines(self, may_be_wrapped: bool) -> Vec<Line> {
        let least = if self.has_typed_above(self.rows.len()) { Trust::Unsure } else { Trust::LastResort };
        let mut lines: Vec<Line> = Vec::new();
        let mut above: Option<usize> = None;
        for at in self.filled(0).filter(|&at| self.trust[at] <= least) {
            let (row, sure) = (&self.rows[at], self.trust[at] == Trust::Typed);
            match above.replace(at).zip(lines.last_mut()) {
                Some((above, _)) if above + 1 < at => lines.push(Line { text: String::new(), sure: true }),
                Some((above, line))
                    if may_be_wrapped && line.sure == sure && is_wrapped_word(&self.rows[above], row) =>
                {
                    line.text.extend([" ", &row.text]);
                    continue;
                }
                _ => {}
            }
            lines.push(Line { text: row.text.clone(), sure });
        }
        lines
    }
}

/// Whether `row` is the last word of a sentence that a client wrapped. On a line of its own it could pass for a move.
fn is_wrapped_word(above: &Row, row: &Row) -> bool {
    row.words() == 1
        && above.words() > 5
        && above.width() <= WIDEST_WRAP
        && above.may_wrap_into(row, USUAL_WRAP)
        && above.shape.ends_with(|c: char| c.is_alphanumeric() || c == ',')
}
