//! Each format, from its first round to its result.

use super::Office;
use crate::{
    club::{Club, Ruling},
    domain::tournament::State,
    rules::Seat,
};

#[tokio::test]
async fn a_round_robin_tells_places_and_ends_in_a_result_a_title_and_an_export() {
    let mut office = Office::playing("ann ben cat", "").await;
    let number = office.board_of("ann", "ben").await;
    office.get_going(number).await;
    office.beats("ben", "ann").await;
    office.take("ann", "game-over").says("You share place 2 of 3, with 0 points");
    office.take("ben", "game-over").says("You are in place 1 of 3, with 1 point");
    office.beats("ben", "cat").await;
    let number = office.board_of("ann", "cat").await;
    office.adjudicate(number, Ruling::Draw).await;
    assert_eq!(office.table().await, ["1 ben 2", "2 ann 0.5", "2 cat 0.5"]);

    office.find("ben", "You have won it");
    let result = office.find("cat", "ben has won it").shows("Tournament", "cup");
    insta::assert_snapshot!("result", result.text.replace(result.key(), "KEY"));
    office.unread.clear();
    let files = office.answer(&result, "export", "info").await.files;
    let texts: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), String::from_utf8_lossy(bytes))).collect();
    assert!(
        matches!(&texts[..], [("cup.txt", games), ("cup.csv", table)]
        if games.matches("tournament cup").count() == 3 && table.lines().count() == 4),
        "{texts:#?}"
    );
    let ratings = office.order("ann", "connect4 ratings", "info").await.says("ben won cup");
    assert!(ratings.text.lines().any(|line| line.contains(" ben ") && line.ends_with(" 1")), "{}", ratings.text);
}

#[tokio::test]
async fn a_swiss_round_is_one_mail_each_and_starts_with_the_end_of_the_last() {
    let mut office = Office::playing("ann ben cat", "-format=swiss -rounds=2").await;
    office.find("ann", "has begun");
    office.find("cat", "You have a bye in round 1 of 2");
    office.find("ann", "your game against ben in round 1 of 2");
    office.find("ben", "your game against ann in round 1 of 2");
    office.is_quiet();

    office.beats("ann", "ben").await;
    office.take("ben", "game-over");
    office.take("ben", "info").says("bye in round 2");
    office.find("cat", "your game against ann in round 2 of 2");
    office.beats("cat", "ann").await;
    assert_eq!((office.state().await, office.table().await[0].as_str()), (State::Finished, "1 cat 2"));
}

#[tokio::test]
async fn a_level_knock_out_match_has_two_more_games_and_then_goes_to_the_higher_seed() {
    let mut office = Office::playing("ann ben cat", "-format=knockout").await;
    office.find("ann", "Your seeding takes you through");
    office.find("ben", "You have 2 games in the semi-final");
    office.beats("ben", "cat").await;
    office.beats("cat", "ben").await;
    office.find("ben", "is level, so you play 2 more games");
    office.beats("ben", "cat").await;
    office.beats("cat", "ben").await;
    office.take("cat", "game-over").says("you are out");
    office.take("ben", "game-over").says("You have won the match");
    office.find("ben", "You have 2 games in the final");
    office.beats("ben", "ann").await;
    office.beats("ben", "ann").await;
    office.find("cat", "ben has won it").says("place 3 of 3");
}

#[tokio::test]
async fn a_league_renews_those_who_moved_and_takes_in_those_who_joined() {
    let mut office = Office::of("ann ben cat dan").await;
    office.tell("ann", "connect4 tournament cup -format=league").await;
    for who in ["ann", "ben", "cat"] {
        office.tell(who, "tournament cup join").await;
    }
    office.tell("ann", "tournament cup start").await;
    office.order("dan", "tournament cup join", "info").await.says("plays from the next one");
    let number = office.board_of("ann", "ben").await;
    office.get_going(number).await;
    for (winner, loser) in [("ben", "ann"), ("ann", "cat"), ("ben", "cat")] {
        office.beats(winner, loser).await;
    }
    let result = office.find("cat", "Season 1 of the league cup is over").says("your entry was not renewed");
    office.find("dan", "You have 2 games in season 2");
    assert_eq!(office.table().await, ["1 ben 0", "1 ann 0", "1 dan 0"]);
    office.unread.clear();
    office.answer(&result, "export", "info").await.says("cup-1.csv");
    office.order("dan", "tournament cup show 1", "info").await.says("ben won it");

    for (winner, loser) in [("ben", "ann"), ("ann", "dan"), ("ben", "dan")] {
        office.beats(winner, loser).await;
    }
    office.find("ann", "the league ends here");
    office.order("ann", "connect4 ratings", "info").await.says("ben won cup, season 2; ben won cup, season 1");
}

#[tokio::test]
async fn computer_players_play_each_other_and_cannot_keep_a_league_going() {
    let mut office = Office::of("ann").await;
    office.tell("ann", "connect4 tournament cup bot1 bot2 -places=2 -format=league").await;
    assert_eq!(office.state().await, State::Finished);
    office.find("ann", "the league ends here");
}

#[tokio::test]
async fn the_operator_can_reopen_a_game_until_others_are_paired_on_it() {
    let mut office = Office::playing("ann ben cat dan", "-format=swiss -rounds=2").await;
    let first = office.beats("ann", "cat").await;
    office.reopen(first).await.unwrap();
    assert_eq!(office.open_games().await.len(), 2);
    office.beats("cat", "ann").await;
    let number = office.board_of("ben", "dan").await;
    office.adjudicate(number, Ruling::Cancel).await;
    assert_eq!(office.table().await[..2], ["1 cat 1", "2 ann 0"]);
    assert!(office.reopen(first).await.unwrap_err().contains("has paired later games on its result"));

    let last = office.open_games().await;
    for (number, players) in &last {
        office.adjudicate(*number, Ruling::Win(Seat(usize::from(players[1] == "cat")))).await;
    }
    office.order("ann", "connect4 ratings", "info").await.says("cat won cup");
    office.reopen(last[0].0).await.unwrap();
    office.find("dan", "no longer stands");
    assert_eq!(office.state().await, State::Playing);
    office.order("ann", "connect4 ratings", "info").await.omits("won cup");
    office.adjudicate(last[0].0, Ruling::Draw).await;
    office.find("dan", "The tournament cup is over");
}

#[tokio::test]
async fn a_knock_out_game_cannot_be_reopened_once_its_match_has_gone_on() {
    let mut office = Office::playing("ann ben cat dan", "-format=knockout").await;
    let first = office.beats("ann", "dan").await;
    let second = office.beats("dan", "ann").await;
    assert!(office.reopen(first).await.is_err() && office.reopen(second).await.is_err());
    let third = office.beats("ann", "dan").await;
    office.beats("ann", "dan").await;
    office.reopen(third).await.unwrap();
    office.beats("ann", "dan").await;
    office.beats("ben", "cat").await;
    office.beats("ben", "cat").await;
    assert!(office.reopen(third).await.is_err());
}

#[tokio::test]
async fn a_large_export_is_sent_only_to_someone_who_replies() {
    let mut office = Office::of("ann ben cat dan").await;
    office.tell("ann", "connect4 tournament cup bot1 bot2 bot3 bot4 bot5 -double").await;
    // Behind the server's back, or the computer players would play all their games.
    let start = async |club: &mut Club<'_>| {
        let mut cup = club.db.tournament_named("cup").await?.unwrap();
        for who in ["ann", "ben", "cat", "dan"] {
            let player = club.db.player_called(who).await?.unwrap();
            club.join_tournament(&player, &mut cup).await.unwrap();
        }
        club.start_tournament(None, &mut cup).await.unwrap();
        club.cancel_tournament(None, &mut cup).await.unwrap();
        club.drafts = Default::default();
        Ok(())
    };
    Box::pin(office.server.transact(start)).await.unwrap();
    office.unread.clear();
    let refusal = office.ask("eve", "tournament cup export", "refusal").await.says("72 games");
    office.answer(&refusal, "export", "info").await.says("The 72 games are attached");
}
