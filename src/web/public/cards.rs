//! Boards and tournaments as they stand in a list.

use anyhow::Result;
use serde::Serialize;

use super::{lookup, paging::Paged};
use crate::{
    domain::{
        time::WallTime,
        tournament::{State, TournamentId},
    },
    rules::Kind,
    store::{Db, PublicBoard, PublicSeat},
};

#[derive(Serialize)]
pub struct BoardCard {
    game: String,
    title: String,
    number: i64,
    state: String,
    changed_at: WallTime,
    seats: Vec<SeatCard>,
}

#[derive(Serialize)]
struct SeatCard {
    handle: String,
    result: Option<SeatResult>,
    rating_change: Option<i32>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatResult {
    Won,
    Drawn,
    Lost,
}

impl From<PublicBoard> for BoardCard {
    fn from(PublicBoard { game, number, stage, changed_at, end_cause, seats, .. }: PublicBoard) -> Self {
        let leaders = seats.iter().filter(|seat| seat.place == Some(0)).count();
        let is_draw =
            leaders == seats.len() || leaders > 1 && matches!(end_cause.as_deref(), Some("agreed" | "adjudicated"));
        let seat = |PublicSeat { handle, place, rating_change }| SeatCard {
            handle,
            result: place.map(|place| SeatResult::of(place, is_draw)),
            rating_change: rating_change.map(|change| change.round() as i32),
        };
        let seats = seats.into_iter().map(seat).collect();
        Self { title: lookup::title(&game), game, number, state: stage, changed_at, seats }
    }
}

impl SeatResult {
    pub fn of(place: usize, is_draw: bool) -> Self {
        match place {
            0 if is_draw => Self::Drawn,
            0 => Self::Won,
            _ => Self::Lost,
        }
    }
}

#[derive(Serialize)]
pub struct TournamentCard {
    name: String,
    game: String,
    title: String,
    format: &'static str,
    state: State,
    entrants: u32,
}

pub async fn tournaments(
    db: &mut Db,
    state: State,
    kind: Option<&Kind>,
    after: Option<TournamentId>,
    size: u32,
) -> Result<Paged<TournamentCard>> {
    let listed = db.page_of_tournaments(state, kind, after, size + 1).await?;
    Ok(Paged::new(listed, size, |last| last.id.to_string()).map(|each| TournamentCard {
        title: lookup::title(&each.game),
        name: each.name,
        game: each.game,
        format: each.conditions.format.name(),
        state: each.state,
        entrants: each.entrants,
    }))
}

/// A few to mention on another page: those that can be joined, and then those under way.
pub async fn current_tournaments(db: &mut Db, kind: Option<&Kind>) -> Result<Vec<TournamentCard>> {
    let mut current = tournaments(db, State::Open, kind, None, 3).await?.items;
    current.extend(tournaments(db, State::Playing, kind, None, 3).await?.items);
    Ok(current)
}
