//! Tournaments. Each operation takes the tournament as its caller loaded it, and keeps that copy up to date.
//!
//! Where an operation has `by`, that is who asks for it, and `None` is the operator. The rounds need no asking: each
//! starts in the transaction that ends the last game before it.

mod entries;
mod export;
mod invitations;
mod notices;
mod organiser;
mod queries;
mod results;
mod rounds;

pub use invitations::Guests;
pub use notices::{conditions as tournament_conditions, how_it_begins};
pub use organiser::NewTournament;
