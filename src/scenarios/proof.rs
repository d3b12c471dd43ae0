//! Nobody acts for someone else.

use chrono::TimeDelta;

use super::harness::{Letter, Mail, TestClub};
use crate::store::{Disposal, MailState};

#[tokio::test]
async fn a_held_command_runs_once_within_a_week_at_the_same_position() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("-clock=none").await;
    let confirm = club.ask("alice", "ataxx resign 101", "confirm").await;
    club.is_quiet();

    let mut late = club.copy().await;
    late.wait(TimeDelta::days(8)).await;
    late.answer(&confirm, "yes", "refusal").await.shows("Result", "");

    let mut moved_on = club.copy().await;
    moved_on.answer(&turn, "a6", "receipt").await;
    moved_on.answer(&confirm, "yes", "refusal").await.shows("Result", "");

    let confirm = club.ask("alice", "vacation 3", "confirm").await;
    club.answer(&confirm, "yes", "info").await.says("42 vacation days");
    club.answer(&confirm, "yes", "refusal").await;
}

#[tokio::test]
async fn a_mistake_is_refused_rather_than_held() {
    let mut club = TestClub::new().await;
    club.under_way("").await;
    club.ask("alice", "ataxx move 101 d3", "refusal").await;
    club.ask("mallory", "ataxx move 101 a6", "refusal").await.says("no seat");
    club.is_quiet();
}

#[tokio::test]
async fn a_reply_that_lost_its_key_is_confirmed() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.mail_with("alice", &format!("Re: {}", turn.subject), "a6\nGood luck").await;
    let confirm = club.take("alice", "confirm");
    club.answer(&confirm, "yes", "receipt").await;
    club.take("bob", "turn").says("Good luck");
}

#[tokio::test]
async fn a_key_proves_other_commands_for_thirty_days_and_its_board_for_good() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("-clock=none").await;
    club.answer(&turn, "go challenge bob", "receipt").await;
    club.answer(&turn, "change address alice@new.test", "confirm").await;
    club.wait(TimeDelta::days(400)).await;
    while club.server.prune().await.unwrap() {}
    club.unread.clear();
    club.answer(&turn, "set style plain", "confirm").await;
    club.answer(&turn, "a6", "receipt").await;
}

#[tokio::test]
async fn an_alias_joins_only_after_both_addresses_confirm() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.send(Mail { from: "work".into(), ..turn.reply("a6") }).await;
    let confirm = club.take("alice", "confirm").says("work@example.test");
    club.is_quiet();
    club.answer(&confirm, "yes", "receipt").await;
    let (join, turn) = (club.take("work", "confirm"), club.take("bob", "turn"));
    club.answer(&join, "yes", "info").await.shows("Player", "alice");
    club.answer(&turn, "g6", "receipt").await;
    club.take("work", "turn");
}

#[tokio::test]
async fn someone_whose_mail_is_forwarded_can_confirm_from_the_other_address() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("ataxx", "b6").await;
    club.send(Mail { from: "home".into(), ..invitation.reply("f6") }).await;
    let confirm = club.take("bob", "confirm");
    club.send(Mail { from: "mallory".into(), ..confirm.reply("yes") }).await;
    club.take("bob", "confirm");
    club.is_quiet();
    club.send(Mail { from: "home".into(), ..confirm.reply("yes") }).await;
    club.take("alice", "turn");
}

#[tokio::test]
async fn a_private_or_unproved_board_is_seen_only_by_its_players() {
    let mut club = TestClub::new().await;
    club.under_way("-private").await;
    club.ask("alice", "go challenge bob", "confirm").await;
    for subject in
        ["ataxx show 101", "ataxx subscribe 101", "ataxx preview 101 a6", "ataxx move 101 export", "go show 101"]
    {
        club.ask("carol", subject, "refusal").await.shows("Board", "");
    }
    for subject in ["list ataxx go", "ataxx games alice all", "all show bob"] {
        club.ask("carol", subject, "info").await.omits("#101");
    }
    club.ask("bob", "games", "info").await.says("ataxx #101").omits("go #101");
}

#[tokio::test]
async fn an_authenticated_from_is_proof_only_when_configured() {
    let mut club = TestClub::new().await;
    club.under_way("").await;
    let headers = "Authentication-Results: mx.example.test; dmarc=pass header.from=example.test\r\n".to_owned();
    let mail = Mail { from: "alice".into(), subject: "ataxx move 101 a6".into(), headers, ..Mail::default() };
    club.send(mail.clone()).await;
    club.take("alice", "confirm");
    club.server.config.trusted_authserv_id = Some("mx.example.test".into());
    club.send(mail).await;
    club.take("alice", "receipt");
}

#[tokio::test]
async fn a_mail_that_keeps_failing_is_quarantined_and_blocks_nobody() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    let id = club.crash_on(turn.reply("a6")).await;
    club.ask("carol", "list", "info").await;
    club.take("alice", "refusal").says("Your clock is stopped");
    club.wait(TimeDelta::days(30)).await;
    club.is_quiet();

    club.server.prune().await.unwrap();
    club.work().await;
    club.is_quiet();

    let mut dropped = club.copy().await;
    let mut db = dropped.server.store.write().await.unwrap();
    db.dispose_of_mail(id, &Disposal { state: MailState::Ignored, reason: String::new(), sender: None, secret: true })
        .await
        .unwrap();
    db.commit().await.unwrap();
    dropped.server.prune().await.unwrap();
    dropped.wait(TimeDelta::days(9)).await;
    assert!(dropped.unread.iter().any(|letter| letter.fact("Result") == "win bob"));

    club.retry_quarantine().await;
    club.take("bob", "turn").shows("Last-Move", "a6");
}

/// Alice, who is to move at Connect Four, sends a move with her password, and the server fails on it.
async fn with_a_password_move_in_quarantine() -> (TestClub, Letter) {
    let mut club = TestClub::new().await;
    club.sign_up("alice", "rowan-berry").await;
    let (_, invitation) = club.invite("connect4", "1").await;
    club.answer(&invitation, "2", "receipt").await;
    let (turn, subject) = (club.take("alice", "turn"), "connect4 move 101 alice rowan-berry 4".into());
    club.crash_on(Mail { from: "alice".into(), subject, ..Mail::default() }).await;
    club.wait(TimeDelta::hours(1)).await;
    club.take("alice", "refusal").says("send it again");
    (club, turn)
}

#[tokio::test]
async fn a_quarantined_move_without_a_key_is_not_played_a_second_time() {
    let (mut club, turn) = with_a_password_move_in_quarantine().await;
    club.answer(&turn, "4", "receipt").await;
    let turn = club.take("bob", "turn");
    club.answer(&turn, "2", "receipt").await;
    club.take("alice", "turn");
    club.retry_quarantine().await;
    club.take("alice", "refusal").shows("Plies", "4");
    club.is_quiet();
}

#[tokio::test]
async fn nobody_loses_on_time_while_a_mail_of_theirs_is_in_quarantine() {
    let (mut club, _) = with_a_password_move_in_quarantine().await;
    club.wait(TimeDelta::days(30)).await;
    club.is_quiet();
    club.retry_quarantine().await;
    club.take("bob", "turn").shows("Last-Move", "d");
}

#[tokio::test]
async fn a_held_accept_answers_only_the_offer_that_was_open() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, "undo", "receipt").await;
    let offer = club.take("bob", "info");
    club.send(Mail { from: "work".into(), ..offer.reply("accept") }).await;
    let confirms = [club.take("bob", "confirm"), club.ask("bob", "ataxx move 101 accept", "confirm").await];
    club.reply(&offer, "decline").await;
    club.reply(&turn, "draw").await;
    club.unread.clear();
    for confirm in confirms {
        club.answer(&confirm, "yes", "refusal").await.shows("Result", "");
    }
}

#[tokio::test]
async fn a_move_and_its_plan_are_held_together() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.send(Mail { from: "work".into(), ..turn.reply("a6\nif g6 then a5") }).await;
    let confirm = club.take("alice", "confirm");
    club.answer(&confirm, "yes", "receipt").await.shows("Plies", "3").says("Your plans");
}

#[tokio::test]
async fn one_yes_sends_every_challenge_of_a_multiple() {
    let mut club = TestClub::new().await;
    club.mail_with("alice", "multiple", "go challenge bob@example.test\nhex challenge carol@example.test").await;
    let confirm = club.take("alice", "confirm");
    club.answer(&confirm, "yes", "receipt").await;
    club.take("bob", "invitation");
    club.take("carol", "invitation");
}
