//! A game with hidden hands and sealed moves, played by mail by Alice, Bob and Carol while Dave watches.

use super::harness::{Letter, TestClub, address};
use crate::{games::testing::start, rules::Action};

const PEOPLE: [&str; 4] = ["alice", "bob", "carol", "dave"];

/// Starts a game with two given cards for each player. Returns their turn mails, which also stay unread.
async fn dealt(club: &mut TestClub, deal: &str) -> [Letter; 3] {
    let confirm = club.ask("alice", "sealedcards challenge bob@example.test carol@example.test", "confirm").await;
    club.answer(&confirm, "yes", "receipt").await;
    let (bob, carol) = (club.take("bob", "invitation"), club.take("carol", "invitation"));
    club.reply(&bob, "accept").await;
    let confirm = club.ask("dave", "sealedcards subscribe 101", "confirm").await;
    club.answer(&confirm, "yes", "info").await;
    club.unread.clear();
    let mut game = start("sealedcards -players=3");
    game.apply(Action::Chance(deal.into())).unwrap();
    club.store_past(game).await;
    club.reply(&carol, "accept").await;
    ["alice", "bob", "carol"].map(|name| latest(club, name).shows("Event", "turn"))
}

fn latest(club: &TestClub, name: &str) -> Letter {
    club.unread.iter().rfind(|letter| letter.to == address(name)).unwrap().clone()
}

/// Everyone asks for all that can be asked.
async fn pry(club: &mut TestClub) {
    for name in PEOPLE {
        club.mail(name, "sealedcards show 101").await;
        let shown = latest(club, name).shows("Event", "info");
        for command in ["show #4", "moves", "export", "preview 5", "games"] {
            club.reply(&shown, command).await;
        }
    }
}

/// Takes all that each person was sent: headers, text, HTML, pictures and records.
fn all_sent(club: &mut TestClub) -> [String; 4] {
    let letters = std::mem::take(&mut club.unread);
    let whole = |letter: &Letter| {
        let facts: Vec<_> = letter.raw.lines().filter(|line| line.starts_with("X-Turnpost-")).collect();
        format!("{facts:?} {} {} {:?} {:?}", letter.subject, letter.text, letter.html, letter.files)
    };
    PEOPLE.map(|name| letters.iter().filter(|letter| letter.to == address(name)).map(whole).collect())
}

/// Bob plays a 5, and then seals his other card. Returns what was sent before the end, and the record after it.
async fn game_in_which_bob_holds(card: &str) -> ([String; 4], String) {
    let mut club = TestClub::new().await;
    let [alice, bob, carol] = dealt(&mut club, &format!("1 2 5 {card} 11 12")).await;
    for (turn, card) in [(&bob, "5"), (&alice, "1"), (&carol, "11")] {
        club.reply(turn, card).await;
    }
    latest(&club, "dave").shows("Plies", "3");
    let [alice, bob, carol] = ["alice", "bob", "carol"].map(|name| latest(&club, name).shows("Event", "turn"));
    club.reply(&carol, "12").await;
    club.reply(&bob, card).await;
    pry(&mut club).await;
    assert!(latest(&club, "dave").fact("Result").is_empty());
    let sent = all_sent(&mut club);
    club.answer(&alice, "2", "game-over").await.shows("Result", "win carol");
    let over = club.take("dave", "info");
    let record = club.answer(&over, "export", "info").await.files.pop().unwrap().1;
    (sent, String::from_utf8(record).unwrap())
}

#[tokio::test]
async fn no_letter_depends_on_another_players_secret_until_the_end() {
    let (one, one_record) = Box::pin(game_in_which_bob_holds("6")).await;
    let (other, other_record) = Box::pin(game_in_which_bob_holds("7")).await;
    for ((name, one), other) in PEOPLE.into_iter().zip(one).zip(other) {
        assert!(one.contains("sealedcards-101."), "{name} got no record");
        assert_eq!(one == other, name != "bob", "{name}");
    }
    assert_ne!(one_record, other_record);
}

#[tokio::test]
async fn no_public_page_depends_on_a_secret() {
    let mut seen = Vec::new();
    for card in ["6", "7"] {
        let mut club = TestClub::with_website().await;
        let [_, bob, _] = Box::pin(dealt(&mut club, &format!("1 2 5 {card} 11 12"))).await;
        club.reply(&bob, card).await;
        let mut pages = vec![club.get("/api/sealedcards/101").await];
        for ending in ["", "?turned=true", "?ply=0&turned=true", "/record", "/board.png?turned=true"] {
            pages.push(club.get(&format!("/sealedcards/101{ending}")).await);
        }
        assert!(pages.iter().all(|page| page.status == 200), "{pages:?}");
        assert_eq!(pages[0].json()["moves"], serde_json::json!([null]));
        seen.push(Vec::from_iter(pages.into_iter().map(|page| page.text)));
    }
    assert_eq!(seen[0], seen[1]);
}

#[tokio::test]
async fn each_sealed_mover_is_told_of_their_own_move_and_their_own_deadline() {
    let mut club = TestClub::new().await;
    let [alice, bob, carol] = dealt(&mut club, "1 2 5 6 11 12").await;
    club.unread.clear();
    let [alice, bob] = [("alice", alice), ("bob", bob)]
        .map(|(name, turn)| turn.shows("To-Move", name).says("It is your move.").says("Please move by"));
    club.ask("bob", "games", "info").await.says("your move by");
    club.answer(&bob, "moves", "info").await.says("You have 2 legal moves: 5, 6.");

    let receipt = club.answer(&carol, "11", "receipt").await.says("due from alice and bob").omits("your move.");
    club.answer(&receipt, "moves", "refusal").await.says("only a player who is to move");
    club.ask("carol", "games", "info").await.says("alice and bob to move");
    club.answer(&alice, "1", "receipt").await;
    club.answer(&alice, "2", "refusal").await.says("your move is sealed").says("waiting for bob");
    club.is_quiet();
}

#[tokio::test]
async fn moves_in_the_post_survive_a_resignation_but_not_the_end_of_their_round() {
    let mut club = TestClub::new().await;
    let [alice, bob, carol] = dealt(&mut club, "1 2 5 6 11 13").await;
    club.reply(&alice, "resign").await;
    club.unread.clear();
    club.answer(&carol, "13", "turn").await.shows("Plies", "1");
    club.take("bob", "turn");
    club.answer(&bob, "5", "refusal").await.says("The board has changed");
}
