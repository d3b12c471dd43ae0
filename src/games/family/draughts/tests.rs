use rand::{SeedableRng, rngs::SmallRng};

use super::{
    variant::{BRAZILIAN, ENGLISH, INTERNATIONAL, RUSSIAN},
    *,
};
use crate::{
    games::{
        checkers::Checkers,
        draughts::Draughts,
        testing::{assert_counts, assert_ends, assert_games_in, assert_recorded_games, played, refusal},
    },
    search::{Level, alphabeta},
};

/// The first side is to move. A `k` after a square makes a king.
fn position(variant: &'static Variant, first: &str, second: &str) -> Draughts {
    let mut board = Board::start(variant);
    board.pieces = [0; 2];
    for (side, names) in [first, second].into_iter().enumerate() {
        for name in names.split(' ') {
            let square = board.square(variant.grid.read_cell(name.trim_end_matches('k')).unwrap()).unwrap();
            board.pieces[side] |= bits::only(square);
            board.kings |= Set::from(name.ends_with('k')) << square;
        }
    }
    Position::new(board)
}

/// The canonical move, or the refusal.
fn answer(game: &Draughts, text: &str) -> String {
    game.read(text).map_or_else(|refusal| refusal.to_string(), |mv| game.write(&mv))
}

fn listed(game: &Draughts) -> Vec<String> {
    game.moves().iter().map(|mv| game.write(mv)).collect()
}

/// Each side has one king, which goes round and round its squares.
fn plies_to_draw(variant: &'static Variant, first: &str, second: &str) -> Option<usize> {
    let laps = [first, second].map(|lap| lap.split(' ').collect::<Vec<_>>());
    let mut game = position(variant, &format!("{}k", laps[0][0]), &format!("{}k", laps[1][0]));
    (1..).find(|ply| {
        let (lap, turn) = (&laps[game.board.turn], (ply - 1) / 2);
        game.play(&game.read(&format!("{}-{}", lap[turn % lap.len()], lap[(turn + 1) % lap.len()])).unwrap());
        matches!(game.status(), Status::Over(outcome) if outcome.winners().is_empty())
    })
}

#[test]
fn checkers_agrees_with_the_referees() {
    assert_counts::<Checkers>("", &[7, 49, 302, 1469, 7361]);
    assert_recorded_games("checkers");
}

#[test]
#[ignore = "slow"]
fn deep_move_counts() {
    assert_counts::<Checkers>("", &[7, 49, 302, 1469, 7361, 36768, 179_740]);
}

#[test]
fn any_capture_may_be_chosen_but_one_must_be_and_finished() {
    let game = position(&ENGLISH, "1 15", "18 19 27");
    assert_eq!(answer(&game, "15-22"), "15x22");
    assert_eq!(answer(&game, "15x31"), "15x24x31");
    assert_eq!(answer(&game, "e5xg3xe1"), "15x24x31");
    assert_eq!(answer(&game, "15x24"), "a capture must be finished, as in 15x24x31");
    assert_eq!(answer(&game, "1-5"), "you must capture when you can, here by 15x22 or 15x24x31");
}

#[test]
fn a_king_may_jump_in_a_circle_either_way() {
    let game = position(&ENGLISH, "10k", "14 15 22 23");
    assert_eq!(answer(&game, "10x10"), "that could be 10x17x26x19x10 or 10x19x26x17x10");
}

#[test]
fn crowning_ends_the_move() {
    let mut game = position(&ENGLISH, "22", "26 27");
    assert_eq!(listed(&game), ["22x31"]);
    game.play(&game.read("22x31").unwrap());
    assert_eq!(game.board.kings.count_ones(), 1);
}

#[test]
fn a_blocked_side_loses() {
    assert_ends(&position(&ENGLISH, "28", "32").status(), &[1], "every enemy piece is blocked");
}

#[test]
fn kings_draw_by_repetition_or_after_eighty_plies() {
    assert_eq!(plies_to_draw(&ENGLISH, "1 5", "32 28"), Some(8));
    assert_eq!(plies_to_draw(&ENGLISH, "2 6 10 15 11 8 3 7", "30 26 22 17 21 25"), Some(80));
}

#[test]
fn refusals_name_the_rule() {
    let game = played("checkers", "11-15, 21-17");
    assert_eq!(refusal(&game, "15-11"), "only a king may move backwards");
    assert_eq!(refusal(&game, "1-5"), "5 is already taken");
    assert!(refusal(&game, "9-18").contains("one square diagonally"));
    assert!(refusal(&game, "a2-b3").contains("dark squares"));
    assert!(!game.is_notation("06 12 34 56 78"));
}

#[test]
fn draughts_agrees_with_the_referee() {
    assert_counts::<Draughts>("", &[9, 81, 658, 4265]);
    assert_counts::<Draughts>("-rules=brazilian", &[7, 49, 302, 1469, 7473]);
    assert_counts::<Draughts>("-rules=russian", &[7, 49, 302, 1469, 7482]);
    assert_games_in("jumps-and-lines.jsonl", "draughts");
}

#[test]
fn the_longest_capture_is_compulsory_except_in_russian() {
    let game = position(&BRAZILIAN, "c3", "b4 d4 f6");
    assert_eq!(answer(&game, "c3:a5"), "you must take as many pieces as you can, here by c3xg7");
    assert_eq!(answer(&game, "c3:e5:g7"), "c3xg7");
    assert_eq!(listed(&position(&RUSSIAN, "c3", "b4 d4 f6")), ["c3xa5", "c3xg7"]);
}

#[test]
fn only_a_russian_man_is_crowned_in_passing() {
    assert_eq!(listed(&position(&RUSSIAN, "b6", "c7 f6")), ["b6xg5", "b6xh4"]);
    let mut game = position(&BRAZILIAN, "b6", "c7 e7 a3");
    game.play(&game.read("b6xf6").unwrap());
    assert_eq!(game.board.kings, 0);
}

#[test]
fn a_king_lands_where_it_can_go_on() {
    assert_eq!(listed(&position(&RUSSIAN, "a1k", "c3 f4")), ["a1xg3", "a1xh2"]);
}

#[test]
fn routes_with_the_same_ends_and_victims_are_one_move() {
    let game = position(&BRAZILIAN, "d2", "c3 c5 e5 e3");
    assert_eq!(listed(&game), ["d2xd2"]);
    assert_eq!(["d2xb4xd6xf4xd2", "d2xf4xd6xb4xd2"].map(|route| answer(&game, route)), ["d2xd2"; 2]);
    assert_eq!(game.touches(&game.moves()[0]).len(), 2);
    let game = position(&INTERNATIONAL, "38", "32 22 33 23 12 11");
    assert_eq!(answer(&game, "38x16"), "that could be 38x27x18x7x16 or 38x29x18x7x16");
}

#[test]
fn a_lone_king_must_be_caught_in_time() {
    assert_eq!(plies_to_draw(&INTERNATIONAL, "1 6 50 45", "5 46"), Some(10));
    let limit = |first| position(&INTERNATIONAL, first, "1k").plies_to_catch();
    assert_eq!(["46k 47", "46k 47 48", "46k 47 48 49", "47 48"].map(limit), [Some(10), Some(32), None, None]);
}

#[test]
fn draughts_refusals_name_the_rule() {
    let game = position(&INTERNATIONAL, "46k 28", "1");
    assert_eq!(answer(&game, "28-33"), "a man may go backwards only to capture");
    assert_eq!(answer(&game, "46-28"), "28 is already taken");
    assert!(answer(&game, "46-23").contains("over empty squares"));
    assert_eq!(game.read("10:30"), Err(MoveError::Unreadable));
}

#[test]
fn the_gentlest_level_drives_a_king_out_of_the_double_corner() {
    let (mut game, rng) = (position(&ENGLISH, "14k 15k", "32k"), &mut SmallRng::seed_from_u64(1));
    while let Status::Turn(side) = game.status() {
        let mut effort = Level::new([1, 3][side]).unwrap().effort();
        game.play(&alphabeta::think(&game, &mut effort, rng).unwrap().best);
    }
    assert!(matches!(game.status(), Status::Over(outcome) if outcome.winners() == [0]));
}
