use std::sync::{Arc, Mutex};

use data_encoding::BASE64;

use super::*;
use crate::{
    config::{Credential, Security},
    mail::transport::testing::{self, Identity, Line, PASSWORD, assert_says, provider::Provider},
};

/// A relay that takes everything, apart from what `script` says.
#[derive(Default)]
struct Fake {
    offers: &'static str,
    /// Each is used once: the start of a line, and the answer to it, or `close` or `hang`.
    script: Vec<(&'static str, &'static str)>,
    starts_encrypted: bool,
    connections: u32,
    has_seen_pipelining: bool,
    heard: Vec<String>,
    taken: Vec<String>,
}

type Shared = Arc<Mutex<Fake>>;

impl Fake {
    fn answer(&mut self, command: &str, text: &str, is_refused: bool) -> String {
        self.heard.push(command.into());
        if let Some(index) = self.script.iter().position(|(start, _)| command.starts_with(start)) {
            return self.script.remove(index).1.into();
        }
        match command.split(' ').next().unwrap() {
            "greet" | "STARTTLS" => "220 ready".into(),
            "EHLO" => format!("250-fake\r\n250-{}\r\n250 8BITMIME", self.offers.replace(", ", "\r\n250-")),
            "AUTH" if command == "AUTH XOAUTH2" => "334 ".into(),
            "" => "535 5.7.8 no".into(),
            "RCPT" | "DATA" if is_refused => "503 5.5.1 out of order".into(),
            "MAIL" | "RCPT" | "RSET" | "QUIT" => "250 ok".into(),
            "DATA" => "354 go on".into(),
            "." => {
                self.taken.push(text.into());
                "250 queued".into()
            }
            _ => "235 welcome".into(),
        }
    }
}

async fn talk(fake: Shared, mut line: Line) -> Option<()> {
    fake.lock().unwrap().connections += 1;
    if fake.lock().unwrap().starts_encrypted {
        line = line.encrypt(&Identity::named("sound")).await?;
    }
    let (mut command, mut text, mut is_refused) = ("greet".to_owned(), String::new(), false);
    loop {
        fake.lock().unwrap().has_seen_pipelining |= command.starts_with("MAIL") && line.has_more();
        let answer = fake.lock().unwrap().answer(&command, &text, is_refused);
        is_refused = answer.starts_with(['4', '5']);
        match &*answer {
            "close" => return None,
            "hang" => std::future::pending().await,
            _ => line.say(&answer).await?,
        }
        if command == "STARTTLS" {
            line = line.encrypt(&Identity::named("sound")).await?;
        }
        text.clear();
        command = line.hear().await?;
        while answer.starts_with("354") && command != "." {
            text += &format!("{command}\r\n");
            command = line.hear().await?;
        }
    }
}

async fn start(offers: &'static str, script: &[(&'static str, &'static str)]) -> (Relay, Shared) {
    let fake = Arc::new(Mutex::new(Fake { offers, script: script.into(), ..Fake::default() }));
    let shared = fake.clone();
    (Relay::new(&testing::serve(move |line| talk(shared.clone(), line)).await), fake)
}

/// Typed by hand, so that the daemon's need for `Send` is checked here.
fn send<'a>(relay: &'a mut Relay, raw: &'a str) -> impl Future<Output = Result<(), SendError>> + Send {
    let [from, to] = ["games@example.org", "bob@example.org"].map(|address| address.parse().unwrap());
    async move { relay.send(&from, &to, raw.as_bytes()).await }
}

const USUAL: &str = "AUTH PLAIN, PIPELINING";

#[tokio::test]
async fn mails_share_a_connection_and_arrive_as_written() {
    for offers in [USUAL, "AUTH PLAIN"] {
        let (mut relay, fake) = start(offers, &[]).await;
        send(&mut relay, "A: b\r\n\r\nb2\r\n").await.unwrap();
        send(&mut relay, "A: b\n\n.\n.é").await.unwrap();
        relay.close().await;
        let fake = fake.lock().unwrap();
        assert_eq!(fake.taken, ["A: b\r\n\r\nb2\r\n", "A: b\r\n\r\n..\r\n..é\r\n"]);
        assert_eq!((fake.connections, fake.has_seen_pipelining), (1, offers == USUAL));
        let plain = format!("AUTH PLAIN {}", BASE64.encode(format!("\0games\0{PASSWORD}").as_bytes()));
        for line in [&*plain, "MAIL FROM:<games@example.org> BODY=8BITMIME", "RCPT TO:<bob@example.org>", "QUIT"] {
            assert!(fake.heard.iter().any(|heard| heard == line), "{line}");
        }
    }
}

#[tokio::test]
async fn a_refusal_is_put_down_to_the_right_party_and_the_next_mail_goes() {
    for (command, answer, expected) in [
        ("greet", "554 no service", "paused"),
        ("greet", "* OK IMAP", "paused"),
        ("AUTH", "535 5.7.8 bad credentials", "long pause"),
        ("AUTH", "454 4.7.0 Temporary authentication failure", "paused"),
        ("AUTH", "454 4.7.0 Too many login attempts", "long pause"),
        ("MAIL", "530 5.7.0 Authentication required", "long pause"),
        ("MAIL", "452 4.3.1 Insufficient system storage", "paused"),
        ("MAIL", "553 not yours", "long pause"),
        ("MAIL", "421 4.3.2 shutting down", "paused"),
        ("MAIL", "450 4.7.1 too many messages from you", "long pause"),
        ("RCPT", "421 4.7.0 Try again later", "deferred"),
        (".", "421 4.7.0 Try again later", "deferred"),
        ("RCPT", "452 4.2.1 This user is receiving too many messages", "deferred"),
        ("RCPT", "550 5.1.1 Your address is blacklisted", "rejected"),
        ("RCPT", "550 5.1.2 <bob@example.org>: Recipient address rejected: Domain not found", "no mailbox"),
        ("RCPT", "553 5.7.1 <games@example.org>: Sender address rejected: not allowed for this list", "rejected"),
        ("RCPT", "450 4.7.1 Client host rejected: greylisted", "deferred"),
        ("RCPT", "450 4.2.0 greylisted", "deferred"),
        ("RCPT", "452 4.2.2 over quota", "deferred"),
        ("RCPT", "552 5.2.2 over quota", "rejected"),
        ("RCPT", "554 5.7.1 <storedrv.submission@example.org>: Relay access denied", "rejected"),
        ("RCPT", "550 5.1.1 <bob@example.org>: Recipient address rejected: User unknown", "no mailbox"),
        ("RCPT", "550 No such user here", "no mailbox"),
        ("DATA", "550-5.4.5 Daily user sending\r\n550 5.4.5 limit exceeded", "long pause"),
        (".", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", "long pause"),
        (".", "554 5.2.0 STOREDRV.Submission.Exception:InvalidRecipientsException", "rejected"),
        (".", "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException", "long pause"),
        (".", "554 5.2.0 Spam content found", "rejected"),
        (".", "451 4.3.0 queue file write error", "deferred"),
        (".", "554 5.7.1 looks like spam", "rejected"),
        ("greet", "close", "paused"),
        ("RCPT", "close", "paused"),
        (".", "close", "paused"),
    ] {
        for offers in [USUAL, "AUTH PLAIN"] {
            let (mut relay, fake) = start(offers, &[(command, answer)]).await;
            let judged = match send(&mut relay, "first").await.unwrap_err() {
                SendError::Failed(failure) => {
                    assert_eq!(failure.smtp_code, answer.get(..3).unwrap().parse().ok());
                    match failure.fate {
                        Fate::Deferred => "deferred",
                        Fate::NoMailbox => "no mailbox",
                        _ => "rejected",
                    }
                }
                SendError::Paused(fault) if fault.is_about_login_or_quota() => "long pause",
                SendError::Paused(_) => "paused",
            };
            assert_eq!(judged, expected, "{answer}");
            send(&mut relay, "second").await.unwrap();
            let fake = fake.lock().unwrap();
            assert_eq!(fake.taken, ["second\r\n"], "{answer}");
            assert_eq!(
                fake.connections,
                if judged.contains("pause") || answer.starts_with("421") { 2 } else { 1 },
                "{answer}"
            );
        }
    }
}

#[tokio::test]
async fn a_refusal_that_our_own_address_meets_too_is_about_us() {
    for (answer, is_ours) in [
        ("553 5.7.1 <games@example.org>: Sender address rejected: not owned by user", true),
        ("451 4.3.0 Temporary lookup failure", true),
        // A relay may well serve only some domains, and not ours.
        ("554 5.7.1 Relay access denied", false),
    ] {
        let (mut relay, fake) = start(USUAL, &[("RCPT", answer); 2]).await;
        assert_eq!(matches!(send(&mut relay, "x").await.unwrap_err(), SendError::Paused(_)), is_ours, "{answer}");
        let fake = fake.lock().unwrap();
        assert!(fake.heard.iter().any(|line| line == "RCPT TO:<games@example.org>") && fake.taken.is_empty());
    }
}

#[tokio::test]
async fn a_stale_connection_is_replaced_but_a_mail_that_may_have_gone_is_not_repeated() {
    let (mut relay, fake) = start(USUAL, &[]).await;
    send(&mut relay, "1").await.unwrap();
    for ending in ["close", "421 4.4.2 timeout exceeded"] {
        fake.lock().unwrap().script.push(("MAIL", ending));
        send(&mut relay, "2").await.unwrap();
    }
    fake.lock().unwrap().script.push((".", "close"));
    assert!(send(&mut relay, "3").await.is_err());
    assert_eq!(fake.lock().unwrap().taken, ["1\r\n", "2\r\n", "2\r\n"]);
}

#[tokio::test]
async fn a_mail_that_keeps_breaking_the_connection_steps_aside() {
    let (mut relay, _) = start(USUAL, &[(".", "close"); 2]).await;
    assert!(matches!(send(&mut relay, "x").await, Err(SendError::Paused(_))));
    assert!(matches!(send(&mut relay, "x").await, Err(SendError::Failed(failure)) if failure.fate == Fate::Deferred));
}

#[tokio::test]
async fn a_hung_server_is_given_up_on() {
    for command in ["greet", "EHLO", "AUTH", "MAIL", "DATA", "."] {
        let (mut relay, _) = start(USUAL, &[(command, "hang")]).await;
        relay.peer.patience = Duration::from_millis(20);
        assert_says(send(&mut relay, "x").await.unwrap_err(), "did not answer in time");
    }
}

#[tokio::test]
async fn login_serves_where_plain_is_not_offered() {
    let script = [("AUTH LOGIN", "334 VXNlcm5hbWU6"), ("Z2FtZXM=", "334 UGFzc3dvcmQ6")];
    let (mut relay, fake) = start("AUTH LOGIN", &script).await;
    send(&mut relay, "x").await.unwrap();
    assert!(fake.lock().unwrap().heard.contains(&BASE64.encode(PASSWORD.as_bytes())));
}

#[tokio::test]
async fn a_refused_token_is_replaced_and_a_long_one_gets_its_own_line() {
    let dir = tempfile::tempdir().unwrap();
    let provider = Provider::start(dir.path()).await.signed_in().await;
    let (mut relay, fake) = start("AUTH XOAUTH2", &[("dXNlcj1", "334 e30=")]).await;
    relay.peer.server.login = Some(testing::login(Credential::OAuth(Box::new(provider.settings.clone()))));
    send(&mut relay, "x").await.unwrap();
    let second = format!("user=games\x01auth=Bearer {}\x01\x01", testing::provider::access_token(2));
    assert!(fake.lock().unwrap().heard.contains(&BASE64.encode(second.as_bytes())));
}

#[tokio::test]
async fn both_tls_modes_work_and_what_was_slipped_in_before_is_dropped() {
    for security in [Security::Tls, Security::StartTls] {
        let (mut relay, fake) = start("AUTH PLAIN, STARTTLS", &[("STARTTLS", "220 go\r\n554 slipped in")]).await;
        (relay.peer.server.security, relay.peer.server.ca_file) = (security, Some(Identity::named("sound").ca_file));
        fake.lock().unwrap().starts_encrypted = security == Security::Tls;
        send(&mut relay, "x").await.unwrap();
    }
}

#[tokio::test]
async fn no_password_is_sent_where_starttls_is_missing() {
    let (mut relay, fake) = start(USUAL, &[]).await;
    relay.peer.server.security = Security::StartTls;
    assert_says(send(&mut relay, "x").await.unwrap_err(), "does not offer STARTTLS");
    assert_eq!(fake.lock().unwrap().heard, ["greet", "EHLO [127.0.0.1]"]);
}
