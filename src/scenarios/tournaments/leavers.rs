//! Nobody waits for someone who has gone.

use chrono::TimeDelta;

use super::Office;
use crate::{
    domain::{
        competition::{PairedGame, PairedOutcome},
        tournament::State,
    },
    games,
};

#[tokio::test]
async fn a_leaver_loses_their_games_in_one_mail_and_only_those_they_played_are_rated() {
    let mut office = Office::playing("ann ben cat", "").await;
    let number = office.board_of("ann", "cat").await;
    office.get_going(number).await;
    office.order("cat", "tournament cup leave", "info").await.says("lose the 2 games");
    office.take("ann", "game-over").says("cat is no longer in the tournament").says("New ratings");
    office.take("ben", "game-over").says("share place 1").omits("New ratings");
    office.is_quiet();
    office.order("cat", "tournament cup join", "refusal").await.says("has begun");
}

#[tokio::test]
async fn whoever_loses_on_time_without_a_move_is_withdrawn_and_the_next_round_starts() {
    let mut office = Office::playing("ann ben cat dan", "-format=swiss -rounds=2 -clock=2d").await;
    let [(_, [absent, _]), (number, [slow, _])] = &office.open_games().await[..] else { panic!() };
    office.get_going(*number).await;
    office.wait(TimeDelta::days(2)).await;
    office.find(absent, "You are withdrawn");
    let cup = office.cup().await;
    let withdrawn: Vec<_> = cup.standings.iter().filter(|row| row.withdrawn).map(|row| &row.handle).collect();
    assert_eq!(withdrawn, [absent]);
    let open = office.open_games().await;
    assert!(open.len() == 1 && !open[0].1.contains(absent), "{open:?}");
    office.find(slow, "round 2 of 2");
}

#[tokio::test]
async fn a_game_between_two_who_are_absent_scores_for_neither() {
    let mut office = Office::playing("ann ben cat", "-clock=2d").await;
    office.wait(TimeDelta::days(2)).await;
    let cup = office.cup().await;
    let cancelled = cup.boards.iter().filter(|board| board.result.as_deref() == Some("cancelled"));
    assert_eq!((cup.state, cancelled.count()), (State::Finished, 2));
    office.find("ann", "Nobody has won it");
    office.order("ann", "connect4 ratings", "info").await.says("No rated game");
}

#[tokio::test]
async fn stop_signoff_and_a_ban_withdraw_a_player_and_cancel_what_they_had_not_begun() {
    let mut office = Office::playing("ann ben cat dan", "").await;
    office.tell("ann", "hex tournament plate").await;
    office.tell("dan", "tournament plate join").await;
    let asked = office.order("ann", "stop", "confirm").await.says("leave 2 tournaments");
    office.answer(&asked, "yes", "info").await;
    office.find("dan", "plate is cancelled");
    assert!(office.unread.iter().all(|letter| !letter.to.starts_with("ann")));
    assert_eq!(office.open_games().await.len(), 3);

    let asked = office.order("ben", "signoff", "confirm").await;
    office.answer(&asked, "yes", "info").await;
    let cat = office.server.store.read().await.unwrap().player_called("cat").await.unwrap().unwrap();
    office.unread.clear();
    Box::pin(office.server.transact(async |club| club.set_banned(cat.id, true).await)).await.unwrap();
    office.work().await;
    office.find("dan", "You have won it").says("former-").omits(" ben ");
    assert!(office.unread.iter().all(|letter| letter.to.starts_with("dan")));
}

#[tokio::test]
async fn a_block_silences_a_game_and_a_vacation_makes_the_round_wait() {
    let mut office = Office::of("ann ben cat").await;
    for (who, line) in [("ann", "block cat"), ("ben", "block ann"), ("ann", "connect4 tournament cup -places=2")] {
        office.tell(who, line).await;
    }
    office.order("cat", "tournament cup join", "refusal").await.omits("block");
    for (who, line) in
        [("ann", "tournament cup join"), ("ben", "tournament cup join"), ("ann", "tournament cup say\nHi")]
    {
        office.tell(who, line).await;
    }
    assert!(office.unread.iter().all(|letter| !letter.to.starts_with("ben")));
    for who in ["ann", "ben"] {
        office.tell(who, "vacation 20").await;
    }
    office.wait(TimeDelta::days(19)).await;
    office.get_going(101).await;
    office.order("ann", "connect4 chat 101\nBoo", "receipt").await;
    office.is_quiet();
    assert_eq!(office.state().await, State::Playing);
}

#[tokio::test]
async fn cancelling_ends_the_games_unrated() {
    let mut office = Office::playing("ann ben cat", "").await;
    let turn = office.take("ben", "turn");
    office.order("ann", "tournament cup cancel", "info").await;
    for event in ["game-over", "game-over", "info"] {
        office.take("ben", event).says("ann cancelled the tournament cup").omits("New ratings");
    }
    office.answer(&turn, "4", "refusal").await.shows("Result", "cancelled");
    assert!(office.reopen(101).await.unwrap_err().contains("is cancelled"));
    office.order("ann", "tournament cup", "info").await.says("was cancelled");
}

#[tokio::test]
async fn an_organiser_gains_no_rating_by_removing_an_opponent() {
    let mut office = Office::playing("ann ben", "").await;
    office.get_going(101).await;
    office.tell("ann", "tournament cup remove ben").await;
    office.take("ann", "info");
    office.take("ann", "game-over").shows("Result", "win ann").omits("New ratings");
}

#[tokio::test]
async fn an_organiser_who_removes_themselves_has_simply_left() {
    let mut office = Office::of("ann ben").await;
    for line in ["connect4 tournament cup -places=2", "tournament cup join", "tournament cup remove ann"] {
        office.tell("ann", line).await;
    }
    office.order("ann", "tournament cup join", "info").await.says("have joined");
    office.tell("ben", "tournament cup join").await;
    office.get_going(101).await;
    office.tell("ann", "tournament cup remove ann").await;
    office.take("ben", "game-over").shows("Result", "win ben").says("New ratings");
}

#[tokio::test]
async fn a_damaged_board_holds_nobody_up() {
    let mut office = Office::playing("ann ben", "").await;
    let (id, kind) = (office.id_of(101).await, games::find("connect4").unwrap());
    let mut db = office.server.store.write().await.unwrap();
    let mut board = db.board(id).await.unwrap();
    board.table.seats[0].told = 9;
    db.save_board(&mut board, office.server.now()).await.unwrap();
    db.commit().await.unwrap();
    office.unread.clear();
    Box::pin(office.server.transact(async |club| club.abandon(id, kind, true).await)).await.unwrap();
    office.work().await;
    office.take("ben", "game-over").says("place 1 of 2");
    office.take("ben", "info").says("Nobody has won it");
}

#[tokio::test]
async fn verify_names_a_tournament_that_could_not_go_on() {
    let mut office = Office::playing("ann ben cat", "").await;
    assert_eq!(office.beats("ann", "ben").await, 101);
    let mut db = office.server.store.write().await.unwrap();
    assert_eq!(db.damaged_competitions().await.unwrap(), [""; 0]);
    let mut cup = db.tournament_named("cup").await.unwrap().unwrap();
    for (outcome, second, words) in [
        (None, 1, "cup waits for connect4 101, which is over"),
        (Some(PairedOutcome::Drawn), 1, "cup has missed"),
        (Some(PairedOutcome::Drawn), 3, "cup has paired someone"),
    ] {
        for index in 0..cup.games.len() {
            cup.games[index].game = PairedGame { round: 1, players: [0, second], outcome };
            db.save_tournament_game(&cup, index).await.unwrap();
        }
        let problems = db.damaged_competitions().await.unwrap();
        assert!(matches!(&problems[..], [only] if only.contains(words)), "{problems:?}");
    }
}

#[tokio::test]
async fn a_final_that_nobody_plays_gives_no_title_to_those_who_were_knocked_out() {
    let mut office = Office::playing("ann ben cat", "-format=knockout -clock=2d").await;
    office.beats("ben", "cat").await;
    office.beats("ben", "cat").await;
    office.tell("cat", "tournaments").await;
    office.wait(TimeDelta::days(2)).await;
    office.find("cat", "Nobody has won it");
}
