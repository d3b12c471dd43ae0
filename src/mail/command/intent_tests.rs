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

fn request(game: &Game, typed: &str) -> Request {
    let lines = typed.lines().map(|line| Line { text: line.into(), sure: true }).collect();
    let context =
        Context { game: Some(game), handles: &HashSet::new(), among_banter: true, language: Language::english() };
    let occasion = Occasion { is_reply: true, turn: Turn::Sender, ..Occasion::default() };
    Request::read("", &Fresh { lines, ..Fresh::default() }, context, occasion)
}

fn played(game: &Game, typed: &str) -> Played {
    let request = request(game, typed);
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

const GIN: &str = "as 2s 3s 7c 7d 7h 9h th qd kc / 2c 3c 4c 4s 5s 7s 8d 9d td 2h / jh";
const CRIBBAGE: &str = "4h 5s 7c 8d kd ks / 2c 4d 6h 9s tc qh";
const FLEET: &str = "a1-a5 c1-f1 c3-c5 e7-g7 j9-j10";

#[test]
fn a_move_in_everyday_words_is_played_or_asked_about() {
    let (fleets, pegging) = (format!("{FLEET}, {FLEET}"), format!("{CRIBBAGE}, kd ks, tc qh, 3s"));
    let mut wrong = Vec::new();
    for (name, moves, typed, expected) in [
        ("goofspiel", "3", "I bid 5", "5?"),
        ("goofspiel", "3", "ace", "1?"),
        ("goofspiel", "3", "seven", "7?"),
        ("goofspiel", "3", "I'll play my queen", "12?"),
        ("goofspiel", "3", "not the queen", ""),
        ("goofspiel", "3", "Nice one!", ""),
        ("goofspiel", "3", "5\n\nJack", "5"),
        ("yacht", "13556", "keep the fives", "keep:55"),
        ("yacht", "13556", "keep both 5s and reroll the rest", "keep:55"),
        ("yacht", "13556", "I'll keep the fives and the six", "keep:556?"),
        ("yacht", "13556", "reroll the fives", "keep:136"),
        ("yacht", "13556", "keep the fours", ""),
        ("seabattle", fleets.as_str(), "B-7", "b7"),
        ("seabattle", fleets.as_str(), "J 10", "j10"),
        ("morris", "", "D 6", "d6"),
        ("y", "", "e 3", "e3"),
        ("oware", "", "house A", "A"),
        ("mancala", "", "C then F", "C,F"),
        ("cribbage", pegging.as_str(), "the four", "4h?"),
        ("cribbage", pegging.as_str(), "the 4 of clubs", ""),
        ("liarsdice", "12345 22366, 2x3", "bullshit!", "liar?"),
        ("liarsdice", "12345 22366", "3个4", "3x4"),
        ("ginrummy", GIN, "take the jack and throw the queen of diamonds", "take,qd"),
        ("ginrummy", GIN, "take the king and throw the queen of diamonds", ""),
        ("xiangqi", "", "horse 2 forward 3", "H2+3"),
        ("shogi", "", "silver to 3h", "S-3h"),
        ("kriegspiel", "", "e4\nOops, I meant d4", ""),
    ] {
        let game = testing::played(name, moves);
        let canonical = |text: &str| game.readings(text).remove(0);
        let expected = match expected.strip_suffix('?') {
            Some(asked) => Played::AfterYes(canonical(asked)),
            None if expected.is_empty() => Played::Nothing,
            None => Played::AtOnce(canonical(expected)),
        };
        wrong.extend(Some((typed, played(&game, typed))).filter(|(_, found)| *found != expected));
    }
    assert_eq!(wrong, []);
}

#[test]
fn talk_that_could_give_a_secret_away_is_no_comment() {
    for (name, moves, typed, comment) in [
        ("goofspiel", "3", "I bid 5\nHello", None),
        ("goofspiel", "3", "5\nThere goes my five", None),
        ("goofspiel", "3", "我出5", None),
        ("goofspiel", "3", "5\nNice one, as I don't say a lot", Some("Nice one, as I don't say a lot")),
        ("goofspiel", "3", "chat\nI bid 5", Some("I bid 5")),
        ("cribbage", CRIBBAGE, "kd ks\nHave two kings", None),
        ("ginrummy", GIN, "pass\nI need the 8♥", None),
        ("seabattle", "", "random\nStay away from E 5", None),
        ("chess", "", "e4\nMind my queen", Some("Mind my queen")),
    ] {
        assert_eq!(request(&testing::played(name, moves), typed).comment.as_deref(), comment, "{typed}");
    }
}

#[test]
fn a_game_s_own_words_come_before_the_table_s() {
    let gin = testing::played("ginrummy", GIN);
    let question = request(&gin, "Draw").orders.remove(0).unwrap_err().to_string();
    assert!(question.contains("could be `stock` or `offer draw`"), "{question}");
    let act = |game: &Game, typed: &str| request(game, typed).orders.remove(0).unwrap().act().cloned();
    assert!(matches!(act(&gin, "offer draw"), Some(Act::Offer(_))));
    assert_eq!(act(&testing::start("kriegspiel"), "Any?"), Some(Act::Show(None)));
}
