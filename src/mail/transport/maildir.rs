//! Maildirs, read and written: a mail is drafted in `tmp`, appears whole in `new`, and moves to `cur` once read.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use chrono::{DateTime, Utc};

use super::{Batch, Cursor, Fault, Fetched, HEADER_BYTES, Locator, fault::FaultKind, header_of, is_old};
use crate::store::disk::{self, remove_if_there, unless_gone};

const GLANCE: Duration = Duration::from_millis(200);
/// On the coarsest file systems, two changes this close can leave a folder with the same time stamp.
const STAMP_GRAIN: Duration = Duration::from_secs(1);
/// For this long an unreadable file counts as mail still to come.
const HOPE: Duration = Duration::from_secs(600);
/// A file beside `new` and `cur`, which says that a club has taken mail from here.
const MARK: &str = "turnpost-in-use";

pub struct Inbox {
    pub(super) root: PathBuf,
    message_bytes: usize,
    last_scan: Scan,
}

#[derive(Clone, Default)]
struct Scan {
    rest: NextScan,
    /// When each unreadable file first failed.
    unreadable: HashMap<String, Instant>,
    /// Old mail that stays in `new`.
    left_alone: Arc<HashSet<String>>,
}

/// What to wait for before the next scan.
#[derive(Clone, Copy, Default)]
enum NextScan {
    #[default]
    Nothing,
    AMoment,
    /// Until `new` has another time stamp than this.
    Change(SystemTime),
}

impl Inbox {
    pub fn new(root: &Path, message_bytes: usize) -> Self {
        Self { root: root.into(), message_bytes, last_scan: Scan::default() }
    }

    pub async fn fetch(&mut self, cursor: &Cursor, not_before: DateTime<Utc>) -> Result<Batch, Fault> {
        let (mut batch, limit, before) = (Batch::new(cursor), self.message_bytes, self.last_scan.clone());
        let (batch, scan) = within(&self.root, move |root| {
            let scan = before.again(&root.join("new"), not_before, limit, &mut batch)?;
            Ok((batch, scan))
        })
        .await?;
        self.last_scan = scan;
        Ok(batch)
    }

    pub async fn acknowledge(&self, mails: &[Locator]) -> Result<(), Fault> {
        let names = names(mails);
        within(&self.root, move |root| {
            // Only a safeguard, so a Maildir that will not take it is no fault.
            File::create_new(root.join(MARK)).ok();
            let file = |name| unless_gone(fs::rename(root.join("new").join(name), as_read(root, name))).map(drop);
            names.iter().map(String::as_str).try_for_each(file)
        })
        .await
    }

    pub fn is_marked_as_used(&self) -> bool {
        self.root.join(MARK).exists()
    }

    pub fn leave_alone(&mut self, mails: &[Locator]) {
        Arc::make_mut(&mut self.last_scan.left_alone).extend(names(mails));
    }

    pub fn unfetchable(&self) -> Vec<String> {
        let stuck = self.last_scan.unreadable.keys();
        let mut files: Vec<_> = stuck.map(|name| format!("{:?}", self.root.join("new").join(name))).collect();
        files.sort();
        files
    }

    pub async fn erase(&self, mails: &[Locator]) -> Result<(), Fault> {
        let names = names(mails);
        within(&self.root, move |root| {
            let mut renamed = HashSet::new();
            for name in &names {
                if !remove_if_there(&root.join("new").join(name))? && !remove_if_there(&as_read(root, name))? {
                    renamed.insert(stem(name));
                }
            }
            // A mail reader changes the flags at the end of a name.
            if !renamed.is_empty() {
                for entry in fs::read_dir(root.join("cur"))? {
                    let entry = entry?;
                    if renamed.contains(stem(&entry.file_name().to_string_lossy())) {
                        remove_if_there(&entry.path())?;
                    }
                }
            }
            ["new", "cur"].into_iter().try_for_each(|folder| disk::sync_folder(&root.join(folder)))
        })
        .await
    }

    pub async fn find(
        &self,
        is_wanted: impl Fn(&[u8]) -> bool + Send + 'static,
        since: DateTime<Utc>,
    ) -> Result<Vec<Fetched>, Fault> {
        let limit = self.message_bytes;
        within(&self.root, move |root| {
            let mut found = Vec::new();
            for folder in [root.join("new"), root.join("cur")] {
                let recent = arrivals(&folder)?.into_iter().filter(|&(arrived_at, _)| !is_old(arrived_at, since));
                found.extend(recent.filter_map(|(arrived_at, name)| {
                    let (raw, size) = read(&folder.join(&name), limit).ok().filter(|(raw, _)| is_wanted(raw))?;
                    Some(Fetched { raw, size, arrived_at, locator: Locator::Maildir { name } })
                }));
            }
            Ok(found)
        })
        .await
    }

    pub async fn changed(&self) {
        match self.last_scan.rest {
            NextScan::Nothing => {}
            NextScan::AMoment => tokio::time::sleep(GLANCE).await,
            NextScan::Change(stamp) => {
                let new = self.root.join("new");
                while modified(&new).is_ok_and(|now| now == stamp) {
                    tokio::time::sleep(GLANCE).await;
                }
            }
        }
    }
}

impl Scan {
    fn again(&self, new: &Path, not_before: DateTime<Utc>, limit: usize, batch: &mut Batch) -> io::Result<Self> {
        let stamp = modified(new)?;
        let mut scan =
            Self { rest: NextScan::Change(stamp), unreadable: HashMap::new(), left_alone: self.left_alone.clone() };
        if stamp.elapsed().unwrap_or_else(|ahead| ahead.duration()) <= STAMP_GRAIN {
            scan.rest = NextScan::AMoment;
        }
        for (arrived_at, name) in arrivals(new)?.into_iter().filter(|(_, name)| !self.left_alone.contains(name)) {
            if batch.is_full() {
                (batch.drained, scan.rest) = (false, NextScan::Nothing);
                break;
            }
            let is_old = is_old(arrived_at, not_before);
            let (list, limit) = if is_old { (&mut batch.old, 0) } else { (&mut batch.mails, limit) };
            match unless_gone(read(&new.join(&name), limit)) {
                Ok(Some((raw, size))) => {
                    list.push(Fetched {
                        raw,
                        size,
                        arrived_at: arrived_at.min(Utc::now()),
                        locator: Locator::Maildir { name },
                    });
                }
                Ok(None) => {}
                Err(_) if is_old => {}
                Err(error) => {
                    let since = self.unreadable.get(&name).copied().unwrap_or_else(|| {
                        tracing::warn!("cannot read {:?}: {error}; check its owner and mode", new.join(&name));
                        Instant::now()
                    });
                    if since.elapsed() < HOPE {
                        (batch.drained, scan.rest) = (false, NextScan::AMoment);
                    }
                    scan.unreadable.insert(name, since);
                }
            }
        }
        Ok(scan)
    }
}

/// Oldest first.
fn arrivals(folder: &Path) -> io::Result<Vec<(DateTime<Utc>, String)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (Ok(name), Some(facts)) = (entry.file_name().into_string(), unless_gone(entry.metadata())?) else {
            continue;
        };
        let arrived_at = DateTime::from(facts.modified()?);
        if !name.starts_with('.') && (facts.is_file() || facts.is_symlink()) {
            found.push((arrived_at, name));
        }
    }
    found.sort_unstable();
    Ok(found)
}

fn read(path: &Path, limit: usize) -> io::Result<(Vec<u8>, usize)> {
    let file = File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    let wanted = if size > limit { HEADER_BYTES } else { size };
    let mut raw = Vec::with_capacity(wanted);
    file.take(wanted as u64).read_to_end(&mut raw)?;
    Ok((if size > limit { header_of(&raw) } else { raw }, size))
}

pub async fn make(root: &Path) -> Result<(), Fault> {
    within(root, |_| Ok(())).await
}

pub async fn deliver(root: &Path, raw: &[u8]) -> Result<(), Fault> {
    let (now, raw) = (Utc::now(), raw.to_vec());
    let name =
        format!("{}.M{:06}R{:016x}.turnpost", now.timestamp(), now.timestamp_subsec_micros(), rand::random::<u64>());
    within(root, move |root| disk::publish(&root.join("tmp").join(&name), &root.join("new").join(&name), &raw)).await
}

/// Does `work` off the async threads, in a Maildir that is made if it is missing.
async fn within<T: Send + 'static>(
    root: &Path,
    work: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
) -> Result<T, Fault> {
    let own = root.to_owned();
    let done = tokio::task::spawn_blocking(move || {
        for folder in ["tmp", "new", "cur"].map(|name| own.join(name)).iter().filter(|folder| !folder.is_dir()) {
            fs::create_dir_all(folder)?;
            disk::sync_folder(&own)?;
        }
        work(&own)
    });
    done.await.map_err(io::Error::from).flatten().map_err(|error| {
        let cure = "check `path`, the folder's owner and the free space";
        Fault::new(FaultKind::Other, format!("cannot use the Maildir {}: {error}; {cure}", root.display()))
    })
}

fn modified(path: &Path) -> io::Result<SystemTime> {
    fs::metadata(path)?.modified()
}

fn names(mails: &[Locator]) -> Vec<String> {
    let name = |mail: &Locator| if let Locator::Maildir { name } = mail { Some(name.clone()) } else { None };
    mails.iter().filter_map(name).collect()
}

/// The part of a name that never changes.
fn stem(name: &str) -> &str {
    name.split_once(":2,").map_or(name, |(stem, _flags)| stem)
}

fn as_read(root: &Path, name: &str) -> PathBuf {
    root.join("cur").join(format!("{}:2,S", stem(name)))
}

#[cfg(test)]
mod tests;
