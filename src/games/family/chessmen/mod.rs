//! The relatives of chess: one board and move generator, and on it what the western and the eastern games share.

pub mod algebraic;
mod board;
mod cells;
mod display;
pub mod eastern;
mod faults;
pub mod fog;
mod gaits;
pub mod languages;
mod movement;
pub mod san;
pub mod tactics;
#[cfg(test)]
pub mod testing;
pub mod variant;
pub mod western;

pub use board::{Army, Board, Man, Move};
pub use cells::Cells;
pub use gaits::{DIAGONAL, Gait, KNIGHT, STRAIGHT};
pub use movement::Path;
