//! Ataxx against libataxx and python-ataxx.

use std::{collections::HashSet, ops::Range};

use rand::{SeedableRng, rngs::StdRng};

use super::*;
use crate::{
    games::{
        self,
        testing::{assert_ends, data, perft, played, records, refusal, start},
    },
    rules::Seat,
};

fn assert_counts_within(range: Range<u64>) {
    for line in data("ataxx-perft.tsv").lines().skip(1) {
        let [fen, depth, count] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (position, count) = (Ataxx::at(fen.parse().unwrap(), false), count.parse().unwrap());
        assert_eq!(position.position.to_string(), fen);
        if range.contains(&count) {
            assert_eq!(perft(&position, depth.parse().unwrap()), count, "{line}");
        }
    }
}

#[test]
fn move_counts() {
    assert_counts_within(0..200_000);
}

#[test]
#[ignore = "minutes in a release build"]
fn deep_move_counts() {
    assert_counts_within(200_000..u64::MAX);
}

#[test]
fn recorded_games() {
    #[derive(serde::Deserialize)]
    struct Recorded {
        start_fen: String,
        moves: Vec<String>,
        legal_counts: Vec<usize>,
        final_fen: String,
        result: String,
    }
    for record in records::<Recorded>("ataxx-games.jsonl") {
        let mut game = Ataxx::at(record.start_fen.parse().unwrap(), false);
        for (text, &count) in record.moves.iter().zip(&record.legal_counts) {
            if text == "0000" {
                assert_eq!(game.status(), Status::Stuck(game.position.turn));
                game.skip();
            } else {
                assert_eq!((game.status(), game.moves().len()), (Status::Turn(game.position.turn), count));
                game.play(&game.read(text).unwrap());
            }
        }
        assert_eq!(Ok(game.position), record.final_fen.parse());
        let Status::Over(outcome) = game.status() else { panic!("{} is not over", record.final_fen) };
        assert_eq!(outcome.winners().first().map_or("1/2-1/2", |&side| ["1-0", "0-1"][side]), record.result);
    }
}

#[test]
fn a_destination_is_a_step_or_the_only_jump() {
    let game = played("ataxx", "b7, g6");
    let read = |text| game.read(text).map(|action| action.notation().unwrap().to_owned());
    assert_eq!(["C7", "g1-f2", "e3", "a7 to c7"].map(|text| read(text).unwrap()), ["c7", "f2", "g1e3", "a7c7"]);
    assert_eq!(read("b5"), Err(MoveError::Ambiguous(vec!["a7b5".into(), "b7b5".into()])));
}

#[test]
fn refusals_name_the_rule() {
    let game = start("ataxx -layout=posts");
    for (text, rule) in [
        ("d4", "d4 is three squares from your nearest piece, and a piece moves one or two"),
        ("a7e7", "e7 is four squares from a7, and a piece moves one or two"),
        ("g7f5", "you have no piece on g7"),
        ("b6", "b6 is blocked"),
        ("a1", "a1 is already taken"),
        ("h1", "h1 is off the board"),
        ("pass", "in Ataxx you may not pass while you have a move"),
    ] {
        assert_eq!(refusal(&game, text), rule);
    }
}

#[test]
fn a_stuck_player_is_skipped_or_ends_the_game() {
    let walled_in = "ataxx -layout=x6/7/7/7/---4/---4/o--4";
    let game = played(walled_in, "b6");
    assert_eq!((game.plies(), game.to_move(), game.last_move()), (2, Some(Seat(0)), Some("b6")));
    assert_ends(&played(&format!("{walled_in} -stuck=end"), "b6").status(), &[0], "2 pieces to 1");
}

#[test]
fn malformed_boards_are_refused() {
    for fen in
        ["", "x5o", "x6o/7/7/7/7/7/o5x", "x4o/7/7/7/7/7/o5x", "x5o/7/7/7/7/7/7/o5x", "x5q/7/7/7/7/7/77777777777x"]
    {
        assert!(fen.parse::<Position>().is_err(), "{fen}");
    }
}

#[test]
fn named_layouts_differ_and_are_pictured() {
    let page = games::help(games::find("ataxx").unwrap());
    let (_, pictures) = page.split_once("## Layouts").unwrap();
    let lines: Vec<_> =
        pictures.lines().map(|line| line.split("    ").map(str::trim).filter(|part| !part.is_empty())).collect();
    let mut seen = HashSet::new();
    for (name, _) in layouts::NAMED {
        let column_of = |top: usize| Some((top, lines[top].clone().position(|part| part == *name)?));
        let (top, column) = (0..lines.len()).find_map(column_of).unwrap();
        let rows = (1..=7).map(|row| lines[top + row].clone().nth(column).unwrap());
        let fen = rows.collect::<Vec<_>>().join("/").replace(' ', "").replace('.', "1").replace('#', "-");
        assert_eq!(layouts::position(name), fen.parse().ok(), "{name}");
        assert!(seen.insert(fen), "{name}");
    }
}

#[test]
fn random_layouts_vary_and_are_symmetric() {
    let rng = &mut StdRng::seed_from_u64(1);
    let drawn: HashSet<_> = (0..100).map(|_| layouts::resolve("random", rng).unwrap()).collect();
    assert!(drawn.len() > 50);
    for field in drawn {
        let Position { pieces, blocks, .. } = field.parse().unwrap();
        assert!(pieces == Position::START.pieces && blocks != 0, "{field}");
        let rows: Vec<_> = field.split('/').map(|row| row.replace('o', "x")).collect();
        assert!(rows.iter().eq(rows.iter().rev()) && rows.iter().all(|row| row.chars().eq(row.chars().rev())));
    }
}
