//! The words that a language's speakers type, each with the English that it stands for.

use std::{collections::BTreeMap, ops::Bound};

use unicode_normalization::UnicodeNormalization;

use super::{profile::Profile, width::is_unspaced};

/// The table of `language.toml` that a word is in. A word may be in several: Spanish `si` is `yes` and `if`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A whole line.
    Command,
    /// A word of a longer command.
    Part,
    /// A word by which a sentence is told to be a greeting, a wish or a yes.
    Talk,
    Game,
    Piece,
    /// A number or a card, which may be a sealed move.
    Secret,
}

/// Which meanings are looked for.
pub type WordFilter<'a> = &'a dyn Fn(Class, &str) -> bool;

/// By each word's folded form.
#[derive(Default)]
pub struct Vocabulary(pub(super) BTreeMap<String, Vec<(Class, String)>>);

/// Text as it is compared: in lower case, without accents, and in characters of the usual width.
pub fn folded(text: &str) -> String {
    let letters = text.nfkd().filter(|c| !matches!(c, '\u{300}'..='\u{36f}')).flat_map(char::to_lowercase);
    letters.collect::<String>().replace('ß', "ss").replace('’', "'")
}

impl Vocabulary {
    pub(super) fn of(profile: &Profile) -> Self {
        let tables = [
            (Class::Command, &profile.commands),
            (Class::Part, &profile.parts),
            (Class::Talk, &profile.talk),
            (Class::Game, &profile.games),
            (Class::Piece, &profile.pieces),
            (Class::Secret, &profile.secrets),
        ];
        let mut vocabulary = Self::default();
        let mut add = |own: &str, class, english: &String| {
            vocabulary.0.entry(folded(own.trim())).or_default().push((class, english.clone()));
        };
        for (class, table) in tables {
            table.iter().for_each(|(english, words)| words.iter().for_each(|own| add(own, class, english)));
        }
        profile.titles.iter().for_each(|(english, own)| add(own, Class::Game, english));
        vocabulary
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The English for the longest wanted words that a text begins with, and the rest of the text as it was.
    pub fn opening<'a>(&self, text: &'a str, wanted: WordFilter) -> Option<(&str, &'a str)> {
        let (mut key, mut found) = (String::new(), None);
        for (at, c) in text.char_indices() {
            key += &folded(c.encode_utf8(&mut [0; 4]));
            let mut later = self.0.range::<str, _>((Bound::Included(key.as_str()), Bound::Unbounded));
            let Some((word, meanings)) = later.next().filter(|(word, _)| word.starts_with(&key)) else { break };
            let rest = text.split_at(at + c.len_utf8()).1;
            if *word == key && (is_unspaced(c) || is_between_words(rest)) {
                let meaning = meanings.iter().find(|(class, english)| wanted(*class, english));
                found = meaning.map(|(_, english)| (english.as_str(), rest.trim_start())).or(found);
            }
        }
        found
    }

    /// The English for a whole text, however emphatic.
    pub fn whole(&self, text: &str, wanted: WordFilter) -> Option<&str> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "¡¿.!。".contains(c));
        self.opening(text, wanted).filter(|(_, rest)| rest.is_empty()).map(|(english, _)| english)
    }

    /// Whether a sentence has a word of this class.
    pub fn finds(&self, sentence: &str, class: Class) -> bool {
        !self.is_empty() && self.gloss(sentence, &|each, _| each == class) != self.gloss(sentence, &|_, _| false)
    }

    /// A sentence with English for each wanted word, and with spaces around whatever is in Latin letters.
    pub fn gloss(&self, sentence: &str, wanted: WordFilter) -> String {
        let (mut glossed, mut rest, mut follows_against) = (String::new(), sentence, false);
        while let Some(first) = rest.chars().next() {
            // A handle stays a handle.
            let may_be_handle = follows_against && first.is_ascii();
            let found = self.opening(rest, &|class, english| {
                wanted(class, english)
                    && (!may_be_handle || class == Class::Talk && ["the", "computer"].contains(&english))
            });
            if let Some((english, after)) = found {
                glossed.extend([" ", english, " "]);
                (rest, follows_against) = (after, english == "against" || follows_against && english == "the");
                continue;
            }
            let is_apart = |c: char| is_unspaced(c) || c.is_whitespace() || "¡¿".contains(c);
            let (run, after) = rest.split_at(if is_apart(first) {
                first.len_utf8()
            } else {
                rest.find(is_apart).unwrap_or(rest.len())
            });
            match run {
                "。" => glossed.push_str(". "),
                "、" => glossed.push_str(", "),
                _ if first.is_ascii_alphabetic() => glossed.extend([" ", run, " "]),
                _ => glossed.push_str(run),
            }
            (rest, follows_against) = (after, false);
        }
        glossed.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// A stop ends a word, but not inside an address.
fn is_between_words(rest: &str) -> bool {
    let after = rest.trim_start_matches([',', '.', '!', '?', ';', ':']);
    after.chars().next().is_none_or(|next| next.is_whitespace() || is_unspaced(next))
}
