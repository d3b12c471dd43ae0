//! From phrases to words. Every word that a player reads is in `templates/`; the code has only names and facts.

mod filters;
pub mod nearest;
pub mod phrase;
mod wording;

pub use wording::{render, word};
