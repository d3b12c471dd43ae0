//! The built program, driven from outside as players and operators drive it.
//!
//! | Module | Command | Needs |
//! | --- | --- | --- |
//! | `local`, `operator`, `engines`, `ladders`, `tournaments`, `mailbox`, `repairs`, `restore`, `full_disk` | `cargo test` | |
//! | `real_mail` | `cargo test -- --ignored real_mail` | root, Dovecot and Postfix |
//! | `cost`, `soak`, `speed` | see `docs/performance.md` | the same |
#![cfg(unix)]
#![allow(clippy::unwrap_used, reason = "here a failure is a panic")]

#[cfg(target_os = "linux")]
mod cost;
mod engines;
#[cfg(target_os = "linux")]
mod full_disk;
mod ladders;
mod local;
mod mailbox;
mod operator;
mod real_mail;
mod real_mail_refused;
mod repairs;
mod restore;
mod soak;
#[cfg(target_os = "linux")]
mod speed;
mod support;
mod tournaments;
