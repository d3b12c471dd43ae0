//! What templates can do with a fact. The words are the templates' own, even here.

use chrono::DateTime;
use chrono_tz::Tz;
use minijinja::{Environment, Error, ErrorKind, Value};

use crate::text::phrase::{Phrase, say};

pub fn add_to(environment: &mut Environment, word: fn(&Phrase) -> anyhow::Result<String>) {
    let word = move |phrase| word(&phrase).map_err(|fault| Error::new(ErrorKind::InvalidOperation, fault.to_string()));
    environment.add_filter(
        "you",
        move |who: String, reader: Option<String>| {
            if Some(&who) == reader.as_ref() { word(say!(you)) } else { Ok(who) }
        },
    );
    environment.add_filter("listed", move |items: Vec<String>, conjunction: Option<String>| match items.split_last() {
        Some((last, rest @ [_, ..])) => word(say!(list, rest, last, conjunction)),
        _ => Ok(items.concat()),
    });
    // A duration is a count and the letter of its unit, as in `7d`.
    environment.add_filter("spelt", move |duration: String| {
        let count = duration.trim_end_matches(char::is_alphabetic);
        match count.parse::<u32>() {
            Ok(number) => word(say!(duration, count = number, unit = duration.strip_prefix(count))),
            Err(_) => Ok(duration),
        }
    });
    environment
        .add_filter("typed", |words: Vec<String>| words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>());
    environment.add_filter("counted", counted);
    environment.add_filter("number", |number: f64| number.to_string());
    environment.add_filter("signed", |number: f64| format!("{number:+}"));
    environment.add_filter("whole", whole);
    environment.add_filter("date", date);
}

/// `3|counted('move', 'moves')` is `3 moves`.
fn counted(count: f64, one: &str, other: &str) -> String {
    format!("{count} {}", if count == 1.0 { one } else { other })
}

/// Release 0.1.0 queued ratings as text, already rounded.
fn whole(number: Value) -> String {
    f64::try_from(number.clone()).map_or_else(|_| number.to_string(), |number| format!("{number:.0}"))
}

/// Milliseconds since 1970 in a time zone, in a `strftime` format.
fn date(millis: i64, zone: &str, format: &str) -> Result<String, Error> {
    let local =
        DateTime::from_timestamp_millis(millis).unwrap_or_default().with_timezone(&zone.parse().unwrap_or(Tz::UTC));
    let mut text = String::new();
    local.format(format).write_to(&mut text)?;
    Ok(text)
}
