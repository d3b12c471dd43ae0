//! Portable Game Notation. "White" is whoever moves first, so `1-0` means what Ataxx programs expect too.

use super::{Header, Termination, escaped};
use crate::rules::{Action, Game, Side, Tags};

pub fn write(game: &Game, header: &Header, own_tags: Tags) -> String {
    let result = match header.ending.as_ref().map(|ending| ending.winning_side(game)) {
        None => "*",
        Some(None) => "1/2-1/2",
        Some(Some(Side::FIRST)) => "1-0",
        Some(Some(_)) => "0-1",
    };
    // python-ataxx reads the moves only if they stand on one line.
    let width = if own_tags.contains(&("Variant", "Ataxx".into())) { usize::MAX } else { 79 };
    let mut tags = vec![
        ("Event", header.event(game)),
        ("Site", header.site.clone()),
        ("Date", header.date.to_string().replace('-', ".")),
        ("Round", header.round.as_ref().map_or_else(|| "-".into(), |(_, round)| round.to_string())),
        ("White", header.player(game.seat_of(Side::FIRST))),
        ("Black", header.player(game.seat_of(Side::SECOND))),
        ("Result", result.into()),
    ];
    tags.extend(own_tags);
    match header.ending.as_ref().map(|ending| ending.how) {
        Some(Termination::Time) => tags.push(("Termination", "time forfeit".into())),
        Some(Termination::Adjudication) => tags.push(("Termination", "adjudication".into())),
        _ => {}
    }
    let head: String = tags.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value, '"'))).collect();

    let plies = game.log().iter().map(|(_, action)| action).filter(|action| Action::is_ply(action));
    let turns = plies.zip(game.plies_before_start()..).map(|(action, ply)| {
        let (number, text) = (ply / 2 + 1, action.notation().unwrap_or("0000"));
        match ply % 2 {
            0 => format!("{number}. {text} "),
            _ if ply == game.plies_before_start() => format!("{number}... {text} "),
            _ => format!("{text} "),
        }
    });
    let whole_words = textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    format!("{head}\n{}\n", textwrap::fill(&(turns.collect::<String>() + result), whole_words))
}
