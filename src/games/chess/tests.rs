use serde::Deserialize;

use super::*;
use crate::games::testing::{self, assert_counts, assert_recorded_games};

fn position(fen: &str) -> Chess {
    Chess::from_board(fen.parse().unwrap(), None)
}

fn after(mut game: Chess, moves: &str) -> Chess {
    for text in moves.split_whitespace() {
        assert!(matches!(game.status(), Status::Turn(_)), "over before {text}");
        game.play(&game.read(text).unwrap());
    }
    game
}

fn opening(moves: &str) -> Chess {
    after(Chess::from_board(Board::startpos(), None), moves)
}

/// The canonical move, or the refusal.
fn answer(game: &Chess, text: &str) -> String {
    game.read(text).map_or_else(|refusal| refusal.to_string(), |mv| game.write(&mv))
}

fn ending(game: &Chess) -> String {
    if let Status::Over(outcome) = game.status() { outcome.reason.unwrap().to_string() } else { String::new() }
}

#[test]
fn agrees_with_the_referees() {
    assert_counts::<Chess>("", &[20, 400, 8902, 197_281]);
    assert_recorded_games("chess");
}

#[test]
#[ignore = "slow"]
fn deep_move_counts() {
    assert_counts::<Chess>("", &[20, 400, 8902, 197_281, 4_865_609]);
}

#[test]
fn chess960_games_agree_with_python_chess() {
    #[derive(Deserialize)]
    struct Record {
        start: u32,
        fen: String,
        moves: Vec<String>,
        legal_counts: Vec<usize>,
        ending: String,
    }
    for record in testing::records::<Record>("chess960-games.jsonl") {
        let mut game = testing::start(&format!("chess -960={}", record.start)).rules::<Chess>().unwrap().clone();
        for (san, &count) in record.moves.iter().zip(&record.legal_counts) {
            assert_eq!((game.moves().len(), &answer(&game, san)), (count, san), "{}", game.board);
            let mv = game.read(san).unwrap();
            assert_eq!(game.read(&mv.to_string()), Ok(mv), "{}", game.board);
            game = after(game, san);
        }
        assert!(ending(&game).contains(&record.ending), "{}", game.board);
        assert_eq!(Board::chess960_startpos(game.shuffle.unwrap()).to_string(), record.fen);
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    let castles = position("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1");
    for (game, canonical, typed) in [
        (&opening(""), "e4", "E4|e2e4|e2-e4|e2 to e4|e2xe4|Pe4|pawn to e4|1. e4|1.e4!"),
        (&opening(""), "Nf3", "nf3|NF3|Ngf3|Ng1-f3|g1 f3|Knight to f3|♘f3|Nf3+"),
        (&opening("e4 d5"), "exd5", "ed5|EXD5|pxd5|pawn takes d5|e4:d5"),
        (&opening("e4 d5"), "Bb5+", "bb5|Bb5|bishop b5, check|2...Bb5"),
        (&castles, "O-O", "0-0|o-o|OO|e1g1|e1h1|Ke1-g1|castle kingside|castles king side"),
        (&castles, "O-O-O", "0-0-0|e1c1|e1a1|castle long"),
        (&castles, "exd6", "exd6 e.p|exd6ep|e5d6"),
        (&castles, "bxa8=N", "b7a8n|bxa8N|Bxa8=n|bxa8(N)|b7 takes a8 = knight"),
        (&castles, "b8=B", "b8b|B8=B|b7b8b|b8 bishop"),
    ] {
        for text in typed.split('|') {
            assert_eq!(answer(game, text), canonical, "{text}");
        }
    }
    for text in ["", "Ooo", "be", "bad", "e9", "e4?", "I like e4", "e4 or d4", "check", "queen", "1-0", "1.", "é4"] {
        assert_eq!(castles.read(text), Err(MoveError::Unreadable), "{text}");
    }
    assert_eq!(answer(&castles, "b8"), "that could be b8=N or b8=B or b8=R+ or b8=Q+");
    assert_eq!(answer(&castles, "castle"), "that could be O-O or O-O-O");
    assert_eq!(answer(&opening("d4 d5 Nf3 e6"), "Nd2"), "that could be Nbd2 or Nfd2");
}

#[test]
fn case_decides_only_between_legal_moves() {
    let answers = |fen| ["bxc3", "Bxc3"].map(|text| answer(&position(fen), text));
    assert_eq!(answers("4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1"), ["bxc3", "Bxc3"]);
    assert_eq!(answers("4k3/8/8/8/8/2n5/1P6/4K3 w - - 0 1"), ["bxc3", "bxc3"]);
    assert_eq!(answers("4k3/8/8/8/8/2n5/3B4/4K3 w - - 0 1"), ["Bxc3", "Bxc3"]);
    assert_eq!(answer(&position("4k3/8/8/8/8/8/8/1N2BK2 w - - 0 1"), "B1c3"), "Nc3");
    assert_eq!(answer(&position("4k3/8/8/8/8/8/P7/4BK2 w - - 0 1"), "b1c3"), "you have no piece on b1");
    assert_eq!(answer(&position("3k4/8/8/4B3/8/8/8/1N2BK2 w - - 0 1"), "B1c3"), "B1c3");
}

#[test]
fn refusals_name_the_rule() {
    for (game, text, rule) in [
        (opening("e4 e5 Qh5"), "f6", "that leaves your king in check"),
        (opening("e4 e6 d4 Qg5"), "Kd2", "your king would be in check on d2"),
        (opening(""), "Bf4", "your bishop's way to f4 is blocked"),
        (opening(""), "bf4", "your bishop's way to f4 is blocked"),
        (opening(""), "e5", "a pawn cannot move from e2 to e5"),
        (opening(""), "Ne4", "none of your knights can reach e4"),
        (opening(""), "Nd2", "your own pawn is on d2"),
        (opening(""), "e7e5", "you have no piece on e7"),
        (opening(""), "Nxf3", "nothing to capture on f3"),
        (opening(""), "e4=Q", "only a pawn on the last rank"),
        (opening("e4 e5"), "e5", "your pawn's way to e5 is blocked"),
        (opening("e4 a6 e5 d5 a3 a5"), "exd6", "nothing to capture on d6"),
        (opening(""), "O-O", "a piece stands on f1"),
        (opening("e4 e5 Ke2 a6 Ke1 a5"), "O-O", "has moved"),
        (position("4kr2/8/8/8/8/8/8/4K2R w K - 0 1"), "e1g1", "through or into check"),
        (position("3kr3/8/8/8/8/8/8/4K2R w K - 0 1"), "O-O", "out of check"),
    ] {
        assert!(answer(&game, text).contains(rule), "{text}: {}", answer(&game, text));
    }
}

#[test]
fn a_position_repeats_only_with_the_same_rights() {
    let twice_round = "Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1";
    assert!(ending(&after(opening("e4"), twice_round)).contains("three times"));
    assert_eq!(ending(&after(opening("a3 d5 h3 d4 e4"), twice_round)), "");
    assert_eq!(ending(&opening("e4 e5 Ke2 Ke7 Ke1 Ke8 Ke2 Ke7 Ke1 Ke8")), "");
    // A bishop that can reach the passed square gives no right to take en passant.
    let bishop = position("7k/8/8/8/3b4/8/4P3/7K w - - 0 1");
    assert!(ending(&after(bishop, "e4 Kh7 Kh2 Kh8 Kh1 Kh7 Kh2 Kh8 Kh1")).contains("three times"));
}

#[test]
fn mate_outranks_the_fiftieth_move() {
    let game = position("7k/8/6K1/8/8/8/8/R7 w - - 99 80");
    assert_eq!(ending(&after(game.clone(), "Ra8")), "checkmate");
    assert!(ending(&after(game, "Ra7")).contains("fifty moves"));
}

#[test]
fn material_is_dead_only_where_no_mate_can_arise() {
    for (rank, dead) in [("8", true), ("N7", true), ("B1b1B3", true), ("Bb6", false), ("NN6", false), ("Nb6", false)] {
        let game = position(&format!("7k/8/8/8/{rank}/8/8/K7 w - - 0 1"));
        assert_eq!(!game.can_win(Side::FIRST) && !game.can_win(Side::SECOND), dead, "{rank}");
    }
}

#[test]
fn a_bare_960_draws_a_position_and_a_bad_one_is_refused() {
    assert!(testing::start("chess -960").rules::<Chess>().unwrap().shuffle.is_some());
    assert!(Options::resolve(Chess::ABOUT.options, &["-960=960"], &mut rand::rng()).is_err());
}

/// For White and for Black, the opposite of python-chess's `has_insufficient_material`.
#[test]
fn the_material_that_can_mate() {
    for (men, expected) in [
        ("7R/8/6k1/8/8/8/8/4K3", [true, false]),
        ("4k3/p7/8/8/8/8/8/4K3", [false, true]),
        ("4k3/q7/8/8/8/8/8/1N2K3", [false, true]),
        ("4k3/r7/8/8/8/8/8/1N2K3", [true, true]),
        ("4k3/p7/8/8/8/8/8/1N2K3", [true, true]),
        ("4k3/n7/8/8/8/8/8/1N2K3", [true, true]),
        ("4k3/8/8/8/8/8/8/1N2K1N1", [true, false]),
        ("4k3/r7/8/8/8/8/8/2B1K3", [false, true]),
        ("4k3/q7/8/8/8/8/8/B1B1K3", [false, true]),
        ("4k3/p7/8/8/8/8/8/2B1K3", [true, true]),
        ("4k3/n7/8/8/8/8/8/2B1K3", [true, true]),
        ("4k3/br6/8/8/8/8/8/2B1K3", [false, true]),
        ("4k3/rb6/8/8/8/8/8/2B1K3", [true, true]),
        ("4k3/8/8/8/8/8/8/2B1KB2", [true, false]),
        ("4k3/8/8/8/8/8/8/1NB1K3", [true, false]),
    ] {
        let game = position(&format!("{men} w - - 0 1"));
        assert_eq!([game.can_win(Side::FIRST), game.can_win(Side::SECOND)], expected, "{men}");
    }
}

#[test]
fn numeric_notation_names_two_squares_and_a_promotion() {
    assert_eq!(answer(&opening("5254 5755 7163 2836 6134 6835"), "5171"), "O-O");
    let pawn = position("8/5P2/8/8/8/k7/8/K7 w - - 0 1");
    assert_eq!(
        ["67681", "67682", "67683", "67684"].map(|text| answer(&pawn, text)),
        ["f8=Q+", "f8=R", "f8=B+", "f8=N"]
    );
    assert!(matches!(pawn.read("6768"), Err(MoveError::Ambiguous(_))));
    assert_eq!(answer(&opening(""), "5255"), "a pawn cannot move from e2 to e5");
    for chatter in ["1999", "5250", "525", "52545", "525411"] {
        assert_eq!(opening("").read(chatter), Err(MoveError::Unreadable), "{chatter}");
    }
}

#[test]
fn a_fen_must_be_a_legal_position() {
    assert_eq!(fen::resolve("4k3/8/8/8/8/8/4P3/4K3_b").as_deref(), Some("4k3/8/8/8/8/8/4P3/4K3_b_-_-_0_1"));
    for faulty in [
        "",
        "4k3/8/8/8/8/8/4P3/4K3",
        "4k3/8/4P3/4K3_w",
        "8/8/8/8/8/8/4P3/3kK3_w",
        "4k3/8/8/8/8/8/4R3/4K3_w",
        "4k3/8/8/8/8/8/8/1K5R_w_K",
        "8/8/8/8/8/8/4P3/4K3_w_k",
        "4k3/8/8/8/8/8/4P3/4K3_w_-_-_0_1_1",
    ] {
        assert_eq!(fen::resolve(faulty), None, "{faulty}");
    }
}
