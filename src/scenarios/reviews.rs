//! `review`: who gets one and when, and how it looks.

use chrono::TimeDelta;

use super::harness::{Letter, TestClub};
use crate::{domain::limits, games};

const SCHOLARS_MATE: &str = "e5 Bc4 Nc6 Qh5 Nf6";

/// Chess from 1. e4, by these moves, to mate on f7. Returns Alice's last letter and Bob's.
async fn mated_after(club: &mut TestClub, moves: &str) -> (Letter, Letter) {
    let (_, mut letter) = club.invite("chess", "e4").await;
    for (typed, next) in moves.split(' ').zip(["alice", "bob"].repeat(9)) {
        club.answer(&letter, typed, "receipt").await;
        letter = club.take(next, "turn");
    }
    (club.answer(&letter, "Qxf7", "game-over").await, club.take("bob", "game-over"))
}

/// Handles a reply, and leaves the review undone.
async fn only_ask(club: &mut TestClub, letter: &Letter) {
    let raw = club.wire(letter.reply("review"));
    club.server.receive(&raw, raw.len()).await.unwrap();
    assert!(Box::pin(club.server.process()).await.unwrap());
}

async fn reopen(club: &mut TestClub) {
    let id = club.server.store.read().await.unwrap().board_numbered(games::find("ataxx").unwrap(), 101).await;
    let id = id.unwrap().unwrap();
    Box::pin(club.server.transact(async |club| club.reopen(id).await)).await.unwrap();
    club.work().await;
}

#[tokio::test]
async fn a_review_comes_by_mail_in_each_style_and_then_stands_beside_the_replay() {
    let mut club = TestClub::with_website().await;
    let (alice, bob) = mated_after(&mut club, SCHOLARS_MATE).await;
    let page = club.get("/chess/101").await.text;
    assert!(page.contains("Ask for a review") && !page.contains("Turning point"));

    club.reply(&bob.says("shows the turning points"), "review").await;
    let at = club.unread.iter().position(|letter| letter.has("Turning point")).unwrap();
    let review = club.unread.remove(at).says("you played 3... Nf6 here").says("answer to it was 4. Qxf7#");
    club.take("bob", "info").says("follows in a mail of its own");
    assert!(review.has("Your chances") && review.text.contains(" 50% |---") && review.text.is_ascii());
    assert!(review.raw.contains("chart.png") && review.raw.contains("board.png") && review.raw.len() < 60_000);
    assert_eq!(review.subject, alice.subject);
    let page = club.get("/chess/101").await.text;
    assert!(page.contains("bob played 3... Nf6 here") && page.contains("data-ply=\"5\""), "{page}");

    club.answer(&alice, "set style spoken", "info").await;
    let spoken = club.answer(&alice, "chess review 101", "info").await;
    spoken.says("bob played 3... Nf6 here").says("At move 4 they were 100%").omits("|");
    club.is_quiet();
    club.answer(&review, "rematch", "receipt").await;
}

#[tokio::test]
async fn the_chart_and_three_pictures_fit_in_one_small_mail() {
    let mut club = TestClub::new().await;
    let (alice, _) = mated_after(&mut club, &format!("{SCHOLARS_MATE} a3 a6")).await;
    club.reply(&alice, "review").await;
    let review = club.unread.into_iter().find(|letter| letter.has("3 turning points")).unwrap();
    let review = review.says("you played 4. a3 here").says("Better was 4. Qxf7#.").says("bob played 4... a6 here");
    assert!(review.raw.matches("image/png").count() == 4 && review.raw.len() < 60_000, "{}", review.raw.len());
}

#[tokio::test]
async fn while_the_game_goes_on_it_is_a_comment_or_is_refused() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    club.answer(&turn, "ataxx review 101", "refusal").await.says("only when it has been played and is over");
    club.answer(&turn, "review", "refusal").await.says("only when it has been played and is over");
    club.answer(&turn, "review\na6", "receipt").await.says("You played a6");
    club.take("bob", "turn").says("| review");
    club.is_quiet();
}

#[tokio::test]
async fn a_private_game_is_reviewed_only_for_its_players_and_one_with_secrets_for_nobody() {
    let mut club = TestClub::with_website().await;
    let (turn, _) = club.under_way("-private").await;
    let over = club.answer(&turn, "resign", "game-over").await;
    club.reply(&over, "review").await;
    let carol = club.sign_up("carol", "rowan-berry").await;
    club.answer(&carol, "ataxx review 101", "refusal").await.says("private").omits("chances");
    assert_eq!(club.get("/ataxx/101").await.status, 404);

    club.unread.clear();
    club.reply(&carol, "liarsdice challenge bot1").await;
    let letter = club.unread.pop().unwrap();
    club.unread.clear();
    let over = club.answer(&letter, "resign", "game-over").await.omits("review");
    club.answer(&over, "review", "refusal").await.says("has secrets");
}

#[tokio::test]
async fn it_survives_a_restart_and_is_sent_once_to_each_who_waits() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    let (alice, bob) = (club.answer(&turn, "resign", "game-over").await, club.take("bob", "game-over"));
    for letter in [&alice, &bob, &alice] {
        only_ask(&mut club, letter).await;
    }
    let mut club = club.restarted(TimeDelta::hours(1)).await;
    club.work().await;
    let mut readers: Vec<_> = club.unread.iter().filter(|letter| letter.has("chances,")).map(|it| &it.to).collect();
    readers.sort();
    assert_eq!(readers, [&alice.to, &bob.to]);
}

#[tokio::test]
async fn reopening_a_game_drops_its_review_whether_done_or_not() {
    let mut club = TestClub::with_website().await;
    let (turn, _) = club.under_way("").await;
    let over = club.answer(&turn, "resign", "game-over").await;
    only_ask(&mut club, &over).await;
    reopen(&mut club).await;
    assert!(!club.unread.iter().any(|letter| letter.has("chances")));

    for _ in 0..2 {
        club.reply(&over, "resign").await;
        assert!(club.get("/ataxx/101").await.text.contains("Ask for a review"));
        club.reply(&over, "review").await;
        assert!(club.get("/ataxx/101").await.text.contains("move by move"));
        reopen(&mut club).await;
        assert!(!club.get("/ataxx/101").await.text.contains("move by move"));
    }
}

#[tokio::test]
async fn a_player_gets_only_so_many_new_reviews_a_day() {
    let mut club = TestClub::new().await;
    let alice = club.sign_up("alice", "plum-tree").await;
    for number in (101..).take(limits::REVIEWS_PER_DAY as usize + 1) {
        let lines = format!("multiple\nconnect4 challenge bot1\nconnect4 move {number} 4\nconnect4 resign {number}");
        club.reply(&alice, &lines).await;
        club.unread.clear();
        club.reply(&alice, &format!("connect4 review {number}")).await;
    }
    club.take("alice", "refusal").says("5 games reviewed in a day");
    club.answer(&alice, "connect4 review 101", "info").await.says("Your chances");
    club.wait(TimeDelta::days(1)).await;
    club.reply(&alice, "connect4 review 106").await;
    assert!(club.unread.iter().any(|letter| letter.has("Your chances")));
}

#[cfg(unix)]
#[tokio::test]
async fn an_outside_engine_is_asked_and_the_bot_stands_in_when_it_fails() {
    use crate::engines::testing::{configured, fake_uci};

    let mut club = TestClub::new().await;
    // Its only move is legal only at the start.
    let section = fake_uci("fish", "echo 'info score cp 20 pv e2e4'; echo 'bestmove e2e4'") + "reviews = true";
    club.server.config.engines = configured(club.folder.path(), &section);
    club.server.seat_engines().await.unwrap();
    let (alice, _) = mated_after(&mut club, SCHOLARS_MATE).await;
    club.reply(&alice, "review").await;
    assert!(club.unread.iter().any(|letter| letter.has("The computer (fish) found") && letter.has("3... Nf6")));
}

#[tokio::test]
async fn it_can_be_asked_for_in_plain_words_and_talk_about_it_is_passed_on() {
    let mut club = TestClub::new().await;
    let (alice, _) = mated_after(&mut club, SCHOLARS_MATE).await;
    for typed in ["Can you analyse this game for me?", "review please", "Please review my game", "analysis"] {
        club.reply(&alice, typed).await;
        assert!(club.unread.drain(..).any(|letter| letter.has("Turning point")), "{typed}");
    }
    club.reply(&alice, "My analysis was wrong").await;
    assert!(club.unread.iter().any(|letter| letter.to.starts_with("bob") && letter.has("My analysis was wrong")));
}

#[tokio::test]
async fn a_set_opening_is_left_out_since_it_may_copy_a_game_that_goes_on() {
    for (own_move, answer) in [(None, "only when it has been played"), (Some("Qxf7"), "no clear mistake")] {
        let mut club = TestClub::new().await;
        let first = club.sign_up("alice", "plum-tree").await;
        let turn = club.answer(&first, "chess challenge bot1 -moves=e4,e5,Bc4,Nc6,Qh5,Nf6", "turn").await;
        let over = club.answer(&turn, own_move.unwrap_or("resign"), "game-over").await;
        club.reply(&over, "review").await;
        assert!(club.unread.iter().any(|letter| letter.has(answer)), "{own_move:?}");
    }
}

#[tokio::test]
async fn the_word_does_not_stop_a_move_in_the_subject() {
    let mut club = TestClub::new().await;
    let (turn, _) = club.under_way("").await;
    let mut mail = turn.reply("review");
    mail.subject = "ataxx move 101 a6".into();
    club.send(mail).await;
    club.take("bob", "turn").shows("Last-Move", "a6");
}
