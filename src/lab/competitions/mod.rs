//! What large ladders and tournaments cost.

pub mod ladder;
mod members;
pub mod rounds;
