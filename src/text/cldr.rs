//! Plurals, lists and dates as each language writes them, from Unicode's CLDR.

use std::{
    cell::RefCell,
    collections::{BTreeMap, btree_map::Entry},
};

use anyhow::{Result, anyhow};
use chrono::{DateTime, Datelike, Timelike};
use chrono_tz::Tz;
use icu_datetime::{
    FixedCalendarDateTimeFormatter,
    fieldsets::{MD, MDE, YMD},
    input::{self, Date, Time},
};
use icu_list::{ListFormatter, options::ListFormatterOptions};
use icu_locale_core::{Locale, locale};
use icu_plurals::PluralRules;

use super::language::ENGLISH;

/// How much of a time is told.
#[derive(Clone, Copy)]
pub enum DateStyle {
    /// `1 Jan`
    Day,
    /// `1 Jan 2027`
    Date,
    /// `Fri 1 Jan 09:15 CET`
    Moment,
}

impl DateStyle {
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "day" => Ok(Self::Day),
            "date" => Ok(Self::Date),
            "moment" => Ok(Self::Moment),
            _ => Err(anyhow!("a date is a 'day', a 'date' or a 'moment', and not '{name}'")),
        }
    }
}

/// Our English is British, with no comma before "and". An unknown code gets CLDR's neutral forms.
fn locale_of(code: &str) -> Locale {
    if code == ENGLISH { locale!("en-GB") } else { code.parse().unwrap_or(Locale::UNKNOWN) }
}

// Finding a language's data takes longer than using it.
thread_local! {
    static PLURALS: RefCell<BTreeMap<&'static str, PluralRules>> = RefCell::default();
    static LISTS: RefCell<BTreeMap<(&'static str, bool), ListFormatter>> = RefCell::default();
}

/// The place of a number's plural category among the language's, in the order zero, one, two, few, many and other.
pub fn plural_place(code: &'static str, number: f64) -> Result<usize> {
    PLURALS.with_borrow_mut(|known| {
        let rules = match known.entry(code) {
            Entry::Occupied(rules) => rules.into_mut(),
            Entry::Vacant(place) => place.insert(PluralRules::try_new_cardinal(locale_of(code).into())?),
        };
        let category = rules.category_for(&fixed_decimal::Decimal::try_from_str(&number.to_string())?);
        Ok(rules.categories().take_while(|&each| each != category).count())
    })
}

pub fn list(code: &'static str, items: &[String], is_choice: bool) -> Result<String> {
    let new = if is_choice { ListFormatter::try_new_or } else { ListFormatter::try_new_and };
    LISTS.with_borrow_mut(|known| {
        let formatter = match known.entry((code, is_choice)) {
            Entry::Occupied(formatter) => formatter.into_mut(),
            Entry::Vacant(place) => place.insert(new(locale_of(code).into(), ListFormatterOptions::default())?),
        };
        Ok(formatter.format(items.iter()).to_string())
    })
}

pub fn date(code: &str, local: DateTime<Tz>, style: DateStyle) -> Result<String> {
    if code == ENGLISH {
        return Ok(english_date(local, style));
    }
    let locale = locale_of(code).into();
    let date = Date::try_new_gregorian(local.year(), local.month().try_into()?, local.day().try_into()?)?;
    let time = Time::try_new(local.hour().try_into()?, local.minute().try_into()?, 0, 0)?;
    Ok(match style {
        DateStyle::Day => FixedCalendarDateTimeFormatter::try_new(locale, MD::medium())?.format(&date).to_string(),
        DateStyle::Date => FixedCalendarDateTimeFormatter::try_new(locale, YMD::medium())?.format(&date).to_string(),
        DateStyle::Moment => {
            let formatter = FixedCalendarDateTimeFormatter::try_new(locale, MDE::medium().with_time_hm())?;
            format!("{} {}", formatter.format(&input::DateTime { date, time }), local.format("%Z"))
        }
    })
}

/// Scripts may read the deadlines in English letters, so they keep their first form whatever CLDR comes to prefer.
fn english_date(local: DateTime<Tz>, style: DateStyle) -> String {
    let pattern = match style {
        DateStyle::Day => "%-d %b",
        DateStyle::Date => "%-d %b %Y",
        DateStyle::Moment => "%a %-d %b %H:%M %Z",
    };
    local.format(pattern).to_string()
}

#[cfg(test)]
mod tests {
    use chrono::TimeZone;

    use super::*;

    /// From the chart of language plural rules that Unicode publishes.
    #[test]
    fn numbers_fall_into_the_categories_of_cldr() {
        for (code, categories, expected) in [
            ("en", "one other", "other one other other other other"),
            ("fr", "one many other", "one one one other other one"),
            ("ja", "other", "other other other other other other"),
            ("pl", "one few many other", "many one other few many other"),
            ("de-at", "one other", "other one other other other other"),
        ] {
            let name = |count| categories.split(' ').nth(plural_place(code, count).unwrap()).unwrap();
            assert_eq!([0.0, 1.0, 1.5, 22.0, 25.0, 0.5].map(name).join(" "), expected, "{code}");
        }
    }

    #[test]
    fn lists_take_the_words_of_the_language() {
        let names = ["Ana", "Eva", "Inés"].map(String::from);
        for (code, is_choice, expected) in [
            ("en", false, "Ana, Eva and Inés"),
            ("en", true, "Ana, Eva or Inés"),
            ("es", false, "Ana, Eva e Inés"),
            ("de", true, "Ana, Eva oder Inés"),
            ("zh", false, "Ana、Eva和Inés"),
        ] {
            assert_eq!(list(code, &names, is_choice).unwrap(), expected);
        }
    }

    #[test]
    fn dates_take_the_order_and_the_names_of_the_language() {
        let local = Tz::Europe__Berlin.with_ymd_and_hms(2027, 9, 3, 14, 5, 0).unwrap();
        for (code, style, expected) in [
            ("en", DateStyle::Moment, "Fri 3 Sep 14:05 CEST"),
            ("de", DateStyle::Moment, "Fr., 3. Sept., 14:05 CEST"),
            ("fr", DateStyle::Date, "3 sept. 2027"),
            ("ja", DateStyle::Day, "9月3日"),
        ] {
            assert_eq!(date(code, local, style).unwrap(), expected);
        }
    }
}
