//! Handles stored mail, each exactly once: claim, read, apply.
//!
//! A batch shares one commit, and each mail in it has a savepoint, so it still takes effect whole or not at all.

use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

use anyhow::Result;
use tracing::Instrument;

use super::{Server, locked, survived};
use crate::{
    club::Club,
    domain::{address::Address, time::Heartbeat},
    mail::{
        command::mail_may_hold_password,
        handling::{self, Hashes, Hashing, Incoming},
        inbound::{Mail, Reader, Reading, Report},
    },
    store::{Claimed, Db, Disposal, Duty, MailId, MailState},
};

/// Being killed is not the mail's fault, so it gets many attempts before quarantine.
const ATTEMPTS: u32 = 8;
/// Telling the sender means reading the headers, and even that may be what fails.
const ATTEMPTS_TO_TELL: u32 = 3;
const PATIENCE: Duration = Duration::from_secs(20);

struct Job {
    id: MailId,
    task: Task,
    hashes: Hashes,
}

enum Task {
    Person(Box<Incoming>),
    Machine { reason: String, report: Option<Report>, from: Option<Address>, secret: bool },
    Quarantine(Option<Box<Mail>>),
}

impl Task {
    /// `texts` are those of our letters, by their keys.
    fn of(mail: &Claimed, reading: Option<Reading>, texts: &HashMap<String, String>) -> Self {
        match (reading, mail.attempts > ATTEMPTS) {
            (Some(Reading::Person(read)), true) => Self::Quarantine(Some(Box::new(read))),
            (None, _) | (_, true) => Self::Quarantine(None),
            (Some(Reading::Person(read)), false) => {
                let sent = read.keys.iter().find_map(|key| texts.get(key.expose())).filter(|text| !text.is_empty());
                Self::Person(Box::new(Incoming::new(read, sent.map(String::as_str), mail)))
            }
            (Some(Reading::Machine { reason, report, from, subject, text }), false) => {
                Self::Machine { reason, report, from, secret: mail_may_hold_password(&subject, &text) }
            }
        }
    }
}

impl Server {
    /// Handles one batch, and says whether there was one.
    pub async fn process(&self) -> Result<bool> {
        if !self.store.has_pending_mail().await? {
            return Ok(false);
        }
        let Some(_alone) = self.store.lock(Duty::Process, PATIENCE).await? else { return Ok(false) };
        let claimed = self.settle_claims(async |db| db.claim_mail().await).await?;
        let ids: Vec<_> = claimed.iter().map(|mail| mail.id).collect();
        let handled = self.handle_batch(claimed).await;
        if handled.is_err() {
            locked(&self.unclaim).extend(ids);
            // At once if that can be done, since `deliver` does not live to see another batch.
            self.settle_claims(async |_| Ok(())).await.ok();
        }
        handled.map(|()| true)
    }

    /// Takes back the attempts that the machine spoilt, and does `more` in the same transaction.
    async fn settle_claims<T>(&self, more: impl AsyncFnOnce(&mut Db) -> Result<T>) -> Result<T> {
        let mut db = self.store.write().await?;
        let unclaim = locked(&self.unclaim).clone();
        for id in unclaim {
            db.unclaim_mail(id).await?;
        }
        let done = more(&mut db).await?;
        db.commit().await?;
        locked(&self.unclaim).clear();
        Ok(done)
    }

    async fn handle_batch(&self, claimed: Vec<Claimed>) -> Result<()> {
        let mut jobs = self.read_batch(&claimed).await?;
        while !jobs.is_empty() {
            if let Some((job, hashing)) =
                self.apply(&mut jobs).await?.and_then(|hashing| Some((jobs.front_mut()?, hashing)))
            {
                let mut hashes = std::mem::take(&mut job.hashes);
                match tokio::task::spawn_blocking(move || hashes.work_out(hashing).map(|()| hashes)).await? {
                    Ok(hashes) => job.hashes = hashes,
                    Err(fault) => {
                        put_back(job.id, &fault);
                        jobs.pop_front();
                    }
                }
            }
        }
        self.store.scrub().await
    }

    /// A mail that cannot be read is left out.
    async fn read_batch(&self, claimed: &[Claimed]) -> Result<VecDeque<Job>> {
        let mut readings = Vec::new();
        for mail in claimed {
            match survived(async { Ok(self.read(mail)) }).await? {
                Ok(reading) => readings.push((mail, reading)),
                Err(fault) => put_back(mail.id, &fault),
            }
        }
        let keys = readings.iter().flat_map(|(_, reading)| match reading {
            Some(Reading::Person(read)) => &read.keys[..],
            _ => &[],
        });
        let (texts, mut jobs) = (self.store.texts_keyed(keys).await?, VecDeque::new());
        for (mail, reading) in readings {
            match survived(async { Ok(Task::of(mail, reading, &texts)) }).await? {
                Ok(task) => jobs.push_back(Job { id: mail.id, task, hashes: Hashes::default() }),
                Err(fault) => put_back(mail.id, &fault),
            }
        }
        Ok(jobs)
    }

    fn read(&self, mail: &Claimed) -> Option<Reading> {
        let config = &self.config;
        let reader = Reader {
            own_address: &config.address,
            trusted_authserv_id: config.trusted_authserv_id.as_deref(),
            message_bytes: config.limits.message_bytes,
        };
        // One for quarantine is said to be outsized, so that only its headers are read.
        let size = if mail.attempts > ATTEMPTS { usize::MAX } else { mail.size };
        (mail.attempts <= ATTEMPTS + ATTEMPTS_TO_TELL).then(|| reader.read(&mail.raw, size))
    }

    /// Applies jobs in one transaction, until the next needs a password hashed.
    async fn apply(&self, jobs: &mut VecDeque<Job>) -> Result<Option<Hashing>> {
        let mut db = self.store.write().await?;
        let heartbeat = db.heartbeat().await?;
        let (mut hashing, mut any_secret) = (None, false);
        while hashing.is_none()
            && let Some(job) = jobs.pop_front()
        {
            db.savepoint();
            match survived(self.apply_one(&mut db, heartbeat, &job))
                .instrument(tracing::info_span!("mail", id = %job.id))
                .await?
            {
                Ok(secret) => {
                    any_secret |= secret;
                    db.release();
                }
                Err(fault) => {
                    db.roll_back_all().await?;
                    match fault.downcast() {
                        Ok(needed) => {
                            hashing = Some(needed);
                            jobs.push_front(job);
                        }
                        Err(fault) => put_back(job.id, &fault),
                    }
                }
            }
        }
        db.commit().await?;
        self.signals.after_work(any_secret);
        Ok(hashing)
    }

    /// Says whether the mailbox's copy must be erased.
    async fn apply_one(&self, db: &mut Db, heartbeat: Heartbeat, job: &Job) -> Result<bool> {
        let mut rng = self.rng();
        let mut club = Club::new(db, &self.config, &mut rng, self.now(), heartbeat);
        let disposal = match &job.task {
            Task::Person(incoming) => handling::handle(&mut club, incoming, &job.hashes).await?,
            Task::Machine { reason, report, from, secret } => {
                let about = match report {
                    Some(report) => handling::bounced(&mut club, report).await?,
                    None => None,
                };
                // A report is filed under the address that it is about, so that erasing its owner finds it.
                let (reason, sender) = match about {
                    Some((about, address)) => (format!("{reason}, {about}"), Some(address)),
                    None => (reason.clone(), from.clone()),
                };
                Disposal { state: MailState::Ignored, reason, sender, secret: *secret }
            }
            Task::Quarantine(mail) => {
                if let Some(mail) = mail {
                    handling::quarantined(&mut club, job.id, mail, &job.hashes).await?;
                }
                let (reason, sender) = (
                    format!("it made the server fail {ATTEMPTS} times; the log has the cause"),
                    mail.as_ref().map(|mail| mail.from.clone()),
                );
                Disposal { state: MailState::Quarantined, reason, sender, secret: false }
            }
        };
        club.queue_letters().await?;
        db.dispose_of_mail(job.id, &disposal).await?;
        match disposal.state {
            MailState::Handled => tracing::info!("handled: {}", disposal.reason),
            MailState::Ignored | MailState::OverLimit(_) => tracing::info!("ignored: {}", disposal.reason),
            MailState::Quarantined => tracing::error!("quarantined: {}; see `turnpost queue`", disposal.reason),
        }
        Ok(disposal.secret)
    }
}

/// The mail stays pending, with one more attempt against it.
fn put_back(id: MailId, fault: &anyhow::Error) {
    tracing::info_span!("mail", %id).in_scope(|| tracing::error!("failed: {fault:#}"));
}
