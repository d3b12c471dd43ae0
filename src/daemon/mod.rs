//! The server's steps, each of which can be tested by itself, and the loops that `serve` runs around them.

mod bots;
mod engines;
mod faults;
mod fetch;
mod mailbox;
mod monitor;
mod panics;
mod process;
mod reviews;
mod send;
mod serve;
mod server;
mod shutdown;
mod signals;
mod timers;
mod website;

pub use engines::name_is_taken;
pub use faults::CurrentFaults;
pub use mailbox::ClubIsElsewhere;
pub use monitor::{DailyQuota, ServerStatus};
pub use send::{Mailer, Round};
pub use serve::{serve, serve_with};

use self::panics::{locked, panicked, survived};
pub use server::Server;
pub use shutdown::cancelled_by_signal;
