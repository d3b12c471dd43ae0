//! Positions in the mailbox that we read. The transports work them out, and the database keeps them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How far each IMAP folder has been read. A Maildir needs none: what is left in `new` is unread.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    pub folders: BTreeMap<String, FolderCursor>,
}

/// How far a folder has been read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FolderCursor {
    pub validity: u32,
    /// Every UID up to this one is fetched, too old, or in `retries`.
    pub last: u32,
    /// How often each UID has failed when asked for alone.
    pub retries: BTreeMap<u32, u32>,
}

/// Where a mail lies in the mailbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Locator {
    Imap { account: String, folder: String, validity: u32, uid: u32 },
    Maildir { name: String },
}
