//! What a whole mail asks for. A move cannot be taken back, so anything unclear becomes a question.

use super::{
    Act, BoardName, Command, Context, Misread, Order,
    agreement::{agree, same_move},
    body::Body,
    mentions, possible_handles, read_line, subject,
    words::bare,
};
use crate::{
    inbound::Line,
    limits,
    phrase::{Phrase, say},
};

#[derive(Debug, Default)]
pub struct Request {
    /// In the order to carry them out, each understood or refused.
    pub orders: Vec<Result<Order, Phrase>>,
    /// Each order stands by itself. Otherwise the first refusal ends the mail.
    pub independent: bool,
    pub comment: Option<String>,
    /// Moves that were found only in a sentence, or where a quote may have begun. Empty if there are orders.
    pub mentions: Vec<String>,
}

/// What a mail is in answer to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Occasion {
    pub is_reply: bool,
    pub board: Option<BoardName>,
    pub asked: Asked,
}

/// What a `yes` or a `no` would answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Asked {
    #[default]
    Nothing,
    /// A move accepts it too, so the two agree.
    Invitation,
    Question,
}

impl Request {
    /// The words that must be looked up among the handles before a mail can be read.
    pub fn words_to_look_up(subject: &str, lines: &[Line]) -> Vec<String> {
        let in_body = lines.iter().flat_map(|line| possible_handles(&line.text));
        possible_handles(&subject::typed_part(subject)).into_iter().chain(in_body).take(100).collect()
    }

    pub fn read(subject: &str, lines: &[Line], context: Context, occasion: Occasion) -> Self {
        let typed: Vec<&str> = lines.iter().filter(|line| line.sure).map(|line| line.text.as_str()).collect();
        let is_multiple = |line: &str| bare(line).eq_ignore_ascii_case("multiple");
        match typed.iter().position(|line| !line.is_empty()) {
            Some(first) if is_multiple(typed[first]) => return Self::multiple(&typed[first + 1..], context),
            _ if is_multiple(subject) => return Self::multiple(&typed, context),
            _ => {}
        }
        let in_subject = read_line(&subject::typed_part(subject), Context { among_banter: false, ..context });
        let among_banter = context.game.is_some() || in_subject.is_ok();
        let mut body = Body::read(&typed, Context { among_banter, ..context });
        body.set_outbursts_aside(occasion.asked, in_subject.as_ref().is_ok_and(Order::is_move));
        let has_orders = body.orders().next().is_some();
        match in_subject {
            Ok(order) if !occasion.is_reply || !has_orders && body.mistake().is_none() => body.lead_with(order),
            Err(Misread::Mistake(why)) if !has_orders => return Self::refusal(why),
            Err(Misread::Doubtful(why)) if !has_orders && !occasion.is_reply => return Self::refusal(why),
            _ => {}
        }
        Self::of(&body, lines, context, occasion).unwrap_or_else(Self::refusal)
    }

    pub fn refusal(why: Phrase) -> Self {
        Self { orders: vec![Err(why)], ..Self::default() }
    }

    fn multiple(lines: &[&str], context: Context) -> Self {
        let mut lines: Vec<_> = lines.iter().filter(|line| !line.is_empty()).collect();
        lines.dedup();
        if lines.is_empty() || lines.len() > limits::COMMANDS_PER_MAIL {
            return Self::refusal(say!(multiple_out_of_range, most = limits::COMMANDS_PER_MAIL));
        }
        let read = |line: &&str| {
            read_line(line, Context { among_banter: false, ..context }).map_err(|misread| match misread {
                Misread::Chatter => say!(not_understood),
                Misread::Doubtful(why) | Misread::Mistake(why) => why,
            })
        };
        Self { orders: lines.into_iter().map(read).collect(), independent: true, ..Self::default() }
    }

    fn of(body: &Body, lines: &[Line], context: Context, occasion: Occasion) -> Result<Self, Phrase> {
        if let Some(why) = body.mistake() {
            return Err(why.clone());
        }
        if let Some(word) = mentions::weighty_command_in_doubt(lines, context) {
            return Err(say!(command_in_doubt, word));
        }
        let mut orders = agree(body.orders().cloned().collect(), context.game, occasion.board)?;
        let comment = body.comment()?;
        let (mut mentions, game) = (Vec::new(), context.game);
        if let Some(game) = game {
            mentions = mentions::in_doubtful_lines(lines, game);
            if let Some(Act::Move(played)) = orders.iter().find(|order| order.is_move()).and_then(Order::act)
                && let Some(rival) = mentions.iter().find(|other| !same_move(played, other, Some(game)))
            {
                return Err(say!(several_moves, moves = [played, rival]));
            }
            mentions.extend(mentions::in_sentences(comment.as_deref().unwrap_or_default(), game));
        }
        let mentions = if orders.is_empty() { mentions::distinct(mentions, game) } else { Vec::new() };
        if orders.is_empty() && mentions.is_empty() {
            body.require_talk(game)?;
            orders.push(comment.as_ref().map(|_| Order::chat()).ok_or_else(|| say!(nothing_typed))?);
        }
        let independent = orders.iter().all(|order| matches!(order.command, Command::AtBoard { name: Some(_), .. }));
        Ok(Self { orders: orders.into_iter().map(Ok).collect(), independent, comment, mentions })
    }
}
