//! From a notice to the bytes of a mail. All the wording is in `templates/`.

mod links;
mod markdown;
mod mime;
mod outgoing;
mod page;
mod pictures;
mod plain;
mod position;

use anyhow::Result;

pub use self::mime::is_own_letter;
pub use self::outgoing::Outgoing;
use self::{links::Links, page::Page};
use crate::{
    domain::player::Style,
    text::{Language, phrase::say},
};

/// For each picture. A letter that would be larger, as one with a long comment can be, goes as plain text.
const RICH_BYTES: usize = 60_000;

pub struct Composed {
    pub raw: Vec<u8>,
    /// The text part, by which we know our own words in a reply.
    pub text: String,
}

impl Outgoing<'_> {
    pub fn compose(&self) -> Result<Composed> {
        let is_rich = self.notice.style == Style::Rich;
        let composed = self.compose_as(is_rich)?;
        let pictures = (0..self.notice.sections.len()).filter(|&index| self.notice.has_picture_at(index)).count();
        if is_rich && composed.raw.len() > RICH_BYTES * pictures.max(1) { self.compose_as(false) } else { Ok(composed) }
    }

    fn compose_as(&self, is_rich: bool) -> Result<Composed> {
        let (subject, language) = (self.subject()?, self.language());
        let links = Links::new(self.config, self.key, &subject);
        let page = Page::lay_out(self, &subject, is_rich.then_some(&links))?;
        let text = plain::disarm(&language.render("letter.txt", &page)?, self.notice, language);
        let html = is_rich.then(|| language.render("letter.html", &page)).transpose()?;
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
