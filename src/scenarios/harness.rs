//! A server on SQLite and a Maildir, and the mail programs of those who write to it. People go by their local part.

use std::{
    fs,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering::Relaxed},
    },
};

use chrono::TimeDelta;
use mail_parser::{MessageParser, MimeHeaders, PartType};
use rand::{SeedableRng, rngs::StdRng};
use tempfile::TempDir;

use crate::{
    config::Config,
    daemon::{Mailer, Round, Server},
    domain::{delivery::Fate, ids::MailId, time::WallTime},
    store::WaitingLetter,
};

const SERVER: &str = "games@example.test";
/// Monday 4 January 2027, 09:00 UTC.
const OPENING_DAY: i64 = 1_799_053_200_000;
/// Enough to see a mate in one, even unoptimised.
const REVIEW_NODES: u64 = 1_000;

pub struct TestClub {
    pub server: Server,
    pub folder: TempDir,
    now: Arc<AtomicI64>,
    mails: usize,
    pub unread: Vec<Letter>,
}

#[derive(Clone, Debug)]
pub struct Letter {
    pub to: String,
    pub subject: String,
    pub text: String,
    pub html: Option<String>,
    pub files: Vec<(String, Vec<u8>)>,
    pub raw: String,
}

/// A mail on its way to the server.
#[derive(Clone, Default)]
pub struct Mail {
    pub from: String,
    pub subject: String,
    pub body: String,
    pub headers: String,
}

pub fn address(name: &str) -> String {
    if name.contains('@') { name.into() } else { format!("{name}@example.test") }
}

impl Letter {
    pub fn parse(raw: &[u8]) -> Self {
        let message = MessageParser::new().parse(raw).unwrap();
        let part = |html: bool| {
            message.parts.iter().find_map(|part| match &part.body {
                PartType::Text(text) if !html => Some(text.replace("\r\n", "\n")),
                PartType::Html(text) if html => Some(text.replace("\r\n", "\n")),
                _ => None,
            })
        };
        Self {
            to: message.to().unwrap().first().unwrap().address().unwrap().into(),
            subject: message.subject().unwrap().into(),
            text: part(false).unwrap(),
            html: part(true),
            files: message
                .parts
                .iter()
                .filter_map(|part| Some((part.attachment_name()?.into(), part.contents().into())))
                .collect(),
            raw: String::from_utf8_lossy(raw).into(),
        }
    }

    pub fn header(&self, name: &str) -> &str {
        let mut head = self.raw.lines().take_while(|line| !line.is_empty());
        head.find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or_default()
    }

    /// An `X-Turnpost-` header, or nothing.
    pub fn fact(&self, name: &str) -> &str {
        self.header(&format!("X-Turnpost-{name}"))
    }

    pub fn key(&self) -> &str {
        self.header("Message-ID").trim_start_matches('<').split('@').next().unwrap()
    }

    #[track_caller]
    pub fn shows(self, name: &str, value: &str) -> Self {
        assert_eq!(self.fact(name), value, "{name} in:\n{}", self.text);
        self
    }

    /// Whether the text has these words, however they are wrapped.
    pub fn has(&self, words: &str) -> bool {
        self.text.split_whitespace().collect::<Vec<_>>().join(" ").contains(words)
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.has(words), "no {words:?} in:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn omits(self, words: &str) -> Self {
        assert!(!self.has(words) && !self.raw.contains(words), "{words:?} in:\n{}", self.text);
        self
    }

    /// The commonest reply: what was typed, an attribution, and the whole letter quoted.
    pub fn reply(&self, typed: &str) -> Mail {
        let quote: String = self.text.lines().map(|line| format!("> {line}\n")).collect();
        Mail {
            from: self.to.clone(),
            subject: format!("Re: {}", self.subject),
            body: format!("{typed}\n\nOn Mon, 4 Jan 2027 at 09:15, Turnpost <{SERVER}> wrote:\n{quote}"),
            headers: format!("In-Reply-To: {}\r\n", self.header("Message-ID")),
        }
    }
}

impl TestClub {
    pub async fn new() -> Self {
        Self::start(tempfile::tempdir().unwrap(), OPENING_DAY, 0).await
    }

    async fn start(folder: TempDir, now: i64, mails: usize) -> Self {
        let now = Arc::new(AtomicI64::new(now));
        let clock = now.clone();
        let config = Config::local(SERVER.parse().unwrap(), folder.path());
        let rng = StdRng::seed_from_u64(mails as u64 ^ now.load(Relaxed).unsigned_abs());
        let server = Box::pin(Server::with(config, move || WallTime(clock.load(Relaxed)), rng)).await.unwrap();
        server.stop_clocks().await.unwrap();
        server.change_heartbeat(|beat| beat.next(server.now(), None)).await.unwrap();
        Self { server, folder, now, mails, unread: Vec::new() }
    }

    /// Stops the server, and starts it again after so long.
    pub async fn restarted(self, down_for: TimeDelta) -> Self {
        self.server.store.close().await;
        // At least an instant, so that the new server draws other keys.
        let now = self.now.load(Relaxed) + down_for.num_milliseconds().max(1);
        let mut club = Self { unread: self.unread, ..Self::start(self.folder, now, self.mails).await };
        club.server.config.limits = self.server.config.limits;
        club
    }

    /// Another server, restored from a backup of this one.
    pub async fn copy(&self) -> Self {
        let folder = tempfile::tempdir().unwrap();
        self.server.store.backup(&folder.path().join("turnpost.db")).await.unwrap();
        Self::start(folder, self.now.load(Relaxed) + 1, self.mails).await
    }

    /// A server on a copy of a database that was made on the opening day.
    pub async fn restored_from(database: &Path) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(database, folder.path().join("turnpost.db")).unwrap();
        Self::start(folder, OPENING_DAY + TimeDelta::hours(1).num_milliseconds(), 1_000_000).await
    }

    pub fn wire(&mut self, Mail { from, subject, body, headers }: Mail) -> Vec<u8> {
        self.mails += 1;
        let head = format!(
            "From: {}\r\nTo: {SERVER}\r\nSubject: {subject}\r\nMessage-ID: <{}@example.test>\r\n",
            address(&from),
            self.mails
        );
        format!("{headers}{head}Content-Type: text/plain; charset=utf-8\r\n\r\n{}", body.replace('\n', "\r\n")).into()
    }

    pub async fn deliver(&mut self, raw: &[u8]) {
        self.server.receive(raw, raw.len()).await.unwrap();
        self.work().await;
    }

    /// A mail that the server stores, and has yet to read.
    pub async fn arrive(&mut self, from: &str, subject: &str) {
        let raw = self.wire(Mail { from: from.into(), subject: subject.into(), ..Mail::default() });
        self.server.receive(&raw, raw.len()).await.unwrap();
    }

    pub async fn send(&mut self, mail: Mail) {
        let raw = self.wire(mail);
        self.deliver(&raw).await;
    }

    pub async fn mail(&mut self, from: &str, subject: &str) {
        self.mail_with(from, subject, "").await;
    }

    pub async fn mail_with(&mut self, from: &str, subject: &str, body: &str) {
        self.send(Mail { from: from.into(), subject: subject.into(), body: body.into(), ..Mail::default() }).await;
    }

    pub async fn reply(&mut self, letter: &Letter, typed: &str) {
        self.send(letter.reply(typed)).await;
    }

    /// Replies, and takes the answer.
    pub async fn answer(&mut self, letter: &Letter, typed: &str, event: &str) -> Letter {
        self.reply(letter, typed).await;
        self.take(&letter.to, event)
    }

    /// Sends a new mail, and takes the answer.
    pub async fn ask(&mut self, from: &str, subject: &str, event: &str) -> Letter {
        self.mail(from, subject).await;
        self.take(from, event)
    }

    /// Lets time pass with the server up.
    pub async fn wait(&mut self, time: TimeDelta) {
        self.pass(time).await;
        self.work().await;
    }

    /// As [`Self::wait`], but the server has yet to do what has come due.
    pub async fn pass(&mut self, time: TimeDelta) {
        self.now.fetch_add(time.num_milliseconds(), Relaxed);
        let mut db = self.server.store.write().await.unwrap();
        let mut heartbeat = db.heartbeat().await.unwrap();
        (heartbeat.wall, heartbeat.club) = (self.server.now(), heartbeat.club + time);
        db.set_heartbeat(heartbeat).await.unwrap();
        db.commit().await.unwrap();
    }

    /// Sets the system clock forward or back, and lets the server notice.
    pub async fn jump(&mut self, by: TimeDelta) {
        self.now.fetch_add(by.num_milliseconds(), Relaxed);
        self.wait(TimeDelta::zero()).await;
    }

    /// A mail on which the server crashes until it gives up. Returns its number.
    pub async fn crash_on(&mut self, mail: Mail) -> MailId {
        let (raw, mut id) = (self.wire(mail), MailId::default());
        self.server.receive(&raw, raw.len()).await.unwrap();
        // Each claim that comes to nothing is what a crash leaves behind.
        for _ in 0..8 {
            let mut db = self.server.store.write().await.unwrap();
            id = db.claim_mail().await.unwrap()[0].id;
            db.commit().await.unwrap();
        }
        id
    }

    pub async fn retry_quarantine(&mut self) {
        let mut db = self.server.store.write().await.unwrap();
        assert_eq!(db.retry_mail(None).await.unwrap(), 1);
        db.commit().await.unwrap();
        self.work().await;
    }

    /// Runs every step of the server until none has anything to do.
    pub async fn work(&mut self) {
        let server = &self.server;
        // Boxed, or a long test's futures overflow its stack in a debug build.
        while Box::pin(server.process()).await.unwrap()
            || Box::pin(server.run_timers()).await.unwrap()
            || Box::pin(server.think()).await.unwrap()
            || Box::pin(server.review(REVIEW_NODES)).await.unwrap()
        {}
        let mut mailer = Mailer::new(&server.config.outbound);
        while let Round::Sent = Box::pin(server.send(&mut mailer)).await.unwrap() {
            self.unread.extend(collect(&self.folder.path().join("out/new")));
        }
        let stuck = server.store.read().await.unwrap().waiting_letters(9).await.unwrap();
        let is_unworded = |letter: &WaitingLetter| letter.fate == Fate::Queued && letter.failure.is_some();
        assert!(!stuck.iter().any(is_unworded), "{stuck:?}");
    }

    /// The oldest unread letter to this person, which must be of this kind.
    #[track_caller]
    pub fn take(&mut self, to: &str, event: &str) -> Letter {
        let position = self.unread.iter().position(|letter| letter.to == address(to));
        self.unread.remove(position.unwrap_or_else(|| panic!("no {event} for {to}"))).shows("Event", event)
    }

    #[track_caller]
    pub fn is_quiet(&self) {
        assert!(self.unread.is_empty(), "unexpected, to {}:\n{}", self.unread[0].to, self.unread[0].text);
    }

    /// Whether these bytes are anywhere in the database's files.
    pub fn remembers(&self, text: &str) -> bool {
        let files = fs::read_dir(self.folder.path()).unwrap().map(|entry| entry.unwrap().path());
        // Closing the shared-memory file would drop SQLite's locks on it.
        let mut stored = files.filter(|path| path.ends_with("turnpost.db") || path.ends_with("turnpost.db-wal"));
        stored.any(|path| fs::read(path).unwrap().windows(text.len()).any(|window| window == text.as_bytes()))
    }

    pub async fn sign_up(&mut self, name: &str, password: &str) -> Letter {
        let confirm = self.ask(name, &format!("signup {name} {password}"), "confirm").await;
        self.answer(&confirm, if confirm.has("that password") { password } else { "yes" }, "info").await
    }

    /// Alice challenges Bob and makes her first move. Returns her receipt and his invitation.
    pub async fn invite(&mut self, challenge: &str, opening: &str) -> (Letter, Letter) {
        let confirm = self.ask("alice", &format!("{challenge} challenge bob@example.test"), "confirm").await;
        (self.answer(&confirm, opening, "receipt").await, self.take("bob", "invitation"))
    }

    /// Ataxx after b6 f6. Returns Alice's turn and Bob's receipt.
    pub async fn under_way(&mut self, options: &str) -> (Letter, Letter) {
        let (_, invitation) = self.invite(&format!("ataxx {options}"), "b6").await;
        let receipt = self.answer(&invitation, "f6", "receipt").await;
        (self.take("alice", "turn"), receipt)
    }
}

fn collect(folder: &Path) -> Vec<Letter> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    let mut letters: Vec<_> = paths.iter().map(|path| Letter::parse(&fs::read(path).unwrap())).collect();
    paths.drain(..).for_each(|path| fs::remove_file(path).unwrap());
    // One round has at most one letter of a kind for each address, so this order is the same on every run.
    letters.sort_by(|one, other| (&one.to, &one.text).cmp(&(&other.to, &other.text)));
    letters
}
