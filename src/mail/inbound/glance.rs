//! What the header alone tells of a mail that we may never read.

use sha2::{Digest, Sha256};

use super::{headers::Headers, limits};
use crate::domain::{address::Address, key::Key};

pub struct Glance<'a>(Headers<'a>);

impl<'a> Glance<'a> {
    pub fn at(raw: &'a [u8]) -> Self {
        Self(Headers::split(raw, limits::HEADER_BYTES).0)
    }

    /// The same for a copy in another mailbox, which may have gained headers and changed its line ends.
    pub fn identity(&self) -> [u8; 32] {
        // Without these two, only the trace of its journey tells a mail from the same one sent again.
        let is_marked = self.0.is_filled("Message-ID") || self.0.is_filled("Date");
        let trace = (!is_marked).then_some("Received");
        let mut hash = Sha256::new_with_prefix("old mail");
        for name in ["From", "To", "Subject", "Date", "Message-ID", "In-Reply-To"].into_iter().chain(trace) {
            self.0.first(name).unwrap_or_default().split_whitespace().for_each(|word| hash.update(word));
            hash.update("\n");
        }
        hash.finalize().into()
    }

    /// Whether it replies to a letter from a server at this address, by the `Message-ID` or the plus tag.
    pub fn answers(&self, server: &Address) -> bool {
        ["In-Reply-To", "References", "To"].into_iter().flat_map(|name| self.0.all(name)).any(|value| {
            let value = value.to_lowercase().replace(".key@", "@");
            Key::all_in(&value)
                .take(limits::KEYS_PER_PLACE)
                .any(|key| value.contains(&format!("{}@{}", key.expose(), server.domain())))
        })
    }
}
