//! Reads a mailbox over IMAP4rev1 (RFC 3501). IDLE and UIDPLUS are used where offered; flags are never state.

mod erase;
mod scan;
mod sent;
mod session;
mod sweep;
#[cfg(test)]
mod tests;
mod wire;

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use async_imap::imap_proto::NameAttribute;
use chrono::{DateTime, Utc};
use scan::{Left, Scan, TRIES};
use session::Session;
use sweep::Sweep;
use tokio::sync::Notify;
use wire::{folder_name, uid_set};

use super::{Batch, Cursor, Fault, Locator, fault::FaultKind, pause, peer::Peer};
use crate::config::{Imap, SpamFolder};

/// Keeps a command under the 1,000 octets of RFC 2683 §3.2.1.5.
const UIDS_PER_COMMAND: usize = 80;
/// Far below the 29 minutes of RFC 2177, since routers forget a quiet connection sooner.
const LONGEST_IDLE: Duration = Duration::from_secs(240);
/// Providers end sessions as a matter of routine. One that has lasted this long is reopened without a word.
const GOOD_RUN: Duration = Duration::from_secs(60);
/// Something on the way may not bear IDLE. After so many breaks in a row we poll instead, for a while.
const IDLE_BREAKS: u32 = 3;
const WITHOUT_IDLE: Duration = Duration::from_hours(6);
const LONGEST_RETRY_PAUSE: Duration = Duration::from_secs(3600);
/// For servers such as iCloud, which mark none.
const USUAL_SPAM_FOLDERS: [&str; 3] = ["Junk", "Junk Email", "Spam"];

pub struct Mailbox {
    peer: Peer,
    /// Part of each cursor and locator, since two accounts can have the same UIDVALIDITY.
    account: String,
    folder: String,
    spam_folder: Option<SpamFolder>,
    poll: Duration,
    message_bytes: usize,
    /// Taken out for each call, and put back only if the call ends well.
    session: Option<Session>,
    /// The spam folder's name on the server, once found.
    spam_found: Option<String>,
    has_more: bool,
    /// When the retry list is next due, if it holds anything.
    retry_at: Option<Instant>,
    /// How often in a row IDLE has broken a young connection, and when it last did.
    idle_broke: Option<(u32, Instant)>,
    /// The latest pass over the Sent folder.
    sweep: Option<Sweep>,
}

impl Mailbox {
    pub fn new(settings: &Imap, message_bytes: usize) -> Self {
        let server = &settings.server;
        let username = server.login.as_ref().map_or("", |login| &login.username);
        Self {
            peer: Peer::new("IMAP", "inbound", server),
            account: format!("{username} at {}", server.host),
            folder: folder_name(&settings.folder),
            spam_folder: settings.spam_folder.clone(),
            poll: settings.poll.delta().to_std().unwrap_or(LONGEST_IDLE),
            message_bytes,
            session: None,
            spam_found: None,
            has_more: false,
            retry_at: None,
            idle_broke: None,
            sweep: None,
        }
    }

    pub async fn fetch(&mut self, cursor: &Cursor, not_before: DateTime<Utc>) -> Result<Batch, Fault> {
        let mut session = self.connect().await?;
        self.find_spam_folder(&mut session).await?;
        // The least tried go first, so that a mail that breaks the connection cannot keep the others from their turn.
        let due = self.fewest_tries(cursor).filter(|_| self.retry_at.is_none_or(|at| at <= Instant::now()));
        let (mut batch, mut left) = (Batch::new(cursor), Left::Nothing);
        // A flood of spam must not starve the main folder, so that comes first; but IDLE needs it selected, so it also
        // comes last.
        let detour = self.spam_found.iter().flat_map(|spam| [spam, &self.folder]);
        for name in [&self.folder].into_iter().chain(detour) {
            let mut place = batch.cursor.folders.remove(&self.key(name)).unwrap_or_default();
            let (account, message_bytes) = (&self.account, self.message_bytes);
            let mut scan = Scan { session: &mut session, batch: &mut batch, account, not_before, message_bytes, due };
            left = scan.run(name, &mut place).await?;
            batch.cursor.folders.insert(self.key(name), place);
            if !matches!(left, Left::Nothing) {
                break;
            }
        }
        let fewest_tries = self.fewest_tries(&batch.cursor);
        self.has_more = !matches!(left, Left::Nothing);
        batch.drained = !self.has_more && fewest_tries.is_none_or(|tries| tries >= TRIES);
        let planned = self.retry_at.filter(|_| due.is_none());
        let next = fewest_tries.map(|tries| Instant::now() + retry_pause(tries));
        self.retry_at = next.map(|next| planned.map_or(next, |planned| planned.min(next)));
        match left {
            Left::Broken(fault) => tracing::debug!("during a download, {fault}"),
            Left::Nothing | Left::More => self.session = Some(session),
        }
        Ok(batch)
    }

    pub async fn acknowledge(&mut self, mails: &[Locator]) -> Result<(), Fault> {
        for (folder, validity, uids) in self.grouped(mails) {
            let mut session = self.connect().await?;
            if session.select(folder).await?.validity == validity {
                // The flag is a courtesy to whoever looks into the mailbox, so a refusal is no fault.
                let _optional =
                    session.wire.ask(&format!("UID STORE {} +FLAGS.SILENT (\\Seen)", uid_set(&uids))).await?;
            }
            self.session = Some(session);
        }
        Ok(())
    }

    pub async fn erase(&mut self, mails: &[Locator]) -> Result<(), Fault> {
        for (folder, validity, uids) in self.grouped(mails) {
            let mut session = self.connect().await?;
            let exists = folder == self.folder || session.folders().await?.iter().any(|each| each.name == folder);
            if exists && session.select(folder).await?.validity == validity {
                session.erase(&uids).await?;
            }
            self.session = Some(session);
        }
        Ok(())
    }

    pub async fn wait(&mut self, at_most: Duration, wake: &Notify) -> Result<(), Fault> {
        let is_quiet = |session: &mut Session| {
            !self.has_more && !session.wire.has_news && session.selected(&self.folder).is_some()
        };
        let Some(mut session) = self.session.take_if(is_quiet) else { return Ok(()) };
        let until_retry = self.retry_at.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));
        let breaks = self.idle_broke.filter(|(_, at)| at.elapsed() < WITHOUT_IDLE).map_or(0, |(breaks, _)| breaks);
        let may_idle = session.can("IDLE") && breaks < IDLE_BREAKS;
        let until_poll = if may_idle && self.spam_folder.is_none() { Duration::MAX } else { self.poll };
        let enough = pause(at_most.min(until_retry).min(until_poll).min(LONGEST_IDLE), wake);
        if may_idle {
            self.idle_broke = None;
            match session.idle(enough).await {
                Ok(()) => {}
                Err(fault) if fault.kind == FaultKind::Connection && session.opened_at.elapsed() > GOOD_RUN => {
                    return Ok(());
                }
                Err(fault) => {
                    self.idle_broke = Some((breaks + 1, Instant::now()));
                    return Err(fault);
                }
            }
        } else {
            enough.await;
        }
        self.session = Some(session);
        Ok(())
    }

    pub async fn survey(&mut self) -> Result<Vec<String>, Fault> {
        let mut session = self.connect().await?;
        session.select(&self.folder).await?;
        self.find_spam_folder(&mut session).await?;
        let mut notes = Vec::new();
        if !session.can("IDLE") {
            notes.push(format!("{} has no IDLE, so a move can wait {:?}; `poll` sets that", self.peer, self.poll));
        }
        if self.spam_folder.is_some() && self.spam_found.is_none() {
            let names: Vec<_> = session.folders().await?.iter().map(|folder| format!("{:?}", folder.name)).collect();
            notes.push(format!(
                "no spam folder was found, which is fine if there is none yet; the folders are {}",
                names.join(", ")
            ));
        }
        self.session = Some(session);
        Ok(notes)
    }

    async fn connect(&mut self) -> Result<Session, Fault> {
        if let Some(session) = self.session.take() {
            return Ok(session);
        }
        self.spam_found = None;
        self.peer.log_in(|pass| Session::open(&self.peer, pass)).await
    }

    /// Its absence is no fault: some servers make it only for the first spam.
    async fn find_spam_folder(&mut self, session: &mut Session) -> Result<(), Fault> {
        if self.spam_found.is_none() {
            let found = match &self.spam_folder {
                None => None,
                Some(SpamFolder::Marked) => {
                    let folders = session.folders().await?;
                    let marked = folders.iter().find(|folder| folder.name_attributes.contains(&NameAttribute::Junk));
                    let usual = || folders.iter().find(|folder| USUAL_SPAM_FOLDERS.contains(&&*folder.name));
                    marked.or_else(usual).map(|folder| folder.name.to_string())
                }
                Some(SpamFolder::Named(name)) => {
                    let name = folder_name(name);
                    session.folders().await?.iter().any(|folder| folder.name == name).then_some(name)
                }
            };
            self.spam_found = found.filter(|name| *name != self.folder);
        }
        Ok(())
    }

    pub fn name(&self) -> String {
        self.key(&self.folder)
    }

    pub fn unfetchable(&self, cursor: &Cursor) -> Vec<String> {
        let mut stuck = Vec::new();
        for name in [&self.folder].into_iter().chain(&self.spam_found) {
            let retries = cursor.folders.get(&self.key(name)).into_iter().flat_map(|place| &place.retries);
            stuck.extend(retries.filter(|&(_, &tries)| tries > 1).map(|(uid, _)| format!("UID {uid} in {name:?}")));
        }
        stuck
    }

    fn key(&self, folder: &str) -> String {
        format!("{}/{folder}", self.account)
    }

    /// Of any mail on a retry list.
    fn fewest_tries(&self, cursor: &Cursor) -> Option<u32> {
        let places =
            self.spam_found.iter().chain([&self.folder]).filter_map(|name| cursor.folders.get(&self.key(name)));
        places.flat_map(|place| place.retries.values().copied()).min()
    }

    /// This account's mails by folder and UIDVALIDITY, a command's worth at a time.
    fn grouped<'a>(&self, mails: &'a [Locator]) -> Vec<(&'a str, u32, Vec<u32>)> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for mail in mails {
            if let Locator::Imap { account, folder, validity, uid } = mail
                && *account == self.account
            {
                groups.entry((folder.as_str(), *validity)).or_default().push(*uid);
            }
        }
        let split = groups.iter().flat_map(|(&(folder, validity), uids)| {
            uids.chunks(UIDS_PER_COMMAND).map(move |some| (folder, validity, some.to_vec()))
        });
        split.collect()
    }
}

/// None before a mail's first try alone; then a second, doubling.
fn retry_pause(tries: u32) -> Duration {
    Duration::from_secs(2_u64.saturating_pow(tries) / 2).min(LONGEST_RETRY_PAUSE)
}
