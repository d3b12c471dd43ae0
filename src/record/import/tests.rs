use chrono::NaiveDate;
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::StdRng};

use super::*;
use crate::{
    games::{self, testing::played},
    record::{Header, export},
    rules::Viewer,
};

/// The options and the moves, or the refusal. `challenge` is a game and any options.
fn carried_on(challenge: &str, file: &str) -> String {
    let words: Vec<_> = challenge.split(' ').map(String::from).collect();
    let replay = |recorded: Recorded| {
        recorded.replay(games::find(&words[0]).unwrap(), &words[1..], &mut StdRng::seed_from_u64(1))
    };
    read_file(file)
        .and_then(replay)
        .map_or_else(|why| why.to_string(), |game| [game.options, game.moves].concat().join(" "))
}

#[test]
fn whatever_we_export_is_carried_on() {
    for (start, moves) in [
        ("chess", "e4, d5, exd5, c6, dxc6, Nf6, cxb7, e6, bxa8=Q, Bb4, Nf3, O-O"),
        ("chess -960=5", "f4, f5, Rf3, Rf6, O-O"),
        ("chess -fen=r3k3/8/8/8/8/8/4P3/4K3_b_q_-_3_40", "O-O-O, e4"),
        ("ataxx -layout=dice -stuck=end", "b6, f6, a7c7"),
        ("ataxx -layout=x6/7/7/7/---4/---4/o--4", "b6, c5"),
        ("go -size=9 -rules=japanese -handicap=3 -komi=2", "j9, pass, a1"),
        ("go -size=9 -black=c7,d4 -white=e5 -turn=white", "j9, a1"),
        ("atarigo -size=7 -captures=3", "a1, g7"),
        ("atarigo -start=empty", "e5"),
        ("hex -size=13", "d8, swap, a1, m13"),
        ("gomoku", "h8, h9, j9, swap, a1"),
        ("pente", "k10, k11"),
    ] {
        let game = played(start, moves);
        let (players_by_seat, site) = (vec!["alice".into(), "bob".into()], "a\"b]c\\".into());
        let header = Header { round: None, number: 101, players_by_seat, date: NaiveDate::MIN, site, ending: None };
        let file = export(&game.observe(Viewer::Public), &header).text;
        let read = read_file(&file).unwrap().replay(game.kind(), &[], &mut StdRng::seed_from_u64(1)).unwrap();
        assert_eq!(read.options, game.options().words(game.kind().about.options), "{file}");
        assert_eq!((read.moves.join(", ").as_str(), read.names), (moves, ["alice".into(), "bob".into()]), "{file}");
    }
}

#[test]
fn only_the_main_line_of_a_pgn_counts() {
    let file = "% made by a program\r\n[Event “Club (rapid)”]\r\n[Variant \"Standard\"]\r\n\
        [FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"]\r\n\r\n\
        {A quiet start (or 1. d4} 1.e4 { [%clk 0:03:00] } 1... e6!? $14 (1... c5 2. Nf3 (2. c3 {1-0}) d6) 2. e5 ; d4\r\n\
        2… d5 3. exd6 e.p. +- Bxd6$1 4. Nf3 Nf6 5. Bb5+ c6 6. 0–0 1/2-1/2\r\n";
    assert_eq!(carried_on("chess", file), "e4 e6 e5 d5 exd6 Bxd6 Nf3 Nf6 Bb5+ c6 O-O");
    assert_eq!(carried_on("checkers", "1. 11-15 23-19 2. 8-11"), "11-15 23-19 8-11");
}

#[test]
fn an_sgf_gives_its_rules_its_stones_and_its_first_variation() {
    for (challenge, file, expected) in [
        ("go", "From the club\n(\n;C[a \\] (b)]\n;B[pd](;W[dp];B[tt](;W[aa])(;W[bb]))(;W[dd]))", "q16 d4 pass a19"),
        ("go", "(;GaMe[1]SiZe[9:9]RU[Japanese]KM[6.50];B[ee];W[];B[];W[cc];B[];W[])", "-size=9 -rules=japanese e5 c7"),
        ("go", "(;HA[2]KM[0];AB[pd][dp];W[qq])", "-handicap=2 -komi=0 r3"),
        ("go", "(;HA[2];W[qq])", "-handicap=2 r3"),
        ("go", "(;HA[2]KM[0.5];B[aa];B[cc];W[qq])", "-handicap=2 -black=a19,c17 r3"),
        ("go", "(;SZ[5]AB[aa:bb]AW[ee]PL[W]KM[375])", "-size=5 -black=a5,b5,a4,b4 -white=e1 -turn=white"),
        ("go -komi=5", "(;KM[6.75];B[aa])", "-komi=5 a19"),
        ("hex", "(;GM[11]SZ[5];B[c2];W[bd];B[resign])", "-size=5 c2 b4"),
    ] {
        assert_eq!(carried_on(challenge, file), expected, "{file}");
    }
}

#[test]
fn a_record_that_cannot_be_carried_on_says_why() {
    for (challenge, file, why) in [
        ("chess", "Dear Bob", "neither PGN nor SGF"),
        ("chess", "1. e4 e5 2. Ke3", "move 3, `Ke3`, after `e5`"),
        ("chess", "1. e4 e5\nbuy-watches 2. d4", "move 3, after `e5`, cannot be read"),
        ("chess", "1. e4 -- 2. d4", "move 2"),
        ("chess", "1. e4 {e5", "breaks off"),
        ("chess", "1. e4 (1. d4", "breaks off"),
        ("chess", "1. f3 e5 2. g4 Qh4# 0-1", "is over"),
        ("chess", "[A \"\"]\n1. e4 *\n\n[A \"\"]\n1. d4 *", "more than one game"),
        ("chess", "[Variant \"Atomic\"]\n1. e4 *", "not of Chess"),
        ("chess", "[FEN \"8/8 w\"]\n*", "legal position"),
        ("chess", "(;GM[1];B[aa])", "not of Chess"),
        ("ataxx", "[FEN \"x5o/7/7/7/7/7/o5x o 0 1\"]\n*", "cannot start"),
        ("backgammon", "1. 8/5 6/5", "has chance"),
        ("hex", "(;GM[1];B[aa])", "not of Hex"),
        ("go", "(;B[aa])(;B[bb])", "more than one game"),
        ("go", "(;B[aa];W[bb]", "breaks off"),
        ("go", "(;B[aa];B[bb])", "out of turn"),
        ("go", "(;B[aa];W[aa])", "already taken"),
        ("go", "(;B[aa];W[d4])", "cannot be read"),
        ("go", "(;B[aa];AW[bb])", "adds or removes"),
        ("go", "(;SZ[9]AB[ss])", "off the board"),
        ("go", "(;AB[aa]AW[ab][ba])", "no liberty"),
        ("go", "(;SZ[21])", "5 to 19"),
        ("go", "(;SZ[9:13])", "cannot start"),
        ("go -size=9", "(;SZ[13];B[aa])", "cannot start"),
        ("gomoku", "(;GM[4]SZ[19];B[aa])", "cannot start"),
        ("atarigo", "(;SZ[9]AB[aa])", "cannot start"),
    ] {
        let answer = carried_on(challenge, file);
        assert!(answer.contains(why), "{file}: {answer}");
    }
}

#[test]
fn a_pasted_record_ends_where_the_words_begin() {
    for (text, plies, lines) in [
        ("1. e4 e5\n2. Nf3\nNc6\nYour move!\nAlice", 4, 3),
        ("[Event \"?\"]\n\n1. e4 {So\n\nfar} e5 *\n\ne4 was bold", 2, 5),
        ("1. e4 e5\n--\nAlice", 2, 1),
        ("(;B[aa]\nC[Your\nmove])\nYour move!", 1, 3),
    ] {
        assert!(opens(text), "{text}");
        assert_eq!(read_pasted(text).map(|(recorded, lines)| (recorded.plies(), lines)), Ok((plies, lines)), "{text}");
    }
    for talk in ["1. e4", "1. e4 is my favourite", "1. Bring tea 2. Sit down", "(; see you", "[image: e4]", "2. e4 e5"]
    {
        assert!(!opens(talk), "{talk}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 100, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gets_an_answer(
        sgf in r"\(;((SZ|HA|KM)\[[0-9]{1,2}\]|;?(B|W|AB|AW|PL)\[[a-t:é]{0,5}\]|[()\\]){0,8}\)",
        pgn in r#"1\. (e4|e5|…|é|[(){}$;\[\]" \n.]|\[FEN "){0,12}"#,
    ) {
        for (game, file) in [("go", &sgf), ("atarigo", &sgf), ("chess", &pgn), ("ataxx", &pgn)] {
            prop_assert!(!carried_on(game, file).contains("template"));
        }
    }
}
