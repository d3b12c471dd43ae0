//! Writes the test data of the current release.

use std::{fs, path::Path};

use super::{facts_of, releases};
use crate::{
    club::Guests,
    domain::{
        key::Key,
        schedule::{Interval, Schedule},
    },
    games,
    rules::Kind,
    scenarios::harness::{Letter, TestClub},
};

fn keep(folder: &Path, name: &str, letter: &Letter) {
    fs::write(folder.join(name).with_extension("eml"), &letter.raw).unwrap();
}

/// Replies, and gives the last letter that comes of it for `reader`.
async fn last_after(club: &mut TestClub, letter: &Letter, typed: &str, reader: &str) -> Letter {
    club.unread.clear();
    club.reply(letter, typed).await;
    let last = club.unread.iter().rfind(|letter| letter.to.starts_with(reader));
    let last = last.unwrap_or_else(|| panic!("{reader} heard nothing after {typed:?}")).clone();
    assert_ne!(last.fact("Event"), "refusal", "{}", last.text);
    last
}

#[tokio::test]
#[ignore = "writes the test data of a release"]
async fn freeze() {
    let folder = releases().join(env!("CARGO_PKG_VERSION"));
    fs::create_dir_all(releases()).unwrap();
    fs::create_dir(&folder).expect("a release is frozen once");
    let keep = |name: &str, letter: &Letter| keep(&folder, name, letter);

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
        boards.push(Box::pin(begin_against_bots(&mut club, &alice, kind)).await);
    }
    let counted = "c1 d1 c2 d2 c3 d3 c4 d4 c5 d5 b3 a3 b2 e2 b4 e4 pass pass alive:a3 dead:a3 accept accept";
    for (game, moves) in [("gomoku", "h8 h9 resign"), ("go -size=5", counted), ("reversi", "f5 f6 draw")] {
        club.unread.clear();
        let mut letter = club.answer(&alice, &format!("{game} challenge bob"), "receipt").await;
        for (typed, next) in moves.split(' ').zip(["bob", "alice"].into_iter().cycle()) {
            letter = last_after(&mut club, &letter, typed, next).await;
        }
        boards.push(letter.fact("Board").to_owned());
        keep("offer", &letter);
    }
    club.unread.clear();
    let receipt = club.answer(&alice, "ataxx challenge dave@example.test", "receipt").await;
    club.take("dave", "invitation");
    club.reply(&receipt, "b6").await;
    keep("invitation", &club.take("dave", "turn"));
    club.unread.clear();
    keep("held", &club.ask("bob", "set timezone Asia/Tokyo", "confirm").await);

    Box::pin(use_later_features(&mut club, &folder)).await;

    club.unread.clear();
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

/// Alice makes two moves. Gives the board's name.
async fn begin_against_bots(club: &mut TestClub, alice: &Letter, kind: &Kind) -> String {
    let bots = vec!["bot1"; kind.about.sides.start() - 1].join(" ");
    let mut letter = last_after(club, alice, &format!("{} challenge {bots}", kind.about.name), "alice").await;
    for _ in 0..2 {
        let mut db = club.server.store.read().await.unwrap();
        let id = db.letter_keyed(&[Key::parse(letter.key()).unwrap()]).await.unwrap().unwrap().board_id.unwrap();
        let board = db.board(id).await.unwrap();
        drop(db);
        // Fleets are too many to list.
        let typed = board.observe(board.movers()[0]).legal_moves().into_iter().next().unwrap_or("random".into());
        letter = last_after(club, &letter, &typed, "alice").await;
    }
    letter.fact("Board").into()
}

async fn use_later_features(club: &mut TestClub, folder: &Path) {
    club.open_website();
    let mut keys = Vec::new();
    for name in ["gus", "hana"] {
        let first = club.ask(name, "games", "info").await;
        let key = last_after(club, &first, "set style plain", name).await;
        keys.push(last_after(club, &key, "reversi ladder join", name).await);
    }
    let [gus, hana] = &keys[..] else { unreachable!() };

    let mut letter = last_after(club, gus, "chess challenge hana", "gus").await;
    for (typed, next) in "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7".split(' ').zip(["hana", "gus"].into_iter().cycle()) {
        letter = last_after(club, &letter, typed, next).await;
    }
    last_after(club, &letter, "review", "hana").await;

    last_after(club, gus, "connect4 tournament cup -format=swiss", "gus").await;
    for (key, name) in [(gus, "gus"), (hana, "hana")] {
        last_after(club, key, "tournament cup join", name).await;
    }
    last_after(club, gus, "tournament cup start", "gus").await;
    let turn = club.unread.iter().find(|letter| letter.fact("Event") == "turn").unwrap().clone();
    keep(folder, "tournament", &turn);

    last_after(club, hana, "reversi ladder challenge gus", "hana").await;
    let turn = club.take("hana", "turn");
    keep(folder, "ladder", &last_after(club, &turn, "f5", "gus").await);

    let invitation = last_after(club, gus, "seabattle challenge hana", "hana").await;
    let turn = last_after(club, &invitation, "accept", "hana").await;
    keep(folder, "sealed", &club.take("gus", "turn"));
    last_after(club, &turn, "random", "hana").await;

    last_after(club, hana, "set language de", "hana").await;
    let receipt = last_after(club, hana, "chess challenge gus", "hana").await;
    let turn = last_after(club, &receipt, "e4", "gus").await;
    keep(folder, "german", &last_after(club, &turn, "e5", "hana").await);

    let (now, kind, every) = (club.server.now(), games::find("hex").unwrap(), Interval::Days(7));
    let mut schedule =
        Schedule { name: "weekly".into(), kind, options: Vec::new(), every, anchor: now, edition: 0, due: now };
    let guests = Guests { who: &[], greeting: None };
    club.server.transact(async |club| club.add_schedule(&mut schedule, guests).await).await.unwrap();
    club.work().await;
}
