//! The habits of backgammon players: rolls, the cube and resigning a game.

use super::harness::{Letter, TestClub};

async fn first_turn_of_backgammon(options: &str) -> (TestClub, Letter) {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", &format!("backgammon challenge bob@example.test {options}"), "confirm").await;
    club.reply(&confirm, "yes").await;
    let invitation = club.take("bob", "invitation");
    club.reply(&invitation, "accept").await;
    let turn = club.unread.drain(..).find(|letter| letter.has("You rolled")).unwrap();
    (club, turn)
}

fn roll_in(turn: &Letter) -> (u8, u8) {
    let mut rolls = (1..=6).flat_map(|high| (1..=high).map(move |low| (high, low)));
    rolls.find(|(high, low)| turn.has(&format!("You rolled {high}-{low}"))).unwrap()
}

/// A play from the midpoint or the six point, which is legal in the first turns of these games.
fn play(turn: &Letter) -> String {
    let (high, low) = roll_in(turn);
    let step = |die| if die == 1 { "6/5".into() } else { format!("13/{}", 13 - die) };
    if high == low { format!("{}(4)", step(high)) } else { format!("{} {}", step(high), step(low)) }
}

/// Replies, and takes the one turn mail that follows.
async fn next_turn(club: &mut TestClub, letter: &Letter, typed: &str) -> Letter {
    club.reply(letter, typed).await;
    let mut letters: Vec<_> = club.unread.drain(..).filter(|letter| letter.fact("Event") != "receipt").collect();
    assert_eq!(letters.len(), 1, "{letters:?}");
    letters.remove(0).shows("Event", "turn")
}

#[tokio::test]
async fn a_backgammon_play_may_follow_its_roll() {
    for dash in ["-", ""] {
        let (mut club, turn) = first_turn_of_backgammon("").await;
        let (high, low) = roll_in(&turn);
        let play = format!("13/{} 8/{}", 13 - high, 8 - low);
        club.answer(&turn, &format!("6{dash}6: {play}"), "refusal").await.says("not 6-6");
        club.answer(&turn, &format!("{high}{dash}{low}: {play}"), "receipt").await.shows("Plies", "1");
    }
}

#[tokio::test]
async fn a_queued_roll_saves_a_mail() {
    let (mut club, first) = first_turn_of_backgammon("-match=5").await;
    club.reply(&first, &format!("{}\nqueue roll", play(&first))).await;
    let asked = club.unread.drain(..).find(|letter| letter.fact("Event") == "turn").unwrap();
    let second = club.answer(&asked, "roll", "turn").await;
    club.reply(&second, &play(&second)).await;
    let next = club.unread.drain(..).find(|letter| letter.to == first.to).unwrap();
    next.shows("Event", "turn").shows("Last-Move", "roll").says("You rolled");
}

#[tokio::test]
async fn one_game_of_a_match_can_be_resigned() {
    let (mut club, turn) = first_turn_of_backgammon("-match=5").await;
    club.answer(&turn, "resign gammon", "receipt").await.shows("Last-Move", "resign gammon");
    let offer = club.unread.remove(0).says("resign this game for 2 points");
    club.reply(&offer, "accept").await;
    club.unread.remove(0).says("2 of 5").shows("Last-Move", "accept");
}

#[tokio::test]
async fn with_autoroll_a_turn_is_one_mail_and_doubling_is_still_possible() {
    let (mut club, first) = first_turn_of_backgammon("-match=5").await;
    club.answer(&first, "set autoroll on", "info").await.says("autoroll: on");
    let asked = next_turn(&mut club, &first, &play(&first)).await.says("Say roll");
    // Whoever is already being asked is not overtaken.
    club.answer(&asked, "set autoroll on", "info").await;
    club.reply(&first, "chat\nGood luck").await;
    club.unread.drain(..).for_each(|letter| _ = letter.shows("Plies", "1"));
    let second = next_turn(&mut club, &asked, "roll").await;

    let third = next_turn(&mut club, &second, &format!("{}\nqueue double", play(&second))).await.says("You rolled");
    assert_eq!(third.to, first.to);
    next_turn(&mut club, &third, &play(&third)).await.says("You are doubled");
}

#[tokio::test]
async fn an_automatic_roll_brings_no_unwanted_receipt() {
    let (mut club, first) = first_turn_of_backgammon("-match=5").await;
    club.answer(&first, "set autoroll on", "info").await;
    let asked = next_turn(&mut club, &first, &play(&first)).await;
    club.answer(&asked, "set receipts off", "info").await;
    let second = next_turn(&mut club, &asked, "roll").await;
    club.reply(&second, &play(&second)).await;
    club.take(&first.to, "turn").says("You rolled");
    club.is_quiet();
}

#[tokio::test]
async fn the_computer_holds_out_for_a_gammon() {
    let mut club = TestClub::new().await;
    let confirm = club.ask("alice", "backgammon challenge bot1 -match=5", "confirm").await;
    club.reply(&confirm, "yes").await;
    let turn = club.unread.drain(..).next_back().unwrap();
    club.reply(&turn, "resign single").await;
    let turn = club.unread.drain(..).next_back().unwrap().shows("Last-Move", "decline").shows("To-Move", "alice");
    club.reply(&turn, "resign gammon").await;
    club.unread.pop().unwrap().says("2 of 5").says("by resignation");
}

#[tokio::test]
async fn no_advice_or_question_loses_a_match_for_someone_who_meant_one_game() {
    let (mut club, turn) = first_turn_of_backgammon("-match=5").await;
    for typed in ["I resign this game", "I give up", "resing"] {
        let question = club.answer(&turn, typed, "refusal").await.says("resign single").says("resign match");
        club.answer(&question, "yes", "refusal").await.shows("Result", "");
    }
    club.is_quiet();
    club.answer(&turn, "I suppose I had better resign", "receipt").await.says("resign single");
}

#[tokio::test]
async fn autoroll_can_be_asked_for_in_words() {
    let (mut club, first) = first_turn_of_backgammon("-match=5").await;
    let asked = next_turn(&mut club, &first, &play(&first)).await;
    club.answer(&asked, "autoroll on", "confirm").await.says("set autoroll on");
    let question = club.answer(&asked, "roll automatically please", "confirm").await;
    club.answer(&question, "yes", "info").await.says("autoroll: on");
    club.is_quiet();
}
