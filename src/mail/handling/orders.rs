//! Carries out a mail's orders, each whole or not at all, and holds those that lack proof.

use anyhow::Result;

use super::handler::{Effect, Handler, Target};
use crate::{
    club::{NotDone, Refusable, Refusal, Seen, Shows, board_named, refuse},
    domain::{
        board::BoardId,
        limits,
        notice::NoticeKind,
        question::{Held, HeldLine, Question},
    },
    mail::command::{Act, Command, Hint, Order, Request, TournamentAct, echo, safe_to_repeat},
    text::phrase::{Phrase, say},
};

/// How an order is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    Proved,
    /// It changes nothing, or asks a question of its own.
    Unproved,
    /// As if proved, and then rolled back, so that nobody is asked to confirm a mistake.
    Trial,
}

impl Handler<'_, '_> {
    /// `about` is the board that the mail is about.
    pub async fn carry_out(&mut self, request: Request, about: Option<BoardId>) -> Result<()> {
        let Request { orders, independent, comment, mut remarks, hint } = request;
        self.state.comment = comment;
        if let Some(hint) = &hint
            && self.follow(hint, about).await?
        {
            return Ok(());
        }
        let moves_anew =
            orders.iter().flatten().any(|order| matches!(order.act(), Some(Act::Move(_) | Act::Unclear { .. })));
        let people = self.loaded.iter().flat_map(|board| board.players.iter()).filter(|player| player.bot.is_none());
        let misses_comment = people.count() > 1 && self.state.comment.is_none();
        let drops_words = |held: &Held| held.lines.len() > 1 || held.comment.is_some() && misses_comment;
        let waiting = self.loaded.as_ref().and_then(|board| self.held_move(board));
        let dropped = (moves_anew && waiting.is_some_and(drops_words)).then(|| say!(waiting_words_dropped));
        let (mut held, mut is_stopped, mut has_lost_words) = (Held::default(), false, false);
        for (at, order) in orders.iter().enumerate() {
            let note = order.as_ref().ok().and_then(|order| order.note.clone());
            let has_note = note.is_some();
            self.state.add_to_comment(note);
            let outcome = match order {
                Ok(order) => self.run_or_hold(order, about, orders.len() == 1, &mut held).await,
                Err(why) => refuse(why.clone()),
            };
            is_stopped = outcome.is_err() && !independent;
            match outcome {
                Ok(()) => {}
                Err(NotDone::Fault(fault)) => return Err(fault),
                Err(NotDone::Refused(mut refusal)) => {
                    // Only if nothing else is done, or a try would carry other orders past the limits.
                    if refusal.is_failed_try && at == 0 && (is_stopped || orders.len() == 1) {
                        self.state.effect = Effect::Advanced;
                    }
                    if orders.len() == 1 && refusal.question.is_none() {
                        let meant = match (order, &hint) {
                            (Ok(order), _) => self.respelt(order, &refusal.why).await?,
                            (_, Some(Hint::Spelling(meant))) => Some(meant.clone()),
                            _ => None,
                        };
                        let suggestion = self.suggest(&mut refusal, meant, about).await?;
                        remarks.extend(suggestion.or_else(|| advice(order.as_ref().ok()?, &refusal.why)));
                    }
                    if let Ok(order) = order {
                        echo::restore_order(&mut refusal.why, order);
                    }
                    self.state.secret |= order.as_ref().is_ok_and(Order::may_hide_password);
                    self.account_for(*refusal, about, &orders, at, is_stopped.then_some(&held)).await?;
                }
            }
            has_lost_words |= has_note && self.state.comment.take().is_some();
            if is_stopped {
                has_lost_words |= orders[at + 1..].iter().flatten().any(|order| order.note.is_some());
                break;
            }
        }
        if !is_stopped {
            if held.lines.is_empty() && orders.iter().all(|order| order.as_ref().is_ok_and(leaves_comment_to_the_table))
            {
                self.relay_leftover_comment(about).await?;
            }
            let outcome = self.ask_to_confirm(held).await;
            self.report(outcome, about).await?;
        }
        let is_for_players = about.is_some() || orders.iter().flatten().any(|order| order.act().is_some());
        remarks.extend(
            (has_lost_words || is_for_players && self.state.comment.is_some()).then(|| say!(comment_not_passed)),
        );
        self.remark(remarks, about, NoticeKind::Refusal).await?;
        self.remark(dropped.into_iter().collect(), about, NoticeKind::Info).await
    }

    /// If there is nobody to pass it on to, the commands were the point of the mail.
    async fn relay_leftover_comment(&mut self, about: Option<BoardId>) -> Result<()> {
        let is_own_reply = about.is_some() && self.state.sender.keyed().is_some_and(|letter| letter.board_id == about);
        if is_own_reply
            && self.state.comment.is_some()
            && let Err(NotDone::Fault(fault)) =
                self.whole_or_nothing(&Order::chat(), Target { board: about, seen: Seen::Nothing }, Proof::Proved).await
        {
            return Err(fault);
        }
        Ok(())
    }

    /// Reports the refusal of the order `at`: which it was, and what else is left undone. `stopped` is given if the
    /// mail ends here, with the lines that were waiting for proof.
    async fn account_for(
        &mut self,
        mut refusal: Refusal,
        about: Option<BoardId>,
        orders: &[Result<Order, Phrase>],
        at: usize,
        stopped: Option<&Held>,
    ) -> Result<()> {
        let mut undone: Vec<_> = orders[at + 1..].iter().flatten().filter(|_| stopped.is_some()).collect();
        let mut after = Vec::new();
        if matches!(refusal.question, Some(Question::Held(_))) && self.require_no_question_yet().is_err() {
            refusal = Refusal { shows: refusal.shows, ..Refusal::new(say!(one_question_per_mail)) };
        }
        if let Some(Question::Held(question)) = &mut refusal.question {
            after.extend(self.hold_with_move(question, &mut undone));
        }
        let name = |text: Option<&String>| safe_to_repeat(text.map_or("", String::as_str), None);
        let name_of = |order: &Order| {
            order.typed.clone().filter(|_| order.is_move()).unwrap_or_else(|| name(order.text.as_ref()))
        };
        let unproved = stopped.iter().flat_map(|held| &held.lines).map(|line| name(Some(&line.text)));
        let lines: Vec<_> = unproved.chain(undone.iter().copied().map(name_of)).collect();
        after.extend((!lines.is_empty()).then(|| say!(rest_not_done, lines)));

        let line = orders[at].as_ref().map(name_of).unwrap_or_default();
        let before = match stopped {
            None if orders.len() > 1 => {
                // A board for each refusal would make the answer too long.
                refusal.shows = if refusal.question.is_some() { refusal.shows } else { Shows::Nothing };
                Some(if line.is_empty() { say!(line_refused, line = at + 1) } else { say!(command_refused, line) })
            }
            Some(_) if at > 0 && refusal.question.is_none() => Some(say!(command_refused, line)),
            _ => None,
        };
        self.report_with(Err(refusal.into()), about, before, after).await
    }

    /// A `yes` plays a move as if it had been clear: with its comment, and with the orders that were to follow it.
    /// Those are taken out of `rest`. Returns what to say of them.
    fn hold_with_move(&mut self, question: &mut Held, rest: &mut Vec<&Order>) -> Option<Phrase> {
        question.comment = question.comment.take().or_else(|| self.state.comment.take());
        question.alias = question.alias.take().or_else(|| self.state.sender.alias());
        let position = question.lines.first().and_then(|line| line.position);
        let follows =
            |order: &mut &Order| order.text.is_some() && matches!(order.command, Command::AtBoard { name: None, .. });
        let lines: Vec<_> =
            rest.extract_if(.., follows).flat_map(|order| &order.text).flat_map(|text| text.lines()).collect();
        question.lines.extend(lines.iter().map(|&text| HeldLine { text: text.into(), position, offer: None }));
        let has_comment = question.comment.is_some();
        (has_comment || !lines.is_empty()).then(|| say!(goes_with_move, lines, has_comment))
    }

    /// Runs an order, or adds it to those held if it lacks the proof that it needs.
    async fn run_or_hold(
        &mut self,
        order: &Order,
        about: Option<BoardId>,
        is_alone: bool,
        held: &mut Held,
    ) -> Refusable {
        let target = self.target_of(order, about).await?;
        if self.proves(order, target.board) {
            return self.whole_or_nothing(order, target, Proof::Proved).await;
        }
        // A challenge by itself makes its board at once, and that asks for the first move. Among others it waits.
        let needs_proof =
            if let Command::Challenge { .. } = order.command { !is_alone } else { order.command.needs_proof() };
        if !needs_proof {
            return self.whole_or_nothing(order, target, Proof::Unproved).await;
        }
        // What builds on a held move, or on a tournament that a held line may open, cannot be tried without it.
        let follows_held =
            held.lines.iter().any(|line| line.position.is_some_and(|(board, _)| Some(board) == target.board));
        let follows_opening = !held.lines.is_empty()
            && matches!(order.command, Command::Tournament { act: TournamentAct::Join | TournamentAct::Start, .. });
        if !follows_held && !follows_opening {
            self.whole_or_nothing(order, target, Proof::Trial).await?;
        }
        held.lines.extend(self.held_lines(order, target).await?);
        Ok(())
    }

    /// An order as it is stored, tied to the position and the offer that its board has now.
    pub async fn held_lines(&mut self, order: &Order, target: Target) -> Result<Vec<HeldLine>> {
        let (mut position, mut offer) = (None, None);
        if let Some(id) = target.board {
            let board = self.club.db.board(id).await?;
            position = Some((id, board.version));
            offer = board.table.offer.filter(|_| target.seen == Seen::Nothing).map(|offer| (offer.by, offer.kind));
        }
        let lines = order.text.iter().flat_map(|text| text.lines());
        Ok(lines.map(|text| HeldLine { text: text.into(), position, offer }).collect())
    }

    /// Runs an order, and leaves no trace of it if it is refused or is only a trial.
    pub async fn whole_or_nothing(&mut self, order: &Order, target: Target, proof: Proof) -> Refusable {
        let (state, savepoint) = (self.state.clone(), self.club.savepoint());
        let was_trial = self.club.is_trial;
        self.club.is_trial |= proof == Proof::Trial;
        let mut outcome = self.run(order, target, proof != Proof::Unproved).await;
        self.club.is_trial = was_trial;
        self.loaded = None;
        if outcome.is_ok() && !order.command.needs_proof() && self.club.drafts.answer.is_too_long() {
            outcome = Err(NotDone::from(say!(answer_too_long)).showing(None));
        }
        match outcome {
            // The whole mail is undone, and on a full disk SQLite may have done that already.
            Err(NotDone::Fault(_)) => {}
            Ok(effect) if proof != Proof::Trial => {
                self.state.effect = self.state.effect.max(effect);
                self.club.release(savepoint);
            }
            _ => {
                self.club.roll_back(savepoint).await?;
                self.state = state;
            }
        }
        outcome.map(drop)
    }

    pub async fn target_of(&mut self, order: &Order, about: Option<BoardId>) -> Refusable<Target> {
        let board = match &order.command {
            Command::AtBoard { name: Some(name), .. } => Some(board_named(self.club, *name).await?),
            Command::AtBoard { name: None, .. } => about,
            _ => None,
        };
        let mut seen = board.map_or(Seen::Nothing, |board| self.state.sender.saw(board));
        // Its sender was told to write again, so a move with no key to date it could be played twice.
        if let (Seen::Nothing, Some(board), Some(since)) = (seen, board, self.set_aside_since)
            && self.state.own_move.is_none_or(|own| own.board != board)
            && self.club.db.board_changed_at(board).await? > since
        {
            seen = Seen::Past;
        }
        Ok(Target { board, seen })
    }

    fn proves(&self, order: &Order, board: Option<BoardId>) -> bool {
        let by_key = self.state.sender.keyed().is_some_and(|letter| match &order.command {
            Command::ChangeAddress(_) => false,
            Command::Stop | Command::AtBoard { name: None, act: Act::Answer { .. }, .. } => true,
            _ => board.is_some() && board == letter.board_id || self.club.now - letter.created_at <= limits::KEY_LIFE,
        });
        order.login.is_some() || self.state.sender.authenticated || by_key
    }
}

/// Commands beside which a comment is still meant for the other players.
fn leaves_comment_to_the_table(order: &Order) -> bool {
    order.act().is_some_and(Act::is_query)
        || matches!(order.command, Command::Games | Command::Set(_) | Command::Vacation(_))
}

/// A word that is taken for a player may have been meant as something else.
fn advice(order: &Order, why: &Phrase) -> Option<Phrase> {
    match (&order.command, &*why.name) {
        (Command::OpenTournament { .. }, "unknown_player") => Some(say!(tournament_name_is_one_word)),
        (Command::Challenge { kind, who, .. }, "unknown_player" | "wrong_number_of_players") if who.len() > 1 => {
            Some(say!(how_to_give_options, game = kind.about.name))
        }
        _ => None,
    }
}
