//! The letters that a piece of work gives rise to: one for each recipient and board, and one answer to the sender.

use crate::{
    domain::{
        address::Address,
        board::BoardId,
        limits,
        notice::{NoticeKind, Section},
        player::{Player, PlayerId},
        question::Question,
    },
    text::{Language, phrase::Phrase},
};

#[derive(Clone, Default)]
pub struct Drafts {
    /// Whatever is told to this player goes into the answer.
    pub answering: Option<PlayerId>,
    pub answer: Draft,
    pub(super) others: Vec<(Envelope, Draft)>,
}

#[derive(Clone, Default)]
pub struct Draft {
    pub sections: Vec<Section>,
    pub question: Option<Question>,
    /// For a reader who has no language of their own yet.
    pub language: Option<Language>,
}

#[derive(Clone)]
pub struct Envelope {
    pub address: Address,
    pub player: Option<Player>,
    pub purpose: Purpose,
    pub in_reply_to: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    News,
    Answer,
    AnswerToUnproved,
    Farewell,
}

impl Envelope {
    /// `None` if the player cannot be reached.
    pub fn to(player: &Player, purpose: Purpose) -> Option<Self> {
        let address = player.address.clone().filter(|_| !player.banned)?;
        Some(Self { address, player: Some(player.clone()), purpose, in_reply_to: None })
    }
}

impl Draft {
    /// Two pieces of news about one board share a section, and show only its latest position.
    pub fn add(&mut self, section: Section, question: Option<Question>) {
        if !self.question.as_ref().is_some_and(Question::holds_something) {
            self.question = question.or(self.question.take());
        }
        if let Some(last) = self.sections.last_mut().filter(|last| last.board.is_none() && last.tournament.is_some()) {
            // Advice that two sections give stands once, at the end.
            last.next.retain(|advice| !section.next.contains(advice));
        }
        let present =
            |section: &Section| section.board.as_ref().filter(|view| view.version.is_some()).map(|view| view.id);
        let is_plain = |section: &Section| section.event != NoticeKind::Info || section.title.is_none();
        match self.sections.last_mut() {
            Some(last) if present(last).is_some() && present(last) == present(&section) && is_plain(last) => {
                let Section { event, mut news, mut comments, board, .. } = std::mem::replace(last, section);
                news.append(&mut last.news);
                comments.append(&mut last.comments);
                (last.event, last.news, last.comments) = (event.max(last.event), news, comments);
                if let Some((earlier, view)) = board.zip(last.board.as_mut()) {
                    view.with_rules |= earlier.with_rules;
                }
            }
            _ => self.sections.push(section),
        }
    }

    /// Whether it has grown past what a mail program shows whole.
    pub fn is_too_long(&self) -> bool {
        let count = |measure: fn(&Section) -> usize| self.sections.iter().map(measure).sum::<usize>();
        count(|section| section.table.len()) > limits::ROWS_PER_MAIL
            || count(|section| section.board.iter().len()) > limits::BOARDS_SHOWN_PER_MAIL
            || count(|section| section.page.iter().len()) > limits::HELP_PAGES_PER_MAIL
    }

    fn board(&self) -> Option<BoardId> {
        self.sections.first()?.board.as_ref().map(|view| view.id)
    }
}

impl Drafts {
    /// Someone whom we cannot reach is not told.
    pub fn tell(&mut self, player: &Player, section: Section, question: Option<Question>, purpose: Purpose) {
        if self.answering == Some(player.id) {
            return self.answer.add(section, question);
        }
        if let Some(envelope) = Envelope::to(player, purpose) {
            self.write(envelope, section, question);
        }
    }

    /// Adds a sentence under a board, in the letter that this work has written to a player about it.
    pub fn add_under_board(&mut self, player: PlayerId, board: BoardId, sentence: Phrase) {
        let is_theirs = |envelope: &Envelope| envelope.player.as_ref().is_some_and(|reader| reader.id == player);
        let answer = (self.answering == Some(player)).then_some(&mut self.answer);
        let others = self.others.iter_mut().filter(|(envelope, _)| is_theirs(envelope)).map(|(_, draft)| draft);
        let mut sections = others.chain(answer).flat_map(|draft| &mut draft.sections);
        if let Some(section) = sections.rfind(|section| section.board.as_ref().is_some_and(|view| view.id == board)) {
            section.next.push(sentence);
        }
    }

    /// Drops the letter that this work has written to a player about a board.
    pub fn take_back(&mut self, player: PlayerId, board: BoardId) {
        self.others.retain(|(envelope, draft)| {
            draft.board() != Some(board) || envelope.player.as_ref().is_none_or(|reader| reader.id != player)
        });
    }

    pub fn write(&mut self, envelope: Envelope, section: Section, question: Option<Question>) {
        let board = section.board.as_ref().map(|view| view.id);
        let same = |(other, draft): &&mut (Envelope, Draft)| {
            other.address == envelope.address && board.is_some() && draft.board() == board
        };
        match self.others.iter_mut().find(same) {
            Some((_, draft)) => draft.add(section, question),
            None => self.others.push((envelope, Draft { sections: vec![section], question, language: None })),
        }
    }
}
