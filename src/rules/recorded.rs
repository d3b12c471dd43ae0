//! What a record says of the start of its game.

use super::Side;

/// See [`Rules::options_for`](super::Rules::options_for).
#[derive(Clone, Debug, Default)]
pub struct RecordedStart {
    pub tags: Vec<(String, String)>,
    /// By side, the names of the points on which stones were set out.
    pub stones: [Vec<String>; 2],
    /// The side that moves first, if the record says.
    pub first: Option<Side>,
}

impl RecordedStart {
    /// A tag's value, unless it is blank.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(each, _)| each.eq_ignore_ascii_case(name))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }
}
