//! Renders templates in a language. Each is compiled when it is first used, since `deliver` lives for one mail.

use std::fmt;

use anyhow::{Result, anyhow};
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, syntax::SyntaxConfig, value::Serde};
use serde::Serialize;
use serde_json::Value;

use super::{filters, folder::shared_file, language::Language, pages, phrase::Phrase};

/// A phrase in English, for the reader with this handle.
pub fn word(phrase: &Phrase, reader: Option<&str>) -> Result<String> {
    Language::english().word_for(phrase, reader)
}

impl Language {
    /// A template whose name ends in `.html` escapes what it is given. English stands in for a phrase that is missing,
    /// and for an operator's that fails.
    pub fn render(self, name: &str, context: &impl Serialize) -> Result<String> {
        // The error's own text is all that is kept: its debug form would quote the context, key and all.
        match (
            self.environment().get_template(name).and_then(|template| template.render(Serde(context))),
            self.0.stand_in,
        ) {
            (Ok(text), _) => Ok(text),
            (Err(error), Some(english)) if error.kind() == ErrorKind::TemplateNotFound => english.render(name, context),
            (Err(error), Some(english)) if self.has_own_files() => {
                tracing::warn!("English stands in for {name} in {}: {error}", self.code());
                english.render(name, context)
            }
            (Err(error), _) => Err(anyhow!("template {name} in {}: {error}", self.code())),
        }
    }

    /// A phrase in words. What a player might type stands in backticks.
    pub fn word(self, phrase: &Phrase) -> Result<String> {
        self.word_for(phrase, None)
    }

    /// For the reader with this handle, who is then "you".
    pub fn word_for(self, phrase: &Phrase, reader: Option<&str>) -> Result<String> {
        self.word_parts(&phrase.name, phrase.facts.clone(), reader)
    }

    fn word_parts(self, name: &str, mut facts: Value, reader: Option<&str>) -> Result<String> {
        self.word_within(&mut facts, reader)?;
        facts["me"] = reader.into();
        Ok(self.render(name, &facts)?.trim().to_owned())
    }

    /// Replaces each phrase among the facts by its words. So a template reads alike whether a fact is a phrase or the
    /// English that an earlier release stored in its place. A fact called `title` or `titles` is translated too.
    pub fn word_within(self, value: &mut Value, reader: Option<&str>) -> Result<()> {
        match value {
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.word_within(item, reader)),
            Value::Object(fields)
                if fields.contains_key("facts") && fields.get("name").is_some_and(Value::is_string) =>
            {
                let facts = fields.remove("facts").unwrap_or_default();
                *value = self.word_parts(value["name"].as_str().unwrap_or_default(), facts, reader)?.into();
                Ok(())
            }
            Value::Object(fields) => fields.iter_mut().try_for_each(|(name, field)| {
                if name == "title" || name == "titles" {
                    self.translate_titles(field);
                }
                self.word_within(field, reader)
            }),
            _ => Ok(()),
        }
    }

    fn translate_titles(self, value: &mut Value) {
        match value {
            Value::String(title) => *title = self.title(title).to_owned(),
            Value::Array(titles) => titles.iter_mut().for_each(|title| self.translate_titles(title)),
            _ => {}
        }
    }

    pub(super) fn environment(self) -> &'static Environment<'static> {
        self.0.environment.get_or_init(|| {
            let mut environment = Environment::new();
            environment.set_undefined_behavior(UndefinedBehavior::Strict);
            environment
                .set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build().unwrap_or_default());
            environment.set_loader(move |name: &str| {
                self.source(name).map_err(|fault| Error::new(ErrorKind::SyntaxError, fault))
            });
            filters::add_to(&mut environment, self);
            pages::add_to(&mut environment, self);
            environment
        })
    }

    /// A phrase, a file that all languages share, or a language's file of macros.
    fn source(self, name: &str) -> Result<Option<String>, String> {
        if !name.contains('.') {
            return self.0.folders.iter().rev().find_map(|folder| folder.phrase(name).transpose()).transpose();
        }
        Ok(shared_file(name).or_else(|| self.file(name)).or_else(|| Language::english().file(name)).map(String::from))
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
    use crate::text::{files_in, folder::TEMPLATES, phrase::say};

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
        let pages = files_in("web").chain(files_in("demo")).filter(|(name, _)| name.ends_with(".html"));
        for page in TEMPLATES.files().map(|file| file.contents()).chain(pages.map(|(_, page)| page)) {
            let page = String::from_utf8_lossy(page);
            let calls = page.match_indices("say(\"").filter_map(|(at, start)| page.get(at + start.len()..));
            found.extend(calls.map(|call| arguments(&call.replace('"', ""))));
        }
        for (name, facts) in &found {
            let template =
                Language::english().environment().get_template(name).unwrap_or_else(|error| panic!("{name}: {error}"));
            let offered = template.source().split("{# also ").skip(1).filter_map(|rest| rest.split(' ').next());
            let missing: Vec<_> = template
                .undeclared_variables(false)
                .into_iter()
                .chain(offered.map(String::from))
                .filter(|fact| fact != "me" && !facts.contains(fact))
                .collect();
            assert!(missing.is_empty(), "{name} is not given {missing:?}");
        }
        let phrases = Language::english().0.folders[0].all_phrases();
        assert_eq!(phrases.faults, []);
        let names = phrases.by_name.into_keys();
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
