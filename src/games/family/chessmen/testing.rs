//! What the tests of these games share.

use serde::Deserialize;

use super::{
    Board,
    variant::{Variant, VariantGame},
    western::Western,
};
use crate::{
    games::testing::{records, start},
    rules::{Rules, Status},
};

/// White is to move.
pub fn set_up<V: Variant>(placement: &str) -> VariantGame<V> {
    let start = V::start();
    let position = Western::new(Board::set_out(start.board.army, placement));
    VariantGame::new(Western { castling: position.castling & start.castling, promotions: start.promotions, ..position })
}

pub fn after<R: Rules>(mut game: R, moves: &str) -> R {
    for text in moves.split_whitespace() {
        assert!(matches!(game.status(), Status::Turn(_)), "over before {text}");
        game.play(&game.read(text).unwrap_or_else(|error| panic!("{text}: {error}")));
    }
    game
}

pub fn opening<R: Rules>(moves: &str) -> R {
    after(start(R::ABOUT.name).rules::<R>().unwrap().clone(), moves)
}

/// The canonical move, or the refusal.
pub fn answer<R: Rules>(game: &R, text: &str) -> String {
    game.read(text).map_or_else(|refusal| refusal.to_string(), |mv| game.write(&mv))
}

#[track_caller]
pub fn assert_answers<R: Rules>(game: &R, expected: &[(&str, &str)]) {
    let found: Vec<_> = expected.iter().map(|&(text, _)| (text, answer(game, text))).collect();
    assert_eq!(found, expected.iter().map(|&(text, answer)| (text, answer.to_owned())).collect::<Vec<_>>());
}

#[derive(Deserialize)]
struct Record {
    game: String,
    /// In the referee's coordinates.
    moves: String,
    /// The same moves in our notation, where the referee writes it, or else in another that we read.
    written: String,
    legal_counts: Vec<usize>,
    fen: String,
    /// `None` if the record stops before the end.
    winners: Option<Vec<usize>>,
}

/// Replays a game's records, from the file that `CHESSMEN_GAMES` names if it is set.
pub fn assert_agrees_with_referee<R: Rules>(writes_alike: bool) {
    let file = std::env::var("CHESSMEN_GAMES").unwrap_or("chessmen-games.jsonl".into());
    let recorded: Vec<_> = records::<Record>(&file).into_iter().filter(|each| each.game == R::ABOUT.name).collect();
    assert!(!recorded.is_empty());
    for record in recorded {
        let mut game = opening::<R>("");
        for ((typed, written), &count) in
            record.moves.split(' ').zip(record.written.split(' ')).zip(&record.legal_counts)
        {
            let place = || format!("{typed} or {written} in {:?}", game.fen());
            assert!(matches!(game.status(), Status::Turn(_)) && game.moves().len() == count, "{}", place());
            let mv = game.read(typed).unwrap_or_else(|error| panic!("{}: {error}", place()));
            assert!(game.read(written) == Ok(mv.clone()), "{}: {}", place(), answer(&game, written));
            assert!(game.read(&game.write(&mv)) == Ok(mv.clone()), "{}", place());
            assert!(!writes_alike || game.write(&mv) == written, "{}: {}", place(), game.write(&mv));
            game.play(&mv);
        }
        assert!(game.fen().unwrap().starts_with(&record.fen), "{:?} is not {}", game.fen(), record.fen);
        let winners = if let Status::Over(outcome) = game.status() { Some(outcome.winners()) } else { None };
        assert!(record.winners.is_none() || winners == record.winners, "{}: {winners:?}", record.fen);
    }
}
