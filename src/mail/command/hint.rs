//! What a mail with no command in it was probably after. A hint changes nothing until its sender confirms it.

use super::{
    context::{Asked, Context, Occasion, Turn},
    line::read_line,
    order::{Act, Command, Misread, Order},
    own_words,
    plain_words::{self, GENTLE_BOT, Wish, is_opener},
    second_thoughts,
    secrecy::may_hold_password,
    spelling::respelt,
    words::as_strs,
};
use crate::{domain::help, mail::inbound::Line, text::phrase::Phrase};

#[derive(Debug)]
pub enum Hint {
    /// A greeting or a question.
    Welcome { is_reply: bool },
    /// A challenge in plain words.
    Challenge(Order),
    /// A wish to play these opponents, which names no game.
    WhichGame(Vec<String>),
    /// A request at a board in plain words.
    Request(Order),
    /// The refused line with its spelling put right.
    Spelling(Order),
}

impl Hint {
    /// The command that the mail probably meant.
    pub(super) fn order(&self) -> Option<&Order> {
        if let Self::Challenge(order) | Self::Request(order) | Self::Spelling(order) = self {
            Some(order)
        } else {
            None
        }
    }

    pub(super) fn order_mut(&mut self) -> Option<&mut Order> {
        if let Self::Challenge(order) | Self::Request(order) | Self::Spelling(order) = self {
            Some(order)
        } else {
            None
        }
    }

    /// For a reply to a welcome, or to the question which game to play against `opponents`: a game, or just a yes.
    pub fn of_game_named(opponents: &[String], body: &[Line], context: Context) -> Option<Self> {
        let glossed = glossed(body, |line| own_words::wish(line, context.language));
        let (lines, context) = (as_strs(&glossed), Context { among_banter: false, ..context });
        if second_thoughts::is_yes(&lines) {
            return Some(Self::WhichGame(if opponents.is_empty() {
                vec![GENTLE_BOT.into()]
            } else {
                opponents.into()
            }));
        }
        let is_command = |line: &&str| {
            let asks_for_help =
                second_thoughts::words(line).iter().any(|word| ["help", "rules", "how"].contains(&word.as_str()));
            asks_for_help || read_line(line, context).is_ok_and(|order| !matches!(order.command, Command::Help(_)))
        };
        if opponents.is_empty() || lines.iter().any(|line| may_hold_password(line) || is_command(line)) {
            return None;
        }
        let wish = Wish::read(&[&["play"], &lines[..]].concat())?.or_against(opponents);
        read_line(&wish.challenge(), context).ok().filter(|order| !order.holds_password()).map(Self::Challenge)
    }

    /// `outcome` is the one order or refusal that the mail has come to so far.
    pub(super) fn find(
        outcome: &Result<Order, Phrase>,
        subject: &str,
        body: &[Line],
        context: Context,
        occasion: Occasion,
    ) -> Option<Self> {
        if let Ok(Order { command: Command::Challenge { who, .. }, text: Some(line), .. }) = outcome
            && plain_words::is_wordy(who)
        {
            return read_line(&Wish::read(&[line])?.challenge(), context).ok().map(Self::Challenge);
        }
        let is_open = outcome.as_ref().map_or(true, |order| {
            matches!(order.act(), Some(Act::Chat | Act::VagueAnswer)) || matches!(order.command, Command::Help(_))
        });
        if !is_open {
            return None;
        }
        let gloss = if context.game.is_some() { own_words::answer } else { own_words::wish };
        let (subject, body) = (gloss(subject, context.language), glossed(body, |line| gloss(line, context.language)));
        let (subject, body) = (subject.as_str(), &as_strs(&body)[..]);
        // The subject of a reply is ours.
        let own_subject = Some(subject).filter(|_| !occasion.is_reply);
        let lines: Vec<_> = own_subject.iter().chain(body).copied().filter(|line| !line.is_empty()).collect();
        let mail = Typed { lines, outcome, context: Context { among_banter: false, ..context } };
        match context.game {
            _ if !mail.is_only_talk() => mail.spelling(),
            Some(_) => mail.request(occasion).or_else(|| mail.spelling()),
            None if occasion.asked == Asked::Invitation => mail.request(occasion).or_else(|| mail.spelling()),
            None => {
                let wish = Wish::read(body).or_else(|| Wish::read(&[&[subject], body].concat()));
                mail.away_from_boards(wish, occasion)
            }
        }
    }
}

/// The lines that were typed, with English for the reader's own words.
fn glossed(body: &[Line], gloss: impl Fn(&str) -> String) -> Vec<String> {
    plain_words::typed_lines(body).into_iter().map(gloss).collect()
}

struct Typed<'a> {
    lines: Vec<&'a str>,
    outcome: &'a Result<Order, Phrase>,
    context: Context<'a>,
}

impl Typed<'_> {
    /// No line is a command other than a call for help, or may hold a password.
    fn is_only_talk(&self) -> bool {
        let is_command =
            |line: &str| read_line(line, self.context).is_ok_and(|order| !matches!(order.command, Command::Help(_)));
        !self.lines.iter().any(|line| may_hold_password(line) || is_command(line))
    }

    /// `hey` is no slip for `hex`.
    fn spelling(&self) -> Option<Hint> {
        let why = self.outcome.as_ref().err()?;
        let mut lines = self.lines.iter().filter(|line| !is_opener(line));
        lines.find_map(|line| respelt(line, why, self.context)).map(Hint::Spelling)
    }

    fn request(&self, occasion: Occasion) -> Option<Hint> {
        let accepts = || occasion.asked == Asked::Invitation && plain_words::sounds_willing(&self.lines);
        let command = plain_words::request(&self.lines).or_else(|| accepts().then_some("accept"))?;
        let line =
            if command == "rules" { format!("help {}", self.context.game?.kind().about.name) } else { command.into() };
        let order = read_line(&line, self.context).ok()?;
        (occasion.turn != Turn::GameOver || order.act().is_none_or(Act::is_query)).then_some(Hint::Request(order))
    }

    fn away_from_boards(&self, wish: Option<Wish>, occasion: Occasion) -> Option<Hint> {
        let challenge = |wish: &Wish| {
            let order = read_line(&wish.challenge(), self.context).ok();
            order.filter(|order| !order.holds_password()).map(Hint::Challenge)
        };
        let named = wish.as_ref().filter(|wish| wish.names_opponent()).and_then(challenge);
        if named.is_some() || self.is_answered_by_help() {
            return named;
        }
        if let Some(spelling) = self.spelling() {
            return Some(spelling);
        }
        let lacks_a_game = |why: &Phrase| ["needs_a_game", "not_understood"].contains(&&*why.name);
        let opponents = plain_words::wished_opponents(&self.lines);
        if wish.is_none() && !opponents.is_empty() && self.outcome.as_ref().is_err_and(lacks_a_game) {
            return Some(Hint::WhichGame(opponents));
        }
        let is_greeting = self.lines.is_empty() && !occasion.is_reply || self.lines.iter().any(|line| is_opener(line));
        let welcome = is_greeting.then_some(Hint::Welcome { is_reply: occasion.is_reply });
        wish.as_ref().and_then(challenge).or(welcome).filter(|_| !self.is_failed_command())
    }

    fn is_answered_by_help(&self) -> bool {
        matches!(self.outcome, Ok(Order { command: Command::Help(topics), .. })
            if topics.iter().all(|topic| help::page(topic).is_some()))
    }

    /// Whether the refusal is of a line that tries to be a command, and so says more than a welcome would.
    fn is_failed_command(&self) -> bool {
        self.lines.iter().filter(|line| !is_opener(line)).any(|line| {
            matches!((read_line(line, self.context), self.outcome),
                (Err(Misread::Doubtful(why) | Misread::Mistake(why)), Err(refusal)) if why == *refusal)
        })
    }
}
