//! From phrases to words. Every word that a player reads is in `templates/`; the code has only names and facts.

mod filters;
pub mod nearest;
mod pages;
pub mod phrase;
mod wording;

pub use wording::{files_in, render, word, word_within};
