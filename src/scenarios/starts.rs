//! Set openings and positions, what is rated, and the habits of postal players.

use chrono::TimeDelta;

use super::harness::{Letter, TestClub};

/// The answer to a challenge of Bob by Alice.
async fn challenge(game: &str, options: &str, event: &str) -> (TestClub, Letter) {
    let mut club = TestClub::new().await;
    let letter = club.ask("alice", &format!("{game} challenge bob@example.test {options}"), event).await;
    (club, letter)
}

#[tokio::test]
async fn a_set_opening_is_played_on_and_kept_for_the_rematch() {
    let (mut club, confirm) = challenge("chess", "-moves=1.e4,e7e5,2.f4,exf4", "confirm").await;
    club.answer(&confirm, "3. Nf3", "receipt").await;
    let invitation = club.take("bob", "invitation").shows("Plies", "5").says("-moves=e4,e5,f4,exf4").says("unrated");
    club.reply(&invitation, "accept").await;
    club.unread.clear();
    club.answer(&invitation, "undo", "refusal").await;
    let over = club.answer(&invitation, "resign", "game-over").await.shows("Result", "win alice").omits("1500");
    club.unread.clear();
    club.reply(&over, "rematch").await;
    club.take("alice", "invitation").shows("Plies", "4").shows("Last-Move", "exf4");
}

#[tokio::test]
async fn a_start_that_makes_no_game_is_refused_with_the_reason() {
    for (game, options, why) in [
        ("chess", "-moves=e4,e4", "Move 2 of"),
        ("chess", "-moves=e4,", "no spaces"),
        ("chess", "-moves=f3,e5,g4,Qh4", "would be over"),
        ("go", "-moves=pass,pass", "would be over"),
        ("backgammon", "-moves=8/5", "has chance"),
        ("chess", "-fen=8/8/8/8/8/8/8/8 w - - 0 1", "legal position"),
        ("chess", "-960 -fen=4k3/8/8/8/8/8/4P3/4K3 w", "keep one"),
        ("chess", "-clock=0/50d", "not a clock"),
    ] {
        challenge(game, options, "refusal").await.1.says(why);
    }
}

#[tokio::test]
async fn only_a_fair_start_is_rated() {
    for (game, options, is_rated) in [
        ("ataxx", "-layout=random", true),
        ("ataxx", "-unrated", false),
        ("ataxx", "-layout=xx4o/7/7/7/7/7/o5x", false),
        ("ataxx", "-layout=x5o/--5/7/7/7/7/o5x", false),
        ("chess", "-960", true),
        ("go", "-size=9x9 -komi=6.5", true),
        ("go", "-small -komi=50", false),
        ("go", "-small -handicap=2", false),
    ] {
        let (_, confirm) = challenge(game, options, "confirm").await;
        assert_eq!(!confirm.has("unrated"), is_rated, "{game} {options}");
    }
}

#[tokio::test]
async fn a_pasted_fen_keeps_its_side_to_move_and_its_move_numbers() {
    let (mut club, confirm) =
        challenge("chess", "-FEN=\"r3k3/8/8/8/8/8/4P3/4K3 b q - 3 40\" -private", "confirm").await;
    club.reply(&confirm.says("unrated"), "yes").await;
    let invitation = club.take("bob", "invitation").shows("To-Move", "bob");
    club.unread.clear();
    club.answer(&invitation, "40. O-O-O", "receipt").await;
    let turn = club.take("alice", "turn");
    let receipt = club.answer(&turn, "40... O-O-O 41. e4", "receipt").await.shows("Last-Move", "e4");
    let export = club.answer(&receipt, "export", "info").await;
    let (_, pgn) = export.files.iter().find(|(name, _)| name.ends_with(".pgn")).unwrap();
    let pgn = String::from_utf8_lossy(pgn);
    assert!(
        pgn.contains("[FEN \"r3k3/8/8/8/8/8/4P3/4K3 b q - 3 40\"]") && pgn.contains("40... O-O-O 41. e4 *"),
        "{pgn}"
    );
}

#[tokio::test]
async fn postal_chess_has_numeric_moves_and_keeps_the_time_saved() {
    let (mut club, confirm) = challenge("chess", "-clock=2/10d", "confirm").await;
    club.answer(&confirm.says("10 days for every 2 moves"), "5254", "receipt").await;
    let invitation = club.take("bob", "invitation");
    club.answer(&invitation, "1. 5254 3735", "receipt").await.shows("Last-Move", "c5");
    // It is Monday 4 January.
    let turn = club.take("alice", "turn").says("Thu 14 Jan");
    club.wait(TimeDelta::days(3)).await;
    club.answer(&turn, "7163", "receipt").await.shows("Last-Move", "Nf3");
    let turn = club.take("bob", "turn").says("Sun 17 Jan");
    club.answer(&turn, "2...4746", "receipt").await.shows("Last-Move", "d6");
    club.take("alice", "turn").says("Sun 24 Jan");
}

async fn first_turn_of_backgammon(options: &str) -> (TestClub, Letter) {
    let (mut club, confirm) = challenge("backgammon", options, "confirm").await;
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
    let play = |turn: &Letter| {
        let (high, low) = roll_in(turn);
        let step = |die| if die == 1 { "6/5".into() } else { format!("13/{}", 13 - die) };
        if high == low { format!("{}(4)", step(high)) } else { format!("{} {}", step(high), step(low)) }
    };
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
