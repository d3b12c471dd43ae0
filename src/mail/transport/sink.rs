//! One face for an SMTP relay and a Maildir.

use super::{Fault, SendError, maildir, smtp};
use crate::{config::Outbound, domain::address::Address};

/// Where our mail goes.
pub enum Sink {
    Smtp(Box<smtp::Relay>),
    Maildir(std::path::PathBuf),
}

impl Sink {
    pub fn new(outbound: &Outbound) -> Self {
        match outbound {
            Outbound::Smtp(server) => Self::Smtp(Box::new(smtp::Relay::new(server))),
            Outbound::Maildir(path) => Self::Maildir(path.clone()),
        }
    }

    pub async fn send(&mut self, from: &Address, to: &Address, raw: &[u8]) -> Result<(), SendError> {
        match self {
            Self::Smtp(relay) => relay.send(from, to, raw).await,
            Self::Maildir(path) => Ok(maildir::deliver(path, raw).await?),
        }
    }

    /// Connects and logs in, with nothing to send yet.
    pub async fn open(&mut self) -> Result<(), Fault> {
        match self {
            Self::Smtp(relay) => relay.open().await,
            Self::Maildir(path) => maildir::make(path).await,
        }
    }

    /// Whether it has logged in, if it needs to.
    pub fn is_open(&self) -> bool {
        match self {
            Self::Smtp(relay) => relay.is_open(),
            Self::Maildir(_) => true,
        }
    }

    pub async fn close(&mut self) {
        if let Self::Smtp(relay) = self {
            relay.close().await;
        }
    }
}
