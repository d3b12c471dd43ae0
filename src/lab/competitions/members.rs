//! A real server, with members whose mail is proved by its `From`.

use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::TempDir;

use crate::{config::Config, daemon::Server, domain::player::PlayerId};

const MAIL_SERVER: &str = "mx.example.org";

pub struct Members {
    pub server: Server,
    /// Their handles are `member-0` and so on.
    pub ids: Vec<PlayerId>,
    mails: u32,
    _folder: TempDir,
}

impl Members {
    pub async fn new(count: u32) -> Result<Self> {
        let folder = TempDir::new()?;
        let config = Config::local("games@example.org".parse()?, folder.path());
        let server = Server::open(Config { trusted_authserv_id: Some(MAIL_SERVER.into()), ..config }).await?;
        let ids = server.transact(async |club| {
            let mut ids = Vec::new();
            for number in 0..count {
                let address = format!("member-{number}@example.org").parse()?;
                let mut player = club.player_for(&address).await?;
                club.welcome(&mut player, &address).await?;
                ids.push(player.id);
            }
            Ok(ids)
        });
        let ids = ids.await?;
        Ok(Self { server, ids, mails: 0, _folder: folder })
    }

    /// The time from storing the mail to the commit that queues its answers.
    pub async fn order(&mut self, handle: &str, command: &str) -> Result<Duration> {
        self.mails += 1;
        let (to, id) = (&self.server.config.address, self.mails);
        let raw = format!(
            "Authentication-Results: {MAIL_SERVER}; dmarc=pass header.from=example.org\r\n\
             From: {handle}@example.org\r\nTo: {to}\r\nMessage-ID: <{id}@example.org>\r\nSubject: {command}\r\n\r\n"
        );
        let began = Instant::now();
        self.server.receive(raw.as_bytes(), raw.len()).await?;
        while self.server.process().await? {}
        Ok(began.elapsed())
    }
}
