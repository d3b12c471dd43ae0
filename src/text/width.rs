//! Text by the columns that it takes. A Chinese or Japanese character takes two, and a line may break beside it.

pub use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, core::Word};

/// Keeps a line from breaking, and takes no room.
pub const JOINER: char = '\u{2060}';

/// Whether a character is of a script that puts no spaces between its words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}

pub fn padded(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(display_width(text)))
}

/// How to wrap this text.
pub fn wrapping<'a>(text: &str, columns: usize) -> Options<'a> {
    let options = Options::new(columns);
    if text.contains(is_unspaced) { options.word_separator(WordSeparator::Custom(unbreakable_runs)) } else { options }
}

/// Joins sentences into a paragraph. A full-width stop brings its own space.
pub fn paragraph(sentences: &[String]) -> String {
    let mut joined = String::new();
    for sentence in sentences {
        let is_spaced = !joined.is_empty() && !joined.ends_with(is_unspaced);
        joined.extend([if is_spaced { " " } else { "" }, sentence]);
    }
    joined
}

/// Unicode's rules (UAX #14) would also break `O-O` and an address, so they apply only beside an unspaced character.
fn unbreakable_runs(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let mut start = 0;
    Box::new(unicode_linebreak::linebreaks(line).filter_map(move |(at, _)| {
        let (before, after) = line.split_at(at);
        let is_break =
            after.is_empty() || before.ends_with(|c| c == ' ' || is_unspaced(c)) || after.starts_with(is_unspaced);
        is_break.then(|| Word::from(before.split_at(std::mem::replace(&mut start, at)).1))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn japanese_breaks_between_characters_but_not_before_a_stop_or_inside_a_move() {
        let text = "あなたの番です。O-O-Oと返信します。";
        assert_eq!(textwrap::wrap(text, wrapping(text, 14)), ["あなたの番で", "す。O-O-Oと返", "信します。"]);
    }
}
