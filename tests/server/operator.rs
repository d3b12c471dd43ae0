//! The operator's commands, beside a running server and without one.

use std::{
    fs,
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    process::Output,
};

use serde_json::{Value, json};

use crate::support::{Mail, Site, Table, wait_until};

pub const ALICE: &str = "alice@example.test";
pub const BOB: &str = "bob@example.test";

fn run(site: &Site, line: &str) -> Output {
    let mut words = line.split(' ');
    site.command(words.next().unwrap()).args(words).current_dir(site.path("")).output().unwrap()
}

/// Runs a command line, and returns whether it succeeded and all that it said.
pub fn operate(site: &Site, line: &str) -> (bool, String) {
    let output = run(site, line);
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
pub fn json_of(site: &Site, line: &str) -> Value {
    let output = run(site, &format!("{line} --json"));
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
pub fn assert_refused(site: &Site, line: &str, words: &str) {
    let (succeeded, said) = operate(site, line);
    assert!(!succeeded && said.contains(words), "{line}: {said}");
}

pub fn deadline(board: Value) -> chrono::DateTime<chrono::Utc> {
    board["deadline"].as_str().unwrap().parse().unwrap()
}

fn block_the_way_out(site: &Site) {
    fs::remove_dir_all(site.path("out")).and_then(|()| fs::write(site.path("out"), "in the way")).unwrap();
}

#[test]
fn status_and_the_monitor_follow_the_server() {
    let mut site = Site::on_maildirs();
    assert_eq!(json_of(&site, "status")["serving"], false);
    assert_refused(&site, "verify", "no database");
    fs::write(site.path("data/turnpost.db"), "").unwrap();
    json_of(&site, "status");
    assert_refused(&site, "verify", "no database");
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    site.reconfigure("[outbound]", &format!("[monitor]\nlisten = '{address}'\n[outbound]\nper_day = 500"));
    let get = |path: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    };

    let server = site.serve();
    let table = Table::under_way(&mut site);
    let status = json_of(&site, "status");
    assert_eq!(json!([status["healthy"], status["players"], status["boards_in_play"]]), json!([true, 2, 1]));
    assert!(get("/health").contains(" 200 ") && get("/metrics").contains("\nturnpost_mails_received_total 3\n"));
    wait_until("five letters to be counted", || get("/metrics").contains("\nturnpost_quota_left 495\n"));

    block_the_way_out(&site);
    site.send(&table.turn.reply("a6"));
    wait_until("the health check to fail", || get("/health").contains("cannot use the Maildir"));
    assert!(get("/health").contains(" 503 "));
    assert!(operate(&site, "status").1.contains("It cannot send mail, since "));
    assert_eq!(json_of(&site, "status")["troubles"][0]["task"], "send");
    server.kill();
    let status = json_of(&site, "status");
    assert_eq!(json!([status["letters_waiting"], status["troubles"]]), json!([2, []]));

    let server = site.serve();
    server.wait_to_say("cannot send mail");
    fs::remove_file(site.path("out")).unwrap();
    wait_until("the trouble to end", || {
        let status = json_of(&site, "status");
        status["healthy"] == true && status["troubles"] == json!([])
    });
}

#[test]
fn a_board_can_be_shown_extended_and_adjudicated() {
    let mut site = Site::on_maildirs();
    let _server = site.serve();
    Table::under_way(&mut site);
    let before = json_of(&site, "board show ataxx 101");
    assert_eq!(before["moves"], json!(["b6", "f6"]));
    assert_eq!((deadline(json_of(&site, "board extend ataxx 101 75h")) - deadline(before)).num_days(), 3);
    assert!(site.expect(ALICE, "info").text.contains("75 hours more"));

    assert_refused(&site, "board show atax 101", "did you mean ataxx");
    assert_refused(&site, "board adjudicate ataxx 101 --winner carol", "alice or bob");
    assert_eq!(json_of(&site, "board adjudicate ataxx 101 --winner Bob")["result"], "win bob");
    assert_eq!(site.expect(ALICE, "game-over").fact("Result"), "win bob");
    assert_refused(&site, "board adjudicate ataxx 101 --draw", "over already");
}

#[test]
fn a_banned_player_is_ignored_and_an_erased_one_is_gone() {
    let mut site = Site::piped();
    let table = Table::under_way(&mut site);
    assert_eq!(json_of(&site, "player show ALICE")["boards"], json!(["ataxx 101"]));
    assert_refused(&site, "player show alcie", "did you mean alice");

    assert_eq!(json_of(&site, &format!("player ban {ALICE}"))["standing"], "banned");
    site.send(&table.turn.reply("show"));
    site.expect(BOB, "game-over");
    site.expect_none();
    assert_eq!(json_of(&site, "queue")["ignored"][0]["reason"], "from a banned player");
    assert!(operate(&site, "queue show 4").1.contains("From: alice"));

    json_of(&site, "player unban alice");
    site.send(&table.turn.reply("show"));
    site.expect(ALICE, "info");
    assert_refused(&site, "player erase alice", "--yes");
    json_of(&site, "player erase alice --yes");
    assert!(!site.database_holds(ALICE));
}

#[test]
fn a_letter_that_cannot_be_worded_holds_up_no_other_and_can_be_dropped() {
    let mut site = Site::piped();
    let mut table = Table::under_way(&mut site);
    block_the_way_out(&site);
    site.send(&table.turn.reply("show"));
    site.execute("UPDATE outbox SET notice = 'from another age'");
    fs::remove_file(site.path("out")).unwrap();
    table.play(&mut site, "a6");

    assert!(json_of(&site, "queue")["letters"][0]["failure"].as_str().unwrap().contains("could not be worded"));
    assert_eq!(json_of(&site, "queue retry letter 6")["retried"], 1);
    json_of(&site, "queue drop letter 6");
    assert_refused(&site, "queue retry letter 6", "no letter");
}

#[test]
fn a_backup_taken_while_serving_restores_and_verify_finds_damage() {
    let mut site = Site::on_maildirs();
    let server = site.serve();
    let mut table = Table::under_way(&mut site);
    json_of(&site, "backup copy.db");
    assert_refused(&site, "backup copy.db", "exists already");
    assert_refused(&site, "backup .", "is a folder");
    assert_refused(&site, "backup nowhere/copy.db", "the folder nowhere does not exist");
    server.stop();

    site.reconfigure("data/turnpost.db", "copy.db");
    assert_eq!(json_of(&site, "verify"), json!({ "boards": 1, "problems": [] }));
    let server = site.serve();
    table.play(&mut site, "a6");
    server.stop();
    fs::write(site.path("copy.db"), vec![0x55; 8192]).unwrap();
    assert_refused(&site, "verify", "restore");
}

#[test]
fn verify_finds_a_board_that_does_not_replay_and_it_can_be_cancelled() {
    let mut site = Site::piped();
    Table::under_way(&mut site);
    site.execute("UPDATE actions SET detail = 'd4' WHERE sequence = 1");
    assert_refused(&site, "verify", "ataxx 101 does not replay at step 2");
    assert_refused(&site, "board adjudicate ataxx 101 --winner bob", "use --cancel");
    site.send(&Mail::new(ALICE, "games", ""));
    site.expect(ALICE, "info");

    let board = json_of(&site, "board adjudicate ataxx 101 --cancel");
    assert_eq!(json!([board["result"], board["moves"], board["dropped"]]), json!(["cancelled", ["b6"], ["d4"]]));
    assert_eq!(json_of(&site, "verify")["problems"], json!([]));
    site.send(&Mail::new(ALICE, "ataxx show 101", ""));
    for player in [ALICE, BOB] {
        assert_eq!(site.expect(player, "game-over").fact("Result"), "cancelled");
    }
    site.expect(ALICE, "info");
}

#[test]
fn a_damaged_board_keeps_nobody_from_resting_or_leaving() {
    let mut site = Site::piped();
    let damaged = Table::under_way(&mut site);
    site.send(&damaged.turn.reply("atarigo challenge bob"));
    let (receipt, invitation) = (site.expect(ALICE, "receipt"), site.expect(BOB, "invitation"));
    site.send(&invitation.reply("accept"));
    site.execute("UPDATE actions SET detail = 'd4' WHERE sequence = 1");
    assert_eq!(json_of(&site, "player show alice")["boards"], json!(["atarigo 101", "ataxx 101"]));

    site.send(&receipt.reply("vacation 3"));
    assert!(json_of(&site, "player show alice")["vacation_until"].is_string());
    let _server = site.serve();
    json_of(&site, "player erase alice --yes");
    assert_eq!(site.expect(BOB, "game-over").fact("Board"), "atarigo 101");
    json_of(&site, "board adjudicate ataxx 101 --cancel");
    assert_eq!(site.expect(BOB, "game-over").fact("Result"), "cancelled");
    assert_eq!(json_of(&site, "verify")["problems"], json!([]));
}

#[test]
fn a_spent_quota_is_one_trouble_until_the_queue_is_empty() {
    let mut site = Site::on_maildirs();
    let server = site.serve();
    let table = Table::under_way(&mut site);
    wait_until("the queue to empty", || json_of(&site, "status")["letters_waiting"] == 0);
    assert_eq!(json_of(&site, "status")["quota"], Value::Null);
    server.stop();

    site.reconfigure("[outbound]", "[outbound]\nper_day = 2");
    site.execute("INSERT INTO sends VALUES (unixepoch() * 1000, 0), (unixepoch() * 1000, 0)");
    let server = site.serve();
    site.send(&table.turn.reply("a6"));
    server.wait_to_say("quota is spent");
    assert_eq!(json_of(&site, "status")["quota"], json!({ "per_day": 2, "sent": 2 }));
    for (to, event) in [(BOB, "turn"), (ALICE, "receipt")] {
        site.execute("DELETE FROM sends WHERE rowid = (SELECT min(rowid) FROM sends)");
        site.expect(to, event);
    }
    wait_until("the trouble to end", || json_of(&site, "status")["troubles"] == json!([]));
    server.wait_to_say("can send mail again");
    assert_eq!((server.times_said("quota is spent"), server.times_said("can send mail again")), (1, 1));
}

#[test]
fn verify_finds_a_move_that_has_gone_missing() {
    let mut site = Site::piped();
    let mut table = Table::under_way(&mut site);
    ["a6", "g6", "a5"].into_iter().for_each(|typed| table.play(&mut site, typed));
    site.execute("DELETE FROM actions WHERE sequence = 4");
    assert_refused(&site, "verify", "ataxx 101: its players know of moves that it lacks");
    // What is left would replay: b6, f6, and nothing amiss but the gap.
    site.execute("DELETE FROM actions WHERE sequence IN (2, 3); UPDATE actions SET sequence = 2 WHERE sequence = 1");
    assert_refused(&site, "verify", "step 2: it is missing");
}

#[test]
fn a_finished_game_keeps_its_result_however_damaged() {
    let mut site = Site::piped();
    Table::under_way(&mut site);
    json_of(&site, "board adjudicate ataxx 101 --winner bob");
    site.execute("UPDATE actions SET purses = '[{' WHERE sequence = 0");
    let (_, said) = operate(&site, "verify");
    assert!(said.contains("ataxx 101 does not replay at step 1") && !said.contains("--cancel"), "{said}");
    assert_refused(&site, "board adjudicate ataxx 101 --cancel", "over already");
}

#[test]
fn a_newer_program_does_not_upgrade_the_database_under_a_running_server() {
    let site = Site::on_maildirs();
    let server = site.serve();
    server.wait_to_say("serving");
    site.execute("DELETE FROM _sqlx_migrations");
    assert_refused(&site, "status", "an older `turnpost serve` is using it");
    site.deliver(&Mail::new(ALICE, "list", "")).exits(75);
}
