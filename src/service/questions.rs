//! Asking the sender something, and acting on their `yes` or `no`.

use anyhow::Result;

use super::{
    Attempt, Refusal, Visit,
    orders::{Footing, Scene},
    refuse,
    sender::Seen,
};
use crate::{
    board::Board,
    command::{self, Context},
    limits,
    notice::{Event, Section},
    phrase::{Phrase, say},
    question::{Held, HeldLine, Question},
    rules::Doubt,
    store::Letter,
};

impl Visit<'_> {
    /// Adds a section to the answer, with the board in focus if the sender may see it.
    pub(super) async fn present(&mut self, mut section: Section, mut question: Option<Question>) -> Result<()> {
        if let Some(id) = self.focus {
            let board = self.desk.db.board(id).await?;
            let seat = self.my_seat(&board);
            if board.is_visible_to(seat) {
                let offer = self.desk.show(&mut section, &board, seat);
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
        self.desk.post.answer.add(section, question);
        Ok(())
    }

    pub(super) fn require_no_question_yet(&self) -> Attempt {
        match &self.desk.post.answer.question {
            Some(question) if question.holds_something() => refuse(say!(one_question_per_mail)),
            _ => Ok(()),
        }
    }

    pub(super) async fn ask(&mut self, section: Section, question: Question) -> Attempt {
        self.require_no_question_yet()?;
        Ok(self.present(Section { event: Event::Confirm, ..section }, Some(question)).await?)
    }

    pub(super) async fn ask_to_confirm(&mut self, mut held: Held) -> Attempt {
        let Some(first) = held.lines.first() else { return Ok(()) };
        let board = first.position.map(|(board, _)| board);
        self.focus = board.filter(|_| held.lines.iter().all(|line| line.position.map(|(board, _)| board) == board));
        held.comment = self.comment.take();
        held.alias = self.sender.is_alias.then(|| self.sender.from.clone());
        held.answering = self.sender.letter.as_ref().map(|letter| letter.id);
        let lines: Vec<_> = held.lines.iter().map(|line| &line.text).collect();
        // The comment is not shown, since a forger could have us send any words to any address that way.
        let mut section =
            Section::new(Event::Confirm, say!(held, lines, alias = held.alias, has_comment = held.comment.is_some()));
        if self.sender.answers_lost_letter {
            section.news.insert(0, say!(key_unknown));
        }
        section.next.push(say!(held_next));
        self.ask(section, Question::Held(held)).await
    }

    /// Asks about the one move that the sender may have meant, and spells it out.
    pub(super) fn doubt_move(&self, board: &Board, typed: &str, notation: &str, doubt: Doubt) -> Refusal {
        let spelt = board.game.spelling(notation);
        let why = match doubt {
            Doubt::Label => say!(move_mislabelled, typed, spelt, next = board.game.next_label()),
            Doubt::Notation => say!(move_in_other_notation, typed, spelt),
            Doubt::Context => say!(move_in_sentence, notation, spelt),
        };
        self.offer_move(board, notation, why)
    }

    /// A refusal to which `yes` plays this move.
    pub(super) fn offer_move(&self, board: &Board, notation: &str, why: Phrase) -> Refusal {
        if self.require_no_question_yet().is_err() {
            return Refusal { why: say!(one_question_per_mail), question: None };
        }
        let lines = vec![HeldLine { text: notation.into(), position: Some((board.id, board.version)), offer: None }];
        let alias = self.sender.is_alias.then(|| self.sender.from.clone());
        Refusal { why, question: Some(Question::Held(Held { lines, alias, ..Held::default() })) }
    }

    /// A refusal that `yes` cannot answer.
    pub(super) fn ask_which(&self, board: &Board, why: Phrase) -> Refusal {
        let offer = self.my_seat(board).and_then(|seat| board.offer_to(seat)).map(|offer| (offer.by, offer.wish));
        Refusal { why, question: Some(Question::Which { offer }) }
    }

    /// What the letter replied to asked, if it can be answered by accepting or declining.
    pub(super) fn letter_question(&self) -> Option<Question> {
        match self.sender.letter.as_ref()?.question.clone()? {
            Question::Which { offer } => offer.map(|(by, wish)| Question::Offer { by, wish }),
            question => Some(question),
        }
    }

    /// Uses up the question of the letter replied to, if it asked one that only `yes` or `no` can answer.
    pub(super) async fn take_question(&mut self) -> Attempt<Option<Question>> {
        let Some(Letter { id, question: Some(question), created_at, .. }) = self.sender.letter.clone() else {
            return Ok(None);
        };
        if !question.holds_something() {
            return Ok(None);
        }
        if self.desk.now - created_at > limits::QUESTION_LIFE {
            return refuse(say!(question_expired, days = limits::QUESTION_LIFE.num_days()));
        }
        self.desk.db.close_question(id).await?;
        if let Some(letter) = &mut self.sender.letter {
            letter.question = None;
        }
        Ok(Some(question))
    }

    pub(super) async fn answer_question(&mut self, question: Question, yes: bool) -> Attempt {
        match question {
            _ if !yes => Ok(self.present(Section::info(say!(title_dropped), say!(dropped)), None).await?),
            Question::Held(held) => Box::pin(self.release(held)).await,
            Question::Password(new) => self.set_password(new, false).await,
            Question::Join { player, keep } => self.join(player, keep).await,
            Question::Signoff => self.sign_off().await,
            Question::Stop => self.end_mail().await,
            Question::Offer { .. } | Question::Which { .. } => refuse(say!(nothing_to_answer)),
        }
    }

    /// Carries out what was held, each line at the position at which it was given.
    async fn release(&mut self, held: Held) -> Attempt {
        self.add_to_comment(held.comment);
        if let Some(earlier) = held.answering {
            let question = self.desk.db.letter(earlier).await?.and_then(|letter| letter.question);
            if let Some(letter) = &mut self.sender.letter {
                (letter.id, letter.question) = (earlier, question);
            }
        }
        let only_line = held.lines.len() == 1;
        for HeldLine { text, position, offer } in held.lines {
            if let Some((letter, (by, wish))) = self.sender.letter.as_mut().zip(offer) {
                letter.question = Some(Question::Offer { by, wish });
            }
            let board = match position {
                Some((id, _)) => Some(self.open(id).await?),
                None => None,
            };
            // A held line had no login, so whoever it named is taken for a player even if they have since left.
            let (named, others) =
                command::possible_handles(&text).into_iter().partition(|word| command::may_be_handle(word));
            let mut handles = self.handles_among(others).await?;
            handles.extend::<Vec<_>>(named);
            let context =
                Context { game: board.as_ref().map(|board| &board.game), handles: &handles, among_banter: false };
            let order = command::read_line(&text, context).map_err(|_| say!(not_understood))?;
            let seen = position.map_or(Seen::Nothing, |(_, version)| Seen::At(version));
            let outcome = match &board {
                Some(board) if self.is_stale(board, seen, order.is_move()) => {
                    refuse(self.why_stale(board, Some(&text)))
                }
                _ => {
                    self.whole_or_nothing(&order, Scene { board: position.map(|(id, _)| id), seen }, Footing::Proved)
                        .await
                }
            };
            if only_line {
                outcome?;
            } else {
                let line = command::safe_to_repeat(&text, board.as_ref().map(|board| &board.game));
                self.report_with(outcome, Some(say!(command_refused, line)), Vec::new()).await?;
            }
        }
        match held.alias {
            Some(alias) if !self.progress.erased => Ok(self.invite_alias(&alias).await?),
            _ => Ok(()),
        }
    }
}
