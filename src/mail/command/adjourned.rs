//! A challenge that comes with a record. The record becomes options, so the challenge is then like any other, and
//! can be held for a `yes`.

use rand::Rng;

use super::{
    hint::Hint,
    order::{Command, Order},
    request::Request,
};
use crate::{
    domain::{address::Address, board::Opening},
    games,
    record::import::{Adjourned, Recorded},
    rules::Options,
    text::phrase::{Phrase, say},
};

/// Who sent the challenge.
#[derive(Clone, Copy)]
pub struct Challenger<'a> {
    pub address: &'a Address,
    pub handle: Option<&'a str>,
}

impl Request {
    /// Whether it holds a challenge, or probably meant one.
    pub fn has_challenge(&self) -> bool {
        self.orders.iter().flatten().chain(self.hint.as_ref().and_then(Hint::order)).any(is_challenge)
    }

    /// A wish to play someone that names no game is for the game that the record can be played in.
    pub fn for_game_of(mut self, record: &Recorded, rng: &mut dyn Rng) -> Self {
        if let Some(Hint::WhichGame(who)) = &self.hint
            && record.is_formal()
            && who.iter().all(|name| name.parse::<Address>().is_ok())
            && let Some(kind) = games::all().find(|kind| record.replay(kind, &[], rng).is_ok())
        {
            let text = Some(format!("{} challenge {}", kind.about.name, who.join(" ")));
            let command = Command::Challenge { kind, who: who.clone(), options: Vec::new() };
            self.hint = Some(Hint::Challenge(Order { command, login: None, text, typed: None, note: None }));
        }
        self
    }

    /// Lets its challenge start where a record ends. If it cannot, nothing in the mail is done.
    pub fn carrying_on(mut self, record: &Result<Recorded, Phrase>, sender: Challenger, rng: &mut dyn Rng) -> Self {
        let hinted = self.hint.as_mut().and_then(Hint::order_mut).filter(|order| is_challenge(order));
        let mut challenges: Vec<_> = match hinted {
            Some(order) => vec![order],
            None => self.orders.iter_mut().flatten().filter(|order| is_challenge(order)).collect(),
        };
        let outcome = match (record, &mut challenges[..]) {
            (Err(why), _) => Err(why.clone()),
            (Ok(record), [order]) => carry_on(order, record, sender, rng),
            _ => Err(say!(import_one_challenge)),
        };
        match outcome {
            Ok(remark) => self.remarks.extend(remark),
            Err(why) => return Self::refusal(why),
        }
        self
    }

    /// Whether nothing in it was understood, or all that it would get is a greeting.
    pub fn is_aimless(&self) -> bool {
        match (&self.hint, &self.orders[..]) {
            (Some(hint), _) => hint.order().is_none(),
            (None, [Err(why)]) => [say!(not_understood), say!(nothing_typed)].contains(why),
            _ => false,
        }
    }
}

fn is_challenge(order: &Order) -> bool {
    matches!(order.command, Command::Challenge { .. })
}

/// Returns what to tell the sender.
fn carry_on(
    order: &mut Order,
    record: &Recorded,
    sender: Challenger,
    rng: &mut dyn Rng,
) -> Result<Option<Phrase>, Phrase> {
    let Command::Challenge { kind, who, options } = &mut order.command else { return Ok(None) };
    if options.iter().any(|word| Options::name_in(word) == "moves") {
        return Err(say!(import_beside_moves));
    }
    if record.plies() > Opening::MOST_MOVES {
        return Err(say!(import_too_long, most = Opening::MOST_MOVES, count = record.plies()));
    }
    let is_the_games = |word: &mut String| kind.about.options.iter().any(|spec| spec.name == Options::name_in(word));
    let typed: Vec<_> = options.extract_if(.., is_the_games).collect();
    let Adjourned { options: recorded, moves, names } = record.replay(kind, &typed, rng)?;
    options.extend(recorded);
    options.extend((!moves.is_empty()).then(|| format!("-moves={}", moves.join(","))));
    if matches!(&who[..], [opponent] if sits_second(sender, opponent, &names)) {
        who.push(sender.address.as_str().into());
    }
    let line = format!("{} challenge {} {}", kind.about.name, who.join(" "), options.join(" "));
    order.text = order.text.as_ref().map(|_| line.trim_end().into());
    Ok(Some(say!(import_read, count = moves.len(), last = moves.last())))
}

/// Whether the names in the record put the challenger in the second seat, and nothing in them says otherwise.
fn sits_second(sender: Challenger, opponent: &str, [first, second]: &[String; 2]) -> bool {
    let is_called = |name: &str, who: &str| {
        let (name, who) = (name.to_lowercase(), who.split('@').next().unwrap_or(who));
        name == who || name.split([' ', ',']).any(|word| word == who)
    };
    let is_sender =
        |name: &str| sender.handle.into_iter().chain([sender.address.as_str()]).any(|who| is_called(name, who));
    (is_called(first, opponent) || is_sender(second)) && !is_sender(first) && !is_called(second, opponent)
}
