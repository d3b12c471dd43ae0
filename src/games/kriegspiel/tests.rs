use super::{Kriegspiel, umpire::Orthodox};
use crate::{
    games::{
        family::chessmen::{
            testing::{answer, opening, set_up},
            western::GRID,
        },
        testing::{assert_counts, hidden_records},
    },
    rules::{Piece, Rules, Side, Status},
};

/// For each move, the referee tells the numbers of legal moves and of tries before it, and what was announced.
#[test]
fn agrees_with_the_referee() {
    assert_counts::<Kriegspiel>("", &[20, 400]);
    for record in hidden_records("kriegspiel") {
        let mut game = opening::<Kriegspiel>("");
        for (ply, (text, told)) in record.moves.split(' ').zip(&record.told).enumerate() {
            assert_eq!(game.status(), Status::Turn(Side::after_turns(ply)), "ply {ply} of {}", record.moves);
            let (legal, tries) = (game.moves(), game.seen_by(Some(Side::after_turns(ply))).moves());
            assert!(legal.iter().all(|mv| tries.contains(mv)));
            game.play(&game.read(text).unwrap());
            let mut found = vec![legal.len().to_string(), tries.len().to_string()];
            let heard = &game.history[ply].1;
            found.extend(heard.capture.map(|(cell, is_pawn)| GRID.name(cell) + if is_pawn { "p" } else { "" }));
            // The referee announces no more once the game is over.
            if told.contains('=') {
                found.extend(heard.checks.iter().map(|check| format!("{check:?}")));
                found.push(format!("={}", heard.pawn_captures));
            }
            assert_eq!(&found.join(" "), told, "ply {ply} of {}", record.moves);
        }
        let winners = if let Status::Over(outcome) = game.status() { Some(outcome.winners()) } else { None };
        assert_eq!(winners, record.winners, "{}", record.moves);
    }
}

#[test]
fn tries_are_read_by_own_men_alone_and_the_first_legal_one_is_played() {
    let game = opening::<Kriegspiel>("e4 f5 Nf3 e5");
    let own = game.seen_by(Some(Side::FIRST));
    for (typed, tried, played) in [
        ("e4d5/e4f5/e4e5", "e4d5/e4f5/e4e5", "e4f5"),
        ("Nxe5", "f3e5", "f3e5"),
        ("Nxg5", "f3g5", "f3g5"),
        ("Ra3 / exf5", "e4f5", "e4f5"),
        ("e5", "e4e5", "the umpire says no"),
        ("Ra3/Rb3", "your rook's way to a3 is blocked", "your rook's way to a3 is blocked"),
    ] {
        assert_eq!([&own, &game].map(|game| answer(game, typed)), [tried, played]);
    }
}

#[test]
fn everyone_hears_the_announcements_and_sees_no_enemy() {
    let game = opening::<Kriegspiel>("e4 d5 exd5 Qxd5 d4 Qa5");
    for viewer in [None, Some(Side::FIRST), Some(Side::SECOND)] {
        let diagram = game.seen_by(viewer).diagram(Side::FIRST);
        assert!(diagram.pieces.iter().all(|&(_, piece)| matches!(piece, Piece::Of(side, _) if Some(side) == viewer)));
        assert_eq!(
            Vec::from_iter(diagram.notes.iter().map(ToString::to_string)),
            ["Black gave check on the long diagonal"]
        );
    }
    let notes = opening::<Kriegspiel>("e4 d5 exd5 c6").seen_by(None).diagram(Side::FIRST).notes;
    assert_eq!(
        Vec::from_iter(notes.iter().map(ToString::to_string)),
        ["White took a pawn on d5", "White has 1 pawn capture"]
    );
}

#[test]
fn too_little_material_cannot_win() {
    for (placement, can_win) in [
        ("4k3/8/8/8/8/8/8/4KN2", false),
        ("4k3/4p3/8/8/8/8/8/4KN2", true),
        ("2b1k3/8/8/8/8/8/8/4KB2", false),
        ("4kb2/8/8/8/8/8/8/4KB2", true),
        ("4k3/8/8/8/8/8/8/2B1KB2", true),
    ] {
        assert_eq!(set_up::<Orthodox>(placement).can_win(Side::FIRST), can_win, "{placement}");
    }
}
