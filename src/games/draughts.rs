//! International draughts, and its Brazilian and Russian forms.

use super::family::draughts::{
    Position, Setup,
    variant::{BRAZILIAN, INTERNATIONAL, RUSSIAN, Variant},
};
use crate::{
    rules::{About, OptionSpec, Options, Values},
    text::phrase::say,
};

pub type Draughts = Position<FlyingKings>;

#[derive(Clone)]
pub struct FlyingKings;

impl Setup for FlyingKings {
    const ABOUT: &'static About = &About {
        name: "draughts",
        title: "Draughts",
        summary: || say!(draughts_summary),
        options: &[OptionSpec {
            name: "rules",
            values: Values::Choice(&["international", "brazilian", "russian"]),
            default: "international",
        }],
        ..About::TWO_PLAYERS
    };

    fn variant(options: &Options) -> &'static Variant {
        match options.text("rules") {
            "brazilian" => &BRAZILIAN,
            "russian" => &RUSSIAN,
            _ => &INTERNATIONAL,
        }
    }
}
