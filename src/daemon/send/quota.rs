//! Chooses the letters of a round, within the provider's limits.

use anyhow::Result;
use chrono::TimeDelta;

use super::Round;
use crate::{
    config::Quota,
    daemon::Server,
    store::{Priority, Queued},
};

const DAY: TimeDelta = TimeDelta::days(1);
const MINUTE: TimeDelta = TimeDelta::minutes(1);

impl Server {
    /// What is due and within the provider's quota, or why there is nothing.
    pub(super) async fn letters_to_send(&self, most: usize) -> Result<Result<Vec<Queued>, Round>> {
        let (mut db, now, Quota { per_minute, per_day }) = (self.store.read().await?, self.now(), &self.config.quota);
        let mut due = db.letters_due(now, most).await?;
        if let Some(quota) = per_day.filter(|_| !due.is_empty()) {
            let sends = db.sends_since(now - DAY, now).await?;
            if sends.0 >= quota {
                return Ok(Err(Round::OverQuota));
            }
            keep_within(&mut due, sends, quota, Quota::unreserved(quota));
            if due.is_empty() {
                return Ok(Err(Round::Idle(Some(now + DAY / 30))));
            }
        }
        if let Some(quota) = per_minute.filter(|_| !due.is_empty()) {
            keep_within(&mut due, db.sends_since(now - MINUTE, now).await?, quota, quota);
            if due.is_empty() {
                return Ok(Err(Round::Idle(Some(now + MINUTE / 30))));
            }
        }
        Ok(if due.is_empty() { Err(Round::Idle(db.next_retry(now).await?)) } else { Ok(due) })
    }
}

/// Only urgent letters go beyond `unreserved`, and answers to unproved mail get at most a fifth of the quota.
fn keep_within(due: &mut Vec<Queued>, (mut sent, mut unproved): (u32, u32), quota: u32, unreserved: u32) {
    due.truncate(quota.saturating_sub(sent) as usize);
    due.retain(|letter| {
        sent += 1;
        unproved += u32::from(letter.priority == Priority::Unproved);
        match letter.priority {
            Priority::Urgent => true,
            Priority::Ordinary => sent <= unreserved,
            Priority::Unproved => sent <= unreserved && unproved <= (quota / 5).max(1),
        }
    });
}
