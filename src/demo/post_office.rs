//! Carries mail between the page and the server's two Maildirs, and keeps a copy of all of it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tokio::sync::watch;

use super::mail::Mail;
use crate::domain::address::Address;

pub struct PostOffice {
    server: Address,
    /// The Maildirs that the server reads and writes.
    inbound: PathBuf,
    outbound: PathBuf,
    /// In order of arrival; a mail's place is its id.
    pub mails: watch::Sender<Vec<Mail>>,
}

impl PostOffice {
    pub fn open(server: Address, dir: &Path) -> io::Result<Self> {
        let (inbound, outbound) = (dir.join("in"), dir.join("out"));
        for folder in ["tmp", "new", "cur"] {
            fs::create_dir_all(inbound.join(folder))?;
            fs::create_dir_all(outbound.join(folder))?;
        }
        Ok(Self { server, inbound, outbound, mails: watch::Sender::new(Vec::new()) })
    }

    /// Mail for anyone but the server goes no further than the page.
    pub fn send(&self, recipient: &Address, raw: &[u8]) -> io::Result<()> {
        self.keep(raw);
        if recipient.untagged() != self.server {
            return Ok(());
        }
        let name = format!("{:08}.demo", self.mails.borrow().len());
        let draft = self.inbound.join("tmp").join(&name);
        fs::write(&draft, raw)?;
        fs::rename(draft, self.inbound.join("new").join(name))
    }

    /// Takes in whatever the server has sent, oldest first.
    pub fn collect(&self) -> io::Result<()> {
        let dated = |file: fs::DirEntry| Ok((file.metadata()?.modified()?, file.path()));
        let files = fs::read_dir(self.outbound.join("new"))?.map(|file| dated(file?));
        let mut files = files.collect::<io::Result<Vec<_>>>()?;
        files.sort();
        for (_, path) in files {
            self.keep(&fs::read(&path)?);
            fs::remove_file(path)?;
        }
        Ok(())
    }

    fn keep(&self, raw: &[u8]) {
        self.mails.send_modify(|mails| mails.extend(Mail::parse(raw)));
    }
}
