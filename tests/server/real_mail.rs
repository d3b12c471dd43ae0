//! Games through Dovecot and Postfix, and what can go wrong with them.

use std::fs;

use crate::{
    operator::{json_of, operate},
    real_mail_refused::answer_for,
    support::{Crowd, Game, Mail, Site, Table, wait_until},
};

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn both_games_are_played_to_the_end_in_both_tls_modes() {
    for security in ["tls", "starttls"] {
        let mut site = Site::on_real_mail(security);
        let server = site.serve();
        let mut crowd = Crowd::challenge(&site, Game::first_two());
        crowd.play_out(&mut site);
        assert_eq!(server.times_said("cannot"), 0);
        crowd.see_off(&mut site, server);
        assert_eq!((crowd.moves, crowd.repeats), (16, 0));
    }
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn dovecot_goes_down_in_mid_game() {
    let mut site = Site::on_real_mail("tls");
    let server = site.serve();
    let mut crowd = Crowd::challenge(&site, Game::recorded(4));
    crowd.play_on(&mut site, 20);
    site.rig().control("stop-imap");
    server.wait_to_say("cannot fetch mail");
    site.rig().control("start-imap");
    crowd.play_out(&mut site);
    server.wait_to_say("can fetch mail again");
    crowd.see_off(&mut site, server);
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn postfix_goes_down_in_mid_game() {
    let mut site = Site::on_real_mail("starttls");
    let server = site.serve();
    let mut table = Table::under_way(&mut site);
    site.rig().control("stop-smtp");
    site.deliver(&table.turn.reply("a6")).exits(0);
    server.wait_to_say("cannot send mail");
    site.rig().control("start-smtp");
    table.hear_of(&mut site, "a6");
    table.play(&mut site, "g6");
    server.stop();
    site.expect_none();
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn a_new_uidvalidity_repeats_nothing() {
    let mut site = Site::on_real_mail("tls");
    let server = site.serve();
    let mut crowd = Crowd::challenge(&site, Game::first_two());
    crowd.play_on(&mut site, 16);
    site.rig().doveadm("mailbox update", &["--uid-validity", "7", "INBOX"]);
    crowd.play_out(&mut site);
    server.wait_to_say("a copy of an earlier mail");
    crowd.see_off(&mut site, server);
    assert_eq!(crowd.repeats, 0);
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn a_wrong_password_is_said_once_and_tried_again() {
    let mut site = Site::on_real_mail("starttls");
    let server = site.serve();
    let mut table = Table::under_way(&mut site);
    server.stop();
    let password = site.rig().setting("PASSWORD").to_owned();
    site.reconfigure(&format!("password = '{password}'"), "password_file = 'password'");
    fs::write(site.path("password"), "mistaken").unwrap();
    site.deliver(&table.turn.reply("a6")).exits(0);
    let server = site.serve();
    for (log, refusal) in [("dovecot.log", "auth failed"), ("postfix.log", "authentication failed")] {
        let refusals = || fs::read_to_string(site.rig().dir().join(log)).unwrap().matches(refusal).count();
        wait_until("more attempts", || refusals() >= 3);
    }
    assert_eq!(["cannot fetch", "cannot send", "refused the login"].map(|words| server.times_said(words)), [1, 1, 2]);
    assert_eq!(server.times_said("mistaken"), 0);

    fs::write(site.path("password"), password).unwrap();
    table.hear_of(&mut site, "a6");
    table.play(&mut site, "g6");
}

fn answer_for_bob(site: &Site, answer: &str) {
    answer_for(site, &["bob"], answer);
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn a_4xx_answer_delays_only_that_recipient() {
    let mut site = Site::on_real_mail("tls");
    let server = site.serve();
    let mut table = Table::under_way(&mut site);
    answer_for_bob(&site, "450 4.2.0 Greylisted");
    site.send(&table.turn.reply("a6"));
    server.wait_to_say("put off: 450");
    site.send(&Mail::new("carol@example.test", "list", ""));
    site.expect("carol@example.test", "info");

    answer_for_bob(&site, "DUNNO");
    table.hear_of(&mut site, "a6");
    server.stop();
    site.expect_none();
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn a_5xx_answer_suspends_the_address_until_it_writes_again() {
    let mut site = Site::on_real_mail("tls");
    let server = site.serve();
    let Table { turn, other: bob } = Table::under_way(&mut site);
    answer_for_bob(&site, "550 5.1.1 User unknown");
    site.send(&turn.reply("a6"));
    site.expect(&turn.to, "receipt");
    assert!(site.expect(&turn.to, "info").text.contains("bob"));

    answer_for_bob(&site, "DUNNO");
    site.send(&Mail::new(&bob, "ataxx show 101", ""));
    Table { turn: site.expect(&bob, "info"), other: turn.to }.play(&mut site, "g6");
    assert_eq!(server.times_said("refused: 550"), 1);
    server.stop();
    site.expect_none();
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn the_operator_can_undo_a_false_bounce() {
    let mut site = Site::on_real_mail("tls");
    let _server = site.serve();
    let Table { turn, other: bob } = Table::under_way(&mut site);
    answer_for_bob(&site, "550 5.1.1 User unknown");
    site.send(&turn.reply("a6"));
    site.expect(&turn.to, "info");

    answer_for_bob(&site, "DUNNO");
    assert_eq!(json_of(&site, "queue retry letter")["retried"], 0);
    assert!(operate(&site, "queue retry letter").1.contains("suspended or stopped: 1."));
    json_of(&site, &format!("queue retry letter {}", json_of(&site, "queue")["letters"][0]["number"]));
    assert_eq!(site.expect(&bob, "turn").fact("Last-Move"), "a6");
    assert_eq!(json_of(&site, "player show bob")["addresses"][0]["state"], "takes mail");
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn a_mail_with_a_password_is_expunged() {
    erases_a_password(Site::on_real_mail("tls"));
}

pub fn erases_a_password(mut site: Site) {
    let (carol, password) = ("carol@example.test", "Xylophone-77");
    site.send(&Mail::new(carol, "list", ""));
    site.send(&Mail::new(carol, &format!("signup carol {password}"), ""));
    let in_mailbox = |site: &Site, words| site.mailbox().iter().any(|mail| mail.contains(words));
    wait_until("the mail to arrive", || in_mailbox(&site, password));

    let server = site.serve();
    assert!(!site.expect(carol, "confirm").raw.contains(password));
    wait_until("the password to go", || !in_mailbox(&site, password) && !site.database_holds(password));
    assert!(site.database_holds(carol));
    wait_until("the other mail, which stays", || in_mailbox(&site, "Subject: list"));
    assert_eq!(server.times_said(password), 0);
}

#[test]
#[ignore = "needs root, Dovecot and Postfix"]
fn kills_lose_and_double_nothing() {
    let (mut site, mut kills) = (Site::on_real_mail("tls"), 0);
    while kills < 30 {
        kills += Crowd::challenge(&site, Game::recorded(5)).play_out_under_fire(&mut site, kills as u64);
    }
}
