//! Outside programs as players and as advisers, over UCI, UAI and GTP. Everything here blocks.
//!
//! An engine is told only positions and moves, as our own rules write them. Whatever it answers is checked against
//! those rules before anyone else sees it.

mod analysis;
mod client;
mod failures;
mod gtp;
mod pool;
mod process;
#[cfg(test)]
mod real_engines;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod trial;
mod uci;

pub use analysis::{Analysis, Score};
#[cfg(feature = "lab")]
pub use client::{Client, Wanted};
pub use pool::{Engines, Reviewer};
pub use trial::try_out;
