//! Sea Battle's clocks and Kriegspiel's umpire, by mail.

use chrono::TimeDelta;

use super::harness::{Letter, TestClub};

const FLEET: &str = "a1-a5,c1-f1,c3-c5,e7-g7,j9-j10";

/// Returns Alice's and Bob's turn mails.
async fn both_to_place(club: &mut TestClub) -> [Letter; 2] {
    let (_, invitation) = club.invite("seabattle -clock=8d", "yes").await;
    let bob = club.answer(&invitation, "accept", "turn").await;
    [club.take("alice", "turn"), bob]
}

#[tokio::test]
async fn each_sealed_mover_is_reminded_and_loses_on_their_own_clock() {
    let mut club = TestClub::new().await;
    let [alice, _] = both_to_place(&mut club).await;
    club.wait(TimeDelta::days(4)).await;
    for name in ["alice", "bob"] {
        club.take(name, "reminder").shows("To-Move", name);
    }
    club.answer(&alice, "random", "receipt").await.omits("played random");
    club.wait(TimeDelta::days(3)).await;
    club.take("bob", "reminder");
    club.is_quiet();
    club.wait(TimeDelta::days(1)).await;
    club.take("bob", "game-over").shows("Result", "win alice").says("ran out of time");
}

#[tokio::test]
async fn a_vacation_stops_only_its_own_clock_and_two_flags_together_cancel() {
    for (is_away, result) in [(true, "win alice"), (false, "cancelled")] {
        let mut club = TestClub::new().await;
        let [alice, _] = both_to_place(&mut club).await;
        if is_away {
            club.answer(&alice, "vacation 14", "info").await;
        }
        club.wait(TimeDelta::days(7)).await;
        club.unread.clear();
        club.wait(TimeDelta::days(1)).await;
        club.take("bob", "game-over").shows("Result", result);
    }
}

#[tokio::test]
async fn a_fleet_is_never_passed_on_as_a_comment() {
    let lines = FLEET.replace(',', "\n");
    let slips = [
        format!("{FLEET}."),
        format!("{FLEET} good luck"),
        format!("My fleet: {FLEET}"),
        format!("My ships are {}", FLEET.replace(',', ", ")),
        FLEET.replace("j9-", "j9_"),
        lines.replace("j9-j10", "j9-j11"),
        lines.replace("a1-a5", "Big one a1-a5"),
        lines,
    ];
    let mut relayed = Vec::new();
    let mut club = TestClub::new().await;
    let [alice, _] = both_to_place(&mut club).await;
    for typed in slips {
        club.reply(&alice, &typed).await;
        let is_relayed = |letter: &Letter| letter.to.starts_with("bob") && (letter.has("e7-g7") || letter.has("Big"));
        relayed.extend(std::mem::take(&mut club.unread).iter().any(is_relayed).then_some(typed));
    }
    assert_eq!(relayed, [""; 0]);
}

#[tokio::test]
async fn a_failed_try_costs_nothing_and_only_its_proved_sender_learns_of_it() {
    let mut club = TestClub::new().await;
    club.server.config.limits.refusals_per_sender_per_hour = 3;
    let (_, invitation) = club.invite("kriegspiel", "e4").await;
    club.answer(&invitation, "e5", "receipt").await;
    let turn = club.take("alice", "turn").omits("e7e5");
    club.ask("alice", "kriegspiel move 101 e4e5", "confirm").await.omits("umpire says");
    for _ in 0..5 {
        club.answer(&turn, "e4e5", "refusal").await.says("The umpire says no to");
    }
    club.is_quiet();
    club.answer(&turn, "e4e5/d1h5/a2a3\nI hope that Qh5 works.", "receipt")
        .await
        .shows("Last-Move", "d1h5")
        .says("is kept back");
    club.take("bob", "turn").omits("d1h5").omits("e4e5").omits("Qh5");
}

#[tokio::test]
async fn a_fleet_may_have_a_line_for_each_ship() {
    let mut club = TestClub::new().await;
    let (_, invitation) = club.invite("seabattle", "random").await;
    let fleet = "carrier A1 to A5\nbattleship C1 to F1\ncruiser C3 to C5\nsubmarine E7 to G7\ndestroyer J9 to J10";
    club.answer(&invitation, &fleet.replace("J9", "I9"), "refusal").await.says("i9-j10").omits("just one move");
    club.reply(&invitation, fleet).await;
    club.take("alice", "turn").shows("Plies", "2");
}

#[tokio::test]
async fn a_bid_that_was_asked_about_is_not_passed_on() {
    let mut club = TestClub::new().await;
    club.mail_with("alice", "goofspiel challenge bob@example.test", "I will open with my queen").await;
    let confirm = club.take("alice", "confirm");
    club.reply(&confirm, "yes").await;
    let invitation = club.take("bob", "invitation").omits("my queen");
    let turn = club.answer(&invitation, "accept", "turn").await;
    let question = club.answer(&turn, "I bid 5", "confirm").await;
    club.answer(&question, "yes", "receipt").await;
    assert!(!club.unread.iter().any(|letter| letter.to.starts_with("alice") && letter.has("I bid 5")));
}

#[tokio::test]
async fn a_bid_in_the_players_own_language_is_not_passed_on() {
    for (code, bid, chatter) in [("de", "ich biete fünf", "viel Erfolg"), ("ja", "エースを出します", "がんばって")]
    {
        let mut club = TestClub::new().await;
        let (_, invitation) = club.invite("goofspiel", "yes").await;
        let turn = club.answer(&invitation, "accept", "turn").await;
        club.answer(&turn, &format!("set language {code}"), "info").await;
        club.reply(&turn, bid).await;
        club.reply(&turn, chatter).await;
        let heard = |words| club.unread.iter().any(|letter| letter.to.starts_with("alice") && letter.has(words));
        assert!(!heard(bid) && heard(chatter), "{code}");
    }
}
