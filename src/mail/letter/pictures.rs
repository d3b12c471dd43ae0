//! Both players' letters about a move show the same picture, which is the dearest part of either. So it is drawn, and
//! put into words, only once.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use chrono::TimeDelta;
use serde::Serialize;

use super::position;
use crate::{
    domain::{board::BoardId, notice::View, time::WallTime},
    render::{self, Captions, Picture},
    rules::Diagram,
    text::Language,
};

/// In a backlog a round of turn mails goes before their receipts. Pictures beyond this much are drawn twice.
const MOST_BYTES: usize = 6 << 20;
/// Not every letter has a twin.
const LONGEST_WAIT: TimeDelta = TimeDelta::minutes(1);

static CACHE: Mutex<Vec<Cached>> = Mutex::new(Vec::new());

#[derive(Serialize)]
pub struct InlinePicture {
    pub cid: String,
    pub alt: String,
    pub width: u32,
    pub height: u32,
    /// The captions that it cannot draw.
    pub footnotes: Vec<String>,
    #[serde(skip)]
    pub png: Vec<u8>,
}

/// A board's picture, with the words that go with it.
#[derive(Clone)]
pub struct Illustration {
    pub captions: Captions,
    pub picture: Picture,
    /// See [`position::description`].
    pub description: String,
}

struct Cached {
    board: BoardId,
    plies: usize,
    language: Language,
    diagram: Diagram,
    date: WallTime,
    illustration: Illustration,
}

impl Illustration {
    pub fn new(
        view: &View,
        language: Language,
        reader: Option<&str>,
        draw: fn(&Diagram, &Captions) -> Picture,
    ) -> Result<Self> {
        let captions = Captions::new(&view.diagram, |phrase| language.word_common(phrase))?;
        let description = position::description(view, language, reader)?;
        Ok(Self { picture: draw(&view.diagram, &captions), captions, description })
    }

    /// For a letter of this date. It is its twin's, if that was worded first.
    pub fn shared(view: &View, language: Language, reader: Option<&str>, date: WallTime) -> Result<Self> {
        let mut spares = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        let twin = spares.iter().position(|spare| (spare.board, spare.plies) == (view.id, view.plies));
        match twin.map(|place| spares.swap_remove(place)) {
            Some(mut twin) if twin.language.id() == language.id() && twin.diagram == view.diagram => {
                if render::position_names_players(&view.diagram) {
                    twin.illustration.description = position::description(view, language, reader)?;
                }
                return Ok(twin.illustration);
            }
            // The two see the board differently, as in chess, so neither picture is worth keeping.
            Some(_) => return Self::new(view, language, reader, render::picture),
            None => {}
        }
        let illustration = Self::new(view, language, reader, render::picture)?;
        spares.retain(|spare| (date - spare.date).abs() < LONGEST_WAIT);
        if spares.iter().map(Cached::bytes).sum::<usize>() < MOST_BYTES {
            let (diagram, illustration) = (view.diagram.clone(), illustration.clone());
            spares.push(Cached { board: view.id, plies: view.plies, language, diagram, date, illustration });
        }
        Ok(illustration)
    }
}

impl Cached {
    fn bytes(&self) -> usize {
        self.illustration.picture.png.len() + self.illustration.description.len() + size_of_val(&*self.diagram.pieces)
    }
}
