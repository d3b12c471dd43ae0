//! However a move is wrapped in numbers, names, repetitions and sentences, no other move comes of it.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{Act, Context, Occasion, Request, Turn};
use crate::{
    games::testing,
    mail::inbound::{Fresh, Line},
    rules::{Game, Meaning, Numbering},
    text::Language,
};

const POSITIONS: usize = 12;
/// English, German, French, Spanish and Dutch.
const PIECES: [(char, [&str; 5], [char; 5]); 5] = [
    ('N', ["knight", "Springer", "cavalier", "caballo", "paard"], ['N', 'S', 'C', 'C', 'P']),
    ('B', ["bishop", "Läufer", "fou", "alfil", "loper"], ['B', 'L', 'F', 'A', 'L']),
    ('R', ["rook", "Turm", "tour", "torre", "toren"], ['R', 'T', 'T', 'T', 'T']),
    ('Q', ["queen", "Dame", "dame", "dama", "dame"], ['Q', 'D', 'D', 'D', 'D']),
    // The Romance R is left out: in our own notation that is a rook.
    ('K', ["king", "König", "roi", "rey", "koning"], ['K', 'K', 'K', 'K', 'K']),
];

#[derive(Debug, PartialEq)]
enum Played {
    AtOnce(String),
    AfterYes(String),
    Nothing,
}

fn played(game: &Game, typed: &str) -> Played {
    let lines = typed.lines().map(|line| Line { text: line.into(), sure: true }).collect();
    let context =
        Context { game: Some(game), handles: &HashSet::new(), among_banter: true, language: Language::english() };
    let occasion = Occasion { is_reply: true, turn: Turn::Sender, ..Occasion::default() };
    let request = Request::read("", &Fresh { lines, ..Fresh::default() }, context, occasion);
    let mut outcomes = request.orders.iter().flatten().filter_map(|order| match order.act()? {
        Act::Move(text) => match game.meaning(text).ok()? {
            Meaning::Certain(action) => Some(Played::AtOnce(action.notation()?.into())),
            Meaning::Likely(action, _) => Some(Played::AfterYes(action.notation()?.into())),
            _ => None,
        },
        Act::Unclear { reading, .. } => reading.clone().ok().map(Played::AfterYes),
        _ => None,
    });
    let outcome = outcomes.next().unwrap_or(Played::Nothing);
    assert_eq!(outcomes.next(), None, "{typed:?} plays twice");
    outcome
}

/// The number that players write before the move that follows `plies` others.
fn number(game: &Game, plies: usize) -> String {
    match game.kind().about.numbering {
        Numbering::ByPly => format!("{}.", plies + 1),
        _ => format!("{}{}", plies / game.seats() + 1, if plies.is_multiple_of(game.seats()) { "." } else { "..." }),
    }
}

fn in_other_words(meant: &str) -> Vec<String> {
    let square = meant.trim_end_matches(['+', '#']).chars().rev().take(2).collect::<Vec<_>>();
    let square: String = square.into_iter().rev().collect();
    let Some((letter, names, letters)) = PIECES.iter().find(|piece| meant.starts_with(piece.0)) else {
        return Vec::new();
    };
    let named = names.iter().flat_map(|name| {
        [
            format!("I move my {name} to {square}"),
            format!("{name}\n{square}"),
            format!("{square}\n\n{name}"),
            format!("{square} with the {name}"),
        ]
    });
    named.chain(letters.iter().map(|own| meant.replacen(*letter, &own.to_string(), 1))).collect()
}

fn check(game: &Game, rng: &mut StdRng) {
    let (name, plies, moves) = (game.kind().about.name, game.plies(), game.legal_moves());
    let (meant, other) = (moves.choose(rng).unwrap(), moves.choose(rng).unwrap());
    let (now, later) = (number(game, plies), number(game, plies + 2 * game.seats()));
    let last = game
        .log()
        .last()
        .and_then(|(_, action)| action.notation())
        .map(|last| format!("{} {last}", number(game, plies - 1)));
    let is_numbered = game.kind().about.numbering != Numbering::None;

    let mut clear = vec![meant.clone(), format!("Hello!\n\n{meant}\n\nI nearly chose {other} there")];
    if is_numbered {
        clear.push(format!("{now} {meant}"));
        clear.extend(last.iter().flat_map(|last| [format!("{last} {now} {meant}"), format!("{last}\n{meant}")]));
    }
    for typed in clear {
        assert_eq!(played(game, &typed), Played::AtOnce(meant.clone()), "{name}: {typed:?}");
    }

    let mut unclear = vec![
        format!("{later} {meant}"),
        format!("I think {meant} is best"),
        format!("not {other} but {meant}"),
        format!("I would never play\n{other}"),
        format!("{meant} or {other}"),
        format!("if {other}\n{now} {meant}\n{later} {other}"),
    ];
    unclear.extend(last.iter().filter(|_| is_numbered).map(|last| format!("{last}, then I try {meant} perhaps")));
    for typed in unclear {
        let outcome = played(game, &typed);
        assert!(
            [Played::Nothing, Played::AfterYes(meant.clone())].contains(&outcome),
            "{name}: {typed:?} is {outcome:?}"
        );
    }
    for typed in if name == "chess" { in_other_words(meant) } else { Vec::new() } {
        let outcome = played(game, &typed);
        let allowed = [Played::Nothing, Played::AfterYes(meant.clone()), Played::AtOnce(meant.clone())];
        assert!(allowed.contains(&outcome), "{typed:?} for {meant} is {outcome:?}");
    }
    if let Some(last) = last.filter(|_| is_numbered) {
        assert_eq!(played(game, &format!("{last}\nI will answer on Sunday")), Played::Nothing, "{name}: {last}");
    }
}

#[test]
fn no_other_move_is_ever_played() {
    for kind in testing::under_test() {
        let rng = &mut StdRng::seed_from_u64(11);
        let mut game = testing::start(kind.about.name);
        for _ in 0..if kind.about.name == "chess" { 10 * POSITIONS } else { POSITIONS } {
            for _ in 0..rng.random_range(1..4) {
                game.advance_with_chance(rng);
                match game.legal_moves().choose(rng) {
                    Some(chosen) if game.plies() < 80 => game.play(chosen).unwrap(),
                    _ => game = testing::start(kind.about.name),
                }
            }
            game.advance_with_chance(rng);
            if game.to_move().is_some() {
                check(&game, rng);
            }
        }
    }
}
