use super::*;
use crate::games::{
    family::chessmen::testing::{after, answer, assert_agrees_with_referee, assert_answers, opening},
    testing::{assert_counts, assert_ends},
};

/// Red is to move.
fn set_up(placement: &str) -> Xiangqi {
    Xiangqi(Eastern::new(Board::set_out(&ARMY, placement)))
}

#[test]
fn agrees_with_the_referee() {
    assert_counts::<Xiangqi>("", &[44, 1920, 79666]);
    // The referee names the file of a stacked man whose fellow would leave the board by the same move.
    assert_agrees_with_referee::<Xiangqi>(false);
}

#[test]
fn every_notation_leads_to_the_same_position() {
    let fen = "rnbakabr1/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R w - - 4 3";
    for moves in [
        "C2=5 H8+7 H2+3 R9=8",
        "c2.5 n8+7 N2+3! r9.8",
        "h2e2 h9-g7 H0G2 i9h9",
        "炮二平五 马8进7 马二进三 车9平8",
        "砲二平五 馬８進７ 傌二進三 車９平８",
    ] {
        assert_eq!(opening::<Xiangqi>(moves).fen().unwrap(), fen, "{moves}");
    }
    for chatter in ["好棋", "车", "10.5", "2-1", "炮二平", "炮十平五", "将军"] {
        assert_eq!(opening::<Xiangqi>("").read(chatter), Err(MoveError::Unreadable), "{chatter}");
    }
}

#[test]
fn men_on_one_file_are_told_apart() {
    let game = set_up("3k5/9/9/9/R8/9/9/R8/9/4K4");
    assert_answers(&game, &[("前车进一", "R++1"), ("後車平八", "R-=8"), ("+R=8", "R+=8"), ("R9+4", "R++4")]);
    assert_eq!(game.read("车九进一"), Err(MoveError::Ambiguous(vec!["R++1".into(), "R-+1".into()])));

    let three = set_up("3k5/9/4P4/4P4/4P4/9/9/9/9/5K3");
    assert_answers(&three, &[("中兵平四", "25=4"), ("后兵平六", "35=6"), ("P+=4", "15=4"), ("二兵平四", "25=4")]);
    let two_files = set_up("3k5/9/2P3P2/9/2P3P2/9/9/9/9/5K3");
    assert_answers(&two_files, &[("前七进一", "17+1"), ("后兵三进一", "23+1"), ("三兵平八", "17=8"), ("P-=2", "23=2")]);
    assert!(matches!(two_files.read("前兵进一"), Err(MoveError::Ambiguous(_))));

    let black = after(set_up("3k5/9/c8/9/c8/9/9/9/9/4K4"), "K5+1");
    assert_eq!(answer(&black, "a5b5"), "C+=2");
}

#[test]
fn refusals_name_the_rule() {
    assert_answers(
        &opening::<Xiangqi>("E3+5 P1+1 E5+3 P3+1"),
        &[
            ("E3+5", "an elephant cannot cross the river"),
            ("H8+6", "your horse is blocked by the piece on c0"),
            ("P5=4", "a pawn moves one point forward, and sideways only once it has crossed the river"),
            ("C2+5", "a cannon captures only by jumping over exactly one piece"),
            ("A4+3", "your adviser cannot leave the palace"),
            ("R1+5", "your chariot's way to i5 is blocked"),
            ("R1=2", "your own horse is on h0"),
            ("R1-1", "that is off the board, or is not how your chariot moves"),
            ("C3=5", "you have no cannon on file 3, counting from your right"),
            ("C+=5", "your cannon does not stand in that place on a file with another"),
            ("e5e6", "you have no piece on e5"),
        ],
    );
    assert_eq!(
        answer(&set_up("3k5/9/9/9/9/9/P8/9/9/4K4"), "K5=6"),
        "the kings may not face each other on an open file"
    );
}

#[test]
fn perpetual_check_loses_and_other_repetition_draws() {
    let game = set_up("3k5/9/9/9/9/9/9/9/R8/4K4");
    let checks = "R9+8 K4+1 R9-1 K4-1 R9+1 K4+1 R9-1 K4-1 R9+1";
    assert_ends(&after(game.clone(), checks).status(), &[1], "perpetual check loses");
    let from_below = set_up("3k5/R8/9/9/9/9/9/9/9/4K4");
    assert_ends(&after(from_below, &"R9+1 K4+1 R9-1 K4-1 ".repeat(2)).status(), &[1], "perpetual check loses");
    assert_ends(&after(game, &"R9+1 K4+1 R9-1 K4-1 ".repeat(2)).status(), &[], "the same position three times");
}

#[test]
fn stalemate_loses_and_defenders_alone_draw() {
    assert_ends(&after(set_up("3k5/9/R8/9/9/9/9/9/9/4K4"), "R9+1").status(), &[0], "no move left");
    let game = after(set_up("3k5/9/9/9/9/9/9/9/4p4/4K4"), "K5+1");
    assert_ends(&game.status(), &[], "no piece left that can cross the river");
}

#[test]
fn fifty_moves_without_a_capture_draw() {
    let mut game = set_up("3k4r/9/9/9/9/9/9/9/9/R3K4");
    let is_new = |next: &Xiangqi| next.0.board.captured.is_empty() && next.0.repetition(2, || next.0.stuck()).is_none();
    for _ in 0..100 {
        assert!(matches!(game.status(), Status::Turn(_)));
        let nexts = game.moves().into_iter().map(|mv| after(game.clone(), &game.write(&mv)));
        game = nexts.filter(|next| !next.0.in_check).find(is_new).unwrap();
    }
    assert_ends(&game.status(), &[], "fifty moves without a capture");
}
