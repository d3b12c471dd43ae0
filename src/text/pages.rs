//! What the templates of pages and letters can do. They hold markup only, and take each sentence from the phrases.

use minijinja::{Environment, Error, ErrorKind, HtmlEscape, State, Value, value::Kwargs};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{language::Language, phrase::Phrase};

/// These may stand as they are both in a path and in a `mailto:` link.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'@');

pub fn add_to(environment: &mut Environment, language: Language) {
    environment.add_function("say", move |state: &State, name: String, given: Kwargs| {
        let facts = given.args().map(|fact| Ok((fact.to_owned(), serde_json::json!(given.get::<Value>(fact)?))));
        let phrase =
            Phrase { name: name.into(), facts: facts.collect::<Result<serde_json::Map<_, _>, Error>>()?.into() };
        let worded = match state.lookup("me") {
            None if given.args().next().is_none() => language.word_common(&phrase),
            reader => language.word_for(&phrase, reader.as_ref().and_then(Value::as_str)),
        };
        worded.map_err(|fault| Error::new(ErrorKind::InvalidOperation, fault.to_string()))
    });
    environment.add_filter("prose", prose);
    environment.add_filter("in_url", |text: &str| utf8_percent_encode(text, ESCAPED).to_string());
}

/// What a player might type stands in backticks.
fn prose(worded: &str) -> Value {
    let spans = worded.split('`').enumerate().map(|(index, span)| match index % 2 {
        0 => HtmlEscape(span).to_string(),
        _ => format!("<code>{}</code>", HtmlEscape(span)),
    });
    Value::from_safe_string(spans.collect())
}
