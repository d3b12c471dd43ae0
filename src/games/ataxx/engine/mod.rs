//! The Ataxx engine.

pub mod network;
mod order;
mod pruning;
mod search;
mod table;

pub use network::Network;
pub use search::{Analysis, Engine, FORCED, MAX_DEPTH, WIN};
