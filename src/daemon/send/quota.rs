//! Chooses the letters of a round, within the provider's limits.

use anyhow::Result;
use chrono::TimeDelta;

use super::Round;
use crate::{
    config::Quota,
    daemon::Server,
    store::{Priority, Queued},
};

impl Server {
    /// What is due and within the provider's quota, or why there is nothing.
    pub(super) async fn letters_to_send(&self, most: usize) -> Result<Result<Vec<Queued>, Round>> {
        let (mut db, now, Quota { per_minute, per_day }) = (self.store.read().await?, self.now(), &self.config.quota);
        let mut due = db.letters_due(now, most).await?;
        for (quota, window) in [(per_day, TimeDelta::days(1)), (per_minute, TimeDelta::minutes(1))] {
            let Some(quota) = quota.filter(|_| !due.is_empty()) else { continue };
            let (mut sent, mut unproved) = db.sends_since(now - window, now).await?;
            if sent >= quota && window == TimeDelta::days(1) {
                return Ok(Err(Round::OverQuota));
            }
            due.truncate(quota.saturating_sub(sent) as usize);
            // However much else is asked for, the last quarter of a day's quota is for letters that a game waits for.
            let unreserved = if window == TimeDelta::days(1) { quota - quota / 4 } else { quota };
            due.retain(|letter| {
                sent += 1;
                unproved += u32::from(letter.priority == Priority::Unproved);
                match letter.priority {
                    Priority::Urgent => true,
                    Priority::Ordinary => sent <= unreserved,
                    Priority::Unproved => sent <= unreserved && unproved <= (quota / 5).max(1),
                }
            });
            if due.is_empty() {
                return Ok(Err(Round::Idle(Some(now + window / 30))));
            }
        }
        Ok(if due.is_empty() { Err(Round::Idle(db.next_retry(now).await?)) } else { Ok(due) })
    }
}
