//! A game as one viewer knows it. Mails, records, move lists and computer players get nothing else.

use std::{borrow::Cow, ops::Deref};

use rand::Rng;

use super::{Action, Diagram, Game, Side, Viewer};

/// It reads as a [`Game`] from which the secrets have been removed, so whatever is worked out from it cannot leak one.
#[derive(Clone)]
pub struct Observation<'a> {
    /// A game without secrets is only borrowed.
    game: Cow<'a, Game>,
    viewer: Viewer,
}

impl Game {
    /// What a viewer may know. Once the game is over, that is everything.
    pub fn observe(&self, viewer: impl Into<Viewer>) -> Observation<'_> {
        let viewer = viewer.into();
        if self.kind().about.is_open() || self.outcome().is_some() {
            return self.reveal(viewer);
        }
        Observation { game: Cow::Owned(self.without_secrets(viewer)), viewer }
    }

    /// Reads a move again with all the secrets at hand, after its mover has made it on their own copy. Gives what is to
    /// be played, or `None` if the secrets forbid it.
    pub fn umpire(&self, action: Action, rng: &mut dyn Rng) -> Option<Action> {
        match action {
            _ if self.kind().about.is_open() => Some(action),
            Action::Move(text) => self.position().completed(&text, rng).map(Action::Move),
            Action::Sealed(seat, text) => {
                let mut position = self.position().boxed();
                position.turn_to(self.side_of(seat));
                position.completed(&text, rng).map(|text| Action::Sealed(seat, text))
            }
            _ => Some(action),
        }
    }

    /// Everything, for a game that the table has ended or that is replayed offline. `layers` holds its callers to that.
    pub fn reveal(&self, viewer: impl Into<Viewer>) -> Observation<'_> {
        Observation { game: Cow::Borrowed(self), viewer: viewer.into() }
    }
}

impl Observation<'_> {
    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// The board from the viewer's seat; the public stands behind the first side. Its panels are in order of side.
    pub fn diagram(&self) -> Diagram {
        self.game.diagram_from(self.viewer.seat().map_or(Side::FIRST, |seat| self.side_of(seat)))
    }

    pub fn into_owned(self) -> Observation<'static> {
        Observation { game: Cow::Owned(self.game.into_owned()), viewer: self.viewer }
    }
}

impl Deref for Observation<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}
