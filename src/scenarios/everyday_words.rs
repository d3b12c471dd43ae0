//! Moves, conditions and requests as people put them in ordinary mail.

use super::harness::{Letter, TestClub};

/// Alice is to move.
async fn chess_after(moves: &str) -> (TestClub, Letter) {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", &format!("chess challenge bob@example.test -moves={moves}"), "confirm").await;
    club.answer(&confirm, "yes", "receipt").await;
    let invitation = club.take("bob", "invitation");
    club.answer(&invitation, "accept", "receipt").await;
    let turn = club.take("alice", "turn");
    (club, turn)
}

#[tokio::test]
async fn a_move_stated_in_a_sentence_is_a_question_and_no_refusal() {
    let (mut club, turn) = chess_after("d3,d6,e3,h6,e4,a6").await;
    club.answer(&turn, "set style plain", "info").await;
    let mut last = turn.clone();
    for (typed, meant) in [
        ("Great, pawn to d4", "pawn to d4"),
        ("I'll go with d3-d4. Good luck dad!", "pawn to d4"),
        ("d4 - your turn!", "pawn to d4"),
        ("horse to c3", "knight to c3"),
        ("Hmm ok. bishop to f4 then", "bishop to f4"),
        ("4. be2 how's mum?", "bishop to e2"),
        ("no sorry, Nf3", "knight to f3"),
        ("d4 please?", "pawn to d4"),
        ("Hi love, what fun! e5", "pawn to e5"),
    ] {
        last = club.answer(&turn, typed, "confirm").await.says("Is this your move?").says(meant).shows("Plies", "6");
    }
    club.is_quiet();
    club.answer(&last, "yes", "receipt").await.shows("Last-Move", "e5");
    club.take("bob", "turn").says("what fun");
}

#[tokio::test]
async fn please_or_a_smile_beside_a_move_changes_nothing() {
    for (typed, played) in [("d4 please", "d4"), ("nf3 :)", "Nf3"), ("Please, c4 🙂", "c4")] {
        let (mut club, turn) = chess_after("e4,e5").await;
        club.answer(&turn, typed, "receipt").await.shows("Last-Move", played);
    }
    // This one may only admire the opponent's move.
    let (mut club, turn) = chess_after("e4,e5,Nf3,Nc6,d4,Nxd4").await;
    club.answer(&turn, "Nxd4 :)", "confirm").await.shows("Plies", "6");
}

#[tokio::test]
async fn typing_the_move_again_instead_of_yes_is_no_mistake() {
    let mut club = TestClub::new().await;
    let start = club.ask("alice", "chess challenge bot1", "confirm").await;
    let question = club.answer(&start, "d4 - your turn!", "confirm").await;
    club.answer(&question, "d4", "turn").await.shows("Plies", "2").omits("was not sent");
    club.is_quiet();

    let (mut club, turn) = chess_after("e4,e5").await;
    club.answer(&turn, "set receipts off", "info").await;
    let question = club.answer(&turn, "d4 - your turn!", "confirm").await;
    club.answer(&question, "d4", "info").await.says("was not sent");
}

#[tokio::test]
async fn conditions_in_words_become_options_that_wait_for_a_yes() {
    let mut club = TestClub::new().await;
    for (typed, read) in [
        ("A 9x9 game of go with kim@example.org, Japanese rules", "kim@example.org -size=9x9 -rules=japanese"),
        ("go challenge kim@example.org 9x9 handicap 3 japanese", "-size=9x9 -handicap=3 -rules=japanese"),
        ("I would like to play chess against hans@example.org, 10 moves in 30 days.", "-clock=10/30d"),
        ("chess challenge hans@example.org 10/30", "chess challenge hans@example.org -clock=10/30d"),
        ("can I play a 5 point backgammon match against the computer?", "backgammon challenge bot1 -match=5"),
    ] {
        club.ask("alice", typed, "confirm").await.says(read).says("begin with a dash");
    }
    club.ask("alice", "go challenge kim@example.org 9x9 swiftly", "refusal").await.says("dash").omits("swiftly");
    club.ask("alice", "chess challenge kim@example.org -opening=sicilian", "refusal").await.says("-moves=");
    club.is_quiet();
}

#[tokio::test]
async fn a_blind_player_is_offered_the_spoken_style_and_finds_the_board_again() {
    let mut club = TestClub::new().await;
    let offer = "set style spoken";
    club.ask("bea", "I am blind and use a screen reader. Can I get the chess board?", "info").await.says(offer);
    let start = club.ask("bea", "I'm blind, I'd like to play chess against the computer", "confirm").await.says(offer);
    let question = club.answer(&start, "board in words please", "confirm").await;
    let settings = club.answer(&question, "yes", "info").await.says("style: spoken");
    club.answer(&settings, "e5", "refusal").await.says("shows no board");
    let question = club.answer(&settings, "e4", "confirm").await.says("pawn to e4").shows("Plies", "0");
    club.answer(&question, "yes", "turn").await.shows("Plies", "2");
}

#[tokio::test]
async fn records_are_sent_and_taken_in_plain_words() {
    let (mut club, turn) = chess_after("e4,e5").await;
    assert!(club.answer(&turn, "could you send me the PGN please", "info").await.raw.contains(".pgn"));
    let pgn = "[Event \"Post\"]\n\n1. d4 Nf6 2. c4 *";
    club.mail_with("carol", "continue our game with hugo@example.org", pgn).await;
    club.take("carol", "confirm").says("challenge hugo to Chess").shows("Plies", "3");
    club.is_quiet();
}

#[tokio::test]
async fn a_wish_for_a_tournament_gets_the_command() {
    let mut club = TestClub::new().await;
    club.mail_with("olga", "Office championship", "Hi, I'd like to organise a connect 4 championship. How?").await;
    let answer = club.take("olga", "info").says("connect4 tournament spring");
    club.answer(&answer, "I want to run a tournament for my colleagues", "info").await.says("help tournaments");
    club.ask("olga", "connect4 tournament Office Cup ann@example.org", "refusal").await.says("name is one word");
}
