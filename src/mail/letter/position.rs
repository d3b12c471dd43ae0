//! The lines about a game that are words rather than a drawing.

use anyhow::Result;

use crate::{
    domain::notice::{ScoreSheet, View},
    render::{self, Spoken},
    text::{
        Language,
        phrase::{Phrase, say},
        width::paragraph,
    },
};

const SHEET_LINES: usize = 2;
/// The moves on a line, in characters. With its label the line is too short for a client to wrap, which could leave a
/// move standing alone. And a player who retypes these moves has not typed enough to be taken for a quote of ours.
const SHEET_WIDTH: usize = 46;
/// A screen reader cannot pause or skip within a picture's text, so a longer position is left out of it.
const ALT_SENTENCES: usize = 14;

/// The latest moves. A bare `1. e4 c5` is what players type, so every line has a label.
pub fn score_sheet(sheet: &ScoreSheet, with_fen: bool, language: Language) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let mut rest = &sheet.entries[..];
    while !rest.is_empty() && lines.len() < SHEET_LINES {
        let fits = |entries: &[String]| entries.iter().map(|entry| entry.len() + 1).sum::<usize>() <= SHEET_WIDTH;
        let start = (0..rest.len()).find(|&start| fits(&rest[start..])).unwrap_or(rest.len() - 1);
        let (earlier, entries) = rest.split_at(start);
        lines.insert(0, say!(sheet_line, entries, numbered = sheet.is_numbered, is_last = lines.is_empty()));
        rest = earlier;
    }
    lines.extend(sheet.fen.as_ref().filter(|_| with_fen).map(|fen| say!(sheet_fen, fen)));
    word_all(&lines, language, None)
}

/// The board in style `spoken`: up to three paragraphs, with a sentence on each line.
pub fn spoken(view: &View, language: Language, reader: Option<&str>) -> Result<String> {
    let Spoken { changes, position, legend } = render::spoken(&view.diagram, &view.handles_by_side);
    let paragraphs = [changes, legend, position].into_iter().filter(|sentences| !sentences.is_empty());
    let paragraphs = paragraphs.map(|sentences| Ok(word_all(&sentences, language, reader)?.join("\n")));
    Ok(paragraphs.collect::<Result<Vec<_>>>()?.join("\n\n"))
}

/// What stands in for the picture. The legend comes last, so that no wrapping leaves a cell on a line of its own.
pub fn alt_text(description: String, view: &View, language: Language, reader: Option<&str>) -> Result<String> {
    let mut sentences = word_all(&render::spoken_legend(&view.diagram, &view.handles_by_side), language, reader)?;
    sentences.insert(0, description);
    Ok(paragraph(&sentences))
}

/// What the picture shows, without the legend.
pub fn description(view: &View, language: Language, reader: Option<&str>) -> Result<String> {
    let (mut changes, mut position) = render::spoken_board(&view.diagram, &view.handles_by_side);
    if changes.len() > ALT_SENTENCES {
        changes.clear();
    }
    if position.len() > ALT_SENTENCES {
        position.splice(1.., [say!(picture_too_full)]);
    }
    let sentences: Vec<_> = [say!(picture_of, title = view.title)].into_iter().chain(changes).chain(position).collect();
    if render::position_names_players(&view.diagram) {
        return Ok(paragraph(&word_all(&sentences, language, reader)?));
    }
    Ok(paragraph(&sentences.iter().map(|phrase| language.word_common(phrase)).collect::<Result<Vec<_>>>()?))
}

fn word_all(phrases: &[Phrase], language: Language, reader: Option<&str>) -> Result<Vec<String>> {
    phrases.iter().map(|phrase| language.word_for(phrase, reader)).collect()
}
