//! A game's moves, for scripts and for the replay.

use serde::Serialize;

use crate::{
    render,
    rules::{Action, Label, Observation, Seat},
};

/// Anything longer that chance gave is a deal, which the board shows better.
const LONGEST_ROLL: usize = 12;

#[derive(Serialize)]
pub struct MoveList<'a> {
    /// How many moves make a line.
    columns: usize,
    plies: Vec<Ply<'a>>,
}

#[derive(Serialize)]
struct Ply<'a> {
    /// Only on the first move of a round.
    number: Option<usize>,
    /// The mover's colour, where the columns do not tell who moved.
    paint: Option<&'static str>,
    roll: Option<&'a str>,
    /// `None` for a skipped turn, or a move that is still secret.
    text: Option<&'a str>,
    skipped: bool,
}

/// As `turnpost replay` takes them, so without skipped turns. One that is still secret is `None`.
pub fn notations<'a>(game: &'a Observation) -> Vec<Option<&'a str>> {
    let actions = game.log().iter().map(|(_, action)| action);
    actions.filter(|action| action.is_ply() && **action != Action::Skip).map(Action::notation).collect()
}

pub fn sheet<'a>(game: &'a Observation) -> MoveList<'a> {
    let is_numbered = game.label_after(0).is_some();
    let paints: Vec<_> = Seat::all(game.seats()).map(|seat| game.colour_of(seat).map(render::css_colour)).collect();
    let (mut plies, mut roll) = (Vec::new(), None);
    for (seat, action) in game.log() {
        if let Action::Chance(drawn) = action {
            roll = Some(drawn.as_str()).filter(|drawn| (1..=LONGEST_ROLL).contains(&drawn.len()));
        } else if action.is_ply() {
            let number = match game.label_after(plies.len()) {
                Some(Label::Number { number, dots }) if !dots || plies.is_empty() => number,
                _ => None,
            };
            let paint = seat.filter(|_| !is_numbered).and_then(|seat| paints[seat.0]);
            let (text, skipped) = (action.notation(), *action == Action::Skip);
            plies.push(Ply { number, paint, roll: roll.take(), text, skipped });
        }
    }
    MoveList { columns: if is_numbered { game.seats() } else { 1 }, plies }
}
