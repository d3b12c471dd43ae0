//! All that can be learnt of a board's game from outside the board.

use super::{Board, plans::play_first};
use crate::{
    rules::{Game, Kind, Observation, Options, Seat, Viewer},
    text::phrase::{Phrase, say},
};

impl Board {
    /// The game as a seat or the public may know it. Once it is over, nothing is secret.
    pub fn observe(&self, viewer: impl Into<Viewer>) -> Observation<'_> {
        self.observe_version(&self.game, viewer.into())
    }

    /// As [`Self::observe`], when so many plies had been played.
    pub fn observe_after(&self, plies: usize, viewer: impl Into<Viewer>) -> Result<Observation<'static>, Phrase> {
        Ok(self.observe_version(&self.game_after(plies)?, viewer.into()).into_owned())
    }

    /// Tries out some moves, from the present position or after so many plies. Returns them too, in notation.
    pub fn preview(
        &self,
        from: Option<usize>,
        mut words: &[String],
        viewer: impl Into<Viewer>,
    ) -> Result<(Observation<'static>, Vec<String>), Phrase> {
        self.require_open_game()?;
        let mut game = self.game_after(from.unwrap_or(self.plies()))?;
        let mut moves = Vec::new();
        while !words.is_empty() {
            moves.push(play_first(&mut game, &mut words)?);
        }
        Ok((game.observe(viewer).into_owned(), moves))
    }

    /// Undo, previews and plans would each give a secret away.
    pub fn require_open_game(&self) -> Result<(), Phrase> {
        let about = self.kind().about;
        if about.is_open() { Ok(()) } else { Err(say!(not_with_secrets, title = about.title)) }
    }

    /// The game with all its secrets. Only the store may ask for it, which `layers` checks.
    pub fn game_to_store(&self) -> &Game {
        &self.game
    }

    // What everyone knows, in any game.

    pub fn kind(&self) -> &'static Kind {
        self.game.kind()
    }

    pub fn options(&self) -> &Options {
        self.game.options()
    }

    pub fn plies(&self) -> usize {
        self.game.plies()
    }

    /// How many entries the game's log has.
    pub fn actions(&self) -> usize {
        self.game.log().len()
    }

    pub fn has_left(&self, seat: Seat) -> bool {
        self.game.has_left(seat)
    }

    /// Whether a seat has left or been wiped out.
    pub fn is_out(&self, seat: Seat) -> bool {
        self.game.is_out(seat)
    }

    fn observe_version<'a>(&self, game: &'a Game, viewer: Viewer) -> Observation<'a> {
        if self.ending().is_some() { game.reveal(viewer) } else { game.observe(viewer) }
    }

    fn game_after(&self, plies: usize) -> Result<Game, Phrase> {
        if plies > self.plies() {
            return Err(say!(no_such_ply, plies, of = self.plies()));
        }
        Ok(self.game.after_plies(plies))
    }
}
