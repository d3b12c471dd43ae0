//! A review's chart, in the reader's style.

use anyhow::Result;
use serde::Serialize;

use super::{Outgoing, pictures::InlinePicture, plain};
use crate::{
    domain::{player::Style, review::Chart},
    render,
    text::width::paragraph,
};

#[derive(Serialize)]
pub struct Plot {
    caption: String,
    text: String,
    pub picture: Option<InlinePicture>,
}

impl Plot {
    /// With a `cid`, it has a picture.
    pub fn of(chart: &Chart, letter: &Outgoing, cid: Option<String>) -> Result<Self> {
        let language = letter.language();
        let word = |phrase| language.word_for(phrase, letter.notice.handle.as_deref());
        let spoken = render::chart_spoken(chart);
        let sentences = spoken.iter().map(word).collect::<Result<Vec<_>>>()?;
        Ok(Self {
            caption: word(&chart.caption)?,
            text: match letter.notice.style {
                Style::Spoken => plain::prose(&sentences.join("\n"), language),
                _ => render::chart_text(chart),
            },
            picture: cid.map(|cid| {
                let render::Picture { png, width, height } = render::chart_picture(chart);
                InlinePicture { cid, alt: paragraph(&sentences), width, height, footnotes: Vec::new(), png }
            }),
        })
    }
}
