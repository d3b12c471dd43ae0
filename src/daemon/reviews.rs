//! Works on reviews when the computer players have nothing to do: on a blocking thread, with no transaction open.

use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::task::spawn_blocking;
use tracing::Instrument;

use super::{Server, survived};
use crate::{
    domain::ids::{BoardId, ReviewId},
    engines::{Analysis, Reviewer, Score},
    games,
    rules::{Format, Game, Viewer},
    search::{
        review::{Advice, Judge, Review},
        sigmoid,
    },
};

/// After this long, no further step is begun until the work is stored and the computer players have had their turn.
const SLICE: Duration = Duration::from_millis(500);
/// The lead at which the odds are e to 1, in hundredths of a pawn or piece, and of a point in Go.
const DECIDING_PAWNS: f32 = 270.0;
const DECIDING_POINTS: f32 = 800.0;

impl Server {
    /// Takes the oldest review a little further, and says whether there was one. A restart loses one slice at most.
    /// `nodes` is the work for one position in its survey.
    pub async fn review(&self, nodes: u64) -> Result<bool> {
        let Some((id, board)) = self.store.read().await?.next_review().await? else { return Ok(false) };
        let slice = survived(self.review_a_slice(id, board, nodes)).instrument(tracing::info_span!("review", %board));
        if let Err(fault) = slice.await? {
            tracing::error!(%board, "a review failed; `turnpost verify` may say why: {fault:#}");
            self.transact(async |club| club.give_up_review(id, board).await).await?;
        }
        self.signals.send.notify_one();
        Ok(true)
    }

    async fn review_a_slice(&self, id: ReviewId, board: BoardId, nodes: u64) -> Result<()> {
        let mut db = self.store.read().await?;
        let Some((_, review)) = db.review_of(board).await? else { return Ok(()) };
        let game = db.board(board).await?.observe(Viewer::Public).into_owned();
        drop(db);
        let reviewer = self.engines.reviewer(&game);
        let review = spawn_blocking(move || advanced(review, &game, reviewer, nodes)).await?;
        self.transact(async |club| club.save_review(id, board, &review).await).await
    }
}

fn advanced(mut review: Review, game: &Game, mut reviewer: Option<Reviewer>, nodes: u64) -> Review {
    let (began, mut engine) = (Instant::now(), review.engine.take());
    let deciding = if matches!(game.format(), Format::Sgf(_)) { DECIDING_POINTS } else { DECIDING_PAWNS };
    let mut adviser = |position: &Game, time| {
        let reviewer = reviewer.as_mut()?;
        let advice = advice(reviewer.analyse(position, time).ok()?, deciding)?;
        engine = Some(reviewer.name().into());
        Some(advice)
    };
    let mut judge = Judge { bot: games::bot(game.kind()), nodes, seed: 0, adviser: Some(&mut adviser) };
    loop {
        review.step(game, &mut judge);
        if review.is_done() || began.elapsed() >= SLICE {
            review.engine = engine;
            return review;
        }
    }
}

fn advice(Analysis { line, score }: Analysis, deciding: f32) -> Option<Advice> {
    let chances = score.map(|score| match score {
        Score::Hundredths(lead) => sigmoid(lead as f32 / deciding),
        Score::MateIn(moves) => f32::from(moves > 0),
    });
    Some(Advice { best: line.into_iter().next()?, chances })
}
