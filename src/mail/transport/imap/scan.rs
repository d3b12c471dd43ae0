//! One pass over one folder: what is new, and what failed before.

use std::collections::BTreeMap;

use async_imap::imap_proto::{AttributeValue, Response};
use chrono::{DateTime, TimeDelta, Utc};

use super::{
    session::{Selected, Session},
    wire::uid_set,
};
use crate::{
    domain::mailbox::FolderCursor,
    mail::transport::{BATCH_BYTES, BATCH_MAILS, Batch, Fault, Fetched, HEADER_BYTES, Locator, header_of, is_old},
};

/// After failing alone this often, over some eight minutes, a mail no longer counts as still to come.
pub const TRIES: u32 = 10;
/// How many other mails are asked for before one is given up.
const WITNESSES: usize = 3;
/// The slowest download that we sit through, in bytes per step of patience.
const BYTES_PER_STEP: usize = 512 << 10;

pub struct Scan<'a> {
    pub session: &'a mut Session,
    pub batch: &'a mut Batch,
    pub account: &'a str,
    pub not_before: DateTime<Utc>,
    pub message_bytes: usize,
    /// Mail on the retry list with this many tries is due.
    pub due: Option<u32>,
}

/// What a pass left undone.
pub enum Left {
    Nothing,
    More,
    /// The connection broke during a download. That may be the mail's doing, so the batch stands and records it.
    Broken(Fault),
}

/// What the server has told of one mail.
#[derive(Default)]
pub struct Facts {
    size: Option<usize>,
    pub arrived_at: Option<DateTime<Utc>>,
    pub raw: Option<Vec<u8>>,
}

impl Scan<'_> {
    pub async fn run(&mut self, name: &str, cursor: &mut FolderCursor) -> Result<Left, Fault> {
        if self.session.selected(name).is_some() {
            // A server need not search mail that it has not yet announced.
            self.session.wire.demand("NOOP").await?;
        }
        let folder = self.session.select(name).await?;
        self.session.wire.has_news = false;
        let present = self.list(&folder, cursor).await?;

        if let Some(tries) = self.due {
            cursor.retries.retain(|uid, _| present.binary_search(uid).is_ok());
            let due: Vec<_> = cursor.retries.iter().filter(|&(_, &own)| own == tries).map(|(&uid, _)| uid).collect();
            let mut tries = tries.saturating_add(1);
            if tries == TRIES && !due.is_empty() {
                match self.refuses_others_too(cursor).await {
                    Ok(is_outage) => tries -= u32::from(is_outage),
                    Err(fault) => return Ok(Left::Broken(fault)),
                }
            }
            for uid in due {
                if self.batch.is_full() {
                    return Ok(Left::More);
                }
                cursor.retries.remove(&uid);
                if let Err(fault) = self.download(&folder, &[uid], tries, cursor).await {
                    return Ok(Left::Broken(fault));
                }
            }
        }

        let fresh: Vec<_> = present.into_iter().filter(|&uid| uid > cursor.last).collect();
        let room = if self.batch.is_full() { 0 } else { BATCH_MAILS - self.batch.mails.len() };
        let next: Vec<_> = fresh.iter().copied().take(room).collect();
        Ok(match self.download(&folder, &next, 0, cursor).await {
            Err(fault) => Left::Broken(fault),
            Ok(()) if fresh.last().is_some_and(|&newest| newest > cursor.last) => Left::More,
            Ok(()) => Left::Nothing,
        })
    }

    /// Whether the newest of the mails that gave no trouble now fail as well, which makes it an outage.
    async fn refuses_others_too(&mut self, cursor: &FolderCursor) -> Result<bool, Fault> {
        let all = self.session.search("UID 1:*").await?;
        let sound = all.into_iter().rev().filter(|uid| *uid <= cursor.last && !cursor.retries.contains_key(uid));
        let mut others: BTreeMap<_, _> = sound.take(WITNESSES).map(|uid| (uid, Facts::default())).collect();
        let uids: Vec<_> = others.keys().copied().collect();
        self.ask(&uids, "BODY.PEEK[]<0.64>", 0, &mut others).await?;
        let is_outage = !others.is_empty() && others.values().all(|facts| facts.raw.is_none());
        if is_outage {
            tracing::warn!("{} hands over no mail at all, so the clocks wait for it", self.session.wire.peer);
        }
        Ok(is_outage)
    }

    /// The UIDs from the first that is wanted. `n:*` also finds the newest mail when its UID is below n.
    async fn list(&mut self, folder: &Selected, cursor: &mut FolderCursor) -> Result<Vec<u32>, Fault> {
        if cursor.validity == folder.validity && cursor.last > 0 {
            let first_retry = cursor.retries.keys().next().filter(|_| self.due.is_some());
            let first = first_retry.copied().unwrap_or(cursor.last.saturating_add(1));
            let uids = self.session.search(&format!("UID {first}:*")).await?;
            // A folder restored from a backup can keep its UIDVALIDITY, and give out old UIDs again.
            let highest = self.session.selected(&folder.name).and_then(|folder| folder.highest);
            if highest.is_none_or(|highest| highest >= cursor.last) {
                return Ok(uids);
            }
        }
        *cursor = FolderCursor { validity: folder.validity, ..FolderCursor::default() };
        // This spares us years of old mail. SINCE knows only days, in a time zone of the server's choosing.
        let since = self.not_before.max(DateTime::UNIX_EPOCH + TimeDelta::days(3)) - TimeDelta::days(2);
        self.session.search(&format!("SINCE {}", since.format("%d-%b-%Y"))).await
    }

    /// Adds as many of `uids` to the batch as fit, and moves `cursor` past them. Those that did not come go on the retry
    /// list with `tries`, even if the connection broke.
    async fn download(
        &mut self,
        folder: &Selected,
        uids: &[u32],
        tries: u32,
        cursor: &mut FolderCursor,
    ) -> Result<(), Fault> {
        let mut mails: BTreeMap<_, _> = uids.iter().map(|&uid| (uid, Facts::default())).collect();
        let outcome = self.fill(&mut mails).await;
        for (uid, facts) in mails {
            cursor.last = cursor.last.max(uid);
            let is_too_old = self.is_too_old(&facts);
            let Some(raw) = facts.raw else {
                if is_too_old {
                    continue;
                }
                cursor.retries.insert(uid, tries);
                if tries == TRIES {
                    let (peer, name) = (&self.session.wire.peer, &folder.name);
                    tracing::warn!(
                        "{peer} keeps failing to hand over UID {uid} in {name:?}; repair or delete that mail"
                    );
                }
                continue;
            };
            // Exchange only estimates sizes.
            let size = facts.size.filter(|&size| size > self.message_bytes).unwrap_or(raw.len());
            let now = Utc::now();
            let list = if is_too_old { &mut self.batch.old } else { &mut self.batch.mails };
            list.push(Fetched {
                raw: if size > self.message_bytes { header_of(&raw) } else { raw },
                size,
                arrived_at: facts.arrived_at.map_or(now, |at| at.min(now)),
                locator: Locator::Imap {
                    account: self.account.into(),
                    folder: folder.name.clone(),
                    validity: folder.validity,
                    uid,
                },
            });
        }
        outcome
    }

    /// Learns sizes and dates, drops the mails that the batch has no room for, and gets the text of the rest.
    async fn fill(&mut self, mails: &mut BTreeMap<u32, Facts>) -> Result<(), Fault> {
        let all: Vec<_> = mails.keys().copied().collect();
        self.ask(&all, "RFC822.SIZE INTERNALDATE", 0, mails).await?;
        let (mut whole, mut outsized, mut bytes) = (Vec::new(), Vec::new(), self.batch.bytes());
        mails.retain(|&uid, facts| {
            let fits = bytes < BATCH_BYTES;
            if let Some(size) = facts.size.filter(|_| fits) {
                let header_only = size > self.message_bytes || self.is_too_old(facts);
                let (list, size) =
                    if header_only { (&mut outsized, size.min(HEADER_BYTES)) } else { (&mut whole, size) };
                list.push(uid);
                bytes += size;
            }
            fits
        });
        self.ask(&whole, "BODY.PEEK[]", bytes, mails).await?;
        self.ask(&outsized, &format!("BODY.PEEK[HEADER]<0.{HEADER_BYTES}>"), bytes, mails).await
    }

    async fn ask(
        &mut self,
        uids: &[u32],
        items: &str,
        bytes: usize,
        mails: &mut BTreeMap<u32, Facts>,
    ) -> Result<(), Fault> {
        if uids.is_empty() {
            return Ok(());
        }
        let steps = u32::try_from(2 + bytes / BYTES_PER_STEP).unwrap_or(u32::MAX);
        let mut responses = Vec::new();
        // A refusal shows in what is missing afterwards.
        let outcome =
            self.session.wire.run(&format!("UID FETCH {} (UID {items})", uid_set(uids)), steps, &mut responses).await;
        Facts::gather(responses, mails);
        outcome.map(drop)
    }

    fn is_too_old(&self, facts: &Facts) -> bool {
        facts.arrived_at.is_some_and(|at| is_old(at, self.not_before))
    }
}

impl Facts {
    /// Adds what the answers to a FETCH tell of these mails.
    pub fn gather(responses: Vec<Response>, mails: &mut BTreeMap<u32, Self>) {
        for response in responses {
            let Response::Fetch(_, attributes) = response else { continue };
            let uid =
                attributes.iter().find_map(|each| if let AttributeValue::Uid(uid) = each { Some(*uid) } else { None });
            if let Some(facts) = uid.and_then(|uid| mails.get_mut(&uid)) {
                attributes.into_iter().for_each(|attribute| facts.learn(attribute));
            }
        }
    }

    fn learn(&mut self, attribute: AttributeValue) {
        match attribute {
            AttributeValue::Rfc822Size(size) => self.size = usize::try_from(size).ok(),
            AttributeValue::InternalDate(date) => {
                self.arrived_at = DateTime::parse_from_str(date.trim(), "%d-%b-%Y %H:%M:%S %z").ok().map(Into::into);
            }
            // An empty text for a mail that has a size is how some servers fail (RFC 2180 §4.1.3).
            AttributeValue::BodySection { data: Some(data), .. } if !data.is_empty() || self.size == Some(0) => {
                self.raw = Some(data.into_owned());
            }
            _ => {}
        }
    }
}
