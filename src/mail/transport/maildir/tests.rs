use futures_util::FutureExt;
use tempfile::TempDir;

use super::*;
use crate::mail::transport::{BATCH_MAILS, testing::assert_says};

async fn inbox() -> (TempDir, Inbox) {
    let dir = tempfile::tempdir().unwrap();
    let inbox = Inbox::new(&dir.path().join("not/yet/made"), 1000);
    make(&inbox.root).await.unwrap();
    (dir, inbox)
}

async fn fetch(inbox: &mut Inbox) -> (Vec<String>, Vec<Locator>, bool) {
    let batch = inbox.fetch(&Cursor::default(), DateTime::UNIX_EPOCH + Duration::from_secs(1)).await.unwrap();
    let (texts, locators) =
        batch.mails.into_iter().map(|mail| (String::from_utf8(mail.raw).unwrap(), mail.locator)).unzip();
    (texts, locators, batch.drained)
}

fn count(inbox: &Inbox, folder: &str) -> usize {
    fs::read_dir(inbox.root.join(folder)).unwrap().count()
}

#[tokio::test]
async fn mail_comes_in_order_and_in_batches_until_it_is_acknowledged() {
    let (_dir, mut inbox) = inbox().await;
    let sent: Vec<_> = (0..=BATCH_MAILS).map(|number| number.to_string()).collect();
    for text in &sent {
        deliver(&inbox.root, text.as_bytes()).await.unwrap();
    }
    let (first, locators, drained) = fetch(&mut inbox).await;
    assert!(!drained && inbox.changed().now_or_never().is_some());
    assert_eq!(fetch(&mut inbox).await.0, first);
    inbox.acknowledge(&locators).await.unwrap();
    let (rest, _, drained) = fetch(&mut inbox).await;
    assert!(drained);
    assert_eq!([first, rest].concat(), sent);
    assert_eq!(["tmp", "new", "cur"].map(|folder| count(&inbox, folder)), [0, 1, BATCH_MAILS]);
}

#[tokio::test]
async fn old_mail_and_strays_are_left_alone_and_outsized_mail_is_cut() {
    let (_dir, mut inbox) = inbox().await;
    let new = inbox.root.join("new");
    File::create(new.join("old")).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    fs::write(new.join(".DS_Store"), "x").unwrap();
    fs::create_dir(new.join("folder")).unwrap();
    fs::write(new.join("large"), format!("Subject: big\n\n{}", "x".repeat(1000))).unwrap();
    let (texts, _, drained) = fetch(&mut inbox).await;
    assert_eq!((texts, drained), (vec!["Subject: big\n\r\n".to_owned()], true));
}

#[tokio::test]
async fn new_mail_is_not_old_just_because_the_system_clock_is_far_back() {
    let (_dir, mut inbox) = inbox().await;
    let day = Duration::from_hours(24);
    for (name, stamp) in [("new/older", SystemTime::now() - day), ("new/old", SystemTime::now() + day)] {
        File::create(inbox.root.join(name)).unwrap().set_modified(stamp).unwrap();
    }
    deliver(&inbox.root, b"b2").await.unwrap();
    let batch = inbox.fetch(&Cursor::default(), Utc::now() + day * 365).await.unwrap();
    assert_eq!(batch.mails.iter().map(|mail| &mail.raw[..]).collect::<Vec<_>>(), [b"b2"]);
}

#[tokio::test]
async fn a_mail_is_erased_wherever_it_has_gone() {
    let (_dir, mut inbox) = inbox().await;
    for name in ["a", "b", "c", "cc"] {
        fs::write(inbox.root.join("new").join(name), name).unwrap();
    }
    let at = |name: &str| Locator::Maildir { name: name.into() };
    inbox.acknowledge(&[at("b"), at("cc")]).await.unwrap();
    fs::rename(inbox.root.join("new/c"), inbox.root.join("cur/c:2,RS")).unwrap();
    inbox.erase(&["a", "b", "c", "gone"].map(at)).await.unwrap();
    assert!(fetch(&mut inbox).await.0.is_empty());
    assert!(count(&inbox, "cur") == 1 && inbox.root.join("cur/cc:2,S").exists());
}

#[cfg(unix)]
#[tokio::test]
async fn an_unreadable_file_holds_up_no_mail_and_clocks_only_for_a_while() {
    let (_dir, mut inbox) = inbox().await;
    std::os::unix::fs::symlink("loop", inbox.root.join("new/loop")).unwrap();
    deliver(&inbox.root, b"b2").await.unwrap();
    let (texts, _, drained) = fetch(&mut inbox).await;
    assert_eq!((texts, drained), (vec!["b2".to_owned()], false));
    *inbox.last_scan.unreadable.get_mut("loop").unwrap() -= HOPE;
    assert!(fetch(&mut inbox).await.2);
    assert_says(inbox.unfetchable().concat(), "new/loop");
}

#[tokio::test]
async fn waiting_ends_when_mail_comes_and_not_before() {
    let (_dir, mut inbox) = inbox().await;
    File::open(inbox.root.join("new")).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    fetch(&mut inbox).await;
    assert!(tokio::time::timeout(GLANCE * 2, inbox.changed()).await.is_err());
    tokio::join!(inbox.changed(), deliver(&inbox.root, b"b2")).1.unwrap();
}

#[tokio::test]
async fn a_path_that_cannot_be_a_maildir_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_says(deliver(file.path(), b"").await.unwrap_err(), &format!("Maildir {}", file.path().display()));
}
