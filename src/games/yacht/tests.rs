use super::ScoreBox;
use crate::{
    games::{
        bot,
        family::{dice, tabletop_tests::assert_agrees_with_the_referee},
        testing::{assert_ends, played, refusal},
    },
    rules::{Action, Seat},
    search::Level,
};

#[test]
fn games_agree_with_the_referee() {
    assert_agrees_with_the_referee("yacht");
}

#[test]
fn the_lower_boxes_ask_for_exactly_their_dice() {
    for (name, roll, points) in [
        ("fullhouse", "22555", 19),
        ("fullhouse", "55555", 0),
        ("fullhouse", "22455", 0),
        ("fourkind", "26666", 24),
        ("fourkind", "33333", 12),
        ("little", "12345", 30),
        ("little", "23456", 0),
        ("big", "23456", 30),
        ("yacht", "11111", 50),
    ] {
        assert_eq!(ScoreBox::read(name).unwrap().score(&dice::read(roll).unwrap()), points, "{name} {roll}");
    }
}

#[test]
fn refusals_name_the_rule() {
    let mut game = played("yacht", "13356, keep 5 3 3");
    assert!(game.apply(Action::Chance("12345".into())).is_err(), "a kept die was rolled");
    game.apply(Action::Chance("33556".into())).unwrap();
    assert_eq!(refusal(&game, "keep:333"), "you can keep only dice that you have, which are 3 3 5 5 6");
    assert!(refusal(&game, "keep all").contains("name a box"));
    assert!(refusal(&played("yacht", "13356, keep none, 11223, keep 1, 12223"), "keep 2").contains("three rolls"));
    assert!(refusal(&played("yacht", "13356, ones, 11111, yacht, 11234"), "ones").contains("already filled"));
}

#[test]
fn the_last_box_fills_itself_after_a_third_roll() {
    let turns: String = ScoreBox::all().take(11).map(|each| format!("12345, {0}, 12345, {0}, ", each.word())).collect();
    let game = played("yacht", &(turns + "12345, yacht, 12345, keep 5, 12555, keep 555, 55555"));
    assert_ends(&game.status(), &[1], "110 points to 60");
}

#[test]
fn the_computer_takes_a_yacht_and_draws_to_one() {
    for (roll, best) in [("44444", "yacht"), ("16666", "keep:6666")] {
        let game = played("yacht", roll);
        let chosen = bot(game.kind()).choose_with(&game.observe(Seat(0)), Level::BEST.effort(), 1);
        assert_eq!(chosen, Some(Action::Move(best.into())));
    }
}
