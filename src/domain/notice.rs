//! What a letter has to say, as data. A service queues a notice in its transaction, and `letter/` words it later.

use serde::{Deserialize, Serialize};

use crate::{
    domain::{
        board::{BoardId, Version},
        competition::Report,
        player::{PlayerId, Style},
        review::Chart,
        token::Token,
    },
    rules::Diagram,
    text::phrase::Phrase,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Notice {
    pub handle: Option<String>,
    /// The name that the recipient chose with `set name`.
    pub name: Option<String>,
    pub style: Style,
    /// The code of the reader's language, if it is not left to the club.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    pub is_answer: bool,
    /// The `Message-ID` of the mail that it answers.
    pub in_reply_to: Option<String>,
    pub sections: Vec<Section>,
}

/// The value of `X-Turnpost-Event`. A letter of several sections takes the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoticeKind {
    #[default]
    Info,
    Chat,
    Reminder,
    Refusal,
    Receipt,
    Turn,
    Invitation,
    GameOver,
    Confirm,
}

/// One matter in a letter. Its parts are printed in this order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Section {
    pub event: NoticeKind,
    /// For the subject of a letter that is not about one board.
    pub title: Option<Phrase>,
    /// What happened.
    pub news: Vec<Phrase>,
    pub comments: Vec<Comment>,
    /// It opens a review.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chart: Option<Chart>,
    pub board: Option<View>,
    /// The heading, then the rows. Each is a phrase whose cells are parted by `|`. A row of one cell is a subheading.
    pub table: Vec<Phrase>,
    /// A tournament's crosstable or bracket.
    pub standings: Option<Report>,
    /// The boards in the table, each with its position.
    pub listed: Vec<(BoardId, Version)>,
    /// A help topic.
    pub page: Option<String>,
    /// What to send next.
    pub next: Vec<Phrase>,
    /// One-word answers that deserve a button.
    pub choices: Vec<String>,
    pub file: Option<File>,
    /// The tournament or ladder that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tournament: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comment {
    /// A handle. `None` is the operator.
    pub from: Option<String>,
    pub text: String,
}

/// A board as one reader sees it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct View {
    pub id: BoardId,
    /// The position that a reply answers; `None` when an earlier one is shown.
    pub version: Option<Version>,
    pub game: String,
    pub title: String,
    pub number: i64,
    pub handles_by_seat: Vec<String>,
    pub handles_by_side: Vec<String>,
    pub diagram: Diagram,
    /// Release 0.1.0 queued none.
    #[serde(default)]
    pub sheet: ScoreSheet,
    pub plies: usize,
    pub last_move: Option<String>,
    pub to_move: Option<String>,
    pub result: Option<String>,
    /// Whose turn it is, or how the game ended.
    pub status: Vec<Phrase>,
    /// What the reader can do now.
    pub guidance: Vec<Phrase>,
    /// The moves to link to.
    pub moves: Vec<String>,
    pub with_rules: bool,
    /// The player whose view it is, if they are asked to move or to accept. It is known only until the letter is queued.
    #[serde(skip)]
    pub asks: Option<PlayerId>,
    /// For the link to the board to tap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub play: Option<Token>,
}

/// How the position that is shown came about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ScoreSheet {
    /// The latest moves, oldest first, such as `1. e4 c5`.
    pub entries: Vec<String>,
    pub is_numbered: bool,
    pub fen: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub mime: String,
    pub text: String,
}

impl NoticeKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Chat => "chat",
            Self::Reminder => "reminder",
            Self::Refusal => "refusal",
            Self::Receipt => "receipt",
            Self::Turn => "turn",
            Self::Invitation => "invitation",
            Self::GameOver => "game-over",
            Self::Confirm => "confirm",
        }
    }
}

impl Section {
    pub fn new(event: NoticeKind, news: Phrase) -> Self {
        Self { event, news: vec![news], ..Self::default() }
    }

    pub fn info(title: Phrase, news: Phrase) -> Self {
        Self { title: Some(title), ..Self::new(NoticeKind::Info, news) }
    }

    /// A table with no rows is left out.
    pub fn set_table(&mut self, heading: Phrase, rows: Vec<Phrase>) {
        self.table = if rows.is_empty() { rows } else { std::iter::once(heading).chain(rows).collect() };
    }
}

impl Notice {
    pub fn event(&self) -> NoticeKind {
        self.sections.iter().map(|section| section.event).max().unwrap_or_default()
    }

    pub fn boards(&self) -> impl Iterator<Item = &View> {
        self.sections.iter().filter_map(|section| section.board.as_ref())
    }

    /// The positions in which it may be the reader's only word that they are to move: its turns, or a digest's list.
    pub fn turns(&self) -> Vec<(BoardId, Version)> {
        let turns = self.sections.iter().filter(|section| section.event == NoticeKind::Turn);
        let shown =
            turns.filter_map(|section| section.board.as_ref()).filter_map(|view| Some((view.id, view.version?)));
        let listed = self.sections.iter().filter(|_| !self.is_answer).flat_map(|section| &section.listed);
        shown.chain(listed.copied()).collect()
    }

    /// Whether a section's board gets a picture in style `rich`, as its last showing does. An answer about several
    /// boards has none, since anyone may ask for one, and often.
    pub fn has_picture_at(&self, index: usize) -> bool {
        let mut ids = self.sections[index..].iter().map(|section| section.board.as_ref().map(|view| view.id));
        let is_last_showing = ids.next().flatten().is_some_and(|id| ids.all(|later| later != Some(id)));
        is_last_showing && (!self.is_answer || self.board().is_some())
    }

    /// Whether it holds a review, and is about no other board.
    pub fn is_review(&self) -> bool {
        self.sections.iter().any(|section| section.chart.is_some()) && self.board().is_some()
    }

    /// The tournament or ladder, if the letter is about exactly one.
    pub fn tournament(&self) -> Option<&str> {
        let mut names = self.sections.iter().filter_map(|section| section.tournament.as_deref());
        names.next().filter(|&first| names.all(|other| other == first))
    }

    /// The board, if the letter is about exactly one.
    pub fn board(&self) -> Option<&View> {
        self.boards().last().filter(|last| self.boards().all(|view| view.id == last.id))
    }
}
