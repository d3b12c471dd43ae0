//! From phrases to words. Every word that a player reads is in `templates/`; the code has only names and facts.

pub mod audit;
mod cldr;
mod common;
mod filters;
mod folder;
mod language;
mod languages;
pub mod nearest;
mod pages;
pub mod phrase;
mod profile;
mod prose;
pub mod vocabulary;
pub mod width;
mod wording;

pub use folder::{Files, files_in};
pub use language::Language;
pub use languages::Languages;
#[cfg(test)]
pub use wording::word;
