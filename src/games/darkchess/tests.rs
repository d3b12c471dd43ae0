use super::DarkChess;
use crate::{
    games::{
        family::chessmen::{
            testing::{answer, opening},
            western::{ARMY, GRID},
        },
        testing::{assert_counts, assert_ends, hidden_records},
    },
    rules::{Mark, Piece, Rules, Side, Status},
};

/// The diagram of a side's copy, square by square, with `?` for fog.
fn view(game: &DarkChess, side: Side) -> String {
    let diagram = game.seen_by(Some(side)).diagram(side);
    let sign = |cell| match diagram.pieces.iter().find(|&&(at, _)| at == cell) {
        Some(&(_, Piece::Of(side, figure))) => ARMY.cased_letter(side, figure),
        _ if diagram.marks.contains(&(cell, Mark::Fog)) => "?".into(),
        _ => ".".into(),
    };
    GRID.cells().map(sign).collect()
}

/// Before each move, the referee tells the number of legal moves, and at times what White and Black see.
#[test]
fn agrees_with_the_referee() {
    assert_counts::<DarkChess>("", &[20, 400, 8902]);
    for record in hidden_records("darkchess") {
        let mut game = opening::<DarkChess>("");
        for (ply, (text, told)) in record.moves.split(' ').zip(&record.told).enumerate() {
            let (own, place) = (game.seen_by(Some(Side::after_turns(ply))), format!("ply {ply} of {}", record.moves));
            let views =
                told.contains(' ').then(|| format!(" {} {}", view(&game, Side::FIRST), view(&game, Side::SECOND)));
            assert_eq!(&format!("{}{}", game.moves().len(), views.unwrap_or_default()), told, "{place}");
            assert_eq!((own.moves(), answer(&own, text)), (game.moves(), text.into()), "{place}");
            game.play(&game.read(text).unwrap());
        }
        let winners = if let Status::Over(outcome) = game.status() { Some(outcome.winners()) } else { None };
        assert_eq!(winners, record.winners, "{}", record.moves);
    }
}

#[test]
fn check_is_nothing_and_taking_the_king_wins() {
    let game = opening::<DarkChess>("e4 f6 Qh5 a6 Qxe8");
    assert_ends(&game.status(), &[0], "the king is taken");
    let game = opening::<DarkChess>("e4 b6 Nf3 Ba6 g3 h6 Bg2 h5");
    assert_eq!(answer(&game, "O-O"), "O-O");
}

#[test]
fn a_pawn_does_not_see_what_blocks_it() {
    let game = opening::<DarkChess>("e4 e5").seen_by(Some(Side::FIRST));
    assert_eq!(answer(&game, "e5"), "something in the fog blocks your pawn's way to e5");
    // The knight on f3 is unseen, though the bishop on c1 sees f4 behind it.
    let game = opening::<DarkChess>("d3 Nc6 e3 Ne5 Ne2 a6 g3 a5 e4 Nf3").seen_by(Some(Side::FIRST));
    assert_eq!(answer(&game, "f4"), "something in the fog blocks your pawn's way to f4");
}

#[test]
fn the_public_sees_only_fog() {
    let diagram = opening::<DarkChess>("e4 d5 exd5").seen_by(None).diagram(Side::FIRST);
    assert!(diagram.pieces.is_empty() && diagram.rows.is_empty());
    assert_eq!(diagram.marks, Vec::from_iter(GRID.cells().map(|cell| (cell, Mark::Fog))));
}
