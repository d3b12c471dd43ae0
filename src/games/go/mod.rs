//! Go, with area or territory scoring and positional superko. Agreeing on the dead stones is made of ordinary moves.

mod bot;
mod count;
mod estimate;
mod first_estimate;
mod playout;
mod random;
mod recorded;
mod scoring;
mod setup;
mod tactics;
#[cfg(test)]
pub mod tests;
mod touches;
mod verdict;

use count::Count;
use scoring::Scoring;
use verdict::Verdict;

use super::family::goban::Goban;
use crate::{
    rules::{
        About, Answers, Cell, Diagram, Format, Mark, MoveError, Numbering, OptionError, OptionSpec, Options, Pieces,
        Progress, RecordedStart, Rules, Side, Status, Touch, Values,
    },
    text::phrase::{Phrase, say},
};

#[derive(Clone)]
pub struct Go {
    goban: Goban,
    komi: f32,
    handicap: usize,
    /// The side that moved first, if stones were set out or the turn was chosen.
    set_up_for: Option<Side>,
    /// Whether territory and prisoners are counted, instead of area.
    japanese: bool,
    /// The stones that each side has played since play was first resumed, if it was. Under Japanese rules each earns a
    /// point, or a player could make the other fill their own territory by disputing dead stones.
    late_stones: Option<[usize; 2]>,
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
            OptionSpec { name: "size", values: Values::Size(5..=19), default: "19" },
            OptionSpec { name: "small", values: Values::Shorthand("size", "9"), default: "" },
            OptionSpec { name: "medium", values: Values::Shorthand("size", "13"), default: "" },
            OptionSpec { name: "large", values: Values::Shorthand("size", "19"), default: "" },
            OptionSpec { name: "rules", values: Values::Choice(&["chinese", "japanese"]), default: "" },
            OptionSpec { name: "handicap", values: Values::Number(0..=9), default: "0" },
            OptionSpec {
                name: "komi",
                values: Values::Dependent {
                    values: &Values::Custom { expects: || say!(go_komis_allowed), resolve: setup::resolve_komi },
                    default: setup::usual_komi,
                },
                default: "7.5",
            },
            OptionSpec { name: "black", values: setup::POINTS, default: "" },
            OptionSpec { name: "white", values: setup::POINTS, default: "" },
            OptionSpec { name: "turn", values: Values::Choice(&setup::TURNS), default: "" },
        ],
        numbering: Numbering::ByPly,
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, options: &Options) -> Result<Self, OptionError> {
        let stones = setup::stones(options)?;
        let handicap = Some(options.number("handicap")).filter(|&stones: &usize| stones > 1).unwrap_or(0);
        let named = Side::all(2).find(|&side| setup::TURNS[side] == options.text("turn"));
        let turn = named.unwrap_or(Side::second_if(handicap > 0));
        let is_set_up = ["black", "white", "turn"].iter().any(|name| !options.text(name).is_empty());
        Ok(Self {
            goban: Goban::new(stones),
            komi: options.number("komi"),
            handicap,
            set_up_for: is_set_up.then_some(turn),
            japanese: options.text("rules") == "japanese",
            late_stones: None,
            turn,
            passed: false,
            resumed: false,
            scoring: None,
        })
    }

    fn is_fair_start(&self) -> bool {
        self.handicap == 0 && self.set_up_for.is_none() && setup::FAIR_KOMI.contains(&self.komi)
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
            (Move::Scoring(Verdict::Resume), _) => {
                (self.scoring, self.passed, self.resumed) = (None, false, true);
                self.late_stones.get_or_insert_default();
            }
            (Move::Scoring(verdict), Some(scoring)) => scoring.hear(&self.goban.stones, verdict),
            (&Move::Stone(point), _) => {
                self.goban.play(self.turn, point);
                if let Some(stones) = &mut self.late_stones {
                    stones[self.turn] += 1;
                }
                (self.turn, self.passed, self.resumed) = (self.turn.opponent(), false, false);
            }
            _ => self.pass(),
        }
    }

    fn after_touches(&self, touched: &[Touch]) -> Option<Progress<Move>> {
        Some(touches::answer_count(self.scoring.as_ref()?, &self.goban.stones, touched).map(Move::Scoring))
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
        diagram.notes.extend(self.japanese.then(|| say!(go_japanese)));
        if self.scoring.as_ref().is_some_and(|scoring| scoring.waiting_for.is_some()) {
            diagram.notes.push(say!(go_proposal));
        }
        diagram
    }

    fn format(&self) -> Format {
        // Chinese rules would give White a point for each handicap stone. New Zealand's count as we do.
        let area_rules = if self.handicap > 0 { "NZ" } else { "Chinese" };
        let rules = if self.japanese { "Japanese" } else { area_rules };
        let mut tags = vec![("GM", "1".into()), ("RU", rules.into()), ("KM", self.komi.to_string())];
        tags.extend((self.handicap > 0).then(|| ("HA", self.handicap.to_string())));
        tags.extend(self.set_up_for.map(|side| ("PL", ["B", "W"][side].into())));
        let agreed = self.scoring.iter().filter(|scoring| scoring.waiting_for.is_none());
        tags.extend(agreed.map(|scoring| ("RE", self.count(scoring).sgf_result())));
        Format::Sgf(tags)
    }

    fn options_for(start: &RecordedStart) -> Result<Vec<String>, Phrase> {
        Ok(recorded::options(start))
    }
}

impl Go {
    pub fn pieces(&self) -> &Pieces {
        &self.goban.stones
    }

    /// The komi with which counting area would give the same result, for the computer player, who knows only area.
    pub fn area_komi(&self) -> f32 {
        let placed = |side: Side| (self.goban.stones.count(side) + self.prisoners()[side.opponent()]) as f32;
        if self.japanese { self.komi + placed(Side::FIRST) - placed(Side::SECOND) } else { self.komi }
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
        self.count_without(dead).black_lead()
    }

    fn first_count(&self) -> Scoring {
        if self.resumed { Scoring::all_alive() } else { Scoring::open(self.turn) }
    }

    fn pass(&mut self) {
        self.turn = self.turn.opponent();
        self.goban.marks.clear();
        if std::mem::replace(&mut self.passed, true) {
            self.scoring = Some(self.first_count());
        }
    }

    fn count(&self, scoring: &Scoring) -> Count {
        self.count_without(&scoring.dead(&self.goban.stones))
    }

    fn count_without(&self, dead: &[Cell]) -> Count {
        if self.japanese {
            Count::by_territory(&self.goban.stones, dead, self.prisoners(), self.komi)
        } else {
            Count::by_area(&self.goban.stones, dead, self.komi)
        }
    }

    fn prisoners(&self) -> [usize; 2] {
        Side::BOTH.map(|side| self.goban.captured[side] + self.late_stones.map_or(0, |stones| stones[side]))
    }
}
