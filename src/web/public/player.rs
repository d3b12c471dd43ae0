//! `/players/HANDLE`: a player's ratings, titles and games.

use anyhow::Result;
use axum::extract::{Path, Query, State};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{cards::BoardCard, chart::Chart, lookup, paging::Paged};
use crate::{
    domain::{board::BoardId, player::PlayerId},
    games,
    store::{Db, Rating, RatingStep},
    web::{
        failure::{Answer, Failure},
        page::Page,
        site::Site,
    },
};

const BOARDS: u32 = 12;
const TITLES: u32 = 24;
/// The charts cover so many of the latest rated games, of all kinds together.
const GAMES_CHARTED: u32 = 500;

/// The board after which each list starts.
#[derive(Deserialize)]
pub struct Start {
    after: Option<BoardId>,
    playing_after: Option<BoardId>,
}

#[derive(Serialize)]
struct Career {
    title: String,
    #[serde(flatten)]
    rating: Rating,
    history: Vec<RatingStep>,
}

pub async fn page(State(site): State<Site>, Path(handle): Path<String>, Query(start): Query<Start>) -> Answer {
    let mut db = site.read().await?;
    let shown = db.handles_with_pages(&[handle.to_lowercase()]).await?.pop().ok_or_else(Failure::not_found)?;
    let player = db.player_called(&shown).await?.ok_or_else(Failure::not_found)?;
    let careers = careers(&mut db, player.id).await?;
    let playing = boards(&mut db, player.id, true, start.playing_after).await?;
    let finished = boards(&mut db, player.id, false, start.after).await?;
    let (places, titles) = (db.ladder_places(player.id).await?, db.tournaments_won(player.id, TITLES).await?);
    drop(db);

    let place = |(game, place): &(String, _)| json!({ "game": game, "title": lookup::title(game), "place": place });
    let title = |(name, game, season): &(String, String, u32)| json!({ "tournament": name, "game": game, "title": lookup::title(game), "season": season });
    let facts = json!({
        "handle": player.handle,
        "bot": player.bot,
        "ratings": careers,
        "ladders": places.iter().map(place).collect::<Vec<_>>(),
        "titles": titles.iter().map(title).collect::<Vec<_>>(),
        "playing": playing,
        "finished": finished,
    });
    let favourite = careers.first().map(|career| career.rating.game.as_str());
    Ok(Page::new("player", &facts)
        .with("is_engine", &player.engine().is_some())
        .with("charts", &careers.iter().map(chart).collect::<Vec<_>>())
        .with("favourite", &favourite.or(games::names().next()))
        .with("later_page_of", &start.after.map(|_| "finished").or(start.playing_after.map(|_| "playing"))))
}

async fn careers(db: &mut Db, player: PlayerId) -> Result<Vec<Career>> {
    let ratings = db.ratings_of(player).await?;
    // A computer player has no rating, and too many games to look through for one.
    let mut steps = if ratings.is_empty() { Vec::new() } else { db.rating_history(player, GAMES_CHARTED).await? };
    let career = |rating: Rating| {
        let history = steps.extract_if(.., |step| step.game == rating.game).collect();
        Career { title: lookup::title(&rating.game), rating, history }
    };
    Ok(ratings.into_iter().map(career).collect())
}

fn chart(Career { history, .. }: &Career) -> Option<Chart> {
    let ratings = history.first().map(|step| step.before).into_iter().chain(history.iter().map(|step| step.after));
    Chart::of(&ratings.collect::<Vec<_>>())
}

async fn boards(db: &mut Db, player: PlayerId, open: bool, after: Option<BoardId>) -> Result<Paged<BoardCard>> {
    let boards = db.page_of_boards_of(player, open, after, BOARDS + 1).await?;
    Ok(Paged::new(boards, BOARDS, |last| last.id.to_string()).map(BoardCard::from))
}
