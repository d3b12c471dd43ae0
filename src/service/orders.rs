//! Carries out a mail's orders, each whole or not at all, and holds those that lack proof.

use anyhow::Result;

use super::{Attempt, Halt, Refusal, Visit, refuse, sender::Seen};
use crate::{
    board::BoardId,
    command::{Act, Command, Order, Request, safe_to_repeat},
    limits,
    notice::{Event, Section},
    phrase::{Phrase, say},
    question::{Held, HeldLine, Question},
    store::Mute,
};

/// The board that an order is about, and what its sender saw of it.
#[derive(Clone, Copy)]
pub struct Scene {
    pub board: Option<BoardId>,
    pub seen: Seen,
}

/// How an order is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Footing {
    Proved,
    /// It changes nothing, or asks a question of its own.
    Unproved,
    /// As if proved, and then rolled back, so that nobody is asked to confirm a mistake.
    Trial,
}

impl Visit<'_> {
    pub(super) async fn carry_out(&mut self, request: Request, about: Option<BoardId>) -> Result<()> {
        let Request { orders, independent, comment, mut remarks } = request;
        self.comment = comment;
        let is_own_reply = about.is_some() && self.sender.keyed().is_some_and(|letter| letter.board_id == about);
        let relays_comment =
            is_own_reply && orders.iter().all(|order| order.as_ref().is_ok_and(leaves_comment_to_the_table));
        let is_for_players = about.is_some() || orders.iter().flatten().any(|order| order.act().is_some());
        let (mut held, mut is_stopped, mut has_lost_words) = (Held::default(), false, false);
        for (at, order) in orders.iter().enumerate() {
            self.focus = about;
            let note = order.as_ref().ok().and_then(|order| order.note.clone());
            let has_note = note.is_some();
            self.add_to_comment(note);
            let outcome = match order {
                Ok(order) => {
                    let outcome = self.try_order(order, about, orders.len() == 1, &mut held).await;
                    self.progress.secret |= outcome.is_err() && order.may_hide_password();
                    outcome
                }
                Err(why) => refuse(why.clone()),
            };
            is_stopped = outcome.is_err() && !independent;
            self.account_for(outcome, &orders, at, is_stopped.then_some(&held)).await?;
            has_lost_words |= has_note && self.comment.take().is_some();
            if is_stopped {
                has_lost_words |= orders[at + 1..].iter().flatten().any(|order| order.note.is_some());
                break;
            }
        }
        if !is_stopped {
            if relays_comment && self.comment.is_some() && held.lines.is_empty() {
                // If there is nobody to pass it on to, the commands were the point of the mail.
                let scene = Scene { board: about, seen: Seen::Nothing };
                if let Err(Halt::Fault(fault)) = self.whole_or_nothing(&Order::chat(), scene, Footing::Proved).await {
                    return Err(fault);
                }
            }
            let outcome = self.ask_to_confirm(held).await;
            self.report(outcome).await?;
        }
        remarks.extend((has_lost_words || is_for_players && self.comment.is_some()).then(|| say!(comment_not_passed)));
        self.remark(remarks, about).await
    }

    /// Reports the order `at` if it was refused: which it was, and what else is left undone. `stopped` is given if the
    /// mail ends here, with the lines that were waiting for proof.
    async fn account_for(
        &mut self,
        mut outcome: Attempt,
        orders: &[Result<Order, Phrase>],
        at: usize,
        stopped: Option<&Held>,
    ) -> Result<()> {
        let Err(Halt::Refused(refusal)) = &mut outcome else { return self.report(outcome).await };
        let rest = orders[at + 1..].iter().flatten().filter(|_| stopped.is_some());
        let mut undone: Vec<_> =
            stopped.iter().flat_map(|held| &held.lines).map(|line| Some(line.text.as_str())).collect();
        let mut after = Vec::new();
        if let Some(Question::Held(question)) = &mut refusal.question {
            // A `yes` plays the move as if it had been clear: with its comment, and all that was to follow it.
            question.comment = self.comment.take();
            let position = question.lines.first().and_then(|line| line.position);
            let (following, others): (Vec<_>, Vec<_>) = rest.partition(|order| {
                order.text.is_some() && matches!(order.command, Command::AtBoard { name: None, .. })
            });
            let lines: Vec<_> = following.iter().flat_map(|order| &order.text).flat_map(|text| text.lines()).collect();
            after.extend(
                (!lines.is_empty() || question.comment.is_some())
                    .then(|| say!(goes_with_move, lines, has_comment = question.comment.is_some())),
            );
            question.lines.extend(lines.into_iter().map(|text| HeldLine { text: text.into(), position, offer: None }));
            undone.extend(others.into_iter().map(|order| order.text.as_deref()));
        } else {
            undone.extend(rest.map(|order| order.text.as_deref()));
        }
        let name = |text: Option<&str>| safe_to_repeat(text.unwrap_or_default(), None);
        if !undone.is_empty() {
            after.push(say!(rest_not_done, lines = undone.into_iter().map(name).collect::<Vec<_>>()));
        }
        let line = name(orders[at].as_ref().ok().and_then(|order| order.text.as_deref()));
        let before = match stopped {
            None if orders.len() > 1 => {
                self.focus = self.focus.filter(|_| refusal.question.is_some());
                Some(if line.is_empty() { say!(line_refused, line = at + 1) } else { say!(command_refused, line) })
            }
            Some(_) if at > 0 && refusal.question.is_none() => Some(say!(command_refused, line)),
            _ => None,
        };
        self.report_with(outcome, before, after).await
    }

    /// Adds to the opening of the answer. It makes an answer of its own where there would have been none yet.
    async fn remark(&mut self, remarks: Vec<Phrase>, about: Option<BoardId>) -> Result<()> {
        match self.desk.post.answer.sections.first_mut() {
            _ if remarks.is_empty() => {}
            Some(first) => first.news.extend(remarks),
            None => {
                self.focus = about;
                self.present(Section { event: Event::Refusal, news: remarks, ..Section::default() }, None).await?;
            }
        }
        Ok(())
    }

    /// Runs an order, or adds it to those held if it lacks the proof that it needs.
    async fn try_order(&mut self, order: &Order, about: Option<BoardId>, is_alone: bool, held: &mut Held) -> Attempt {
        let scene = self.scene_of(order, about).await?;
        if self.proves(order, scene.board) {
            return self.whole_or_nothing(order, scene, Footing::Proved).await;
        }
        // A challenge by itself makes its board at once, and that asks for the first move. Among others it waits.
        let needs_proof =
            if let Command::Challenge { .. } = order.command { !is_alone } else { order.command.needs_proof() };
        if !needs_proof {
            return self.whole_or_nothing(order, scene, Footing::Unproved).await;
        }
        // What builds on a held move cannot be tried without it.
        let follows_held =
            held.lines.iter().any(|line| line.position.is_some_and(|(board, _)| Some(board) == scene.board));
        if !follows_held {
            self.whole_or_nothing(order, scene, Footing::Trial).await?;
        }
        let (mut position, mut offer) = (None, None);
        if let Some(id) = scene.board {
            let board = self.desk.db.board(id).await?;
            position = Some((id, board.version));
            offer = board.table.offer.filter(|_| scene.seen == Seen::Nothing).map(|offer| (offer.by, offer.wish));
        }
        held.lines.extend(order.text.iter().flat_map(|text| text.lines()).map(|text| HeldLine {
            text: text.into(),
            position,
            offer,
        }));
        Ok(())
    }

    /// Runs an order, and leaves no trace of it if it is refused or is only a trial.
    pub(super) async fn whole_or_nothing(&mut self, order: &Order, scene: Scene, footing: Footing) -> Attempt {
        let before = (self.desk.post.clone(), self.sender.clone(), self.comment.clone(), self.progress);
        self.desk.db.mark().await?;
        let mut outcome = self.run(order, scene, footing != Footing::Unproved).await;
        if matches!(outcome, Err(Halt::Fault(_))) {
            // The whole mail is undone, and on a full disk SQLite may have done that already.
            return outcome;
        }
        self.loaded = None;
        if outcome.is_ok() && !order.command.needs_proof() && self.desk.post.answer.is_too_long() {
            (outcome, self.focus) = (refuse(say!(answer_too_long)), None);
        }
        if outcome.is_ok() && footing != Footing::Trial {
            return Ok(self.desk.db.keep().await?);
        }
        self.desk.db.undo().await?;
        (self.desk.post, self.sender, self.comment, self.progress) = before;
        outcome
    }

    async fn scene_of(&mut self, order: &Order, about: Option<BoardId>) -> Attempt<Scene> {
        let board = match &order.command {
            Command::AtBoard { name: Some(name), .. } => Some(self.board_named(*name).await?),
            Command::AtBoard { name: None, .. } => about,
            _ => None,
        };
        let mut seen = board.map_or(Seen::Nothing, |board| self.sender.saw(board));
        // Its sender was told to write again, so a move with no key to date it could be played twice.
        if let (Seen::Nothing, Some(board), Some(since)) = (seen, board, self.set_aside_since)
            && self.progress.own_move.is_none_or(|own| own.board != board)
            && self.desk.db.board_changed_at(board).await? > since
        {
            seen = Seen::Past;
        }
        Ok(Scene { board, seen })
    }

    fn proves(&self, order: &Order, board: Option<BoardId>) -> bool {
        let by_key = self.sender.keyed().is_some_and(|letter| match &order.command {
            Command::ChangeAddress(_) => false,
            Command::Stop | Command::AtBoard { name: None, act: Act::Answer { .. }, .. } => true,
            _ => board.is_some() && board == letter.board_id || self.desk.now - letter.created_at <= limits::KEY_LIFE,
        });
        order.login.is_some() || self.sender.authenticated || by_key
    }

    async fn run(&mut self, order: &Order, scene: Scene, proved: bool) -> Attempt {
        if !matches!(order.act(), Some(Act::Chat | Act::Unclear { .. })) {
            self.progress.deliberate = true;
            if proved && !matches!(order.command, Command::Stop) {
                self.resume_mail().await?;
            }
        }
        match &order.command {
            Command::AtBoard { act, ply, .. } => self.act(act, *ply, scene).await,
            Command::Challenge { kind, who, options } => self.challenge(kind, who, options, proved).await,
            Command::Seek { kind, options } => self.seek(kind, options).await,
            Command::Unseek(kind) => self.unseek(kind).await,
            Command::Policy { kind, most } => self.set_policy(kind, *most).await,
            Command::Help(topics) => self.help(topics),
            Command::List(kinds) => self.list(kinds).await,
            Command::Show(boards) => self.show_boards(boards).await,
            Command::BoardsOf { kind, who, selector, drawn } => self.boards_of(*kind, who, *selector, *drawn).await,
            Command::Games => self.my_games().await,
            Command::Leaders(kind, ranking) => self.leaders(kind, *ranking).await,
            Command::History(kind) => self.history(kind).await,
            Command::Signup { handle, password, addresses } => self.sign_up(handle, password, addresses).await,
            Command::NewPassword { password, reset } => {
                self.new_password(password, *reset, order.login.is_some()).await
            }
            Command::ChangeAddress(addresses) => self.change_address(addresses).await,
            Command::Signoff => self.ask_to_sign_off().await,
            Command::Stop => self.stop(proved).await,
            Command::Set(setting) => self.set(setting).await,
            Command::Vacation(days) => self.vacation(*days).await,
            Command::Block { who, blocked } => self.block(who, *blocked).await,
            Command::Message(to) => self.message(to).await,
            Command::Broadcast => self.broadcast().await,
            Command::Multiple => refuse(say!(multiple_out_of_range, most = limits::COMMANDS_PER_MAIL)),
        }
    }

    /// A proved command ends a `stop`.
    async fn resume_mail(&mut self) -> Result<()> {
        let reachable = self.sender.is_reachable_at(&self.sender.address);
        if !reachable && self.desk.db.muted(&self.sender.address).await? == Some(Mute::Stopped) {
            self.desk.db.unmute(&self.sender.address).await?;
            self.loaded = None;
        }
        Ok(())
    }

    /// Puts any refusal into the answer.
    pub(super) async fn report(&mut self, outcome: Attempt) -> Result<()> {
        self.report_with(outcome, None, Vec::new()).await
    }

    /// As [`Self::report`], with something to say before and after the reason.
    pub(super) async fn report_with(
        &mut self,
        outcome: Attempt,
        before: Option<Phrase>,
        after: Vec<Phrase>,
    ) -> Result<()> {
        let Refusal { why, question } = match outcome {
            Ok(()) => return Ok(()),
            Err(Halt::Fault(fault)) => return Err(fault),
            Err(Halt::Refused(refusal)) => *refusal,
        };
        tracing::info!(why = %why.name, "refused");
        let news = before.into_iter().chain([why]).chain(after).collect();
        self.present(Section { event: Event::Refusal, news, ..Section::default() }, question).await
    }

    pub(super) fn say(&mut self, section: Section) {
        self.desk.post.answer.add(section, None);
    }
}

/// Commands beside which a comment is still meant for the other players.
fn leaves_comment_to_the_table(order: &Order) -> bool {
    order.act().is_some_and(Act::is_query)
        || matches!(order.command, Command::Games | Command::Set(_) | Command::Vacation(_))
}
