//! The cryptography behind every connection.

use std::sync::Arc;

use tokio_rustls::rustls::{self, crypto::CryptoProvider};

pub fn crypto() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::aws_lc_rs::default_provider())
}
