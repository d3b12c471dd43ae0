//! A fault that may last: said once, shown to `status` while it lasts, and tried again ever more slowly.

use std::{sync::Mutex, time::Duration};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::locked;
use crate::{
    store::{Duty, Lock, Store, is_environmental},
    transport::Fault,
};

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// Providers lock an account that goes on knocking.
const LONGEST_PAUSE_WHEN_REFUSED: Duration = Duration::from_mins(15);

#[derive(Serialize, Deserialize)]
pub struct Complaint {
    /// What cannot be done: "fetch mail".
    pub task: String,
    pub since: DateTime<Utc>,
    pub reason: String,
}

/// What is wrong at present. It is posted in the lock of `serve`, since the database may be what is wrong.
pub struct Bulletin(Mutex<(Lock, Vec<Complaint>)>);

impl Bulletin {
    pub fn new(lock: Lock) -> Self {
        let bulletin = Self(Mutex::new((lock, Vec::new())));
        bulletin.change(Vec::clear);
        bulletin
    }

    /// For any process. A bulletin that is being rewritten reads as empty.
    pub fn read(store: &Store) -> Vec<Complaint> {
        store.note_of(Duty::Serve).ok().and_then(|note| serde_json::from_str(&note).ok()).unwrap_or_default()
    }

    pub fn trouble(&self, task: &'static str) -> Trouble<'_> {
        Trouble { bulletin: self, task, said: None, pause: FIRST_PAUSE }
    }

    fn change(&self, change: impl FnOnce(&mut Vec<Complaint>)) {
        let (lock, complaints) = &mut *locked(&self.0);
        change(complaints);
        // The log has it too, so a failure here is no fault.
        lock.leave_note(&serde_json::to_vec(complaints).unwrap_or_default()).ok();
    }
}

pub struct Trouble<'a> {
    bulletin: &'a Bulletin,
    task: &'static str,
    said: Option<String>,
    pause: Duration,
}

impl Trouble<'_> {
    /// Returns how long to wait before trying again.
    pub fn note(&mut self, fault: &anyhow::Error) -> Duration {
        let is_refusal = fault.downcast_ref().is_some_and(Fault::is_about_login_or_quota);
        let pause = self.pause.min(if is_refusal { LONGEST_PAUSE_WHEN_REFUSED } else { LONGEST_PAUSE });
        let fault = match is_environmental(fault) {
            true => format!("the database says {}; check its disk and the free space", fault.root_cause()),
            false => format!("{fault:#}"),
        };
        if self.said.as_ref() != Some(&fault) {
            tracing::warn!("cannot {}, and will keep trying: {fault}", self.task);
            self.bulletin.change(|complaints| match complaints.iter_mut().find(|each| each.task == self.task) {
                Some(complaint) => complaint.reason.clone_from(&fault),
                None => complaints.push(Complaint { task: self.task.into(), since: Utc::now(), reason: fault.clone() }),
            });
            self.said = Some(fault);
        }
        self.pause = pause * 2;
        pause
    }

    pub fn clear(&mut self) {
        if self.said.take().is_some() {
            tracing::info!("can {} again", self.task);
            self.bulletin.change(|complaints| complaints.retain(|each| each.task != self.task));
        }
        self.pause = FIRST_PAUSE;
    }
}
