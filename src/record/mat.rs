//! A backgammon match in Jellyfish's format, which GNU Backgammon reads. Each side has a column.

use super::Header;
use crate::{
    games::backgammon::{Backgammon, Move},
    rules::{Action, Game, Rules, Side},
};

/// Wider than any entry, so that two spaces or more part the columns.
const COLUMN: usize = 32;

/// One game of the match.
#[derive(Default)]
struct MatchGame {
    score_before: [u32; 2],
    rows: Vec<[String; 2]>,
    /// The winner and the points.
    won: Option<(Side, u32)>,
}

pub fn write(game: &Game, header: &Header) -> String {
    let names = Side::BOTH.map(|side| header.player(game.seat_of(side)));
    let winner = header.ending.as_ref().and_then(|ending| ending.winning_side(game));
    let tags = [
        ("Site", header.site.clone()),
        ("Event", header.event(game)),
        ("EventDate", header.date.format("%Y.%m.%d").to_string()),
    ];
    let mut lines: Vec<_> =
        tags.iter().map(|(name, value)| format!("; [{name} \"{}\"]", super::escaped(value, '"'))).collect();
    lines.extend([String::new(), format!(" {} point match", game.options().text("match"))]);
    let match_games = match_games(game, winner);
    for (played, number) in match_games.iter().zip(1..) {
        let [left, right] = Side::BOTH.map(|side| format!("{} : {}", names[side], played.score_before[side]));
        lines.extend([String::new(), format!(" Game {number}"), format!(" {left:COLUMN$}    {right}")]);
        for ([left, right], number) in played.rows.iter().zip(1..) {
            lines.push(format!("{number:3}) {left:COLUMN$}{right}").trim_end().into());
        }
        if let Some((side, points)) = played.won {
            let plural = if points == 1 { "" } else { "s" };
            let and_match = if number == match_games.len() && winner == Some(side) { " and the match" } else { "" };
            // After a drop on the left, GNU Backgammon would take a line of its own for another game.
            let shares_line = side == Side::SECOND && played.rows.last().is_some_and(|[_, right]| right.is_empty());
            let before = lines.pop_if(|_| shares_line).unwrap_or_default();
            lines.push(format!("{before:indent$}Wins {points} point{plural}{and_match}", indent = 6 + side.0 * COLUMN));
        }
    }
    lines.join("\n") + "\n"
}

fn match_games(game: &Game, match_winner: Option<Side>) -> Vec<MatchGame> {
    let Some(mut state) = game.rewound(0).rules::<Backgammon>().cloned() else { return Vec::new() };
    let (mut match_games, mut played) = (Vec::new(), MatchGame::default());
    for (seat, action) in game.log() {
        if let Some((seat, entry)) = seat.zip(follow(&mut state, action)) {
            played.add(game.side_of(seat), entry);
        }
        let score = state.match_score();
        if let Some(side) = Side::all(2).find(|&side| score[side] > played.score_before[side]) {
            played.won = Some((side, score[side] - played.score_before[side]));
            match_games.push(std::mem::replace(&mut played, MatchGame { score_before: score, ..MatchGame::default() }));
        }
    }
    if !played.rows.is_empty() || match_games.is_empty() {
        // The format has no points for a resigned or forfeited match, so this game is lost at its stakes.
        match_games.push(MatchGame { won: match_winner.map(|side| (side, state.cube())), ..played });
    }
    match_games
}

/// Takes an action of the log, and returns its entry if it has one.
fn follow(state: &mut Backgammon, action: &Action) -> Option<String> {
    let roll = state.dice().map(|[one, other]| format!("{}{}:", one.max(other), one.min(other)));
    match action {
        Action::Chance(drawn) => state.resolve(drawn).ok().and(None),
        Action::Skip => {
            state.skip();
            roll
        }
        _ => {
            let mv = state.read(action.notation()?).ok()?;
            let steps = steps(state, &mv);
            state.play(&mv);
            match mv {
                Move::Roll | Move::Resign(_) | Move::Accept | Move::Decline => None,
                Move::Double => Some(format!(" Doubles => {}", 2 * state.cube())),
                Move::Take => Some(" Takes".into()),
                Move::Drop => Some(" Drops".into()),
                Move::Play(_) => Some(format!("{} {}", roll?, steps.join(" "))),
            }
        }
    }
}

/// What each die does. Only the first checker to reach a blot hits it.
fn steps(before: &Backgammon, mv: &Move) -> Vec<String> {
    let steps = mv.steps();
    let written = steps.iter().enumerate().map(|(at, &(from, to))| {
        let hits = before.has_blot_on(to) && steps[..at].iter().all(|earlier| earlier.1 != to);
        format!("{from}/{to}{}", if hits { "*" } else { "" })
    });
    written.collect()
}

impl MatchGame {
    fn add(&mut self, side: Side, entry: String) {
        match self.rows.last_mut() {
            Some([_, right]) if side == Side::SECOND && right.is_empty() => *right = entry,
            _ if side == Side::SECOND => self.rows.push([String::new(), entry]),
            _ => self.rows.push([entry, String::new()]),
        }
    }
}
