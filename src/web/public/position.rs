//! A board at any ply, as a picture and in words. The replay fetches one for each step.

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::lookup;
use crate::{
    domain::board::Board,
    render::{self, Captions, Spoken},
    rules::{Observation, Side, Viewer},
    text::phrase::Phrase,
    web::{
        failure::{Answer, Failure},
        page::{Language, Page},
        site::Site,
    },
};

#[derive(Clone, Copy, Deserialize)]
pub struct PositionQuery {
    /// How many plies have been played. Without it, all of them.
    ply: Option<usize>,
    /// From the second side's end of the table.
    #[serde(default)]
    pub turned: bool,
}

#[derive(Serialize)]
pub struct Position {
    ply: usize,
    svg: String,
    /// The captions that the picture cannot draw. English has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    footnotes: Vec<String>,
    /// Paragraphs of sentences.
    words: [Vec<Phrase>; 3],
}

impl PositionQuery {
    pub fn observe(self, board: &Board) -> Answer<Observation<'_>> {
        let viewer = if self.turned { other_end(board) } else { Viewer::Public };
        match self.ply.filter(|&ply| ply != board.plies()) {
            Some(ply) => board.observe_after(ply, viewer).map_err(|why| Failure::new(StatusCode::NOT_FOUND, why)),
            None => Ok(board.observe(viewer)),
        }
    }
}

/// The public may sit in a player's chair only where that shows no secret.
fn other_end(board: &Board) -> Viewer {
    let has_secrets = !board.kind().about.is_open() && board.ending().is_none();
    if has_secrets { Viewer::Public } else { board.observe(Viewer::Public).seat_of(Side::SECOND).into() }
}

pub fn can_turn(board: &Board) -> bool {
    board.observe(other_end(board)).diagram() != board.observe(Viewer::Public).diagram()
}

impl Position {
    pub fn of(board: &Board, wanted: PositionQuery, language: Language) -> Answer<Self> {
        let game = wanted.observe(board)?;
        let diagram = game.diagram();
        let captions = Captions::new(&diagram, |phrase| language.word(phrase))?;
        let (svg, footnotes) = (render::svg(&diagram, &captions).markup, render::footnotes(&captions));
        let Spoken { changes, position, legend } = render::spoken(&diagram, &board.handles_by_side(&game));
        Ok(Self { ply: game.plies(), svg, footnotes, words: [changes, legend, position] })
    }
}

pub async fn page(
    State(site): State<Site>,
    language: Language,
    Path(name): Path<(String, String)>,
    Query(wanted): Query<PositionQuery>,
) -> Answer {
    let board = lookup::board(&mut site.read().await?, &name).await?;
    Ok(Page::new("position", &json!({ "position": Position::of(&board, wanted, language)? })))
}
