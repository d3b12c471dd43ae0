//! What the tests of the games of cards and dice share.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde::Deserialize;

use crate::{
    games::{
        bot,
        testing::{records, start},
    },
    rules::{Action, Game, Seat, Status, Viewer},
    search::Level,
};

#[derive(Deserialize)]
struct Recorded {
    setup: String,
    steps: Vec<Step>,
}

/// A move, a roll or a deal; the legal moves before it; and the scores after it, where the referee gives them.
#[derive(Deserialize)]
struct Step(String, String, Option<Vec<u16>>);

/// The number on each side's panel.
pub fn scores(game: &Game) -> Vec<u16> {
    let panels = game.observe(Viewer::Public).diagram().panels.into_iter();
    panels.map(|panel| panel.score.unwrap().to_string().split(' ').next().unwrap().parse().unwrap()).collect()
}

/// What the game has told lately, to a watcher.
pub fn told(game: &Game) -> Vec<String> {
    let names = ["Ann", "Bob", "Cy"].map(String::from);
    game.observe(Viewer::Public).narration(&names).iter().map(|(_, sentence)| sentence.to_string()).collect()
}

/// Replays one game's part of `tabletop-games.jsonl`.
pub fn assert_agrees_with_the_referee(name: &str) {
    let mut recorded = records::<Recorded>("tabletop-games.jsonl");
    recorded.retain(|record| record.setup.starts_with(name));
    assert!(!recorded.is_empty(), "no games of {name} are recorded");
    for (number, record) in recorded.iter().enumerate() {
        let mut game = start(&record.setup);
        for (index, Step(text, legal, expected)) in record.steps.iter().enumerate() {
            let place = format!("{name} game {number}, step {index}: {text}");
            let mut moves = game.legal_moves();
            moves.sort();
            assert_eq!(moves.join(" "), *legal, "{place}");
            let action =
                if game.status() == Status::Chance { Ok(Action::Chance(text.clone())) } else { game.read(text) };
            action.and_then(|action| game.apply(action)).unwrap_or_else(|error| panic!("{place}: {error}"));
            if let Some(expected) = expected {
                assert_eq!(scores(&game), *expected, "{place}");
            }
        }
    }
}

/// How many of so many games `bot3` wins against random play, from either seat in turn.
pub fn wins_against_random_play(setup: &str, games: usize) -> usize {
    let is_won = |&number: &usize| {
        let (mut game, own, rng) = (start(setup), Seat(number % 2), &mut StdRng::seed_from_u64(number as u64));
        game.advance_with_chance(rng);
        while let Some(seat) = game.to_move() {
            let seen = game.observe(seat);
            let action = if seat == own {
                bot(game.kind()).choose_with(&seen, Level::new(3).unwrap().effort(), rng.random()).unwrap()
            } else {
                game.move_of(seat, seen.legal_moves().choose(rng).unwrap().clone())
            };
            game.apply(action).unwrap();
            game.advance_with_chance(rng);
        }
        game.winners() == [own]
    };
    (0..games).filter(is_won).count()
}

#[test]
#[ignore = "a measurement, which takes a while"]
fn bot3_beats_random_play_three_times_in_four() {
    for name in ["goofspiel", "liarsdice", "yacht", "ginrummy", "cribbage"] {
        let wins = wins_against_random_play(name, 40);
        println!("{name}: {wins} of 40");
        assert!(wins >= 30, "{name}");
    }
}
