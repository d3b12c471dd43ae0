//! Sets the text part: wrapped, aligned, and with no line that reads as a command.

use std::{cell::RefCell, collections::HashSet, hash::BuildHasher};

use super::Outgoing;
use crate::{
    games,
    mail::command::{self, Context},
    text::{
        Language,
        width::{self, JOINER, display_width, is_unspaced, padded},
    },
};

pub const WIDTH: usize = 72;
const LINES_REMEMBERED: usize = 4096;

thread_local! {
    /// Most lines of a letter are the same in the next one. Only hashes are kept, since some lines are players' words.
    static HARMLESS: RefCell<HashSet<u64>> = RefCell::default();
}

/// Wraps a phrase. What the reader might type goes from backticks into quotes, and is not split across lines.
pub fn prose(worded: &str, language: Language) -> String {
    let quoted = worded
        .split('`')
        .enumerate()
        .map(|(index, span)| if index % 2 == 0 { span.into() } else { quote(span, language) });
    quoted.collect::<String>().lines().map(|line| wrap(line, "", "")).collect::<Vec<_>>().join("\n")
}

pub fn quote(typed: &str, language: Language) -> String {
    let ([open, close], is_short) = (language.quotes(), display_width(typed) < WIDTH - 10);
    let mut quoted = String::from(open);
    for c in typed.chars() {
        let joiner = (is_short && is_unspaced(c)).then_some(JOINER);
        quoted.extend(joiner.into_iter().chain([if is_short && c == ' ' { '\u{a0}' } else { c }]).chain(joiner));
    }
    quoted + close
}

/// Takes out what kept a quotation whole.
fn loosened(text: &str) -> String {
    text.replace('\u{a0}', " ").replace(JOINER, "")
}

pub fn wrap(text: &str, first_indent: &str, indent: &str) -> String {
    let options = width::wrapping(text, WIDTH).initial_indent(first_indent).subsequent_indent(indent);
    loosened(&textwrap::fill(text, options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation)))
}

/// Aligns the columns, or, where they would not fit, wraps each row as a list item. The first row is the heading.
/// A table with subheadings is always a list.
pub fn table(rows: &[Vec<String>]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| display_width(cell)).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..columns).map(width).collect();
    let has_subheadings = columns > 1 && rows.iter().any(|row| row.len() == 1);
    let lines: Vec<_> = if !has_subheadings && widths.iter().map(|width| width + 2).sum::<usize>() <= WIDTH {
        let aligned = |row: &Vec<String>| {
            row.iter().zip(&widths).map(|(cell, &width)| format!("  {}", padded(cell, width))).collect::<String>()
        };
        rows.iter().map(|row| loosened(aligned(row).trim_end())).collect()
    } else {
        let item = |row: &Vec<String>| {
            let (first, rest) = row.split_first()?;
            if has_subheadings && rest.is_empty() {
                return Some(format!("\n{first}"));
            }
            let rest: Vec<_> = rest.iter().filter(|cell| !cell.is_empty()).map(String::as_str).collect();
            Some(wrap(&format!("{first}: {}", rest.join("; ")), "  * ", "    "))
        };
        rows.iter().skip(1).filter_map(item).collect()
    };
    lines.join("\n").trim_start_matches('\n').into()
}

/// Some clients send our text back with no mark of a quote, so no line of it may be a command. A sentence's last
/// word that wrapped into one goes back up, and any other such line, such as an example in the help, is quoted.
pub fn disarm(text: &str, letter: &Outgoing) -> String {
    let (notice, language) = (letter.notice, letter.language());
    // The examples in the help are from the first game.
    let game = notice.board().and_then(|view| games::find(&view.game)).or(games::all().next()).and_then(games::sample);
    let context = Context { game, handles: &HashSet::new(), among_banter: false, language };
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        let (words, is_indented) = (line.trim(), line.starts_with(' '));
        match lines.last_mut() {
            _ if !may_be_command(words, letter.key.expose()) || !is_command(words, context) => lines.push(line.into()),
            Some(above)
                if !is_indented && !above.is_empty() && !above.starts_with(' ') && display_width(words) < 20 =>
            {
                *above = format!("{above} {words}");
            }
            _ => lines.push(line.replacen(words, &loosened(&quote(words, language)), 1)),
        }
    }
    lines.join("\n") + "\n"
}

/// Spares the parser the empty lines, the frame and legend of the board, and the key, which are most of a letter.
fn may_be_command(words: &str, key: &str) -> bool {
    let is_board = words.starts_with("+-") || matches!(words.split(' ').nth(1), Some("|" | "="));
    !words.is_empty() && !is_board && !words.ends_with(key)
}

fn is_command(words: &str, context: Context) -> bool {
    HARMLESS.with_borrow_mut(|harmless| {
        let game = context.game.map(|game| game.kind().about.name);
        let hash = harmless.hasher().hash_one((words, game, context.language.code()));
        if harmless.contains(&hash) {
            return false;
        }
        if harmless.len() >= LINES_REMEMBERED {
            harmless.clear();
        }
        let is_command = command::read_line(words, context).is_ok();
        harmless.extend((!is_command).then_some(hash));
        is_command
    })
}
