//! A FEN is pasted with its spaces, but an option is one word.

const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

/// The words of a command, with the fields that follow `-fen=` joined to it by underscores.
pub fn joined(words: &[&str]) -> Vec<String> {
    let mut words = words.iter().peekable();
    let mut result = Vec::new();
    while let Some(&word) = words.next() {
        let mut whole = word.to_owned();
        if word.starts_with('-') && word.trim_start_matches('-').to_lowercase().starts_with("fen=") {
            for letters in ["wb", "KQkq-", "abcdefgh36-", "0123456789", "0123456789"] {
                let is_field = |field: &str| field.chars().all(|each| letters.contains(each) || QUOTES.contains(&each));
                let Some(field) = words.next_if(|field| is_field(field)) else { break };
                whole = format!("{whole}_{field}");
            }
            whole = whole.replace(QUOTES, "");
        }
        result.push(whole);
    }
    result
}
