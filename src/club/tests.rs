//! The club needs no mail: these tests call its operations as a website or a tournament would.

use rand::{SeedableRng, rngs::StdRng};

use super::{Actor, BoardAction, Challenge, Club, NotDone, Seen};
use crate::{
    config::Config,
    domain::{event::Event, time::WallTime},
    games,
    store::Store,
};

async fn member(club: &mut Club<'_>, address: &str) -> Actor {
    let address = address.parse().unwrap();
    let mut player = club.player_for(&address).await.unwrap();
    club.welcome(&mut player, &address).await.unwrap();
    Actor { player, address }
}

#[tokio::test]
async fn a_whole_rated_game_is_played_with_no_mail_in_it() {
    let (folder, now) = (tempfile::tempdir().unwrap(), WallTime(1_799_053_200_000));
    let config = Config::local("games@example.test".parse().unwrap(), folder.path());
    let store = Store::open(&config.database, now).await.unwrap();
    let (mut db, mut rng) = (store.write().await.unwrap(), StdRng::seed_from_u64(1));
    let heartbeat = db.heartbeat().await.unwrap();
    let club = &mut Club::new(&mut db, &config, &mut rng, now, heartbeat);
    let players = [member(club, "alice@example.test").await, member(club, "bob@example.test").await];

    let kind = games::find("chess").unwrap();
    let challenge = Challenge { kind, who: &["bob".into()], options: &[], greeting: None };
    let (mut board, events) = club.challenge(&players[0], challenge).await.unwrap();
    assert_eq!(events, [Event::ChallengeSent]);

    let start = Seen::At(board.version);
    let (mut events, mut old_copy) = (Vec::new(), board.clone());
    for (player, typed) in players.iter().cycle().zip(["f3", "e5", "g4", "Qh4"]) {
        let action = BoardAction::Move { typed, ply: None };
        if typed == "g4" {
            let late = club.act(player, &mut board.clone(), action, start, None).await;
            assert!(matches!(late, Err(NotDone::Refused(refusal)) if refusal.why.name == "stale"));
        }
        let seen = Seen::At(board.version);
        events = club.act(player, &mut board, action, seen, None).await.unwrap();
        assert_eq!(events.contains(&Event::PlayStarted), typed == "e5");
    }

    assert!(
        matches!(events[..], [Event::Logged { .. }, Event::PositionChanged, Event::Ended, Event::Rated(_)]),
        "{events:?}"
    );
    let other_opening = BoardAction::Move { typed: "e4", ply: None };
    assert!(matches!(club.act(&players[0], &mut old_copy, other_opening, start, None).await, Err(NotDone::Fault(_))));
    assert_eq!(club.db.board(board.id).await.unwrap().result().unwrap(), "win bob");
    // Glickman's worked example gives 162 points for a first win between newcomers.
    let winner = club.db.standing(kind, players[1].player.id).await.unwrap().unwrap();
    assert_eq!((winner.rating.round(), winner.won), (1662.0, 1));
}
