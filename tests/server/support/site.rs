//! A folder with a configuration in it, and the post between it and the players.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};
use tempfile::TempDir;

use super::{Letter, Line, Mail, Process, SERVER, rig::Rig, wait_for};

const UNTHROTTLED: &str = "[limits]\nunproven_per_day = 1000000";
const MAILDIR_IN: &str = "[inbound]\nkind = 'maildir'\npath = 'in'";
const MAILDIR_OUT: &str = "[outbound]\nkind = 'maildir'\npath = 'out'";

enum Post {
    Pipe,
    Maildir,
    Rig(Rig),
}

pub struct Site {
    /// `TURNPOST` names another build to run.
    program: OsString,
    dir: TempDir,
    post: Post,
    unread: Vec<Letter>,
}

impl Site {
    /// Each mail goes to a `turnpost deliver` of its own.
    pub fn piped() -> Self {
        Self::new(Post::Pipe, MAILDIR_OUT)
    }

    pub fn on_maildirs() -> Self {
        Self::new(Post::Maildir, &format!("{MAILDIR_IN}\n{MAILDIR_OUT}"))
    }

    /// On Dovecot and Postfix, with `security` on both sides.
    pub fn on_real_mail(security: &str) -> Self {
        let rig = Rig::start(None);
        let transports = rig.transports(security);
        Self::new(Post::Rig(rig), &transports)
    }

    fn new(post: Post, transports: &str) -> Self {
        let program = std::env::var_os("TURNPOST").unwrap_or(env!("CARGO_BIN_EXE_turnpost").into());
        let site = Self { program, dir: TempDir::new().unwrap(), post, unread: Vec::new() };
        for folder in ["data", "in/tmp", "in/new", "out/new"] {
            fs::create_dir_all(site.path(folder)).unwrap();
        }
        let settings = format!("address = '{SERVER}'\ndatabase = 'data/turnpost.db'\n{transports}\n{UNTHROTTLED}");
        fs::write(site.path("turnpost.toml"), settings).unwrap();
        site
    }

    pub fn run_by(mut self, program: OsString) -> Self {
        self.program = program;
        self
    }

    pub fn is_piped(&self) -> bool {
        matches!(self.post, Post::Pipe)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn rig(&self) -> &Rig {
        let Post::Rig(rig) = &self.post else { panic!("this site has no mail servers") };
        rig
    }

    pub fn reconfigure(&self, old: &str, new: &str) {
        let settings = fs::read_to_string(self.path("turnpost.toml")).unwrap();
        assert!(settings.contains(old), "{old:?} is not in {settings}");
        fs::write(self.path("turnpost.toml"), settings.replace(old, new)).unwrap();
    }

    pub fn command(&self, name: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args([name, "--config"]).arg(self.path("turnpost.toml")).env_remove("TURNPOST_LOG");
        command
    }

    pub fn serve(&self) -> Process {
        Process::start(self.command("serve"), "")
    }

    pub fn deliver(&self, mail: &Mail) -> Process {
        Process::start(self.command("deliver"), &mail.raw)
    }

    pub fn send(&self, mail: &Mail) {
        match &self.post {
            Post::Pipe => drop(self.deliver(mail).exits(0)),
            Post::Maildir => {
                let name = rand::random::<u64>().to_string();
                let [draft, arrived] = ["in/tmp", "in/new"].map(|folder| self.path(folder).join(&name));
                fs::write(&draft, &mail.raw).and_then(|()| fs::rename(&draft, arrived)).unwrap();
            }
            Post::Rig(rig) => Line::from_outside(rig).send(&mail.from, &mail.to, &mail.raw),
        }
    }

    /// The mails in the server's own mailbox.
    pub fn mailbox(&self) -> Vec<String> {
        let root = match &self.post {
            Post::Rig(rig) => rig.dir().join("mail/games/Maildir"),
            Post::Pipe | Post::Maildir => self.path("in"),
        };
        let files = ["new", "cur"].into_iter().flat_map(|folder| entries(&root.join(folder)));
        files.filter_map(|file| fs::read_to_string(file).ok()).collect()
    }

    /// Tampers with the database.
    #[tokio::main(flavor = "current_thread")]
    pub async fn execute(&self, sql: &'static str) {
        let mut db = SqliteConnectOptions::new().filename(self.path("data/turnpost.db")).connect().await.unwrap();
        sqlx::query(sql).execute(&mut db).await.unwrap();
        db.close().await.unwrap();
    }

    /// Looks into the database. The query gives one value of JSON.
    #[tokio::main(flavor = "current_thread")]
    pub async fn query(&self, sql: &'static str) -> serde_json::Value {
        let mut db = SqliteConnectOptions::new().filename(self.path("data/turnpost.db")).connect().await.unwrap();
        let json: String = sqlx::query_scalar(sql).fetch_one(&mut db).await.unwrap();
        db.close().await.unwrap();
        serde_json::from_str(&json).unwrap()
    }

    /// Whether any file of the database holds these words.
    pub fn database_holds(&self, words: &str) -> bool {
        let files = entries(&self.path("data")).into_iter().filter_map(|file| fs::read(file).ok());
        files.into_iter().any(|bytes| String::from_utf8_lossy(&bytes).contains(words))
    }

    /// Empties the players' mailboxes.
    pub fn take_all(&mut self) -> Vec<Letter> {
        self.collect();
        std::mem::take(&mut self.unread)
    }

    /// Waits for the oldest unread letter of this kind to this address.
    #[track_caller]
    pub fn expect(&mut self, to: &str, event: &str) -> Letter {
        wait_for(&format!("{event} to {to}"), || {
            self.collect();
            let found = self.unread.iter().position(|letter| letter.to == to && letter.event() == event)?;
            Some(self.unread.remove(found))
        })
    }

    #[track_caller]
    pub fn expect_none(&mut self) {
        let stray = self.take_all();
        assert!(stray.is_empty(), "unexpected: {stray:?}");
    }

    fn collect(&mut self) {
        let folders = match &self.post {
            Post::Rig(rig) => {
                let players = entries(&rig.dir().join("mail"))
                    .into_iter()
                    .filter(|home| !home.to_string_lossy().contains("/games"));
                players.map(|home| home.join("Maildir/new")).collect()
            }
            Post::Pipe | Post::Maildir => vec![self.path("out/new")],
        };
        for file in folders.iter().flat_map(|folder| entries(folder)) {
            self.unread.push(Letter::parse(&fs::read_to_string(&file).unwrap()));
            fs::remove_file(file).unwrap();
        }
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("Unread: {:#?}", self.unread);
        }
    }
}

/// By name, which in a Maildir is by age.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}
