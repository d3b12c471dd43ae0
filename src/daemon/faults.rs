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
pub enum Activity {
    Fetch,
    /// Some mails keep failing to come, and the others do.
    Download,
    Handle,
    Send,
    /// Some letters have been deferred, refused or bounced.
    Deliver,
    Delete,
    Think,
    /// An outside engine has failed lately, or has no seat.
    Engine,
}

impl Activity {
    /// Whether every game waits while it fails.
    pub fn is_vital(self) -> bool {
        matches!(self, Self::Fetch | Self::Handle | Self::Send)
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Fetch => "fetch mail",
            Self::Download => "fetch some mail",
            Self::Handle => "handle mail",
            Self::Send => "send mail",
            Self::Deliver => "deliver some letters",
            Self::Delete => "delete mail",
            Self::Think => "move for the computer players",
            Self::Engine => "rely on every outside engine",
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct OngoingFault {
    pub task: Activity,
    pub since: DateTime<Utc>,
    pub reason: String,
}

impl fmt::Display for OngoingFault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "It cannot {}, since {}:\n  {}", self.task, stamp(self.since), self.reason)
    }
}

/// What is wrong at present. It is posted in the lock of `serve`, since the database may be what is wrong.
pub struct CurrentFaults {
    lock: Mutex<Lock>,
    faults: Mutex<Vec<OngoingFault>>,
}

impl CurrentFaults {
    /// Wipes whatever a killed server left.
    pub fn new(lock: Lock) -> Self {
        let current = Self { lock: Mutex::new(lock), faults: Mutex::default() };
        current.post(&[]);
        current
    }

    /// For any process. It is `None` if no server runs, and empty in the instant of a change.
    pub fn read(database: &Path) -> anyhow::Result<Option<Vec<OngoingFault>>> {
        Ok(Store::note_of_server(database)?.map(|note| serde_json::from_slice(&note).unwrap_or_default()))
    }

    pub fn backoff(&self, task: Activity) -> Backoff<'_> {
        Backoff { current: self, task, said: None, pause: FIRST_PAUSE }
    }

    /// For failures that are logged where they arise, and need no backing off.
    pub fn show(&self, task: Activity, failures: &[String]) {
        let reason = failures.join("\n  ");
        let shown = locked(&self.faults).iter().find(|each| each.task == task).map(|each| each.reason.clone());
        if shown.unwrap_or_default() != reason {
            if reason.is_empty() { self.withdraw(task) } else { self.report(task, reason) }
        }
    }

    fn report(&self, task: Activity, reason: String) {
        let mut faults = locked(&self.faults);
        match faults.iter_mut().find(|each| each.task == task) {
            Some(ongoing) => ongoing.reason = reason,
            None => faults.push(OngoingFault { task, since: Utc::now(), reason }),
        }
        self.post(&faults);
    }

    fn withdraw(&self, task: Activity) {
        let mut faults = locked(&self.faults);
        faults.retain(|each| each.task != task);
        self.post(&faults);
    }

    /// The log has them too, so a failure here is no fault.
    fn post(&self, faults: &[OngoingFault]) {
        locked(&self.lock).leave_note(&serde_json::to_vec(faults).unwrap_or_default()).ok();
    }
}

pub struct Backoff<'a> {
    current: &'a CurrentFaults,
    task: Activity,
    said: Option<String>,
    pause: Duration,
}

impl Backoff<'_> {
    /// Returns how long to wait before trying again.
    pub fn note(&mut self, fault: &anyhow::Error) -> Duration {
        let is_refusal = fault.downcast_ref().is_some_and(Fault::is_about_login_or_quota);
        let pause = self.pause.min(if is_refusal { LONGEST_PAUSE_WHEN_REFUSED } else { LONGEST_PAUSE });
        let fault = explain(fault);
        if self.said.as_ref() != Some(&fault) {
            tracing::warn!("cannot {}, and will keep trying: {fault}", self.task);
            self.current.report(self.task, fault.clone());
            self.said = Some(fault);
        }
        self.pause = pause * 2;
        pause
    }

    pub fn clear(&mut self) {
        if self.said.take().is_some() {
            tracing::info!("can {} again", self.task);
            self.current.withdraw(self.task);
        }
        self.pause = FIRST_PAUSE;
    }
}
