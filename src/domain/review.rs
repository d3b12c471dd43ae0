//! A review as a reader sees it, in a letter and on the website alike.

use serde::{Deserialize, Serialize};

use super::{board::Board, limits};
use crate::{
    rules::{Game, Label, Outcome, Seat, Viewer},
    search::{
        review::{Review, Turn, TurningPoint, percent},
        shares,
    },
    text::phrase::{Phrase, say},
};

pub struct Findings {
    pub summary: Phrase,
    pub chart: Chart,
    pub points: Vec<Finding>,
}

#[derive(Serialize)]
pub struct Finding {
    /// How many plies led to its position.
    pub ply: usize,
    pub mistake: Phrase,
    pub advice: Phrase,
}

/// One player's chances through a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chart {
    pub caption: Phrase,
    /// One before each turn, and then the result.
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sample {
    /// Of the move, as the game's players count.
    pub number: usize,
    pub percent: u8,
    /// Which turning point this turn is, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub point: Option<usize>,
}

impl Board {
    pub fn require_reviewable(&self) -> Result<(), Phrase> {
        let about = self.kind().about;
        if !about.is_open() {
            return Err(say!(review_has_secrets, title = about.title));
        }
        let is_played = (0..self.players.len()).any(|seat| self.has_moved(Seat(seat)));
        if self.ending().is_none_or(|ending| ending.is_cancelled()) || !is_played {
            return Err(say!(review_not_over));
        }
        if self.plies() > limits::MOVES_PER_REVIEW {
            return Err(say!(review_too_long, most = limits::MOVES_PER_REVIEW));
        }
        Ok(())
    }
}

impl Findings {
    /// The chart is the reader's own, or else that of whoever made the first mistake.
    pub fn of(review: &Review, board: &Board, reader: Option<Seat>) -> Self {
        let game = board.observe(Viewer::Public);
        let first_to_slip = review.points.first().map(|point| point.played.seat);
        Self {
            summary: say!(review_found, count = review.points.len(), engine = review.engine),
            chart: chart(review, board, &game, reader.or(first_to_slip).unwrap_or(Seat(0))),
            points: (1..).zip(&review.points).map(|(place, point)| finding(place, point, board, &game)).collect(),
        }
    }
}

fn chart(review: &Review, board: &Board, game: &Game, seat: Seat) -> Chart {
    let number = |plies| move_number(game, plies).map_or(plies + 1, |(number, _)| number);
    let mut samples = Vec::new();
    // Among several, another's chances do not tell this seat's, so its last known ones stand.
    let mut chances = review.estimates.iter().find(|estimate| estimate.seat == seat).map_or(50, |first| first.chances);
    for estimate in &review.estimates {
        if estimate.seat == seat {
            chances = estimate.chances;
        } else if game.seats() == 2 {
            chances = 100 - estimate.chances;
        }
        let point = review.points.iter().position(|point| point.played.plies == estimate.plies);
        samples.push(Sample { number: number(estimate.plies), percent: chances, point: point.map(|index| index + 1) });
    }
    samples.extend(board.ending().map(|ending| {
        let share = shares(&Outcome { places: ending.places.clone(), reason: None })[seat.0];
        Sample { number: number(game.plies().saturating_sub(1)), percent: percent(share), point: None }
    }));
    Chart { caption: say!(review_chart, who = board.handle(seat)), samples }
}

fn finding(place: usize, point: &TurningPoint, board: &Board, game: &Game) -> Finding {
    let TurningPoint { played, answer, better, line, before, after } = point;
    let (who, answer) = (board.handle(played.seat), answer.as_ref().map(|answer| numbered(answer, game)));
    Finding {
        ply: played.plies,
        mistake: say!(review_point, place, who, played = numbered(played, game), before, after, answer),
        advice: say!(review_better, better = numbered(better, game), line = written(line, board, game)),
    }
}

/// `4... Nf6 5. e5 Nd5`, or `ann: C,F; bob: A` in a game whose moves have no numbers.
fn written(line: &[Turn], board: &Board, game: &Game) -> String {
    let entry = |(index, turn): (usize, &Turn)| match move_number(game, turn.plies) {
        Some((_, true)) if index > 0 && line[index - 1].plies + 1 == turn.plies => turn.notation.clone(),
        Some(_) => numbered(turn, game),
        None => format!("{}: {}", board.handle(turn.seat), turn.notation),
    };
    line.iter().enumerate().map(entry).collect::<Vec<_>>().join(if game.label_after(0).is_some() { " " } else { "; " })
}

fn numbered(turn: &Turn, game: &Game) -> String {
    match move_number(game, turn.plies) {
        Some((number, dots)) => format!("{number}{} {}", if dots { "..." } else { "." }, turn.notation),
        None => turn.notation.clone(),
    }
}

/// With whether earlier moves share it.
fn move_number(game: &Game, plies: usize) -> Option<(usize, bool)> {
    match game.label_after(plies)? {
        Label::Number { number, dots } => Some((number?, dots)),
        Label::Side { .. } => None,
    }
}
