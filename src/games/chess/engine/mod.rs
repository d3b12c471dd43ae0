//! The chess engine.

mod endings;
mod exchange;
mod order;
mod score;
mod search;

pub use exchange::gain;
pub use score::score;
pub use search::Search;
