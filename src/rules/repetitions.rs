//! Counts the plies and positions since a game last made progress that cannot be undone.

#[derive(Clone, Debug)]
pub struct Repetitions<Key>(Vec<Key>);

impl<Key: PartialEq> Repetitions<Key> {
    pub fn new(start: Key) -> Self {
        Self(vec![start])
    }

    /// Adds the position after a ply. No earlier one can return after an `irreversible` ply, so they are forgotten.
    pub fn record(&mut self, position: Key, irreversible: bool) {
        if irreversible {
            self.0.clear();
        }
        self.0.push(position);
    }

    /// Whether the latest position has now stood three times.
    pub fn is_third(&self) -> bool {
        self.0.iter().filter(|&earlier| Some(earlier) == self.0.last()).count() >= 3
    }

    /// Whether the latest position has stood before.
    pub fn has_recurred(&self) -> bool {
        self.0.split_last().is_some_and(|(latest, earlier)| earlier.contains(latest))
    }

    /// The positions before the latest that could still return.
    pub fn earlier(&self) -> &[Key] {
        &self.0[..self.reversible_plies()]
    }

    pub fn reversible_plies(&self) -> usize {
        self.0.len() - 1
    }
}
