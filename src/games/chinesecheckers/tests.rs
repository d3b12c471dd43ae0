use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use super::*;
use crate::{
    games::{
        find,
        testing::{assert_counts, assert_ends, assert_games_in, played, refusal, start},
    },
    render::{Captions, picture},
    rules::{Action, Seat, Viewer},
};

#[test]
fn agrees_with_the_referee() {
    assert_counts::<ChineseCheckers>("", &[14, 196, 4760]);
    assert_games_in("jumps-and-lines.jsonl", "chinesecheckers");
}

#[test]
fn five_cannot_play() {
    let refusal = find("chinesecheckers").unwrap().start(5, &Options::default()).err().unwrap();
    assert_eq!(refusal.to_string(), "Chinese Checkers is for 2 or 3 or 4 or 6 players");
}

#[test]
fn a_route_must_be_a_chain_of_hops() {
    let game = played("chinesecheckers", "d5-e6, n10-m10");
    assert_eq!(game.read("b6-d8").unwrap_err().to_string(), "d8 is already taken");
    assert_eq!(game.read("b5-d5-f7").unwrap().notation(), Some("b5-f7"));
    assert!(refusal(&game, "d6-e7-f7").starts_with("d6 to e7 is no hop"));
    assert!(refusal(&game, "d6-h6").contains("from d6 to h6"));
    assert!(refusal(&game, "b5-d5-b5").contains("where it began"));
}

#[test]
fn staying_at_home_does_not_block_the_winner() {
    let mut game = ChineseCheckers::start(2, &Options::default()).unwrap();
    let hole = |name| board::hole(GRID.read_cell(name).unwrap());
    game.board.shift(Side::SECOND, hole("n10"), hole("i9"));
    game.board.shift(Side::FIRST, hole("a5"), hole("m10"));
    game.play(&game.read("m10-n10").unwrap());
    assert_ends(&game.status(), &[0], "the opposite point is full");
}

#[test]
fn a_leavers_pieces_leave_too() {
    let mut game = start("chinesecheckers -players=4");
    game.apply(Action::Leave(Seat(0))).unwrap();
    assert_eq!((game.to_move(), game.observe(Viewer::Public).diagram().pieces.len()), (Some(Seat(1)), 30));
}

#[test]
fn a_hundred_and_fifty_rounds_are_a_draw() {
    let game = played("chinesecheckers", &"d5-e5, n10-m10, e5-d5, m10-n10,".repeat(75));
    assert_ends(&game.status(), &[], "nobody got across in 150 rounds");
}

#[test]
fn six_colours_all_over_the_star_leave_room_in_a_mail() {
    let mut diagram = start("chinesecheckers -players=6").observe(Viewer::Public).diagram();
    let mut cells: Vec<_> = GRID.cells().collect();
    cells.shuffle(&mut StdRng::seed_from_u64(1));
    diagram.pieces.iter_mut().zip(cells).for_each(|(piece, cell)| piece.0 = cell);
    let bytes = picture(&diagram, &Captions::in_english(&diagram)).png.len();
    assert!(bytes < 33_000, "{bytes} bytes");
}
