//! From phrases to words. Every word that a player reads is in `templates/`; the code has only names and facts.

mod filters;
mod wording;

pub use wording::{render, word};
