//! Deletes our own old letters from the Sent folder, where Gmail and Microsoft file a copy of each.

use std::time::Duration;

use chrono::{DateTime, Utc};

use super::{Mailbox, UIDS_PER_COMMAND, scan::Facts, session::Session, sweep::Sweep, wire::uid_set};
use crate::mail::transport::{Fault, HEADER_BYTES};

const SWEEP_EVERY: Duration = Duration::from_hours(1);

impl Mailbox {
    pub async fn prune_sent(&mut self, before: DateTime<Utc>, is_ours: impl Fn(&[u8]) -> bool) -> Result<bool, Fault> {
        if self.sweep.as_ref().is_some_and(|sweep| sweep.uids.is_empty() && sweep.began.elapsed() < SWEEP_EVERY) {
            return Ok(false);
        }
        let mut session = self.connect().await?;
        let mut sweep = match self.sweep.take().filter(|sweep| !sweep.uids.is_empty()) {
            Some(sweep) => sweep,
            None => Sweep::begin(&mut session, &self.folder, before).await?,
        };
        let some: Vec<_> = sweep.uids.drain(..sweep.uids.len().min(UIDS_PER_COMMAND)).collect();
        if !some.is_empty() && session.select(&sweep.folder).await?.validity == sweep.validity {
            let is_due = |facts: &Facts| {
                facts.arrived_at.is_some_and(|at| at < before) && facts.raw.as_deref().is_some_and(&is_ours)
            };
            let due = session.having(&some, is_due).await?;
            if !due.is_empty() {
                session.erase(&due).await?;
            }
        }
        let has_more = !sweep.uids.is_empty();
        (self.session, self.sweep) = (Some(session), Some(sweep));
        Ok(has_more)
    }
}

impl Session {
    /// Those of these mails whose date and header pass the test. One that the server will not hand over does not.
    async fn having(&mut self, uids: &[u32], test: impl Fn(&Facts) -> bool) -> Result<Vec<u32>, Fault> {
        let command = format!("UID FETCH {} (UID INTERNALDATE BODY.PEEK[HEADER]<0.{HEADER_BYTES}>)", uid_set(uids));
        let mut responses = Vec::new();
        let _refusal = self.wire.run(&command, 2, &mut responses).await?;
        let mut mails = uids.iter().map(|&uid| (uid, Facts::default())).collect();
        Facts::gather(responses, &mut mails);
        Ok(mails.into_iter().filter(|(_, facts)| test(facts)).map(|(uid, _)| uid).collect())
    }
}
