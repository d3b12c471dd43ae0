//! Chance for playouts. Stored games depend on its stream, and `rand` may change its own.

/// A linear congruential generator.
pub struct StableRng(pub u64);

impl StableRng {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    /// All the points, from a random one on.
    pub fn rotated<'a>(&mut self, points: &'a [usize]) -> impl Iterator<Item = usize> + use<'a> {
        let (head, tail) = points.split_at(self.below(points.len()));
        tail.iter().chain(head).copied()
    }
}
