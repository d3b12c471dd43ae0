//! Moves as outside engines write them.

use super::Game;

impl Game {
    /// See [`Rules::coordinates`](super::Rules::coordinates). `None` unless the move is legal.
    pub fn coordinates(&self, notation: &str) -> Option<String> {
        self.position().coordinates(notation)
    }

    /// The canonical notation of the legal move that has exactly these coordinates.
    pub fn move_at(&self, coordinates: &str) -> Option<String> {
        self.known_mover().and_then(|_| self.position().move_at(coordinates))
    }
}
