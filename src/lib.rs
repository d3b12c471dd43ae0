//! Turnpost, a play-by-email turn server. The product is the `turnpost` program; `docs/architecture.md` is the map.

mod address;
mod board;
mod cli;
mod command;
mod config;
mod daemon;
mod delivery;
mod demo;
#[cfg(any(fuzzing, test))]
pub mod fuzz;

mod games;
mod help;
mod inbound;
mod key;
#[cfg(feature = "lab")]
mod lab;
mod letter;
mod limits;
mod nearest;
mod notice;
mod phrase;
mod player;
mod question;
mod record;
mod render;
mod rules;
#[cfg(test)]
mod scenarios;
mod search;
mod service;
mod span;
mod store;
mod text;
mod time;
mod transport;

/// Runs the command line.
#[doc(hidden)]
pub fn main() -> std::process::ExitCode {
    cli::main()
}
