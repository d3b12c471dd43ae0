//! What the tests of every game need. A game is named with its options, as in `"go -size=9"`.

use rand::{SeedableRng, rngs::StdRng};
use serde::{Deserialize, de::DeserializeOwned};

use crate::rules::{Action, Game, Kind, MoveError, Options, Rules, Seat, Status};

/// The games that tests of the whole registry cover: all, or only those named as in `TURNPOST_GAMES=go,hex`.
pub fn under_test() -> Vec<&'static Kind> {
    let named = |name| super::find(name).unwrap_or_else(|| panic!("TURNPOST_GAMES: there is no game {name:?}"));
    match std::env::var("TURNPOST_GAMES") {
        Ok(names) => names.split(',').map(named).collect(),
        Err(_) => super::all().collect(),
    }
}

pub fn start(setup: &str) -> Game {
    let words: Vec<_> = setup.split_whitespace().collect();
    let kind = super::find(words[0]).unwrap();
    let (players, words): (Vec<&str>, Vec<&str>) = words[1..].iter().partition(|word| word.starts_with("-players="));
    let seats =
        players.first().map_or(*kind.about.sides.start(), |word| word.replace("-players=", "").parse().unwrap());
    let options = Options::resolve(kind.about.options, &words, &mut StdRng::seed_from_u64(1)).unwrap();
    kind.start(seats, &options).unwrap()
}

/// The game after some moves, separated by commas or line breaks. Where dice are due, an entry is the roll: `3-1`.
pub fn played(setup: &str, moves: &str) -> Game {
    let mut game = start(setup);
    for text in moves.split([',', '\n']).map(str::trim).filter(|text| !text.is_empty()) {
        if game.status() == Status::Chance {
            game.apply(Action::Chance(text.into())).expect("chance is due");
            game.advance();
        } else {
            game.play(text).unwrap_or_else(|error| panic!("{setup}: {text}: {error}"));
        }
    }
    game
}

/// The rule that forbids a move.
pub fn refusal(game: &Game, text: &str) -> String {
    match game.read(text) {
        Err(MoveError::Illegal(rule)) => rule.to_string(),
        other => panic!("{text} should be illegal, but is {other:?}"),
    }
}

/// Checks who has won, and the reason in English.
#[track_caller]
pub fn assert_ends<Who: std::fmt::Debug>(status: &Status<Who>, winners: &[usize], reason: &str) {
    let Status::Over(outcome) = status else { panic!("the game goes on: {status:?}") };
    assert_eq!(
        (outcome.winners(), outcome.reason.as_ref().map(ToString::to_string)),
        (winners.to_vec(), Some(reason.into()))
    );
}

/// The number of move sequences of a length. A skipped turn is a move, and so is a whole run.
pub fn perft<R: Rules>(position: &R, depth: usize) -> u64 {
    let after = |change: &dyn Fn(&mut R)| {
        let mut next = position.clone();
        change(&mut next);
        let goes_on = R::ABOUT.has_runs && next.status() == position.status();
        perft(&next, depth - usize::from(!goes_on))
    };
    if depth == 0 {
        return 1;
    }
    match position.status() {
        Status::Turn(_) if depth == 1 && !R::ABOUT.has_runs => position.moves().len() as u64,
        Status::Turn(_) => position.moves().iter().map(|mv| after(&|next| next.play(mv))).sum(),
        Status::Stuck(_) => after(&R::skip),
        _ => 0,
    }
}

/// Checks the numbers of move sequences of length 1, 2, 3… from the start.
pub fn assert_counts<R: Rules>(options: &str, counts: &[u64]) {
    let game = start(&format!("{} {options}", R::ABOUT.name));
    let found: Vec<_> = (1..=counts.len()).map(|depth| perft(game.rules::<R>().unwrap(), depth)).collect();
    assert_eq!(found, counts);
}

/// A file in `tests/data/`.
pub fn data(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A file in `tests/data/` with a JSON value on each line.
pub fn records<T: DeserializeOwned>(name: &str) -> Vec<T> {
    data(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[derive(Deserialize)]
struct Recorded {
    game: String,
    options: Vec<String>,
    moves: Vec<String>,
    probes: Vec<Probe>,
    illegal: Vec<Illegal>,
    over: bool,
    winners: Vec<Seat>,
}

#[derive(Deserialize)]
struct Probe {
    after: usize,
    to_move: Seat,
    legal: usize,
}

#[derive(Deserialize)]
struct Illegal {
    after: usize,
    r#move: String,
}

pub fn assert_recorded_games(name: &str) {
    assert_games_in("classics.jsonl", name);
}

/// Replays one game's part of a file, and compares turns, move counts, refusals and results.
pub fn assert_games_in(file: &str, name: &str) {
    let recorded: Vec<_> = records::<Recorded>(file).into_iter().filter(|each| each.game == name).collect();
    assert!(!recorded.is_empty(), "no games of {name} are recorded");
    for (number, record) in recorded.iter().enumerate() {
        let mut game = start(&format!("{name} {}", record.options.join(" ")));
        for after in 0..=record.moves.len() {
            let place = format!("{name} game {number} after {after} moves");
            for probe in record.probes.iter().filter(|probe| probe.after == after) {
                assert_eq!((game.to_move(), game.legal_moves().len()), (Some(probe.to_move), probe.legal), "{place}");
            }
            for probe in record.illegal.iter().filter(|probe| probe.after == after) {
                assert!(game.read(&probe.r#move).is_err(), "{place}: {} is illegal", probe.r#move);
            }
            if let Some(text) = record.moves.get(after) {
                game.play(text).unwrap_or_else(|error| panic!("{place}: {text}: {error}"));
            }
        }
        let winners = game.outcome().map(|_| game.winners());
        assert_eq!(winners.as_ref(), record.over.then_some(&record.winners), "{name} game {number}");
    }
}

/// A game with secrets, as a referee played it.
#[derive(Deserialize)]
pub struct HiddenRecord {
    game: String,
    pub moves: String,
    /// What the referee had to say at each move.
    pub told: Vec<String>,
    pub winners: Option<Vec<usize>>,
}

/// `HIDDEN_GAMES` names another file of them.
pub fn hidden_records(game: &str) -> Vec<HiddenRecord> {
    let file = std::env::var("HIDDEN_GAMES").unwrap_or("hidden-games.jsonl".into());
    let recorded: Vec<_> = records::<HiddenRecord>(&file).into_iter().filter(|each| each.game == game).collect();
    assert!(!recorded.is_empty());
    recorded
}
