//! The languages that a club speaks: those built in, as the operator's folder changes and adds to them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use super::{
    folder::{self, Files, Folder},
    language::{ENGLISH, Language},
    phrase::{Phrase, say},
    vocabulary::folded,
};

/// A header may list any number of languages.
const TAGS_READ: usize = 20;

/// English comes first, and the others in the order of their codes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Languages(&'static [Language]);

impl Languages {
    pub fn built_in() -> Self {
        static BUILT_IN: LazyLock<Languages> = LazyLock::new(|| Languages::with(BTreeMap::new()));
        *BUILT_IN
    }

    /// `own` has the operator's files for each code.
    pub fn with(mut own: BTreeMap<String, Files>) -> Self {
        let codes: BTreeSet<_> = own.keys().cloned().chain(folder::built_in_codes().map(String::from)).collect();
        let changes_english = own.contains_key(ENGLISH);
        let mut language = |code: &str, stand_in| {
            let folders = Folder::built_in(code).into_iter().chain(own.remove(code).map(Folder::own));
            Language::new(code, folders.collect(), Some(stand_in))
        };
        let english = if changes_english { language(ENGLISH, Language::english()) } else { Language::english() };
        let others = codes.iter().filter(|&code| code != ENGLISH).map(|code| language(code, english));
        Self(std::iter::once(english).chain(others).collect::<Vec<_>>().leak())
    }

    pub fn all(self) -> impl Iterator<Item = Language> {
        self.0.iter().copied()
    }

    /// With the operator's changes.
    pub fn english(self) -> Language {
        self.all().next().unwrap_or_else(Language::english)
    }

    /// The language for a tag such as `de` or `pt-BR`, or failing that for its first part.
    pub fn tagged(self, tag: &str) -> Option<Language> {
        let tag = tag.trim().replace('_', "-");
        let coded = |code: &str| self.all().find(|language| language.code().eq_ignore_ascii_case(code));
        coded(&tag).or_else(|| coded(tag.split('-').next()?))
    }

    /// By its tag, its own name or its English one. The refusal lists them all, and repeats nothing that was typed.
    pub fn named(self, typed: &str) -> Result<Language, Phrase> {
        let is_named = |language: &Language| {
            let mut names = std::iter::once(language.name()).chain(language.profile().english_name.as_deref());
            names.any(|name| folded(name) == folded(typed))
        };
        let by_name = || self.all().find(is_named);
        self.tagged(typed).or_else(by_name).ok_or_else(|| say!(unknown_language, languages = self.listing()))
    }

    /// The best liked of those in an `Accept-Language` or `Content-Language` header (RFC 9110 §12.5.4).
    pub fn preferred(self, header: &str) -> Option<Language> {
        let weighed = header.split(',').take(TAGS_READ).filter_map(|range| {
            let (tag, weight) = range.split_once(';').unwrap_or((range, "q=1"));
            let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok().filter(|&weight| weight > 0.0)?;
            Some((weight, self.tagged(tag)?))
        });
        weighed.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, language)| language)
    }

    /// The code and the name of each, for a template.
    pub fn listing(self) -> serde_json::Value {
        self.all().map(|language| serde_json::json!({ "code": language.code(), "name": language.name() })).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_is_named_by_its_tag_in_itself_or_in_english() {
        let code = |typed| Languages::built_in().named(typed).ok().map(Language::code);
        assert_eq!(["de-AT", "Deutsch", "german", "Japanese"].map(code), ["de", "de", "de", "ja"].map(Some));
        assert_eq!(code("Klingon"), None);
    }
}
