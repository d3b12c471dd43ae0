//! Machines, loops, and people who would use us to send their mail.

use chrono::TimeDelta;

use super::harness::{Mail, TestClub};

#[tokio::test]
async fn a_dead_mailbox_is_suspended_until_it_writes_and_its_opponent_is_told() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = club.under_way("").await;
    club.bounce(&receipt, "552 5.2.2 Full").await;
    club.is_quiet();
    club.bounce(&receipt, "550 5.1.1 No").await;
    club.take("alice", "info").says("Mail to bob came back");
    club.answer(&turn, "a6", "receipt").await;
    club.is_quiet();
    club.answer(&receipt, "show", "info").await;
    club.wait(TimeDelta::days(4)).await;
    club.take("bob", "reminder");
}

#[tokio::test]
async fn a_machine_is_ignored_with_its_reason_even_with_a_key() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    let reply = turn.reply("a6");
    club.send(Mail { headers: format!("Auto-Submitted: auto-replied\r\n{}", reply.headers), ..reply }).await;
    club.deliver(turn.raw.as_bytes()).await;
    club.is_quiet();
    let ignored = club.server.store.read().await.unwrap().mail_in_state("ignored", 9).await.unwrap();
    assert_eq!(ignored.iter().filter(|mail| mail.reason.is_some()).count(), 2);
}

#[tokio::test]
async fn robots_fall_silent_whether_quick_or_slow() {
    for (pause, both) in [(TimeDelta::zero(), true), (TimeDelta::hours(1), false)] {
        let mut club = TestClub::new().await;
        club.server.config.limits.refusals_per_sender_per_hour = 3;
        let (turn, receipt) = club.under_way("-clock=none").await;
        club.unread.extend([turn.clone(), receipt]);
        let mut answered = 0;
        while let Some(letter) = club.unread.pop() {
            if both || letter.to == turn.to {
                club.reply(&letter, "Thank you for your message.").await;
                club.wait(pause).await;
                answered += 1;
            }
            assert!(answered < 25, "the loop goes on");
        }
        club.answer(&turn, "a6", "receipt").await;
    }
}

#[tokio::test]
async fn forged_mail_uses_up_neither_a_players_allowance_nor_ours_without_bound() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.server.config.limits.refusals_per_sender_per_hour = 2;
    club.server.config.limits.unproven_per_day = 4;
    for number in 0..6 {
        club.mail(&format!("victim{number}"), "ataxx challenge bot").await;
    }
    // Alice's own first challenge was the first of the four.
    assert_eq!(club.unread.drain(..).count(), 3);
    for _ in 0..6 {
        club.mail("alice", "list").await;
    }
    assert!(club.unread.drain(..).count() <= 3);
    club.answer(&turn, "show", "info").await;
}

#[tokio::test]
async fn settings_and_plans_are_no_way_round_the_limits() {
    let mut club = TestClub::new().await;
    let (_, receipt) = club.under_way("").await;
    club.server.config.limits.refusals_per_sender_per_hour = 2;
    for typed in ["queue g6\nNya nya", "set style plain"].repeat(12) {
        club.reply(&receipt, typed).await;
    }
    let letters_to = |name: &str| club.unread.iter().filter(|letter| letter.to.starts_with(name)).count();
    assert_eq!((letters_to("alice"), letters_to("bob")), (2, 2 + 1 + 10 + 1));
}

#[tokio::test]
async fn a_newcomer_gets_an_invitation_with_a_greeting_at_most_and_one_turn() {
    for (comment, relayed) in
        [("Fancy a game, Bob?", true), ("Cheap pills at pills.example", false), (&"word ".repeat(50), false)]
    {
        let mut club = TestClub::new().await;
        let confirm = club.ask("alice", "ataxx challenge bob@example.test", "confirm").await;
        let receipt = club.answer(&confirm, &format!("yes\n{comment}"), "receipt").await;
        assert_eq!(club.take("bob", "invitation").has("alice says"), relayed);
        club.answer(&receipt, "Hello?", "receipt").await;
        club.answer(&receipt, "b6", "receipt").await;
        club.take("bob", "turn");
        club.answer(&receipt, "resign", "game-over").await;
        club.is_quiet();
    }
}

#[tokio::test]
async fn invitations_to_newcomers_are_limited_by_the_day() {
    let mut club = TestClub::new().await;
    club.server.config.limits.invitations_per_player_per_day = 2;
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, "go challenge carol@example.test", "receipt").await;
    club.answer(&turn, "go challenge dave@example.test", "refusal").await;
    club.answer(&turn, "go challenge bob", "receipt").await;
    club.wait(TimeDelta::days(1)).await;
    club.answer(&turn, "go challenge dave@example.test", "receipt").await;
}

#[tokio::test]
async fn the_quota_sends_turns_first_and_unproved_answers_last() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.server.config.quota.per_minute = Some(5);
    for name in ["carol", "dave"] {
        club.mail(name, "list").await;
    }
    club.take("carol", "info");
    club.is_quiet();
    club.server.config.quota.per_minute = Some(2);
    club.reply(&turn, "a6").await;
    club.take("bob", "turn");
    club.is_quiet();
    club.wait(TimeDelta::minutes(1)).await;
    club.take("alice", "receipt");
    club.take("dave", "info");
}

#[tokio::test]
async fn idle_mail_cannot_spend_the_quota_that_games_need() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    let carol = club.sign_up("carol", "rowan-berry").await;
    club.server.config.quota.per_day = Some(8);
    for _ in 0..10 {
        club.reply(&carol, "set timezone UTC").await;
    }
    assert_eq!(club.unread.drain(..).count(), 6);
    club.reply(&turn, "a6").await;
    club.take("bob", "turn");
}

#[tokio::test]
async fn forged_mail_gets_neither_its_words_nor_a_long_answer_sent_to_anyone() {
    let mut club = TestClub::new().await;
    club.mail_with("victim", "broadcast", "Cheap pills").await;
    club.take("victim", "confirm").omits("pills");
    club.mail_with("victim", "multiple", &"list\nhelp tutorial\n".repeat(15)).await;
    assert!(club.take("victim", "refusal").says("too long").raw.len() < 100_000);
}

#[tokio::test]
async fn no_number_is_too_large_to_be_answered() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    for number in [u64::from(u32::MAX), i64::MAX.unsigned_abs(), u64::MAX] {
        for form in ["ataxx limit N", "vacation N", "show #N", "a6#N", "ataxx show N", "go seek -players=N"] {
            club.server.config.limits.refusals_per_sender_per_hour += 1;
            club.reply(&turn, &form.replace('N', &number.to_string())).await;
            assert!(club.unread.drain(..).any(|letter| letter.to == turn.to), "{form}");
        }
    }
}
