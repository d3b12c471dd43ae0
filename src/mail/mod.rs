//! Mail, as one way into the club and out of it. A mail goes through these modules in this order: `transport`,
//! `inbound`, `command` and `handling`. Its answer goes through `letter` and `transport`.

pub mod command;
#[cfg(any(fuzzing, test))]
pub mod fuzz;
pub mod handling;
pub mod inbound;
pub mod letter;
pub mod transport;
