//! From a notice to the bytes of a mail. All the wording is in `templates/`.

mod chart;
mod links;
mod markdown;
mod mime;
mod move_links;
mod outgoing;
mod page;
mod pictures;
mod plain;
mod position;

use anyhow::Result;
use minijinja::{Value, value::Serde};

pub use self::mime::is_own_letter;
pub use self::outgoing::Outgoing;
use self::{links::Links, page::Page};
use crate::{
    domain::player::Style,
    text::{Language, phrase::say},
};

/// For each picture. A letter that would be larger, as one with a long comment can be, takes a smaller form.
const RICH_BYTES: usize = 60_000;

/// From the largest to the smallest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Rich,
    WithoutMoveLinks,
    Plain,
}

pub struct Composed {
    pub raw: Vec<u8>,
    /// The text part, by which we know our own words in a reply.
    pub text: String,
}

impl Outgoing<'_> {
    pub fn compose(&self) -> Result<Composed> {
        let (notice, is_review) = (self.notice, self.notice.is_review());
        let has_picture = |&index: &usize| {
            if is_review { notice.sections[index].board.is_some() } else { notice.has_picture_at(index) }
        };
        let pictured: Vec<_> = (0..notice.sections.len()).filter(has_picture).collect();
        if notice.style == Style::Rich {
            // A review has the room of one picture, and draws as text the boards that do not fit.
            let (room, fewest) = if is_review { (1, 0) } else { (pictured.len().max(1), pictured.len()) };
            let with_links = (fewest..=pictured.len()).rev().map(|count| (Form::Rich, count));
            for (form, count) in with_links.chain([(Form::WithoutMoveLinks, fewest)]) {
                let composed = self.compose_as(form, &pictured[..count])?;
                if composed.raw.len() <= RICH_BYTES * room {
                    return Ok(composed);
                }
            }
        }
        self.compose_as(Form::Plain, &pictured)
    }

    fn compose_as(&self, form: Form, pictured: &[usize]) -> Result<Composed> {
        let is_rich = form != Form::Plain;
        let (subject, language) = (self.subject()?, self.language());
        let links = Links::new(self.config, self.key, &subject);
        let mut page = Page::lay_out(self, &subject, is_rich.then_some(&links), pictured)?;
        if form == Form::WithoutMoveLinks {
            page.parts.iter_mut().for_each(|part| part.moves.clear());
        }
        let facts = Value::from(Serde(&page));
        let text = plain::disarm(&language.render("letter.txt", &facts)?, self);
        let html = is_rich.then(|| language.render("letter.html", &facts)).transpose()?;
        Ok(Composed { raw: mime::assemble(self, &links, page, &text, html)?, text })
    }

    /// It never holds anything that the sender typed, and never reads as a command. A board's is read back, so it is
    /// the same in every language.
    fn subject(&self) -> Result<String> {
        let phrase = match self.notice.board() {
            Some(view) if self.notice.style == Style::Classic => {
                say!(
                    subject_classic,
                    title = view.title,
                    number = view.number,
                    to_move = view.to_move,
                    over = view.result.is_some(),
                    players = view.handles_by_seat
                )
            }
            Some(view) => say!(subject_board, title = view.title, number = view.number, players = view.handles_by_seat),
            None => {
                let event = self.notice.event();
                let title = self
                    .notice
                    .sections
                    .iter()
                    .filter(|section| section.event == event)
                    .find_map(|section| section.title.as_ref());
                return self.language().word(&say!(subject_other, server = self.config.name, title, event));
            }
        };
        Language::english().word(&phrase)
    }
}
