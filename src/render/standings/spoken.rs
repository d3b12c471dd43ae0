//! A crosstable or a bracket in sentences, for a screen reader.

use super::bracket::round_name;
use crate::{
    domain::competition::{Contender, Crosstable, Mark, Match, Row, Stage},
    text::phrase::{Phrase, say},
};

pub fn table(table: &Crosstable) -> Vec<Phrase> {
    let heading = table.division.map(|division| say!(crosstable_spoken_division, division));
    heading.into_iter().chain(table.rows.iter().map(player)).collect()
}

fn player(row: &Row) -> Phrase {
    let entries = || row.cells.iter().flatten();
    let against = |mark| {
        let opponents = entries().filter(|entry| entry.mark == mark).filter_map(|entry| entry.opponent.as_ref());
        opponents.map(|(_, name)| name).collect::<Vec<_>>()
    };
    say!(
        crosstable_spoken_player,
        place = row.place,
        is_shared = row.is_shared,
        who = row.name,
        points = row.points,
        figures = row.tie_breaks,
        movement = row.movement,
        withdrawn = row.withdrawn,
        beat = against(Mark::Won),
        drew = against(Mark::Drawn),
        lost = against(Mark::Lost),
        was_given = against(Mark::WonByForfeit),
        forfeited = against(Mark::Forfeited),
        playing = against(Mark::Playing),
        had_bye = entries().any(|entry| entry.mark == Mark::Bye)
    )
}

/// A paragraph for each round that somebody has reached.
pub fn rounds(stage: &Stage) -> Vec<Vec<Phrase>> {
    let round = |index: usize| {
        let matches = stage.branches.iter().flat_map(|branch| &branch[index]).filter_map(sentence);
        std::iter::once(say!(bracket_spoken_round, round = round_name(stage, index))).chain(matches).collect::<Vec<_>>()
    };
    (0..stage.branches.first().map_or(0, Vec::len)).map(round).filter(|lines| lines.len() > 1).collect()
}

fn sentence(game: &Match) -> Option<Phrase> {
    let first = game.winner.unwrap_or(0);
    Some(match (&game.sides[first], &game.sides[1 - first]) {
        (
            Contender::Player { name: one, score: ours, .. },
            Contender::Player { name: other, score: theirs, withdrawn, .. },
        ) => match game.winner {
            Some(_) if *withdrawn && ours <= theirs => say!(bracket_spoken_walkover, one, other),
            Some(_) => say!(bracket_spoken_won, one, other, ours, theirs),
            None => say!(bracket_spoken_undecided, one, other, ours, theirs),
        },
        (Contender::Player { name, .. }, other) | (other, Contender::Player { name, .. }) => {
            say!(bracket_spoken_alone, who = name, has_bye = *other == Contender::Bye)
        }
        _ => return None,
    })
}
