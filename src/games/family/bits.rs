//! Sets of up to 64 places, for boards that a search copies very often.

pub type Set = u64;

pub const fn only(place: u8) -> Set {
    1 << place
}

pub const fn has(set: Set, place: u8) -> bool {
    place < 64 && set & only(place) != 0
}

/// Lowest first.
pub fn members(mut set: Set) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}
