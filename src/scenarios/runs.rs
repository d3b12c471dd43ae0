//! Turns of several steps, sent as one move.

use chrono::TimeDelta;

use super::harness::{Letter, TestClub};

/// Six in a Row after a turn each. Returns Alice's turn mail and Bob's receipt.
async fn under_way(club: &mut TestClub) -> (Letter, Letter) {
    let confirm = club.ask("alice", "sixinarow challenge bob@example.test", "confirm").await;
    club.answer(&confirm, "k10", "receipt").await;
    let invitation = club.take("bob", "invitation");
    let receipt = club.answer(&invitation, "J9 L11", "receipt").await;
    (club.take("alice", "turn"), receipt)
}

#[tokio::test]
async fn a_run_is_one_move_of_several_plies() {
    let mut club = TestClub::new().await;
    let (turn, _) = under_way(&mut club).await;
    let turn = turn.shows("Plies", "3").shows("Last-Move", "j9,l11").says("bob played j9,l11.").says("bob: j9,l11");
    club.answer(&turn, "a1,j9", "refusal").await.says("at step 2, j9 is already taken").shows("Plies", "3");
    club.answer(&turn, "a1,a2,a3", "refusal").await.says("a3 is a step too many").shows("Plies", "3");
    club.answer(&turn, "a1\na2\n\nYour move!", "receipt").await.shows("Last-Move", "a1,a2");
    club.take("bob", "turn").says("Your move!");
}

#[tokio::test]
async fn the_example_in_a_turn_mail_is_a_whole_turn() {
    let mut club = TestClub::new().await;
    let (turn, _) = under_way(&mut club).await;
    let text = turn.text.replace(['\r', '\n'], " ");
    let (_, rest) = text.split_once("Reply with your move, such as").unwrap();
    let example = rest.split_whitespace().next().unwrap().trim_matches(|each: char| !each.is_alphanumeric());
    club.answer(&turn, example, "receipt").await.shows("Plies", "5").shows("To-Move", "bob");
}

#[tokio::test]
async fn a_run_that_stops_early_keeps_the_turn_and_its_deadline() {
    let mut club = TestClub::new().await;
    let (turn, _) = under_way(&mut club).await;
    club.wait(TimeDelta::days(2)).await;
    club.answer(&turn, "a1", "turn").await.shows("To-Move", "alice").says("one more stone").says("Mon 11 Jan");
    club.is_quiet();
    club.wait(TimeDelta::days(5)).await;
    club.take("bob", "game-over").shows("Result", "win bob");
}

#[tokio::test]
async fn undo_takes_back_the_whole_turn() {
    let mut club = TestClub::new().await;
    let (_, receipt) = under_way(&mut club).await;
    club.answer(&receipt, "undo", "receipt").await;
    let offer = club.take("alice", "info");
    club.answer(&offer, "accept", "receipt").await.shows("Plies", "1").shows("To-Move", "bob");
}

#[tokio::test]
async fn a_plan_answers_a_whole_turn_in_either_order_and_in_two_mails() {
    let mut club = TestClub::new().await;
    let (turn, receipt) = under_way(&mut club).await;
    club.answer(&receipt, "if a1,a2 then b1", "refusal").await.says("would not finish your turn");
    club.answer(&receipt, "if a1 a2 then b1 b2", "receipt").await.says("if a1,a2 then b1,b2");
    let turn = club.answer(&turn, "a2", "turn").await.shows("Plies", "4");
    club.answer(&turn, "a1", "turn").await.shows("Plies", "7").says("bob played b1,b2.");
}

#[tokio::test]
async fn a_computer_player_answers_with_its_whole_turn() {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", "sixinarow challenge bot1", "confirm").await;
    club.answer(&confirm, "k10", "turn").await.shows("Plies", "3").shows("To-Move", "alice");
    let confirm = club.ask("alice", "mancala challenge bot1", "confirm").await;
    club.answer(&confirm, "c, f", "turn").await.says("You played C,F.");
    club.is_quiet();
}
