//! A mail address that is safe to put in a header.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// An ASCII address in lower case, since addresses are compared without case.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Address(String);

#[derive(Debug, thiserror::Error)]
#[error("not a mail address like games@example.org")]
pub struct NotAnAddress;

impl Address {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn local(&self) -> &str {
        self.parts().0
    }

    pub fn domain(&self) -> &str {
        self.parts().1
    }

    /// What follows the first `+` of the local part.
    pub fn tag(&self) -> Option<&str> {
        self.local().split_once('+').map(|(_, tag)| tag)
    }

    /// The mailbox that this address lands in, whatever its plus tag.
    pub fn untagged(&self) -> Self {
        match self.local().split_once('+') {
            Some((name, _)) if !name.is_empty() => Self(format!("{name}@{}", self.domain())),
            _ => self.clone(),
        }
    }

    fn parts(&self) -> (&str, &str) {
        self.0.split_once('@').unwrap_or_default()
    }
}

impl FromStr for Address {
    type Err = NotAnAddress;

    /// Takes the dot-atom form of RFC 5322 §3.4.1, within the lengths of RFC 5321 §4.5.3.1.
    fn from_str(text: &str) -> Result<Self, NotAnAddress> {
        let text = text.trim();
        let (local, domain) = text.split_once('@').ok_or(NotAnAddress)?;
        let made_of = |part: &str, signs: &str| {
            !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
        };
        let sound = text.len() <= 254
            && local.len() <= 64
            && local.split('.').all(|atom| made_of(atom, "!#$%&'*+-/=?^_`{|}~"))
            && domain.split('.').all(|label| made_of(label, "-") && !label.starts_with('-') && !label.ends_with('-'))
            && lettre::Address::new(local, domain).is_ok();
        sound.then(|| Self(text.to_ascii_lowercase())).ok_or(NotAnAddress)
    }
}

impl TryFrom<String> for Address {
    type Error = NotAnAddress;

    fn try_from(text: String) -> Result<Self, NotAnAddress> {
        text.parse()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_tag_are_set_aside() {
        let address: Address = " Games+TPabc@Example.ORG".parse().unwrap();
        assert_eq!(address.tag(), Some("tpabc"));
        assert_eq!(address.untagged().as_str(), "games@example.org");
    }

    #[test]
    fn nothing_that_could_break_a_header_is_an_address() {
        for text in
            ["", "bob", "@example.org", "a@b@c", "a b@example.org", "a@example.org\r\nBcc: x", "a..b@x.org", "a@[::1]"]
        {
            assert!(text.parse::<Address>().is_err(), "{text:?}");
        }
    }
}
