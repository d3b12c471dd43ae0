//! `/GAME/N`: a board with its replay, and its record.

use anyhow::Result;
use axum::{
    extract::{Path, Query, State},
    http::header,
    response::IntoResponse,
};
use serde::Serialize;
use serde_json::json;

use super::{
    cards::SeatResult,
    lookup, moves,
    position::{self, Position, PositionQuery},
    review::ReviewCard,
};
use crate::{
    club,
    domain::board::{Board, Competition},
    record, render,
    rules::{Colour, Observation, Seat, Viewer},
    store::Db,
    text::phrase::Phrase,
    web::{
        failure::Answer,
        page::{Language, Page},
        site::Site,
    },
};

#[derive(Serialize)]
struct SeatLine {
    handle: String,
    colour: Option<Phrase>,
    paint: Option<&'static str>,
    to_move: bool,
    result: Option<SeatResult>,
    /// Before this game, if it is over.
    rating: Option<f64>,
    rating_change: Option<i32>,
}

pub async fn page(
    State(site): State<Site>,
    language: Language,
    Path(name): Path<(String, String)>,
    Query(wanted): Query<PositionQuery>,
) -> Answer {
    let mut db = site.read().await?;
    let board = lookup::board(&mut db, &name).await?;
    let (game, about, players) = (board.observe(Viewer::Public), board.kind().about, board.handles(board.seats()));
    let mut seats = Vec::new();
    for seat in board.seats() {
        seats.push(seat_line(&mut db, &board, &game, seat).await?);
    }
    let (started_at, changed_at) = (db.board_created_at(board.id).await?, db.board_changed_at(board.id).await?);
    let linked = db.handles_with_pages(&players).await?;
    let review = ReviewCard::of(&mut db, &board).await?;
    drop(db);

    let facts = json!({
        "game": about.name,
        "title": about.title,
        "number": board.number,
        "players": players,
        "moves": moves::notations(&game),
        "plies": board.plies(),
        "to_move": board.to_move().map(|seat| board.handle(seat)),
        "result": board.result(),
        "status": club::status(&board),
        "terms": club::terms(&board),
        "tournament": board.tournament(),
        "ladder": board.table.competition == Some(Competition::Ladder),
        "started_at": started_at,
        "changed_at": changed_at,
        "review": review,
    });
    Ok(Page::new("board", &facts)
        .with("seats", &seats)
        .with("linked", &linked)
        .with("sheet", &moves::sheet(&game))
        .with("position", &Position::of(&board, wanted, language)?)
        .with("can_turn", &position::can_turn(&board))
        .with("can_review", &board.require_reviewable().is_ok())
        .with("turned", &wanted.turned))
}

async fn seat_line(db: &mut Db, board: &Board, game: &Observation<'_>, seat: Seat) -> Result<SeatLine> {
    let (colour, ending) = (game.colour_of(seat), board.ending());
    let change = db.rating_change(board.id, seat).await?;
    let rating = match ending {
        None => db.standing(board.kind(), board.players[seat].id).await?.map(|standing| standing.rating),
        Some(_) => change.map(|change| change.before.rating),
    };
    Ok(SeatLine {
        handle: board.handle(seat).into(),
        colour: colour.map(Colour::name),
        paint: colour.map(render::css_colour),
        to_move: board.is_to_move(seat),
        result: ending
            .and_then(|ending| Some(SeatResult::of(*ending.places.get(seat.0)?, ending.winners().is_empty()))),
        rating,
        rating_change: change.map(|change| (change.after.rating - change.before.rating).round() as i32),
    })
}

pub async fn record(State(site): State<Site>, Path(name): Path<(String, String)>) -> Answer<impl IntoResponse> {
    let mut db = site.read().await?;
    let board = lookup::board(&mut db, &name).await?;
    let header = club::record_header(&mut db, &site.config, &board).await?;
    let record = record::export(&board.observe(Viewer::Public), &header);
    let file = format!("attachment; filename=\"{}-{}.{}\"", board.kind().about.name, board.number, record.extension);
    let kind = format!("{}; charset=utf-8", record.mime);
    Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, file)], record.text))
}
