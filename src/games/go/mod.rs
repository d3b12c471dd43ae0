//! Go, with area scoring and positional superko. Agreeing on the dead stones is made of ordinary moves.

mod bot;
mod count;
mod estimate;
mod first_estimate;
mod playout;
mod random;
mod scoring;
mod setup;
mod tactics;
#[cfg(test)]
pub mod tests;
mod verdict;

use count::Count;
use scoring::Scoring;
use verdict::Verdict;

use super::family::goban::Goban;
use crate::{
    rules::{
        About, Answers, Cell, Diagram, Format, Mark, MoveError, Numbering, OptionError, OptionSpec, Options, Pieces,
        Rules, Side, Status, Values,
    },
    text::phrase::{Phrase, say},
};

#[derive(Clone)]
pub struct Go {
    goban: Goban,
    komi: f32,
    handicap: usize,
    turn: Side,
    /// Whether the last move was a pass.
    passed: bool,
    /// Whether play was resumed and no stone has been played since. Two passes then end the game as it stands, so that
    /// nobody can put off the end for ever.
    resumed: bool,
    scoring: Option<Scoring>,
}

#[derive(Clone, PartialEq)]
pub enum Move {
    Stone(Cell),
    Pass,
    Scoring(Verdict),
}

impl Rules for Go {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: "go",
        title: "Go",
        summary: || say!(go_summary),
        options: &[
            OptionSpec { name: "size", values: Values::Number(5..=19), default: "19" },
            OptionSpec { name: "small", values: Values::Shorthand("size", "9"), default: "" },
            OptionSpec { name: "medium", values: Values::Shorthand("size", "13"), default: "" },
            OptionSpec {
                name: "komi",
                values: Values::Custom { expects: || say!(go_komis_allowed), resolve: setup::resolve_komi },
                default: "7.5",
            },
            OptionSpec { name: "handicap", values: Values::Number(0..=9), default: "0" },
        ],
        numbering: Numbering::ByPly,
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, options: &Options) -> Result<Self, OptionError> {
        let stones = setup::handicap_stones(options.number("size"), options.number("handicap"))?;
        let handicap = stones.count(0);
        Ok(Self {
            goban: Goban::new(stones),
            komi: options.number("komi"),
            handicap,
            turn: usize::from(handicap > 0),
            passed: false,
            resumed: false,
            scoring: None,
        })
    }

    fn status(&self) -> Status {
        match &self.scoring {
            None => Status::Turn(self.turn),
            Some(scoring) => match scoring.waiting_for {
                Some(side) => Status::Turn(side),
                None => Status::Over(self.count(scoring).outcome()),
            },
        }
    }

    /// Corrections to the dead stones are too many to list.
    fn moves(&self) -> Vec<Move> {
        match self.scoring {
            Some(_) => vec![Move::Scoring(Verdict::Accept), Move::Scoring(Verdict::Resume)],
            None => self.goban.legal_points(self.turn).map(Move::Stone).chain([Move::Pass]).collect(),
        }
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim().to_lowercase();
        let stones = &self.goban.stones;
        let play = if text == "pass" { Ok(Move::Pass) } else { self.goban.read(self.turn, &text).map(Move::Stone) };
        match (&self.scoring, play) {
            (Some(scoring), Err(MoveError::Unreadable)) => scoring.read(stones, &text).map(Move::Scoring),
            (Some(_), _) => MoveError::illegal(say!(go_being_scored)),
            // Before scoring, `yes` and `accept` answer invitations and offers.
            (None, Err(MoveError::Unreadable)) => match Verdict::parse(stones.grid, &text) {
                Ok(Verdict::Accept) | Err(MoveError::Unreadable) => Err(MoveError::Unreadable),
                _ => MoveError::illegal(say!(go_not_scoring)),
            },
            (None, play) => play,
        }
    }

    fn combined(&self, lines: &[&str]) -> Option<Move> {
        let correction =
            |text: &str| self.read(text).ok().filter(|mv| matches!(mv, Move::Scoring(Verdict::Correct { .. })));
        if lines.iter().all(|line| correction(line).is_some()) { correction(&lines.join(", ")) } else { None }
    }

    fn write(&self, mv: &Move) -> String {
        match mv {
            Move::Stone(point) => self.goban.stones.grid.name(*point),
            Move::Pass => "pass".into(),
            Move::Scoring(verdict) => verdict.write(self.goban.stones.grid),
        }
    }

    fn play(&mut self, mv: &Move) {
        match (mv, &mut self.scoring) {
            (Move::Scoring(Verdict::Resume), _) => (self.scoring, self.passed, self.resumed) = (None, false, true),
            (Move::Scoring(verdict), Some(scoring)) => scoring.hear(&self.goban.stones, verdict),
            (&Move::Stone(point), _) => {
                self.goban.play(self.turn, point);
                (self.turn, self.passed, self.resumed) = (1 - self.turn, false, false);
            }
            _ => self.pass(),
        }
    }

    fn question(&self) -> Option<Answers<Move>> {
        self.scoring.as_ref().map(|_| Answers { accept: Move::Scoring(Verdict::Accept), decline: None })
    }

    fn note(&self) -> Option<String> {
        self.scoring.as_ref().filter(|scoring| scoring.is_new()).map(|scoring| scoring.note(&self.goban.stones))
    }

    fn recall(&mut self, note: Option<&str>) -> Result<(), MoveError> {
        match (self.scoring.as_mut().filter(|scoring| scoring.is_new()), note) {
            (Some(scoring), _) => scoring.recall(&self.goban.stones, note),
            (None, Some(_)) => MoveError::illegal(say!(go_stray_note)),
            (None, None) => Ok(()),
        }
    }

    fn prompt(&self) -> Option<Phrase> {
        if let Some(scoring) = &self.scoring {
            return Some(scoring.prompt(&self.goban.stones, &self.count(scoring)));
        }
        match (self.passed, self.resumed) {
            (false, false) => None,
            (true, false) => Some(say!(go_opponent_passed)),
            (_, true) => Some(say!(go_resumed)),
        }
    }

    fn diagram(&self, _: Side) -> Diagram {
        let mut diagram = match &self.scoring {
            None => self.goban.diagram(|side| Some(say!(go_captured, captured = self.goban.captured[side]))),
            Some(scoring) => {
                let count = self.count(scoring);
                Diagram { marks: count.marks.clone(), ..self.goban.diagram(|side| Some(count.score(side))) }
            }
        };
        diagram.notes.push(say!(go_komi, komi = self.komi));
        if self.scoring.as_ref().is_some_and(|scoring| scoring.waiting_for.is_some()) {
            diagram.notes.push(say!(go_proposal));
        }
        diagram
    }

    fn format(&self) -> Format {
        let mut tags = vec![("GM", "1".into()), ("RU", "Chinese".into()), ("KM", self.komi.to_string())];
        tags.extend((self.handicap > 0).then(|| ("HA", self.handicap.to_string())));
        let agreed = self.scoring.iter().filter(|scoring| scoring.waiting_for.is_none());
        tags.extend(agreed.map(|scoring| ("RE", self.count(scoring).sgf_result())));
        Format::Sgf(tags)
    }
}

impl Go {
    pub fn pieces(&self) -> &Pieces {
        &self.goban.stones
    }

    pub fn komi(&self) -> f32 {
        self.komi
    }

    pub fn last_stone(&self) -> Option<Cell> {
        self.goban.marks.iter().find(|&&(_, mark)| mark == Mark::Last).map(|&(cell, _)| cell)
    }

    pub fn has_passed(&self) -> bool {
        self.passed
    }

    pub fn is_scoring(&self) -> bool {
        self.scoring.is_some()
    }

    /// Black's lead in the count on offer, or in the one that two passes would bring.
    pub fn lead_if_counted(&self) -> f32 {
        self.count(&self.scoring.clone().unwrap_or_else(|| self.first_count())).black_lead()
    }

    /// Black's lead if these stones are dead.
    pub fn lead_without(&self, dead: &[Cell]) -> f32 {
        Count::of(&self.goban.stones, dead, self.komi).black_lead()
    }

    fn first_count(&self) -> Scoring {
        if self.resumed { Scoring::all_alive() } else { Scoring::open(self.turn) }
    }

    fn pass(&mut self) {
        self.turn = 1 - self.turn;
        self.goban.marks.clear();
        if std::mem::replace(&mut self.passed, true) {
            self.scoring = Some(self.first_count());
        }
    }

    fn count(&self, scoring: &Scoring) -> Count {
        Count::of(&self.goban.stones, &scoring.dead(&self.goban.stones), self.komi)
    }
}
