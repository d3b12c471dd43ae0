//! Reads the fields of a stored table that were written when only one clock could run at a time.

use serde::{Deserialize, Deserializer};

use crate::rules::{MOST_SIDES, Seat};

/// A list, where there used to be one thing or `null`.
pub fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(stored: D) -> Result<Vec<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored<T> {
        List(Vec<T>),
        Single(Option<T>),
    }
    Ok(match Stored::deserialize(stored)? {
        Stored::List(list) => list,
        Stored::Single(single) => Vec::from_iter(single),
    })
}

/// Some seats, where there used to be one answer for them all.
pub fn seats<'de, D: Deserializer<'de>>(stored: D) -> Result<Vec<Seat>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        Seats(Vec<Seat>),
        All(bool),
    }
    Ok(match Stored::deserialize(stored)? {
        Stored::Seats(seats) => seats,
        Stored::All(are_meant) => Seat::all(MOST_SIDES).filter(|_| are_meant).collect(),
    })
}
