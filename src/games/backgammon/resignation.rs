//! Giving up one game of a match. The opponent may decline, and play on for more.

/// What each is worth, in times the cube, is its place here counted from 1.
const KINDS: [&str; 3] = ["single", "gammon", "backgammon"];

/// The resignation last offered in this turn.
#[derive(Clone, Copy)]
pub struct Resignation {
    pub stakes: u32,
    /// False once it has been declined.
    pub is_open: bool,
}

/// The stakes of `resign gammon` and its like.
pub fn parse(text: &str) -> Option<u32> {
    let kind = text.strip_prefix("resign ")?.trim_start_matches("a ");
    KINDS.iter().zip(1..).find_map(|(&each, stakes)| (each == kind).then_some(stakes))
}

pub fn write(stakes: u32) -> String {
    format!("resign {}", KINDS[stakes as usize - 1])
}
