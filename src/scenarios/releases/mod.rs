//! What each release stored and sent still works. `freeze` adds the current one to `tests/data/releases/`.

mod freeze;

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{
    harness::{Letter, TestClub},
    play::link,
};

/// What `show` must keep saying about each board.
const FACTS: [&str; 5] = ["Board", "Plies", "Last-Move", "To-Move", "Result"];

fn releases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/releases")
}

fn kept(folder: &Path, name: &str) -> Letter {
    Letter::parse(&fs::read(folder.join(name).with_extension("eml")).unwrap())
}

async fn facts_of(club: &mut TestClub, board: &str) -> String {
    let (game, number) = board.split_once(' ').unwrap();
    let shown = club.ask(&format!("{game}-fan"), &format!("{game} show {number}"), "info").await;
    FACTS.map(|name| shown.fact(name)).join("\t")
}

#[tokio::test]
async fn each_release_opens_whole_and_its_letters_can_be_answered() {
    let folders: Vec<_> = fs::read_dir(releases()).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let letter = |name| kept(&folder, name);
        let mut club = TestClub::restored_from(&folder.join("turnpost.db")).await;

        // One mail was handled but not answered, and another was not yet read.
        club.work().await;
        club.take("erin", "info").shows("Board", "ataxx 101").shows("Plies", "2");
        club.take("frank", "info").says("backgammon");
        club.is_quiet();
        for row in fs::read_to_string(folder.join("boards.tsv")).unwrap().lines() {
            assert_eq!(facts_of(&mut club, row.split('\t').next().unwrap()).await, row);
        }

        club.answer(&letter("turn"), "a6", "turn").await.shows("Last-Move", "g6").shows("Plies", "4");
        club.take("bob", "receipt");
        club.take("carol", "info").shows("Plies", "4");
        club.answer(&letter("offer"), "accept", "game-over").await.shows("Result", "draw");
        club.take("alice", "game-over");
        club.answer(&letter("invitation"), "f6", "receipt").await.shows("Plies", "2");
        club.take("alice", "turn");
        club.answer(&letter("held"), "yes", "info").await.says("Tokyo");
        club.ask("alice", "ataxx move 101 alice plum-tree a5", "receipt").await;
        club.take("bob", "turn");
        club.take("carol", "info");
        club.ask("alice", "hex seek alice plum-tree", "receipt").await;
        club.take("carol", "turn").shows("Board", "hex 102");
        club.ask("bob", "gomoku ratings", "info").await.says("1662");
        if !folder.ends_with("0.1.0") {
            Box::pin(later_features_carry_on(&mut club, &folder)).await;
        }
    }
}

/// Tournaments, ladders, secrets, languages, reviews and the website, none of which release 0.1.0 had.
async fn later_features_carry_on(club: &mut TestClub, folder: &Path) {
    let letter = |name| kept(folder, name);
    let is_told = |club: &TestClub, who: &str, words: &str| {
        club.unread.iter().any(|letter| letter.to.starts_with(who) && letter.has(words))
    };
    club.open_website();
    club.unread.clear();
    assert!(club.get(&link(&letter("tournament"))).await.text.contains("<svg"));
    club.answer(&letter("tournament"), "resign", "game-over").await.shows("Tournament", "cup");
    assert!(is_told(club, "gus", "has won it"));

    club.unread.clear();
    club.answer(&letter("ladder"), "resign", "game-over").await.shows("Result", "win hana");
    let ladder = club.get("/reversi/ladder").await.text;
    assert!(ladder.find("hana").unwrap() < ladder.find("gus").unwrap());

    club.unread.clear();
    club.reply(&letter("sealed"), "random").await;
    assert!(club.unread.iter().any(|letter| letter.fact("Event") == "turn"), "the first fleet is still placed");

    club.unread.clear();
    club.answer(&letter("german"), "Sf3", "receipt").await.shows("Last-Move", "Nf3");
    assert!(club.get("/chess/102").await.text.contains("hana played 3... Nf6 here"));
    assert!(club.server.store.read().await.unwrap().schedule("weekly").await.unwrap().is_some());
}
