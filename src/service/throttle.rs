//! The limits on mail that advances nothing. They end loops between robots and blunt floods, and never stop a move.

use std::collections::HashSet;

use anyhow::Result;

use super::{Desk, Effect, Visit, post::Post};
use crate::{
    command::{Act, Context, Misread, Request, read_line},
    notice::{Event, Section},
    phrase::say,
    store::{Substance, Tally},
};

/// Changes to one's own settings and plans are allowed this many times the hourly limit.
const HOUSEKEEPING_FACTOR: u32 = 5;
/// A robot that answers slowly stays under the hourly limit for ever, so after this many hours' worth of refusals
/// and comments in a row, one goes unanswered.
const STREAK_HOURS: u32 = 5;

/// A newcomer's slip in a command still counts as one. A subject that only begins like one does not.
pub(super) fn substance_of(request: &Request, subject: &str) -> Substance {
    let has_order = request.orders.iter().flatten().any(|order| order.act() != Some(&Act::Chat));
    let context = Context { game: None, handles: &HashSet::new(), among_banter: false };
    let is_attempt = || matches!(read_line(subject, context), Err(Misread::Mistake(_)));
    if has_order || is_attempt() { Substance::Command } else { Substance::Chatter }
}

impl Visit<'_> {
    /// Whether the mail is sure to be undone, so that the work can be spared. Unproved mail advances nothing.
    pub(super) async fn is_flooding(&mut self) -> Result<bool> {
        let (mailbox, limit) = (self.sender.address.untagged(), self.desk.config.limits.refusals_per_sender_per_hour);
        Ok(!self.sender.is_proved()
            && self.desk.db.counted(Tally::IdleUnproved, mailbox.as_str(), self.desk.now).await? >= limit)
    }

    /// Ends the part of the transaction in which the mail was carried out: keeps it, or undoes it and says `false`.
    pub(super) async fn keep_unless_throttled(&mut self, has_comment: bool, substance: Substance) -> Result<bool> {
        let is_stranger = !self.sender.is_proved() && !self.sender.player.as_ref().is_some_and(|player| player.proved);
        let crowded = is_stranger && !self.desk.has_room_for_a_stranger(substance).await?;
        let (db, limits, now) = (&mut *self.desk.db, &self.desk.config.limits, self.desk.now);
        let mailbox = self.sender.address.untagged();
        let (mailbox, proved, per_hour) =
            (mailbox.as_str(), self.sender.is_proved(), limits.refusals_per_sender_per_hour);
        // Forged mail is counted apart, so that it cannot use up a player's own allowance.
        let (hourly, limit) = match self.progress.effect {
            Effect::Advanced => {
                db.forget_count(Tally::IdleStreak, mailbox).await?;
                return db.keep().await.map(|()| true);
            }
            Effect::Housekeeping if !has_comment => (Tally::Housekeeping, per_hour.saturating_mul(HOUSEKEEPING_FACTOR)),
            _ if proved => (Tally::IdleProved, per_hour),
            _ => (Tally::IdleUnproved, per_hour),
        };
        let may_be_a_robot = !self.progress.deliberate;

        let this_hour = db.counted(hourly, mailbox, now).await?;
        let looping = may_be_a_robot
            && db.counted(Tally::IdleStreak, mailbox, now).await? > per_hour.saturating_mul(STREAK_HOURS);
        let served = this_hour < limit && !crowded && !looping;
        if served {
            db.keep().await?;
        } else {
            db.undo().await?;
            self.desk.post = Post::default();
            self.sender.player = db.player_at(&self.sender.address).await?;
        }

        if this_hour == limit && !crowded && !looping {
            self.desk.post.answer.add(Section::new(Event::Refusal, say!(throttled, limit)), None);
        }
        if !crowded {
            db.count(hourly, mailbox, now).await?;
        }
        if is_stranger && !self.desk.post.answer.sections.is_empty() {
            db.count(Tally::Strangers, "", now).await?;
            if substance == Substance::Chatter {
                db.count(Tally::Chatter, "", now).await?;
            }
        }
        if looping {
            db.forget_count(Tally::IdleStreak, mailbox).await?;
        } else if served && may_be_a_robot {
            db.count(Tally::IdleStreak, mailbox, now).await?;
        }
        Ok(served)
    }
}

impl Desk<'_> {
    /// Whether the day's answers to strangers allow one more. Mail with no command in it gets a fifth of them, so that
    /// spam shuts no newcomer out. The operator is warned once a day of each share that runs out.
    async fn has_room_for_a_stranger(&mut self, substance: Substance) -> Result<bool> {
        let most = self.config.strangers_per_day();
        if self.db.counted(Tally::Strangers, "", self.now).await? >= most {
            if self.db.count(Tally::TurnedAway, "strangers", self.now).await? == 1 {
                tracing::warn!(
                    "the day's {most} answers to strangers are used up, so newcomers get none; \
                     see `limits.unproven_per_day`, and answer them with `turnpost queue retry mail`"
                );
            }
            return Ok(false);
        }
        if substance == Substance::Chatter && self.db.counted(Tally::Chatter, "", self.now).await? >= most / 5 {
            if self.db.count(Tally::TurnedAway, "chatter", self.now).await? == 1 {
                tracing::warn!(
                    "strangers' mail with no command in it gets no more answers today; see `turnpost queue`"
                );
            }
            return Ok(false);
        }
        Ok(true)
    }
}
