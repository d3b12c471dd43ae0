//! Clocks, reminders, vacations and expiry.

use chrono::TimeDelta;

use super::harness::TestClub;

const DAY: TimeDelta = TimeDelta::days(1);
const SECOND: TimeDelta = TimeDelta::seconds(1);

#[tokio::test]
async fn two_reminders_come_before_a_forfeit() {
    let mut club = TestClub::new().await;
    club.under_way("").await.0.says("Mon 11 Jan 09:00 UTC");
    for (hours, event) in [(84, "reminder"), (60, "reminder"), (24, "game-over")] {
        club.wait(TimeDelta::hours(hours) - SECOND).await;
        club.is_quiet();
        club.wait(SECOND).await;
        club.take("alice", event);
    }
    club.take("bob", "game-over").shows("Result", "win bob");
}

#[tokio::test]
async fn the_deadline_is_in_the_readers_time_zone() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, "set timezone asia/tokyo", "info").await;
    club.answer(&turn, "show", "info").await.says("Mon 11 Jan 18:00 JST");
    club.answer(&turn, "set timezone Berlin", "refusal").await.says("Europe/Berlin");
}

#[tokio::test]
async fn downtime_is_given_back() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("-clock=2d").await;
    let mut club = club.restarted(DAY * 30).await;
    club.work().await;
    club.is_quiet();
    club.answer(&turn, "show", "info").await.says("Fri 5 Feb 09:00");
}

#[tokio::test]
async fn a_move_is_timed_by_its_arrival() {
    for (sent_after, event) in [(DAY * 2 - SECOND, "receipt"), (DAY * 2 + SECOND, "game-over")] {
        let mut club = TestClub::new().await;
        let (turn, _) = club.under_way("-clock=2d").await;
        club.pass(sent_after).await;
        let raw = club.wire(turn.reply("a6"));
        club.server.receive(&raw, raw.len()).await.unwrap();
        club.pass(DAY / 2).await;
        assert!(!club.server.run_timers().await.unwrap(), "a timer ran ahead of stored mail");
        club.work().await;
        club.take("alice", event);
    }
}

#[tokio::test]
async fn a_turn_mail_that_leaves_late_costs_no_time() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("-clock=2d").await;
    let raw = club.wire(turn.reply("a6"));
    club.server.receive(&raw, raw.len()).await.unwrap();
    club.server.process().await.unwrap();
    club.wait(DAY * 3).await;
    let turn = club.take("bob", "turn");
    club.answer(&turn, "show", "info").await.says("Sat 9 Jan 09:00");
}

#[tokio::test]
async fn no_clock_runs_until_all_accept_and_an_invitation_expires_quietly() {
    let mut club = TestClub::new().await;
    club.invite("ataxx -clock=1d", "b6").await;
    club.wait(DAY * 14 - SECOND).await;
    club.is_quiet();
    club.wait(SECOND).await;
    club.take("alice", "game-over").shows("Result", "cancelled");
    club.is_quiet();
    assert!(club.server.store.read().await.unwrap().player_called("bob").await.unwrap().is_none(), "the handle lapses");
}

#[tokio::test]
async fn a_vacation_keeps_what_was_left_within_the_allowance() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("").await;
    club.wait(DAY * 2).await;
    club.answer(&turn, "vacation 46", "refusal").await;
    club.answer(&turn, "vacation 40", "info").await.says("5 vacation days left");
    club.wait(DAY * 10).await;
    club.answer(&turn, "vacation 20", "info").await.says("15 vacation days left");
    club.answer(&receipt, "show", "info").await.says("alice is on vacation").says("Fri 5 Feb 09:00");
    club.wait(DAY * 20).await;
    club.take("alice", "info").says("Your vacation is over").says("Wed 10 Feb 09:00");
    club.is_quiet();
}

#[tokio::test]
async fn a_system_clock_that_is_wrong_for_a_moment_ends_no_vacation() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, "vacation 20", "info").await;
    club.jump(DAY * 365).await;
    club.wait(SECOND * 600).await;
    club.jump(DAY * -365).await;
    club.wait(DAY * 19).await;
    club.is_quiet();
    club.wait(DAY).await;
    club.take("alice", "info").says("Your vacation is over");
}

#[tokio::test]
async fn a_digest_planned_by_a_wrong_clock_keeps_no_turn_mail_back() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("").await;
    club.jump(DAY * 20).await;
    club.answer(&receipt, "set digest on", "info").await;
    club.jump(DAY * -20).await;
    club.answer(&turn, "a6", "receipt").await;
    club.take("bob", "turn");
}

#[tokio::test]
async fn arcade_time_ignores_vacations_and_carries_into_the_rematch() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("-clock=arcade -quarters=2").await;
    club.answer(&receipt, "quarter", "receipt").await;
    club.answer(&turn, "vacation 1", "info").await;
    club.wait(SECOND * 100).await;
    let over = club.take("alice", "game-over");
    club.unread.clear();
    club.answer(&over, "rematch", "receipt").await;
    let invitation = club.take("bob", "invitation");
    club.answer(&invitation, "b6", "receipt").await;
    let turn = club.take("alice", "turn");
    club.answer(&turn, "f6", "receipt").await;
    let turn = club.take("bob", "turn").says("200 seconds left").says("1 quarter;");
    club.answer(&turn, "a6", "receipt").await;
    club.take("alice", "turn").says("100 seconds left").says("2 quarters;");
}

#[tokio::test]
async fn an_undo_restores_the_clocks() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("-clock=10d+1d").await;
    club.wait(DAY * 4).await;
    let receipt = club.answer(&turn, "a6", "receipt").await;
    club.answer(&receipt, "undo", "receipt").await;
    let offer = club.unread.pop().unwrap();
    club.reply(&offer, "accept").await;
    // She had six days left when she moved on the 8th.
    club.take("alice", "turn").says("Thu 14 Jan");
}

#[tokio::test]
async fn the_pbem_spellings_set_the_clock_and_the_reminder() {
    let mut club = TestClub::new().await;
    club.under_way("--totaltime=30 --forfeittime=5 --nagtime=1").await.0.says("Sat 9 Jan");
    club.wait(DAY).await;
    club.take("alice", "reminder");
}

#[tokio::test]
async fn changing_a_vacation_at_once_costs_no_day() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    for typed in ["vacation 14", "vacation 45"] {
        club.answer(&turn, typed, "info").await;
        club.wait(TimeDelta::minutes(5)).await;
    }
    club.answer(&turn, "vacation off", "info").await.says("45");
}
