//! Handles, passwords, addresses and leaving.

use chrono::TimeDelta;

use super::harness::{Letter, Mail, TestClub};
use crate::domain::player::Player;

const PASSWORD: &str = "Plum-Tree-71!";

async fn with_password() -> (TestClub, Letter) {
    let mut club = TestClub::new().await;
    club.sign_up("alice", PASSWORD).await;
    let (turn, _) = club.under_way("").await;
    (club, turn)
}

#[tokio::test]
async fn handles_come_from_addresses_and_never_clash_or_read_as_commands() {
    let mut club = TestClub::new().await;
    let expected = [
        ("Ann.Lee+x@a.test", "ann.lee"),
        ("ann.lee@b.test", "ann.lee-2"),
        ("help@a.test", "help-2"),
        ("12345@a.test", "player-2"),
    ];
    for (address, handle) in expected {
        club.mail(address, "ataxx challenge bot").await;
        club.unread.pop().unwrap().shows("Player", handle);
    }
    for handle in ["b2", "resign", "all", "bot3", "ataxx", "x", "roll"] {
        club.ask("carol", &format!("signup {handle} secret-word"), "refusal").await;
    }
}

#[tokio::test]
async fn a_password_works_from_any_address_and_the_answer_goes_to_its_owner() {
    let (mut club, _) = with_password().await;
    club.mail("cafe", &format!("Ataxx Move 101 ALICE {PASSWORD} a6")).await;
    club.take("alice", "receipt");
    club.take("bob", "turn");
    club.is_quiet();
}

#[tokio::test]
async fn a_password_is_never_repeated_relayed_or_kept_however_it_is_mistyped() {
    let (mut club, turn) = with_password().await;
    club.server.config.limits.refusals_per_sender_per_hour = 100;
    let lines = [
        "ataxx mvoe 101 alice PW a6",
        "atax move 101 alice PW a6",
        "ataxx move 101 alice PW",
        "ataxx move 101 PW alice a6",
        "ataxx move alice PW a6",
        "ataxx challenge alice PW bob",
        "ataxx challenge bob -as:alice:PW",
        "ataxx show alice PW",
        "change pasword alice PW other-word",
        "message alice PW",
        "set password PW",
        "resign alice PW",
        "vacation alice PW 5",
        "mesage alice PW bob",
        "PW",
        "ataxx resign alice PW.",
        "ataxx resign alcie PW",
        "ataxx seek alcie PW",
        "ataxx unseek alcie PW",
        "delete alcie PW",
        "broadcast alic PW",
        "message alcie PW bob",
        "delete alice, PW",
        "delete PW",
        "ataxx move PW a6",
        "ataxx resign PW",
        "alice PW",
        "alice PW a6",
    ];
    for line in lines.map(|line| line.replace("PW", PASSWORD)) {
        club.mail("alice", &line).await;
        club.reply(&turn, &line).await;
        for letter in club.unread.drain(..) {
            assert!(!letter.text.to_lowercase().contains("plum"), "{line}:\n{}", letter.text);
        }
        assert!(!club.remembers(PASSWORD), "{line}");
    }
}

#[tokio::test]
async fn guessing_locks_passwords_but_not_replies() {
    let (mut club, turn) = with_password().await;
    for guess in 0..10 {
        club.ask("mallory", &format!("ataxx resign 101 alice guess-{guess}"), "refusal").await;
    }
    let vacation = format!("vacation 1 -as=alice:{PASSWORD}");
    club.ask("alice", &vacation, "refusal").await.says("too many wrong passwords");
    club.answer(&turn, "a6", "receipt").await;
    club.wait(TimeDelta::hours(1)).await;
    club.ask("alice", &vacation, "info").await;
}

#[tokio::test]
async fn a_reset_needs_the_password_repeated_and_revokes_all_keys() {
    let (mut club, turn) = with_password().await;
    let confirm = club.ask("alice", "reset password Quince-Jam-38", "confirm").await;
    let again = club.answer(&confirm, "yes", "refusal").await;
    club.answer(&again, "Quince-Jam-38", "info").await;
    assert!(!club.remembers("Quince-Jam-38"));
    club.answer(&turn, "a6", "confirm").await;
    club.ask("alice", &format!("ataxx move 101 alice {PASSWORD} a6"), "refusal").await;
    club.ask("alice", "ataxx move 101 alice Quince-Jam-38 a6", "receipt").await;
}

#[tokio::test]
async fn a_forged_signup_cannot_set_a_players_password() {
    let mut club = TestClub::new().await;
    let early = club.ask("bob", "signup bob forgers-word", "confirm").await;
    club.under_way("").await;
    let confirm = club.answer(&early, "yes", "confirm").await;
    club.answer(&confirm, "yes", "refusal").await;
    club.ask("mallory", "ataxx resign 101 bob forgers-word", "refusal").await;
}

#[tokio::test]
async fn an_old_address_goes_once_the_new_one_confirms_and_its_keys_go_with_it() {
    let (mut club, turn) = with_password().await;
    club.ask("alice", &format!("change address alice {PASSWORD} new@example.test bob@example.test"), "info").await;
    let (new, taken) = (club.take("new", "confirm"), club.take("bob", "confirm"));
    club.answer(&taken, "yes", "refusal").await;
    club.answer(&new, "yes", "info").await.omits("alice@");
    club.answer(&turn, "a6", "refusal").await;
    club.send(Mail { from: "new".into(), ..turn.reply("a6") }).await;
    club.take("new", "confirm");
    club.is_quiet();
}

#[tokio::test]
async fn signing_off_resigns_and_erases() {
    let (mut club, turn) = with_password().await;
    club.answer(&turn, "set name Alice Liddell", "info").await;
    club.send(Mail { headers: "Auto-Submitted: auto-replied\r\n".into(), ..turn.reply("I am away") }).await;

    let confirm = club.answer(&turn, "signoff", "confirm").await;
    club.answer(&confirm, "yes", "info").await;
    club.take("bob", "game-over").shows("Result", "win bob");
    club.is_quiet();
    assert!(!club.remembers("alice@example.test") && !club.remembers("Liddell"));
    club.ask("bob", "ataxx show 101", "info").await.omits("alice");
    club.ask("bob", "ataxx standings", "info").await.omits("former");
}

#[tokio::test]
async fn signing_off_as_a_common_word_leaves_other_games_alone() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    let welcome = club.sign_up("your", "plum-tree").await;
    let confirm = club.answer(&welcome, "signoff", "confirm").await;
    club.answer(&confirm, "yes", "info").await;
    club.send(Mail { body: format!("a6\n\n{}", turn.text), ..turn.reply("") }).await;
    club.take("bob", "turn");
}

#[tokio::test]
async fn a_damaged_password_holds_up_no_other_mail() {
    let (mut club, turn) = with_password().await;
    let mut db = club.server.store.write().await.unwrap();
    let alice = db.player_called("alice").await.unwrap().unwrap();
    db.save_player(&Player { password: Some("damaged".into()), ..alice }).await.unwrap();
    db.commit().await.unwrap();
    club.ask("alice", "ataxx move 101 alice plum-tree a6", "refusal").await;
    club.answer(&turn, "a6", "receipt").await;
}

#[tokio::test]
async fn stop_asks_before_leaving_a_game_and_lasts_until_a_proved_command() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    let confirm = club.answer(&turn, "stop", "confirm").await;
    club.answer(&confirm, "yes", "info").await;
    let over = club.take("bob", "game-over");
    club.ask("alice", "games", "info").await;
    club.answer(&over, "rematch", "game-over").await.says("alice declined");
    club.is_quiet();
    club.answer(&turn, "games", "info").await;
    club.answer(&over, "rematch", "receipt").await;
    club.take("alice", "invitation");
}

#[tokio::test]
async fn multiple_holds_only_the_lines_without_proof() {
    let (mut club, _) = with_password().await;
    club.mail_with(
        "alice",
        "multiple",
        &format!("ataxx move 101 alice {PASSWORD} a6\nset style plain\nnonsense\nvacation 2"),
    )
    .await;
    let confirm = club.take("alice", "confirm").says("Command 3 was not carried out");
    club.take("bob", "turn");
    let done = club.answer(&confirm, "yes", "info").await.says("style: plain").says("paused");
    assert!(done.html.is_none());
}

#[tokio::test]
async fn a_password_in_a_scripts_mail_is_not_kept_though_the_mail_is_ignored() {
    let (mut club, _) = with_password().await;
    let (subject, headers) = (format!("broadcast alice {PASSWORD}"), "Auto-Submitted: auto-generated\r\n".into());
    club.send(Mail { from: "alice".into(), subject, headers, ..Mail::default() }).await;
    club.is_quiet();
    assert!(!club.remembers(PASSWORD));
}

#[tokio::test]
async fn a_handle_keeps_working_once_its_word_is_a_game_or_a_command() {
    for handle in ["chess", "queue", "go", "review"] {
        let mut club = TestClub::new().await;
        club.sign_up("alice", "plum-tree").await;
        let (turn, _) = club.under_way("").await;
        let mut db = club.server.store.write().await.unwrap();
        let alice = db.player_called("alice").await.unwrap().unwrap();
        db.save_player(&crate::domain::player::Player { handle: handle.into(), ..alice }).await.unwrap();
        db.commit().await.unwrap();

        for subject in
            ["ataxx move 101 ID plum-tree a6", "ataxx 101 ID plum-tree a6", "Re: Ataxx Board 101 ID plum-tree a6"]
        {
            club.copy().await.ask("alice", &subject.replace("ID", handle), "receipt").await.shows("Last-Move", "a6");
        }
        club.copy().await.ask("alice", &format!("ataxx resign 101 {handle} plum-tree"), "game-over").await;
        club.ask("alice", &format!("ataxx showas {handle} plum-tree"), "info").await.shows("Board", "ataxx 101");
        club.ask("alice", &format!("signup {handle} pear-tree"), "confirm").await;
        club.ask("bob", &format!("ataxx show {handle}"), "info").await.shows("Board", "ataxx 101");
        club.ask("bob", "ataxx move 101 queue g6", "confirm").await.says("queue g6");
        club.answer(&turn, "set style classic", "info").await;
        let classic = club.answer(&turn, "show", "info").await;
        club.answer(&classic, "a6", "receipt").await;
    }
}
