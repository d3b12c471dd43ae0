//! Checkers, or English draughts.

use super::family::draughts::{
    Position, Setup,
    variant::{ENGLISH, Variant},
};
use crate::{
    rules::{About, Options},
    text::phrase::say,
};

pub type Checkers = Position<English>;

#[derive(Clone)]
pub struct English;

impl Setup for English {
    const ABOUT: &'static About =
        &About { name: "checkers", title: "Checkers", summary: || say!(checkers_summary), ..About::TWO_PLAYERS };

    fn variant(_: &Options) -> &'static Variant {
        &ENGLISH
    }
}
