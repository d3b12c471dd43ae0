//! The addresses and `mailto:` links that carry a letter's key.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use crate::{
    config::Config,
    domain::{address::Address, key::Key},
};

/// RFC 6068 §2 lets these stand as they are.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b':').remove(b'@');

pub struct Links {
    /// Our address, with the key as its plus tag where that is possible.
    pub reply_to: Address,
    /// The parts that links share, percent-encoded. Where the address has no key, the body ends with it.
    address: String,
    opening: String,
    ending: String,
}

#[derive(Serialize)]
pub struct Link {
    pub label: String,
    /// Percent-encoded throughout, so it is safe in an attribute.
    pub href: String,
}

impl Links {
    pub fn new(config: &Config, key: &Key, subject: &str) -> Self {
        let (own, key) = (config.address.untagged(), key.expose());
        let tagged = format!("{}+{key}@{}", own.local(), own.domain()).parse().ok().filter(|_| config.plus_addressing);
        let ending = if tagged.is_some() { String::new() } else { encode(&format!("\r\n\r\nReply key: {key}")).into() };
        let reply_to = tagged.unwrap_or_else(|| config.address.clone());
        let address = encode(reply_to.as_str()).replace("%2B", "+");
        Self { opening: opening(&address, subject), address, ending, reply_to }
    }

    /// A link that starts a new mail saying `line`.
    pub fn saying(&self, line: &str) -> Link {
        Link { label: line.into(), href: [&self.opening, &*encode(line), &self.ending].concat() }
    }

    /// What stands before and after the encoded line in such a link.
    pub fn around_line(&self) -> [&str; 2] {
        [&self.opening, &self.ending]
    }

    /// For `List-Unsubscribe`.
    pub fn stop(&self) -> String {
        opening(&self.address, "stop") + "stop" + &self.ending
    }
}

fn opening(address: &str, subject: &str) -> String {
    ["mailto:", address, "?subject=", &encode(subject), "&body="].concat()
}

pub fn encode(text: &str) -> Cow<'_, str> {
    utf8_percent_encode(text, ESCAPED).into()
}
