//! Handles one mail inside a transaction: who sent it, how far that is proved, which operations it calls, and what
//! the answer says. What those operations do is in `club/`.

mod accounts;
mod answer;
mod at_board;
mod bounces;
mod commands;
mod handler;
mod held_move;
mod hints;
mod ladders;
mod language;
mod login;
mod orders;
mod passwords;
mod quarantine;
mod questions;
mod receive;
mod secrecy;
mod sender;
mod throttle;
mod tournaments;

pub use bounces::bounced;
pub use passwords::{Hashes, Hashing};
pub use quarantine::quarantined;
pub use receive::{Incoming, handle};
