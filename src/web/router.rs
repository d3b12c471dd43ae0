//! Every path of the site.

use std::sync::{Arc, Mutex};

use axum::{Router, extract::DefaultBodyLimit, middleware, routing::get};

use super::{assets, guard, page, play, public, rate::Rates, site::Site, stop};

const LARGEST_BODY: usize = 16 << 10;

/// Each request must carry the peer's `SocketAddr` as an extension.
pub fn router(site: Site) -> Router {
    let rates = Arc::new(Mutex::new(Rates::per_minute(site.web.requests_per_minute)));
    Router::new()
        .route("/assets/{version}/{name}", get(assets::asset))
        .merge(play::routes())
        .merge(public::routes(&site))
        .merge(stop::routes())
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state((site.clone(), rates), guard::limit))
        .layer(middleware::from_fn_with_state(site.clone(), page::finish))
        .layer(middleware::map_response_with_state(site.clone(), guard::protect))
        .with_state(site)
}
