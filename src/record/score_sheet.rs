//! The end of a game's score sheet, as its players would write it.

use crate::rules::{Action, Game, Label, Seat};

/// More than a letter has room for.
const PLIES: usize = 24;

/// The latest moves, oldest first, in the entries that belong on one line: `1. e4 c5`, `37. q16` or `bob 3-1: 8/5 6/5`.
pub fn latest_moves(game: &Game, handles_by_seat: &[String]) -> Vec<String> {
    let plies: Vec<_> = plies(game).collect();
    let first = plies.len().saturating_sub(PLIES);
    let mut entries: Vec<String> = Vec::new();
    for (earlier, Ply { seat, roll, notation }) in plies.into_iter().enumerate().skip(first) {
        match (game.label_after(earlier), entries.last_mut()) {
            (Some(Label::Number { dots: true, .. }), Some(round)) => round.extend([" ", &notation]),
            // The rest of a round whose start is cut off.
            (Some(Label::Number { dots: true, .. }), None) if earlier > 0 => {}
            (Some(Label::Number { number: Some(number), dots }), _) => {
                entries.push(format!("{number}{} {notation}", if dots { "..." } else { "." }));
            }
            _ => {
                let roll = roll.map(|roll| format!(" {roll}")).unwrap_or_default();
                entries.push(format!("{}{roll}: {notation}", handles_by_seat[seat.0]));
            }
        }
    }
    entries
}

struct Ply<'a> {
    seat: Seat,
    /// What chance gave just before it.
    roll: Option<&'a str>,
    /// With the further steps, if it begins a run.
    notation: String,
}

fn plies(game: &Game) -> impl Iterator<Item = Ply<'_>> {
    let log = game.log();
    game.log_with_runs(0).into_iter().filter(|(_, _, action)| action.is_ply()).filter_map(|(place, seat, action)| {
        let roll = match log[..place].last() {
            Some((_, Action::Chance(drawn))) if !drawn.is_empty() => Some(drawn.as_str()),
            _ => None,
        };
        let notation = action.notation().unwrap_or(if action == Action::Skip { "pass" } else { "?" });
        Some(Ply { seat: seat?, roll, notation: notation.into() })
    })
}
