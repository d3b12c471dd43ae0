//! The position that an engine starts from.

use crate::rules::{Options, Rules};

pub fn start<R: Rules>(words: &[String]) -> anyhow::Result<R> {
    Ok(R::start(2, &Options::resolve(R::ABOUT.options, words, &mut rand::rng())?)?)
}
