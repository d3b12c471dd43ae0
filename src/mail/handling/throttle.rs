//! The limits on mail that advances nothing. They end loops between robots and blunt floods, and never stop a move.

use std::collections::HashSet;

use anyhow::Result;

use super::handler::{Effect, Handler};
use crate::{
    club::{Club, Savepoint},
    domain::notice::{NoticeKind, Section},
    mail::command::{Act, Context, Hint, Misread, Request, read_line},
    store::{MailContent, Tally},
    text::{Language, phrase::say},
};

/// Changes to one's own settings and plans are allowed this many times the hourly limit.
const HOUSEKEEPING_FACTOR: u32 = 5;
/// A robot that answers slowly stays under the hourly limit for ever, so after this many hours' worth of refusals
/// and comments in a row, one goes unanswered.
const STREAK_HOURS: u32 = 5;

/// A newcomer's slip in a command still counts as one. A subject that only begins like one does not.
pub fn content_of(request: &Request, subject: &str) -> MailContent {
    let has_order = request.orders.iter().flatten().any(|order| order.act() != Some(&Act::Chat));
    let context = Context { game: None, handles: &HashSet::new(), among_banter: false, language: Language::english() };
    let is_attempt = || matches!(read_line(subject, context), Err(Misread::Mistake(_)));
    let is_challenge = matches!(request.hint, Some(Hint::Challenge(_)));
    if has_order || is_challenge || is_attempt() { MailContent::Command } else { MailContent::Chatter }
}

impl Handler<'_, '_> {
    /// Whether the mail is sure to be undone, so that the work can be spared. Unproved mail advances nothing.
    pub async fn is_flooding(&mut self) -> Result<bool> {
        let (mailbox, limit) =
            (self.state.sender.address.untagged(), self.club.config.limits.refusals_per_sender_per_hour);
        Ok(!self.state.sender.is_proved()
            && self.club.db.counted(Tally::IdleUnproved, mailbox.as_str(), self.club.now).await? >= limit)
    }

    /// Ends the part of the transaction in which the mail was carried out: keeps it, or undoes it and says `false`.
    pub async fn keep_unless_throttled(
        &mut self,
        savepoint: Savepoint,
        has_comment: bool,
        content: MailContent,
    ) -> Result<bool> {
        let is_stranger =
            !self.state.sender.is_proved() && !self.state.sender.player.as_ref().is_some_and(|player| player.proved);
        let crowded = is_stranger && !has_room_for_a_stranger(self.club, content).await?;
        let (db, limits, now) = (&mut *self.club.db, &self.club.config.limits, self.club.now);
        let mailbox = self.state.sender.address.untagged();
        let (mailbox, proved, per_hour) =
            (mailbox.as_str(), self.state.sender.is_proved(), limits.refusals_per_sender_per_hour);
        // Forged mail is counted apart, so that it cannot use up a player's own allowance.
        let (hourly, limit) = match self.state.effect {
            Effect::Advanced => {
                db.forget_count(Tally::IdleStreak, mailbox).await?;
                self.club.release(savepoint);
                return Ok(true);
            }
            Effect::Housekeeping if !has_comment => (Tally::Housekeeping, per_hour.saturating_mul(HOUSEKEEPING_FACTOR)),
            _ if proved => (Tally::IdleProved, per_hour),
            _ => (Tally::IdleUnproved, per_hour),
        };
        let may_be_a_robot = !self.state.deliberate;

        let this_hour = db.counted(hourly, mailbox, now).await?;
        let looping = may_be_a_robot
            && db.counted(Tally::IdleStreak, mailbox, now).await? > per_hour.saturating_mul(STREAK_HOURS);
        let served = this_hour < limit && !crowded && !looping;
        if served {
            self.club.release(savepoint);
        } else {
            self.club.roll_back(savepoint).await?;
            self.state.sender.player = self.club.db.player_at(&self.state.sender.address).await?;
        }

        let db = &mut *self.club.db;
        if this_hour == limit && !crowded && !looping {
            self.club.drafts.answer.add(Section::new(NoticeKind::Refusal, say!(throttled, limit)), None);
        }
        if !crowded {
            db.count(hourly, mailbox, now).await?;
        }
        if is_stranger && !self.club.drafts.answer.sections.is_empty() {
            db.count(Tally::Strangers, "", now).await?;
            if content == MailContent::Chatter {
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

/// Whether the day's answers to strangers allow one more. Mail with no command in it gets a fifth of them, so that
/// spam shuts no newcomer out. The operator is warned once a day of each share that runs out.
async fn has_room_for_a_stranger(club: &mut Club<'_>, content: MailContent) -> Result<bool> {
    let most = club.config.strangers_per_day();
    if club.db.counted(Tally::Strangers, "", club.now).await? >= most {
        if club.db.count(Tally::TurnedAway, "strangers", club.now).await? == 1 {
            tracing::warn!(
                "the day's {most} answers to strangers are used up, so newcomers get none; \
                     see `limits.unproven_per_day`, and answer them with `turnpost queue retry mail`"
            );
        }
        return Ok(false);
    }
    if content == MailContent::Chatter && club.db.counted(Tally::Chatter, "", club.now).await? >= most / 5 {
        if club.db.count(Tally::TurnedAway, "chatter", club.now).await? == 1 {
            tracing::warn!("strangers' mail with no command in it gets no more answers today; see `turnpost queue`");
        }
        return Ok(false);
    }
    Ok(true)
}
