//! The review beside a replay. A visitor sees one that a player has asked for, and cannot start one.

use anyhow::Result;
use serde::Serialize;

use crate::{
    domain::{
        board::Board,
        review::{Chart, Finding, Findings},
    },
    render,
    store::Db,
    text::phrase::Phrase,
};

#[derive(Serialize)]
pub struct ReviewCard {
    summary: Phrase,
    chart: Chart,
    chart_in_words: Vec<Phrase>,
    turning_points: Vec<Finding>,
}

impl ReviewCard {
    pub async fn of(db: &mut Db, board: &Board) -> Result<Option<Self>> {
        if board.require_reviewable().is_err() {
            return Ok(None);
        }
        Ok(db.review_of(board.id).await?.filter(|(_, review)| review.is_done()).map(|(_, review)| {
            let Findings { summary, chart, points } = Findings::of(&review, board, None);
            Self { summary, chart_in_words: render::chart_spoken(&chart), chart, turning_points: points }
        }))
    }
}
