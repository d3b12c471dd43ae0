//! The Ataxx engine.

pub mod evaluator;
mod neighbours;
pub mod network;
mod order;
pub mod policy;
mod pruning;
mod search;
mod summary;

pub use network::Network;
pub use policy::Policy;
pub use search::{Analysis, Engine, MAX_DEPTH};

pub use crate::search::window::{FORCED, WIN};
