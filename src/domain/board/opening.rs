//! `-moves=e4,e5`: moves that are on the board before play starts.

use serde::{Deserialize, Serialize};

use crate::{
    rules::{Game, Label, labels},
    text::phrase::{Phrase, say},
};

/// A longer opening is named by its length.
const MOVES_LISTED: usize = 12;
/// No move is as long, even with its number.
const MOST_LETTERS: usize = 40;

/// As typed, and in canonical notation once it has been played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Opening(Vec<String>);

impl Opening {
    pub const NONE: Self = Self(Vec::new());
    pub const MOST_MOVES: usize = 600;

    pub fn read(list: &str) -> Result<Self, Phrase> {
        let moves: Vec<_> = list.split(',').map(String::from).collect();
        // A comma at the end shows that a space has cut the list short.
        if moves.len() > Self::MOST_MOVES || moves.iter().any(|typed| typed.is_empty() || typed.len() > MOST_LETTERS) {
            return Err(say!(bad_opening, most = Self::MOST_MOVES));
        }
        Ok(Self(moves))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The option that asks for it, or for a long one its length.
    pub fn summary(&self) -> Option<Phrase> {
        let moves = Some(&self.0).filter(|moves| moves.len() <= MOVES_LISTED);
        (!self.is_empty()).then(|| say!(opening_set, moves, count = self.len()))
    }

    /// Plays it in a new game, and returns it in canonical notation.
    pub fn play(&self, game: &mut Game) -> Result<Self, Phrase> {
        let about = game.kind().about;
        if !self.is_empty() && (about.has_chance || !about.is_open()) {
            return Err(say!(no_opening, title = about.title));
        }
        let mut played = Vec::new();
        for typed in self.0.iter().flat_map(|entry| labels::split(entry)) {
            if let Some(label) = Label::read(&typed) {
                if !game.label_fits(label) {
                    return Err(say!(list_mislabelled, typed, next = game.next_label()));
                }
                continue;
            }
            let action = game.read(&typed).and_then(|action| game.apply(action.clone()).map(|()| action));
            let action =
                action.map_err(|error| say!(opening_illegal, typed, place = played.len() + 1, why = error.phrase()))?;
            played.extend(action.notation().map(String::from));
            game.advance();
            // Go's count is as good as the end.
            if game.outcome().is_some() || game.question().is_some() {
                return Err(say!(over_before_it_starts));
            }
        }
        Ok(Self(played))
    }
}
