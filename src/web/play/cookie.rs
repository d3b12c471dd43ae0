//! The cookie of the browser that plays on. It is sent only to the one link that it belongs to.

use axum::http::{HeaderMap, HeaderName, header};
use chrono::TimeDelta;

use crate::{config::Web, domain::token::Token};

const LIFE: TimeDelta = TimeDelta::days(90);

pub fn secret(headers: &HeaderMap) -> Option<Token> {
    let lists = headers.get_all(header::COOKIE).iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(';')).find_map(|cookie| Token::parse(cookie.trim().strip_prefix("play=")?))
}

/// `Lax` lets it come along when the link is opened again from a mail.
pub fn set(web: &Web, token: &Token, secret: &Token) -> (HeaderName, String) {
    let (secret, path, seconds) = (secret.expose(), token.path(), LIFE.num_seconds());
    let secure = if web.is_https() { "; Secure" } else { "" };
    (header::SET_COOKIE, format!("play={secret}; Path={path}; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"))
}
