use crate::{
    games::{
        family::tabletop_tests::{assert_agrees_with_the_referee, scores, told, wins_against_random_play},
        testing::{assert_ends, played, refusal},
    },
    rules::{MoveError, Seat},
};

#[test]
fn games_agree_with_the_referee() {
    assert_agrees_with_the_referee("goofspiel");
}

#[test]
fn bids_are_shown_together_and_a_tie_wins_nothing() {
    let mut game = played("goofspiel", "9, k, 4, 5, 7");
    assert_eq!(game.observe(Seat(1)).last_move(), None);
    game.play("bid seven").unwrap();
    assert_eq!(scores(&game), [9, 0]);
    assert_eq!(told(&game).last().unwrap(), "For the prize of 5, Ann bid 7 and Bob bid 7, so nobody won it.");
}

#[test]
fn a_card_is_bid_once_and_a_name_is_no_bid() {
    let game = played("goofspiel", "9, k, 4, 5");
    assert_eq!(refusal(&game, "13"), "you have already bid your 13, and each card is bid only once");
    assert_eq!(refusal(&game, "14"), "the cards run from 1 to 13");
    assert_eq!(["Jack", "+1", "T"].map(|text| game.read(text)), [const { Err(MoveError::Unreadable) }; 3]);
}

#[test]
fn the_last_cards_bid_themselves() {
    let rounds: String = (1..=12).map(|card| format!("{card}, {}, {card}, ", card + 1)).collect();
    assert_ends(&played("goofspiel", &(rounds + "13")).status(), &[0], "78 points to 13");
}

#[test]
fn the_computer_beats_random_play() {
    assert!(wins_against_random_play("goofspiel", 4) >= 3);
}
