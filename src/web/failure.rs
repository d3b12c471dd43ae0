//! Why a request gets no page.

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::json;

use super::page::Page;
use crate::{
    club::NotDone,
    store,
    text::phrase::{Phrase, say},
};

pub type Answer<T = Page> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    status: StatusCode,
    why: Phrase,
}

impl Failure {
    pub fn new(status: StatusCode, why: Phrase) -> Self {
        Self { status, why }
    }

    /// Alike for what is missing and for what is private.
    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, say!(web_not_found))
    }
}

impl From<anyhow::Error> for Failure {
    /// The path stays out of the log, since it may hold a token.
    fn from(fault: anyhow::Error) -> Self {
        tracing::error!("a request failed: {}", store::explain(&fault));
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, say!(web_fault))
    }
}

impl From<NotDone> for Failure {
    fn from(not_done: NotDone) -> Self {
        match not_done {
            NotDone::Refused(refusal) => Self::new(StatusCode::UNPROCESSABLE_ENTITY, refusal.why),
            NotDone::Fault(fault) => fault.into(),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let facts = json!({ "status": self.status.as_u16(), "error": self.why });
        Page::new("failure", &facts).status(self.status).into_response()
    }
}
