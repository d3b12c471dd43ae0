//! Files that only their owner can read, and that survive a power cut.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
    time::SystemTime,
};

/// Fails if the file exists, and leaves no half-written one behind.
pub fn create_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(path)?;
    // The kernel's own stamp is too coarse to order files written in quick succession.
    let written =
        file.write_all(bytes).and_then(|()| file.set_modified(SystemTime::now())).and_then(|()| file.sync_all());
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

/// Whether every user may read it.
pub fn is_public(path: &Path) -> bool {
    #[cfg(unix)]
    return fs::metadata(path).is_ok_and(|facts| std::os::unix::fs::MetadataExt::mode(&facts) & 0o004 != 0);
    #[cfg(not(unix))]
    false
}

/// Writes `path` whole or not at all, by way of `draft`.
pub fn publish(draft: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    create_private(draft, bytes)?;
    fs::rename(draft, path)?;
    path.parent().map_or(Ok(()), sync_folder)
}

pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

pub fn remove_if_there(path: &Path) -> io::Result<bool> {
    unless_gone(fs::remove_file(path)).map(|removed| removed.is_some())
}

pub fn unless_gone<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
