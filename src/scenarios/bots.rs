//! The computer players think apart from the mail, and share their time out evenly.

use super::harness::{Letter, TestClub};
use crate::{
    domain::{board::Board, ids::Version},
    games,
    rules::Seat,
};

/// Handles a reply, and gives the bots no time to think.
async fn reply_unseen_by_bots(club: &mut TestClub, letter: &Letter, typed: &str) {
    let raw = club.wire(letter.reply(typed));
    club.server.receive(&raw, raw.len()).await.unwrap();
    assert!(Box::pin(club.server.process()).await.unwrap());
}

async fn board(club: &TestClub, game: &str, number: i64) -> Board {
    let mut db = club.server.store.read().await.unwrap();
    let id = db.board_numbered(games::find(game).unwrap(), number).await.unwrap().unwrap();
    db.board(id).await.unwrap()
}

#[tokio::test]
async fn a_player_with_many_boards_holds_up_nobody_else() {
    let mut club = TestClub::new().await;
    let mut confirms = Vec::new();
    for name in ["alice", "alice", "alice", "alice", "bob", "carol"] {
        confirms.push(club.ask(name, "ataxx challenge bot1", "confirm").await);
    }
    for confirm in &confirms {
        reply_unseen_by_bots(&mut club, confirm, "b6").await;
    }
    for number in [101, 105, 106, 102, 103, 104] {
        assert_eq!(board(&club, "ataxx", number).await.plies(), 1, "{number}");
        assert!(Box::pin(club.server.think()).await.unwrap());
        assert_eq!(board(&club, "ataxx", number).await.plies(), 2, "{number}");
    }
}

#[tokio::test]
async fn a_draw_is_weighed_after_the_mail_is_handled_and_answered_in_one_letter() {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", "ataxx challenge bot1", "confirm").await;
    let turn = club.answer(&confirm, "b6", "turn").await;
    reply_unseen_by_bots(&mut club, &turn, "draw").await;
    assert!(board(&club, "ataxx", 101).await.table.offer.is_some());

    let mut club = club.restarted(chrono::TimeDelta::hours(1)).await;
    club.work().await;
    club.take("alice", "receipt").says("You offered a draw. bot1 declined the draw").shows("To-Move", "alice");
    club.is_quiet();
}

#[tokio::test]
async fn an_offer_made_while_the_bot_thinks_is_answered_before_it_moves() {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", "ataxx challenge bot1", "confirm").await;
    reply_unseen_by_bots(&mut club, &confirm, "b6\ndraw").await;
    let board = board(&club, "ataxx", 101).await;
    let (id, version) = (board.id, board.version);
    let thought_of = board.observe(board.to_move()).read("f6").ok();
    club.server.transact(async |club| club.bot_moves(id, version, thought_of).await).await.unwrap();
    club.work().await;
    club.take("alice", "turn").says("bot1 declined the draw").shows("Plies", "2");
}

#[tokio::test]
async fn a_bots_yes_ends_the_game_only_in_the_position_that_it_weighed() {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", "ataxx challenge bot1", "confirm").await;
    let turn = club.answer(&confirm, "b6", "turn").await;
    reply_unseen_by_bots(&mut club, &turn, "draw").await;
    let Board { id, version, .. } = board(&club, "ataxx", 101).await;
    club.server.transact(async |club| club.bot_answers(id, Version(version.0 - 1), Seat(1), true).await).await.unwrap();
    assert!(board(&club, "ataxx", 101).await.is_playing());
    club.server.transact(async |club| club.bot_answers(id, version, Seat(1), true).await).await.unwrap();
    club.work().await;
    club.take("alice", "game-over").shows("Result", "draw");
    club.is_quiet();
}
