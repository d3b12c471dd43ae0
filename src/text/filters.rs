//! What templates can do with a fact. The words are the language's own, even here.

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use minijinja::{Environment, Error, ErrorKind, Value, value::Rest};

use super::{
    cldr::{self, DateStyle},
    language::Language,
    phrase::{Phrase, say},
    width::{self, is_unspaced},
};

pub fn add_to(environment: &mut Environment, language: Language) {
    let word = move |phrase: Phrase| language.word(&phrase).map_err(failure);
    environment.add_filter(
        "you",
        move |who: String, reader: Option<String>| {
            if Some(&who) == reader.as_ref() { word(say!(you)) } else { Ok(who) }
        },
    );
    environment.add_filter("listed", move |items: Vec<String>, conjunction: Option<&str>| {
        cldr::list(language.code(), &items, conjunction == Some("or")).map_err(failure)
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
    environment.add_filter("own", move |english: String| language.own_word(&english).to_owned());
    environment.add_filter("form", move |text: String, form: String| {
        language.profile().forms.get(&text).and_then(|forms| forms.get(&form)).cloned().unwrap_or(text)
    });
    environment.add_filter("paragraph", |sentences: Vec<String>| width::paragraph(&sentences));
    environment
        .add_filter("plural", move |count: f64, forms: Rest<String>| plural(language, count, &forms).map(String::from));
    // `3|counted('move', 'moves')` is `3 moves`.
    environment.add_filter("counted", move |count: f64, forms: Rest<String>| {
        let form = plural(language, count, &forms)?;
        let gap = if form.starts_with(is_unspaced) { "" } else { " " };
        Ok::<_, Error>(format!("{}{gap}{form}", decimal(language, count.to_string())))
    });
    environment.add_filter("number", move |number: f64| decimal(language, number.to_string()));
    environment.add_filter("signed", move |number: f64| decimal(language, format!("{number:+}")));
    environment.add_filter("whole", whole);
    environment.add_filter("date", move |millis: i64, zone: &str, style: &str| {
        let local = instant(millis).with_timezone(&zone.parse().unwrap_or(Tz::UTC));
        DateStyle::named(style).and_then(|style| cldr::date(language.code(), local, style)).map_err(failure)
    });
    environment.add_filter("timestamp", |millis: i64| instant(millis).format("%FT%TZ").to_string());
}

fn failure(fault: anyhow::Error) -> Error {
    Error::new(ErrorKind::InvalidOperation, fault.to_string())
}

/// There is a form for each of the language's categories. The last serves for any that are left out.
fn plural(language: Language, count: f64, forms: &[String]) -> Result<&str, Error> {
    let place = cldr::plural_place(language.code(), count).map_err(failure)?;
    Ok(forms.get(place).or(forms.last()).map_or("", String::as_str))
}

fn decimal(language: Language, number: String) -> String {
    match &language.profile().decimal {
        Some(mark) => number.replace('.', mark),
        None => number,
    }
}

/// Release 0.1.0 queued ratings as text, already rounded.
fn whole(number: Value) -> String {
    f64::try_from(number.clone()).map_or_else(|_| number.to_string(), |number| format!("{number:.0}"))
}

/// Times are stored as milliseconds since 1970.
fn instant(millis: i64) -> DateTime<Utc> {
    DateTime::from_timestamp_millis(millis).unwrap_or_default()
}
