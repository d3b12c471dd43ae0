use super::*;
use crate::games::testing::{assert_counts, assert_ends, assert_games_in, played, refusal};

/// All men are placed, and White is to move.
fn position(white: &str, black: &str) -> Morris {
    let men = [white, black]
        .map(|names| GRID.read_cells(names).unwrap().into_iter().map(|cell| bits::only(points::point(cell))).sum());
    Morris { men, in_hand: [0; 2], turn: Side::FIRST, last: None, repetitions: Repetitions::new((men, Side::FIRST)) }
}

fn answer(game: &Morris, text: &str) -> String {
    game.read(text).map_or_else(|refusal| refusal.to_string(), |mv| mv.to_string())
}

#[test]
fn agrees_with_the_referee() {
    assert_counts::<Morris>("", &[24, 552, 12144]);
    assert_games_in("jumps-and-lines.jsonl", "morris");
}

#[test]
fn a_mill_must_remove_a_man_and_nothing_else_may() {
    let game = played("morris", "a1, b2, a4, d2");
    assert_eq!(refusal(&game, "a7"), "that closes a mill, so add the man that you remove, as in a7xb2");
    assert_eq!(refusal(&game, "g7xb2"), "only a move that closes a mill removes a man");
    assert_eq!(refusal(&game, "a7xa1"), "your opponent has no man on a1");
    assert!(refusal(&game, "a7-b2").contains("still have men to place"));
}

#[test]
fn a_man_in_a_mill_is_safe_unless_all_are() {
    assert!(answer(&position("a1 a4 d7 g1", "b2 d2 f2 e5"), "d7-a7xb2").contains("b2 is in a mill"));
    assert_eq!(answer(&position("a1 a4 d7 g1", "b2 d2 f2"), "d7 a7 b2"), "d7-a7xb2");
}

#[test]
fn only_three_men_fly() {
    assert_eq!(answer(&position("a1 a4 d7", "b2 d2 f2"), "a1-e5"), "a1-e5");
    assert!(answer(&position("a1 a4 d7 g1", "b2 d2 f2"), "a1-e5").contains("next point"));
}

#[test]
fn a_blocked_side_loses_and_a_third_repetition_draws() {
    assert_ends(&position("a1 a7 g1 g7", "a4 d1 d7 g4").status(), &[1], "every enemy man is blocked");
    let mut game = position("a1 b2 c3 g7", "e5 f6 g1 d5");
    for text in ["a1-a4", "g1-g4", "a4-a1", "g4-g1"].repeat(2) {
        assert!(matches!(game.status(), Status::Turn(_)));
        game.play(&game.read(text).unwrap());
    }
    assert_ends(&game.status(), &[], "the same position three times");
}
