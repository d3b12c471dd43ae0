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
    store::Duty,
};

/// After this long, no further step is begun until the work is stored and the computer players have had their turn.
const SLICE: Duration = Duration::from_millis(500);
/// An engine gets this long for one step, since the computer players wait meanwhile.
const ENGINE_STEP: Duration = Duration::from_secs(20);
/// The lead at which the odds are e to 1, in hundredths of a pawn or piece, and of a point in Go.
const DECIDING_PAWNS: f32 = 270.0;
const DECIDING_POINTS: f32 = 800.0;

impl Server {
    /// Takes the oldest review a little further, and says whether there was one. A restart loses one slice at most.
    /// `nodes` is the work for one position in its survey.
    pub async fn review(&self, nodes: u64) -> Result<bool> {
        let Some((id, board)) = self.store.read().await?.next_review().await? else { return Ok(false) };
        // A mail server may run many a `deliver` at once.
        let Some(_alone) = self.store.lock(Duty::Review, Duration::ZERO).await? else { return Ok(false) };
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

fn advanced(mut review: Review, game: &Game, reviewer: Option<Reviewer>, nodes: u64) -> Review {
    let began = Instant::now();
    loop {
        match reviewer.as_ref().and_then(|reviewer| step_with_engine(&review, game, reviewer, nodes)) {
            Some(stepped) => review = stepped,
            None => review.step(game, &mut Judge { bot: games::bot(game.kind()), nodes, seed: 0, adviser: None }),
        }
        if review.is_done() || began.elapsed() >= SLICE {
            return review;
        }
    }
}

/// `None` unless the engine answers throughout. Its chances and the bot's differ, so comparing one with the other
/// could invent a turning point.
fn step_with_engine(review: &Review, game: &Game, reviewer: &Reviewer, nodes: u64) -> Option<Review> {
    let deciding = if matches!(game.format(), Format::Sgf(_)) { DECIDING_POINTS } else { DECIDING_PAWNS };
    let (began, mut review, mut has_failed, mut was_asked) = (Instant::now(), review.clone(), false, false);
    let mut adviser = |position: &Game, time| {
        let may_ask = !has_failed && began.elapsed() < ENGINE_STEP;
        let advice = may_ask.then(|| advice(reviewer.analyse(position, time).ok()?, deciding)).flatten();
        (has_failed, was_asked) = (advice.is_none(), true);
        advice
    };
    review.step(game, &mut Judge { bot: games::bot(game.kind()), nodes, seed: 0, adviser: Some(&mut adviser) });
    if was_asked {
        review.engine = Some(reviewer.name().into());
    }
    (!has_failed).then_some(review)
}

fn advice(Analysis { line, score }: Analysis, deciding: f32) -> Option<Advice> {
    let chances = score.map(|score| match score {
        Score::Hundredths(lead) => sigmoid(lead as f32 / deciding),
        Score::MateIn(moves) => f32::from(moves > 0),
    });
    Some(Advice { best: line.into_iter().next()?, chances })
}
