//! Seeks, policies, watching, messages and the digest.

use chrono::TimeDelta;

use super::harness::TestClub;

#[tokio::test]
async fn only_seeks_with_the_same_options_meet() {
    let mut club = TestClub::new().await;
    let (alice, bob) = club.under_way("").await;
    club.answer(&alice, "atarigo seek -size=7 -clock=48h", "info").await;
    club.answer(&alice, "atarigo seek -size=7 -clock=48h", "info").await;
    club.answer(&bob, "atarigo seek", "info").await;
    club.answer(&bob, "atarigo -clock=2d seek -size=7", "receipt").await;
    club.take("alice", "turn").shows("Board", "atarigo 101");
    club.answer(&bob, "games", "info").await.says("waiting for an opponent at Atari Go");
    club.answer(&bob, "atarigo unseek", "info").await;
    club.answer(&bob, "games", "info").await.omits("waiting for an opponent");
    club.answer(&alice, "atarigo seek", "info").await;
    club.is_quiet();
}

#[tokio::test]
async fn a_challenge_that_settings_refuse_looks_like_a_decline() {
    for (refusing, relenting) in
        [("block alice", "unblock alice"), ("ataxx reject", "ataxx accept"), ("ataxx limit 1", "ataxx limit 2")]
    {
        let mut club = TestClub::new().await;
        let (alice, bob) = club.under_way("").await;
        club.answer(&bob, refusing, "info").await;
        club.answer(&alice, "ataxx challenge bob", "game-over").await.says("bob declined");
        club.is_quiet();
        club.answer(&bob, relenting, "info").await;
        club.answer(&alice, "ataxx challenge bob", "receipt").await;
        club.take("bob", "invitation").omits("alice@");
    }
}

#[tokio::test]
async fn watchers_get_moves_or_the_result_but_no_comments_and_no_say() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    for (watcher, how) in [("carol", "subscribe"), ("dave", "notify")] {
        let confirm = club.ask(watcher, &format!("ataxx {how} 101"), "confirm").await;
        club.answer(&confirm, "yes", "info").await;
    }
    club.answer(&turn, "a6\nbetween ourselves", "receipt").await;
    let (seen, turn) = (club.take("carol", "info").omits("ourselves"), club.take("bob", "turn"));
    club.answer(&seen, "g6", "refusal").await;
    club.is_quiet();
    club.reply(&turn, "resign").await;
    club.take("dave", "info").shows("Result", "win alice");
}

#[tokio::test]
async fn messages_reach_members_and_broadcasts_only_those_who_asked() {
    let mut club = TestClub::new().await;
    let (alice, bob) = club.under_way("").await;
    let carol = club.sign_up("carol", "rowan-berry").await;
    club.answer(&carol, "set broadcasts on", "info").await;
    club.answer(&carol, "message bob\nHello there", "info").await;
    let message = club.take("bob", "chat").says("Hello there").omits("carol@");
    club.answer(&message, "message carol\nHello yourself", "info").await;
    club.take("carol", "chat").says("Hello yourself");
    club.answer(&bob, "block carol", "info").await;
    club.answer(&carol, "message bob\nAgain", "info").await;
    club.answer(&alice, "message stranger@example.test\nBuy now", "refusal").await;
    club.mail_with("alice", "broadcast", "Anyone for Hex?").await;
    let confirm = club.take("alice", "confirm");
    club.answer(&confirm, "yes", "info").await.says("1 player");
    club.take("carol", "chat").says("Anyone for Hex?");
    club.is_quiet();
}

#[tokio::test]
async fn a_digest_replaces_turn_mails_and_each_board_can_be_answered_from_it() {
    let mut club = TestClub::new().await;
    let (turn, bob) = club.under_way("").await;
    club.answer(&bob, "set digest daily\nset receipts off", "info").await;
    let go = club.answer(&turn, "atarigo challenge bob -clock=3d", "receipt").await;
    let invitation = club.take("bob", "invitation");
    club.answer(&invitation, "accept", "receipt").await;
    club.unread.clear();
    club.answer(&turn, "a6", "receipt").await;
    club.answer(&go, "c3", "receipt").await;
    club.is_quiet();

    club.wait(TimeDelta::hours(23)).await;
    let digest = club.take("bob", "info").shows("Board", "");
    assert!(digest.text.find("atarigo #101").unwrap() < digest.text.find("ataxx #101").unwrap());
    club.reply(&digest, "ataxx 101 g6\natarigo 101 c4").await;
    let turn = club.unread.iter().find(|letter| letter.fact("Board") == "ataxx 101").unwrap().clone();
    assert_eq!(club.unread.drain(..).filter(|letter| letter.fact("Event") == "turn").count(), 2);
    club.answer(&turn, "a5", "receipt").await;
    club.answer(&digest, "ataxx 101 g5", "refusal").await.says("has changed");
}

#[tokio::test]
async fn unknown_names_are_refused_with_the_nearest_match() {
    let mut club = TestClub::new().await;
    club.under_way("").await;
    let cases = [
        ("atax challenge bob", "\"ataxx\""),
        ("senet challenge bob", "\"senet\""),
        ("ataxx chalenge bob", "ataxx challenge"),
        ("ataxx challenge bbo", "\"bob\""),
        ("go challenge bob -sise=9", "-size"),
        ("go challenge bob -size=99", "from 5 to 19"),
        ("go challenge bob -clock=1s", "from 1m"),
        ("ataxx challenge bob bot", "for 2 players"),
        ("ataxx show 999", "board 999"),
        ("help atax", "help ataxx"),
        ("hlep", "\"help\""),
        ("set stlye plain", "set style"),
    ];
    for (subject, words) in cases {
        club.ask("alice", subject, "refusal").await.says(words);
    }
    club.is_quiet();
}
