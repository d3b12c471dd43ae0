//! Moves bytes: IMAP, SMTP and Maildir.
//!
//! Connections open on first use. A fault or a cancelled call drops them, and the next call reconnects at once, so
//! backing off is the caller's job.

mod batch;
mod fault;
mod imap;
mod maildir;
pub mod oauth;
mod pause;
mod peer;
#[cfg(test)]
#[cfg(unix)]
mod real_mail;
mod secret;
mod sink;
mod smtp;
mod source;
#[cfg(test)]
pub mod testing;
mod tls;

pub use fault::{Fault, SendError};

pub use crate::domain::mailbox::{Cursor, Locator};
use batch::{BATCH_BYTES, BATCH_MAILS, HEADER_BYTES, header_of};
pub use batch::{Batch, Fetched, is_old};
use pause::pause;
pub use sink::Sink;
pub use source::Source;
