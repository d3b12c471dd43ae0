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
async fn set_moves_may_be_typed_with_spaces() {
    for moves in ["e4 e5 f4", "e4, e5, f4", "\"1. e4 e5 2. f4\"", "1.e4 e5 2.f4 -private"] {
        challenge("chess", &format!("-moves={moves}"), "confirm").await.1.says("-moves=e4,e5,f4");
    }
    let (_, confirm) = challenge("chess -moves=e4", "", "confirm").await;
    confirm.shows("Plies", "1");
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
    let turn = club.take("alice", "turn").says("40... O-O-O");
    club.answer(&turn, "1. e4", "refusal").await.says("41");
    let receipt = club.answer(&turn, "40... O-O-O 41. e4", "receipt").await.says("40... O-O-O 41. e4");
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

#[tokio::test]
async fn a_checkers_player_may_repeat_the_move_before() {
    for typed in ["2. 8-11 22-17", "1. 11-15 23-19 2. 8-11 22-17", "2... 22-17"] {
        let (mut club, confirm) = challenge("checkers", "-moves=11-15,23-19", "confirm").await;
        club.answer(&confirm, "1. 11-15 23-19 2. 8-11", "receipt").await;
        let invitation = club.take("bob", "invitation");
        club.answer(&invitation, typed, "receipt").await.shows("Last-Move", "22-17");
    }
}

/// The game in the help, where Black leads by 8 to 3 in territory and prisoners, or by 15 to 10 in area.
#[tokio::test]
async fn japanese_rules_count_territory_and_prisoners() {
    let moves = "c1,d1,c2,d2,c3,d3,c4,d4,c5,d5,b3,a3,b2,e2,b4,e4";
    for (rules, score) in [("japanese", "8.5"), ("chinese", "15.5")] {
        let (mut club, confirm) =
            challenge("go", &format!("-size=5 -komi=5.5 -rules={rules} -moves={moves}"), "confirm").await;
        club.reply(&confirm, "pass").await;
        let mut letter = club.take("bob", "invitation");
        for (typed, next) in [("pass", "alice"), ("accept", "bob")] {
            club.unread.clear();
            club.reply(&letter, typed).await;
            letter = club.take(next, "turn");
        }
        club.unread.clear();
        let over = club.answer(&letter, "accept", "game-over").await.shows("Result", "win bob").says(score);
        let (_, sgf) = club.answer(&over, "export", "info").await.files.pop().unwrap();
        assert!(String::from_utf8(sgf).unwrap().to_lowercase().contains(&format!("ru[{rules}]km[5.5]re[w+0.5]")));
    }
}
