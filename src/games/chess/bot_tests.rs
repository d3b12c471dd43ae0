use rand::{SeedableRng, rngs::SmallRng};

use super::{engine::score, *};
use crate::search::{Budget, Effort, Level, Strategy};

fn position(fen: &str) -> Chess {
    Chess::from_board(fen.parse().unwrap(), None)
}

fn best(game: &Chess, mut effort: Effort) -> String {
    Chess::think(game, &mut effort, &mut SmallRng::seed_from_u64(1)).unwrap().best
}

fn careful() -> Effort {
    Effort::full(Budget::nodes(100_000))
}

#[test]
fn the_score_is_the_same_with_the_colours_exchanged() {
    let [white, black] = [
        "r1bq1rk1/pp3ppp/2n1pn2/2bP4/5B2/2N2N2/PP2PPPP/R2QKB1R w KQ - 0 9",
        "r2qkb1r/pp2pppp/2n2n2/5b2/2Bp4/2N1PN2/PP3PPP/R1BQ1RK1 b kq - 0 9",
    ];
    assert_eq!(score(&position(white).board), score(&position(black).board));
}

#[test]
fn it_gives_its_queen_for_a_smothered_mate() {
    assert_eq!(best(&position("3r3k/6pp/7N/8/2Q5/8/6PP/6K1 w - - 0 1"), careful()), "Qg8+");
}

#[test]
fn it_takes_a_rook_where_a_queen_would_stalemate() {
    assert_eq!(best(&position("8/k1P5/2K5/8/8/8/8/8 w - - 0 1"), careful()), "c8=R");
}

#[test]
fn it_saves_a_lost_game_by_perpetual_check() {
    let mut game = position("6k1/6p1/8/7Q/8/8/qr4PP/1b5K w - - 0 1");
    while matches!(game.status(), Status::Turn(_)) {
        game.play(&game.read(&best(&game, careful())).unwrap());
    }
    assert!(game.repetitions.is_third());
}

#[test]
fn the_gentlest_level_mates_with_a_rook() {
    let mut game = position("8/8/8/4k3/8/8/8/KR6 w - - 0 1");
    while let Status::Turn(side) = game.status() {
        let effort = Level::new(1 + side.0 as u8).unwrap().effort();
        game.play(&game.read(&best(&game, effort)).unwrap());
    }
    assert!(game.in_check() && game.moves().is_empty());
}
