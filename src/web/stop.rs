//! `/stop/TOKEN`: unsubscribing. A POST does it, as RFC 8058 asks, whatever its body. A GET only offers to.

use axum::{
    Router,
    extract::{Path, State},
    routing::get,
};
use serde_json::json;

use super::{
    failure::{Answer, Failure},
    page::Page,
    site::Site,
};
use crate::{
    domain::{address::Address, stop_link},
    store::Mute,
};

pub fn routes() -> Router<Site> {
    Router::new().route("/stop/{token}", get(offer).post(stop))
}

async fn offer(State(site): State<Site>, Path(token): Path<String>) -> Answer {
    let (_, stopped) = addressee(&site, &token).await?;
    Ok(Page::new("stop", &json!({ "stopped": stopped })))
}

async fn stop(State(site): State<Site>, Path(token): Path<String>) -> Answer {
    let (address, stopped) = addressee(&site, &token).await?;
    if !stopped {
        site.change(async move |club| Ok(club.unsubscribe(&address).await?)).await?;
    }
    Ok(Page::new("stop", &json!({ "stopped": true })))
}

/// Where the token's letter went, and whether mail to there is stopped already.
async fn addressee(site: &Site, token: &str) -> Answer<(Address, bool)> {
    let (id, mut db) = (stop_link::letter_of(token).ok_or_else(Failure::not_found)?, site.read().await?);
    let letter = db.unrevoked_letter(id).await?.filter(|(key, _)| stop_link::is_genuine(token, id, key));
    let (_, address) = letter.ok_or_else(Failure::not_found)?;
    let stopped = db.muted(&address).await? == Some(Mute::Stopped);
    Ok((address, stopped))
}
