//! Moves chosen ahead of time: `if … then …` lines and `queue`.

use serde::{Deserialize, Serialize};

use crate::{
    domain::limits,
    rules::{Game, LONGEST_MOVE, Label, Meaning, MoveError, Seat, Status},
    text::phrase::{Phrase, say},
};

/// One `if … then …`, as typed: the words of the others' moves, and of the answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub condition: Vec<String>,
    pub answer: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plans {
    /// Each line is the moves expected from the present position on.
    lines: Vec<Vec<Step>>,
    /// As typed, since what it means depends on the position then.
    pub queued: Option<String>,
    /// The only ply at which the queued move may be played, if its owner named one.
    pub queued_for: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    own: bool,
    notation: String,
}

impl Plans {
    pub fn lines(&self) -> &[Vec<Step>] {
        &self.lines
    }

    /// Checks lines against the position and adds them. They replace older lines that they contradict.
    pub(super) fn add(&mut self, game: &Game, seat: Seat, typed: &[Vec<Branch>]) -> Result<(), Phrase> {
        let lines = typed.iter().map(|branches| check(game, seat, branches)).collect::<Result<Vec<_>, _>>()?;
        if lines.iter().any(|line| lines.iter().any(|other| contradict(line, other))) {
            return Err(say!(plans_contradict));
        }
        for line in lines {
            self.lines.retain(|old| !contradict(old, &line) && !line.starts_with(old));
            self.lines.push(line);
        }
        if self.lines.len() > limits::PLANS_PER_BOARD {
            return Err(say!(too_many_plans, most = limits::PLANS_PER_BOARD));
        }
        Ok(())
    }

    /// Keeps the lines that foresaw the move that has just been made. A run is judged once it is complete.
    pub fn follow(&mut self, game: &Game, notation: &str) {
        let Some(turn) = game.turn_ended_by(notation.into()) else { return };
        let was_played = |step: Step| step.notation == turn || game.last_turn_equals(&step.notation);
        self.lines.retain_mut(|line| was_played(line.remove(0)) && !line.is_empty());
    }

    /// Forgets the lines, which assumed an order of play that no longer holds.
    pub fn drop_lines(&mut self) {
        self.lines.clear();
    }

    /// The move to try now that it is the owner's turn, and the ply it must be. The queue lasts one turn, used or not.
    pub fn take_answer(&mut self) -> Option<(String, Option<usize>)> {
        let queued = self.queued.take().map(|typed| (typed, self.queued_for.take()));
        let planned = self.lines.iter().filter_map(|line| line.first()).find(|step| step.own);
        planned.map(|step| (step.notation.clone(), None)).or(queued)
    }
}

fn contradict(one: &[Step], other: &[Step]) -> bool {
    one.iter().zip(other).find(|(step, its_twin)| step != its_twin).is_some_and(|(step, _)| step.own)
}

fn check(game: &Game, seat: Seat, branches: &[Branch]) -> Result<Vec<Step>, Phrase> {
    let (mut game, mut steps) = (game.clone(), Vec::new());
    for branch in branches {
        let mut words = branch.condition.as_slice();
        while !words.is_empty() {
            if game.to_move() == Some(seat) {
                return Err(say!(plan_on_own_turn));
            }
            let notation = play_first(&mut game, &mut words)?;
            steps.extend(game.turn_ended_by(notation).map(|notation| Step { own: false, notation }));
        }
        match game.status() {
            Status::Turn(next) if next != seat => return Err(say!(plan_not_your_turn)),
            _ => {}
        }
        let (labels, answer) =
            branch.answer.split_at(branch.answer.iter().take_while(|word| Label::read(word).is_some()).count());
        let notation = play_first(&mut game, &mut [labels, &[answer.join(" ")]].concat().as_slice())?;
        let notation = game.turn_ended_by(notation).ok_or_else(|| say!(plan_stops_mid_turn))?;
        steps.push(Step { own: true, notation });
    }
    if steps.len() > limits::MOVES_PER_PLAN {
        Err(say!(plan_too_long, most = limits::MOVES_PER_PLAN))
    } else {
        Ok(steps)
    }
}

/// Plays the first move of a list, takes its words off the list, and returns its notation. Spaces separate moves,
/// so a move takes further words only when fewer make no legal move. Nothing is rolled or dealt.
pub(super) fn play_first(game: &mut Game, words: &mut &[String]) -> Result<String, Phrase> {
    if game.status() == Status::Chance {
        return Err(say!(dice_come_first));
    }
    while let Some((typed, rest)) = words.split_first()
        && let Some(label) = Label::read(typed)
    {
        if !game.label_fits(label) {
            return Err(say!(list_mislabelled, typed, next = game.next_label()));
        }
        *words = rest;
    }
    let mut mistake = None;
    for length in 1..=words.len().min(LONGEST_MOVE) {
        let typed = words[..length].join(" ");
        match game.meaning(&typed) {
            Ok(Meaning::Certain(action)) => {
                let notation = action.notation().unwrap_or_default().to_owned();
                game.play(&notation).map_err(|error| say!(list_illegal, typed = notation, why = error.phrase()))?;
                *words = &words[length..];
                return Ok(notation);
            }
            Err(error @ (MoveError::Illegal(_) | MoveError::Ambiguous(_))) => {
                mistake.get_or_insert(say!(list_illegal, typed, why = error.phrase()));
            }
            _ => {}
        }
    }
    Err(mistake.unwrap_or_else(|| say!(list_unreadable, game = game.kind().about.name)))
}
