//! A site for the program to run at, and people to write to it.

mod crowd;
mod line;
mod mail;
mod process;
#[path = "../../../src/mail/transport/testing/rig.rs"]
mod rig;
mod site;
mod table;

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

pub use crowd::{Crowd, Game};
pub use line::Line;
pub use mail::{Letter, Mail, SERVER};
pub use process::{Process, run};
pub use site::Site;
pub use table::Table;

/// Only a failing test waits this long, so it can be generous to a loaded machine.
const PATIENCE: Duration = Duration::from_secs(60);

#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
        sleep((began.elapsed() / 50).clamp(Duration::from_micros(300), Duration::from_millis(20)));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}
