//! Debian's stockfish, fairy-stockfish and gnugo. Run with `cargo test --lib real_engines -- --ignored`.

use std::{sync::Arc, time::Duration};

use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};

use super::{Engines, Score, testing::configured, try_out};
use crate::{
    config::Engine,
    games::{
        self,
        testing::{played, start},
    },
    rules::{Action, Game, Seat, Side},
    search::Level,
};

const SECTIONS: &str = "
[engines.stockfish]
command = '/usr/games/stockfish'
protocol = 'uci'
time = '5ms'
reviews = true

[engines.fairy]
command = '/usr/games/fairy-stockfish'
protocol = 'uci'
games = ['chess', 'xiangqi', 'shogi', 'minishogi', 'crazyhouse', 'antichess']
time = '5ms'
options = { 'Minimum Thinking Time' = 0 }

[engines.gnugo]
command = '/usr/games/gnugo --mode gtp --chinese-rules --positional-superko --seed 1'
protocol = 'gtp'
options = { level = 1 }
reviews = true
";

fn debians() -> Vec<Engine> {
    configured(&std::env::temp_dir(), SECTIONS)
}

/// The engine takes the second seat against random moves. A move that it misread would soon make one of its own illegal.
fn play_out(engines: &Engines, name: &str, mut game: Game) -> Game {
    let rng = &mut SmallRng::seed_from_u64(1);
    while let Some(seat) = game.to_move() {
        let action = match seat {
            _ if game.question().is_some() => games::bot(game.kind()).choose(&game.observe(seat), Level::BEST, 1),
            Seat(0) if game.last_move() == Some("pass") => game.read("pass").ok(),
            Seat(0) => game.legal_moves().choose(rng).cloned().map(Action::Move),
            _ => engines.choose(name, &game),
        };
        game.apply(action.unwrap_or_else(|| panic!("{:?} after {:?}", engines.failures(), game.log()))).unwrap();
        game.advance();
    }
    game
}

#[test]
#[ignore = "needs Debian's engines"]
fn each_passes_its_trial() {
    let outcomes: Vec<_> = debians().iter().flat_map(try_out).map(Result::unwrap).collect();
    assert_eq!(outcomes.len(), 7 + 3 + 2, "{outcomes:#?}");
}

#[test]
#[ignore = "needs Debian's engines"]
fn each_beats_random_moves_at_each_of_its_games() {
    let engines = Engines::new(&debians());
    let fairy =
        ["xiangqi", "shogi", "minishogi", "crazyhouse", "antichess", "chess -960=100"].map(|game| ("fairy", game));
    let others = [("stockfish", "chess"), ("stockfish", "chess -960=707"), ("gnugo", "go -size=7 -handicap=2")];
    for (name, setup) in fairy.into_iter().chain(others) {
        assert_eq!(play_out(&engines, name, start(setup)).winners(), [Seat(1)], "{name} at {setup}");
    }
}

#[test]
#[ignore = "needs Debian's engines"]
fn gnu_go_captures_the_dead_stones_once_they_are_disputed() {
    let setup = "go -size=7 -white=d1,d2,d3,d4,d5,d6,d7,f2,f6 -black=c1,c2,c3,c4,c5,c6,c7,g4";
    let (engines, mut game) = (Engines::new(&debians()), played(setup, "pass, pass, resume"));
    while let Some(seat) = game.to_move() {
        let settled = game.question().map(|answers| Action::Move(answers.accept));
        let action =
            settled.or_else(|| if seat == Seat(0) { game.read("pass").ok() } else { engines.choose("gnugo", &game) });
        game.apply(action.unwrap()).unwrap();
    }
    assert_eq!(game.rules::<games::go::Go>().unwrap().pieces().count(Side::FIRST), 7);
}

#[test]
#[ignore = "needs Debian's engines"]
fn a_review_sees_a_mate_and_a_lead() {
    let engines = Arc::new(Engines::new(&debians()));
    let analyse = |game: Game| engines.reviewer(&game).unwrap().analyse(&game, Duration::from_millis(200)).unwrap();
    let mate = analyse(played("chess", "f3, e5, g4"));
    assert_eq!((mate.line, mate.score), (vec!["Qh4#".into()], Some(Score::MateIn(1))));
    let behind = analyse(start("go -size=9 -handicap=5")).score;
    assert!(matches!(behind, Some(Score::Hundredths(..-1000))), "{behind:?}");
}
