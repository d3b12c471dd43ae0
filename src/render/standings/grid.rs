//! A table whose cells are ready to print.

use serde::Serialize;

use crate::{
    domain::competition::Mark,
    text::width::{display_width, padded},
};

/// A phone shows about so many characters on a line.
const PHONE_WIDTH: usize = 40;
/// The number and the name, which start every line.
const LABELS: usize = 2;

#[derive(Clone, Serialize)]
pub struct Grid {
    pub caption: Option<String>,
    /// Otherwise it is the ranking.
    pub has_results: bool,
    pub headings: Vec<String>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Serialize)]
pub struct Line {
    pub cells: Vec<Cell>,
    pub is_reader: bool,
    /// Whether players are left out above it.
    pub follows_gap: bool,
}

#[derive(Clone, Default, Serialize)]
pub struct Cell {
    pub text: String,
    /// With signs such as `½`, which the text part does without.
    pub rich: String,
    /// The result that gives it a colour.
    pub mark: Option<Mark>,
}

impl Cell {
    pub fn of(text: impl ToString) -> Self {
        Self { text: text.to_string(), rich: text.to_string(), mark: None }
    }
}

impl Grid {
    /// Cuts it into grids that fit a phone. Each repeats the labels, and the first keeps the caption.
    pub fn narrowed(mut self) -> Vec<Self> {
        let widths = self.widths();
        let width = |columns: &[usize]| 1 + columns.iter().map(|width| width + 1).sum::<usize>();
        let end = (LABELS + 1..widths.len()).find(|&column| width(&widths[..=column]) > PHONE_WIDTH);
        let Some(end) = end else { return vec![self] };
        // The parts are equally wide, so that no column is left alone.
        let results = widths.len() - LABELS;
        let end = LABELS + results.div_ceil(results.div_ceil(end - LABELS));
        let mut rest = Self { caption: None, ..self.clone() };
        self.headings.truncate(end);
        rest.headings.drain(LABELS..end);
        for (line, later) in self.lines.iter_mut().zip(&mut rest.lines) {
            line.cells.truncate(end);
            later.cells.drain(LABELS..end);
        }
        std::iter::once(self).chain(rest.narrowed()).collect()
    }

    pub fn text(&self) -> String {
        let (widths, gap) = (self.widths(), if self.has_results { " " } else { "  " });
        let aligned = |margin: &str, cells: Vec<&String>| {
            let cells = cells.iter().zip(&widths).map(|(cell, &width)| padded(cell, width));
            format!("{margin}{}", cells.collect::<Vec<_>>().join(gap)).trim_end().to_owned()
        };
        let mut lines = Vec::from_iter(self.caption.iter().map(|caption| format!("{caption}\n")));
        lines.push(aligned("  ", self.headings.iter().collect()));
        for line in &self.lines {
            lines.extend(line.follows_gap.then(|| "  ...".into()));
            let margin = if line.is_reader { "* " } else { "  " };
            lines.push(aligned(margin, line.cells.iter().map(|cell| &cell.text).collect()));
        }
        lines.join("\n")
    }

    fn widths(&self) -> Vec<usize> {
        let width = |(column, heading): (usize, &String)| {
            let cells = self.lines.iter().map(|line| display_width(&line.cells[column].text));
            cells.fold(display_width(heading), usize::max)
        };
        self.headings.iter().enumerate().map(width).collect()
    }
}
