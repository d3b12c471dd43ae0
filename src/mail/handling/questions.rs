//! Holding commands that lack proof, and acting on the `yes` or `no` that answers a letter's question.

use std::collections::HashSet;

use anyhow::Result;

use super::{
    handler::{Effect, Handler, Target},
    orders::Proof,
};
use crate::{
    club::{Refusable, Seen, refuse},
    domain::{
        board::BoardId,
        handle::may_be_handle,
        limits,
        notice::{NoticeKind, Section},
        question::{Held, HeldLine, Question},
    },
    mail::command::{self, Context},
    store::Letter,
    text::{Language, phrase::say},
};

impl Handler<'_, '_> {
    pub async fn ask_to_confirm(&mut self, mut held: Held) -> Refusable {
        let Some(first) = held.lines.first() else { return Ok(()) };
        let board = first.position.map(|(board, _)| board);
        let board = board.filter(|_| held.lines.iter().all(|line| line.position.map(|(board, _)| board) == board));
        let sender = &self.state.sender;
        (held.alias, held.answering) = (sender.alias(), sender.letter.as_ref().map(|letter| letter.id));
        held.comment = self.state.comment.take();
        let lines: Vec<_> = held.lines.iter().map(|line| &line.text).collect();
        // The comment is not shown, since a forger could have us send any words to any address that way.
        let mut section = Section::new(
            NoticeKind::Confirm,
            say!(held, lines, alias = held.alias, has_comment = held.comment.is_some()),
        );
        if sender.answers_lost_letter {
            section.news.insert(0, say!(key_unknown));
        }
        section.next.push(say!(held_next));
        self.ask(section, board, Question::Held(held)).await
    }

    /// Uses up the question of the letter replied to, if it asked one that only `yes` or `no` can answer.
    pub async fn take_question(&mut self) -> Refusable<Option<Question>> {
        let Some(Letter { id, question, created_at, .. }) = &mut self.state.sender.letter else { return Ok(None) };
        if !question.as_ref().is_some_and(Question::holds_something) {
            return Ok(None);
        }
        if self.club.now - *created_at > limits::QUESTION_LIFE {
            return refuse(say!(question_expired, days = limits::QUESTION_LIFE.num_days()));
        }
        self.club.db.close_question(*id).await?;
        Ok(question.take())
    }

    pub async fn answer_question(
        &mut self,
        question: Question,
        yes: bool,
        board: Option<BoardId>,
    ) -> Refusable<Effect> {
        match question {
            _ if !yes => {
                self.present(Section::info(say!(title_dropped), say!(dropped)), board, None).await?;
                Ok(Effect::Idle)
            }
            // Each line adds its own effect.
            Question::Held(held) => Box::pin(self.release(held)).await.map(|()| Effect::Idle),
            Question::Password(new) => self.set_password(new, false).await,
            Question::Join { player, keep } => self.join(player, keep).await,
            Question::Signoff => self.sign_off().await,
            Question::Stop => self.end_mail().await,
            Question::Offer { .. }
            | Question::Which { .. }
            | Question::Game { .. }
            | Question::Tournament { .. }
            | Question::Ladder { .. } => refuse(say!(nothing_to_answer)),
        }
    }

    /// Carries out what was held.
    async fn release(&mut self, held: Held) -> Refusable {
        self.state.add_to_comment(held.comment);
        self.state.is_releasing = true;
        if let Some(earlier) = held.answering {
            let question = self.club.db.letter(earlier).await?.and_then(|letter| letter.question);
            if let Some(letter) = &mut self.state.sender.letter {
                (letter.id, letter.question) = (earlier, question);
            }
        }
        for line in &held.lines {
            let board = line.position.map(|(board, _)| board);
            let outcome = self.run_held(line).await;
            if held.lines.len() == 1 {
                outcome.map_err(|not_done| not_done.showing(board))?;
            } else {
                let before = say!(command_refused, line = command::safe_to_repeat(&line.text, None));
                self.report_with(outcome, board, Some(before), Vec::new()).await?;
            }
        }
        if let Some(alias) = held.alias.filter(|_| !self.state.erased) {
            let actor = self.actor().await?;
            self.club.invite_alias(&actor, &alias).await?;
        }
        Ok(())
    }

    /// A held line had no login, so whoever it named is taken for a player even if they have since left.
    pub async fn handles_in_held(&mut self, line: &str) -> Result<HashSet<String>> {
        let (named, others): (Vec<_>, Vec<_>) =
            command::possible_handles(line).into_iter().partition(|word| may_be_handle(word));
        let mut handles = self.handles_among(others).await?;
        handles.extend(named);
        Ok(handles)
    }

    /// Runs a line at the position at which it was given.
    async fn run_held(&mut self, HeldLine { text, position, offer }: &HeldLine) -> Refusable {
        if let Some((letter, &(by, kind))) = self.state.sender.letter.as_mut().zip(offer.as_ref()) {
            letter.question = Some(Question::Offer { by, kind });
        }
        let board = match position {
            Some((id, _)) => Some(self.load(*id).await?),
            None => None,
        };
        let handles = self.handles_in_held(text).await?;
        let game = board.as_ref().map(|board| board.observe(self.seat_at(board)));
        let context =
            Context { game: game.as_deref(), handles: &handles, among_banter: false, language: Language::english() };
        let order = command::read_line(text, context).map_err(|_| say!(not_understood))?;
        let seen = position.map_or(Seen::Nothing, |(_, version)| Seen::At(version));
        match &board {
            Some(board)
                if if order.is_move() { seen } else { self.seen_after_own_move(board, seen) }.is_stale(board) =>
            {
                refuse(if self.was_answered_at_once(board) {
                    say!(answered_at_once)
                } else {
                    say!(stale, typed = text)
                })
            }
            _ => self.whole_or_nothing(&order, Target { board: position.map(|(id, _)| id), seen }, Proof::Proved).await,
        }
    }
}
