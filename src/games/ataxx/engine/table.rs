//! The transposition table.

use crate::games::ataxx::{Move, Position};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Lower,
    Exact,
    Upper,
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// May be illegal here, if two positions share a slot and a check.
    pub best: Move,
    pub score: i16,
    pub depth: u8,
    pub bound: Bound,
}

pub struct Transpositions(Vec<Option<(u16, Entry)>>);

/// Where a position belongs in the table.
#[derive(Clone, Copy)]
pub struct Slot {
    index: usize,
    check: u16,
}

impl Transpositions {
    pub fn new(bytes: usize) -> Self {
        Self(vec![None; (bytes / size_of::<Option<(u16, Entry)>>()).max(1)])
    }

    pub fn clear(&mut self) {
        self.0.fill(None);
    }

    #[inline]
    pub fn slot(&self, position: &Position) -> Slot {
        let fold = |set: u64, odd: u64| {
            let product = u128::from(set ^ odd.rotate_left(32)) * u128::from(odd);
            (product >> 64) as u64 ^ product as u64
        };
        let hash = fold(fold(position.mover(), 0x9e37_79b9_7f4a_7c15) ^ position.waiter(), 0xd6e8_feb8_6659_fd93);
        Slot { index: ((u128::from(hash) * self.0.len() as u128) >> 64) as usize, check: hash as u16 }
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Option<Entry> {
        self.0[slot.index].filter(|&(check, _)| check == slot.check).map(|(_, entry)| entry)
    }

    #[inline]
    pub fn put(&mut self, slot: Slot, entry: Entry) {
        self.0[slot.index] = Some((slot.check, entry));
    }
}
