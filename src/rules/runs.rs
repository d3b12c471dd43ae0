//! Turns of several steps. A run is typed, sent and played as one move, `C,F`, and each step is a ply of the log.

use super::{Action, Game, MoveError, Seat, Status, Viewer, labels::is_square};
use crate::text::phrase::say;

const COMMA: &str = ",";
/// The most words in one step: `a1 to a2`.
const LONGEST_STEP: usize = 3;
/// More steps than this would not fit on a line of a letter.
const STEPS_PER_ENTRY: usize = 8;

impl Game {
    /// The steps of a move in canonical notation. In most games there is only one.
    pub fn steps<'a>(&self, notation: &'a str) -> Vec<&'a str> {
        if self.has_runs() { notation.split(COMMA).collect() } else { vec![notation] }
    }

    /// Whether the seat that took the last step has to take another.
    pub fn is_mid_run(&self) -> bool {
        self.has_runs() && matches!(self.log().last(), Some((by, Action::Move(_))) if *by == self.to_move())
    }

    /// Whether this entry of the log is a further step of the turn before it.
    pub fn continues_a_run(&self, place: usize) -> bool {
        let pair = place.checked_sub(1).and_then(|before| self.log().get(before..=place));
        self.has_runs() && matches!(pair, Some([(one, Action::Move(_)), (other, Action::Move(_))]) if one == other)
    }

    /// As [`Self::last_move`], with the earlier steps of its turn.
    pub fn last_turn(&self) -> Option<String> {
        if !self.has_runs() {
            return self.last_move().map(String::from);
        }
        let steps = self.log()[self.start_of_last_turn()?..].iter().filter_map(|(_, action)| action.notation());
        Some(steps.collect::<Vec<_>>().join(COMMA))
    }

    /// The whole turn that a move has just ended, or `None` if the turn goes on.
    pub fn turn_ended_by(&self, notation: String) -> Option<String> {
        if self.has_runs() { self.last_turn().filter(|_| !self.is_mid_run()) } else { Some(notation) }
    }

    /// Whether another run would have left the board as the last turn did, as two stones do in either order.
    pub fn last_turn_equals(&self, run: &str) -> bool {
        let Some(start) = self.start_of_last_turn().filter(|_| self.has_runs()) else { return false };
        let board = |game: &Self| (game.status(), game.observe(Viewer::Public).diagram().pieces);
        let mut other = self.rewound(start);
        other.play(run).is_ok() && board(&other) == board(self)
    }

    /// The log from some place on, for people to read: a run is one entry, at the place of its last step.
    pub fn log_with_runs(&self, from: usize) -> Vec<(usize, Option<Seat>, Action)> {
        let mut entries: Vec<(usize, Option<Seat>, Action)> = Vec::new();
        for (place, (by, action)) in self.log().iter().enumerate().skip(from) {
            match (entries.last_mut(), action) {
                (Some((end, _, Action::Move(run))), Action::Move(step))
                    if self.continues_a_run(place) && self.steps(run).len() < STEPS_PER_ENTRY =>
                {
                    run.extend([COMMA, step]);
                    *end = place;
                }
                _ => entries.push((place, *by, action.clone())),
            }
        }
        entries
    }

    /// A typed move in canonical notation, if every step of it is legal.
    pub(super) fn canonical(&self, text: &str) -> Result<String, MoveError> {
        if !self.has_runs() {
            return self.position().canonical(text);
        }
        let typed = self.typed_steps(text).ok_or(MoveError::Unreadable)?;
        let (mut position, mut steps) = (self.position().boxed(), Vec::<String>::new());
        let turn = position.status();
        for (place, step) in (1..).zip(&typed) {
            if let Some(last) = steps.last().filter(|_| position.status() != turn) {
                return MoveError::illegal(say!(run_too_long, last, step));
            }
            steps.push(position.canonical(step).map_err(|error| match error {
                MoveError::Illegal(why) if typed.len() > 1 => MoveError::Illegal(say!(run_step_illegal, place, why)),
                error => error,
            })?);
            if matches!(turn, Status::Turn(_)) {
                position.play(step)?;
            }
        }
        Ok(steps.join(COMMA))
    }

    /// The run that has a step on each line. A lone letter is none, since it could be someone's initial.
    pub(super) fn run_of_lines(&self, lines: &[&str]) -> Option<String> {
        let are_steps = self.has_runs() && lines.iter().all(|line| is_square(line));
        are_steps.then(|| self.canonical(&lines.join(COMMA)).ok())?
    }

    /// Takes every step of a run, or none.
    pub(super) fn apply_run(&mut self, run: &str) -> Result<(), MoveError> {
        let run = self.canonical(run)?;
        self.steps(&run).into_iter().try_for_each(|step| self.apply(Action::Move(step.into())))
    }

    pub(super) fn is_run(&self, notation: &str) -> bool {
        self.has_runs() && notation.contains(COMMA)
    }

    fn has_runs(&self) -> bool {
        self.kind().about.has_runs
    }

    fn start_of_last_turn(&self) -> Option<usize> {
        let last = self.log().iter().rposition(|(_, action)| action.notation().is_some())?;
        (0..=last).rfind(|&place| !self.continues_a_run(place))
    }

    /// Parts a text into steps, legal or not, each of as few words as will do. `None` if anything else is in it.
    fn typed_steps(&self, text: &str) -> Option<Vec<String>> {
        let is_step = |step: &String| self.position().canonical(step) != Err(MoveError::Unreadable);
        let mut steps = Vec::new();
        let listed = text.replace(" and then ", COMMA).replace(" then ", COMMA);
        for part in listed.split([',', ';']).flat_map(|part| part.split(" and ")) {
            let words: Vec<_> = part.split_whitespace().collect();
            let mut rest = words.as_slice();
            while !rest.is_empty() {
                let mut starts = (1..=rest.len().min(LONGEST_STEP)).map(|length| (length, rest[..length].join(" ")));
                let (length, step) = starts.find(|(_, step)| is_step(step))?;
                steps.push(step);
                rest = &rest[length..];
            }
        }
        // A letter with a comma after it is how a mail may begin or end: `A,`.
        (!steps.is_empty() && (steps.len() > 1 || is_square(text) || !text.contains([',', ';']))).then_some(steps)
    }
}
