//! Games for three and four.

use chrono::TimeDelta;

use super::harness::{Letter, TestClub};

/// Boogers after a move each. Returns each player's latest letter; Alice is to move.
async fn three_at_a_table(club: &mut TestClub) -> [Letter; 3] {
    let confirm = club.ask("alice", "boogers challenge bob@example.test carol@example.test", "confirm").await;
    club.answer(&confirm, "b8", "receipt").await;
    let invitation = club.take("bob", "invitation").says("with carol");
    let bob = club.answer(&invitation, "h8", "receipt").await;
    club.take("carol", "invitation");
    let turn = club.take("carol", "turn");
    let carol = club.answer(&turn, "h2", "receipt").await;
    [club.take("alice", "turn").says("bob played h8. carol played h2."), bob, carol]
}

#[tokio::test]
async fn the_others_play_on_after_a_resignation_and_the_leaver_comes_last() {
    let mut club = TestClub::new().await;
    let [alice, bob, _] = three_at_a_table(&mut club).await;
    club.answer(&bob, "resign", "receipt").await.shows("Result", "");
    club.take("alice", "info");
    club.take("carol", "info");
    club.answer(&alice, "a8", "receipt").await;
    let turn = club.take("carol", "turn");
    club.answer(&bob, "g8", "refusal").await;
    let over = club.answer(&turn, "resign", "game-over").await.shows("Result", "win alice");
    let rating = |who: &str| over.text.split(&format!("{who} 1")).nth(1).unwrap().chars().take(3).collect::<String>();
    assert!(rating("alice") > rating("carol") && rating("carol") > rating("bob"), "{}", over.text);
}

#[tokio::test]
async fn a_draw_needs_everyone() {
    let mut club = TestClub::new().await;
    let [alice, ..] = three_at_a_table(&mut club).await;
    club.answer(&alice, "draw", "receipt").await;
    let (bob, carol) = (club.take("bob", "info"), club.take("carol", "info"));
    club.answer(&bob, "accept", "receipt").await.shows("Result", "");
    club.unread.clear();
    club.answer(&carol, "accept", "game-over").await.shows("Result", "draw");
}

#[tokio::test]
async fn a_flag_takes_out_one_player_and_starts_the_next_ones_clock() {
    let mut club = TestClub::new().await;
    three_at_a_table(&mut club).await;
    club.wait(TimeDelta::days(7)).await;
    club.take("bob", "turn").says("alice ran out of time").says("Mon 18 Jan");
    club.take("alice", "info").says("You ran out of time");
}

#[tokio::test]
async fn several_bots_answer_in_one_mail_and_do_not_play_on_alone() {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", "boogers challenge bot1 bot1 bot1", "confirm").await;
    let turn = club.answer(&confirm, "b8", "turn").await.shows("Plies", "4");
    club.answer(&turn, "resign", "game-over").await.shows("Plies", "4");
    club.is_quiet();
}
