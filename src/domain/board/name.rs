//! How people name a board: `chess 101`.

use crate::rules::Kind;

#[derive(Clone, Copy, Debug)]
pub struct BoardName {
    pub kind: &'static Kind,
    pub number: i64,
}

impl PartialEq for BoardName {
    fn eq(&self, other: &Self) -> bool {
        (self.kind.about.name, self.number) == (other.kind.about.name, other.number)
    }
}
