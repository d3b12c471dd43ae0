//! A new address, a mistyped database, and a mailbox that is copied.

use std::{
    fs::{self, File},
    time::{Duration, SystemTime},
};

use chrono::{TimeDelta, Utc};

use crate::{
    operator::{ALICE, BOB, deadline, json_of},
    support::{Mail, Process, Site, Table, wait_until},
};

const CAROL: &str = "carol@example.test";
const DAVE: &str = "dave@example.test";

fn put(site: &Site, file: &str, mail: &Mail, age: Duration) {
    let draft = site.path("draft");
    fs::create_dir_all(site.path(file).parent().unwrap()).unwrap();
    fs::write(&draft, &mail.raw).unwrap();
    File::open(&draft).unwrap().set_modified(SystemTime::now() - age).unwrap();
    fs::rename(draft, site.path(file)).unwrap();
}

#[test]
fn a_new_address_sends_the_turns_again_and_leaves_earlier_mail_alone() {
    let mut site = Site::on_maildirs();
    let server = site.serve();
    Table::under_way(&mut site);
    server.stop();
    site.execute("UPDATE server SET beat_club = beat_club + 6 * 86400000");
    site.reconfigure("games@example.test", "play@example.test");
    site.reconfigure("path = 'in'", "path = 'other'");
    put(&site, "other/new/private", &Mail::new(CAROL, "list", ""), Duration::from_mins(10));

    let server = site.serve();
    let turn = site.expect(ALICE, "turn");
    assert!(turn.plies() == 2 && turn.text.contains("play@example.test"));
    assert!(deadline(json_of(&site, "board show ataxx 101")) - Utc::now() > TimeDelta::days(6));
    put(&site, "other/new/move", &turn.reply("a6"), Duration::ZERO);
    Table { turn, other: BOB.into() }.hear_of(&mut site, "a6");
    server.stop();
    site.serve().stop();
    site.expect_none();
    assert!(site.path("other/new/private").exists());
}

#[test]
fn a_new_address_for_the_same_mailbox_loses_no_move() {
    let mut site = Site::on_maildirs();
    let server = site.serve();
    let table = Table::under_way(&mut site);
    server.stop();
    site.execute("UPDATE server SET beat_wall = beat_wall - 3 * 3600000, created_at = created_at - 86400000");
    put(&site, "in/new/move", &table.turn.reply("a6"), Duration::from_hours(2));
    site.reconfigure("games@example.test", "play@example.test");
    let _server = site.serve();
    assert_eq!(site.expect(BOB, "turn").fact("Last-Move"), "a6");
}

fn refuses_a_mistyped_database(mut site: Site) {
    let server = site.serve();
    let mut table = Table::under_way(&mut site);
    server.stop();
    site.send(&table.turn.reply("a6"));
    site.reconfigure("data/turnpost.db", "data/trunpost.db");
    assert!(site.serve().exits(1).contains("Correct `database`"));
    site.deliver(&table.turn.reply("a6")).exits(75);
    assert!(
        fs::read_dir(site.path("data")).unwrap().all(|file| !file
            .unwrap()
            .path()
            .to_string_lossy()
            .contains("trunpost"))
    );

    site.reconfigure("data/trunpost.db", "data/turnpost.db");
    let server = site.serve();
    table.hear_of(&mut site, "a6");
    server.stop();
    site.expect_none();

    site.reconfigure("data/turnpost.db", "data/second.db");
    let mut command = site.command("serve");
    command.arg("--new-club");
    let _server = Process::start(command, "");
    site.send(&Mail::new(CAROL, "list", ""));
    site.expect(CAROL, "info");
}

#[test]
fn a_mistyped_database_starts_no_club() {
    refuses_a_mistyped_database(Site::on_maildirs());
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn on_real_mail_a_mistyped_database_starts_no_club() {
    refuses_a_mistyped_database(Site::on_real_mail("tls"));
}

#[test]
fn old_mail_stays_old_in_a_copy_of_the_mailbox() {
    let mut site = Site::on_maildirs();
    let old: Vec<_> = (0..100).map(|_| Mail::new(CAROL, "list", "")).collect();
    let lay_out = |site: &Site, folder: &str, age| {
        old.iter().enumerate().for_each(|(number, mail)| put(site, &format!("{folder}/new/{number}"), mail, age));
    };
    let server = site.serve();
    wait_until("the first fetch", || json_of(&site, "status")["healthy"] == true);
    lay_out(&site, "in", Duration::from_hours(48));
    site.send(&Mail::new(DAVE, "list", ""));
    site.expect(DAVE, "info");
    server.stop();

    lay_out(&site, "copy", Duration::ZERO);
    put(&site, "copy/new/fresh", &Mail::new(DAVE, "list", ""), Duration::ZERO);
    site.reconfigure("path = 'in'", "path = 'copy'");
    let server = site.serve();
    site.expect(DAVE, "info");
    server.stop();
    site.expect_none();
    assert_eq!(fs::read_dir(site.path("copy/new")).unwrap().count(), old.len());
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn on_real_mail_old_mail_stays_old_with_a_new_date() {
    let mut site = Site::on_real_mail("tls");
    let old = Mail::new(CAROL, "list", "").with_header("Date: Sun, 9 Sep 2001 01:46:40 +0000");
    site.send(&Mail::new(DAVE, "list", ""));
    wait_until("the mailbox to be made", || !site.mailbox().is_empty());
    let file = site.rig().dir().join("mail/games/Maildir/new/1000000000.old");
    put(&site, file.to_str().unwrap(), &old, Duration::from_hours(24 * 400));
    let server = site.serve();
    site.expect(DAVE, "info");

    site.send(&old);
    site.send(&Mail::new(DAVE, "list", ""));
    site.expect(DAVE, "info");
    wait_until("the copy to arrive", || site.mailbox().len() == 4);
    assert_eq!(json_of(&site, "status")["mails_received"], 2);
    server.stop();
    site.expect_none();
}

#[test]
fn a_mail_that_cannot_be_fetched_is_named_until_it_goes() {
    let site = Site::on_maildirs();
    std::os::unix::fs::symlink("loop", site.path("in/new/loop")).unwrap();
    let _server = site.serve();
    wait_until("the trouble to show", || json_of(&site, "status")["troubles"].to_string().contains("in/new/loop"));
    fs::remove_file(site.path("in/new/loop")).unwrap();
    wait_until("the trouble to end", || json_of(&site, "status")["troubles"] == serde_json::json!([]));
}
