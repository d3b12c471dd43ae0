//! Who is answered when there are not enough answers for all.

use chrono::TimeDelta;

use super::harness::{Mail, TestClub};
use crate::{
    config::Receipts,
    domain::ids::MailId,
    store::{MailContent, Priority},
};

const NOTE: &str = "One of your moves got no receipt";

async fn spam(club: &mut TestClub, mails: usize) {
    let subjects = ["Cheap watches", "Shop now", "List of our offers", "Re: your order"];
    for (number, subject) in subjects.into_iter().cycle().take(mails).enumerate() {
        club.mail_with(&format!("deals{number}"), subject, "Buy now.").await;
    }
}

async fn retry(club: &mut TestClub, mail: Option<i64>) -> u64 {
    let mut db = club.server.store.write().await.unwrap();
    let retried = db.retry_mail(mail.map(MailId)).await.unwrap();
    db.commit().await.unwrap();
    club.work().await;
    retried
}

#[tokio::test]
async fn spam_gets_a_fifth_of_the_answers_to_strangers() {
    let mut club = TestClub::new().await;
    club.server.config.limits.unproven_per_day = 10;
    spam(&mut club, 12).await;
    assert_eq!(club.unread.drain(..).count(), 2);
    club.ask("alice", "ataxx challenge bot", "confirm").await;
    club.ask("bob", "ataxx chalenge carol@example.test", "refusal").await;
    club.mail_with("carol", "Hello", "help").await;
    club.take("carol", "info");
    club.wait(TimeDelta::days(1)).await;
    club.ask("dave", "Hello", "info").await;
}

#[tokio::test]
async fn under_a_quota_members_have_a_share_that_strangers_cannot_use() {
    let mut club = TestClub::new().await;
    club.under_way("").await;
    club.wait(TimeDelta::days(1)).await;
    club.server.config.quota.per_day = Some(40);
    spam(&mut club, 10).await;
    assert_eq!(club.unread.drain(..).count(), 1);
    for number in 0..10 {
        club.mail(&format!("stranger{number}"), "list").await;
    }
    assert_eq!(club.unread.drain(..).count(), 5);
    // Nor do the answers that the operator lets through take it.
    assert_eq!(retry(&mut club, None).await, 5);
    club.ask("alice", "games", "info").await;
    club.ask("bob", "games", "info").await;
    club.mail("bob", "list").await;
    club.is_quiet();
}

#[tokio::test]
async fn a_member_is_answered_before_strangers_who_wrote_earlier() {
    let mut club = TestClub::new().await;
    club.under_way("").await;
    club.server.config.quota.per_minute = Some(5);
    for name in ["carol", "dave", "alice"] {
        club.arrive(name, "list").await;
    }
    club.work().await;
    club.take("alice", "info");
    club.is_quiet();
}

#[tokio::test]
async fn the_operator_can_have_dropped_mail_answered_once() {
    let mut club = TestClub::new().await;
    club.server.config.limits.unproven_per_day = 0;
    club.mail("dave", "Hello").await;
    let challenge = club.wire(Mail { from: "alice".into(), subject: "ataxx challenge bot".into(), ..Mail::default() });
    club.deliver(&challenge).await;
    club.mail("carol", "signup carol rowan-berry").await;
    club.is_quiet();
    assert!(!club.remembers("rowan-berry"));
    for (content, mails) in [(MailContent::Command, 2), (MailContent::Chatter, 1)] {
        let mut db = club.server.store.read().await.unwrap();
        assert_eq!(db.mails_over_limit(content, club.server.now() - TimeDelta::days(1)).await.unwrap(), mails);
    }

    assert_eq!(retry(&mut club, None).await, 1);
    club.take("alice", "confirm").shows("Board", "ataxx 101");
    club.deliver(&challenge).await;
    assert_eq!(retry(&mut club, None).await + retry(&mut club, Some(2)).await + retry(&mut club, Some(3)).await, 0);
    club.is_quiet();
    assert_eq!(retry(&mut club, Some(1)).await, 1);
    club.take("dave", "info");
}

#[tokio::test]
async fn spam_pushes_no_dropped_command_out_of_the_queue() {
    let mut club = TestClub::new().await;
    club.server.config.limits.unproven_per_day = 0;
    club.arrive("alice", "list").await;
    for _ in 0..210 {
        club.arrive("deals", "Cheap watches").await;
    }
    club.work().await;
    assert_eq!(retry(&mut club, Some(2)).await, 0);
    assert_eq!(retry(&mut club, None).await, 1);
    club.take("alice", "info");
}

#[tokio::test]
async fn a_dropped_move_is_not_played_later_on_a_board_that_has_changed() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.server.config.limits.refusals_per_sender_per_hour = 0;
    club.mail_with("bob", "Re: Ataxx Board 101: alice vs bob", "g6").await;
    club.wait(TimeDelta::minutes(1)).await;
    club.reply(&turn, "a6").await;
    club.unread.clear();
    assert_eq!(retry(&mut club, None).await, 1);
    club.take("bob", "refusal").shows("Plies", "3");
}

/// Turns on `receipts = "auto"`, with a quota of which this much has just been spent.
async fn spend(club: &mut TestClub, per_day: u32, sent: u32) {
    (club.server.config.quota.per_day, club.server.config.receipts) = (Some(per_day), Receipts::Auto);
    let mut db = club.server.store.write().await.unwrap();
    for _ in 0..sent {
        db.count_send(club.server.now(), Priority::Urgent).await.unwrap();
    }
    db.commit().await.unwrap();
}

#[tokio::test]
async fn plain_receipts_are_left_out_as_the_quota_runs_low_and_each_player_is_told_once() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    spend(&mut club, 100, 18).await;
    club.answer(&turn, "a6", "receipt").await;
    let mut turn = club.take("bob", "turn").omits(NOTE);
    for (typed, next, is_told) in
        [("g6", "alice", false), ("a5", "bob", true), ("g5", "alice", true), ("a4", "bob", false)]
    {
        club.reply(&turn, typed).await;
        turn = club.take(next, "turn");
        assert_eq!(turn.has(NOTE), is_told, "after {typed}");
        club.is_quiet();
    }
    club.wait(TimeDelta::hours(4)).await;
    club.answer(&turn, "g4", "receipt").await;
}

#[tokio::test]
async fn a_receipt_with_news_in_it_is_never_left_out() {
    let mut club = TestClub::new().await;
    spend(&mut club, 100, 50).await;
    let (turn, receipt) = club.under_way("").await;
    club.answer(&turn, "d3", "refusal").await;
    club.answer(&receipt, "queue g6", "receipt").await;
    let turn = club.answer(&turn, "a6", "turn").await;
    club.take("bob", "receipt").says("You played g6");
    club.answer(&receipt, "vacation 3", "info").await;
    club.unread.clear();
    club.answer(&turn, "a5", "receipt").await;
}

#[tokio::test]
async fn a_backlog_counts_against_the_quota_before_it_is_sent() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    spend(&mut club, 20, 0).await;
    let raws = ["show", "moves", "games", "list", "a6"].map(|typed| club.wire(turn.reply(typed)));
    for raw in raws {
        club.server.receive(&raw, raw.len()).await.unwrap();
    }
    club.work().await;
    club.take("bob", "turn");
    assert!(club.unread.iter().map(|letter| letter.fact("Event")).eq(["info"; 4]));
}
