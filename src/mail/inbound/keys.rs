//! Finds the reply keys in a mail, best first.

use super::{
    body::BodyRows,
    headers::Headers,
    limits,
    mime::Content,
    text::{glued_keys, searched},
};
use crate::domain::key::Key;

const RECIPIENTS: [&str; 2] = ["To", "Cc"];
/// Added in transit. They keep the plus tag when we are in `Bcc` or behind an alias.
const ENVELOPE_RECIPIENTS: [&str; 4] = ["Delivered-To", "X-Original-To", "Envelope-To", "X-Envelope-To"];

pub fn of_reply(headers: &Headers, body: &BodyRows, content: &Content) -> Vec<Key> {
    // The source comes last: a quote that has lost our footer may still have the key in its links.
    let sources = content.texts.iter().flat_map(|part| glued_keys(searched(&part.text)));
    ranked([in_headers(headers, &ENVELOPE_RECIPIENTS), few(Key::all_in(searched(&body.text))), few(sources)])
}

/// The keys of the mail that a delivery report returns.
pub fn of_report(headers: &Headers, content: &Content) -> Vec<Key> {
    let texts = content.texts.iter().map(|part| &part.text).chain([&content.delivery_status]);
    let quoted = few(texts.flat_map(|text| Key::all_in(searched(text))));
    ranked([few(Key::all_in(searched(&content.enclosed))), in_headers(headers, &ENVELOPE_RECIPIENTS), quoted])
}

/// The keys in headers that are the same in every copy of a mail.
pub fn set_by_sender(headers: &Headers) -> Vec<Key> {
    in_headers(headers, &[])
}

fn in_headers(headers: &Headers, more_recipients: &[&str]) -> Vec<Key> {
    let joined = |names: &[&str]| names.iter().flat_map(|name| headers.all(name)).collect::<Vec<_>>().join(" ");
    ranked([
        few(Key::all_in(&joined(&["In-Reply-To"]))),
        few(Key::all_in(&joined(&[&RECIPIENTS, more_recipients].concat()))),
        few(Key::all_in(&joined(&["References"])).rev()),
    ])
}

fn few(keys: impl Iterator<Item = Key>) -> Vec<Key> {
    distinct(keys, limits::KEYS_PER_PLACE)
}

fn ranked<const N: usize>(places: [Vec<Key>; N]) -> Vec<Key> {
    distinct(places.into_iter().flatten(), usize::MAX)
}

fn distinct(keys: impl Iterator<Item = Key>, most: usize) -> Vec<Key> {
    let mut seen = std::collections::HashSet::new();
    keys.filter(|key| seen.insert(key.clone())).take(most).collect()
}
