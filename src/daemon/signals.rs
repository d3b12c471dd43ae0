//! How the loops wake each other.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

#[derive(Default)]
pub(super) struct Signals {
    pub shutdown: CancellationToken,
    pub work: Notify,
    pub fetch: Notify,
    pub bots: Notify,
    pub send: Notify,
    pub timers_changed: Notify,
    /// The club time at which the fetch loop will next wake by itself.
    pub next_beat: AtomicI64,
    pub cannot_handle: AtomicBool,
    pub cannot_send: AtomicBool,
    /// Handling or sending has failed at some time since the last heartbeat.
    pub has_failed: AtomicBool,
}

impl Signals {
    /// Club time stands still while we cannot answer.
    pub(super) fn note(&self, cannot: &AtomicBool, works: bool) {
        self.has_failed.fetch_or(!works, Relaxed);
        if cannot.swap(!works, Relaxed) == works {
            self.fetch.notify_one();
        }
    }

    pub(super) fn cannot_answer(&self) -> bool {
        self.cannot_handle.load(Relaxed) || self.cannot_send.load(Relaxed)
    }

    pub fn after_work(&self, mail_to_erase: bool) {
        self.send.notify_one();
        self.bots.notify_one();
        self.timers_changed.notify_one();
        if mail_to_erase {
            self.fetch.notify_one();
        }
    }
}
