//! Endings that are easy to get wrong: the result must be the same in the mail, the record and the standings.

use chrono::TimeDelta;

use super::harness::{Letter, TestClub};
use crate::{
    club::Ruling,
    domain::{
        board::{Board, Cause},
        ids::BoardId,
    },
    games::go::tests::ONE_EYE,
    rules::{Action, Seat},
};

/// After this White has plenty, and Black a bare king.
const STRIPPED: &str = "h2h4 g7g5 h4g5 g8f6 h1h7 b7b6 h7f7 f8g7 g5f6 h8h2 f6e7 g7d4 e7d8r e8f7 d8d7 f7f8 d7c7 d4h8 \
                        c7c8 f8g7 c8b8 b6b5 b8b5 h2h3 g2h3 a7a5 b5a5 g7h6 a5a8 h6h5 a8h8";

/// Alice challenges Bob, and they take turns. Returns the letter that asks for the next move.
async fn play(club: &mut TestClub, challenge: &str, moves: &str) -> Letter {
    let (opening, rest) = moves.split_once(' ').unwrap();
    let (_, mut turn) = club.invite(challenge, opening).await;
    for (typed, next) in rest.split_whitespace().zip(["alice", "bob"].into_iter().cycle()) {
        club.answer(&turn, typed, "receipt").await;
        turn = club.take(next, "turn");
    }
    turn
}

async fn stored(club: &TestClub) -> Board {
    club.server.store.read().await.unwrap().board(BoardId(1)).await.unwrap()
}

/// Each seat's wins, draws and losses, and its rating.
async fn standings(club: &TestClub) -> Vec<([u32; 3], f64)> {
    let (board, mut db, mut rows) = (stored(club).await, club.server.store.read().await.unwrap(), Vec::new());
    for player in &board.players {
        let standing = db.standing(board.kind(), player.id).await.unwrap().unwrap();
        rows.push(([standing.won, standing.drawn, standing.lost], standing.rating));
    }
    rows
}

async fn record(club: &mut TestClub, letter: &Letter) -> String {
    String::from_utf8(club.answer(letter, "export", "info").await.files.pop().unwrap().1).unwrap()
}

#[tokio::test]
async fn a_bare_king_draws_when_the_other_flag_falls_and_loses_when_its_own_does() {
    let mut club = TestClub::new().await;
    let turn = play(&mut club, "chess", STRIPPED).await;
    let mut other = club.copy().await;
    other.wait(TimeDelta::days(8)).await;
    other.take("alice", "game-over").shows("Result", "win alice");
    assert_eq!(stored(&other).await.flaw(), None);

    club.answer(&turn, "h5g6", "receipt").await;
    club.wait(TimeDelta::days(8)).await;
    let over = club.take("bob", "game-over").shows("Result", "draw").shows("Plies", "32");
    let over = over.says("alice ran out of time. The game is a draw, since the other side has too little material");
    assert!(record(&mut club, &over).await.contains("[Result \"1/2-1/2\"]"));
    assert_eq!(standings(&club).await, [([0, 1, 0], 1500.0); 2]);

    let mut board = stored(&club).await;
    assert_eq!(board.flaw(), None);
    board.end(Cause::Time { seat: Seat(1) }, vec![0, 0]);
    assert_eq!(board.flaw(), Some("its moves do not lead to its result"));
}

/// Four start a game of Boogers, Bob and then Carol resign, and the operator rules. Returns Alice's last letter.
async fn ruled_after_two_left(club: &mut TestClub, ruling: Ruling) -> Letter {
    let challenge = "boogers challenge bob@example.test carol@example.test dave@example.test";
    let confirm = club.ask("alice", challenge, "confirm").await;
    club.reply(&confirm, "b8").await;
    let invitations = ["bob", "carol", "dave"].map(|name| club.take(name, "invitation"));
    for invitation in &invitations {
        club.reply(invitation, "accept").await;
    }
    for invitation in &invitations[..2] {
        club.reply(invitation, "resign").await;
    }
    club.unread.clear();
    club.server.transact(async |club| club.adjudicate(BoardId(1), ruling).await).await.unwrap();
    club.work().await;
    club.take("alice", "game-over")
}

#[tokio::test]
async fn a_ruled_draw_has_no_winners_and_those_who_left_still_lose() {
    let mut club = TestClub::new().await;
    let over = ruled_after_two_left(&mut club, Ruling::Draw).await.shows("Result", "draw");
    club.take("bob", "game-over").shows("Result", "draw").says("a draw between alice and dave.");
    assert!(record(&mut club, &over).await.contains("Result: a draw (the operator's ruling)"));
    let [alice, bob, carol, dave] = standings(&club).await[..] else { panic!("four played") };
    assert_eq!([alice.0, bob.0, carol.0], [[0, 1, 0], [0, 0, 1], [0, 0, 1]]);
    assert!(alice == dave && dave.1 > carol.1 && carol.1 > bob.1);
}

#[tokio::test]
async fn a_ruled_win_has_one_winner_and_the_first_to_leave_comes_last() {
    let mut club = TestClub::new().await;
    ruled_after_two_left(&mut club, Ruling::Win(Seat(3))).await.shows("Result", "win dave");
    assert_eq!(stored(&club).await.ending().unwrap().places, [1, 3, 2, 0]);
}

/// Stores these moves of Go with no notes, as release 0.1.0 did. Returns a letter that shows them to Alice.
async fn go_as_first_released(club: &mut TestClub, moves: &str) -> Letter {
    let turn = play(club, "go -small", "f5 d4").await;
    let mut board = stored(club).await;
    let (mut game, stored_actions) = (board.game_to_store().clone(), board.actions());
    for text in moves.split(' ').skip(2) {
        game.restore(Action::Move(text.into()), None).unwrap();
        board.times_before.push(board.table.clock.times_left().to_vec());
    }
    let mut board =
        Board::loaded(board.id, board.number, board.version, game, board.players, board.table, board.times_before);
    board.stored_actions = stored_actions;
    let mut db = club.server.store.write().await.unwrap();
    db.save_board(&mut board, club.server.now()).await.unwrap();
    db.commit().await.unwrap();
    club.answer(&turn, "show", "info").await
}

#[tokio::test]
async fn a_count_that_was_on_offer_before_an_upgrade_is_the_one_accepted() {
    let mut club = TestClub::new().await;
    let shown = go_as_first_released(&mut club, ONE_EYE).await.says("White wins by 20.5");
    club.answer(&shown, "accept", "receipt").await;
    let turn = club.take("bob", "turn").says("White wins by 20.5");
    club.answer(&turn, "accept", "game-over").await.shows("Result", "win bob");
    assert_eq!(stored(&club).await.flaw(), None);
}

#[tokio::test]
async fn a_new_count_is_stored_and_takes_several_corrections_at_once() {
    let mut club = TestClub::new().await;
    let shown = go_as_first_released(&mut club, ONE_EYE.trim_end_matches(" pass")).await;
    club.answer(&shown, "pass", "receipt").await;
    let turn = club.take("bob", "turn");
    club.answer(&turn, "pass", "receipt").await;
    let turn = club.take("alice", "turn").shows("Last-Move", "pass").shows("Plies", "60");
    let turn = turn.says("only a proposal").says("Black wins by 5.5");
    assert!(stored(&club).await.game_to_store().note(59).unwrap().starts_with("dead g9 g8 h8"));

    club.answer(&turn, "Alive G9 G5, dead J9", "receipt").await.shows("Last-Move", "dead j9, alive g9 g5");
    club.take("bob", "turn").says("corrected the count").says("White wins");
}
