//! `/GAME`: a game's rules, ratings and boards, and the lists in full.

use anyhow::Result;
use axum::extract::{Path, Query, State};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    cards::{self, BoardCard},
    lookup::{self, GameName},
    markdown::Article,
    paging::Paged,
};
use crate::{
    domain::{board::BoardId, help, player::PlayerId, time::WallTime},
    rules::Kind,
    store::{Db, Rating},
    web::{
        failure::{Answer, Failure},
        page::{Language, Page},
        site::Site,
    },
};

const BOARDS_IN_BRIEF: u32 = 6;
const RATINGS_IN_BRIEF: u32 = 10;
const BOARDS: u32 = 24;
const RATINGS: u32 = 50;

#[derive(Deserialize)]
pub struct Start {
    after: Option<String>,
}

#[derive(Serialize)]
struct Ranked {
    rank: u64,
    #[serde(flatten)]
    rating: Rating,
}

pub async fn page(State(site): State<Site>, language: Language, Path(game): Path<String>) -> Answer {
    let (kind, mut db) = (lookup::kind(&game)?, site.read().await?);
    let ratings = page_of_ratings(&mut db, kind, None, RATINGS_IN_BRIEF).await?;
    let linked = with_pages(&mut db, &ratings).await?;
    let playing = page_of_boards(&mut db, kind, false, None, BOARDS_IN_BRIEF).await?;
    let finished = page_of_boards(&mut db, kind, true, None, BOARDS_IN_BRIEF).await?;
    let tournaments = cards::current_tournaments(&mut db, Some(kind)).await?;
    drop(db);

    let facts = json!({
        "game": GameName::of(kind),
        "playing": playing,
        "finished": finished,
        "ratings": ratings,
        "tournaments": tournaments,
    });
    let rules = help::page_in(kind.about.name, language).map(|page| Article::translated(page, language)).transpose()?;
    Ok(Page::new("game", &facts).with("linked", &linked).with("rules", &rules))
}

pub async fn playing(State(site): State<Site>, Path(game): Path<String>, Query(start): Query<Start>) -> Answer {
    boards(&site, &game, false, start).await
}

pub async fn finished(State(site): State<Site>, Path(game): Path<String>, Query(start): Query<Start>) -> Answer {
    boards(&site, &game, true, start).await
}

async fn boards(site: &Site, game: &str, finished: bool, start: Start) -> Answer {
    let read_key = |key: String| {
        let (time, id) = key.split_once('_')?;
        Some((WallTime(time.parse().ok()?), BoardId(id.parse().ok()?)))
    };
    let after = start.after.map(|key| read_key(key).ok_or_else(Failure::not_found)).transpose()?;
    let (kind, mut db) = (lookup::kind(game)?, site.read().await?);
    let boards = page_of_boards(&mut db, kind, finished, after, BOARDS).await?;
    Ok(Page::new("boards", &json!({ "game": GameName::of(kind), "boards": boards })).with("finished", &finished))
}

pub async fn ratings(State(site): State<Site>, Path(game): Path<String>, Query(start): Query<Start>) -> Answer {
    let read_key = |key: String| {
        let mut parts = key.split('_');
        Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?, PlayerId(parts.next()?.parse().ok()?)))
    };
    let after = start.after.map(|key| read_key(key).ok_or_else(Failure::not_found)).transpose()?;
    let (kind, mut db) = (lookup::kind(&game)?, site.read().await?);
    let ratings = page_of_ratings(&mut db, kind, after, RATINGS).await?;
    let linked = with_pages(&mut db, &ratings).await?;
    Ok(Page::new("ratings", &json!({ "game": GameName::of(kind), "ratings": ratings })).with("linked", &linked))
}

async fn page_of_boards(
    db: &mut Db,
    kind: &Kind,
    finished: bool,
    after: Option<(WallTime, BoardId)>,
    size: u32,
) -> Result<Paged<BoardCard>> {
    let boards = db.page_of_boards(kind, finished, after, size + 1).await?;
    Ok(Paged::new(boards, size, |last| format!("{}_{}", last.changed_at.0, last.id)).map(BoardCard::from))
}

/// The key carries the rank, since counting those above would take the longer the further down they are.
async fn page_of_ratings(
    db: &mut Db,
    kind: &Kind,
    after: Option<(u32, f64, PlayerId)>,
    size: u32,
) -> Result<Paged<Ranked>> {
    let ratings = db.page_of_ratings(kind, after.map(|(_, rating, player)| (rating, player)), size + 1).await?;
    let first = after.map_or(0, |(rank, ..)| u64::from(rank)) + 1;
    let ranked = (first..).zip(ratings).map(|(rank, rating)| Ranked { rank, rating }).collect();
    Ok(Paged::new(ranked, size, |Ranked { rank, rating }| format!("{rank}_{}_{}", rating.rating, rating.player_id)))
}

async fn with_pages(db: &mut Db, ratings: &Paged<Ranked>) -> Result<Vec<String>> {
    let handles: Vec<_> = ratings.items.iter().map(|each| each.rating.handle.clone()).collect();
    db.handles_with_pages(&handles).await
}
