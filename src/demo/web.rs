//! The practice inbox's page, and the few requests that it makes.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, Query, State};
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router, middleware};
use serde::Deserialize;

use super::{
    draft::TypedMail,
    guard,
    mail::{Mail, Summary},
    post_office::PostOffice,
};
use crate::{
    config::Config,
    text::{self, phrase::say},
    web::Negotiated,
};

/// A mail gets what a careful client allows: its own styles and pictures, and no script.
const MAIL_POLICY: &str = "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; base-uri 'none'; \
    frame-ancestors 'self'; sandbox allow-same-origin allow-top-navigation-by-user-activation \
    allow-popups allow-popups-to-escape-sandbox";
const LONGEST_WAIT: Duration = Duration::from_secs(25);

type SharedPostOffice = State<Arc<PostOffice>>;

pub fn router(office: Arc<PostOffice>, config: Config) -> Router {
    Router::new()
        .route("/", get(page))
        .route("/{asset}", get(asset))
        .route("/mails", get(news).post(send))
        .route("/mails/{id}/html", get(html))
        .route("/mails/{id}/source", get(source))
        .route("/mails/{id}/parts/{part}", get(part))
        .layer(Extension(Arc::new(config)))
        .layer(middleware::from_fn(guard::only_our_page))
        .with_state(office)
}

/// A choice of language is a cookie, which the website beside it reads too.
async fn page(
    Extension(config): Extension<Arc<Config>>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, (StatusCode, String)> {
    let negotiated = Negotiated::of(&uri, &headers, &config);
    let facts = serde_json::json!({ "language": negotiated.language.code(), "languages": config.languages.listing() });
    let html = negotiated.language.render("demo/index.html", &facts);
    let mut response =
        Html(html.map_err(|fault| (StatusCode::INTERNAL_SERVER_ERROR, fault.to_string()))?).into_response();
    negotiated.mark(response.headers_mut());
    Ok(response)
}

async fn asset(Path(name): Path<String>) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => return found(None::<()>),
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    found(text::files_in("demo").find(|(own, _)| *own == name).map(|(_, bytes)| ([(CONTENT_TYPE, kind)], bytes)))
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
    Extension(config): Extension<Arc<Config>>,
    uri: Uri,
    headers: HeaderMap,
    Json(draft): Json<TypedMail>,
) -> Result<StatusCode, (StatusCode, String)> {
    let language = Negotiated::of(&uri, &headers, &config).language;
    let refusal = |status, why| (status, language.word(&why).unwrap_or_else(|fault| fault.to_string()));
    let finished = draft.finish(&office.mails.borrow(), language);
    let (recipient, raw) = finished.map_err(|why| refusal(StatusCode::UNPROCESSABLE_ENTITY, why))?;
    let failed = |error| refusal(StatusCode::INTERNAL_SERVER_ERROR, say!(demo_not_saved, why = format!("{error}")));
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
