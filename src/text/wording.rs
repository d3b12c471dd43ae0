//! The embedded templates. Each is compiled when it is first used, since `deliver` lives for one mail.

use std::{collections::HashMap, fmt, sync::LazyLock};

use anyhow::{Result, anyhow};
use include_dir::{Dir, include_dir};
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, syntax::SyntaxConfig, value::Serde};
use serde::Serialize;
use serde_json::Value;

use super::{filters, pages};
use crate::text::phrase::Phrase;

type Phrases = HashMap<String, String>;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// All but the games' own.
static PHRASES: LazyLock<Result<Phrases, toml::de::Error>> = LazyLock::new(|| {
    let files = TEMPLATES.get_dir("en").into_iter().flat_map(Dir::files);
    // Read as one document, so that a name used twice is an error.
    toml::from_str(&files.filter_map(|file| file.contents_utf8()).collect::<Vec<_>>().join("\n"))
});

static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build().unwrap_or_default());
    environment
        .set_loader(|name: &str| source(name).map_err(|error| Error::new(ErrorKind::SyntaxError, error.to_string())));
    filters::add_to(&mut environment, |phrase| word(phrase, None));
    pages::add_to(&mut environment, word);
    environment
});

/// A template whose name ends in `.html` escapes what it is given.
pub fn render(name: &str, context: &impl Serialize) -> Result<String> {
    // The error's own text is all that is kept: its debug form would quote the context, key and all.
    let rendered = ENVIRONMENT.get_template(name).and_then(|template| template.render(Serde(context)));
    rendered.map_err(|error| anyhow!("template {name}: {error}"))
}

/// The name and contents of each file in a folder of `templates/`.
pub fn files_in(folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let files = TEMPLATES.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents())))
}

/// A phrase in words, for the reader with this handle. What they might type stands in backticks.
pub fn word(phrase: &Phrase, reader: Option<&str>) -> Result<String> {
    word_parts(&phrase.name, phrase.facts.clone(), reader)
}

fn word_parts(name: &str, mut facts: Value, reader: Option<&str>) -> Result<String> {
    word_within(&mut facts, reader)?;
    facts["me"] = reader.into();
    Ok(render(name, &facts)?.trim().to_owned())
}

/// Replaces each phrase among the facts by its words. So a template reads alike whether a fact is a phrase or the
/// English that an earlier release stored in its place.
pub fn word_within(value: &mut Value, reader: Option<&str>) -> Result<()> {
    match value {
        Value::Array(items) => items.iter_mut().try_for_each(|item| word_within(item, reader)),
        Value::Object(fields) if fields.contains_key("facts") && fields.get("name").is_some_and(Value::is_string) => {
            let facts = fields.remove("facts").unwrap_or_default();
            *value = word_parts(value["name"].as_str().unwrap_or_default(), facts, reader)?.into();
            Ok(())
        }
        Value::Object(fields) => fields.values_mut().try_for_each(|field| word_within(field, reader)),
        _ => Ok(()),
    }
}

/// A file, or a phrase. `chess_stalemate` is in `en/games/chess.toml`, which is read only when chess is played.
fn source(name: &str) -> Result<Option<String>, toml::de::Error> {
    let text_of = |path: &str| TEMPLATES.get_file(path).and_then(|file| file.contents_utf8());
    if let Some(text) = text_of(name) {
        return Ok(Some(text.into()));
    }
    match name.split_once('_').and_then(|(game, _)| text_of(&format!("en/games/{game}.toml"))) {
        Some(text) => Ok(toml::from_str::<Phrases>(text)?.remove(name)),
        None => Ok(PHRASES.as_ref().map_err(Clone::clone)?.get(name).cloned()),
    }
}

/// In English, for the command line, logs and records.
impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&word(self, None).unwrap_or_else(|fault| fault.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::BTreeSet, fs, path::Path};

    use super::*;
    use crate::text::phrase::say;

    /// Every `say!` in the source: the phrase's name, and the names of its facts.
    fn uses(folder: &Path, found: &mut Vec<(String, BTreeSet<String>)>) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                uses(&path, found);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let source = fs::read_to_string(&path).unwrap();
                let code =
                    source.lines().filter(|line| !line.trim_start().starts_with("//") && !line.contains("@value"));
                found.extend(code.collect::<String>().split(concat!("say", "!(")).skip(1).map(arguments));
            }
        }
    }

    fn arguments(source: &str) -> (String, BTreeSet<String>) {
        let mut depth = 0;
        let outermost = source.chars().map_while(|c| {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            (depth >= 0).then_some(if depth > 0 { ' ' } else { c })
        });
        let outermost: String = outermost.collect();
        let mut names = outermost.split(',').map(|argument| argument.split('=').next().unwrap().trim().to_owned());
        (names.next().unwrap(), names.collect())
    }

    #[test]
    fn every_phrase_is_worded_from_the_facts_it_is_given_and_none_is_unused() {
        let mut found = Vec::new();
        uses(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut found);
        for page in TEMPLATES.files().map(|file| file.contents()).chain(files_in("web").map(|(_, page)| page)) {
            let page = String::from_utf8_lossy(page);
            let calls = page.match_indices("say(\"").filter_map(|(at, start)| page.get(at + start.len()..));
            found.extend(calls.map(|call| arguments(&call.replace('"', ""))));
        }
        for (name, facts) in &found {
            let template = ENVIRONMENT.get_template(name).unwrap_or_else(|error| panic!("{name}: {error}"));
            let missing: Vec<_> = template
                .undeclared_variables(false)
                .into_iter()
                .filter(|fact| fact != "me" && !facts.contains(fact))
                .collect();
            assert!(missing.is_empty(), "{name} is not given {missing:?}");
        }
        let of_games = TEMPLATES.get_dir("en/games").unwrap().files();
        let of_games = of_games.flat_map(|file| toml::from_str::<Phrases>(file.contents_utf8().unwrap()).unwrap());
        let names = PHRASES.clone().unwrap().into_iter().chain(of_games).map(|(name, _)| name);
        let unused: Vec<_> = names.filter(|name| found.iter().all(|(used, _)| used != name)).collect();
        assert!(unused.is_empty(), "never said: {unused:?}");
    }

    #[test]
    fn a_fact_may_be_a_phrase_or_the_english_that_the_first_release_stored() {
        let taken = say!(cell_taken, cell = "d4");
        let stored: Phrase = serde_json::from_str("\"d4 is already taken\"").unwrap();
        for why in [serde_json::json!(taken), serde_json::json!(stored), "d4 is already taken".into()] {
            let worded = say!(list_illegal, typed = "d4", why).to_string();
            assert_eq!(worded, "`d4` could not be played at that point: d4 is already taken.");
        }
    }

    #[test]
    fn counts_take_the_form_that_the_template_gives() {
        let worded = [0.5, 1.0, 15.0].map(|points| say!(go_points, points).to_string());
        assert_eq!(worded, ["0.5 points", "1 point", "15 points"]);
    }
}
