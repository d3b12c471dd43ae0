//! The network, with a memory of the positions that it has scored lately, and of the quarters that it has summed.

use super::network::{Features, Network, Part, VIEWS, activate};
use crate::games::ataxx::Position;

/// For each quarter. Few enough to stay in the processor's cache.
const SLOTS: usize = 128;
const SCORES: usize = 1 << 14;

pub struct Evaluator<'a> {
    network: Network<'a>,
    /// What the squares held for each of `parts`.
    contents: [[u64; SLOTS]; VIEWS],
    parts: Vec<Part>,
    /// The high bits of a position's hash, and its score in the low sixteen.
    scores: Box<[u64; SCORES]>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: Network<'a>) -> Self {
        Self {
            network,
            contents: [[u64::MAX; SLOTS]; VIEWS],
            parts: vec![Part::ZERO; VIEWS * SLOTS],
            scores: Box::new([0; SCORES]),
        }
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let hash = position.scrambled();
        let slot = hash as usize % SCORES;
        if (self.scores[slot] ^ hash) >> 16 != 0 {
            let score = self.score(position).clamp(i16::MIN.into(), i16::MAX.into());
            self.scores[slot] = hash & !0xffff | u64::from(score as u16);
        }
        i32::from(self.scores[slot] as i16)
    }

    #[inline(always)]
    fn score(&mut self, position: &Position) -> i32 {
        let features = Features::new(position.mover(), position.waiter(), position.blocks);
        let mut places = [0; VIEWS];
        for (quarter, place) in places.iter_mut().enumerate() {
            let contents = features.contents(quarter);
            let slot = (contents.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize;
            *place = quarter * SLOTS + slot;
            if std::mem::replace(&mut self.contents[quarter][slot], contents) != contents {
                self.parts[*place] = self.network.part(&features, quarter);
            }
        }
        let common = self.network.common(features.facts());
        self.network.score(&features, &activate(places.map(|place| &self.parts[place]), &common))
    }
}
