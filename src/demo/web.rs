//! The practice inbox's page, and the few requests that it makes.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router, middleware};
use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::{
    draft::TypedMail,
    guard,
    mail::{Mail, Summary},
    post_office::PostOffice,
};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/demo");

/// A mail gets what a careful client allows: its own styles and pictures, and no script.
const MAIL_POLICY: &str = "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; base-uri 'none'; \
    frame-ancestors 'self'; sandbox allow-same-origin allow-top-navigation-by-user-activation \
    allow-popups allow-popups-to-escape-sandbox";
const LONGEST_WAIT: Duration = Duration::from_secs(25);

type SharedPostOffice = State<Arc<PostOffice>>;

pub fn router(office: Arc<PostOffice>) -> Router {
    Router::new()
        .route("/", get(|| asset(Path("index.html".into()))))
        .route("/{asset}", get(asset))
        .route("/mails", get(news).post(send))
        .route("/mails/{id}/html", get(html))
        .route("/mails/{id}/source", get(source))
        .route("/mails/{id}/parts/{part}", get(part))
        .layer(middleware::from_fn(guard::only_our_page))
        .with_state(office)
}

async fn asset(Path(name): Path<String>) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    found(ASSETS.get_file(name).map(|file| ([(CONTENT_TYPE, kind)], file.contents())))
}

#[derive(Deserialize)]
struct Known {
    known: usize,
}

/// The mails after those that the page knows. If there are none, it waits a while for one.
async fn news(State(office): SharedPostOffice, Query(Known { known }): Query<Known>) -> Json<Vec<Summary>> {
    let mut mails = office.mails.subscribe();
    let _ = tokio::time::timeout(LONGEST_WAIT, mails.wait_for(|mails| mails.len() > known)).await;
    Json(mails.borrow().iter().enumerate().skip(known).map(|(id, mail)| mail.summary(id)).collect())
}

async fn send(
    State(office): SharedPostOffice,
    Json(draft): Json<TypedMail>,
) -> Result<StatusCode, (StatusCode, String)> {
    let finished = draft.finish(&office.mails.borrow());
    let (recipient, raw) = finished.map_err(|error| (StatusCode::UNPROCESSABLE_ENTITY, error.to_string()))?;
    let failed = |error| (StatusCode::INTERNAL_SERVER_ERROR, format!("The mail could not be saved: {error}."));
    office.send(&recipient, &raw).map(|()| StatusCode::NO_CONTENT).map_err(failed)
}

async fn html(State(office): SharedPostOffice, Path(id): Path<usize>) -> Response {
    let html = office.mails.borrow().get(id).and_then(Mail::html);
    found(html.map(|html| ([(CONTENT_SECURITY_POLICY, MAIL_POLICY)], Html(html))))
}

async fn source(State(office): SharedPostOffice, Path(id): Path<usize>) -> Response {
    found(office.mails.borrow().get(id).map(|mail| String::from_utf8_lossy(mail.raw()).into_owned()))
}

async fn part(State(office): SharedPostOffice, Path((id, part)): Path<(usize, u32)>) -> Response {
    let mails = office.mails.borrow();
    found(mails.get(id).and_then(|mail| mail.part(part)).map(|(contents, is_png)| {
        ([(CONTENT_TYPE, if is_png { "image/png" } else { "application/octet-stream" })], contents.to_vec())
    }))
}

fn found(response: Option<impl IntoResponse>) -> Response {
    response.ok_or((StatusCode::NOT_FOUND, "There is nothing at this address.")).into_response()
}
