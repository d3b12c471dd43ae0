//! The disk fills up in mid-game, and later has room again.

use std::{fs, path::PathBuf, process::Command};

use crate::{
    operator::{assert_refused, json_of},
    support::{Crowd, Game, Mail, Process, Site, Table, run, wait_until},
};

/// Leaves room for a letter in a Maildir, but not for the database to grow.
const LITTLE: &str = "--fsize=60000:";
const PLENTY: &str = "--fsize=unlimited:";
const AT_THE_LIMIT: &str = "disk I/O error";

/// Under a limit on the size of files. A write beyond it fails, as on a full disk, and does not kill.
fn limited(site: &Site, name: &str, limit: &str) -> Command {
    let (plain, mut command) = (site.command(name), Command::new("sh"));
    command.args(["-c", "trap '' XFSZ; exec prlimit \"$@\"", "sh", limit]);
    command.arg(plain.get_program()).args(plain.get_args());
    command
}

fn serve(site: &Site) -> Process {
    let server = Process::start(limited(site, "serve", PLENTY), "");
    server.wait_to_say("serving");
    server
}

fn set_limit(server: &Process, limit: &str) {
    run(Command::new("prlimit").args(["--pid", &server.id().to_string(), limit]));
}

/// Plays whole games, during which the disk is full three times, each until the server has complained of it.
fn play_through(site: &mut Site, server: Process, complaint: &str, set_full: impl Fn(&Process, bool)) {
    let mut crowd = Crowd::challenge(site, Game::first_two());
    for _ in 0..3 {
        crowd.play_on(site, 7);
        let complaints = server.times_said(complaint);
        set_full(&server, true);
        wait_until("a complaint", || {
            // Something to store, whatever the players are doing.
            site.send(&Mail::new("robot@example.test", "Away", "").with_header("Auto-Submitted: auto-replied"));
            server.times_said(complaint) > complaints
        });
        set_full(&server, false);
        wait_until("the recovery", || server.times_said(" again\n") >= server.times_said("will keep trying"));
    }
    crowd.play_out(site);
    crowd.see_off(site, server);
    assert_eq!(crowd.repeats, 0);
}

#[test]
fn games_go_on_once_there_is_room() {
    let mut site = Site::on_maildirs();
    let server = serve(&site);
    play_through(&mut site, server, AT_THE_LIMIT, |server, full| set_limit(server, if full { LITTLE } else { PLENTY }));
}

#[test]
fn a_letter_whose_sending_cannot_be_recorded_is_not_sent_again() {
    let mut site = Site::on_maildirs();
    fs::write(site.path("out/tmp"), "in the way").unwrap();
    let server = serve(&site);
    site.send(&Mail::new("carol@example.test", "list", ""));
    server.wait_to_say("cannot use the Maildir");

    set_limit(&server, LITTLE);
    fs::remove_file(site.path("out/tmp")).unwrap();
    site.expect("carol@example.test", "info");
    wait_until("a complaint", || server.log().lines().any(|line| line.contains("send") && line.contains(AT_THE_LIMIT)));
    set_limit(&server, PLENTY);
    server.wait_to_say("can send mail again");
    server.stop();
    site.expect_none();
}

#[test]
fn deliver_leaves_the_mail_with_the_mail_server() {
    let mut site = Site::piped();
    let mut table = Table::under_way(&mut site);
    let mail = table.turn.reply("a6");
    Process::start(limited(&site, "deliver", "--fsize=1000:"), &mail.raw).exits(75);
    site.expect_none();
    site.send(&mail);
    table.hear_of(&mut site, "a6");
}

struct Mounted(PathBuf);

impl Drop for Mounted {
    fn drop(&mut self) {
        Command::new("umount").arg(&self.0).status().ok();
    }
}

#[test]
#[ignore = "needs root, to mount a small tmpfs"]
fn games_go_on_once_a_real_disk_has_room() {
    let mut site = Site::on_maildirs();
    run(Command::new("mount").args(["-t", "tmpfs", "-o", "size=16m", "tmpfs"]).arg(site.path("data")));
    let disk = Mounted(site.path("data"));
    let (server, filler) = (site.serve(), disk.0.join("filler"));
    play_through(&mut site, server, "disk is full", |_, full| match full {
        true => drop(fs::write(&filler, vec![1; 16 << 20]).unwrap_err()),
        false => fs::remove_file(&filler).unwrap(),
    });
}

#[test]
#[ignore = "needs root, to mount a small tmpfs"]
fn a_read_only_disk_can_be_backed_up_and_verified_and_a_full_one_fails_the_check() {
    let mut site = Site::on_maildirs();
    let mount = |site: &Site, options| {
        run(Command::new("mount").args(["-t", "tmpfs", "-o", options, "tmpfs"]).arg(site.path("data")))
    };
    mount(&site, "size=16m");
    let _disk = Mounted(site.path("data"));
    let server = site.serve();
    Table::under_way(&mut site);
    // A kill leaves the moves in the WAL alone.
    server.kill();
    let back_up_read_only = |copy: &str| {
        mount(&site, "remount,ro");
        assert_eq!(json_of(&site, "verify")["boards"], 1);
        json_of(&site, &format!("backup {copy}"));
        assert_eq!(json_of(&site, &format!("verify {copy}"))["boards"], 1);
        mount(&site, "remount,rw");
    };
    back_up_read_only("killed.db");
    fs::remove_file(site.path("data/turnpost.db-shm")).unwrap();
    back_up_read_only("wal-alone.db");
    json_of(&site, "status");
    back_up_read_only("closed.db");

    fs::write(site.path("data/filler"), vec![1; 16 << 20]).unwrap_err();
    assert_refused(&site, "check", "its disk is full");
}

#[test]
fn check_fails_where_the_database_cannot_grow() {
    let site = Site::on_maildirs();
    let output = limited(&site, "check", LITTLE).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stdout).contains("its disk is full"));
}
