//! A kind of game, from which games are started.

use super::{About, MOST_SIDES, OptionError, Options, RecordedStart, Rules, position::AnyPosition};
use crate::text::phrase::Phrase;

/// A game's rules, with their type erased.
#[derive(Debug)]
pub struct Kind {
    pub about: &'static About,
    pub(super) start: Start,
    options_for: fn(&RecordedStart) -> Result<Vec<String>, Phrase>,
}

type Start = fn(usize, &Options) -> Result<Box<dyn AnyPosition>, OptionError>;

impl Kind {
    pub const fn of<R: Rules>() -> Self {
        assert!(*R::ABOUT.sides.end() <= MOST_SIDES);
        Self {
            about: R::ABOUT,
            start: |sides, options| Ok(Box::new(R::start(sides, options)?)),
            options_for: R::options_for,
        }
    }

    /// See [`Rules::options_for`].
    pub fn options_for(&self, start: &RecordedStart) -> Result<Vec<String>, Phrase> {
        (self.options_for)(start)
    }
}
