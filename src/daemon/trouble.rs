//! A fault that may last: said once, shown to `status` while it lasts, and tried again ever more slowly.

use std::{fmt, path::Path, sync::Mutex, time::Duration};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::locked;
use crate::{
    domain::time::stamp,
    mail::transport::Fault,
    store::{Lock, Store, explain},
};

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// Providers lock an account that goes on knocking.
const LONGEST_PAUSE_WHEN_REFUSED: Duration = Duration::from_mins(15);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Fetch,
    /// Some mails keep failing to come, and the others do.
    Download,
    Handle,
    Send,
    /// Some letters have been deferred, refused or bounced.
    Deliver,
    Delete,
    Think,
}

impl Task {
    /// Whether every game waits while it fails.
    pub fn is_vital(self) -> bool {
        matches!(self, Self::Fetch | Self::Handle | Self::Send)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Fetch => "fetch mail",
            Self::Download => "fetch some mail",
            Self::Handle => "handle mail",
            Self::Send => "send mail",
            Self::Deliver => "deliver some letters",
            Self::Delete => "delete mail",
            Self::Think => "move for the computer players",
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Complaint {
    pub task: Task,
    pub since: DateTime<Utc>,
    pub reason: String,
}

impl fmt::Display for Complaint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "It cannot {}, since {}:\n  {}", self.task, stamp(self.since), self.reason)
    }
}

/// What is wrong at present. It is posted in the lock of `serve`, since the database may be what is wrong.
pub struct Bulletin {
    lock: Mutex<Lock>,
    complaints: Mutex<Vec<Complaint>>,
}

impl Bulletin {
    /// Wipes whatever a killed server left.
    pub fn new(lock: Lock) -> Self {
        let bulletin = Self { lock: Mutex::new(lock), complaints: Mutex::default() };
        bulletin.post(&[]);
        bulletin
    }

    /// For any process. It is `None` if no server runs, and empty in the instant of a change.
    pub fn read(database: &Path) -> anyhow::Result<Option<Vec<Complaint>>> {
        Ok(Store::note_of_server(database)?.map(|note| serde_json::from_slice(&note).unwrap_or_default()))
    }

    pub fn trouble(&self, task: Task) -> Trouble<'_> {
        Trouble { bulletin: self, task, said: None, pause: FIRST_PAUSE }
    }

    fn complain(&self, task: Task, reason: String) {
        let mut complaints = locked(&self.complaints);
        match complaints.iter_mut().find(|each| each.task == task) {
            Some(complaint) => complaint.reason = reason,
            None => complaints.push(Complaint { task, since: Utc::now(), reason }),
        }
        self.post(&complaints);
    }

    fn withdraw(&self, task: Task) {
        let mut complaints = locked(&self.complaints);
        complaints.retain(|each| each.task != task);
        self.post(&complaints);
    }

    /// The log has them too, so a failure here is no fault.
    fn post(&self, complaints: &[Complaint]) {
        locked(&self.lock).leave_note(&serde_json::to_vec(complaints).unwrap_or_default()).ok();
    }
}

pub struct Trouble<'a> {
    bulletin: &'a Bulletin,
    task: Task,
    said: Option<String>,
    pause: Duration,
}

impl Trouble<'_> {
    /// Returns how long to wait before trying again.
    pub fn note(&mut self, fault: &anyhow::Error) -> Duration {
        let is_refusal = fault.downcast_ref().is_some_and(Fault::is_about_login_or_quota);
        let pause = self.pause.min(if is_refusal { LONGEST_PAUSE_WHEN_REFUSED } else { LONGEST_PAUSE });
        let fault = explain(fault);
        if self.said.as_ref() != Some(&fault) {
            tracing::warn!("cannot {}, and will keep trying: {fault}", self.task);
            self.bulletin.complain(self.task, fault.clone());
            self.said = Some(fault);
        }
        self.pause = pause * 2;
        pause
    }

    pub fn clear(&mut self) {
        if self.said.take().is_some() {
            tracing::info!("can {} again", self.task);
            self.bulletin.withdraw(self.task);
        }
        self.pause = FIRST_PAUSE;
    }
}
