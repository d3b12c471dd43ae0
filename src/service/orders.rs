//! Carries out a mail's orders, each whole or not at all, and holds those that lack proof.

use anyhow::Result;

use super::{Attempt, Halt, Refusal, Visit, refuse, sender::Seen};
use crate::{
    board::BoardId,
    command::{Act, Command, Order, Request},
    limits,
    notice::{Event, Section},
    phrase::say,
    question::{Held, HeldLine},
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
        let Request { orders, independent, comment, mentions } = request;
        self.comment = comment;
        if let Some(board) = about.filter(|_| orders.is_empty()) {
            let outcome = self.ask_about_mentions(board, &mentions).await;
            if !matches!(outcome, Ok(false)) {
                return self.report(outcome.map(drop)).await.map(drop);
            }
        }
        let orders = if orders.is_empty() { vec![Ok(Order::chat())] } else { orders };
        let is_own_reply = about.is_some() && self.sender.keyed().is_some_and(|letter| letter.board_id == about);
        let relays_comment =
            is_own_reply && orders.iter().all(|order| order.as_ref().is_ok_and(leaves_comment_to_the_table));
        let (mut held, is_alone) = (Held::default(), orders.len() == 1);
        for (line, order) in (1..).zip(orders) {
            self.focus = about;
            let outcome = match order {
                Ok(order) => {
                    let outcome = self.try_order(&order, about, is_alone, &mut held).await;
                    self.progress.secret |= outcome.is_err() && order.may_hide_password();
                    outcome
                }
                Err(why) => refuse(why),
            };
            if independent && !is_alone && matches!(outcome, Err(Halt::Refused(_))) {
                self.focus = None;
                self.say(Section::new(Event::Refusal, say!(line_refused, line)));
            }
            if !self.report(outcome).await? && !independent {
                return Ok(());
            }
        }
        if relays_comment && self.comment.is_some() && held.lines.is_empty() {
            // If there is nobody to pass it on to, the commands were the point of the mail.
            let scene = Scene { board: about, seen: Seen::Nothing };
            if let Err(Halt::Fault(fault)) = self.whole_or_nothing(&Order::chat(), scene, Footing::Proved).await {
                return Err(fault);
            }
        }
        let outcome = self.ask_to_confirm(held).await;
        self.report(outcome).await.map(drop)
    }

    /// Runs an order, or adds it to those held if it lacks the proof that it needs.
    async fn try_order(&mut self, order: &Order, about: Option<BoardId>, is_alone: bool, held: &mut Held) -> Attempt {
        let scene = self.scene_of(order, about).await?;
        if self.proves(order, scene.board) {
            return self.whole_or_nothing(order, scene, Footing::Proved).await;
        }
        // A challenge by itself makes its board at once, and that asks for the first move. Among others it waits.
        let needs_proof =
            if let Command::Challenge { .. } = order.command { !is_alone } else { needs_proof(&order.command) };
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
        if outcome.is_ok() && !needs_proof(&order.command) && self.desk.post.answer.is_too_long() {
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
        if order.act() != Some(&Act::Chat) {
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

    /// Puts a refusal into the answer, and says whether there was none.
    pub(super) async fn report(&mut self, outcome: Attempt) -> Result<bool> {
        let Refusal { why, question } = match outcome {
            Ok(()) => return Ok(true),
            Err(Halt::Fault(fault)) => return Err(fault),
            Err(Halt::Refused(refusal)) => *refusal,
        };
        tracing::info!(why = why.name, "refused");
        self.present(Section::new(Event::Refusal, why), question).await?;
        Ok(false)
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

/// The others change nothing, or ask a question of their own.
fn needs_proof(command: &Command) -> bool {
    match command {
        Command::AtBoard { act, .. } => !act.is_query(),
        Command::Seek { .. }
        | Command::Unseek(_)
        | Command::Policy { .. }
        | Command::ChangeAddress(_)
        | Command::Set(_)
        | Command::Vacation(_)
        | Command::Block { .. }
        | Command::Message(_)
        | Command::Broadcast => true,
        Command::Challenge { .. }
        | Command::Signup { .. }
        | Command::NewPassword { .. }
        | Command::Signoff
        | Command::Stop
        | Command::Help(_)
        | Command::List(_)
        | Command::Show(_)
        | Command::BoardsOf { .. }
        | Command::Games
        | Command::Leaders(..)
        | Command::History(_)
        | Command::Multiple => false,
    }
}
