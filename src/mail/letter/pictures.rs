//! Both players' letters about a move show the same picture, which is the dearest part of either. So it is drawn once.

use std::sync::{Mutex, PoisonError};

use chrono::TimeDelta;
use serde::Serialize;

use crate::{
    domain::{board::BoardId, notice::View, time::WallTime},
    render::{self, Captions},
    rules::Diagram,
};

/// In a backlog a round of turn mails goes before their receipts. Pictures beyond this much are drawn twice.
const MOST_BYTES: usize = 6 << 20;
/// Not every letter has a twin.
const LONGEST_WAIT: TimeDelta = TimeDelta::minutes(1);

static CACHE: Mutex<Vec<CachedPicture>> = Mutex::new(Vec::new());

#[derive(Serialize)]
pub struct InlinePicture {
    pub cid: String,
    pub alt: String,
    pub width: u32,
    pub height: u32,
    /// The captions that it cannot draw.
    pub footnotes: Vec<String>,
    #[serde(skip)]
    pub png: Vec<u8>,
}

struct CachedPicture {
    board: BoardId,
    date: WallTime,
    diagram: Diagram,
    captions: Captions,
    picture: render::Picture,
}

/// The picture for a letter of this date.
pub fn draw(view: &View, captions: &Captions, date: WallTime) -> render::Picture {
    let mut spares = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(twin) = spares
        .iter()
        .position(|spare| spare.board == view.id && spare.diagram == view.diagram && spare.captions == *captions)
    {
        return spares.swap_remove(twin).picture;
    }
    let picture = render::picture(&view.diagram, captions);
    spares.retain(|spare| (date - spare.date).abs() < LONGEST_WAIT);
    let bytes = |spare: &CachedPicture| spare.picture.png.len() + size_of_val(&*spare.diagram.pieces);
    if spares.iter().map(bytes).sum::<usize>() < MOST_BYTES {
        spares.push(CachedPicture {
            board: view.id,
            date,
            diagram: view.diagram.clone(),
            captions: captions.clone(),
            picture: picture.clone(),
        });
    }
    picture
}
