//! The language in which a request is answered.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, HeaderValue, Uri, header, request::Parts},
};

use crate::{config::Config, text::Language};

/// The name of both the query that the switch sends and the cookie that remembers it.
const CHOICE: &str = "lang=";

/// The language that a request wants.
#[derive(Clone, Copy)]
pub struct Negotiated {
    pub language: Language,
    /// With the switch, now or earlier.
    is_chosen: bool,
    is_switched: bool,
}

impl Negotiated {
    /// The switch, else its cookie, else the browser's `Accept-Language`, else the club's own.
    pub fn of(uri: &Uri, headers: &HeaderMap, config: &Config) -> Self {
        let values = |name| headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
        let chosen = |pairs: &str| {
            pairs.split(['&', ';']).find_map(|pair| config.languages.tagged(pair.trim().strip_prefix(CHOICE)?))
        };
        let switched = uri.query().and_then(chosen);
        let chosen = switched.or_else(|| values(header::COOKIE).find_map(chosen));
        let accepted = || values(header::ACCEPT_LANGUAGE).find_map(|wanted| config.languages.preferred(wanted));
        let language = chosen.or_else(accepted).unwrap_or(config.language);
        Self { language, is_chosen: chosen.is_some(), is_switched: switched.is_some() }
    }

    /// For a page that is one player's. It reads like the mail that led to it, unless they have used the switch.
    pub fn or_their_own(self, own: Language) -> Language {
        if self.is_chosen { self.language } else { own }
    }

    /// Tells caches that the answer depends on the reader, and has the browser remember a choice for a year.
    pub fn mark(self, headers: &mut HeaderMap) {
        headers.append(header::VARY, HeaderValue::from_static("Accept-Language, Cookie"));
        let cookie = format!("{CHOICE}{}; Path=/; Max-Age=31536000; SameSite=Lax; HttpOnly", self.language.code());
        if let Some(cookie) = HeaderValue::try_from(cookie).ok().filter(|_| self.is_switched) {
            headers.append(header::SET_COOKIE, cookie);
        }
    }
}

/// The layer that finishes each page has chosen it.
impl<S: Sync> FromRequestParts<S> for Language {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(parts.extensions.get::<Self>().copied().unwrap_or_else(Self::english))
    }
}
