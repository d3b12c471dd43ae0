//! A reply to a letter about a tournament or a ladder is about that, even where it does not say so.

use super::{
    context::Context,
    hint::{Hint, glossed},
    line::read_line,
    order::{Act, Command, Order},
    own_words, plain_words,
    request::Request,
    secrecy::may_hold_password,
    words::{as_strs, keyword},
};
use crate::{
    domain::{question::Question, tournament::is_verb},
    mail::inbound::Line,
    text::phrase::say,
};

impl Request {
    /// `asked` is the question of the letter replied to. A mail that has a command of its own stays as it is.
    pub fn about_competition(self, asked: &Question, body: &[Line], context: Context) -> Self {
        let (command, is_invitation) = match asked {
            Question::Tournament { name, is_invitation, .. } => (format!("tournament {name}"), *is_invitation),
            Question::Ladder { game } => (format!("{game} ladder"), false),
            _ => return self,
        };
        let glossed = glossed(body, |line| own_words::wish(line, context.language));
        let talk: Vec<_> = as_strs(&glossed).into_iter().filter(|line| !line.is_empty()).collect();
        let order = |rest: &str| {
            let order = read_line(&format!("{command} {rest}"), Context { among_banter: false, ..context }).ok();
            order.filter(|order| !order.holds_password())
        };
        let alone = |order| Self { orders: vec![Ok(order)], ..Self::default() };
        let outcome = match &self.orders[..] {
            _ if talk.iter().any(|line| may_hold_password(line)) => return self,
            [Ok(only)] if only.act() == Some(&Act::Show(None)) => return order("").map_or(self, alone),
            [Err(why)] => why,
            _ => return self,
        };
        if let Some(join) = order("join").filter(|_| plain_words::is_joining(&talk, is_invitation)) {
            return alone(join);
        }
        let with_verb = || match talk[..] {
            [line] if line.split(' ').next().is_some_and(|first| is_verb(&keyword(first))) => order(line),
            _ => None,
        };
        let challenge = || match (asked, &plain_words::wished_opponents(&talk)[..]) {
            (Question::Ladder { game }, [who]) if !self.wishes_for_other_than(game) => {
                order(&format!("challenge {who}"))
            }
            _ => None,
        };
        let willing = || order("join").filter(|_| plain_words::speaks_of_joining(&talk));
        if let Some(meant) = with_verb().or_else(challenge).or_else(willing) {
            return Self { hint: Some(Hint::Request(meant)), ..self };
        }
        let is_question = talk.iter().any(|line| line.contains('?') || keyword(line).starts_with("who"));
        let is_only_talk = match self.hint {
            Some(Hint::Welcome { .. } | Hint::Tournament(_)) => true,
            Some(_) => false,
            None => *outcome == say!(not_understood) || is_question && *outcome == say!(invitation_unanswered),
        };
        match order("").filter(|_| is_only_talk) {
            Some(show) => Self { remarks: vec![say!(welcome_passed_nothing_on)], ..alone(show) },
            None => self,
        }
    }

    fn wishes_for_other_than(&self, game: &str) -> bool {
        matches!(&self.hint, Some(Hint::Challenge(Order { command: Command::Challenge { kind, .. }, .. }))
            if kind.about.name != game)
    }
}
