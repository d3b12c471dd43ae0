//! A record for people to read: a header, then a line for each thing that happened.

use super::{GameResult, Header, Termination, one_line};
use crate::rules::{Action, Game, Seat};

pub fn write(game: &Game, header: &Header) -> String {
    let players: Vec<_> = Seat::all(game.seats()).map(|seat| header.player(seat)).collect();
    let options = game.options().words(game.kind().about.options);
    let mut lines = vec![
        header.event(game),
        format!("Site: {}", one_line(&header.site)),
        format!("Date: {}", header.date),
        format!("Players: {}", players.join(", ")),
    ];
    lines.extend((!options.is_empty()).then(|| format!("Options: {}", options.join(" "))));
    let result = header.ending.as_ref().map_or_else(|| "unfinished".into(), |ending| result(game, header, ending));
    lines.extend([format!("Result: {result}"), String::new()]);

    let width = players.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut plies = 0;
    for (seat, action) in game.log() {
        plies += usize::from(action.is_ply());
        let number = if action.is_ply() { format!("{plies}.") } else { String::new() };
        let what = match action {
            Action::Move(text) | Action::Sealed(_, text) => text,
            Action::Unseen => "(unseen)",
            Action::Swap => "swap",
            Action::Skip => "(skipped)",
            Action::Leave(_) => "(leaves)",
            Action::Chance(drawn) if drawn.is_empty() => "(unseen)",
            Action::Chance(drawn) => &format!("(roll {drawn})"),
        };
        lines.push(format!("{number:>5} {:width$}  {what}", seat.map_or("", |seat| &players[seat])));
    }
    lines.join("\n") + "\n"
}

fn result(game: &Game, header: &Header, ending: &GameResult) -> String {
    let winners: Vec<_> = ending.winners.iter().map(|&seat| header.player(seat)).collect();
    let who = if winners.is_empty() { "a draw".into() } else { format!("won by {}", winners.join(" and ")) };
    let how = match ending.how {
        Termination::Rules => {
            &game.outcome().and_then(|outcome| outcome.reason).map(|reason| reason.to_string()).unwrap_or_default()
        }
        Termination::Resignation => "resignation",
        Termination::Time => "time ran out",
        Termination::Agreement => "agreed",
        Termination::Adjudication => "the operator's ruling",
    };
    if how.is_empty() { who } else { format!("{who} ({how})") }
}
