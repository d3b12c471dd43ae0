mod fake;

use std::sync::{Arc, Mutex, MutexGuard};

use fake::{Fake, Shared};

use super::*;
use crate::{
    config::{Config, Inbound, Security},
    domain::period::Period,
    mail::transport::{
        BATCH_BYTES, BATCH_MAILS,
        testing::{self, Identity, assert_says},
    },
};

const MODERN: &str = "AUTH=PLAIN LOGINDISABLED IDLE UIDPLUS UIDNEXT ID";
const BARE: &str = "";

struct Scene {
    fake: Shared,
    mailbox: Mailbox,
    cursor: Cursor,
    locators: Vec<Locator>,
}

impl Scene {
    async fn new(offers: &'static str, mails: &[&str]) -> Self {
        let mut fake = Fake { offers, ..Fake::default() };
        let inbox = fake.folder("INBOX");
        for text in mails {
            inbox.add(text);
        }
        let fake = Arc::new(Mutex::new(fake));
        let shared = fake.clone();
        let server = testing::serve(move |line| fake::talk(shared.clone(), line)).await;
        let settings = Imap { server, folder: "INBOX".into(), spam_folder: None, poll: Period::days(1) };
        Self { fake, mailbox: Mailbox::new(&settings, BATCH_BYTES), cursor: Cursor::default(), locators: Vec::new() }
    }

    fn server(&self) -> MutexGuard<'_, Fake> {
        self.fake.lock().unwrap()
    }

    /// The cursor goes through JSON, as it does in the store.
    async fn batch(&mut self) -> Result<Batch, Fault> {
        let batch = self.mailbox.fetch(&self.cursor, "2020-01-01T00:00:00Z".parse().unwrap()).await?;
        self.cursor = serde_json::from_str(&serde_json::to_string(&batch.cursor).unwrap()).unwrap();
        self.locators.extend(batch.mails.iter().map(|mail| mail.locator.clone()));
        Ok(batch)
    }

    /// The mails' texts, followed by `…` unless the mailbox is drained.
    async fn fetch(&mut self) -> String {
        let batch = self.batch().await.unwrap();
        let texts = batch.mails.iter().map(|mail| str::from_utf8(&mail.raw).unwrap());
        texts.chain((!batch.drained).then_some("…")).collect::<Vec<_>>().join(" ")
    }

    async fn retry(&mut self) -> String {
        self.mailbox.retry_at = Some(Instant::now());
        self.fetch().await
    }

    /// Fails if nothing ends the wait.
    async fn wait(&mut self, wake: &Notify) -> Result<(), Fault> {
        tokio::time::timeout(Duration::from_secs(60), self.mailbox.wait(Duration::MAX, wake)).await.unwrap()
    }

    fn left_in(&self, folder: &'static str) -> Vec<String> {
        self.server().folder(folder).mails.values().map(|mail| mail.text.clone()).collect()
    }

    fn has_heard(&self, words: &str) -> bool {
        self.server().heard.iter().any(|command| command.contains(words))
    }
}

#[tokio::test]
async fn each_mail_comes_once_whatever_its_flags() {
    for offers in [MODERN, BARE] {
        let mut scene = Scene::new(offers, &[]).await;
        assert_eq!(scene.fetch().await, "");
        scene.server().folder("INBOX").add("a").is_seen = true;
        scene.server().folder("INBOX").add("b");
        assert_eq!(scene.fetch().await, "a b");
        assert_eq!(scene.fetch().await, "");
        assert!(!scene.server().folder("INBOX").mails[&2].is_seen);
        scene.mailbox.acknowledge(&scene.locators).await.unwrap();
        assert!(scene.server().folder("INBOX").mails[&2].is_seen);
        assert_eq!(scene.has_heard(r#"LOGIN "games" "op\"en sesame""#), offers == BARE);
    }
}

#[tokio::test]
async fn a_server_like_icloud_gets_login_and_has_its_unmarked_spam_folder_read() {
    let mut scene = Scene::new("AUTH=PLAIN", &["a"]).await;
    scene.mailbox.spam_folder = Some(SpamFolder::Marked);
    scene.server().folder("Junk").add("b");
    assert_eq!(scene.fetch().await, "a b");
    assert!(!scene.has_heard("AUTHENTICATE"));
}

#[tokio::test]
async fn a_batch_is_bounded_in_count_and_in_bytes() {
    let large = "x".repeat(BATCH_BYTES / 2);
    for (mails, first) in [(vec!["a"; BATCH_MAILS + 1], BATCH_MAILS), (vec![&*large; 3], 2)] {
        let mut scene = Scene::new(MODERN, &mails).await;
        for expected in [(first, false), (1, true)] {
            scene.wait(&Notify::new()).await.unwrap();
            let batch = scene.batch().await.unwrap();
            assert_eq!((batch.mails.len(), batch.drained), expected);
        }
    }
}

#[tokio::test]
async fn old_mail_and_the_body_of_outsized_mail_are_not_downloaded() {
    let mut scene = Scene::new(MODERN, &[]).await;
    scene.mailbox.message_bytes = 10;
    scene.server().folder("INBOX").add("old").date = "01-Jan-2020 00:30:00 +0100";
    scene.server().folder("INBOX").add("A: b\r\n\r\n123");
    let batch = scene.batch().await.unwrap();
    let [mail] = &batch.mails[..] else { panic!("{batch:?}") };
    assert_eq!((&mail.raw[..], mail.size), (&b"A: b\r\n\r\n"[..], 11));
    assert_eq!(mail.arrived_at.to_rfc3339(), "2020-01-02T03:05:06+00:00");
    assert!(batch.drained && !scene.has_heard("BODY.PEEK[]") && scene.has_heard("SINCE 30-Dec-2019"));
}

#[tokio::test]
async fn a_failed_command_never_passes_for_an_empty_mailbox() {
    for command in ["greet", "CAPABILITY", "AUTHENTICATE", "SELECT", "UID SEARCH"] {
        for failure in
            ["close", "* BYE going down", "$ NO not now", "HTTP/1.1 400 hunter2", "* 1 FETCH (INTERNALDATE NIL)"]
        {
            let mut scene = Scene::new(MODERN, &["a"]).await;
            scene.server().script.push((command, failure));
            assert!(!scene.batch().await.unwrap_err().to_string().contains("hunter2"));
            assert_eq!(scene.fetch().await, "a", "{command}: {failure}");
        }
    }
}

#[tokio::test]
async fn a_hung_server_is_given_up_on() {
    for command in ["greet", "AUTHENTICATE", "SELECT", "UID SEARCH", "UID FETCH"] {
        let mut scene = Scene::new(MODERN, &["a"]).await;
        scene.server().script.push((command, "hang"));
        scene.mailbox.peer.patience = Duration::from_millis(50);
        match scene.batch().await {
            Err(fault) => assert_says(fault, "did not answer in time"),
            Ok(batch) => assert!(command == "UID FETCH" && !batch.drained),
        }
        scene.server().script.clear();
        scene.mailbox.peer.patience = Duration::from_secs(60);
        assert_eq!(scene.fetch().await, "a");
    }
}

#[tokio::test]
async fn an_unfetchable_mail_holds_up_no_other_and_clocks_only_for_a_while() {
    for flaw in ["refuse", "nil", "close"] {
        let mut scene = Scene::new(MODERN, &["a"]).await;
        scene.server().folder("INBOX").add("b").flaw = Some(flaw);
        scene.server().folder("INBOX").add("c");
        let mut seen = scene.fetch().await;
        // A closed connection takes the next mail along, which then needs a try of its own.
        for _ in 0..TRIES + u32::from(flaw == "close") {
            assert!(seen.ends_with('…'));
            seen += &scene.retry().await;
        }
        assert_eq!(seen.replace(['…', ' '], ""), "ac", "{flaw}");
        scene.server().folder("INBOX").add("d");
        assert_eq!(scene.fetch().await, "d", "{flaw}");
        assert_eq!(scene.mailbox.unfetchable(&scene.cursor), [r#"UID 2 in "INBOX""#]);

        scene.server().folder("INBOX").mails.get_mut(&2).unwrap().flaw = None;
        assert_eq!(scene.retry().await, "b");
        assert!(scene.mailbox.unfetchable(&scene.cursor).is_empty());
    }
}

#[tokio::test]
async fn a_server_that_hands_over_nothing_holds_up_the_clocks_for_as_long() {
    for flaw in ["refuse", "nil", "close"] {
        let mut scene = Scene::new(MODERN, &["a"]).await;
        assert_eq!(scene.fetch().await, "a");
        scene.server().folder("INBOX").add("b");
        scene.server().folder("INBOX").mails.values_mut().for_each(|mail| mail.flaw = Some(flaw));
        for _ in 0..3 * TRIES {
            assert_eq!(scene.retry().await, "…", "{flaw}");
        }
        scene.server().folder("INBOX").add("c");
        assert_eq!(scene.fetch().await, "c …", "{flaw}");
        scene.server().folder("INBOX").mails.values_mut().for_each(|mail| mail.flaw = None);
        assert_eq!(scene.retry().await, "b");
    }
}

#[tokio::test]
async fn a_mail_that_breaks_the_connection_leaves_the_other_folder_its_turn() {
    let mut scene = Scene::new(MODERN, &[]).await;
    scene.mailbox.spam_folder = Some(SpamFolder::Named("Junk".into()));
    scene.server().folder("INBOX").add("a").flaw = Some("close");
    scene.server().folder("Junk").add("b").flaw = Some("refuse");
    for _ in 0..3 {
        scene.fetch().await;
    }
    scene.server().folder("Junk").mails.get_mut(&1).unwrap().flaw = None;
    assert!([scene.retry().await, scene.retry().await].concat().contains('b'));
}

#[tokio::test]
async fn an_unfetchable_mail_that_is_deleted_is_forgotten() {
    let mut scene = Scene::new(MODERN, &[]).await;
    scene.server().folder("INBOX").add("a").flaw = Some("refuse");
    assert_eq!(scene.fetch().await, "…");
    scene.server().folder("INBOX").mails.clear();
    assert_eq!(scene.retry().await, "");
}

#[tokio::test]
async fn a_new_uidvalidity_or_account_means_a_rescan_and_old_locators_touch_nothing() {
    let mut scene = Scene::new(MODERN, &["a"]).await;
    scene.fetch().await;
    scene.mailbox.session = None;
    scene.server().folders.clear();
    scene.server().folder("INBOX").validity = 2;
    scene.server().folder("INBOX").add("another");
    scene.mailbox.acknowledge(&scene.locators).await.unwrap();
    scene.mailbox.erase(&scene.locators).await.unwrap();
    assert!(!scene.has_heard("STORE"));
    assert_eq!(scene.fetch().await, "another");

    scene.mailbox.account = "someone else".into();
    scene.mailbox.erase(&scene.locators).await.unwrap();
    assert_eq!(scene.fetch().await, "another");
}

#[tokio::test]
async fn a_folder_restored_from_a_backup_is_read_again() {
    let mut scene = Scene::new(MODERN, &["a", "b"]).await;
    scene.fetch().await;
    scene.mailbox.session = None;
    scene.server().folders.clear();
    scene.server().folder("INBOX").add("c");
    assert_eq!(scene.fetch().await, "c");
}

#[tokio::test]
async fn erasing_spares_what_someone_else_has_flagged() {
    for offers in [MODERN, BARE] {
        let mut scene = Scene::new(offers, &["ours"]).await;
        scene.fetch().await;
        scene.server().folder("INBOX").add("theirs").is_deleted = true;
        for _twice in 0..2 {
            scene.mailbox.erase(&scene.locators).await.unwrap();
        }
        assert_eq!(scene.left_in("INBOX"), ["theirs"]);
        assert!(scene.server().folder("INBOX").mails[&2].is_deleted);
    }
}

#[tokio::test]
async fn on_gmail_mail_is_erased_by_way_of_the_bin() {
    let mut scene = Scene::new("X-GM-EXT-1 UIDPLUS MOVE", &["a", "b"]).await;
    scene.fetch().await;
    assert_says(scene.mailbox.erase(&scene.locators).await.unwrap_err(), "Show in IMAP");
    scene.server().folder("[Gmail]/Bin").mark = "\\Trash";
    scene.server().folder("[Gmail]/Bin").add("theirs");
    scene.mailbox.erase(&scene.locators).await.unwrap();
    assert!(scene.has_heard("UID MOVE 1,2") && scene.left_in("INBOX").is_empty());
    assert_eq!(scene.left_in("[Gmail]/Bin"), ["theirs"]);
}

#[tokio::test]
async fn the_spam_folder_is_read_once_it_exists() {
    for spam_folder in [SpamFolder::Marked, SpamFolder::Named("Junk".into())] {
        let mut scene = Scene::new(MODERN, &["a"]).await;
        scene.mailbox.spam_folder = Some(spam_folder);
        assert_says(&scene.mailbox.survey().await.unwrap()[0], "the folders are \"INBOX\"");
        assert_eq!(scene.fetch().await, "a");
        scene.server().folder("Junk").mark = "\\Junk";
        scene.server().folder("Junk").add("b");
        assert_eq!(scene.fetch().await, "b");
        scene.mailbox.poll = Duration::from_millis(1);
        scene.wait(&Notify::new()).await.unwrap();
        assert!(scene.has_heard("IDLE"));
        scene.mailbox.erase(&scene.locators[1..]).await.unwrap();
        assert_eq!((scene.left_in("INBOX").len(), scene.left_in("Junk").len()), (1, 0));
    }
}

#[tokio::test]
async fn news_ends_a_wait_whenever_it_came() {
    let mut scene = Scene::new(MODERN, &["a"]).await;
    scene.fetch().await;
    scene.server().folder("INBOX").add("with another command");
    scene.mailbox.acknowledge(&scene.locators).await.unwrap();
    scene.wait(&Notify::new()).await.unwrap();
    assert_eq!(scene.fetch().await, "with another command");

    scene.server().folder("INBOX").add("on entering IDLE");
    scene.wait(&Notify::new()).await.unwrap();
    assert_eq!(scene.fetch().await, "on entering IDLE");

    scene.server().script.push(("IDLE", "+ idling\r\n* OK still here\r\n* 9 EXISTS"));
    scene.wait(&Notify::new()).await.unwrap();
    let times = |command: &str| scene.server().heard.iter().filter(|heard| *heard == command).count();
    assert_eq!([times("greet"), times("DONE")], [1, 2]);
}

#[tokio::test]
async fn a_wait_can_be_woken_and_polls_where_idle_is_missing_or_refused() {
    for offers in [MODERN, BARE] {
        let mut scene = Scene::new(offers, &[]).await;
        scene.fetch().await;
        let wake = Notify::new();
        wake.notify_one();
        scene.wait(&wake).await.unwrap();

        scene.server().script.push(("IDLE", "$ NO not today"));
        scene.mailbox.poll = Duration::from_millis(1);
        for _twice in 0..2 {
            scene.wait(&wake).await.unwrap();
        }
        assert!(scene.mailbox.session.is_some());
        assert_eq!(scene.has_heard("IDLE"), offers == MODERN);
    }
}

#[tokio::test]
async fn a_connection_lost_in_idle_is_a_fault_unless_it_had_a_good_run() {
    for (age, is_fault) in [(Duration::ZERO, true), (GOOD_RUN, false)] {
        let mut scene = Scene::new(MODERN, &[]).await;
        scene.fetch().await;
        scene.mailbox.session.as_mut().unwrap().opened_at -= age;
        scene.server().script.push(("IDLE", "+ idling\r\nclose"));
        assert_eq!(scene.wait(&Notify::new()).await.is_err(), is_fault);
        assert_eq!(scene.fetch().await, "");
    }
}

#[tokio::test]
async fn polling_takes_over_where_idle_keeps_breaking_the_connection() {
    let mut scene = Scene::new(MODERN, &[]).await;
    scene.mailbox.poll = Duration::from_millis(1);
    scene.server().script = vec![("IDLE", "close"); 10];
    let mut faults = 0;
    for _round in 0..10 {
        scene.fetch().await;
        faults += usize::from(scene.wait(&Notify::new()).await.is_err());
    }
    assert_eq!([faults, scene.server().heard.iter().filter(|heard| *heard == "greet").count()], [3, 4]);
}

#[tokio::test]
async fn a_refused_login_reads_the_same_each_time_and_shows_no_password() {
    let mut scene = Scene::new(BARE, &[]).await;
    scene.server().script =
        vec![("LOGIN", r#"$ NO op"en sesame is wrong, id 17a"#), ("LOGIN", r#"$ NO op\"en sesame is wrong, id 4c2"#)];
    let fault = scene.batch().await.unwrap_err();
    assert_eq!(scene.batch().await.unwrap_err(), fault);
    assert!(fault.is_about_login_or_quota());
    assert_says(fault, "refused the login (… is wrong, id); check `username` and the password under [inbound]");
}

#[tokio::test]
async fn only_a_sound_certificate_gets_the_password() {
    for security in [Security::Tls, Security::StartTls] {
        for (shown, trusted, words) in [
            ("sound", Some("sound"), None),
            ("sound", None, Some("`inbound.ca_file`")),
            ("sound", Some("misnamed"), Some("not trusted")),
            ("sound", Some("missing"), Some("missing.pem")),
            ("expired", Some("expired"), Some("out of date")),
            ("misnamed", Some("misnamed"), Some("another name")),
        ] {
            let mut scene = Scene::new(BARE, &[]).await;
            let identity = Identity::named(shown);
            let ca_file = trusted.map(|name| identity.ca_file.with_file_name(format!("{name}.pem")));
            (scene.mailbox.peer.server.security, scene.mailbox.peer.server.ca_file) = (security, ca_file);
            scene.server().identity = Some(identity);
            scene.server().starts_encrypted = security == Security::Tls;
            let outcome = scene.batch().await;
            assert_eq!(scene.has_heard("LOGIN"), words.is_none(), "{outcome:?}");
            words.inspect(|words| assert_says(outcome.unwrap_err(), words));
        }
    }
}

#[tokio::test]
async fn a_server_without_tls_gets_no_password() {
    for (security, greeting, words) in [
        (Security::Tls, "* OK ready", "does not speak TLS"),
        (Security::StartTls, "* OK ready", "does not offer STARTTLS"),
        (Security::StartTls, "* PREAUTH come in", "does not offer STARTTLS"),
    ] {
        let mut scene = Scene::new(BARE, &[]).await;
        scene.mailbox.peer.server.security = security;
        scene.server().script.push(("greet", greeting));
        assert_says(scene.batch().await.unwrap_err(), words);
        assert!(!scene.has_heard("LOGIN"));
    }
}

#[tokio::test]
async fn the_server_comes_to_rest_when_mail_cannot_be_erased() {
    let mut fake = Fake { offers: MODERN, script: vec![("UID EXPUNGE", "$ NO read-only"); 10_000], ..Fake::default() };
    let mail = fake.folder("INBOX").add("From: ann@example.test\r\nSubject: signup ann plum-tree\r\n\r\n");
    mail.date = "01-Jan-2099 00:00:00 +0000";
    let fake = Arc::new(Mutex::new(fake));
    let shared = fake.clone();
    let server = testing::serve(move |line| fake::talk(shared.clone(), line)).await;
    let folder = tempfile::tempdir().unwrap();
    let imap = Imap { server, folder: "INBOX".into(), spam_folder: None, poll: Period::days(1) };
    let config = Config::local("games@example.test".parse().unwrap(), folder.path());
    let config = Config { inbound: Some(Inbound::Imap(Box::new(imap))), ..config };

    let rests_after_trying = || {
        let heard = &fake.lock().unwrap().heard;
        heard.iter().skip_while(|command| !command.contains("EXPUNGE")).any(|command| command.contains("IDLE"))
    };
    let shutdown = tokio_util::sync::CancellationToken::new();
    let watch = async {
        while !rests_after_trying() {
            assert!(fake.lock().unwrap().script.len() > 9_980, "it keeps logging in to try again");
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        shutdown.cancel();
    };
    tokio::join!(Box::pin(crate::daemon::serve(config, shutdown.clone())), watch).0.unwrap();
}
