//! `/GAME/ladder`.

use axum::extract::{Path, Query, State};
use serde::Deserialize;
use serde_json::json;

use super::{
    lookup::{self, GameName},
    paging::Paged,
};
use crate::{
    domain::ladder::has_ladder,
    web::{
        failure::{Answer, Failure},
        page::Page,
        site::Site,
    },
};

const RUNGS: u32 = 50;

#[derive(Deserialize)]
pub struct Start {
    /// A place.
    #[serde(default)]
    after: u32,
}

pub async fn page(State(site): State<Site>, Path(game): Path<String>, Query(Start { after }): Query<Start>) -> Answer {
    let kind = Some(lookup::kind(&game)?).filter(|kind| has_ladder(kind)).ok_or_else(Failure::not_found)?;
    let mut db = site.read().await?;
    let size = db.ladder_size(kind).await?;
    let first = after.min(size) + 1;
    let rungs = Paged::new(db.rungs(kind, first..=first + RUNGS).await?, RUNGS, |last| last.place.to_string());
    let handles: Vec<_> = rungs.items.iter().map(|rung| rung.handle.clone()).collect();
    let linked = db.handles_with_pages(&handles).await?;
    let rungs = rungs.map(|rung| {
        let (away, challengers) = (rung.away_until.is_some(), rung.challengers);
        json!({ "place": rung.place, "handle": rung.handle, "rating": rung.rating, "away": away, "challengers": challengers })
    });
    Ok(Page::new("ladder", &json!({ "game": GameName::of(kind), "size": size, "rungs": rungs }))
        .with("linked", &linked))
}
