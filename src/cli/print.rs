//! Standard output.

use std::io::{self, Write};

/// Prints a line. A closed pipe is no reason to panic, or to leave the work half done.
pub fn say(line: impl std::fmt::Display) {
    writeln!(io::stdout(), "{line}").ok();
}
