//! `/play/TOKEN`: the board to tap. The server says what can be touched and draws each step; the page's script only
//! fetches it. A move that is being made lives in the query, so looking changes nothing.

mod cookie;
mod draft;
mod form;
mod overlay;
mod view;

use axum::{
    Extension, Form, Router,
    extract::{Path, Query, State},
    http::{HeaderMap, StatusCode},
    response::{AppendHeaders, IntoResponse, Redirect, Response},
    routing::get,
};

use self::{draft::Request, form::Submission, view::Showing};
use super::{
    failure::{Answer, Failure},
    language::Negotiated,
    site::Site,
};
use crate::{
    club::{Acted, Credentials, LinkAccess, NotDone},
    domain::token::Token,
    text::phrase::say,
};

pub fn routes() -> Router<Site> {
    Router::new().route("/play/{token}", get(look).post(act)).route("/play/{token}/stamp", get(stamp))
}

async fn look(
    State(site): State<Site>,
    Extension(language): Extension<Negotiated>,
    Path(token): Path<String>,
    Query(query): Query<Vec<(String, String)>>,
    headers: HeaderMap,
) -> Answer {
    let credentials = credentials(&token, &headers)?;
    let access = access(&site, &credentials).await?;
    Showing::new(&site, language, &credentials.token, &access).page(&Request::read(query)).await
}

/// An open page asks for this now and then, and fetches itself again when it has changed.
async fn stamp(State(site): State<Site>, Path(token): Path<String>, headers: HeaderMap) -> Answer<String> {
    Ok(view::stamp(&access(&site, &credentials(&token, &headers)?).await?))
}

async fn act(
    State(site): State<Site>,
    Extension(language): Extension<Negotiated>,
    Path(token): Path<String>,
    headers: HeaderMap,
    Form(submission): Form<Submission>,
) -> Answer<Response> {
    let credentials = credentials(&token, &headers)?;
    // What cannot succeed is answered without troubling the server's thread.
    let outcome = match access(&site, &credentials).await?.is_in_time(submission.seen()) {
        true => carry_out(&site, credentials.clone(), submission.clone()).await,
        false => Ok(Acted::TooLate),
    };
    let refusal = match outcome {
        Ok(Acted::Done(secret)) => {
            let cookie = secret.map(|secret| cookie::set(&site.web, &credentials.token, &secret));
            return Ok((AppendHeaders(cookie), Redirect::to(&credentials.token.path())).into_response());
        }
        Ok(Acted::TooLate) => None,
        Err(NotDone::Refused(refusal)) => Some(refusal.why),
        Err(NotDone::Fault(fault)) => return Err(fault.into()),
    };
    let access = access(&site, &credentials).await?;
    let (status, why) = match refusal {
        Some(why) => (StatusCode::UNPROCESSABLE_ENTITY, submission.explain(why, &access)),
        None => (StatusCode::CONFLICT, say!(play_too_late, may_play_on = access.seat.is_some())),
    };
    let page = Showing::new(&site, language, &credentials.token, &access).page(&Request::default()).await?;
    Ok(page.with("error", &why).with("submitted", &submission).status(status).into_response())
}

async fn carry_out(site: &Site, credentials: Credentials, submission: Submission) -> Result<Acted, NotDone> {
    let (typed, comment) = (submission.typed()?, submission.comment()?);
    site.change(async move |club| {
        club.act_by_link(&credentials, submission.action(&typed), submission.seen(), comment.as_deref()).await
    })
    .await
}

fn credentials(token: &str, headers: &HeaderMap) -> Answer<Credentials> {
    Ok(Credentials { token: Token::parse(token).ok_or_else(unknown_link)?, browser: cookie::secret(headers) })
}

async fn access(site: &Site, credentials: &Credentials) -> Answer<LinkAccess> {
    LinkAccess::find(&mut site.read().await?, credentials).await?.ok_or_else(unknown_link)
}

fn unknown_link() -> Failure {
    Failure::new(StatusCode::NOT_FOUND, say!(play_unknown_link))
}
