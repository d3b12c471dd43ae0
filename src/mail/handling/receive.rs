//! One mail, from its reading to its answer.

use std::collections::HashSet;

use anyhow::Result;

use super::{
    handler::{Handler, State},
    passwords::Hashes,
    sender::{Sender, identify},
    throttle::content_of,
};
use crate::{
    club::{Club, Envelope, NotDone, Purpose},
    domain::{board::Board, question::Question, time::WallTime},
    games,
    mail::{
        command::{
            self, Asked, BoardName, Challenger, Context, Hint, Occasion, Order, Request, Turn, mail_may_hold_password,
        },
        inbound::{Enclosure, Fresh, Mail},
    },
    store::{Claimed, Disposal, MailContent, MailState, Mute},
    text::phrase::say,
};

/// A person's mail, read before the transaction began.
pub struct Incoming {
    pub mail: Mail,
    fresh: Fresh,
    enclosure: Option<Enclosure>,
    may_hold_password: bool,
    arrived_at: WallTime,
    retried: bool,
    was_over_limit: bool,
}

impl Incoming {
    /// `sent` is the text of the letter that it answers.
    pub fn new(mail: Mail, sent: Option<&str>, &Claimed { arrived_at, retried, was_over_limit, .. }: &Claimed) -> Self {
        let may_hold_password = mail.unreadable.is_some() || mail_may_hold_password(&mail.subject, &mail.whole_text());
        let (fresh, enclosure) = (mail.fresh_text(sent), mail.enclosure(sent));
        Self { fresh, enclosure, mail, may_hold_password, arrived_at, retried, was_over_limit }
    }

    pub fn disposal(&self, state: MailState, reason: &str) -> Disposal {
        Disposal { state, reason: reason.into(), sender: Some(self.mail.from.clone()), secret: self.may_hold_password }
    }
}

/// Carries a mail out, once, and queues its answer.
pub async fn handle(club: &mut Club<'_>, incoming: &Incoming, hashes: &Hashes) -> Result<Disposal> {
    let mail = &incoming.mail;
    // A mail that a limit dropped has been seen, but has had no effect.
    if !incoming.was_over_limit && !club.db.first_sight(&mail.identity).await? {
        return Ok(Disposal { secret: true, ..incoming.disposal(MailState::Handled, "a copy of an earlier mail") });
    }
    let sender = sender_of(club, mail).await?;
    if sender.player.as_ref().is_some_and(|player| player.banned) {
        return Ok(incoming.disposal(MailState::Ignored, "from a banned player"));
    }
    club.asked_at = incoming.arrived_at.min(club.now);
    let predates_restore =
        !sender.answers_lost_letter && club.db.server().await?.restored_at > Some(incoming.arrived_at);
    let set_aside_since = (incoming.retried || predates_restore).then_some(incoming.arrived_at);
    let mut handler = Handler { club, hashes, set_aside_since, loaded: None, state: State::new(sender) };
    handler.guess_language(mail);
    handler.welcome().await?;
    let state = handler.serve(incoming).await?;

    let State { secret, erased, .. } = handler.state;
    let mut disposal = incoming.disposal(
        state,
        match state {
            MailState::OverLimit(MailContent::Command) => "over a limit on mail that advances nothing",
            MailState::OverLimit(MailContent::Chatter) => "over a limit, and with no command in it",
            _ => "carried out",
        },
    );
    disposal.secret |= secret || erased;
    disposal.sender = disposal.sender.filter(|_| !erased);
    handler.keep_to_competition();
    handler.queue_answer(mail).await?;
    Ok(disposal)
}

/// Identifies the sender. Any mail from an address ends its suspension for a bounce.
async fn sender_of(club: &mut Club<'_>, mail: &Mail) -> Result<Sender> {
    let sender = identify(club, mail).await?;
    if sender.is_reachable_at(&mail.from) {
        return Ok(sender);
    }
    match club.db.muted(&mail.from).await? {
        Some(Mute::Bounced) => {
            club.db.unmute(&mail.from).await?;
            identify(club, mail).await
        }
        muted => Ok(Sender { was_stopped: muted.is_some(), ..sender }),
    }
}

impl Handler<'_, '_> {
    /// Carries the mail out, unless it is one idle mail too many. No limit holds for one that the operator lets through.
    async fn serve(&mut self, incoming: &Incoming) -> Result<MailState> {
        self.loaded = self.board_in_question(&incoming.mail).await?;
        let about = self.loaded.as_ref().map(|board| board.id);
        let repeated = self.awaited_password(&incoming.fresh);
        let mut request = if repeated.is_some() { Request::default() } else { self.read(incoming).await? };
        self.take_language_of(&request);
        let content =
            if repeated.is_some() { MailContent::Command } else { content_of(&request, &incoming.mail.subject) };
        self.state.secret = repeated.is_some() | self.guard_password(&mut request)?;
        // Wrong guesses are counted even if the rest of the mail is rolled back.
        self.check_logins(&mut request).await?;

        let has_comment = request.talk().next().is_some();
        let savepoint = self.club.savepoint();
        match repeated {
            Some(typed) => {
                let outcome = self.confirm_password(typed).await.map(|effect| self.state.effect = effect);
                self.report(outcome, None).await?;
            }
            None if !incoming.was_over_limit && self.is_flooding().await? => {
                self.state.secret |= request.orders.iter().flatten().any(Order::may_hide_password);
            }
            None => {
                self.carry_out(request, about).await?;
                let own_subject = if incoming.mail.is_reply { "" } else { &incoming.mail.subject };
                self.offer_spoken_style(own_subject, &incoming.fresh.lines).await?;
            }
        }
        if incoming.was_over_limit {
            self.club.release(savepoint);
            return Ok(MailState::Handled);
        }
        let served = self.keep_unless_throttled(savepoint, has_comment, content).await?;
        Ok(if served { MailState::Handled } else { MailState::OverLimit(content) })
    }

    /// The board that the key names, or failing that the subject.
    async fn board_in_question(&mut self, mail: &Mail) -> Result<Option<Board>> {
        let db = &mut self.club.db;
        let id = match (
            self.state.sender.letter.as_ref().and_then(|letter| letter.board_id),
            command::board_in_subject(&mail.subject),
        ) {
            (None, Some(name)) => db.board_meant(name).await?,
            (keyed, _) => keyed,
        };
        let Some(id) = id else { return Ok(None) };
        db.board(id).await.map(Some)
    }

    /// A record counts as one only beside a challenge. Elsewhere its lines may be a move, or words for a player.
    async fn read(&mut self, Incoming { mail, fresh, enclosure, .. }: &Incoming) -> Result<Request> {
        // At a board, numbered moves are that board's, whatever stands beside them.
        let is_a_turn =
            |each: &Enclosure| self.loaded.is_some() && each.record.as_ref().is_ok_and(|record| !record.is_formal());
        let Some(Enclosure { record, rest }) = enclosure.as_ref().filter(|each| !is_a_turn(each)) else {
            return self.read_text(mail, fresh).await;
        };
        let mut request = self.read_text(mail, rest).await?;
        if let Ok(record) = record {
            request = request.for_game_of(record, self.club.rng);
        }
        if request.has_challenge() {
            let sender = &self.state.sender;
            let handle = sender.player.as_ref().map(|player| player.handle.as_str());
            return Ok(request.carrying_on(record, Challenger { address: &sender.address, handle }, self.club.rng));
        }
        match record {
            _ if self.loaded.is_some() || !request.is_aimless() => self.read_text(mail, fresh).await,
            Ok(record) if !record.is_formal() => self.read_text(mail, fresh).await,
            Ok(_) => Ok(Request::refusal(say!(import_needs_challenge))),
            Err(why) => Ok(Request::refusal(why.clone())),
        }
    }

    async fn read_text(&mut self, mail: &Mail, fresh: &Fresh) -> Result<Request> {
        if let Some(why) = &mail.unreadable {
            return Ok(Request::refusal(say!(unreadable, problem = why)));
        }
        let former_name = self.former_name().await?;
        let handles =
            self.handles_among(Request::words_to_look_up(&mail.subject, &fresh.lines, self.language())).await?;
        let game = self.loaded.as_ref().map(|board| board.observe(self.seat_at(board)));
        let context =
            Context { game: game.as_deref(), handles: &handles, among_banter: true, language: self.language() };
        let board = self.loaded.as_ref().map(|board| BoardName { kind: board.kind(), number: board.number });
        let turn = match &self.loaded {
            Some(board) if board.ending().is_some() => Turn::GameOver,
            Some(board) if self.seat_at(board).is_some_and(|seat| board.is_to_move(seat)) => Turn::Sender,
            _ => Turn::Other,
        };
        let occasion = Occasion { is_reply: mail.is_reply, board, former_name, asked: self.asked(), turn };
        let mut request = Request::read(&mail.subject, fresh, context, occasion);
        match self.state.sender.letter.as_ref().and_then(|sent| sent.question.as_ref()) {
            Some(Question::Game { opponents }) => {
                request.hint = Hint::of_game_named(opponents, &fresh.lines, context).or(request.hint);
            }
            Some(asked) if board.is_none() => request = request.about_competition(asked, &fresh.lines, context),
            _ => {}
        }
        Ok(request)
    }

    /// See [`Occasion::former_name`].
    async fn former_name(&mut self) -> Result<Option<BoardName>> {
        let Some(board) = &self.loaded else { return Ok(None) };
        let Some(kind) = games::former_alias(board.kind()) else { return Ok(None) };
        let (id, name) = (board.id, BoardName { kind, number: board.number });
        Ok((self.club.db.board_meant(name).await? == Some(id)).then_some(name))
    }

    /// Those of some words that are players' handles, or name a tournament.
    pub async fn handles_among(&mut self, words: Vec<String>) -> Result<HashSet<String>> {
        let mut handles = HashSet::new();
        for word in words {
            let exists = match command::tournament_in(&word) {
                Some(name) => self.club.db.tournament_id(name).await?.is_some(),
                None => self.club.db.player_called(&word).await?.is_some(),
            };
            if exists {
                handles.insert(word);
            }
        }
        Ok(handles)
    }

    fn asked(&self) -> Asked {
        let question = self.state.sender.letter.as_ref().and_then(|letter| letter.question.as_ref());
        let at_table = self.loaded.as_ref().and_then(|board| Some((board, self.seat_at(board)?)));
        match at_table {
            Some((board, _)) if self.held_move(board).is_some() => Asked::Move,
            _ if matches!(question, Some(Question::Held(_))) => Asked::Command,
            _ if matches!(question, Some(Question::Game { .. } | Question::Ladder { .. })) => Asked::Nothing,
            None if question.is_some_and(Question::is_tournament_invitation) => Asked::Invitation,
            _ if !matches!(question, None | Some(Question::Which { offer: None } | Question::Tournament { .. })) => {
                Asked::Question
            }
            Some((board, seat)) if !board.table.seats[seat].accepted => Asked::Invitation,
            Some((board, seat)) if board.is_to_move(seat) && board.observe(seat).question().is_some() => {
                Asked::Question
            }
            _ => Asked::Nothing,
        }
    }

    /// Turns each order with a bad login into its refusal. A mail gets one guess, so the rest are refused with it.
    async fn check_logins(&mut self, request: &mut Request) -> Result<()> {
        let mut failure = None;
        for order in &mut request.orders {
            let Some(login) = order.as_ref().ok().and_then(|order| order.login.clone()) else { continue };
            if failure.is_none() {
                match self.log_in(&login).await {
                    Ok(()) => self.welcome().await?,
                    Err(NotDone::Refused(refusal)) => failure = Some(refusal.why),
                    Err(NotDone::Fault(fault)) => return Err(fault),
                }
            }
            if let Some(why) = &failure {
                *order = Err(why.clone());
            }
        }
        Ok(())
    }

    /// It goes ahead of the letters to others.
    async fn queue_answer(self, mail: &Mail) -> Result<()> {
        let mut answer = std::mem::take(&mut self.club.drafts.answer);
        answer.language = self.state.sender.language;
        if !answer.sections.is_empty() {
            let purpose = match self.state.sender.is_proved() {
                _ if self.state.erased => Purpose::Farewell,
                true => Purpose::Answer,
                false => Purpose::AnswerToUnproved,
            };
            let envelope = Envelope {
                address: self.state.sender.address,
                player: self.state.sender.player,
                purpose,
                in_reply_to: mail.message_id.clone(),
            };
            self.club.queue(envelope, answer).await?;
        }
        Ok(())
    }
}
