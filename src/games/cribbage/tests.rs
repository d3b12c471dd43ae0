use super::Count;
use crate::{
    games::{
        family::{
            cards::{cards, read},
            tabletop_tests::{assert_agrees_with_the_referee, scores, told, wins_against_random_play},
        },
        testing::{played, records, refusal},
    },
    rules::{Action, MoveError, Seat},
};

const DEAL: &str = "5h 5s 7c 8d kd ks / 2c 4d 6h 9s tc qh";

#[test]
fn games_agree_with_the_referee() {
    assert_agrees_with_the_referee("cribbage");
}

#[test]
fn counts_agree_with_the_referee() {
    for (kind, listed, points) in records::<(String, String, u16)>("cribbage-counts.jsonl") {
        let series: Vec<_> = listed.split(' ').map(|word| read(word).unwrap()).collect();
        let count = match kind.as_str() {
            "play" => Count::of_play(&series),
            _ => Count::of_hand(cards(&listed) - series[0], series[0], kind == "crib"),
        };
        assert_eq!(count.total(), points, "{kind} {listed}");
    }
}

#[test]
fn the_best_hand_counts_29() {
    assert_eq!(Count::of_hand(cards("5c 5d 5h js"), read("5s").unwrap(), false).total(), 29);
}

#[test]
fn a_rank_stands_for_a_card_only_where_it_names_one() {
    let game = played("cribbage", DEAL);
    assert_eq!(game.read("K and k"), Ok(Action::Sealed(Seat(0), "kd,ks".into())));
    assert_eq!(game.read("5 7"), Err(MoveError::Ambiguous(vec!["5h,7c".into(), "5s,7c".into()])));
    assert_eq!(game.read("Jack"), Err(MoveError::Unreadable));
    for (text, rule) in [("5h", "two cards"), ("5h,5h", "twice"), ("5h,2c", "hold the 2 of clubs"), ("5h,9", "no 9")] {
        assert!(refusal(&game, text).contains(rule), "{text}");
    }
}

#[test]
fn the_server_cuts_says_go_and_plays_a_sole_card() {
    let game = played("cribbage", &format!("{DEAL}, 5h 5s, 4d 6h, jc, kd, qh, 7c"));
    assert_eq!(
        told(&game)[1..],
        [
            "The starter is the jack of clubs, so Bob pegged 2 for his heels.",
            "Ann played the king of diamonds, making 10.",
            "Bob played the queen of hearts, making 20.",
            "Ann played the 7 of clubs, making 27.",
            "Bob played the 2 of clubs, making 29.",
            "Ann said go.",
            "Bob pegged 1 for the last card.",
        ]
    );
    assert_eq!((scores(&game), game.to_move()), (vec![0, 3], Some(Seat(0))));
}

#[test]
fn the_computer_beats_random_play() {
    assert_eq!(wins_against_random_play("cribbage", 2), 2);
}
