//! The things that the club is made of. Nothing here does I/O; time and chance are passed in.

pub mod address;
pub mod board;
pub mod commands;
pub mod competition;
pub mod delivery;
pub mod event;
pub mod handle;
pub mod help;
pub mod ids;
pub mod key;
pub mod ladder;
pub mod limits;
pub mod mailbox;
pub mod notice;
pub mod period;
pub mod player;
pub mod question;
pub mod review;
pub mod schedule;
pub mod stop_link;
pub mod time;
pub mod token;
pub mod tournament;
pub mod translation;
