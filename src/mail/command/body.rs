//! The typed lines of a mail, each sorted once. Only talk is ever relayed.

use super::{
    attempts::{self, Attempt, attempt},
    context::{Asked, Context},
    joining::joined,
    line::{in_english, read_line},
    mentions,
    notes::{Audience, Paragraph},
    order::{Act, BoardName, Command, Misread, Order},
    secrecy::may_hold_password,
    telltales,
    words::{bare, wrong_form},
};
use crate::{
    domain::{board::doubts::ambiguity, commands, limits},
    mail::inbound::normalise,
    rules::{About, Game, Meaning, labels},
    text::{
        Language,
        phrase::{Phrase, say},
    },
};

pub struct Body(Vec<(String, Sort)>);

enum Sort {
    Order(Order),
    /// With what is wrong with it, should it have been meant as a command.
    Talk(Option<Phrase>),
    /// Talk that would be a move by itself, such as a number in the middle of a paragraph.
    Embedded,
    /// Surely meant as a command, so nothing in the mail is done.
    Mistake(Phrase),
    /// Probably meant as a command, so it is not relayed.
    Attempt(Attempt),
    /// Moves that have been played already.
    Repetition,
    /// Neither obeyed nor relayed.
    Withheld,
}

impl Body {
    pub fn read(lines: &[&str], context: Context) -> Self {
        let sort = |line: &str| {
            let doubt = match read_line(line, context) {
                Ok(order) if is_repetition(&order, context.game) => return Sort::Repetition,
                Ok(order) => return draw_in_doubt(line, context.game).map_or(Sort::Order(order), Sort::Mistake),
                Err(Misread::Mistake(why)) => return Sort::Mistake(why),
                Err(Misread::Doubtful(why)) => Some(why),
                Err(Misread::Chatter) => None,
            };
            let translated = in_english(line, context);
            attempt(translated.as_deref().unwrap_or(line), context.game, doubt.as_ref())
                .map_or(Sort::Talk(doubt), Sort::Attempt)
        };
        let sorted = joined(lines, context.game).into_iter().map(|line| (sort(&line), line));
        let mut body = Self(sorted.map(|(sort, line)| (line, sort)).collect());
        body.doubt_bare_numbers();
        body
    }

    /// In Connect Four a lone digit or letter is a move, but not between lines of talk or at the end of a sentence.
    fn doubt_bare_numbers(&mut self) {
        let talk_at = |body: &Self, at: usize| match body.0.get(at) {
            Some((line, Sort::Talk(_) | Sort::Embedded)) if !line.is_empty() => Some(line.clone()),
            _ => None,
        };
        for at in 1..self.0.len() {
            let (line, Sort::Order(order)) = &self.0[at] else { continue };
            let Some(above) = talk_at(self, at - 1).filter(|_| order.is_move() && bare(line).chars().count() == 1)
            else {
                continue;
            };
            let is_announced = above.to_lowercase().trim_end_matches(':').ends_with("move");
            if !is_announced && (talk_at(self, at + 1).is_some() || !above.ends_with(['.', '!', ','])) {
                self.0[at].1 = Sort::Embedded;
            }
        }
    }

    pub fn orders(&self) -> impl Iterator<Item = &Order> {
        self.0.iter().filter_map(|(_, sort)| if let Sort::Order(order) = sort { Some(order) } else { None })
    }

    /// Whether any line is a command, or surely meant as one.
    pub fn has_commands(&self) -> bool {
        self.0.iter().any(|(_, sort)| matches!(sort, Sort::Order(_) | Sort::Mistake(_)))
    }

    /// The first line that stops the whole mail, and why. A failed plan does if a move follows, which may be its end.
    pub fn mistake(&self, game: Option<&Game>) -> Option<(&str, &Phrase)> {
        let first_move = self.0.iter().position(|(_, sort)| matches!(sort, Sort::Order(order) if order.is_move()));
        self.0.iter().enumerate().find_map(|(at, (line, sort))| {
            let is_rival =
                || game.is_some() && labels::split(line).len() <= 2 && line.contains('.') && !line.ends_with('.');
            match sort {
                Sort::Mistake(why) => Some((line.as_str(), why)),
                Sort::Attempt(Attempt { kind: attempts::Kind::Plan, why }) if first_move == Some(at + 1) => {
                    Some((line, why))
                }
                Sort::Attempt(Attempt { kind: attempts::Kind::Move, why }) if first_move.is_some() && is_rival() => {
                    Some((line, why))
                }
                _ => None,
            }
        })
    }

    pub fn attempts(&self) -> impl Iterator<Item = (&str, &Attempt)> {
        self.0.iter().filter_map(
            |(line, sort)| if let Sort::Attempt(attempt) = sort { Some((line.as_str(), attempt)) } else { None },
        )
    }

    /// The last line that only repeats moves.
    pub fn repetition(&self) -> Option<&str> {
        self.0.iter().rfind(|(_, sort)| matches!(sort, Sort::Repetition)).map(|(line, _)| line.as_str())
    }

    /// The lines that would be moves by themselves.
    pub fn embedded(&self) -> Vec<&str> {
        self.0.iter().filter(|(_, sort)| matches!(sort, Sort::Embedded)).map(|(line, _)| line.as_str()).collect()
    }

    pub fn talk(&self) -> impl Iterator<Item = (&str, &Option<Phrase>)> {
        self.0.iter().filter_map(|(line, sort)| match sort {
            Sort::Talk(doubt) if !line.is_empty() => Some((line.as_str(), doubt)),
            _ => None,
        })
    }

    /// The talk that is kept back because it could give a secret away.
    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        self.attempts().filter(|(_, attempt)| attempt.kind == attempts::Kind::Secret).map(|(line, _)| line)
    }

    /// Takes these kinds of line for talk after all.
    pub fn release(&mut self, is_talk: impl Fn(attempts::Kind) -> bool) {
        for (_, sort) in &mut self.0 {
            if matches!(sort, Sort::Attempt(attempt) if is_talk(attempt.kind)) {
                *sort = Sort::Talk(None);
            }
        }
    }

    /// Talk that looks ahead from this position, in which the opponent is to move, may be a plan in other words.
    pub fn withhold_analysis(&mut self, position: &Game) {
        for (line, sort) in &mut self.0 {
            if matches!(sort, Sort::Talk(_)) && mentions::is_analysis(line, position) {
                *sort = Sort::Attempt(Attempt { kind: attempts::Kind::Plan, why: wrong_form("if", None) });
            }
        }
    }

    /// In a game with secrets, talk that names a move may give one away.
    pub fn withhold_named_moves(&mut self, about: &About, game: Option<&Game>, language: Language) {
        for (line, sort) in &mut self.0 {
            if matches!(sort, Sort::Talk(_) | Sort::Embedded) && telltales::is_telling(line, about, game, language) {
                *sort = Sort::Attempt(Attempt { kind: attempts::Kind::Secret, why: say!(comment_names_a_move) });
            }
        }
    }

    /// `No!` or `Help!` beside a move is an outburst, and so is a `yes` in the middle of other talk.
    pub fn set_outbursts_aside(&mut self, asked: Asked, move_in_subject: bool) {
        let (has_move, has_talk) = (move_in_subject || self.orders().any(Order::is_move), self.talk().next().is_some());
        for (_, sort) in &mut self.0 {
            let Sort::Order(order) = sort else { continue };
            *sort = match order.command {
                Command::AtBoard { name: None, act: Act::Answer { yes: true, .. }, .. }
                    if has_move && asked == Asked::Invitation =>
                {
                    Sort::Withheld
                }
                Command::AtBoard { name: None, act: Act::Answer { yes, casual: true }, .. }
                    if has_move && !yes || (has_move || has_talk) && asked == Asked::Nothing =>
                {
                    Sort::Talk(None)
                }
                Command::Help(ref topics) if topics.is_empty() && (has_move || has_talk) => Sort::Talk(None),
                Command::Stop if has_move => Sort::Talk(None),
                _ => continue,
            };
        }
    }

    /// Until the game is over, `review` beside other lines or a command in the subject is only a word,
    /// and must not stop a move.
    pub fn take_review_for_talk(&mut self, subject_is_command: bool) {
        if !subject_is_command && self.0.iter().filter(|(line, _)| !line.is_empty()).count() == 1 {
            return;
        }
        for (_, sort) in &mut self.0 {
            if let Sort::Order(Order { command: Command::AtBoard { name: None, act, .. }, login: None, .. }) = sort
                && *act == Act::Review
            {
                *sort = Sort::Talk(None);
            }
        }
    }

    /// The subject is the command. If it is a move or a resignation, the body can add to it or contradict it, at the
    /// same board and with the same proof. Otherwise the body is a message.
    pub fn lead_with(&mut self, lead: Order) {
        let board = match lead.command {
            Command::AtBoard { name, act: Act::Move(_) | Act::Resign { .. }, .. } => Some(name),
            _ => None,
        };
        for (_, sort) in &mut self.0 {
            match (&mut *sort, board) {
                (
                    Sort::Order(Order { command: Command::AtBoard { name: name @ None, .. }, login, .. }),
                    Some(board),
                ) => {
                    (*name, *login) = (board, lead.login.clone());
                }
                (Sort::Order(Order { command: Command::AtBoard { .. }, .. }) | Sort::Mistake(_), Some(_)) => {}
                (Sort::Order(order), _)
                    if order.holds_password() || matches!(order.act(), Some(Act::Plan(_) | Act::Queue(_))) =>
                {
                    *sort = Sort::Withheld
                }
                (Sort::Order(order), Some(_)) if matches!(order.command, Command::Vacation(_) | Command::Set(_)) => {
                    order.login = lead.login.clone();
                }
                (Sort::Order(order), None) if order.follows_opening_of(&lead) => order.login.clone_from(&lead.login),
                (Sort::Order(_), _) => *sort = Sort::Talk(None),
                (Sort::Mistake(_), None) => *sort = Sort::Withheld,
                _ => {}
            }
        }
        self.0.insert(0, (String::new(), Sort::Order(lead)));
    }

    /// With no command at all, talk at a board is chat, unless it looks like a command or a move gone wrong.
    pub fn require_talk(&self, game: Option<&Game>) -> Result<(), Phrase> {
        let talk: Vec<_> = self.talk().collect();
        let refusal = |doubt: Option<&Phrase>| doubt.cloned().unwrap_or_else(|| say!(not_understood));
        let Some(game) = game else {
            return Err(refusal(talk.first().and_then(|(_, doubt)| doubt.as_ref())));
        };
        if let Some((_, doubt)) = talk.iter().find(|(line, _)| may_hold_password(line)) {
            return Err(refusal(doubt.as_ref()));
        }
        if talk.iter().any(|(line, _)| is_garbled_move(line)) {
            return Err(say!(not_a_move, game = game.kind().about.name));
        }
        let [(line, doubt)] = talk[..] else { return Ok(()) };
        let word = bare(line).to_lowercase();
        let is_anagram =
            |command: &str| word.len() == command.len() && word.chars().all(|letter| command.contains(letter));
        let is_slip = |command: &&str| {
            strsim::damerau_levenshtein(&word, command) == 1 && (word.len() > 4 || is_anagram(command))
        };
        match (doubt, word.as_str()) {
            (Some(why), "preview" | "queue" | "vacation") => Err(why.clone()),
            _ if word.len() > 10 => Ok(()),
            _ => commands::names(|entry| entry.is_often_misspelt)
                .find(is_slip)
                .map_or(Ok(()), |nearest| Err(say!(unknown_command, word, nearest))),
        }
    }

    /// The talk, less any line that might give away a password.
    pub fn comment(&self) -> Result<Option<String>, Phrase> {
        let comment = self.relayed(&self.0);
        if comment.chars().count() > limits::COMMENT_CHARACTERS {
            return Err(say!(comment_too_long, most = limits::COMMENT_CHARACTERS));
        }
        Ok(Some(comment).filter(|comment| !comment.is_empty()))
    }

    /// Orders for one board must call it by one name, or they could not be held against each other.
    pub fn rename_board(&mut self, from: BoardName, to: BoardName) {
        for (_, sort) in &mut self.0 {
            if let Sort::Order(Order { command: Command::AtBoard { name: Some(name), .. }, .. }) = sort
                && *name == from
            {
                *name = to;
            }
        }
    }

    /// `own` is the board of the mail replied to.
    pub fn paragraphs(&self, own: Option<BoardName>) -> Vec<Paragraph> {
        let audience = |(_, sort): &(String, Sort)| match sort {
            Sort::Order(order) => Audience::of(order, own),
            Sort::Attempt(Attempt { kind: attempts::Kind::OtherBoard, .. }) => Some(Audience::Unknown),
            _ => None,
        };
        let is_gap = |(line, sort): &(String, Sort)| line.is_empty() && matches!(sort, Sort::Talk(_));
        let paragraph = |lines: &[(String, Sort)]| Paragraph {
            talk: self.relayed(lines),
            audiences: lines.iter().filter_map(audience).collect(),
        };
        self.0.split(is_gap).map(paragraph).collect()
    }

    fn relayed(&self, lines: &[(String, Sort)]) -> String {
        let passwords: Vec<_> =
            self.orders().filter_map(|order| order.login.as_ref()).map(|login| login.password.0.as_str()).collect();
        let is_safe = |line: &str| {
            !may_hold_password(line) && !passwords.iter().any(|password| normalise(line).contains(password))
        };
        let talk = lines.iter().filter(|(line, sort)| matches!(sort, Sort::Talk(_) | Sort::Embedded) && is_safe(line));
        let mut talk: Vec<_> = talk.map(|(line, _)| line.as_str()).collect();
        talk.dedup_by(|line, before| line.is_empty() && before.is_empty());
        talk.join("\n").trim().to_owned()
    }
}

/// Where cards are drawn, `draw` is a move as well as an offer.
fn draw_in_doubt(line: &str, game: Option<&Game>) -> Option<Phrase> {
    let typed = Some(bare(line.trim())).filter(|typed| typed.eq_ignore_ascii_case("draw"))?;
    let step = (game?.kind().about.named_by)(typed)?;
    Some(ambiguity(typed, &[step, "offer draw".into()], game?))
}

fn is_repetition(order: &Order, game: Option<&Game>) -> bool {
    matches!((&order.command, game), (Command::AtBoard { name: None, act: Act::Move(text), .. }, Some(game))
        if game.meaning(text) == Ok(Meaning::Repetition))
}

/// One short word with a letter and then a digit, or four digits that could be two squares: relaying it would give
/// the move away.
fn is_garbled_move(line: &str) -> bool {
    let word = bare(line);
    let is_numeric = word.len() == 4 && word.bytes().all(|byte| (b'1'..=b'8').contains(&byte));
    is_numeric || labels::is_square(word) && word.len() <= 10 && !word.contains(' ')
}
