use std::{
    fs,
    sync::Arc,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use super::{
    Analysis, Engines, Score,
    failures::FailureLog,
    testing::{configured, fake_gtp, fake_uci, heard},
    try_out,
};
use crate::{
    games::testing::{played, start},
    rules::{Action, Game, Seat},
};

struct Rig {
    engines: Arc<Engines>,
    dir: TempDir,
}

impl Rig {
    fn new(sections: &str) -> Self {
        let dir = tempfile::tempdir().unwrap();
        Self { engines: Arc::new(Engines::new(&configured(dir.path(), sections))), dir }
    }

    fn choose(&self, game: &Game) -> Option<String> {
        self.engines.choose("fake", game).map(|action| action.notation().unwrap().into())
    }

    fn heard(&self) -> Vec<String> {
        heard(self.dir.path())
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.dir.path().join(name)).unwrap()
    }

    #[track_caller]
    fn assert_trouble(&self, words: &str) {
        let failures = self.engines.failures().concat();
        assert!(failures.contains(words), "no {words:?} in {failures:?}");
    }
}

#[test]
fn a_uci_engine_is_given_its_options_once_and_the_moves_each_time() {
    let rig =
        Rig::new(&(fake_uci("fake", "echo bestmove g8f6 ponder d2d3") + "time = '250ms'\noptions.uci_elo = 1500"));
    assert_eq!(rig.choose(&played("chess", "e4")).unwrap(), "Nf6");
    assert_eq!(rig.choose(&played("chess", "e4, e5, Nf3, Nc6, Bc4, Bc5, O-O")).unwrap(), "Nf6");
    let start = "position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 moves";
    let expected = [
        "uci",
        "setoption name UCI_LimitStrength value true",
        "setoption name UCI_Elo value 1500",
        "setoption name UCI_Variant value chess",
        "setoption name UCI_Chess960 value false",
        "ucinewgame",
        "isready",
        &format!("{start} e2e4"),
        "go movetime 250",
        &format!("{start} e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1"),
        "go movetime 250",
    ];
    assert_eq!(rig.heard(), expected);
    assert_eq!(rig.engines.failures(), [""; 0]);
}

#[test]
fn each_game_is_told_in_the_squares_that_engines_use() {
    for (setup, moves, told, answer, meant) in [
        ("chess -960=518", "e4, e5, Nf3, Nf6, Bc4, Bc5, O-O", "f8c5 e1h1", "e8h8", "O-O"),
        ("chess -fen=8/P6k/8/8/8/8/p6K/8_w", "a8=N", "w - - 0 1 moves a7a8n", "a2a1q", "a1=Q"),
        ("crazyhouse", "e4, d5, exd5, Qxd5, P@e4", "d8d5 P@e4", "P@e5", "P@e5"),
        ("xiangqi", "C2=5, H8+7, H2+3", "startpos moves h3e3 h10g8 h1g3", "i10h10", "R9=8"),
        ("shogi", "P-7f, P-3d, Bx2b+, Sx2b, B*4e", "startpos moves c3c4 g7g6 b2h8+ g9h8 B@f5", "B@d5", "B*6e"),
    ] {
        let games = "games = 'chess crazyhouse xiangqi shogi'";
        let (rig, game) =
            (Rig::new(&(fake_uci("fake", &format!("echo bestmove {answer}")) + games)), played(setup, moves));
        assert_eq!(rig.engines.choose("fake", &game), game.read(meant).ok(), "{setup}: {:?}", rig.engines.failures());
        let heard = rig.heard();
        assert!(heard.iter().any(|line| line.ends_with(told)), "{setup}: {heard:?}");
        assert_eq!(heard.contains(&"setoption name UCI_Chess960 value true".into()), setup.contains("960"));
    }
}

#[test]
fn a_review_gets_the_last_score_and_as_much_of_the_line_as_is_legal() {
    let on_go = "echo info depth 1 score cp 5 pv d2d4
        echo info depth 2 multipv 1 score mate -3 pv e2e4 e7e5 e4e5 a7a6
        echo info depth 2 multipv 2 score cp 9 pv a2a3
        echo info string score cp 7
        echo bestmove e2e4";
    let rig = Rig::new(&(fake_uci("fake", on_go) + "reviews = true\n" + &fake_uci("early", "exit")));
    assert!(rig.engines.reviewer(&start("shogi")).is_none());
    let reviewer = rig.engines.reviewer(&start("chess")).unwrap();
    assert_eq!(reviewer.name(), "fake");
    let expected = Analysis { line: vec!["e4".into(), "e5".into()], score: Some(Score::MateIn(-3)) };
    assert_eq!(reviewer.analyse(&start("chess"), Duration::from_millis(1)).unwrap(), expected);
}

#[test]
fn each_way_of_failing_gives_no_move_and_is_told_to_the_operator() {
    for (on_go, more, words) in [
        ("echo bestmove e2e5", "", "it played \"e2e5\", which is not a legal move"),
        ("echo 'bestmove (none)'", "", "not a legal move"),
        (r"printf 'bestmove \033[2J\377\n'", "", r#"it played "\u{1b}[2J"#),
        ("echo no weights >&2; exit 3", "", "it stopped running, after saying \"no weights\""),
        ("sleep 600", "time = '1ms'\ngrace = '300ms'", "did not answer within"),
        ("yes info", "", "far too much"),
        ("yes >&2", "", "far too much"),
        (r"yes | tr -d '\n'", "", "far too much"),
        ("", "options.UCI_Elo = 900", "UCI_Elo takes a number from 1350 to 2850"),
        ("", "options.Hush = 1", "it has no option Hush"),
    ] {
        let rig = Rig::new(&(fake_uci("fake", on_go) + more));
        assert_eq!(rig.choose(&start("chess")), None, "{on_go}");
        rig.assert_trouble(words);
    }
    let rig = Rig::new("[engines.fake]\nprotocol = 'uci'\ncommand = './absent'");
    assert_eq!(rig.choose(&start("chess")), None);
    rig.assert_trouble("absent does not start");
}

#[test]
fn an_engine_that_failed_is_started_afresh_and_its_failure_is_still_shown() {
    let rig = Rig::new(&(fake_uci("fake", "[ -e once ] || { : >once; exit; }; echo bestmove e2e4") + "time = '30s'"));
    assert_eq!((rig.choose(&start("chess")), rig.choose(&start("chess"))), (None, Some("e4".into())));
    rig.assert_trouble("fake failed once: it stopped running; a built-in bot stood in, and it has answered well since");
}

#[test]
fn an_engine_that_kept_everyone_waiting_rests_and_is_forgiven_in_a_day() {
    let (mut failures, now, seconds) = (FailureLog::default(), Instant::now(), Duration::from_secs);
    failures.note_failure("slow", "it hung".into(), seconds(20), now);
    assert_eq!([199, 200].map(|later| failures.is_resting("slow", now + seconds(later))), [true, false]);
    assert!(!failures.is_resting("other", now));
    assert_eq!([86_399, 86_400].map(|later| failures.describe(now + seconds(later)).count()), [1, 0]);
}

#[test]
fn an_engine_gets_none_of_our_environment() {
    assert!(std::env::vars_os().count() > 2);
    let rig = Rig::new(&fake_uci("fake", "env >environment; echo bestmove e2e4"));
    rig.choose(&start("chess")).unwrap();
    // The shell sets the last four itself.
    let allowed = ["PATH=", "HOME=", "PWD=", "OLDPWD=", "SHLVL=", "_="];
    for line in rig.file("environment").lines() {
        assert!(allowed.iter().any(|name| line.starts_with(name)), "{:?}", line.split('=').next());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn only_the_last_two_engines_are_kept_and_nothing_that_they_started_outlives_them() {
    let names = ["first", "second", "third"];
    let section = |name| fake_uci(name, &format!("sleep 600 & echo $! >{name}; echo bestmove e2e4"));
    let rig = Rig::new(&names.map(section).concat());
    let helpers = names.map(|name| {
        rig.engines.choose(name, &start("chess")).unwrap();
        format!("/proc/{}/stat", rig.file(name).trim())
    });
    let is_alive = |stat: &String| fs::read_to_string(stat).is_ok_and(|stat| !stat.contains(") Z"));
    let ends = |stat: &String| {
        let mut looks = (0..2000).inspect(|_| std::thread::sleep(Duration::from_millis(5)));
        looks.any(|_| !is_alive(stat))
    };
    assert!(ends(&helpers[0]) && is_alive(&helpers[1]) && is_alive(&helpers[2]));
    drop(rig);
    assert!(helpers.iter().all(ends));
}

#[test]
fn a_gtp_engine_is_given_the_size_the_komi_the_handicap_and_the_passes() {
    let rig = Rig::new(&(fake_gtp("fake", "echo = J9") + "time = '2s'\noptions.level = 3\nreviews = true"));
    let game = played("go -size=9 -handicap=2", "e5, pass");
    assert_eq!(rig.choose(&game).unwrap(), "j9");
    let expected = "name, version, level 3, boardsize 9, clear_board, kgs-rules chinese, komi 0.5, play b g7, play b c3, \
                    play w e5, play b pass, time_settings 0 2 1, genmove w";
    assert_eq!(rig.heard().join(", "), expected);

    let reviewer = rig.engines.reviewer(&game).unwrap();
    let scores = [game, start("go")].map(|game| reviewer.analyse(&game, Duration::ZERO).unwrap().score);
    assert_eq!(scores, [Some(Score::Hundredths(350)), Some(Score::Hundredths(-350))]);
}

#[test]
fn the_count_at_go_is_left_to_the_built_in_bot_and_so_is_a_dispute_that_the_engine_cannot_settle() {
    let rig = Rig::new(&fake_gtp("fake", "echo = PASS"));
    assert_eq!(rig.choose(&played("go -size=9", "e5")).unwrap(), "pass");
    assert_eq!(rig.choose(&played("go -size=9", "e5, pass, pass")), None);
    rig.heard();
    assert_eq!(rig.choose(&played("go -size=9", "e5, pass, pass, resume")), None);
    assert!(rig.heard().join(", ").ends_with("play w pass, play b pass, time_settings 0 1 1, kgs-genmove_cleanup w"));
    assert_eq!(rig.engines.failures(), [""; 0]);
}

#[test]
fn a_gtp_engine_may_resign_but_not_play_on_a_stone_or_refuse_to_move() {
    let (game, answering) = (played("go -size=9", "e5"), |answer| Rig::new(&fake_gtp("fake", answer)));
    assert_eq!(answering("echo = resign").engines.choose("fake", &game), Some(Action::Leave(Seat(1))));
    for (answer, words) in [("echo = E5", "not a legal move"), ("echo '? no'", "it refused `genmove w`, saying \"no\"")]
    {
        let rig = answering(answer);
        assert_eq!(rig.choose(&game), None);
        rig.assert_trouble(words);
    }
}

#[test]
fn a_trial_opens_each_game_and_names_the_one_that_fails() {
    let dir = tempfile::tempdir().unwrap();
    let section = fake_uci("fake", "echo bestmove e2e4") + "games = ['atomic', 'chess']\nrefuses = '-960'";
    let outcomes = try_out(&configured(dir.path(), &section)[0]).into_iter();
    let expected = [
        Err("fake, at atomic: it cannot play Atomic Chess: its option UCI_Variant does not offer atomic".into()),
        Ok("fake, which calls itself \"Fake 1\", opened chess with e4".into()),
    ];
    assert_eq!(outcomes.map(|outcome| outcome.map_err(|fault| format!("{fault:#}"))).collect::<Vec<_>>(), expected);
}
