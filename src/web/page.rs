//! A page is a template and its facts. Handlers return one, and [`finish`] makes HTML of it, or JSON under `/api`.

use anyhow::Result;
use axum::{
    Extension, Json,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{Html, IntoResponse, Response},
};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{assets, language::Negotiated, site::Site};
pub use crate::text::Language;

#[derive(Clone)]
pub struct Page {
    template: &'static str,
    status: StatusCode,
    /// What the JSON holds. The template sees it too.
    data: Value,
    only_in_html: Map<String, Value>,
    reader: Option<String>,
    /// If it is not the one that the request wants.
    language: Option<Language>,
}

impl Page {
    /// `template` names a file in `templates/web/`. Each phrase in `data` reaches it as words.
    pub fn new(template: &'static str, data: &impl Serialize) -> Self {
        Self {
            template,
            status: StatusCode::OK,
            data: json!(data),
            only_in_html: Map::new(),
            reader: None,
            language: None,
        }
    }

    /// Adds a fact that the JSON leaves out.
    pub fn with(mut self, name: &str, fact: &impl Serialize) -> Self {
        self.only_in_html.insert(name.into(), json!(fact));
        self
    }

    /// As [`Self::with`], for each field of an object.
    pub fn with_all(mut self, facts: Value) -> Self {
        if let Value::Object(facts) = facts {
            self.only_in_html.extend(facts);
        }
        self
    }

    pub fn status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    /// Words the page for this player, who is then "you".
    pub fn read_by(self, handle: &str) -> Self {
        Self { reader: Some(handle.into()), ..self }
    }

    pub fn in_language(self, language: Language) -> Self {
        Self { language: Some(language), ..self }
    }

    fn json(mut self) -> Result<Response> {
        Language::english().word_within(&mut self.data, None)?;
        Ok(Json(self.data).into_response())
    }

    fn html(self, site: &Site, language: Language) -> Result<Response> {
        let (language, mut facts) = (self.language.unwrap_or(language), self.only_in_html);
        if let Value::Object(data) = self.data {
            facts.extend(data);
        }
        let mut facts = Value::Object(facts);
        language.word_within(&mut facts, self.reader.as_deref())?;
        facts["club"] = json!({ "name": site.config.name, "address": site.config.address, "url": site.web.url, "inbox": site.web.practice_inbox });
        facts["assets"] = assets::folder().into();
        facts["language"] = language.code().into();
        facts["languages"] = site.config.languages.listing();
        facts["me"] = self.reader.into();
        let html = language.render(&format!("web/{}.html", self.template), &facts)?;
        Ok(([(header::CONTENT_LANGUAGE, HeaderValue::from_static(language.code()))], Html(html)).into_response())
    }
}

impl IntoResponse for Page {
    fn into_response(self) -> Response {
        (self.status, Extension(self)).into_response()
    }
}

/// Gives a [`Page`] its body. Headers that its handler set are kept.
pub async fn finish(State(site): State<Site>, mut request: Request, next: Next) -> Response {
    let wants_json = is_api(request.uri().path());
    let negotiated = Negotiated::of(request.uri(), request.headers(), &site.config);
    let language = if wants_json { Language::english() } else { negotiated.language };
    request.extensions_mut().insert(language);
    request.extensions_mut().insert(negotiated);
    let mut response = next.run(request).await;
    // Besides pages, only a PNG has words.
    let is_png = response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "image/png");
    if is_png || !wants_json && response.extensions().get::<Page>().is_some() {
        negotiated.mark(response.headers_mut());
    }
    let Some(page) = response.extensions_mut().remove::<Page>() else { return response };
    match if wants_json { page.json() } else { page.html(&site, language) } {
        Ok(finished) => {
            let (head, _) = response.into_parts();
            let mut headers = head.headers;
            headers.remove(header::CONTENT_LENGTH);
            (head.status, headers, finished).into_response()
        }
        Err(fault) => {
            tracing::error!("a page could not be worded: {fault:#}");
            StatusCode::INTERNAL_SERVER_ERROR.into_response()
        }
    }
}

pub fn is_api(path: &str) -> bool {
    path == "/api" || path.starts_with("/api/")
}
