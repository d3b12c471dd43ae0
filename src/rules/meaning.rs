//! What a player means by a line of moves. Every word counts: numbers, sides and repeated moves must all fit the game.

use serde::Serialize;

use super::{
    Action, Game, MoveError, Numbering,
    labels::{Label, split},
};

/// The most words in one move.
pub const LONGEST_MOVE: usize = 4;
/// How far back a repetition may start if it has no number.
const UNNUMBERED_PLIES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Certain(Action),
    /// The only legal reading, which its sender must confirm.
    Likely(Action, Doubt),
    /// Moves that have been played, and nothing more.
    Repetition,
    /// The labels do not fit, and no one move stands out.
    Mislabelled,
}

/// Why a move is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    /// Its number, its side or the moves repeated before it do not fit the game.
    Label,
    /// It is legal only in another language's notation.
    Notation,
    /// It stands in a sentence, or where a quote may have begun.
    Context,
}

/// What is left of a line once its repetition is checked.
enum Remainder<'a> {
    Nothing,
    /// `in_doubt` if the words could also be a faulty copy of the move before.
    NewMove {
        words: &'a [String],
        in_doubt: bool,
    },
}

impl Game {
    /// Whether a text is a move, legal or not, in the game's notation or in another language's.
    pub fn looks_like_move(&self, text: &str) -> bool {
        self.is_notation(text) || self.other_readings(text).is_some()
    }

    /// Whether a line is one move, or labelled moves and nothing else.
    pub fn is_move_line(&self, line: &str) -> bool {
        let words = split(line);
        if !self.is_labelled(line, &words) {
            return self.looks_like_move(line);
        }
        let ends_with_move = words.last().is_some_and(|last| Label::read(last).is_none());
        ends_with_move && runs(&words).all(|run| self.moves_in(run).is_some())
    }

    /// Reads a line as the move of whoever is to move.
    pub fn meaning(&self, line: &str) -> Result<Meaning, MoveError> {
        let words = split(line);
        if !self.is_labelled(line, &words) {
            return self.meaning_of_move(line);
        }
        let rests: Vec<_> = self.starts(&words).into_iter().filter_map(|start| self.follow(&words, start)).collect();
        if rests.iter().any(|rest| matches!(rest, Remainder::Nothing)) {
            return Ok(Meaning::Repetition);
        }
        match rests.first() {
            Some(Remainder::NewMove { words, in_doubt }) => match self.meaning_of_move(&joined(words))? {
                Meaning::Certain(action) if *in_doubt => Ok(Meaning::Likely(action, Doubt::Label)),
                meaning => Ok(meaning),
            },
            _ => Ok(self
                .likely_despite_labels(&words)
                .map_or(Meaning::Mislabelled, |action| Meaning::Likely(action, Doubt::Label))),
        }
    }

    /// Every legal move that a text without labels may be.
    pub fn readings(&self, text: &str) -> Vec<String> {
        let mut readings = match self.read(text) {
            Ok(action) => action.notation().map(str::to_owned).into_iter().collect(),
            Err(MoveError::Ambiguous(moves)) => moves,
            Err(_) => Vec::new(),
        };
        for other in self.other_readings(text).unwrap_or_default() {
            if !readings.contains(&other) {
                readings.push(other);
            }
        }
        readings
    }

    /// The number of the next move.
    pub fn next_label(&self) -> Option<Label> {
        self.label_after(self.plies())
    }

    /// The number of the move that follows so many plies of the log.
    pub fn label_after(&self, plies: usize) -> Option<Label> {
        self.kind().about.numbering.label(self.plies_before_start() + plies, self.seats())
    }

    /// Whether a label can stand before the next move.
    pub fn label_fits(&self, label: Label) -> bool {
        self.fits(label, self.kind().about.numbering)
    }

    /// Parts words into moves, whether legal or not. Spaces part moves, so each takes as few words as it can.
    pub fn moves_in(&self, mut words: &[String]) -> Option<Vec<String>> {
        let mut moves = Vec::new();
        while !words.is_empty() {
            let is_move = |&length: &usize| self.looks_like_move(&joined(&words[..length]));
            let rest_follows = |&length: &usize| {
                let rest = &words[length..];
                rest.is_empty()
                    || (1..=rest.len().min(LONGEST_MOVE)).any(|next| self.looks_like_move(&joined(&rest[..next])))
            };
            let length = (1..=words.len().min(LONGEST_MOVE)).filter(is_move).find(rest_follows)?;
            moves.push(joined(&words[..length]));
            words = &words[length..];
        }
        Some(moves)
    }

    /// In a game without move numbers, what looks like one may be part of the move, as is the roll in `52: 13/8 13/11`.
    fn is_labelled(&self, line: &str, words: &[String]) -> bool {
        let is_one_move = || self.kind().about.numbering == Numbering::None && self.is_notation(line);
        words.first().is_some_and(|word| Label::read(word).is_some()) && !is_one_move()
    }

    /// The plies that move numbers count.
    fn numbered_plies(&self) -> usize {
        self.plies_before_start() + self.plies()
    }

    fn meaning_of_move(&self, text: &str) -> Result<Meaning, MoveError> {
        let readings = self.readings(text);
        match (self.read(text), readings.as_slice()) {
            (_, [_, _, ..]) => Err(MoveError::Ambiguous(readings)),
            (Err(_), [only]) => Ok(Meaning::Likely(self.read(only)?, Doubt::Notation)),
            (read, _) => read.map(Meaning::Certain),
        }
    }

    fn fits(&self, label: Label, numbering: Numbering) -> bool {
        match label {
            Label::Number { number, dots } => numbering.allows(number, dots, self.numbered_plies(), self.seats()),
            Label::Side { colour } => self.to_move().is_some_and(|seat| self.colour_of(seat) == Some(colour)),
        }
    }

    /// After how many plies a labelled line might begin, and how it would be numbered. The earliest comes first.
    fn starts(&self, words: &[String]) -> Vec<(usize, Numbering)> {
        let (own, now, seats) = (self.kind().about.numbering, self.plies(), self.seats());
        let number = words.iter().map_while(|word| Label::read(word)).find_map(|label| match label {
            Label::Number { number, .. } => number,
            Label::Side { .. } => None,
        });
        let Some(earlier) = number.map(|number| number.saturating_sub(1).min(self.numbered_plies() + 1)) else {
            return (now.saturating_sub(UNNUMBERED_PLIES)..=now).map(|start| (start, own)).collect();
        };
        let by_round = (earlier * seats..(earlier + 1) * seats).map(|start| (start, Numbering::ByRound));
        let in_log = |(start, numbering): (usize, _)| Some((start.checked_sub(self.plies_before_start())?, numbering));
        let mut starts: Vec<_> = by_round.chain([(earlier, Numbering::ByPly)]).filter_map(in_log).collect();
        // Some count a game the other way. Only a correct repetition shows that they do.
        let repeats = self
            .moves_in(runs(words).flatten().cloned().collect::<Vec<_>>().as_slice())
            .is_some_and(|moves| moves.len() > 1);
        starts.retain(|&(start, numbering)| start <= now && (numbering == own || start < now && repeats));
        starts.sort_by_key(|&(start, _)| start);
        starts
    }

    /// Checks a line against the game's moves from `start` on.
    fn follow<'a>(&self, mut words: &'a [String], (start, numbering): (usize, Numbering)) -> Option<Remainder<'a>> {
        let mut game = self.after_plies(start);
        let all = words;
        loop {
            while let Some(label) = words.first().and_then(|word| Label::read(word)) {
                words = game.fits(label, numbering).then(|| &words[1..])?;
            }
            let Some((_, played)) = self.log().get(game.log().len()) else { break };
            if words.is_empty() {
                return Some(Remainder::Nothing);
            }
            let is_played = |&length: &usize| match (played.notation(), joined(&words[..length])) {
                (Some(notation), typed) => game.readings(&typed).iter().any(|reading| reading == notation),
                (None, typed) => typed.eq_ignore_ascii_case("pass"),
            };
            let run = runs(words).next().unwrap_or_default();
            match (1..=run.len().min(LONGEST_MOVE)).find(is_played) {
                Some(length) => words = &words[length..],
                // Nobody writes down a roll, and not everyone a skipped turn.
                None if played.notation().is_none() => {}
                None => return None,
            }
            game.apply(played.clone()).ok()?;
        }
        if words.is_empty() {
            return Some(Remainder::Nothing);
        }
        let is_one_move = runs(words).count() == 1 && self.looks_like_move(&joined(words));
        is_one_move.then(|| Remainder::NewMove { words, in_doubt: start == self.plies() && self.may_miscopy(all) })
    }

    /// Whether `4. Qxd4`, with no dots for the second side, could be a wrong copy of the first side's fourth move.
    fn may_miscopy(&self, words: &[String]) -> bool {
        let [label, rest @ ..] = words else { return false };
        let lacks_dots = matches!(
            (Label::read(label), self.next_label()),
            (Some(Label::Number { dots: false, .. }), Some(Label::Number { dots: true, .. }))
        );
        lacks_dots && self.plies() > 0 && !self.after_plies(self.plies() - 1).readings(&joined(rest)).is_empty()
    }

    /// The last move of a line, unless an earlier one has a better claim to be the new move.
    fn likely_despite_labels(&self, words: &[String]) -> Option<Action> {
        let last_run = runs(words).last()?;
        let label = words.len().checked_sub(last_run.len() + 1).and_then(|at| Label::read(&words[at]));
        let mut moves: Vec<_> =
            runs(&words[..words.len() - last_run.len()]).filter_map(|run| self.moves_in(run)).flatten().collect();
        let is_whole = self.readings(&joined(last_run)).len() == 1;
        moves.extend(if is_whole { vec![joined(last_run)] } else { self.moves_in(last_run)? });
        let (last, earlier) = moves.split_last()?;
        let has_own_label = is_whole && label.is_some_and(|label| self.label_fits(label));
        let stands_out = has_own_label || earlier.iter().all(|text| self.readings(text).is_empty());
        match self.readings(last).as_slice() {
            [only] if stands_out => self.read(only).ok(),
            _ => None,
        }
    }
}

/// The stretches of words between labels.
fn runs(words: &[String]) -> impl Iterator<Item = &[String]> {
    words.split(|word| Label::read(word).is_some()).filter(|run| !run.is_empty())
}

/// Less the comma that may part one move from the next.
fn joined(words: &[String]) -> String {
    words.join(" ").trim_end_matches([',', ';']).to_owned()
}
