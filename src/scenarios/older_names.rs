//! Words that were in use before they came to name a game, or a move in one, mean what they meant.

use std::path::Path;

use super::harness::TestClub;
use crate::{games, rules::Seat};

/// The first release, in which Alice is to move against the computer on checkers board 101.
async fn upgraded() -> TestClub {
    let database = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/releases/0.1.0/turnpost.db");
    let mut club = TestClub::restored_from(&database).await;
    club.work().await;
    club.unread.clear();
    club
}

#[tokio::test]
async fn draughts_still_names_the_older_checkers_boards() {
    let mut club = upgraded().await;
    let confirm = club.ask("alice", "draughts challenge carol -rules=russian", "confirm").await;
    club.answer(&confirm, "yes", "receipt").await.shows("Board", "draughts 102");
    club.unread.clear();
    club.ask("dave", "draughts show 102", "info").await.shows("Board", "draughts 102");
    club.ask("dave", "draughts show 101", "info").await.shows("Board", "checkers 101");
    club.ask("dave", "draughts show 103", "refusal").await.says("draughts");

    let mut db = club.server.store.read().await.unwrap();
    let id = db.board_numbered(games::find("checkers").unwrap(), 101).await.unwrap().unwrap();
    let legal = db.board(id).await.unwrap().observe(Seat(0)).legal_moves();
    drop(db);
    let order = format!("draughts move 101 alice plum-tree {}", legal[0]);
    // Both lines are about one board, so they contradict each other.
    club.mail_with("alice", &order, "resign").await;
    club.take("alice", "refusal").says("resign");
    club.is_quiet();
    club.ask("alice", &order, "turn").await.shows("Board", "checkers 101").shows("Plies", "6");
    club.ask("alice", "draughts resign 101 alice plum-tree", "game-over").await.shows("Board", "checkers 101");
}

#[tokio::test]
async fn draughts_on_64_squares_takes_the_long_form() {
    let mut club = TestClub::new().await;
    club.sign_up("alice", "plum-tree").await;
    let (_, invitation) = club.invite("draughts -rules=russian", "c3-d4").await;
    club.answer(&invitation, "f6-e5", "receipt").await.shows("Board", "draughts 101");
    club.take("alice", "turn");
    club.mail_with("alice", "multiple", "draughts move 101 alice plum-tree d4xf6").await;
    club.take("alice", "receipt").shows("Last-Move", "d4xf6");
}

#[tokio::test]
async fn a_handle_outlives_its_word() {
    for handle in ["shogi", "yacht", "morris", "draughts", "kd", "liar", "random"] {
        let mut club = TestClub::new().await;
        club.sign_up("bob", "rowan-berry").await;
        let mut db = club.server.store.write().await.unwrap();
        let mut bob = db.player_called("bob").await.unwrap().unwrap();
        bob.handle = handle.into();
        db.save_player(&bob).await.unwrap();
        db.commit().await.unwrap();

        let confirm = club.ask("alice", &format!("ataxx challenge {handle}"), "confirm").await;
        club.answer(&confirm, "b6", "receipt").await.shows("To-Move", handle);
        club.take("bob", "invitation");
        club.ask("bob", &format!("ataxx move 101 {handle} rowan-berry f6"), "receipt").await.shows("Plies", "2");
        let turn = club.take("alice", "turn");
        club.answer(&turn, "a6", "receipt").await;
        let turn = club.take("bob", "turn");
        club.answer(&turn, &format!("g6\n\n{handle}"), "receipt").await.shows("Plies", "4");
        club.ask("dave", &format!("ataxx show {handle}"), "info").await.shows("Board", "ataxx 101");
    }
}

#[tokio::test]
async fn a_signature_may_begin_with_the_name_of_a_game() {
    let mut club = TestClub::new().await;
    club.mail_with("alice", "A game?", "ataxx challenge bob@example.test\n\nMorris Smith").await;
    club.take("alice", "confirm");
}
