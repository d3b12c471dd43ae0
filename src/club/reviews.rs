//! Asking for the review of a finished game, and sending it. The server's loop does the thinking in between.

use anyhow::Result;

use super::{
    actions::require_visible,
    drafts::{Draft, Envelope, Purpose},
    refusal::{NotDone, Refusable, refuse},
    transaction::{Actor, Club},
};
use crate::{
    domain::{
        board::{Board, BoardId},
        ids::ReviewId,
        limits,
        notice::{NoticeKind, ScoreSheet, Section},
        review::Findings,
    },
    rules::Seat,
    search::review::Review,
    store::Tally,
    text::phrase::{Phrase, say},
};

impl Club<'_> {
    /// Answers with the review if it is ready, and otherwise promises it. Only one that is new counts against the limit.
    pub async fn ask_for_review(&mut self, reader: &Actor, board: &Board) -> Refusable {
        let seat = board.seat_of(reader.player.id);
        require_visible(board, seat)?;
        board.require_reviewable()?;
        let id = match self.db.review_of(board.id).await? {
            Some((_, review)) if review.is_done() => return self.answer_with_review(&review, board, seat),
            Some((id, _)) => id,
            None => {
                if self.db.count(Tally::Reviews, reader.mailbox().as_str(), self.now).await? > limits::REVIEWS_PER_DAY {
                    return refuse(say!(review_too_many, most = limits::REVIEWS_PER_DAY));
                }
                self.db.add_review(board.id, &Review::after_opening(board.table.terms.opening.len())).await?
            }
        };
        self.db.add_review_reader(id, reader.player.id).await?;
        let promise = self.about_review(say!(review_begun), board, seat);
        self.drafts.answer.add(promise, None);
        Ok(())
    }

    /// Keeps the work so far. Once it is whole, all who wait for it get it.
    pub async fn save_review(&mut self, id: ReviewId, board: BoardId, review: &Review) -> Result<()> {
        if !self.db.save_review(id, review).await? || !review.is_done() {
            return Ok(());
        }
        let board = self.db.board(board).await?;
        for reader in self.db.take_review_readers(id).await? {
            if let Some(envelope) = Envelope::to(&self.db.player(reader).await?, Purpose::News) {
                let sections = self.review_sections(review, &board, board.seat_of(reader))?;
                self.queue(envelope, Draft { sections, ..Draft::default() }).await?;
            }
        }
        Ok(())
    }

    /// Drops a review that cannot be made, so that it holds up no other. Its board may be past loading.
    pub async fn give_up_review(&mut self, id: ReviewId, board: BoardId) -> Result<()> {
        for reader in self.db.take_review_readers(id).await? {
            let (reader, section) =
                (self.db.player(reader).await?, Section::new(NoticeKind::Info, say!(review_failed)));
            self.drafts.tell(&reader, section, None, Purpose::News);
        }
        self.db.drop_review(board).await
    }

    fn answer_with_review(&mut self, review: &Review, board: &Board, seat: Option<Seat>) -> Refusable {
        let sections = self.review_sections(review, board, seat)?;
        self.drafts.answer.sections.extend(sections);
        match self.drafts.answer.is_too_long() {
            true => Err(NotDone::from(say!(answer_too_long)).showing(None)),
            false => Ok(()),
        }
    }

    /// The chart, and then each turning point with its position. If there is none, the last position stands in.
    fn review_sections(&self, review: &Review, board: &Board, seat: Option<Seat>) -> Result<Vec<Section>> {
        let Findings { summary, chart, points } = Findings::of(review, board, seat);
        let mut sections = vec![Section { chart: Some(chart), ..self.about_review(summary, board, seat) }];
        for point in points {
            let game = board.observe_after(point.ply, seat).map_err(|why| anyhow::anyhow!("{why}"))?;
            let mut section = Section { next: vec![point.advice], ..self.about_review(point.mistake, board, seat) };
            if let Some(view) = &mut section.board {
                (view.diagram, view.handles_by_side) = (game.diagram(), board.handles_by_side(&game));
                view.sheet = ScoreSheet { fen: game.fen(), ..ScoreSheet::default() };
                view.version = None;
            }
            sections[0].board = None;
            sections.push(section);
        }
        Ok(sections)
    }

    /// The reader knows how the game ended, and what can be done next.
    fn about_review(&self, news: Phrase, board: &Board, seat: Option<Seat>) -> Section {
        let mut section = Section::info(say!(title_boards), news);
        self.show(&mut section, board, seat);
        section.choices.clear();
        if let Some(view) = &mut section.board {
            (view.status, view.guidance) = Default::default();
        }
        section
    }
}
