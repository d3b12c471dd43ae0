//! Letters that Postfix defers, refuses, or takes and then returns.

use std::{
    fs::File,
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    process::Command,
    time::SystemTime,
};

use serde_json::{Value, json};

use crate::{
    operator::json_of,
    support::{Mail, Site, Table, run, wait_until},
};

const BOB: &str = "bob@example.test";
const CAROL: &str = "carol@example.test";
const BLOCKED: &str = "5.7.26 This mail has been blocked because the sender is unauthenticated";

/// Has Postfix give this answer to RCPT for these people.
pub fn answer_for(site: &Site, names: &[&str], answer: &str) {
    let table = inline_table(names, answer);
    configure_postfix(site, &[&format!("smtpd_recipient_restrictions=check_recipient_access {table}")]);
}

/// Has Postfix take the mail for these people, and then return it with this reason.
fn bounce_for(site: &Site, names: &[&str], reason: &str) {
    let table = inline_table(names, &format!("error:{reason}"));
    // Postfix would otherwise foresee the failure, and refuse at once.
    configure_postfix(site, &["smtpd_reject_unlisted_recipient=no", &format!("transport_maps={table}")]);
}

fn configure_postfix(site: &Site, settings: &[&str]) {
    let (rig, folder) = (site.rig(), site.rig().dir().join("postfix"));
    rig.control("stop-smtp");
    run(Command::new("/usr/sbin/postconf").arg("-c").arg(&folder).arg("-e").args(settings));
    // Postfix waits for a fresh file to settle.
    File::open(folder.join("main.cf")).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    rig.control("start-smtp");
}

fn inline_table(names: &[&str], value: &str) -> String {
    let entries: Vec<_> = names.iter().map(|name| format!("{{{name}@example.test={value}}}")).collect();
    format!("inline:{{{}}}", entries.join(","))
}

/// The fate and the SMTP code of the turn mail in the queue.
fn turn_in_queue(site: &Site) -> Value {
    let queue = json_of(site, "queue");
    let turn = queue["letters"].as_array().unwrap().iter().find(|letter| letter["event"] == "turn");
    turn.map_or(Value::Null, |turn| json!([turn["fate"], turn["smtp_code"]]))
}

fn is_running(site: &Site) -> bool {
    !json_of(site, "board show ataxx 101")["deadline"].is_null()
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn every_letter_bounces_until_the_operator_mends_it() {
    let mut site = Site::on_real_mail("tls");
    let monitor = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    site.reconfigure("[outbound]", &format!("[monitor]\nlisten = '{monitor}'\n[outbound]"));
    let health = || {
        let (mut stream, mut answer) = (TcpStream::connect(monitor).unwrap(), String::new());
        write!(stream, "GET /health HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    };
    let server = site.serve();
    let mut table = Table::under_way(&mut site);
    bounce_for(&site, &["alice", "bob"], BLOCKED);
    site.send(&table.turn.reply("a6"));
    wait_until("both bounces", || json_of(&site, "status")["letters_undelivered"] == 2);
    assert_eq!(turn_in_queue(&site)[0], "bounced");
    assert!(!is_running(&site));
    assert_eq!(json_of(&site, "status")["healthy"], false);
    assert!(health().contains(" 503 ") && health().contains("5.7.26"), "{}", health());

    configure_postfix(&site, &["transport_maps="]);
    assert_eq!(json_of(&site, "queue retry letter")["retried"], 2);
    table.hear_of(&mut site, "a6");
    wait_until("the clock to run", || is_running(&site) && health().ends_with("\nok\n"));
    table.play(&mut site, "g6");
    server.stop();
    site.expect_none();
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn a_bounce_for_a_domain_that_does_not_exist_is_passed_on_to_the_challenger() {
    let mut site = Site::on_real_mail("tls");
    bounce_for(&site, &["bob"], "5.4.4 Host or domain name not found");
    let _server = site.serve();
    site.send(&Mail::new(CAROL, &format!("ataxx challenge {BOB}"), ""));
    let confirm = site.expect(CAROL, "confirm");
    site.send(&confirm.reply("b6"));
    assert!(site.expect(CAROL, "info").text.contains("Mail to bob came back"));
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn trouble_with_one_recipient_stops_only_their_clock() {
    for (answer, fate) in [
        ("421 4.7.0 Try again later", json!(["deferred", 421])),
        ("452 4.2.1 This user is receiving too many messages", json!(["deferred", 452])),
        ("550 5.7.1 Message rejected as spam", json!(["refused", 550])),
    ] {
        let mut site = Site::on_real_mail("tls");
        let server = site.serve();
        let mut table = Table::under_way(&mut site);
        answer_for(&site, &["bob"], answer);
        site.send(&table.turn.reply("a6"));
        wait_until("the failure", || turn_in_queue(&site) == fate);
        site.send(&Mail::new(CAROL, "list", ""));
        site.expect(CAROL, "info");
        let status = json_of(&site, "status");
        assert_eq!(json!([status["healthy"], status["troubles"][0]["task"]]), json!([true, "deliver"]), "{status}");
        assert!(status["troubles"][0]["reason"].as_str().unwrap().starts_with("letter 7 "), "{status}");
        assert!(!is_running(&site));
        assert_eq!(server.times_said("cannot send"), 0);

        answer_for(&site, &["bob"], "DUNNO");
        json_of(&site, "queue retry letter");
        table.hear_of(&mut site, "a6");
        wait_until("the clock to run", || is_running(&site));
    }
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn a_turn_mail_is_not_given_up_while_a_clock_waits_for_it() {
    let mut site = Site::on_real_mail("tls");
    let server = site.serve();
    let table = Table::under_way(&mut site);
    answer_for(&site, &["bob"], "450 4.2.0 Greylisted");
    site.send(&Mail::new(BOB, "list", ""));
    server.wait_to_say("put off: 450");
    site.send(&table.turn.reply("a6"));
    wait_until("the turn mail to fail", || turn_in_queue(&site) == json!(["deferred", 450]));
    site.execute("UPDATE outbox SET queued_at = queued_at - 5 * 86400000, due = 0");
    wait_until("the other letter to be given up", || json_of(&site, "status")["letters_failed"] == 1);
    let attempts = || json_of(&site, "queue")["letters"][1]["attempts"].as_i64();
    wait_until("another try", || attempts() >= Some(2));
    assert_eq!(json_of(&site, "status")["letters_waiting"], 1);
    assert!(!is_running(&site));
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn a_relay_that_refuses_or_defers_everyone_is_an_outage() {
    for answer in ["554 5.7.1 Relay access denied", "451 4.3.0 Try again later", "421 4.3.2 Not now"] {
        let mut site = Site::on_real_mail("tls");
        let server = site.serve();
        let mut table = Table::under_way(&mut site);
        answer_for(&site, &["alice", "bob"], answer);
        site.send(&table.turn.reply("a6"));
        server.wait_to_say("refuses every letter (letter 6: ");
        wait_until("the trouble to show", || json_of(&site, "status")["healthy"] == false);

        answer_for(&site, &["alice", "bob"], "DUNNO");
        json_of(&site, "queue retry letter");
        table.hear_of(&mut site, "a6");
        wait_until("the trouble to end", || json_of(&site, "status")["healthy"] == true);
        assert_eq!(server.times_said("given up"), 0);
    }
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn one_letter_is_enough_to_show_that_the_relay_defers_everything() {
    let mut site = Site::on_real_mail("tls");
    answer_for(&site, &["carol", "games"], "451 4.3.0 Try again later");
    site.deliver(&Mail::new(CAROL, "list", "")).exits(0);
    let server = site.serve();
    server.wait_to_say("cannot send mail");
    assert_eq!(json_of(&site, "status")["healthy"], false);
    answer_for(&site, &["carol"], "DUNNO");
    site.expect(CAROL, "info");
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn the_outage_ends_once_a_later_letter_is_taken() {
    let mut site = Site::on_real_mail("tls");
    let server = site.serve();
    let table = Table::under_way(&mut site);
    answer_for(&site, &["alice", "bob"], "552 5.2.2 Mailbox full");
    site.send(&table.turn.reply("a6"));
    server.wait_to_say("refuses every letter");
    site.deliver(&Mail::new(CAROL, "list", "")).exits(0);
    site.expect(CAROL, "info");
    wait_until("the outage to end", || json_of(&site, "status")["healthy"] == true);
    assert_eq!(json_of(&site, "status")["letters_undelivered"], 2);
    assert!(!is_running(&site));
}
