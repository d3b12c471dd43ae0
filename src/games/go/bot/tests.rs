use super::{reading::*, shapes::is_urgent, *};
use crate::games::testing::played;

/// The board after some moves, and a way to name its points.
fn board(moves: &str) -> (Playout, impl Fn(&str) -> usize + use<>) {
    let game = played("go -small", moves);
    let stones = game.rules::<Go>().unwrap().pieces().clone();
    let board = Playout::of(&stones);
    let copy = board.clone();
    (board, move |name: &str| copy.index(stones.grid.cells().find(|&cell| stones.grid.name(cell) == name).unwrap()))
}

#[test]
fn a_ladder_works_until_a_stone_stands_in_its_way() {
    let (open, at) = board("c4, d4, d3, pass, e3, pass");
    assert_eq!(ladder(&open, Side::FIRST, at("d4")), Some(at("d5")));
    assert!(!escapes(&open.after(Side::FIRST, at("d5")), Side::SECOND, at("d4")));

    let (broken, at) = board("c4, d4, d3, h8, e3, pass");
    assert_eq!(ladder(&broken, Side::FIRST, at("d4")), None);
    assert!(escapes(&broken.after(Side::FIRST, at("d5")), Side::SECOND, at("d4")));
}

#[test]
fn a_string_is_saved_by_taking_its_attacker() {
    let (board, at) = board("b1, a1, pass, c1");
    assert_eq!(counter_capture(&board, Side::FIRST, at("b1")), Some(at("a2")));
}

#[test]
fn a_hane_is_urgent_in_every_direction_and_a_lone_stone_is_not() {
    for (moves, point) in [("e5, e6", "d6"), ("e5, f5", "f4"), ("e5, e4", "f5"), ("e5, d5", "d6")] {
        let (board, at) = board(moves);
        assert!(is_urgent(&board, at(point)), "{moves}: {point}");
    }
    let (board, _) = board("e5");
    assert!(board.vacant().iter().all(|&point| !is_urgent(&board, point)));
}
