//! Why an operation was not done.

use crate::{
    domain::{
        board::{Board, BoardId},
        question::{Held, HeldLine, Question},
    },
    rules::Seat,
    text::phrase::Phrase,
};

pub type Refusable<T = ()> = Result<T, NotDone>;

/// A refusal is explained to whoever asked. A fault is ours, and rolls the whole transaction back.
#[derive(Debug)]
pub enum NotDone {
    Refused(Box<Refusal>),
    Fault(anyhow::Error),
}

#[derive(Debug)]
pub struct Refusal {
    pub why: Phrase,
    /// What it asks in return.
    pub question: Option<Question>,
    pub shows: Shows,
    /// The move was a wrong guess in a game of guessing, so no limit counts it.
    pub is_failed_try: bool,
    /// Nothing was wrong, and its letter only asks for a `yes`.
    pub is_only_asking: bool,
}

/// The board that goes with a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shows {
    /// The one that the request was about, if any.
    Usual,
    Board(BoardId),
    Nothing,
}

pub fn refuse<T>(why: Phrase) -> Refusable<T> {
    Err(why.into())
}

impl Refusal {
    pub fn new(why: Phrase) -> Self {
        Self { why, question: None, shows: Shows::Usual, is_failed_try: false, is_only_asking: false }
    }

    /// A refusal to which `yes` plays this move.
    pub fn offering_move(why: Phrase, board: &Board, notation: &str) -> Self {
        let lines = vec![HeldLine { text: notation.into(), position: Some((board.id, board.version)), offer: None }];
        Self { question: Some(Question::Held(Held { lines, ..Held::default() })), ..Self::new(why) }
    }

    /// A refusal that asks which of several things was meant, so that `yes` cannot answer it.
    pub fn asking_which(why: Phrase, board: &Board, seat: Seat) -> Self {
        let offer = board.offer_to(seat).map(|offer| (offer.by, offer.kind));
        Self { question: Some(Question::Which { offer }), ..Self::new(why) }
    }
}

impl NotDone {
    /// The operator is told of a refusal as of a fault, in English.
    pub fn for_the_operator(self) -> anyhow::Error {
        match self {
            Self::Refused(refusal) => anyhow::anyhow!("{}", refusal.why),
            Self::Fault(fault) => fault,
        }
    }

    /// Chooses the board to show, unless that is settled already.
    pub fn showing(mut self, board: Option<BoardId>) -> Self {
        if let Self::Refused(refusal) = &mut self
            && refusal.shows == Shows::Usual
        {
            refusal.shows = board.map_or(Shows::Nothing, Shows::Board);
        }
        self
    }
}

impl From<Phrase> for NotDone {
    fn from(why: Phrase) -> Self {
        Refusal::new(why).into()
    }
}

impl From<Refusal> for NotDone {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

impl From<anyhow::Error> for NotDone {
    fn from(fault: anyhow::Error) -> Self {
        Self::Fault(fault)
    }
}
