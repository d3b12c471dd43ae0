//! The numbers that name things. Each is a type of its own, and is stored and shown as a bare number.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub i64);

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(out)
            }
        }
    };
}

id!(PlayerId);
id!(ReviewId);
id!(TournamentId);

id! {
    /// Unique among all games, unlike the number that players see.
    BoardId
}

id! {
    /// Of a mail that came in.
    MailId
}

id! {
    /// Of a letter of ours. A later letter has a greater id, and the default comes before them all.
    LetterId
}

id! {
    /// Counts a board's changes of position. Unlike the number of plies, it never repeats after an undo.
    Version
}

impl Version {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}
