//! `outbound.receipts = "auto"`: on a busy day the quota is spent on turn mails, and not on plain receipts.

use anyhow::Result;
use chrono::TimeDelta;

use super::{
    drafts::{Draft, Envelope, Purpose},
    transaction::Club,
};
use crate::{
    config::{Quota, Receipts},
    domain::player::Player,
    text::phrase::say,
};

/// The day's pace is judged by this many of the latest hours.
const PACE_HOURS: u32 = 3;

impl Club<'_> {
    /// Whether to leave out a receipt that would tell this player nothing new.
    pub(super) async fn saves_a_receipt(&mut self, player: &Player) -> Result<bool> {
        let Some(per_day) = self.config.quota.per_day.filter(|_| self.config.receipts == Receipts::Auto) else {
            return Ok(false);
        };
        // After an outage many moves are handled before the first letter leaves.
        let in_line = self.db.letters_in_line(per_day).await?;
        let (today, _) = self.db.sends_since(self.now - TimeDelta::days(1), self.now).await?;
        let (lately, _) = self.db.sends_since(self.now - TimeDelta::hours(PACE_HOURS.into()), self.now).await?;
        let saves = runs_low(per_day, today + in_line, lately + in_line);
        if saves {
            self.db.owe_receipts_note(player.id).await?;
        }
        Ok(saves)
    }

    /// Tells a player once why a receipt did not come. It goes with their next board, so that it costs no mail.
    pub(super) async fn explain_missing_receipts(&mut self, envelope: &Envelope, draft: &mut Draft) -> Result<()> {
        if self.config.receipts == Receipts::Auto
            && envelope.purpose != Purpose::AnswerToUnproved
            && let Some(player) = &envelope.player
            && let Some(section) = draft.sections.iter_mut().rfind(|section| section.board.is_some())
            && self.db.take_receipts_note(player.id).await?
        {
            section.next.push(say!(receipts_left_out));
        }
        Ok(())
    }
}

/// Half the quota is gone; or a fifth is, at a pace that would reach the reserve within a day.
/// Waiting for the half on every day would cap the busiest at three quarters of the quota in moves.
fn runs_low(per_day: u32, today: u32, lately: u32) -> bool {
    let is_busy = lately.saturating_mul(24 / PACE_HOURS) >= Quota::unreserved(per_day);
    today >= per_day / if is_busy { 5 } else { 2 }
}
