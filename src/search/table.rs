//! The transposition table of the Ataxx and chess engines.

use super::window::{Bound, FORCED};

#[derive(Clone, Copy)]
pub struct Entry<Move> {
    /// May be illegal here, if two positions share a slot and a check.
    pub best: Move,
    /// A forced result is counted from the entry's own position, where a search counts from its root.
    score: i16,
    depth: u8,
    pub bound: Bound,
}

impl<Move> Entry<Move> {
    #[inline]
    pub fn new(best: Move, score: i32, bound: Bound, depth: i32, ply: usize) -> Self {
        Self { best, score: (score + distance(score, ply)) as i16, depth: depth as u8, bound }
    }

    #[inline]
    pub fn score(&self, ply: usize) -> i32 {
        i32::from(self.score) - distance(self.score.into(), ply)
    }

    #[inline]
    pub fn depth(&self) -> i32 {
        self.depth.into()
    }

    /// Whether it shows on which side of `limit` the true score lies.
    #[inline]
    pub fn settles(&self, limit: i32, ply: usize) -> bool {
        self.bound != if self.score(ply) >= limit { Bound::Upper } else { Bound::Lower }
    }
}

#[inline]
fn distance(score: i32, ply: usize) -> i32 {
    if score.abs() > FORCED { score.signum() * ply as i32 } else { 0 }
}

/// Each slot holds the low bits of a hash as a check, since its high bits chose the slot.
pub struct Transpositions<Move>(Vec<Option<(u16, Entry<Move>)>>);

impl<Move: Copy> Transpositions<Move> {
    pub fn new(bytes: usize) -> Self {
        Self(vec![None; (bytes / size_of::<Option<(u16, Entry<Move>)>>()).max(1)])
    }

    pub fn clear(&mut self) {
        self.0.fill(None);
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<Entry<Move>> {
        self.0[self.slot(hash)].filter(|&(check, _)| check == hash as u16).map(|(_, entry)| entry)
    }

    #[inline]
    pub fn put(&mut self, hash: u64, entry: Entry<Move>) {
        let slot = self.slot(hash);
        self.0[slot] = Some((hash as u16, entry));
    }

    #[inline]
    fn slot(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.0.len() as u128) >> 64) as usize
    }
}
