//! Finds the Sent folder, and what is old in it.

use std::time::Instant;

use async_imap::imap_proto::NameAttribute;
use chrono::{DateTime, TimeDelta, Utc};

use super::session::Session;
use crate::mail::transport::Fault;

/// For servers that mark none.
const USUAL_SENT_FOLDERS: [&str; 3] = ["Sent", "Sent Items", "Sent Messages"];

/// One pass over the Sent folder. It goes a step at a time, so that fetching never waits long.
pub struct Sweep {
    pub(super) began: Instant,
    pub(super) folder: String,
    pub(super) validity: u32,
    /// What has yet to be looked at.
    pub(super) uids: Vec<u32>,
}

impl Sweep {
    /// Having no Sent folder is no fault. The folder that we read is never taken for it.
    pub(super) async fn begin(session: &mut Session, inbox: &str, before: DateTime<Utc>) -> Result<Self, Fault> {
        let mut sweep = Self { began: Instant::now(), folder: String::new(), validity: 0, uids: Vec::new() };
        let folders = session.folders().await?;
        let marked = folders.iter().find(|folder| folder.name_attributes.contains(&NameAttribute::Sent));
        let usual = || folders.iter().find(|folder| USUAL_SENT_FOLDERS.contains(&&*folder.name));
        if let Some(folder) = marked.or_else(usual).filter(|folder| folder.name != inbox) {
            sweep.folder = folder.name.to_string();
            sweep.validity = session.select(&sweep.folder).await?.validity;
            // BEFORE knows only days, in a time zone of the server's choosing.
            let day = before.max(DateTime::UNIX_EPOCH) + TimeDelta::days(2);
            sweep.uids = session.search(&format!("BEFORE {}", day.format("%d-%b-%Y"))).await?;
        }
        Ok(sweep)
    }
}
