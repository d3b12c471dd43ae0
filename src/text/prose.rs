//! Tells a template's words from its logic, well enough to see whether they have been translated.

use super::cldr::DateStyle;

/// No translation into a built-in language has these as words of its own.
const ENGLISH_WORDS: [&str; 7] = ["the", "you", "your", "with", "and", "this", "that"];

#[derive(Default)]
pub struct Prose {
    /// What stands outside tags and backticks.
    pub text: String,
    /// What stands in backticks, with a `{` for each tag.
    pub typed: Vec<String>,
    /// The strings inside tags that are printed, as far as their place shows.
    pub literals: Vec<String>,
    pub filters: Vec<String>,
    pub comments: Vec<String>,
}

impl Prose {
    pub fn of(mut source: &str) -> Self {
        let (mut prose, mut outside) = (Self::default(), String::new());
        while let Some((before, closing, after)) = next_tag(source) {
            let (tag, rest) = after.split_once(closing).unwrap_or((after, ""));
            outside.push_str(before);
            if closing == "#}" {
                prose.comments.push(tag.trim().into());
            } else {
                prose.read_tag(tag, closing == "}}" && outside.matches('`').count().is_multiple_of(2));
                outside.push('{');
            }
            source = rest;
        }
        outside.push_str(source);
        prose.text = outside.split('`').step_by(2).collect::<Vec<_>>().join(" ");
        prose.typed = outside.split('`').skip(1).step_by(2).map(String::from).collect();
        prose
    }

    fn read_tag(&mut self, mut tag: &str, is_printed: bool) {
        loop {
            let (code, rest) = tag.split_at(tag.find(['\'', '"']).unwrap_or(tag.len()));
            let name = |call: &str| {
                call.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect::<String>()
            };
            self.filters.extend(code.split('|').skip(1).map(name));
            let mut chars = rest.chars();
            let Some((literal, after)) = chars.next().and_then(|quote| chars.as_str().split_once(quote)) else {
                return;
            };
            let is_key = ["==", "!=", "listed(", "map("].iter().any(|sign| code.trim_end().ends_with(sign))
                || code.contains("date(")
                || code.trim() == "," && DateStyle::named(literal).is_ok()
                || code.contains(" in [")
                || [":", "in "].iter().any(|sign| after.trim_start().starts_with(sign));
            if is_printed && !is_key && !literal.contains(['%', '`', '_']) && words(literal).any(|word| word.len() > 2)
            {
                self.literals.push(literal.into());
            }
            tag = after;
        }
    }

    /// Something in it that is still English, if this is a translation of `english`.
    pub fn english_left(&self, english: &Self) -> Option<String> {
        let own: Vec<_> = words(&self.text).collect();
        let is_copy = own.iter().any(|word| word.len() > 1) && own.iter().copied().eq(words(&english.text));
        let common = || own.iter().find(|word| is_english(word)).map(|&word| word.to_owned());
        let literal = || self.literals.iter().find(|literal| english.literals.contains(literal)).cloned();
        is_copy.then(|| own.join(" ")).or_else(common).or_else(literal)
    }

    pub fn has_comment(&self, comment: &str) -> bool {
        self.comments.iter().any(|each| each == comment)
    }
}

/// An English word in a page of Markdown, outside what is to be typed.
pub fn english_in_page(markdown: &str) -> Option<&str> {
    markdown
        .split("```")
        .step_by(2)
        .flat_map(|text| text.split('`').step_by(2))
        .flat_map(words)
        .find(|word| is_english(word))
}

fn is_english(word: &str) -> bool {
    ENGLISH_WORDS.iter().any(|english| word.eq_ignore_ascii_case(english))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// What stands before the next tag, how the tag closes, and what follows its opening.
fn next_tag(source: &str) -> Option<(&str, &'static str, &str)> {
    let tags = [("{{", "}}"), ("{%", "%}"), ("{#", "#}")].into_iter();
    let found = tags
        .filter_map(|(opening, closing)| source.split_once(opening).map(|(before, after)| (before, closing, after)));
    found.min_by_key(|(before, ..)| before.len())
}
