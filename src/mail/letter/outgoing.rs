//! All that goes into one mail.

use crate::{
    config::Config,
    domain::{
        address::Address,
        ids::LetterId,
        key::Key,
        notice::{Notice, View},
        time::WallTime,
    },
    text::Language,
};

/// A letter that is ready to be worded. Wording it twice gives the same `Message-ID`, `Date` and text.
pub struct Outgoing<'a> {
    pub config: &'a Config,
    pub notice: &'a Notice,
    pub to: &'a Address,
    pub id: LetterId,
    pub key: &'a Key,
    pub date: WallTime,
}

impl Outgoing<'_> {
    /// The address of the board to tap, if the letter has one for this board.
    pub(super) fn play_url(&self, view: &View) -> Option<String> {
        Some(self.config.web.as_ref()?.url.clone() + &view.play.as_ref()?.path())
    }
}

impl Outgoing<'_> {
    pub fn language(&self) -> Language {
        self.config.language_for(self.notice.language.as_deref())
    }
}
