//! Holds a language's files against the English ones: what they get wrong, and what they lack.

use std::{collections::BTreeMap, fmt};

use minijinja::context;

use super::{
    folder::{PROFILE, Template},
    language::Language,
    nearest::nearest,
    profile::Profile,
    prose::{self, Prose},
    vocabulary::{Class, folded},
};

/// A board's subject is read back, and records are for programs, so these are the same for every reader.
const NEVER_TRANSLATED: [&str; 4] = ["subject_board", "subject_classic", "record_", "verbatim"];
/// These stand inside a text board, which is 7-bit.
const ONLY_ASCII: [&str; 2] = ["legend_bar", "legend_off"];
/// What any phrase may use, beside its facts.
const ALWAYS_GIVEN: [&str; 4] = ["me", "range", "dict", "namespace"];

/// What a language must cover, beyond the English folder.
pub struct Expected {
    pub titles: Vec<&'static str>,
    /// Paths such as `help/guide.md`.
    pub pages: Vec<String>,
    /// Whether a word is an English command or names a game.
    pub is_taken: fn(&str) -> bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The server does not start.
    Fault,
    /// It has no effect, as happens to a phrase that a later release has dropped.
    Unused,
    /// English stands in, or something may read badly.
    Gap,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub severity: Severity,
    /// Such as `de/news.toml`.
    file: String,
    what: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.file, self.what)
    }
}

/// The gravest come first.
pub fn audit(language: Language, expected: &Expected) -> Vec<Finding> {
    let mut audit = Audit { language, expected, findings: Vec::new() };
    audit.phrases();
    audit.other_files();
    match language.read_profile() {
        Ok(profile) => audit.profile(&profile),
        Err(error) => audit.add(Severity::Fault, PROFILE, error),
    }
    audit.findings.sort();
    audit.findings
}

struct Audit<'a> {
    language: Language,
    expected: &'a Expected,
    findings: Vec<Finding>,
}

fn phrases_of(language: Language) -> BTreeMap<String, Template> {
    language.0.folders.iter().flat_map(|folder| folder.all_phrases().by_name).collect()
}

impl Audit<'_> {
    fn add(&mut self, severity: Severity, file: &str, what: impl fmt::Display) {
        let (file, what) = (format!("{}/{file}", self.language.code()), what.to_string().trim_end().into());
        self.findings.push(Finding { severity, file, what });
    }

    /// An operator's English is meant to differ from ours, and needs no translating.
    fn lacks(&mut self, file: &str, what: impl fmt::Display) {
        if !self.language.is_english() {
            self.add(Severity::Gap, file, what);
        }
    }

    fn phrases(&mut self) {
        for (file, fault) in self.language.0.folders.iter().flat_map(|folder| folder.all_phrases().faults) {
            self.add(Severity::Fault, &file, fault);
        }
        let (own, english) = (phrases_of(self.language), phrases_of(self.language.0.stand_in.unwrap_or(self.language)));
        let built_in = phrases_of(Language::english());
        let is_fixed = |name: &str| NEVER_TRANSLATED.iter().any(|start| name.starts_with(start));
        for (name, template) in &own {
            match english.get(name) {
                Some(model) if is_fixed(name) && model.source != template.source => {
                    self.add(
                        Severity::Unused,
                        &template.file,
                        format!("{name} is the same for every reader; remove it"),
                    );
                }
                Some(_) if is_fixed(name) => {}
                Some(model) => self.phrase(name, template, model, built_in.get(name)),
                None => {
                    let nearest = nearest(name, english.keys().map(String::as_str));
                    let hint = nearest.map(|nearest| format!("; the nearest is {nearest}")).unwrap_or_default();
                    self.add(Severity::Unused, &template.file, format!("there is no message {name}{hint}"));
                }
            }
        }
        for (name, model) in english.iter().filter(|(name, _)| !own.contains_key(*name) && !is_fixed(name)) {
            self.lacks(&model.file, format!("{name} is missing"));
        }
    }

    /// `model` is the English, which the operator may have changed from what is `built_in`.
    fn phrase(&mut self, name: &str, own: &Template, model: &Template, built_in: Option<&Template>) {
        let Some(used) = self.compile(&own.file, name, &own.source) else { return };
        let facts = |template: &Template| self.facts(name, &template.source).unwrap_or_default();
        let (wanted, mut given) = (facts(model), built_in.map(facts).unwrap_or_default());
        given.extend(wanted.iter().cloned());
        let root = |fact: &str| fact.split('.').next().unwrap_or_default().to_owned();
        // English has no use for some facts, and only names them: `{# also family #}`.
        let is_offered = |fact: &str| {
            built_in.is_some_and(|english| Prose::of(&english.source).has_comment(&format!("also {fact}")))
        };
        let is_given = |fact: &str| given.iter().any(|other| root(other) == root(fact)) || is_offered(&root(fact));
        for fact in used.iter().filter(|fact| !is_given(fact)) {
            self.add(Severity::Fault, &own.file, format!("{name} is given no fact called {fact}"));
        }
        let (prose, english) = (Prose::of(&own.source), Prose::of(&model.source));
        let is_kept = |fact: &&String| {
            used.iter().any(|other| other.starts_with(*fact) || fact.starts_with(&format!("{other}.")))
                || prose.has_comment(&format!("no {fact}"))
        };
        let mut gaps: Vec<_> = wanted
            .iter()
            .filter(|fact| !is_kept(fact))
            .map(|fact| format!("drops {fact}; use it, or add {{# no {fact} #}}"))
            .collect();
        if let Some(left) = prose.english_left(&english).filter(|_| !prose.has_comment("same")) {
            gaps.push(format!("leaves English ({left}); translate it, or add {{# same #}}"));
        }
        let vocabulary = self.language.vocabulary();
        let is_known = |typed: &&String| {
            let first = typed.split([' ', '{']).next().unwrap_or_default();
            model.source.contains(first)
                || first.contains(|c: char| c.is_ascii_digit())
                || (self.expected.is_taken)(first)
                || vocabulary.opening(&typed.replace('{', " "), &|class, _| class != Class::Talk).is_some()
        };
        let unknown = prose.typed.iter().filter(|typed| !is_known(typed));
        gaps.extend(unknown.map(|typed| format!("suggests `{typed}`, which is not in {PROFILE}")));
        let cells = |prose: &Prose| prose.text.matches('|').count();
        gaps.extend((cells(&prose) != cells(&english)).then(|| "has another number of | than the English".into()));
        gaps.extend((own.source.matches('`').count() % 2 == 1).then(|| "has a backtick without its partner".into()));
        gaps.extend((ONLY_ASCII.contains(&name) && !prose.text.is_ascii()).then(|| "must be in ASCII".into()));
        gaps.extend((own.file != model.file).then(|| format!("belongs in {}", model.file)));
        gaps.into_iter().for_each(|gap| self.lacks(&own.file, format!("{name} {gap}")));
    }

    /// Such as `who` and `clock.time`.
    fn facts(&self, name: &str, source: &str) -> Result<Vec<String>, minijinja::Error> {
        let facts = self.language.environment().template_from_named_str(name, source)?.undeclared_variables(true);
        Ok(facts.into_iter().filter(|fact| !ALWAYS_GIVEN.contains(&fact.as_str())).collect())
    }

    /// The facts that a template uses, if it is sound.
    fn compile(&mut self, file: &str, name: &str, source: &str) -> Option<Vec<String>> {
        let facts = self.facts(name, source).map_err(|error| self.add(Severity::Fault, file, error)).ok()?;
        let environment = self.language.environment();
        let exists = |filter: &String| {
            environment
                .render_str("{{ 1 if name is filter else 0 }}", context!(name => filter.as_str()))
                .is_ok_and(|answer| answer == "1")
        };
        for filter in Prose::of(source).filters.iter().filter(|filter| !exists(filter)) {
            self.add(Severity::Fault, file, format!("{name} uses {filter}, which is no filter"));
        }
        Some(facts)
    }

    fn other_files(&mut self) {
        let (language, english) = (self.language, Language::english());
        let is_macros = |path: &&str| path.ends_with(".txt");
        let paths = |language: Language| language.0.folders.iter().flat_map(|folder| folder.paths());
        for path in paths(language).filter(is_macros) {
            self.compile(path, path, language.file(path).unwrap_or_default());
        }
        for path in
            paths(english).filter(is_macros).chain(self.expected.pages.iter().map(String::as_str).collect::<Vec<_>>())
        {
            let Some(text) = language.file(path) else {
                self.lacks(path, "this file is missing");
                continue;
            };
            let left = match english.file(path) {
                Some(model) => Some(Prose::of(text))
                    .filter(|prose| !prose.has_comment("same"))
                    .and_then(|prose| prose.english_left(&Prose::of(model))),
                None => prose::english_in_page(text).map(String::from),
            };
            left.into_iter().for_each(|left| self.lacks(path, format!("this leaves English ({left})")));
            if path.ends_with(".md") && !(text.starts_with("# ") && text.trim_end().contains("\n\n")) {
                self.add(Severity::Fault, path, "a page begins with `# Title`, an empty line and a paragraph");
            }
        }
    }

    fn profile(&mut self, own: &Profile) {
        let english = Language::english().profile();
        let mut missing = Vec::from_iter(own.name.is_empty().then(|| "name".to_owned()));
        let titles = self.expected.titles.iter().filter(|&&title| !own.titles.contains_key(title));
        missing.extend(titles.map(|title| format!("[titles] \"{title}\"")));
        for (table, words, model) in [
            ("commands", &own.commands, &english.commands),
            ("parts", &own.parts, &english.parts),
            ("talk", &own.talk, &english.talk),
            ("pieces", &own.pieces, &english.pieces),
            ("secrets", &own.secrets, &english.secrets),
        ] {
            missing.extend(model.keys().filter(|&key| !words.contains_key(key)).map(|key| format!("[{table}] {key}")));
        }
        missing.into_iter().for_each(|key| self.lacks(PROFILE, format!("{key} is missing")));
        for letter in own.letters.keys().filter(|&letter| !["K", "Q", "R", "B", "N"].contains(&letter.as_str())) {
            self.add(Severity::Fault, PROFILE, format!("[letters] takes K, Q, R, B and N, and not {letter}"));
        }
        self.clashes();
    }

    /// A line must never have two meanings.
    fn clashes(&mut self) {
        for (word, meanings) in &self.language.vocabulary().0 {
            let of = |wanted| meanings.iter().filter(move |(class, _)| *class == wanted).map(|(_, english)| english);
            let first = of(Class::Command).next();
            if let Some((one, other)) = first.zip(of(Class::Command).find(|&other| Some(other) != first)) {
                self.add(Severity::Fault, PROFILE, format!("\"{word}\" is both {one} and {other}; keep one"));
            }
            let is_another = |english: &String| folded(english) != *word && (self.expected.is_taken)(word);
            if word.is_empty() || of(Class::Command).chain(of(Class::Part)).any(is_another) {
                self.add(
                    Severity::Fault,
                    PROFILE,
                    format!("\"{word}\" is empty, or means something else in English; remove it"),
                );
            }
        }
    }
}
