//! One line of what the sender typed.

use std::fmt;

#[derive(Clone, PartialEq, Eq)]
pub struct Line {
    /// As typed: trimmed, less invisible and control characters.
    pub text: String,
    /// If not, it may be quote or signature: never relay it, and ask before acting on it.
    pub sure: bool,
}

/// A line can hold a password.
impl fmt::Debug for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Line").field("sure", &self.sure).finish_non_exhaustive()
    }
}
