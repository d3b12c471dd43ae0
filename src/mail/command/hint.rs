//! What a mail with no command in it was probably after. A hint changes nothing until its sender confirms it.

use super::{
    conditions,
    context::{Asked, Context, Occasion, Turn},
    line::read_line,
    order::{Act, Command, Misread, Order},
    own_words,
    plain_words::{self, GENTLE_BOT, GameRequest, is_opener},
    second_thoughts,
    secrecy::may_hold_password,
    spelling::respelt,
    tournament_forms::is_about_a_tournament,
    words::as_strs,
};
use crate::{
    domain::help,
    mail::inbound::Line,
    rules::{Game, Kind},
    text::phrase::{Phrase, say},
};

#[derive(Debug)]
pub enum Hint {
    /// A greeting or a question.
    Welcome { is_reply: bool },
    /// A challenge in plain words.
    Challenge(Order),
    /// A wish to play these opponents, which names no game.
    WhichGame(Vec<String>),
    /// A wish for a tournament, perhaps in this game.
    Tournament(Option<&'static Kind>),
    /// A request in plain words, at a board or about a competition.
    Request(Order),
    /// A wish to resign, which could be for one game of a match or for all of it.
    WhichResignation,
    /// A line like a move, in reply to a letter with no board.
    Move(String),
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
        let wish = GameRequest::read(&[&["play"], &lines[..]].concat())?.or_against(opponents);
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
            return read_line(&GameRequest::read(&[line])?.challenge(), context).ok().map(Self::Challenge);
        }
        if let Some(line) = outcome.as_ref().ok().and_then(|order| with_conditions(order, context)) {
            return read_line(&line, context).ok().map(Self::Challenge);
        }
        let is_open = outcome.as_ref().map_or(true, |order| {
            matches!(order.act(), Some(Act::Chat | Act::VagueAnswer | Act::Unclear { .. }))
                || matches!(order.command, Command::Help(_))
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
        let hint = match context.game {
            _ if !mail.is_only_talk() => mail.spelling(),
            // `Roll automatically` mentions a move, but a move beside a request comes first.
            Some(_) if mail.mentions_a_move() && !plain_words::is_one_clause(&mail.lines) => None,
            Some(_) => mail.request(occasion).or_else(|| mail.switch()).or_else(|| mail.spelling()),
            None if occasion.asked == Asked::Invitation => mail.request(occasion).or_else(|| mail.spelling()),
            None if outcome.as_ref().err() == Some(&say!(move_without_board)) => match mail.lines[..] {
                [line] => Some(Self::Move(line.into())),
                _ => None,
            },
            None => mail.away_from_boards(GameRequest::read(body).or_else(|| GameRequest::read(&mail.lines)), occasion),
        }?;
        let resigns = matches!(hint.order().and_then(Order::act), Some(Act::Resign { .. }));
        Some(if resigns && context.game.is_some_and(Game::is_match) { Self::WhichResignation } else { hint })
    }
}

/// A challenge with options for the conditions among its names, as in `go challenge kim 9x9 handicap 3`.
fn with_conditions(order: &Order, context: Context) -> Option<String> {
    let Order { command: Command::Challenge { kind, who, options }, text: Some(_), .. } = order else { return None };
    let (in_words, names) = conditions::take(kind, &as_strs(who), true);
    // Only the first two names have been looked up, so a later one with a seat may be a player's too.
    let may_be_player = |(at, word): (usize, &String)| {
        context.is_player(word) || (2..*kind.about.sides.end() - 1).contains(&at) && context.is_handle(word)
    };
    let loses_a_player = who.iter().enumerate().any(|each| may_be_player(each) && !names.contains(&each.1.as_str()));
    // Any other word could be a password.
    let is_clear = !loses_a_player && !names.is_empty() && names.iter().all(|name| context.is_player(name));
    (is_clear && !in_words.is_empty()).then(|| {
        format!("{} challenge {} {}", kind.about.name, names.join(" "), [&options[..], &in_words].concat().join(" "))
    })
}

/// The lines that were typed, with English for the reader's own words.
pub(super) fn glossed(body: &[Line], gloss: impl Fn(&str) -> String) -> Vec<String> {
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

    fn mentions_a_move(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|order| matches!(order.act(), Some(Act::Unclear { .. })))
    }

    /// A setting without its `set`, such as `autoroll on`.
    fn switch(&self) -> Option<Hint> {
        let [line] = self.lines[..] else { return None };
        let mut words = second_thoughts::words(line);
        words.retain(|word| word != "please");
        match as_strs(&words)[..] {
            [name, value @ ("on" | "off")] if !["name", "language"].contains(&name) => {
                read_line(&format!("set {name} {value}"), self.context).ok().map(Hint::Request)
            }
            _ => None,
        }
    }

    /// `hey` is no slip for `hex`.
    fn spelling(&self) -> Option<Hint> {
        let why = self.outcome.as_ref().err()?;
        let mut lines = self.lines.iter().filter(|line| !is_opener(line));
        lines.find_map(|line| respelt(line, why, self.context)).map(Hint::Spelling)
    }

    fn request(&self, occasion: Occasion) -> Option<Hint> {
        let accepts = || occasion.asked == Asked::Invitation && plain_words::sounds_willing(&self.lines);
        let reviews = || occasion.turn == Turn::GameOver && plain_words::asks_for_review(&self.lines);
        let command = plain_words::request(&self.lines)
            .or_else(|| accepts().then_some("accept"))
            .or_else(|| reviews().then_some("review"))?;
        let line =
            if command == "rules" { format!("help {}", self.context.game?.kind().about.name) } else { command.into() };
        let order = read_line(&line, self.context).ok()?;
        (occasion.turn != Turn::GameOver || order.act().is_none_or(Act::is_query)).then_some(Hint::Request(order))
    }

    fn away_from_boards(&self, wish: Option<GameRequest>, occasion: Occasion) -> Option<Hint> {
        let challenge = |wish: &GameRequest| {
            let order = read_line(&wish.challenge(), self.context).ok();
            order.filter(|order| !order.holds_password()).map(Hint::Challenge)
        };
        let named = wish.as_ref().filter(|wish| wish.names_opponent()).and_then(challenge);
        let is_attempt = |line: &&str| is_about_a_tournament(&line.split(' ').collect::<Vec<_>>());
        let tournament = plain_words::wished_tournament(&self.lines).filter(|_| {
            !self.lines.iter().any(is_attempt) && !wish.as_ref().is_some_and(GameRequest::names_one_address)
        });
        if named.is_some() && tournament.is_none() || self.is_answered_by_help() {
            return named;
        }
        if let Some(hint) = self.switch().or_else(|| self.spelling()).or(tournament.map(Hint::Tournament)) {
            return Some(hint);
        }
        let lacks_a_game = |why: &Phrase| ["needs_a_game", "not_understood"].contains(&&*why.name);
        let opponents = plain_words::wished_opponents(&self.lines);
        // The answer to "which game?" starts a plain challenge, which would not count on a ladder.
        let is_for_a_ladder = self.lines.iter().any(|line| line.to_lowercase().contains("ladder"));
        if wish.is_none() && !opponents.is_empty() && !is_for_a_ladder && self.outcome.as_ref().is_err_and(lacks_a_game)
        {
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
