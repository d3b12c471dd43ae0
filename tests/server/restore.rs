//! Going back to a backup, and checking one.

use std::fs;

use serde_json::json;

use crate::{
    operator::{ALICE, BOB, assert_refused, json_of, operate},
    support::{Letter, Mail, Site, Table, wait_until},
};

const VOUCHED: &str = "Authentication-Results: mx.example.test; dmarc=pass header.from=example.test";

fn trust_the_mail_server(site: &Site) {
    site.reconfigure("database =", "trusted_authserv_id = 'mx.example.test'\ndatabase =");
}

fn says(letter: &Letter, words: &str) -> bool {
    letter.text.split_whitespace().collect::<Vec<_>>().join(" ").contains(words)
}

fn moves(site: &Site) -> serde_json::Value {
    json_of(site, "board show ataxx 101")["moves"].clone()
}

/// Backs up after b6 f6, plays a6 g6, and restores. Returns Alice's last turn mail before the backup and after it.
fn lose_two_moves(site: &mut Site) -> (Letter, Letter) {
    trust_the_mail_server(site);
    let server = site.serve();
    let mut table = Table::under_way(site);
    wait_until("the queue to empty", || json_of(site, "status")["letters_waiting"] == 0);
    json_of(site, "backup copy.db");
    let known = table.turn.clone();
    for typed in ["a6", "g6"] {
        site.send(&table.turn.reply(typed).with_header(VOUCHED));
        table.hear_of(site, typed);
    }
    assert_refused(site, "restore copy.db", "stop it first");
    server.stop();
    assert_eq!(json_of(site, "restore copy.db")["letters"], 2);
    (known, table.turn)
}

#[test]
fn each_player_is_told_once_and_a_reply_to_a_lost_letter_is_asked_about() {
    let mut site = Site::on_maildirs();
    let (known, lost) = lose_two_moves(&mut site);
    let _server = site.serve();
    for (player, event) in [(ALICE, "turn"), (BOB, "info")] {
        let letter = site.expect(player, event);
        assert!(letter.plies() == 2 && says(&letter, "was put back to how it stood"), "{}", letter.text);
    }
    assert_eq!(json_of(&site, "status")["paused"], true);
    site.expect_none();

    // Further up the thread is a key for the very position that was restored.
    let reply = lost.reply("b7").with_header(VOUCHED).with_header(&format!("References: <{}> <{}>", known.id, lost.id));
    site.send(&reply);
    let question = site.expect(ALICE, "confirm");
    assert!(question.plies() == 2 && says(&question, "does not know"), "{}", question.text);
    assert_eq!(moves(&site), json!(["b6", "f6"]));
    site.send(&question.reply("yes"));
    assert_eq!(site.expect(BOB, "turn").fact("Last-Move"), "b7");
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn on_real_mail_the_mailbox_is_read_again_and_no_move_is_guessed() {
    let mut site = Site::on_real_mail("tls");
    let (_, lost) = lose_two_moves(&mut site);
    let server = site.serve();
    assert!(says(&site.expect(BOB, "info"), "was put back"));
    assert!(says(&site.expect(ALICE, "turn"), "was put back"));
    // Both moves are still in the mailbox. Only the first answers a letter that the backup knows.
    assert_eq!(site.expect(BOB, "turn").fact("Last-Move"), "a6");
    site.expect(ALICE, "receipt");
    let question = site.expect(BOB, "confirm");
    assert_eq!(moves(&site), json!(["b6", "f6", "a6"]));

    // Bob now chooses otherwise, and Alice answers the position that is gone.
    site.send(&question.reply("f7"));
    site.expect(BOB, "receipt");
    site.expect(ALICE, "turn");
    site.send(&lost.reply("a5").with_header(VOUCHED));
    assert_eq!(site.expect(ALICE, "confirm").fact("Last-Move"), "f7");
    assert_eq!(moves(&site), json!(["b6", "f6", "a6", "f7"]));
    server.stop();
    site.expect_none();
}

#[test]
fn a_move_without_a_key_from_before_the_restore_or_with_a_lost_one_is_not_played() {
    let mut site = Site::on_maildirs();
    trust_the_mail_server(&site);
    let server = site.serve();
    let mut table = Table::under_way(&mut site);
    site.send(&table.turn.reply("signup alice plum-tree"));
    let question = site.expect(ALICE, "confirm");
    site.send(&question.reply("plum-tree"));
    site.expect(ALICE, "info");
    json_of(&site, "backup copy.db");
    ["a6", "g6"].into_iter().for_each(|typed| table.play(&mut site, typed));
    server.stop();
    site.send(&Mail::new(ALICE, "ataxx move 101 b7", "").with_header(VOUCHED));
    json_of(&site, "restore copy.db");

    let _server = site.serve();
    site.send(&table.turn.reply("ataxx move 101 alice plum-tree b7"));
    for _ in 0..2 {
        assert!(says(&site.expect(ALICE, "refusal"), "has changed"));
    }
    assert_eq!(moves(&site), json!(["b6", "f6"]));
}

#[test]
fn a_bad_backup_changes_nothing_and_a_good_one_replaces_a_ruined_database() {
    let mut site = Site::piped();
    Table::under_way(&mut site);
    json_of(&site, "backup copy.db");
    let whole = fs::read(site.path("copy.db")).unwrap();
    fs::write(site.path("half.db"), &whole[..whole.len() / 2]).unwrap();
    fs::write(site.path("empty.db"), "").unwrap();
    site.execute("UPDATE actions SET detail = 'd4' WHERE sequence = 1");
    json_of(&site, "backup flawed.db");
    for (file, words) in [
        ("half.db", "nothing was changed"),
        ("turnpost.toml", "not a database"),
        ("empty.db", "not a Turnpost database"),
        ("missing.db", "cannot read missing.db"),
        ("data", "not a file"),
        ("flawed.db", "--with-damaged-boards"),
    ] {
        assert_refused(&site, &format!("restore {file}"), words);
        assert!(!operate(&site, &format!("verify {file}")).0);
    }
    assert_eq!(json_of(&site, "status")["paused"], false);

    fs::write(site.path("data/turnpost.db"), [0x55; 8192]).unwrap();
    let former = json_of(&site, "restore copy.db")["former"].clone();
    assert_eq!(fs::read(former.as_str().unwrap()).unwrap(), [0x55; 8192]);
    assert_eq!(fs::read(site.path("copy.db")).unwrap(), whole);
    assert_eq!(moves(&site), json!(["b6", "f6"]));
    assert_refused(&site, "restore data/turnpost.db", "the database itself");
}

#[test]
fn the_backup_of_an_earlier_release_is_checked_unchanged_and_restored() {
    let site = Site::piped();
    let release = include_bytes!("../data/releases/0.1.0/turnpost.db");
    fs::write(site.path("old.db"), release).unwrap();
    let boards = json_of(&site, "verify old.db")["boards"].clone();
    assert_eq!(fs::read(site.path("old.db")).unwrap(), release);
    assert_eq!(json_of(&site, "restore old.db")["former"], json!(null));
    assert_eq!(json_of(&site, "verify"), json!({ "boards": boards, "problems": [] }));
}
