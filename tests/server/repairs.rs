//! Reopening and abandoning boards, the history that this needs, and the commands for the whole club.

use std::fs;

use chrono::{TimeDelta, Utc};
use serde_json::{Value, json};

use crate::{
    operator::{ALICE, BOB, assert_refused, deadline, json_of, operate},
    support::{Mail, Site, Table, wait_until},
};

const STANDINGS: &str = "SELECT json_group_array(json_array(rating, deviation, volatility, won, drawn, lost) ORDER BY player_id) FROM standings";

fn history(site: &Site) -> Value {
    site.query(
        "SELECT json_group_array(json_array(end_cause, end_seat, ended_at IS NOT NULL, place,
                CAST(round(rating_before) AS INT), CAST(round(rating_after) AS INT)) ORDER BY seat)
         FROM boards JOIN seats ON board_id = id WHERE (game, number) IN (VALUES ('ataxx', 101), ('gomoku', 102))
         GROUP BY id ORDER BY ended_at DESC",
    )
}

/// Alice resigned the first game of two newcomers, which Glicko-2 makes worth 162 points.
fn first_resignation() -> Value {
    json!([["resigned", 0, 1, 1, 1500, 1338], ["resigned", 0, 1, 0, 1500, 1662]])
}

#[test]
fn a_resignation_is_recorded_and_reopening_takes_it_back() {
    let mut site = Site::piped();
    let table = Table::under_way(&mut site);
    assert_refused(&site, "board reopen ataxx 101", "it is not over");
    site.send(&table.turn.reply("resign"));
    assert_eq!(history(&site), first_resignation());
    let arrivals = site.query("SELECT json_group_array(arrived_at) FROM inbox WHERE id > 1");
    assert_eq!(site.query("SELECT json_group_array(made_at ORDER BY sequence) FROM actions"), arrivals);
    assert_eq!(json_of(&site, "board list --ended-by resigned")["boards"][0]["players"], json!(["alice", "bob"]));
    assert_eq!(json_of(&site, "board list --open")["boards"], json!([]));

    json_of(&site, "player ban bob");
    assert_refused(&site, "board reopen ataxx 101", "unban bob");
    json_of(&site, "player unban bob");
    site.take_all();
    assert_eq!(json_of(&site, "board reopen ataxx 101")["to_move"], "alice");
    assert_eq!(history(&site), json!([[null, null, 0, null, null, null], [null, null, 0, null, null, null]]));
    assert_eq!(site.query(STANDINGS), json!([]));
    let _server = site.serve();
    assert!(site.expect(BOB, "info").text.contains("reopened"));
    Table { turn: site.expect(ALICE, "turn"), other: BOB.into() }.play(&mut site, "a6");
    assert_eq!(json_of(&site, "verify")["problems"], json!([]));
}

#[test]
fn reopening_restores_the_ratings_from_before_and_spares_later_games() {
    let mut site = Site::piped();
    let table = Table::under_way(&mut site);
    site.send(&table.turn.reply("ataxx challenge bob"));
    let invitation = site.expect(BOB, "invitation");
    site.send(&invitation.reply("accept"));
    json_of(&site, "board adjudicate ataxx 101 --winner alice");
    let after_one = site.query(STANDINGS);
    json_of(&site, "board adjudicate ataxx 102 --draw");
    json_of(&site, "board reopen ataxx 102");
    assert_eq!(site.query(STANDINGS), after_one);

    json_of(&site, "board adjudicate ataxx 102 --winner bob");
    let after_two = site.query(STANDINGS)[0][0].as_f64().unwrap();
    json_of(&site, "board reopen ataxx 101");
    let alice = &site.query(STANDINGS)[0];
    assert_eq!((after_two - alice[0].as_f64().unwrap()).round(), 162.0);
    assert_eq!(alice.as_array().unwrap()[3..], [0, 0, 1]);
}

#[test]
fn the_games_of_the_first_release_get_their_history() {
    let site = Site::piped();
    fs::write(site.path("data/turnpost.db"), include_bytes!("../data/releases/0.1.0/turnpost.db")).unwrap();
    assert_eq!(json_of(&site, "board list --ended-by rules")["boards"][0]["game"], "go");
    assert_eq!(history(&site), first_resignation());
    assert_eq!(site.query("SELECT json_array(count(made_at)) FROM actions"), json!([2]));
    assert_refused(&site, "board reopen go 102", "nothing left to play");
    let ratings = json_of(&site, "board reopen gomoku 102")["ratings"].clone();
    assert_eq!(ratings[1], json!({ "handle": "bob", "rating": 1500.0, "taken_back": true }));
}

#[test]
fn no_clock_runs_during_a_pause_and_a_forfeit_can_be_reopened() {
    let mut site = Site::on_maildirs();
    let _server = site.serve();
    let mut table = Table::under_way(&mut site);
    assert_eq!(json_of(&site, "resume")["changed"], false);
    json_of(&site, "pause");
    assert!(operate(&site, "status").1.contains("paused"));
    let club_time = |site: &Site| site.query("SELECT json_array(beat_club) FROM server");
    let before = club_time(&site);
    table.play(&mut site, "a6");
    table.play(&mut site, "g6");
    assert_eq!(club_time(&site), before);

    wait_until("the queue to empty", || json_of(&site, "status")["letters_waiting"] == 0);
    // Leaves Alice a fifth of a second.
    site.execute(
        "UPDATE boards SET due = beat_club + 200, table_state = json_set(table_state,
         '$.clock.turn[0].used', 7 * 86400000 - 200, '$.clock.turn[0].since', beat_club) FROM server",
    );
    json_of(&site, "resume");
    assert_eq!(site.expect(ALICE, "game-over").fact("Result"), "win bob");
    assert!(deadline(json_of(&site, "board reopen ataxx 101")) - Utc::now() > TimeDelta::days(6));
    Table { turn: site.expect(ALICE, "turn"), other: BOB.into() }.play(&mut site, "a5");
}

#[test]
fn a_board_can_be_abandoned_whatever_the_damage() {
    for damage in [
        "UPDATE actions SET detail = 'd4' WHERE sequence = 1",
        "DELETE FROM actions WHERE sequence = 1",
        "UPDATE boards SET table_state = '{'",
        "UPDATE boards SET options = 'none', rules_version = 99",
        "DELETE FROM seats WHERE seat = 1",
    ] {
        let mut site = Site::piped();
        let table = Table::under_way(&mut site);
        assert_refused(&site, "board abandon ataxx 101 --yes", "not damaged");
        site.execute(damage);
        assert_refused(&site, "verify", "turnpost board abandon ataxx 101");
        assert_eq!(json_of(&site, "board list")["boards"][0]["number"], 101);
        assert_refused(&site, "board abandon ataxx 101", "--yes");
        assert_eq!(json_of(&site, "board abandon ataxx 101 --yes")["result"], "cancelled", "{damage}");
        assert_eq!(json_of(&site, "verify")["problems"], json!([]));
        site.send(&table.turn.reply("a6"));
        assert!(site.expect(ALICE, "game-over").text.contains("damaged"));
        site.expect(ALICE, "refusal");
    }
}

#[test]
fn an_abandoned_game_that_was_finished_keeps_its_result() {
    for damage in ["UPDATE actions SET purses = '[{' WHERE sequence = 0", "UPDATE boards SET table_state = ''"] {
        let mut site = Site::piped();
        let table = Table::under_way(&mut site);
        site.send(&table.turn.reply("resign"));
        site.execute(damage);
        assert_refused(&site, "board reopen ataxx 101", "is damaged");
        assert_eq!(json_of(&site, "board abandon ataxx 101 --yes")["result"], "win bob");
        assert_eq!(json_of(&site, "verify")["problems"], json!([]));
        assert_eq!(history(&site), first_resignation());
    }
}

#[test]
fn an_announcement_reaches_the_members_who_take_mail() {
    let mut site = Site::piped();
    let table = Table::under_way(&mut site);
    site.send(&table.turn.reply("hex challenge carol@example.test"));
    json_of(&site, "player ban spammer@example.test");
    site.take_all();
    let players = json_of(&site, "player list")["players"].clone();
    let standings: Vec<_> = players.as_array().unwrap().iter().map(|each| each["standing"].clone()).collect();
    assert_eq!(standings, ["member", "member", "newcomer", "banned"]);
    assert_eq!(json_of(&site, "player list ALI")["players"][0]["open_boards"], 2);
    assert_eq!(json_of(&site, "player list --limit 1")["more"], true);

    assert_refused(&site, "announce", "nothing to announce");
    assert_refused(&site, "announce turnpost.toml", "is a file");
    assert_eq!(json_of(&site, "announce Down on <b>Friday</b>")["letters"], 2);
    site.send(&Mail::new("robot@example.test", "Away", "").with_header("Auto-Submitted: auto-replied"));
    for member in [ALICE, BOB] {
        let letter = site.expect(member, "info");
        assert!(letter.text.contains("Down on <b>Friday</b>") && letter.raw.contains("&lt;b&gt;Friday"));
    }
    site.expect_none();
}
