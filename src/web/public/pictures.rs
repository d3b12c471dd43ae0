//! Boards as files: small ones for lists, and PNGs for link previews.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use anyhow::Context;
use axum::{
    extract::{Path, Query, State},
    http::header,
    response::{IntoResponse, Response},
};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{lookup, position::PositionQuery};
use crate::{
    games,
    render::{self, Captions},
    rules::{Diagram, Kind, Seat},
    web::{failure::Answer, page::Language, site::Site},
};

/// A list names each picture with the time of its board's last change, so it never shows an old one.
const KEEP_BOARD: &str = "public, max-age=300";
const KEEP_SAMPLE: &str = "public, max-age=86400";

pub async fn board_svg(
    State(site): State<Site>,
    Path(name): Path<(String, String)>,
    Query(wanted): Query<PositionQuery>,
) -> Answer<Response> {
    let board = lookup::board(&mut site.read().await?, &name).await?;
    Ok(svg(&wanted.observe(&board)?.diagram(), KEEP_BOARD))
}

pub async fn board_png(
    State(site): State<Site>,
    language: Language,
    Path(name): Path<(String, String)>,
    Query(wanted): Query<PositionQuery>,
) -> Answer<Response> {
    let board = lookup::board(&mut site.read().await?, &name).await?;
    png(&wanted.observe(&board)?.diagram(), language, KEEP_BOARD)
}

pub async fn sample_svg(Path(game): Path<String>) -> Answer<Response> {
    Ok(svg(&sample(lookup::kind(&game)?)?, KEEP_SAMPLE))
}

pub async fn sample_png(language: Language, Path(game): Path<String>) -> Answer<Response> {
    png(&sample(lookup::kind(&game)?)?, language, KEEP_SAMPLE)
}

/// The board alone. At the size of a list, scores and notes could not be read.
fn svg(diagram: &Diagram, keep: &'static str) -> Response {
    let markup = render::svg(diagram, &Captions::blank(diagram)).markup;
    ([(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, keep)], markup).into_response()
}

fn png(diagram: &Diagram, language: Language, keep: &'static str) -> Answer<Response> {
    let picture = render::picture(diagram, &Captions::new(diagram, |phrase| language.word(phrase))?);
    Ok(([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, keep)], picture.png).into_response())
}

/// Kept once it is made, since every visitor to the front page asks for a score of them.
fn sample(kind: &Kind) -> anyhow::Result<Diagram> {
    static SAMPLES: Mutex<BTreeMap<&str, Diagram>> = Mutex::new(BTreeMap::new());
    let mut samples = SAMPLES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(diagram) = samples.get(kind.about.name) {
        return Ok(diagram.clone());
    }
    let diagram = after_a_few_moves(kind)?;
    samples.insert(kind.about.name, diagram.clone());
    Ok(diagram)
}

/// The same random moves each time, since many games start on an empty board. Larger boards get more.
fn after_a_few_moves(kind: &Kind) -> anyhow::Result<Diagram> {
    let mut game = games::sample(kind).context("the game does not start")?.clone();
    let mut dice = StdRng::seed_from_u64(7);
    game.advance_with_chance(&mut dice);
    for _ in 0..(game.legal_moves().len() / 5).clamp(10, 40) {
        let mut next = game.clone();
        let is_played = next.legal_moves().choose(&mut dice).is_some_and(|typed| next.play(typed).is_ok());
        next.advance_with_chance(&mut dice);
        if is_played && next.outcome().is_none() {
            game = next;
        }
    }
    Ok(game.observe(Seat(0)).diagram())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_has_a_small_picture_with_something_in_it() {
        for kind in games::testing::under_test() {
            let diagram = sample(kind).unwrap();
            let picture = render::picture(&diagram, &Captions::blank(&diagram));
            assert!(picture.height * 4 > picture.width, "{} is {} high", kind.about.name, picture.height);
        }
    }
}
