use crate::{
    games::{
        family::tabletop_tests::{assert_agrees_with_the_referee, scores, told, wins_against_random_play},
        testing::{played, refusal},
    },
    rules::{Action, Game, Seat},
};

/// With the upcard, the first hand is one king from gin.
const NEAR_GIN: &str = "as 2s 3s 7c 7d 7h 9h th jh kc / 2c 3c 4c 4s 5s 7s 8d 9d qd kd / qh";
const NEAR_A_KNOCK: &str = "as 2s 3s 7c 7d 7h 9h th 5d kc / 2c 3c 4c 4s 5s 7s 8d 9d td 2h / jh";

fn after(deal: &str, moves: &str) -> Game {
    played("ginrummy", &format!("{deal}, {moves}"))
}

#[test]
fn hands_agree_with_the_referee() {
    assert_agrees_with_the_referee("ginrummy");
}

#[test]
fn gin_knocks_itself_and_bars_laying_off() {
    let game = after(NEAR_GIN, "take kc");
    assert_eq!((game.last_move(), scores(&game)), (Some("take,knock:kc"), vec![25 + 4 + 5 + 7 + 8 + 9 + 10 + 10, 0]));
}

#[test]
fn laying_off_can_undercut() {
    let game = after(NEAR_A_KNOCK, "take and knock with king of clubs");
    let told = told(&game);
    assert_eq!(told[5], "Bob melded (2c 3c 4c) (8d 9d 10d), laid off 4s 5s 7s and had deadwood of 2 (2h).");
    assert_eq!(scores(&game), [0, 25 + 5 - 2]);
}

#[test]
fn refusals_name_the_rule() {
    let game = after(NEAR_A_KNOCK, "");
    for (text, rule) in [
        ("stock", "take it or pass"),
        ("kc", "after a draw"),
        ("take,jh", "another card"),
        ("take,2h", "do not hold the 2 of hearts"),
        ("take,knock:as", "deadwood of 20"),
    ] {
        assert!(refusal(&game, text).contains(rule), "{text}");
    }
    let game = after(NEAR_A_KNOCK, "pass, pass, qs");
    assert!(refusal(&game, "take,kc").contains("already drawn") && refusal(&game, "pass").contains("first upcard"));
}

#[test]
fn nobody_else_can_tell_that_a_discard_was_the_card_just_drawn() {
    let game = after(NEAR_A_KNOCK, "pass, pass, qs, kc, stock drawn, 6c");
    let last_move = |seat| game.observe(Seat(seat)).last_move().map(String::from);
    assert_eq!([0, 1].map(last_move), [Some("stock,6c".into()), Some("stock,drawn".into())]);
}

#[test]
fn a_card_cannot_be_drawn_twice() {
    let mut game = after(NEAR_A_KNOCK, "pass, pass");
    assert!(["as", "2h", "jh"].iter().all(|&card| game.apply(Action::Chance(card.into())).is_err()));
}

#[test]
fn the_computer_beats_random_play() {
    assert_eq!(wins_against_random_play("ginrummy", 2), 2);
}
