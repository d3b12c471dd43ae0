//! What happens in the club, whoever asks for it and however: by mail, by a timer, as a computer player or as the
//! operator. Nothing here reads or sends mail.
//!
//! Each operation is a method of [`Club`], which is one transaction. One that changes a board takes who acts and what
//! they saw, and returns [`Event`](crate::domain::event::Event)s. Ratings and notices follow from those in `conclude`.
//! An operation that is refused may have written already, so its caller rolls back, to a [`Savepoint`] or altogether.

mod accounts;
mod actions;
mod bots;
mod challenges;
mod circulars;
mod competitions;
mod conclude;
mod drafts;
mod engines;
mod ladders;
mod lists;
mod messages;
mod notices;
mod operator;
mod outbox;
mod play_links;
mod players;
mod queries;
mod ratings;
mod receipts;
mod refusal;
mod repair;
mod reviews;
mod schedules;
mod seeks;
mod settings;
mod stalls;
#[cfg(test)]
mod tests;
mod timers;
mod tournaments;
mod transaction;
mod undelivered;
mod view;

pub use actions::{BoardAction, Seen, require_seat, require_visible};
pub use challenges::Challenge;
pub use drafts::{Draft, Envelope, Purpose};
pub use ladders::require_ladder;
pub use operator::Ruling;
pub use play_links::{Acted, Credentials, LinkAccess, Summary};
pub use queries::{Queries, board_named, record_header};
pub use refusal::{NotDone, Refusable, Refusal, Shows, refuse};
pub use repair::Rerated;
pub use tournaments::{Guests, NewTournament, how_it_begins, tournament_conditions};
pub use transaction::{Actor, Club, Savepoint};
pub use view::{status, terms};
