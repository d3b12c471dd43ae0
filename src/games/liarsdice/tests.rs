use crate::{
    games::{
        family::tabletop_tests::{assert_agrees_with_the_referee, scores, told, wins_against_random_play},
        testing::{played, refusal},
    },
    rules::{Action, Seat, Status},
};

#[test]
fn rounds_agree_with_the_referee() {
    assert_agrees_with_the_referee("liarsdice");
}

#[test]
fn bids_are_read_as_people_type_them() {
    let game = played("liarsdice", "12345 22366");
    for text in ["3x6", "3 6", "three sixes", "3 × 6", "Bid 3 6's", "3 sixes"] {
        assert_eq!(game.read(text), Ok(Action::Move("3x6".into())), "{text}");
    }
}

#[test]
fn refusals_name_the_rule() {
    assert!(refusal(&played("liarsdice", "12345 22366"), "liar").starts_with("nobody has bid"));
    let game = played("liarsdice", "12345 22366, 3x4");
    for (text, rule) in [("3x4", "stands at 3 fours"), ("2x6", "more dice"), ("4x1", "wild"), ("11x2", "1 to 10")] {
        assert!(refusal(&game, text).contains(rule), "{text}");
    }
}

#[test]
fn the_loser_opens_or_else_the_next_seat_and_places_follow_the_order_of_going_out() {
    let mut game = played("liarsdice -players=3 -dice=1", "1 4 5, 2x4, call");
    assert_eq!(told(&game).last().unwrap(), "With the wild ones that made 2 fours, so Bob lost a die.");
    game.apply(Action::Chance("2 3".into())).unwrap();
    assert_eq!(game.to_move(), Some(Seat(2)));
    // The highest bid of all is called unasked.
    game.play("2x6").unwrap();
    assert_eq!(game.outcome().unwrap().places, [0, 2, 1]);
}

#[test]
fn the_dice_are_rolled_again_when_a_player_leaves() {
    let mut game = played("liarsdice -players=3 -dice=2", "12 34 56, 2x4");
    game.apply(Action::Leave(Seat(2))).unwrap();
    assert_eq!((game.status(), scores(&game)), (Status::Chance, vec![2, 2, 0]));
}

#[test]
fn the_computer_beats_random_play() {
    assert!(wins_against_random_play("liarsdice", 8) >= 6);
}
