//! What every request shares, and its way to the database.

use std::{ops::Deref, sync::Arc};

use anyhow::{Result, anyhow};
use futures_util::{FutureExt, future::LocalBoxFuture};
use tokio::sync::{mpsc, oneshot};

use crate::{
    club::{Club, Refusable},
    config::{Config, Web},
    domain::time::WallTime,
    store::{Db, Readers, Store},
};

/// Public pages use one at a time, which leaves the others to those who are playing.
const READERS: u32 = 3;
const CHANGES_WAITING: usize = 32;

pub type Clock = Arc<dyn Fn() -> WallTime + Send + Sync>;
type Work = Box<dyn for<'a> FnOnce(&'a mut Club<'_>) -> LocalBoxFuture<'a, Refusable> + Send>;

#[derive(Clone)]
pub struct Site(Arc<Shared>);

pub struct Shared {
    pub config: Config,
    pub web: Web,
    clock: Clock,
    readers: Readers,
    changes: mpsc::Sender<Change>,
}

/// Work for the server to do in one transaction.
pub struct Change {
    pub work: Work,
    /// To be told once it is committed, or why it was rolled back.
    pub outcome: oneshot::Sender<Refusable>,
}

impl Site {
    /// Whoever holds the receiver carries out the site's changes.
    pub fn new(config: Config, web: Web, store: &Store, clock: Clock) -> (Self, mpsc::Receiver<Change>) {
        let (changes, receiver) = mpsc::channel(CHANGES_WAITING);
        (Self(Arc::new(Shared { config, web, clock, readers: store.separate_readers(READERS), changes })), receiver)
    }

    pub fn now(&self) -> WallTime {
        (self.clock)()
    }

    pub async fn read(&self) -> Result<Db> {
        self.readers.read().await
    }

    /// Has the server do some work, whole or not at all. The site never holds the database's write lock itself, so
    /// however busy it is, mail does not wait for it.
    pub async fn change<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&mut Club<'_>) -> Refusable<T> + Send + 'static,
    ) -> Refusable<T> {
        let ((keep, kept), (outcome, told)) = (oneshot::channel(), oneshot::channel());
        let work: Work =
            Box::new(move |club| async move { work(club).await.map(|done| drop(keep.send(done))) }.boxed_local());
        let stopping = || anyhow!("the server is stopping");
        self.changes.send(Change { work, outcome }).await.map_err(|_| stopping())?;
        told.await.map_err(|_| stopping())??;
        Ok(kept.await.map_err(|_| stopping())?)
    }

    pub(super) async fn close(&self) {
        self.readers.close().await;
    }
}

impl Deref for Site {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
