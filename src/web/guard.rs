//! What holds for every request: the limits on rate and time, and the headers that keep a browser safe.

use std::{
    net::{IpAddr, SocketAddr},
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use anyhow::anyhow;
use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::FutureExt;

use super::{failure::Failure, page::Page, rate::Rates, site::Site};
use crate::text::phrase::say;

const LONGEST_REQUEST: Duration = Duration::from_secs(15);
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub async fn limit(
    State((site, rates)): State<(Site, Arc<Mutex<Rates>>)>,
    Extension(peer): Extension<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let address = forwarded_for(&request).filter(|_| site.web.behind_proxy).unwrap_or(peer.ip());
    if !rates.lock().unwrap_or_else(PoisonError::into_inner).admit(address.into(), Instant::now()) {
        return come_back(StatusCode::TOO_MANY_REQUESTS);
    }
    if is_forged(&request) {
        return Failure::new(StatusCode::FORBIDDEN, say!(web_other_site)).into_response();
    }
    match tokio::time::timeout(LONGEST_REQUEST, AssertUnwindSafe(next.run(request)).catch_unwind()).await {
        Ok(Ok(response)) => in_our_words(response),
        Ok(Err(_)) => Failure::from(anyhow!("the program panicked")).into_response(),
        Err(_) => come_back(StatusCode::SERVICE_UNAVAILABLE),
    }
}

/// Only the last entry is the proxy's own word. The visitor may have written the others.
fn forwarded_for(request: &Request) -> Option<IpAddr> {
    let list = request.headers().get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    list.rsplit(',').next()?.trim().parse().ok()
}

/// Whether another site made a browser post here. Scripts and mail providers do not send this header.
fn is_forged(request: &Request) -> bool {
    let source = request.headers().get("sec-fetch-site");
    !request.method().is_safe() && source.is_some_and(|source| source != "same-origin" && source != "none")
}

fn come_back(status: StatusCode) -> Response {
    ([(header::RETRY_AFTER, "10")], Failure::new(status, say!(web_busy))).into_response()
}

/// Replaces what the router and its extractors say about a request that they cannot take.
fn in_our_words(response: Response) -> Response {
    let kind = response.headers().get(header::CONTENT_TYPE);
    let is_bare = kind.is_none_or(|kind| kind.as_bytes().starts_with(b"text/plain"));
    if !response.status().is_client_error() || !is_bare || response.extensions().get::<Page>().is_some() {
        return response;
    }
    let failure = match response.status() {
        StatusCode::NOT_FOUND => Failure::not_found(),
        StatusCode::PAYLOAD_TOO_LARGE => Failure::new(StatusCode::PAYLOAD_TOO_LARGE, say!(web_too_large)),
        status => Failure::new(status, say!(web_unreadable)),
    };
    failure.into_response()
}

/// A page stays out of caches and search engines unless its handler says otherwise, since its address may be a token.
pub async fn protect(State(site): State<Site>, mut response: Response) -> Response {
    let always = [
        ("content-security-policy", POLICY),
        ("referrer-policy", "no-referrer"),
        ("x-content-type-options", "nosniff"),
        ("cross-origin-opener-policy", "same-origin"),
        ("cache-control", "no-store"),
        ("x-robots-tag", "noindex, nofollow"),
    ];
    let only_https = site.web.is_https().then_some(("strict-transport-security", "max-age=31536000"));
    for (name, value) in always.into_iter().chain(only_https) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
