//! A wait that can be cut short.

use std::time::Duration;

use tokio::sync::Notify;

pub async fn pause(at_most: Duration, wake: &Notify) {
    tokio::time::timeout(at_most, wake.notified()).await.ok();
}
