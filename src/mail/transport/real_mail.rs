//! The transports against Dovecot and Postfix: `cargo test -- --ignored real_mail`, as root.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    time::{Duration, SystemTime},
};

use chrono::{DateTime, Utc};
use tokio::sync::Notify;

use super::{
    testing::{assert_says, login, provider::Provider, rig::Rig},
    *,
};
use crate::{
    config::{Config, Credential, Imap, Inbound, MailServer, Outbound, Password, Secret, SpamFolder},
    domain::{address::Address, key::Key},
    mail::letter::Outgoing,
};

/// Both ends of one mailbox, used as the daemon uses them.
struct Office {
    own: Address,
    source: Source,
    sink: Sink,
    cursor: Cursor,
}

impl Office {
    fn new(config: &Config) -> Self {
        let source = Source::new(config.inbound.as_ref().unwrap(), 10_000);
        Self { own: config.address.clone(), source, sink: Sink::new(&config.outbound), cursor: Cursor::default() }
    }

    async fn post(&mut self, subject: &str, body: &str) -> Result<(), SendError> {
        self.sink.send(&self.own, &self.own, format!("Subject: {subject}\r\n\r\n{body}\r\n").as_bytes()).await
    }

    async fn fetch(&mut self) -> Result<Batch, Fault> {
        let batch = self.source.fetch(&self.cursor, DateTime::UNIX_EPOCH).await?;
        self.cursor = batch.cursor.clone();
        Ok(batch)
    }

    /// Fails if `wait` sleeps through an arrival.
    async fn receive(&mut self, count: usize) -> Vec<Fetched> {
        let receive = async {
            let mut mails = self.fetch().await.unwrap().mails;
            while mails.len() < count {
                self.source.wait(Duration::MAX, &Notify::new()).await.unwrap();
                mails.extend(self.fetch().await.unwrap().mails);
            }
            mails
        };
        tokio::time::timeout(Duration::from_secs(60), receive).await.expect("the mail did not come")
    }

    async fn round_trip(&mut self, subject: &str, body: &str) -> Fetched {
        self.post(subject, body).await.unwrap();
        let mail = self.receive(1).await.remove(0);
        assert_says(text(&mail), &format!("Subject: {subject}\r\n"));
        mail
    }
}

fn text(mail: &Fetched) -> &str {
    str::from_utf8(&mail.raw).unwrap()
}

fn imap(config: &mut Config) -> &mut Imap {
    let Some(Inbound::Imap(imap)) = &mut config.inbound else { panic!("not IMAP") };
    imap
}

fn on_both_sides(mut config: Config, change: impl Fn(&mut MailServer)) -> Office {
    change(&mut imap(&mut config).server);
    let Outbound::Smtp(server) = &mut config.outbound else { panic!("not SMTP") };
    change(server);
    Office::new(&config)
}

#[tokio::test]
#[ignore = "needs root, Dovecot and Postfix"]
async fn real_mail_goes_out_comes_back_and_is_erased_in_both_tls_modes() {
    let rig = Rig::start(None);
    for security in ["tls", "starttls"] {
        let mut office = Office::new(&rig.config(security));
        let small = office.round_trip("small", ".\r\n..b2 café").await;
        assert!(text(&small).ends_with("\r\n\r\n.\r\n..b2 café\r\n"));
        let large = office.round_trip("large", &"filler\r\n".repeat(2000)).await;
        assert!(large.size > 16_000 && !text(&large).contains("filler"));
        assert_eq!(rig.doveadm("search", &["seen"]), "");

        office.source.acknowledge(std::slice::from_ref(&small.locator)).await.unwrap();
        assert_eq!(rig.doveadm("search", &["seen", "subject", "small"]).lines().count(), 1);
        rig.doveadm("flags add", &["\\Deleted", "subject", "large"]);
        office.source.erase(&[small.locator]).await.unwrap();
        assert_eq!(rig.doveadm("fetch", &["hdr.subject", "all"]).trim(), "hdr.subject: large");
        office.source.erase(&[large.locator]).await.unwrap();
        office.sink.close().await;
    }
}

#[tokio::test]
#[ignore = "needs root, Dovecot and Postfix"]
async fn real_mail_refusals_are_told_apart() {
    let rig = Rig::start(None);
    let wrong = Credential::Password(Password::Given(Secret::new("wrong")));
    let mut office = on_both_sides(rig.config("starttls"), |server| server.login = Some(login(wrong.clone())));
    assert_says(office.fetch().await.unwrap_err(), "refused the login");
    assert!(matches!(office.post("a", "").await, Err(SendError::Paused(fault)) if fault.is_about_login_or_quota()));

    let mut office = on_both_sides(rig.config("tls"), |server| server.ca_file = None);
    assert_says(office.fetch().await.unwrap_err(), "inbound.ca_file");
    assert_says(office.post("a", "").await.unwrap_err(), "outbound.ca_file");

    let mut office = on_both_sides(rig.config("tls"), |server| server.login = None);
    assert!(matches!(office.post("a", "").await, Err(SendError::Paused(_))));

    let mut office = Office::new(&rig.config("tls"));
    let elsewhere = office.sink.send(&office.own, &"bob@elsewhere.test".parse().unwrap(), b"\r\n").await;
    assert!(
        matches!(elsewhere, Err(SendError::Failed(ref failure)) if failure.fate == crate::domain::delivery::Fate::Refused),
        "{elsewhere:?}"
    );
    office.round_trip("next", "").await;
}

#[tokio::test]
#[ignore = "needs root, Dovecot and Postfix"]
async fn real_mail_outlasts_restarts_and_a_new_uidvalidity() {
    let rig = Rig::start(None);
    let mut office = Office::new(&rig.config("starttls"));
    let first = office.round_trip("first", "").await;
    rig.control("stop");
    assert!(matches!(office.post("lost", "").await, Err(SendError::Paused(_))));
    rig.control("start");
    office.fetch().await.expect_err("the old connection is dead");
    office.round_trip("second", "").await;

    rig.doveadm("mailbox update", &["--uid-validity", "7", "INBOX"]);
    office.source = Source::new(rig.config("tls").inbound.as_ref().unwrap(), 10_000);
    office.source.erase(&[first.locator]).await.unwrap();
    assert_eq!(office.receive(2).await.len(), 2);
}

#[tokio::test]
#[ignore = "needs root, Dovecot and Postfix"]
async fn real_mail_passes_a_mail_that_dovecot_cannot_read() {
    let rig = Rig::start(None);
    let config = rig.config("tls");
    let mut first_reader = Office::new(&config);
    first_reader.round_trip("broken", "").await;
    let folders = ["new", "cur"].map(|name| fs::read_dir(rig.dir().join("mail/games/Maildir").join(name)).unwrap());
    let file = folders.into_iter().flatten().next().unwrap().unwrap().path();
    first_reader.round_trip("sound", "").await;

    fs::set_permissions(&file, fs::Permissions::from_mode(0o000)).unwrap();
    let mut office = Office::new(&config);
    assert_says(text(&office.receive(1).await[0]), "Subject: sound");
    assert!(!office.fetch().await.unwrap().drained);
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    assert_says(text(&office.receive(1).await[0]), "Subject: broken");
    assert!(office.fetch().await.unwrap().drained);
}

#[tokio::test]
#[ignore = "needs root, Dovecot and Postfix"]
async fn real_mail_is_found_in_the_spam_folder() {
    let rig = Rig::start(None);
    let mut config = rig.config("tls");
    Office::new(&config).round_trip("misfiled", "").await;
    rig.doveadm("mailbox create", &["Indésirables"]);
    rig.doveadm("move", &["Indésirables", "mailbox", "INBOX", "all"]);
    imap(&mut config).spam_folder = Some(SpamFolder::Named("Indésirables".into()));
    let mut office = Office::new(&config);
    let mail = office.receive(1).await.remove(0);
    office.source.erase(&[mail.locator]).await.unwrap();
    assert_eq!(rig.doveadm("search", &["all"]), "");
}

#[tokio::test]
#[ignore = "needs root, Dovecot and Postfix"]
async fn real_mail_logs_in_with_oauth_and_replaces_a_revoked_token() {
    let dir = tempfile::tempdir().unwrap();
    let provider = Provider::start(dir.path()).await.signed_in().await;
    let rig = Rig::start(Some(provider.settings.token_url.join("info?token=").unwrap().as_str()));
    let credential = Credential::OAuth(Box::new(provider.settings.clone()));
    let mut office = on_both_sides(rig.config("starttls"), |server| server.login = Some(login(credential.clone())));
    provider.books.lock().unwrap().is_access_revoked = true;
    office.post("by token", "").await.unwrap();
    provider.books.lock().unwrap().is_access_revoked = true;
    // On a task of its own, as in the daemon, which needs these futures to be `Send`.
    let mails = tokio::spawn(async move { office.receive(1).await }).await.unwrap();
    assert_says(text(&mails[0]), "Subject: by token");
    assert_eq!(provider.books.lock().unwrap().granted, 3);
}

#[tokio::test]
#[ignore = "needs root, Dovecot and Postfix"]
async fn real_mail_prunes_our_own_old_letters_from_the_sent_folder_and_nothing_else() {
    let rig = Rig::start(None);
    let config = rig.config("tls");
    let notice = serde_json::from_str(r#"{"style": "plain", "is_answer": false, "sections": []}"#).unwrap();
    let (key, to) = (Key::random(&mut rand::rng()), "alice@example.test".parse().unwrap());
    let letter = Outgoing {
        config: &config,
        notice: &notice,
        to: &to,
        id: Default::default(),
        key: &key,
        date: Utc::now().into(),
    };
    let ours = String::from_utf8(letter.compose().unwrap().raw).unwrap();
    let reply = format!("From: games@example.test\r\nReferences: <{}.key@example.test>\r\n\r\n{ours}", key.expose());
    let another_clubs = ours.replace("<games@", "<club@");

    rig.doveadm("mailbox create", &["Sent"]);
    let file = |folder: &str, name: &str, raw: &str, hours_old: u64| {
        let path = rig.dir().join("mail/games/Maildir").join(folder).join("new").join(name);
        fs::write(&path, format!("X-Name: {name}\r\n{raw}")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
        // Dovecot takes a file's time as the mail's date.
        fs::File::open(path).unwrap().set_modified(SystemTime::now() - Duration::from_hours(hours_old)).unwrap();
    };
    // More than one step's worth.
    (0..100).for_each(|number| file(".Sent", &format!("old{number}"), &ours, 30 * 24 + 1));
    file(".Sent", "recent", &ours, 30 * 24 - 1);
    file(".Sent", "reply", &reply, 1000);
    file(".Sent", "other", &another_clubs, 1000);
    file(".", "inbox", &ours, 1000);
    rig.doveadm("flags add", &["\\Deleted", "header", "X-Name", "reply"]);

    let mut office = Office::new(&config);
    let server = crate::daemon::Server::open(config).await.unwrap();
    while server.erase_from_mailbox(&mut office.source, &server.agenda().await.unwrap()).await.unwrap() {}
    let left = rig.doveadm("fetch", &["hdr.x-name", "all"]);
    let mut left: Vec<_> = left.lines().filter_map(|line| line.strip_prefix("hdr.x-name: ")).collect();
    left.sort_unstable();
    assert_eq!(left, ["inbox", "other", "recent", "reply"]);
    assert_says(text(&office.receive(1).await[0]), "X-Name: inbox");
}
