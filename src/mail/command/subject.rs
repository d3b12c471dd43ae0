//! Subjects that we wrote ourselves. They name a board, and are never a command.

use super::{
    order::BoardName,
    words::{self, keyword, number, split_ply},
};

/// The board that a subject names, whether we wrote it or it is a long form.
pub fn board_in_subject(subject: &str) -> Option<BoardName> {
    let words: Vec<_> = subject.split_whitespace().take(6).collect();
    let (kind, rest) = words::game(&words)?;
    let number = rest.iter().take(2).find_map(|word| number(split_ply(word.trim_end_matches(':')).0))?;
    Some(BoardName { kind, number })
}

/// What the sender typed in a subject: all of it, or what they added to one of ours.
pub fn typed_part(subject: &str, is_handle: impl Fn(&str) -> bool) -> String {
    let words: Vec<_> = subject.split_whitespace().collect();
    let Some((_, [board, number, rest @ ..])) = words::game(&words) else { return subject.into() };
    match rest {
        _ if keyword(board) != "board" => subject.into(),
        ["game", "over", added @ ..] if number.ends_with(':') => added.join(" "),
        [_, rest @ ..] if number.ends_with(':') => {
            let opponents = rest.chunks_exact(2).take_while(|pair| pair[0] == "vs").count();
            rest[2 * opponents..].join(" ")
        }
        [to_move] if is_handle(to_move) || to_move.starts_with("bot") => String::new(),
        // A classic subject with a move added, and no password.
        [to_move, added] if is_handle(to_move) => (*added).into(),
        _ => subject.into(),
    }
}
