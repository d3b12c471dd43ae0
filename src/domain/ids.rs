//! The numbers that name things.

pub type BoardId = i64;

/// Counts the changes of position. Unlike the number of plies, it never repeats after an undo.
pub type Version = i64;
