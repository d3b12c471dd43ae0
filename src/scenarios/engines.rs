//! Outside engines as members of the club.

use chrono::TimeDelta;

use super::harness::{Letter, TestClub};
use crate::engines::testing::{configured, fake_gtp, fake_uci, heard};

/// Answers any first move with a move that no bot would choose, and has nothing else to say.
const ONE_MOVE: &str = "echo bestmove g8h6";

async fn seat(club: &mut TestClub, sections: &str) {
    club.server.config.engines = configured(club.folder.path(), sections);
    club.server.seat_engines().await.unwrap();
}

async fn club_with_fish(more: &str) -> TestClub {
    let mut club = TestClub::new().await;
    seat(&mut club, &(fake_uci("fish", ONE_MOVE) + "stand_in = 1\n" + more)).await;
    club
}

async fn first_turn(club: &mut TestClub, typed: &str) -> Letter {
    let confirm = club.ask("alice", "chess challenge fish", "confirm").await;
    club.answer(&confirm, typed, "turn").await
}

#[tokio::test]
async fn an_engine_gets_only_moves_and_a_bot_steps_in_when_it_fails() {
    let mut club = club_with_fish("").await;
    let turn = first_turn(&mut club, "e4\n\nGood luck, my friend!").await.says("fish played Nh6");
    let told = heard(club.folder.path()).concat();
    assert!(told.contains("e2e4") && !told.contains("luck") && !told.contains("alice"), "{told}");
    assert_eq!(club.server.engine_failures(), [""; 0]);

    club.answer(&turn, "d4", "turn").await.says("fish played");
    assert!(club.server.engine_failures()[0].starts_with("fish failed once: it played \"g8h6\""));
}

#[tokio::test]
async fn an_engine_that_is_removed_finishes_its_games_and_takes_no_more() {
    let mut club = club_with_fish("").await;
    let turn = first_turn(&mut club, "e4").await;
    let mut club = club.restarted(TimeDelta::hours(1)).await;
    let turn = club.answer(&turn, "d4", "turn").await.says("fish played");
    let over = club.answer(&turn, "resign", "game-over").await;
    club.answer(&over, "rematch", "refusal").await.says("no longer plays here");
    club.ask("alice", "list", "info").await.omits("fish");
}

#[tokio::test]
async fn a_game_or_an_option_that_it_cannot_play_is_refused_at_the_challenge() {
    let uai = "[engines.blob]\nprotocol = 'uai'\ncommand = 'true'\n";
    let mut club =
        club_with_fish(&format!("refuses = '-960'\n{uai}{}refuses = '-size=19'", fake_gtp("stone", ""))).await;
    for (challenge, words) in [
        ("shogi challenge fish", "does not play Shogi. It plays Chess."),
        ("chess challenge fish -960", "-960"),
        ("ataxx challenge blob -stuck=end", "cannot play Ataxx with"),
        ("go challenge stone", "-size=19"),
    ] {
        club.ask("alice", challenge, "refusal").await.says(words);
    }
    club.ask("alice", "go challenge stone -size=9 -handicap=2", "confirm").await;
}

#[tokio::test]
async fn the_list_of_games_and_the_help_of_its_own_games_name_an_engine() {
    let mut club = club_with_fish("games = 'chess shogi'").await;
    club.ask("alice", "list", "info").await.says("plays Chess and Shogi").says("chess challenge fish");
    club.ask("alice", "help shogi", "info").await.says("shogi challenge fish");
    club.ask("alice", "help hex", "info").await.omits("challenge fish");
}

#[tokio::test]
async fn whoever_had_a_name_first_keeps_it() {
    let mut club = club_with_fish("").await;
    club.sign_up("alice", "a-long-password").await;
    seat(&mut club, &(fake_uci("alice", ONE_MOVE) + &fake_uci("fish", ONE_MOVE))).await;
    assert!(club.server.engine_failures().concat().starts_with("alice is not seated"));
    club.ask("bob", "list", "info").await.omits("challenge alice");
    let confirm = club.ask("fish", "chess challenge alice", "confirm").await;
    club.reply(&confirm, "e4").await;
    club.take("alice", "invitation").says("fish-2");
    assert_eq!(heard(club.folder.path()), [""; 0]);
}

#[tokio::test]
async fn a_tournament_takes_the_engines_that_play_its_game() {
    let mut club = club_with_fish(&fake_gtp("stone", "")).await;
    let confirm = club.ask("alice", "chess tournament cup fish stone -places=3", "confirm").await;
    club.reply(&confirm, "yes").await;
    club.unread.remove(0).says("You have entered fish.").says("does not play Chess. It plays Go.");
}
