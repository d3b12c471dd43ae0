//! What can become of a letter, what a refusal means, and when to try again. No I/O.

mod diagnosis;
mod retry;
mod tidy;

pub use diagnosis::{says_no_such_address, status_codes};
pub use retry::{BETWEEN_RESENDS, COPY_LIFE, GIVE_UP, long_pause, short_pause};
pub use tidy::tidy;

/// The latest that is known of a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// The relay has not yet been asked.
    Queued,
    /// The relay took it, and it has not come back.
    Sent,
    /// The relay answered 4xx, or the connection broke over it.
    Deferred,
    /// The relay answered 5xx.
    Refused,
    /// The relay took it, and a report brought it back.
    Bounced,
    /// The relay or a report said that the address does not exist.
    NoMailbox,
    /// It was taken out of the queue unsent.
    Dropped,
}

/// Why a letter did not arrive.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub fate: Fate,
    pub smtp_code: Option<u16>,
    /// What the other server said, fit to be shown to the operator.
    pub words: String,
}
