//! Starts the website, and carries out the changes that its visitors ask for.

use std::net::TcpListener;

use anyhow::{Context, Result};
use tokio::sync::mpsc::Receiver;

use super::{Server, survived};
use crate::{
    club::{Club, Refusable},
    config::Web,
    web::{self, Change, Site},
};

impl Server {
    pub fn site(&self, web: Web) -> (Site, Receiver<Change>) {
        Site::new(self.config.clone(), web, &self.store, self.clock.clone())
    }

    /// Binds the address at once, so that a clash stops start-up. The future runs until shutdown.
    pub(super) fn start_website(&self, bound: Option<TcpListener>) -> Result<impl Future<Output = ()>> {
        let start = |web: &Web| {
            let listener = bound
                .map_or_else(|| TcpListener::bind(web.listen), Ok)
                .with_context(|| format!("cannot listen on {}; change `web.listen`", web.listen))?;
            let (site, changes) = self.site(web.clone());
            tracing::info!("the website is at {}", web.url);
            anyhow::Ok((web::start(site, listener, self.signals.shutdown.clone())?, changes))
        };
        let started = self.config.web.as_ref().map(start).transpose()?;
        Ok(async {
            if let Some((stopped, changes)) = started {
                tokio::join!(stopped, self.make_changes(changes));
            }
        })
    }

    /// Runs until the site is gone.
    pub async fn make_changes(&self, mut changes: Receiver<Change>) {
        while let Some(Change { work, outcome }) = changes.recv().await {
            outcome.send(self.change(async |club| work(club).await).await).ok();
        }
    }

    /// Does some work unless it is refused, and wakes the loops that it may concern.
    pub async fn change(&self, work: impl AsyncFnOnce(&mut Club) -> Refusable) -> Refusable {
        let done = survived(self.transact_unless_refused(work)).await;
        self.signals.after_work(false);
        done.flatten()?
    }

    async fn transact_unless_refused(&self, work: impl AsyncFnOnce(&mut Club) -> Refusable) -> Result<Refusable> {
        self.transact(async |club| {
            let savepoint = club.savepoint();
            match work(club).await {
                Ok(()) => {
                    club.release(savepoint);
                    Ok(Ok(()))
                }
                Err(not_done) => club.roll_back(savepoint).await.map(|()| Err(not_done)),
            }
        })
        .await
    }
}
