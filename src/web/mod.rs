//! The website: public pages, and the board that a mail links to. It runs on a thread of its own, reads through
//! connections of its own, and hands each change to the server's thread.

mod assets;
mod failure;
mod guard;
mod language;
mod listener;
mod page;
mod play;
mod public;
mod rate;
mod router;
mod site;
mod stop;
#[cfg(test)]
pub mod testing;

pub use language::Negotiated;
pub use listener::start;
pub use site::{Change, Clock, Site};
