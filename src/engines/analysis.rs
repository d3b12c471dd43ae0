//! What an engine makes of a position.

use crate::rules::{Action, Game};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The best move and what would follow, all legal and in canonical notation. It is empty if the engine resigns.
    pub line: Vec<String>,
    pub score: Option<Score>,
}

/// For the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Of a pawn, a piece or a point.
    Hundredths(i32),
    /// In moves. Unless it is above zero, the side to move is the one that is mated.
    MateIn(i32),
}

impl Analysis {
    /// What the seat to move does on this advice.
    pub fn action(self, game: &Game) -> Option<Action> {
        self.line.into_iter().next().map(Action::Move).or_else(|| game.to_move().map(Action::Leave))
    }
}

/// Shows each move of a game to `visit`, with the position that it was made in.
pub fn replay(game: &Game, mut visit: impl FnMut(&Game, &str) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut position = game.rewound(0);
    for (index, (_, action)) in game.log().iter().enumerate() {
        if let Action::Move(notation) = action {
            visit(&position, notation)?;
        }
        position.restore(action.clone(), game.note(index))?;
    }
    Ok(())
}
