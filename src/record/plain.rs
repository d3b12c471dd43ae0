//! A record for people to read: a header, then a line for each thing that happened.

use super::{GameResult, Header, Termination, one_line};
use crate::{
    rules::{Action, Game, Seat},
    text::phrase::{Phrase, say},
};

pub fn write(game: &Game, header: &Header) -> String {
    let players: Vec<_> = Seat::all(game.seats()).map(|seat| header.player(seat)).collect();
    let options = game.options().words(game.kind().about.options);
    let heading = say!(record_heading, site = one_line(&header.site), date = header.date.to_string(), players);
    let result = header.ending.as_ref().map_or_else(|| say!(record_unfinished), |ending| result(game, header, ending));
    let mut lines = vec![header.event(game), heading.to_string()];
    lines.extend((!options.is_empty()).then(|| say!(record_options, options).to_string()));
    lines.extend([result.to_string(), String::new()]);

    let width = players.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut plies = 0;
    for (seat, action) in game.log() {
        plies += usize::from(action.is_ply());
        let number = if action.is_ply() { format!("{plies}.") } else { String::new() };
        let what = match action {
            Action::Move(text) | Action::Sealed(_, text) => text.clone(),
            Action::Swap => "swap".into(),
            Action::Skip => say!(record_skipped).to_string(),
            Action::Leave(_) => say!(record_leaves).to_string(),
            Action::Chance(drawn) if !drawn.is_empty() => say!(record_roll, drawn).to_string(),
            Action::Chance(_) | Action::Unseen => say!(record_unseen).to_string(),
        };
        lines.push(format!("{number:>5} {:width$}  {what}", seat.map_or("", |seat| &players[seat])));
    }
    lines.join("\n") + "\n"
}

fn result(game: &Game, header: &Header, ending: &GameResult) -> Phrase {
    let winners: Vec<_> = ending.winners.iter().map(|&seat| header.player(seat)).collect();
    let how = match ending.how {
        Termination::Rules => game.outcome().and_then(|outcome| outcome.reason),
        Termination::Resignation => Some(say!(record_resignation)),
        Termination::Time => Some(say!(record_time)),
        Termination::Agreement => Some(say!(record_agreement)),
        Termination::Adjudication => Some(say!(record_adjudication)),
    };
    say!(record_result, winners, how)
}
