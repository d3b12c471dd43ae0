//! What can go wrong, in words for the operator.

use crate::domain::delivery::Failure;

/// Trouble with a server or a folder: one sentence with the cause and the cure, the same on each retry.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{sentence}")]
pub struct Fault {
    pub(super) kind: FaultKind,
    sentence: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FaultKind {
    /// The connection failed, closed or fell silent.
    Connection,
    Login,
    Quota,
    Other,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SendError {
    /// As far as can be told, the trouble is with this one mail.
    #[error("{}", .0.words)]
    Failed(Failure),
    /// The trouble is ours, and any other mail would meet it too.
    #[error(transparent)]
    Paused(#[from] Fault),
}

impl Fault {
    pub(super) fn new(kind: FaultKind, sentence: impl Into<String>) -> Self {
        Self { kind, sentence: sentence.into() }
    }

    /// Quick retries would not help, and can get an account locked.
    pub fn is_about_login_or_quota(&self) -> bool {
        matches!(self.kind, FaultKind::Login | FaultKind::Quota)
    }
}
