//! Writes the answer to a mail: what was done, what was refused, and what it asks.

use anyhow::Result;

use super::handler::Handler;
use crate::{
    club::{NotDone, Refusable, Refusal, Shows, refuse},
    domain::{
        board::BoardId,
        notice::{NoticeKind, Section},
        question::Question,
    },
    text::phrase::{Phrase, say},
};

impl Handler<'_, '_> {
    pub fn tell(&mut self, title: Phrase, news: Phrase) {
        self.club.drafts.answer.add(Section::info(title, news), None);
    }

    /// Adds a section, with a board if there is one that the sender may see.
    pub async fn present(
        &mut self,
        mut section: Section,
        board: Option<BoardId>,
        mut question: Option<Question>,
    ) -> Result<()> {
        if let Some(id) = board {
            let board = self.club.db.board(id).await?;
            let seat = self.seat_at(&board);
            if board.is_visible_to(seat) {
                let offer = self.club.show(&mut section, &board, seat);
                if let Some(view) =
                    section.board.as_mut().filter(|_| question.as_ref().is_some_and(Question::holds_something))
                {
                    view.guidance.clear();
                    view.moves.clear();
                }
                question = question.or(offer);
            }
        }
        if question.as_ref().is_some_and(Question::takes_yes) {
            section.choices = vec!["yes".into(), "no".into()];
        }
        self.club.drafts.answer.add(section, question);
        Ok(())
    }

    pub fn require_no_question_yet(&self) -> Refusable {
        match &self.club.drafts.answer.question {
            Some(question) if question.holds_something() => refuse(say!(one_question_per_mail)),
            _ => Ok(()),
        }
    }

    pub async fn ask(&mut self, section: Section, board: Option<BoardId>, question: Question) -> Refusable {
        self.require_no_question_yet()?;
        Ok(self.present(Section { event: NoticeKind::Confirm, ..section }, board, Some(question)).await?)
    }

    /// Puts any refusal into the answer. `usual` is the board that the command was about.
    pub async fn report(&mut self, outcome: Refusable, usual: Option<BoardId>) -> Result<()> {
        self.report_with(outcome, usual, None, Vec::new()).await
    }

    /// As [`Self::report`], with something to say before and after the reason.
    pub async fn report_with(
        &mut self,
        outcome: Refusable,
        usual: Option<BoardId>,
        before: Option<Phrase>,
        after: Vec<Phrase>,
    ) -> Result<()> {
        let Refusal { why, question, shows, is_only_asking, .. } = match outcome {
            Ok(()) => return Ok(()),
            Err(NotDone::Fault(fault)) => return Err(fault),
            Err(NotDone::Refused(refusal)) => *refusal,
        };
        tracing::info!(why = %why.name, "refused");
        let board = match shows {
            Shows::Usual => usual,
            Shows::Board(id) => Some(id),
            Shows::Nothing => None,
        };
        let news = before.into_iter().chain([why]).chain(after).collect();
        let event = if is_only_asking { NoticeKind::Confirm } else { NoticeKind::Refusal };
        self.present(Section { event, news, ..Section::default() }, board, question).await
    }

    /// Adds to the opening of the answer. It makes an answer of its own where there would have been none yet.
    pub async fn remark(&mut self, remarks: Vec<Phrase>, board: Option<BoardId>, event: NoticeKind) -> Result<()> {
        match self.club.drafts.answer.sections.first_mut() {
            _ if remarks.is_empty() => {}
            Some(first) => first.news.extend(remarks),
            None => self.present(Section { event, news: remarks, ..Section::default() }, board, None).await?,
        }
        Ok(())
    }
}
