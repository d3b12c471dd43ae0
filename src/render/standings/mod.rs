//! Lays out how a tournament stands: as tables and brackets for HTML, as narrow text, or in sentences.

mod bracket;
mod grid;
mod spoken;
mod tables;
mod words;

use anyhow::Result;
use serde::Serialize;

use self::{bracket::Bracket, grid::Grid, words::Word};
use crate::{
    domain::competition::Report,
    text::{
        phrase::{Phrase, say},
        width::paragraph,
    },
};

/// What `templates/standings.html` is given.
#[derive(Serialize)]
pub struct Standings {
    grids: Vec<Grid>,
    brackets: Vec<Bracket>,
    /// What the signs mean, and whether anything is left out.
    notes: String,
    pub text_notes: String,
}

impl Standings {
    pub fn new(report: &Report, word: Word) -> Result<Self> {
        let grids = report.tables.iter().map(|table| tables::grids(table, word)).collect::<Result<Vec<_>>>()?;
        let notes = |in_text| {
            let notes = tables::notes(&report.tables, in_text).into_iter().chain(bracket::notes(&report.stages));
            anyhow::Ok(paragraph(&notes.chain(cut(report)).map(|note| word(&note)).collect::<Result<Vec<_>>>()?))
        };
        Ok(Self {
            grids: grids.into_iter().flatten().collect(),
            brackets: report.stages.iter().map(|stage| Bracket::new(stage, word)).collect::<Result<_>>()?,
            notes: notes(false)?,
            text_notes: notes(true)?,
        })
    }

    /// All but the notes, which need wrapping.
    pub fn text(&self) -> String {
        let blocks = self.grids.iter().map(Grid::text).chain(self.brackets.iter().map(Bracket::text));
        blocks.collect::<Vec<_>>().join("\n\n")
    }

    /// For style `spoken`: paragraphs, with a player or a match on each line.
    pub fn spoken(report: &Report, word: Word) -> Result<String> {
        let paragraphs = report.tables.iter().map(spoken::table).chain(report.stages.iter().flat_map(spoken::rounds));
        let paragraphs = paragraphs.chain(cut(report).map(|note| vec![note]));
        let worded = paragraphs.map(|lines| Ok(lines.iter().map(word).collect::<Result<Vec<_>>>()?.join("\n")));
        Ok(worded.collect::<Result<Vec<_>>>()?.join("\n\n"))
    }
}

fn cut(report: &Report) -> Option<Phrase> {
    report.is_cut.then(|| say!(crosstable_cut))
}
