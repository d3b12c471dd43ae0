//! What a game tells of itself, matched with its log.

use super::{Action, Game};
use crate::text::phrase::Phrase;

impl Game {
    /// Each sentence of [`Rules::narration`](super::Rules::narration), with the place in the log of what led to it.
    pub fn narration(&self, names_by_side: &[String]) -> Vec<(usize, Phrase)> {
        let is_step = |action: &Action| !matches!(action, Action::Skip | Action::Swap | Action::Leave(_));
        let sentences = self.position().narration(names_by_side);
        if sentences.is_empty() {
            return sentences;
        }
        let places: Vec<_> = (0..self.log().len()).filter(|&place| is_step(&self.log()[place].1)).collect();
        let placed = |(steps, sentence): (usize, Phrase)| Some((*places.get(steps.checked_sub(1)?)?, sentence));
        sentences.into_iter().filter_map(placed).collect()
    }
}
