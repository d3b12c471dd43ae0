//! `deliver` and `serve` on Maildirs.

use std::{
    fs::{self, File},
    time::{Duration, SystemTime},
};

use crate::support::{Crowd, Game, Mail, Site, Table};

const CAROL: &str = "carol@example.test";

#[test]
fn whole_games_go_through_deliver() {
    let mut site = Site::piped();
    let mut crowd = Crowd::challenge(&site, Game::first_two());
    crowd.play_out(&mut site);
    assert_eq!((crowd.moves, crowd.repeats), (16, 0));
    site.expect_none();
}

#[test]
fn deliver_plays_for_the_computer_and_reviews_the_game() {
    let mut site = Site::piped();
    site.send(&Mail::new(CAROL, "connect4 challenge bot1", ""));
    let mut letter = site.expect(CAROL, "confirm");
    for (typed, event) in [("d", "turn"), ("resign", "game-over"), ("review", "info")] {
        site.send(&letter.reply(typed));
        letter = site.take_all().pop().unwrap();
        assert_eq!(letter.event(), event, "{}", letter.text);
    }
    assert!(letter.raw.contains("chart.png"), "{}", letter.text);
}

#[test]
fn whole_games_go_through_serve_and_outlast_a_restart() {
    let mut site = Site::on_maildirs();
    let server = site.serve();
    let mut crowd = Crowd::challenge(&site, Game::first_two());
    crowd.play_on(&mut site, 12);
    server.stop();
    let server = site.serve();
    crowd.play_out(&mut site);
    crowd.see_off(&mut site, server);
    assert_eq!((crowd.moves, crowd.repeats), (16, 0));
}

#[test]
fn serve_exits_0_on_sigterm_and_on_ctrl_c() {
    let site = Site::on_maildirs();
    for signal in ["TERM", "INT"] {
        site.serve().stop_by(signal);
    }
}

#[test]
fn kills_lose_and_double_nothing() {
    let mut site = Site::on_maildirs();
    let kills = Crowd::challenge(&site, Game::first_two()).play_out_under_fire(&mut site, 1);
    assert!(kills > 0);
}

#[test]
fn deliver_exits_75_until_it_can_store_the_mail() {
    let (mut site, mail) = (Site::piped(), Mail::new(CAROL, "list", ""));
    site.reconfigure("database", "databse");
    assert!(site.deliver(&mail).exits(75).contains("databse"));
    assert_eq!(site.command("deliver").arg("--confg").output().unwrap().status.code(), Some(75));
    site.reconfigure("databse = 'data", "database = 'missing");
    assert!(site.deliver(&mail).exits(75).contains("its folder must exist"));
    site.expect_none();

    site.reconfigure("missing", "data");
    site.send(&mail);
    site.expect(CAROL, "info");
    site.expect_none();
}

#[test]
fn deliver_exits_0_once_the_mail_is_stored_and_the_next_one_sends_the_answer() {
    let mut site = Site::piped();
    fs::write(site.path("out/tmp"), "in the way").unwrap();
    assert!(site.deliver(&Mail::new(CAROL, "list", "")).exits(0).contains("cannot use the Maildir"));
    site.expect_none();

    fs::remove_file(site.path("out/tmp")).unwrap();
    site.send(&Mail::new("dave@example.test", "list", ""));
    assert_eq!(site.take_all().iter().map(|letter| &letter.to).collect::<Vec<_>>(), [CAROL, "dave@example.test"]);
}

#[test]
fn copies_delivered_at_once_beside_serve_take_effect_once() {
    let mut site = Site::on_maildirs();
    let server = site.serve();
    let mut crowd = Crowd::challenge(&site, Game::first_two());
    crowd.play_on_by(&mut site, usize::MAX, |site, mail| {
        let copies = [(); 3].map(|()| site.deliver(mail));
        site.send(mail);
        copies.into_iter().for_each(|copy| drop(copy.exits(0)));
    });
    crowd.see_off(&mut site, server);
    assert_eq!(crowd.repeats, 0);
}

#[test]
fn delivers_that_all_find_no_database_make_one() {
    let mut site = Site::piped();
    let senders = ["ann", "ben", "cat", "dan", "eve", "fay"].map(|name| format!("{name}@example.test"));
    for delivery in senders.each_ref().map(|sender| site.deliver(&Mail::new(sender, "list", ""))) {
        delivery.exits(0);
    }
    for sender in senders {
        site.expect(&sender, "info");
    }
    site.expect_none();
}

#[test]
fn a_second_serve_is_refused_and_the_first_goes_on() {
    let mut site = Site::on_maildirs();
    let first = site.serve();
    first.wait_to_say("serving");
    assert!(site.serve().exits(1).contains("another `turnpost serve` is already using"));
    site.send(&Mail::new(CAROL, "list", ""));
    site.expect(CAROL, "info");
}

#[test]
fn a_database_from_a_newer_version_is_refused() {
    let site = Site::piped();
    site.serve().stop();
    site.execute(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
         VALUES (9999, 'from the future', true, x'00', 0)",
    );

    for log in [site.serve().exits(1), site.deliver(&Mail::new(CAROL, "list", "")).exits(75)] {
        assert!(log.contains("a newer Turnpost wrote it; install that version"), "{log}");
    }
}

#[test]
fn a_first_start_leaves_old_mail_alone() {
    let mut site = Site::on_maildirs();
    for (name, minutes) in [("old", 90), ("recent", 30)] {
        let file = site.path("in/new").join(name);
        fs::write(&file, Mail::new(&format!("{name}@example.test"), "list", "").raw).unwrap();
        File::open(file).unwrap().set_modified(SystemTime::now() - Duration::from_mins(minutes)).unwrap();
    }
    let server = site.serve();
    site.expect("recent@example.test", "info");
    server.stop();
    site.expect_none();
    assert!(site.path("in/new/old").exists());
}

#[test]
fn a_bounce_that_is_read_again_does_not_suspend_a_player_who_is_back() {
    let mut site = Site::piped();
    let mut table = Table::under_way(&mut site);
    let report = format!(
        "--part\n\nUndeliverable.\n--part\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.test\n\n\
         Final-Recipient: rfc822; {}\nAction: failed\nStatus: 5.1.1\n\n--part\nContent-Type: text/rfc822-headers\n\n\
         Message-ID: <{}>\n\n--part--",
        table.turn.to, table.turn.id
    );
    let bounce = Mail::new("mailer-daemon@example.test", "Undeliverable", &report)
        .with_header("Content-Type: multipart/report; report-type=delivery-status; boundary=part");
    site.send(&bounce);
    site.expect(&table.other, "info");
    table.play(&mut site, "a6");

    site.send(&bounce);
    site.expect_none();
    table.play(&mut site, "g6");
}

#[test]
fn a_password_is_erased_from_the_mailbox_and_the_database() {
    crate::real_mail::erases_a_password(Site::on_maildirs());
}
