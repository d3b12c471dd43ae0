//! Hashing is slow, so it never happens inside a transaction.
//!
//! A command that needs a hash which is not yet known fails with [`Hashing`]. The caller rolls back, does the work
//! on a blocking thread, and handles the mail again.

use std::collections::HashMap;

use anyhow::Result;
use argon2::{Argon2, PasswordHasher, PasswordVerifier, password_hash::phc::PasswordHash};

use crate::mail::command::Password;

/// A password to check against a hash, or to hash anew.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("a password must be hashed first")]
pub struct Hashing {
    password: Password,
    against: Option<String>,
}

/// The hashing done for one mail. A result is the hash that the password has, if it is the one asked about.
#[derive(Default)]
pub struct Hashes(HashMap<Hashing, Option<String>>);

pub fn is_damaged(hash: &str) -> bool {
    PasswordHash::new(hash).is_err()
}

impl Hashes {
    /// Blocks for some tens of milliseconds.
    pub fn work_out(&mut self, job: Hashing) -> Result<()> {
        let (argon2, password) = (Argon2::default(), job.password.0.as_bytes());
        let result = match &job.against {
            Some(hash) => argon2.verify_password(password, &PasswordHash::new(hash)?).is_ok().then(|| hash.clone()),
            None => Some(argon2.hash_password(password)?.to_string()),
        };
        self.0.insert(job, result);
        Ok(())
    }

    pub fn hash(&self, password: &Password) -> Result<String> {
        Ok(self.result(Hashing { password: password.clone(), against: None })?.unwrap_or_default())
    }

    pub fn matches(&self, password: &Password, hash: &str) -> Result<bool> {
        Ok(self.result(Hashing { password: password.clone(), against: Some(hash.into()) })?.is_some())
    }

    fn result(&self, job: Hashing) -> Result<Option<String>> {
        self.0.get(&job).cloned().ok_or_else(|| job.into())
    }
}
