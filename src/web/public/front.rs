//! `/`: what this is, how to start, and what is being played.

use axum::extract::State;
use serde_json::json;

use super::{
    cards::{self, BoardCard},
    lookup::{self, GameName},
};
use crate::{
    games,
    web::{failure::Answer, page::Page, site::Site},
};

const BOARDS: u32 = 6;

pub async fn page(State(site): State<Site>) -> Answer {
    let games: Vec<_> = games::all().map(GameName::of).collect();
    let names: Vec<_> = games.iter().map(|game| game.name).collect();
    let mut db = site.read().await?;
    let boards: Vec<_> = db.latest_boards(&names, BOARDS).await?.into_iter().map(BoardCard::from).collect();
    let tournaments = cards::current_tournaments(&mut db, None).await?;
    let (name, address) = (&site.config.name, &site.config.address);
    let facts =
        json!({ "name": name, "address": address, "games": games, "boards": boards, "tournaments": tournaments });
    Ok(Page::new("front", &facts).with("groups", &lookup::groups()))
}
