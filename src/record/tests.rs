use chrono::NaiveDate;

use super::*;
use crate::{
    games::testing::played,
    rules::{Game, Seat, Viewer},
};

fn record(game: &Game, ending: Option<(&[Seat], Termination)>) -> String {
    let header = Header {
        number: 101,
        players_by_seat: vec!["alice".into(), "bob".into()],
        date: NaiveDate::from_ymd_opt(2026, 3, 9).unwrap(),
        site: "a\"b]c\\\nd".into(),
        ending: ending.map(|(winners, how)| GameResult { winners: winners.into(), how }),
        round: None,
    };
    export(&game.observe(Viewer::Public), &header).text
}

#[test]
fn ataxx_is_pgn_with_its_layout_and_skipped_turns() {
    let game = played("ataxx -layout=x6/7/7/7/---4/---4/o--4", "b6, c5");
    insta::assert_snapshot!(record(&game, Some((&[Seat(0)], Termination::Time))), @r#"
    [Event "Ataxx Board 101"]
    [Site "a\"b]c\\ d"]
    [Date "2026.03.09"]
    [Round "-"]
    [White "alice"]
    [Black "bob"]
    [Result "1-0"]
    [Variant "Ataxx"]
    [SetUp "1"]
    [FEN "x6/7/7/7/---4/---4/o--4 x 0 1"]
    [Termination "time forfeit"]

    1. b6 0000 2. c5 0000 1-0
    "#);
}

#[test]
fn atari_go_is_sgf_with_its_four_stones() {
    insta::assert_snapshot!(record(&played("atarigo", "f9, j1"), Some((&[Seat(1)], Termination::Resignation))), @r#"
    (;FF[4]CA[UTF-8]SZ[9]GM[1]KM[0]GC[Atari Go: the first to capture 1 stone wins]EV[Atari Go Board 101]PC[a"b\]c\\ d]DT[2026-03-09]PB[alice]PW[bob]RE[W+R]AB[ee][ff]AW[fe][ef]
    ;B[fa];W[ii]
    )
    "#);
}

#[test]
fn go_gives_its_handicap_passes_and_score() {
    let game = played("go -size=7 -handicap=2 -komi=0.5", "a1, pass, pass, resume, pass, pass");
    let text = record(&game, Some((&[Seat(0)], Termination::Rules)));
    assert!(text.contains("RU[NZ]KM[0.5]HA[2]RE[B+0.5]") && text.matches("RE[").count() == 1, "{text}");
    assert!(text.ends_with("AB[ec][ce]\n;W[ag];B[];W[];C[Black: resume];B[];W[]\n)\n"), "{text}");
}

#[test]
fn a_swap_exchanges_the_names_and_not_the_colours() {
    let text = record(&played("hex", "d8, swap, a1"), Some((&[Seat(0)], Termination::Time)));
    assert!(text.ends_with("PB[bob]PW[alice]RE[W+T]\n;B[d8];W[swap-sides];W[a1]\n)\n"), "{text}");
}

#[test]
fn other_games_are_plain_text() {
    insta::assert_snapshot!(record(&played("hexxagon -layout=open", "b2, a5c5"), Some((&[], Termination::Agreement))), @r#"
    Hexxagon Board 101
    Site: a"b]c\ d
    Date: 2026-03-09
    Players: alice, bob
    Options: -layout=open
    Result: a draw (agreed)

       1. alice  b2
       2. bob    a5c5
    "#);
}

#[test]
fn backgammon_is_a_match_file_with_a_column_for_each_side() {
    let game = played("backgammon -match=5", "13, 8/5 6/5, roll, 64, 24/14, double, drop, 21, 13/10, double, take");
    let text = record(&game, Some((&[Seat(0)], Termination::Resignation)));
    let expected = " 5 point match

 Game 1
 alice : 0                           bob : 0
  1)                                 31: 8/5 6/5
  2) 64: 24/18 18/14                  Doubles => 2
  3)  Drops                           Wins 1 point

 Game 2
 alice : 0                           bob : 1
  1) 21: 13/11 11/10                  Doubles => 2
  2)  Takes
      Wins 2 points and the match
";
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn a_match_file_marks_a_hit_as_gnu_backgammon_does() {
    let text = record(&played("backgammon", "43, 24/20 13/10, 32, 6/1*"), None);
    assert!(text.ends_with("32: 6/3 3/1*\n"), "{text}");
}

#[test]
#[ignore = "needs gnubg"]
fn gnu_backgammon_reads_random_matches_to_the_same_score() {
    use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

    let folder = tempfile::tempdir().unwrap();
    for seed in 0..6 {
        let (mut game, rng) = (played("backgammon -match=25", ""), &mut StdRng::seed_from_u64(seed));
        game.advance_with_chance(rng);
        while game.to_move().is_some() {
            let moves = game.legal_moves();
            // Random players would double every game up to the whole match.
            let is_quiet = moves[0] == "roll" && !game.plies().is_multiple_of(17);
            game.play(if is_quiet { "roll" } else { moves.choose(rng).unwrap().as_str() }).unwrap();
            game.advance_with_chance(rng);
        }
        std::fs::write(folder.path().join("game.mat"), record(&game, None)).unwrap();
        std::fs::write(folder.path().join("commands"), "import mat game.mat\nshow score\n").unwrap();
        let mut gnubg = std::process::Command::new("/usr/games/gnubg");
        gnubg.args(["--tty", "--quiet", "--commands=commands"]).current_dir(folder.path()).env("HOME", folder.path());
        let output = gnubg.output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let [alice, bob] = game.rules::<crate::games::backgammon::Backgammon>().unwrap().match_score();
        let score = said.lines().rfind(|line| line.starts_with("The score")).unwrap_or_default();
        assert!(score.contains(&format!("alice {alice}, bob {bob}")), "{alice} to {bob}: {said}");
        assert!(
            !["invalid", "illegal", "unrecognised"].iter().any(|word| said.to_lowercase().contains(word)),
            "{said}"
        );
    }
}
