//! Turnpost, a play-by-email turn server. The product is the `turnpost` program; `docs/architecture.md` is the map.

mod cli;
mod club;
mod config;
mod daemon;
mod demo;
mod domain;
mod engines;
mod mail;

mod games;
#[cfg(feature = "lab")]
mod lab;
#[cfg(test)]
mod layers;
mod record;
mod render;
mod rules;
#[cfg(test)]
mod scenarios;
mod search;
mod store;
mod text;
mod web;

#[cfg(fuzzing)]
pub use mail::fuzz;

/// Runs the command line.
#[doc(hidden)]
pub fn main() -> std::process::ExitCode {
    cli::main()
}
