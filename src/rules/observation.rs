//! A game as one viewer knows it. Mails, records, move lists and computer players get nothing else.

use std::{borrow::Cow, ops::Deref};

use super::{Diagram, Game, Viewer};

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
        self.game.diagram_from(self.viewer.seat().map_or(0, |seat| self.side_of(seat)))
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
