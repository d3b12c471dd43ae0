//! The latest public events of a game, for its narration.

use std::collections::VecDeque;

use crate::text::phrase::Phrase;

/// More than can happen between two turns of one player.
const KEPT: usize = 24;

#[derive(Clone)]
pub struct History<Event> {
    steps: usize,
    events: VecDeque<(usize, Event)>,
}

impl<Event> History<Event> {
    pub const EMPTY: Self = Self { steps: 0, events: VecDeque::new() };

    /// Comes first in every `play` and `resolve`.
    pub fn step(&mut self) {
        self.steps += 1;
    }

    pub fn add(&mut self, event: Event) {
        if self.events.len() == KEPT {
            self.events.pop_front();
        }
        self.events.push_back((self.steps, event));
    }

    pub fn latest_first(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().rev().map(|(_, event)| event)
    }

    pub fn tell(&self, sentences: impl Fn(&Event) -> Vec<Phrase>) -> Vec<(usize, Phrase)> {
        let told = |(steps, event): &(usize, Event)| sentences(event).into_iter().zip(std::iter::repeat(*steps));
        self.events.iter().flat_map(told).map(|(sentence, steps)| (steps, sentence)).collect()
    }
}
