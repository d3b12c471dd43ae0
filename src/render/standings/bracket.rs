//! One stage of a knock-out, as boxes for HTML and as a tree in text.

use anyhow::Result;
use serde::Serialize;

use super::words::{Word, name_in_text};
use crate::{
    domain::competition::{Contender, Match, Score, Stage},
    text::{
        phrase::{Phrase, say},
        width::{display_width, padded},
    },
};

/// In text each round is indented this much more than the one before, so a bracket is little wider than a name.
const STEP: usize = 5;

#[derive(Serialize)]
pub struct Bracket {
    /// The names of its rounds.
    headings: Vec<String>,
    #[serde(skip)]
    caption: String,
    /// By branch, by round, and from the top down.
    branches: Vec<Vec<Vec<[BracketLine; 2]>>>,
}

#[derive(Default, Serialize)]
struct BracketLine {
    name: String,
    seed: Option<usize>,
    score: Option<Score>,
    is_reader: bool,
    has_won: bool,
}

impl Bracket {
    pub fn new(stage: &Stage, word: Word) -> Result<Self> {
        let depth = stage.branches.first().map_or(0, Vec::len);
        let headings = (0..depth).map(|index| word(&round_name(stage, index))).collect::<Result<Vec<_>>>()?;
        let bye = word(&say!(crosstable_bye))?;
        let sides =
            |game: &Match| [0, 1].map(|side| BracketLine::new(&game.sides[side], game.winner == Some(side), &bye));
        let branch = |rounds: &Vec<Vec<Match>>| rounds.iter().map(|round| round.iter().map(sides).collect()).collect();
        let caption = word(&say!(bracket_caption, rounds = headings))?;
        Ok(Self { headings, caption, branches: stage.branches.iter().map(branch).collect() })
    }

    pub fn text(&self) -> String {
        let width = self.branches.iter().flatten().flatten().flatten().map(|side| display_width(&side.label())).max();
        let trees = self.branches.iter().map(|branch| tree(branch, width.unwrap_or(0)));
        std::iter::once(self.caption.clone()).chain(trees).collect::<Vec<_>>().join("\n\n")
    }
}

impl BracketLine {
    fn new(contender: &Contender, has_won: bool, bye: &str) -> Self {
        match *contender {
            Contender::Player { ref name, seed, is_reader, withdrawn, score } => {
                Self { name: name_in_text(name, withdrawn), seed: Some(seed), score, is_reader, has_won }
            }
            Contender::Bye => Self { name: bye.into(), ..Self::default() },
            Contender::Undecided => Self { name: "?".into(), ..Self::default() },
        }
    }

    fn label(&self) -> String {
        self.score.map_or_else(|| self.name.clone(), |score| format!("{} {score}", self.name))
    }
}

/// Each side has a line of its own, and the winner of a match stands between its two sides.
fn tree(rounds: &[Vec<[BracketLine; 2]>], width: usize) -> String {
    let line_of = |round: usize, index: usize| ((2 * index + 1) << round) - 1;
    let mut lines = vec![String::new(); line_of(rounds.len() + 1, 0)];
    let indent = |round: usize| 2 + STEP * round;
    for (round, matches) in rounds.iter().enumerate() {
        let corner = indent(round) + width + 2;
        for (index, sides) in matches.iter().enumerate() {
            let [top, bottom] = [0, 1].map(|side| line_of(round, 2 * index + side));
            for line in lines[top + 1..bottom].iter_mut().filter(|line| !line.is_empty()) {
                *line = padded(line, corner) + "|";
            }
            for ((side, line), sign) in sides.iter().zip([top, bottom]).zip(['.', '\'']) {
                let margin = if side.is_reader && round == 0 { "*" } else { "" };
                let start = format!("{margin:indent$}{} ", side.label(), indent = indent(round));
                lines[line] = format!("{start}{}{sign}", "-".repeat(corner.saturating_sub(display_width(&start))));
            }
        }
    }
    let winner = rounds.last().into_iter().flatten().flatten().find(|side| side.has_won);
    let name = winner.map_or("?", |side| &side.name);
    lines[line_of(rounds.len(), 0)] = format!("{:indent$}==> {name}", "", indent = indent(rounds.len()));
    lines.join("\n")
}

pub fn round_name(stage: &Stage, index: usize) -> Phrase {
    let round = stage.first_round + index;
    say!(bracket_round, round, still_to_come = stage.rounds - round)
}

pub fn notes(stages: &[Stage]) -> Vec<Phrase> {
    let sides = || stages.iter().flat_map(|stage| &stage.branches).flatten().flatten().flat_map(|game| &game.sides);
    let has_scores = sides().any(|side| matches!(side, Contender::Player { score: Some(_), .. }));
    let has_leavers = sides().any(|side| matches!(side, Contender::Player { withdrawn: true, .. }));
    let notes = [has_scores.then(|| say!(bracket_note)), has_leavers.then(|| say!(crosstable_withdrawn_note))];
    notes.into_iter().flatten().collect()
}
