//! What each release stored and sent still works. `freeze` adds the current one to `tests/data/releases/`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::harness::{Letter, TestClub};
use crate::{domain::key::Key, games, rules::Viewer};

/// What `show` must keep saying about each board.
const FACTS: [&str; 5] = ["Board", "Plies", "Last-Move", "To-Move", "Result"];

fn releases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/releases")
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
        let letter = |name: &str| Letter::parse(&fs::read(folder.join(name).with_extension("eml")).unwrap());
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
    }
}

#[tokio::test]
#[ignore = "writes the test data of a release"]
async fn freeze() {
    let folder = releases().join(env!("CARGO_PKG_VERSION"));
    fs::create_dir_all(releases()).unwrap();
    fs::create_dir(&folder).expect("a release is frozen once");
    let keep = |name: &str, letter: &Letter| fs::write(folder.join(name).with_extension("eml"), &letter.raw).unwrap();

    let mut club = TestClub::new().await;
    let alice = club.sign_up("alice", "plum-tree").await;
    club.answer(&alice, "set style plain", "info").await;
    let carol = club.sign_up("carol", "rowan-berry").await;
    let (turn, bob) = club.under_way("-clock=10d+1d").await;
    keep("turn", &turn);
    club.reply(&bob, "set style plain\nif a6 then g6").await;
    club.reply(&carol, "set style plain\nataxx subscribe 101\nhex seek\nvacation 3\nblock bob").await;

    let mut boards = Vec::new();
    for kind in games::all() {
        let bots = vec!["bot1"; kind.about.sides.start() - 1].join(" ");
        club.unread.clear();
        club.reply(&alice, &format!("{} challenge {bots}", kind.about.name)).await;
        let mut letter = club.take("alice", "turn");
        for _ in 0..2 {
            let mut db = club.server.store.read().await.unwrap();
            let id = db.letter_keyed(&[Key::parse(letter.key()).unwrap()]).await.unwrap().unwrap().board_id.unwrap();
            let moves = db.board(id).await.unwrap().observe(Viewer::Public).legal_moves();
            drop(db);
            letter = club.answer(&letter, &moves[0], "turn").await;
        }
        boards.push(letter.fact("Board").to_owned());
    }
    let counted = "c1 d1 c2 d2 c3 d3 c4 d4 c5 d5 b3 a3 b2 e2 b4 e4 pass pass alive:a3 dead:a3 accept accept";
    for (game, moves) in [("gomoku", "h8 h9 resign"), ("go -size=5", counted), ("reversi", "f5 f6 draw")] {
        let mut letter = club.answer(&alice, &format!("{game} challenge bob"), "receipt").await;
        for (typed, next) in moves.split(' ').zip(["bob", "alice"].into_iter().cycle()) {
            club.unread.clear();
            club.reply(&letter, typed).await;
            letter = club.unread.drain(..).rfind(|letter| letter.to.starts_with(next)).unwrap();
        }
        boards.push(letter.fact("Board").to_owned());
        keep("offer", &letter);
    }
    let receipt = club.answer(&alice, "ataxx challenge dave@example.test", "receipt").await;
    club.take("dave", "invitation");
    club.reply(&receipt, "b6").await;
    keep("invitation", &club.take("dave", "turn"));
    club.unread.clear();
    keep("held", &club.ask("bob", "set timezone Asia/Tokyo", "confirm").await);

    let mut rows = String::new();
    for board in boards {
        rows += &(facts_of(&mut club, &board).await + "\n");
    }
    fs::write(folder.join("boards.tsv"), rows).unwrap();

    club.arrive("erin", "ataxx show 101").await;
    while club.server.process().await.unwrap() {}
    club.arrive("frank", "list").await;
    club.server.store.backup(&folder.join("turnpost.db")).await.unwrap();
}
