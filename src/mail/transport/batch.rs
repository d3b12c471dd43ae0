//! What one fetch brings, from either kind of mailbox.

use chrono::{DateTime, TimeDelta, Utc};

use crate::domain::mailbox::{Cursor, Locator};

pub const BATCH_MAILS: usize = 64;

/// A batch is full once it holds this much, so it exceeds this by one mail at most.
pub const BATCH_BYTES: usize = 2 << 20;

/// How much of an outsized mail's header is kept.
pub const HEADER_BYTES: usize = 64 << 10;

#[derive(Debug)]
pub struct Batch {
    pub mails: Vec<Fetched>,
    /// The headers of mail that was passed over as old.
    pub old: Vec<Fetched>,
    pub cursor: Cursor,
    /// Nothing that arrived before the call is still unfetched, apart from mail that has failed for some minutes.
    pub drained: bool,
}

pub struct Fetched {
    /// The header alone if `size` is over the limit.
    pub raw: Vec<u8>,
    pub size: usize,
    pub arrived_at: DateTime<Utc>,
    pub locator: Locator,
}

/// Leaves out the mail, which may hold a password.
impl std::fmt::Debug for Fetched {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.locator.fmt(out)
    }
}

/// Whether a mail arrived before our time. A machine that starts with its clock far back stamps new mail so too, and
/// then only the nearness to its own time tells them apart.
pub fn is_old(arrived_at: DateTime<Utc>, not_before: DateTime<Utc>) -> bool {
    // INTERNALDATE has whole seconds.
    let is_before = |time: DateTime<Utc>| time.timestamp() < not_before.timestamp();
    let now = Utc::now();
    is_before(arrived_at) && !(is_before(now) && (now - arrived_at).abs() < TimeDelta::hours(1))
}

impl Batch {
    pub(super) fn new(cursor: &Cursor) -> Self {
        Self { mails: Vec::new(), old: Vec::new(), cursor: cursor.clone(), drained: true }
    }

    pub(super) fn bytes(&self) -> usize {
        self.mails.iter().chain(&self.old).map(|mail| mail.raw.len()).sum()
    }

    pub(super) fn is_full(&self) -> bool {
        self.mails.len() >= BATCH_MAILS || self.bytes() >= BATCH_BYTES
    }
}

/// The header of a mail, with the blank line that ends it.
pub fn header_of(raw: &[u8]) -> Vec<u8> {
    let mut header = Vec::new();
    for line in raw.split_inclusive(|&byte| byte == b'\n') {
        if matches!(line, b"\n" | b"\r\n") || header.len() + line.len() > HEADER_BYTES {
            break;
        }
        header.extend(line);
    }
    header.extend(b"\r\n");
    header
}
