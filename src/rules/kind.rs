//! A kind of game, from which games are started.

use super::{About, Game, MOST_SIDES, OptionError, Options, Rules, position::AnyPosition};
use crate::text::phrase::say;

/// A game's rules, with their type erased.
#[derive(Debug)]
pub struct Kind {
    pub about: &'static About,
    start: Start,
}

type Start = fn(usize, &Options) -> Result<Box<dyn AnyPosition>, OptionError>;

impl Kind {
    pub const fn of<R: Rules>() -> Self {
        assert!(*R::ABOUT.sides.end() <= MOST_SIDES);
        Self { about: R::ABOUT, start: |sides, options| Ok(Box::new(R::start(sides, options)?)) }
    }

    pub fn start(&'static self, seats: usize, options: &Options) -> Result<Game, OptionError> {
        let About { title, sides, .. } = self.about;
        if !sides.contains(&seats) {
            let allowed: Vec<_> = sides.clone().collect();
            return Err(OptionError::Unplayable(say!(players_allowed, title, allowed)));
        }
        Ok(Game::new(self, options.clone(), (self.start)(seats, options)?, seats))
    }
}
