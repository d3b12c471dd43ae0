//! How a tournament stands, as a value that a notice can carry and `render/` can lay out.

use serde::{Deserialize, Serialize};

use super::{
    Competition, Seed,
    bracket::{self, Stage},
    crosstable::{self, Crosstable},
    format::Format,
};

/// A knock-out has stages, and the other formats have tables.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    /// One for each division.
    pub tables: Vec<Crosstable>,
    /// The earliest first.
    pub stages: Vec<Stage>,
    /// Whether some players or matches are left out.
    pub is_cut: bool,
}

impl Competition {
    /// Cut to fit a mail. It keeps the leaders, and the reader with those near them.
    pub fn report(&self, reader: Option<Seed>) -> Report {
        self.report_within(reader, true)
    }

    pub fn full_report(&self) -> Report {
        self.report_within(None, false)
    }

    fn report_within(&self, reader: Option<Seed>, must_fit: bool) -> Report {
        if self.format == Format::Knockout {
            let (stages, is_cut) = bracket::stages(self, reader, must_fit);
            return Report { stages, is_cut, ..Report::default() };
        }
        let tables = crosstable::tables(self, reader, must_fit);
        let is_cut = tables.iter().map(|table| table.rows.len()).sum::<usize>() < self.entrants.len();
        Report { tables, is_cut, ..Report::default() }
    }
}
