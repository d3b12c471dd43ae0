//! Other servers' words.

use crate::domain::{key::Key, token::Token};

/// A server's words, fit for a log: one short line without keys or tokens, and without the session ids and times that
/// would make each retry look like a new fault.
pub fn tidy(said: &str) -> String {
    let keep = |word: &&str| {
        let is_status = word.len() <= 8 && word.split('.').count() == 3;
        let is_steady = is_status || word.contains('@') || !word.contains(|c: char| c.is_ascii_digit());
        is_steady && Key::all_in(word).next().is_none() && !Token::is_in(word)
    };
    // Dovecot ends with how long it took: "(0.001 + 0.000 secs)."
    let said = said.rsplit_once(" (").filter(|(_, end)| end.contains(" secs)")).map_or(said, |(start, _)| start);
    let words: Vec<_> = said.split_whitespace().filter(keep).collect();
    words.join(" ").chars().filter(|c| !c.is_control()).take(240).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_session_ids_are_left_out() {
        let said =
            "5.7.1 <games+tpabcdefghijklmnopqrstuvwx@example.org> to <bob2@example.org>\r\n\u{1b}denied d9443c01a7.12";
        assert_eq!(tidy(said), "5.7.1 to <bob2@example.org> denied");
    }
}
