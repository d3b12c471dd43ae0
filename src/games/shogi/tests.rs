use super::*;
use crate::games::{
    family::chessmen::testing::{after, answer, assert_agrees_with_referee, assert_answers, opening},
    testing::{assert_counts, assert_ends},
};

/// Sente is to move.
fn set_up<const SIZE: u8>(placement: &str) -> Shogi<SIZE> {
    Shogi(Eastern::new(Board::set_out(Shogi::<SIZE>::ARMY, placement)))
}

fn choices(game: &Standard, text: &str) -> String {
    let Err(MoveError::Ambiguous(moves)) = game.read(text) else { panic!("{text}: {}", answer(game, text)) };
    moves.join(" ")
}

#[test]
fn agrees_with_the_referees() {
    assert_counts::<Standard>("", &[30, 900, 25470]);
    assert_counts::<Mini>("", &[14, 181, 2512]);
    // This referee writes Japanese.
    assert_agrees_with_referee::<Standard>(false);
    assert_agrees_with_referee::<Mini>(true);
}

#[test]
fn every_notation_leads_to_the_same_position() {
    let sfen = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6";
    for moves in [
        "P-7f P-3d Bx2b+ Sx2b B*4e",
        "p76 P34 bx22+ S3ax2b B'45!",
        "7g7f 3c3d 8h2b+ 3a2b B*4e",
        "▲７六歩 △３四歩 ▲２二角成 △同銀 ▲４五角",
        "☗76歩 三四歩 2二角行成 2二同銀 4五角打",
        "７六歩(77) ３四歩(33) ２二角成(88) 同銀(31) ４五角打",
    ] {
        assert_eq!(opening::<Standard>(moves).fen().unwrap(), sfen, "{moves}");
    }
    for chatter in ["7776", "7f", "歩", "同じです", "７六歩です", "金曜日", "ab12", "+", "x7f"] {
        assert_eq!(opening::<Standard>("").read(chatter), Err(MoveError::Unreadable), "{chatter}");
    }
}

#[test]
fn what_is_left_open_is_asked_about() {
    let game = opening::<Standard>("P-7f P-3d");
    assert_eq!(["Bx2b", "２二角", "8hx2b"].map(|text| choices(&game, text)), ["Bx2b+ Bx2b="; 3]);
    assert_eq!(["G-5h", "５八金"].map(|text| choices(&game, text)), ["G6i-5h G4i-5h"; 2]);
    assert_answers(
        &game,
        &[("8h2b", "Bx2b="), ("２二角不成", "Bx2b="), ("２二角(88)", "Bx2b="), ("５八金右", "G4i-5h")],
    );
    assert_eq!(answer(&after(game, "P-2f"), "５二　金右"), "G6a-5b");
}

#[test]
fn japanese_tells_men_apart() {
    let game: Standard = set_up("k8/9/9/9/9/7+R+R/3S1S3/9/K2SS4[S]");
    assert_answers(
        &game,
        &[
            ("５八銀直", "S5i-5h"),
            ("５八銀左上", "S6i-5h"),
            ("５八銀左引", "S6g-5h"),
            ("５八銀右", "S4g-5h"),
            ("５八銀打", "S*5h"),
            ("２五竜左", "+R2f-2e"),
            ("２五龍右", "+R1f-2e"),
            ("５八銀寄", "no silver of yours reaches 5h from that direction"),
            ("△５八銀直", "that is marked as Gote's move"),
            ("同銀", "no move has been made yet, so name the square"),
        ],
    );
}

#[test]
fn refusals_name_the_rule() {
    assert_answers(
        &set_up::<9>("7nk/P8/7G1/9/9/9/4P4/9/4K4[PNG]"),
        &[
            ("P-9a", "P-9a+"),
            ("P-9a=", "your pawn must promote on 9a, since it could never move again"),
            ("N*5b", "your knight could never move again from 5b"),
            ("P*5e", "you already have an unpromoted pawn on file 5"),
            ("P*1b", "a dropped pawn may not give checkmate"),
            ("G*1b", "G*1b"),
            ("S*5e", "you have no silver in hand"),
            ("S-5e", "you have no silver on the board"),
            ("N-5e", "no knight of yours on the board can reach 5e; to drop one, write `N*5e`"),
            ("Px5f", "there is nothing to capture on 5f"),
            ("P-5e", "none of your pawns can reach 5e"),
            ("G5h-5g", "you have no gold on 5h"),
            ("1e1d", "you have no piece on 1e"),
        ],
    );
    assert!(answer(&opening::<Standard>(""), "P-7f+").contains("the last 3 ranks"));
    assert_eq!(answer(&opening::<Mini>(""), "P-7f"), "7f is off the board");
}

#[test]
fn a_fourth_occurrence_ends_the_game() {
    let game = opening::<Standard>(&"K-5h K-5b K-5i K-5a ".repeat(3));
    assert_ends(&game.status(), &[], "the same position four times");
    let game = opening::<Mini>(&"G-4d G-2b G-4e G-2a ".repeat(3));
    assert_ends(&game.status(), &[1], "the same position four times, which loses for Sente");
    let checks = "K-5d R-1d= K-5e R-1e= ".repeat(3);
    assert_ends(&after(set_up::<5>("4k/5/5/5/K3r"), &checks).status(), &[0], "perpetual check loses");
}

#[test]
fn an_entered_king_wins_with_enough_men_and_points() {
    let status = |hand| set_up::<9>(&format!("+R+B2K4/GGGGSSSS1/9/9/9/9/9/9/4k4[{hand}]")).status();
    assert_ends(&status("RB"), &[0], "impasse, with enough pieces and points");
    assert_eq!(status("RPPPP"), Status::Turn(Side::FIRST));
    assert_eq!(set_up::<9>("+R+B2K4/GGGGSSS2/9/S8/9/9/9/9/4k4[RBPP]").status(), Status::Turn(Side::FIRST));
    let gote = after(set_up::<9>("4K4/9/9/9/9/9/9/ggggssss1/+r+b2k4[rpppp]"), "K-4a");
    assert_ends(&gote.status(), &[1], "impasse, with enough pieces and points");
}

#[test]
fn the_five_hundredth_move_draws() {
    let mut game = opening::<Standard>("");
    game.0.board.plies = 499;
    assert_ends(&after(game, "P-7f").status(), &[], "500 moves without a winner");
}
