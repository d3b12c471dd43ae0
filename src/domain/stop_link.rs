//! The link by which a mail program unsubscribes its reader with one click (RFC 8058).

use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};

use super::{ids::LetterId, key::Key};

/// A letter's number, and a digest of its reply key from which the key cannot be worked out.
pub fn token(letter: LetterId, key: &Key) -> String {
    let digest = Sha256::new_with_prefix("stop ").chain_update(key.expose()).finalize();
    format!("{letter}-{}", HEXLOWER.encode(&digest[..15]))
}

/// The letter that a token claims to come from.
pub fn letter_of(token: &str) -> Option<LetterId> {
    token.split_once('-')?.0.parse().ok().map(LetterId)
}

/// Compares digests, so that the time taken tells nothing of the true token.
pub fn is_genuine(claimed: &str, letter: LetterId, key: &Key) -> bool {
    Sha256::digest(claimed) == Sha256::digest(token(letter, key))
}
