//! The pages that anyone may see. They show what a stranger could ask for by mail.

mod board;
mod cards;
mod chart;
mod front;
mod game;
mod help;
mod ladder;
mod lookup;
mod markdown;
mod moves;
mod paging;
mod pictures;
mod player;
mod position;
mod review;
mod tournament;

use std::sync::Arc;

use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderValue, header},
    middleware::{self, Next},
    response::Response,
    routing::get,
};
use tokio::sync::Mutex;

use super::site::Site;

pub fn routes(site: &Site) -> Router<Site> {
    let pages = Router::new()
        .route("/", get(front::page))
        .route("/help", get(help::guide))
        .route("/help/{topic}", get(help::topic))
        .route("/players/{handle}", get(player::page))
        .route("/tournaments", get(tournament::list))
        .route("/tournaments/{name}", get(tournament::page))
        .route("/{game}", get(game::page))
        .route("/{game}/playing", get(game::playing))
        .route("/{game}/finished", get(game::finished))
        .route("/{game}/ratings", get(game::ratings))
        .route("/{game}/ladder", get(ladder::page))
        .route("/{game}/{number}", get(board::page))
        .route("/{game}/{number}/position", get(position::page));
    Router::new()
        .nest("/api", pages.clone())
        .merge(pages)
        .route("/robots.txt", get(robots))
        .route("/{game}/sample.svg", get(pictures::sample_svg))
        .route("/{game}/sample.png", get(pictures::sample_png))
        .route("/{game}/{number}/board.svg", get(pictures::board_svg))
        .route("/{game}/{number}/board.png", get(pictures::board_png))
        .route("/{game}/{number}/record", get(board::record))
        .route_layer(middleware::from_fn_with_state((site.web.indexing, Arc::default()), in_turn))
}

/// Public pages are read one at a time. So a player's move never queues behind a crawler's requests, and SQLite finds
/// moments with no reader, which it needs to empty its log.
async fn in_turn(State((indexing, turn)): State<(bool, Arc<Mutex<()>>)>, request: Request, next: Next) -> Response {
    let _turn = turn.lock().await;
    let mut response = next.run(request).await;
    if response.status().is_success() {
        let headers = response.headers_mut();
        headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-cache"));
        if indexing {
            headers.insert("x-robots-tag", HeaderValue::from_static("all"));
        }
    }
    response
}

/// A query only ever picks another ply or a later page of a list.
async fn robots(State(site): State<Site>) -> &'static str {
    match site.web.indexing {
        true => "User-agent: *\nDisallow: /play/\nDisallow: /stop/\nDisallow: /api/\nDisallow: /*?\n",
        false => "User-agent: *\nDisallow: /\n",
    }
}
