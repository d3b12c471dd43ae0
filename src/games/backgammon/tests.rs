use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};

use super::{
    position::{CHECKERS, opposite},
    track::GRID,
    *,
};
use crate::{
    games::testing::{self, assert_ends},
    rules::Mark,
};

fn game(length: u32) -> Backgammon {
    testing::start(&format!("backgammon -match={length}")).rules::<Backgammon>().unwrap().clone()
}

/// The first side to play, each side's checkers listed by its own points. The rest are off.
fn rolled(own: &[Point], enemy: &[Point], dice: Dice) -> Backgammon {
    let counts = |points: &[Point]| {
        let mut counts =
            std::array::from_fn(|point| points.iter().filter(|&&at| usize::from(at) == point).count() as u8);
        counts[0] = CHECKERS - points.len() as u8;
        counts
    };
    Backgammon { position: Position([counts(own), counts(enemy)]), phase: Phase::Rolled(dice), ..game(1) }
}

fn opening(dice: Dice) -> Backgammon {
    Backgammon { phase: Phase::Rolled(dice), ..game(1) }
}

/// The canonical move, or the refusal.
fn answer(game: &Backgammon, text: &str) -> String {
    game.read(text).map_or_else(|refusal| refusal.to_string(), |mv| game.write(&mv))
}

/// Items such as `31` are rolls.
fn play(game: &mut Backgammon, items: &str) {
    for item in items.split(", ") {
        match (item.as_bytes(), game.status()) {
            (&[first, second], Status::Chance) => game.roll([first - b'0', second - b'0']),
            _ => game.play(&game.read(item).unwrap()),
        }
    }
}

/// Lets `side` win the present game plainly.
fn bear_off(game: &mut Backgammon, side: Side) {
    (game.position, game.side, game.phase) = (rolled(&[1], &[1], [2, 1]).position, side, Phase::Rolled([2, 1]));
    play(game, "1/off");
}

#[test]
fn legal_plays_agree_with_openspiel_and_read_back() {
    let data = testing::data("backgammon-plays.tsv");
    let lines = data.lines().filter(|line| !line.starts_with('#'));
    assert!(lines.clone().count() >= 400);
    for (index, line) in lines.enumerate() {
        let [own, enemy, roll, count, digest] = line.split('\t').collect::<Vec<_>>().try_into().unwrap();
        let digits = |text: &str| text.chars().map(|digit| digit.to_digit(16).unwrap() as u8).collect::<Vec<_>>();
        let (side, mut position) =
            (Side::after_turns(index), Position([own, enemy].map(|text| digits(text).try_into().unwrap())));
        position.0.rotate_left(side.0);
        let game = Backgammon { position, side, ..opening(digits(roll).try_into().unwrap()) };
        let mut results = Vec::new();
        for mv in game.moves() {
            assert_eq!(game.read(&game.write(&mv)), Ok(mv), "{line}: {}", game.write(&mv));
            let Move::Play(Play { after: Position(after), .. }) = mv else { panic!("{mv:?}") };
            results.push(
                [after[side], after[side.opponent()]].concat().iter().map(|n| format!("{n:x}")).collect::<String>(),
            );
        }
        results.sort();
        assert_eq!(results.len().to_string(), count, "{line}");
        assert!(HEXLOWER.encode(&Sha256::digest(results.concat())).starts_with(digest), "{line}");
        assert_eq!(game.status(), if count == "0" { Status::Stuck(side) } else { Status::Turn(side) }, "{line}");
    }
}

#[test]
fn the_higher_opening_die_starts_and_ties_are_thrown_again() {
    let mut game = game(3);
    play(&mut game, "44");
    assert_eq!((game.status(), game.diagram(Side::FIRST).dice), (Status::Chance, vec![]));
    play(&mut game, "13");
    assert_eq!(
        (game.status(), game.prompt().unwrap().to_string().as_str()),
        (Status::Turn(Side::SECOND), "You rolled 3-1.")
    );
}

#[test]
fn plays_are_read_as_people_type_them() {
    for text in ["13/11 24/18", "24-18, 13-11", "24 / 18 and 13 to 11", "24->18;13->11"] {
        assert_eq!(answer(&opening([6, 2]), text), "24/18 13/11", "{text}");
    }
    for text in ["24/13", "24/18/13", "18/13 24/18"] {
        assert_eq!(answer(&opening([5, 6]), text), "24/13", "{text}");
    }
    for text in ["8/5(2) 6/3(2)", "6/3 8/5 6/3 8/5", "8/5 (2), 6/3 x2"] {
        assert_eq!(answer(&opening([3, 3]), text), "8/5(2) 6/3(2)", "{text}");
    }
    for text in ["Bar/20 6/5", "25/20* 6/5", "b/20, 6/5"] {
        assert_eq!(answer(&rolled(&[BAR, 6], &[5, 1], [5, 1]), text), "bar/20* 6/5", "{text}");
    }
    assert_eq!(answer(&rolled(&[6, 5, 2], &[1], [6, 5]), "5/0 6/OFF"), "6/off 5/off");
    for text in ["", "yes", "no", "24", "50/50", "10/10", "8/5(0)", "8/5(99)", "24/13 looks good", "é/é"] {
        assert_eq!(opening([6, 5]).read(text), Err(MoveError::Unreadable), "{text}");
    }
}

#[test]
fn a_journey_that_may_or_may_not_hit_is_asked_about() {
    let game = rolled(&[24, 6], &[opposite(18), 1], [6, 5]);
    assert_eq!(answer(&game, "24/13"), "that could be 24/18*/13 or 24/19/13");
    assert_eq!(answer(&game, "24/18 18/13"), "24/18*/13");
    let one_way = rolled(&[24, 6], &[opposite(18), opposite(19), opposite(19)], [6, 5]);
    assert_eq!(answer(&one_way, "24/13"), "24/18*/13");
}

#[test]
fn refusals_name_the_rule() {
    let held = [opposite(13), opposite(13)];
    for (game, text, rule) in [
        (opening([6, 5]), "24/18", "both dice of 6-5 can be played"),
        (opening([2, 2]), "6/4(3)", "2-2 can be played as 4 moves"),
        (opening([6, 5]), "24/20/13", "does not match your roll of 6-5"),
        (opening([6, 5]), "24/19 24/18", "point 19 is held"),
        (opening([6, 5]), "1/7 12/17", "1/7 goes backwards"),
        (opening([6, 5]), "14/8 13/8", "no checker to move from 14"),
        (opening([6, 5]), "24/18* 13/8", "no lone enemy checker to hit on 18"),
        (opening([6, 5]), "6/off 13/8", "until all your checkers are on points 1 to 6"),
        (opening([6, 5]), "double", "a single game has no doubling cube"),
        (rolled(&[BAR, 13], &[1], [3, 1]), "13/9", "first enter from the bar"),
        (rolled(&[5, 3, 3], &[1], [6, 4]), "3/off(2)", "while you have a checker further back"),
        (rolled(&[24], &held, [5, 6]), "24/19", "it must be the higher"),
    ] {
        assert!(answer(&game, text).contains(rule), "{text}: {}", answer(&game, text));
    }
    let only_the_six = rolled(&[24], &held, [5, 6]);
    assert_eq!(only_the_six.write(&only_the_six.forced().unwrap()), "24/18");
    assert_eq!(opening([6, 5]).forced(), None);
}

#[test]
fn gammons_multiply_the_cube() {
    let all_on = |rear| [[6; 14].as_slice(), &[rear]].concat();
    for (enemy, points) in [(vec![BAR], 2), (all_on(18), 4), (all_on(19), 6), (all_on(BAR), 6)] {
        let mut game = Backgammon { length: 11, cube: 2, ..rolled(&[1], &enemy, [2, 1]) };
        play(&mut game, "1/off");
        assert_eq!((game.score, game.cube, game.status()), ([points, 0], 1, Status::Chance), "{enemy:?}");
    }
}

#[test]
fn the_cube_passes_to_the_taker_and_a_drop_costs_the_old_stake() {
    let mut game = game(7);
    play(&mut game, "31, 8/5 6/5");
    assert_eq!((game.moves(), game.diagram(Side::SECOND).dice), (vec![Move::Roll, Move::Double], vec![]));
    assert!(answer(&game, "24/13").contains("first say roll or double"));
    play(&mut game, "double");
    assert_eq!(game.status(), Status::Turn(Side::FIRST));
    play(&mut game, "yes, 65, 24/13, roll, 42, 8/4 6/4");
    assert_eq!((game.status(), answer(&game, "double").as_str()), (Status::Chance, "your opponent holds the cube"));
    play(&mut game, "65, 24/13, double, pass");
    assert_eq!((game.score, game.position, game.cube_owner), ([2, 0], Position::START, None));
}

#[test]
fn the_crawford_game_comes_once() {
    let mut game = game(3);
    bear_off(&mut game, Side::FIRST);
    bear_off(&mut game, Side::FIRST);
    play(&mut game, "31, 8/5 6/5");
    assert_eq!(answer(&game, "double"), "nobody may double in the Crawford game");
    bear_off(&mut game, Side::SECOND);
    play(&mut game, "13, 8/5 6/5");
    assert!(answer(&game, "double").contains("nothing to double"));
    play(&mut game, "65, 24/13, double, drop");
    assert_eq!((game.score, game.crawford), ([2, 2], false));
    bear_off(&mut game, Side::SECOND);
    assert_ends(&game.status(), &[1], "3 points to 2");
}

#[test]
fn each_viewer_sees_their_own_numbers() {
    let mut game = game(1);
    play(&mut game, "65, 24/13");
    let marks =
        |viewer| game.diagram(viewer).marks.iter().map(|&(cell, mark)| (GRID.name(cell), mark)).collect::<Vec<_>>();
    assert_eq!(marks(Side::FIRST), [("13".into(), Mark::Last), ("24".into(), Mark::From)]);
    assert_eq!(marks(Side::SECOND), [("12".into(), Mark::Last), ("1".into(), Mark::From)]);
    assert!((1..=24).all(|point| GRID.name(cell(point, true)) == point.to_string()));
}

#[test]
fn the_parts_of_a_play_may_stand_on_separate_lines() {
    let game = testing::played("backgammon", "3-1");
    assert_eq!(game.combined(&["6/5", " 8-5"]).as_deref(), Some("8/5 6/5"));
    assert_eq!(game.combined(&["24/21", "21/20"]).as_deref(), Some("24/20"));
    for lines in [["8/5 6/5", "24/20"], ["8/5", "13/10"], ["8/5 6/5", "double"], ["8/5", "or 6/5"]] {
        assert_eq!(game.combined(&lines), None, "{lines:?}");
    }
}

#[test]
fn a_roll_before_the_play_is_checked() {
    let game = opening([2, 5]);
    for text in ["5-2: 24/22 13/8", "2-5:24/22 13/8", "52: 13/8, 24/22"] {
        assert_eq!(answer(&game, text), "24/22 13/8", "{text}");
    }
    assert_eq!(answer(&game, "4-3: 13/6"), "you rolled 5-2, not 4-3");
    assert_eq!(game.read("11:30"), Err(MoveError::Unreadable));
}

#[test]
fn one_game_of_a_match_is_resigned_only_by_consent() {
    let mut game = game(7);
    play(&mut game, "31, 8/5 6/5, double, take, 64, resign single");
    assert_eq!(game.status(), Status::Turn(Side::FIRST));
    for text in ["24/14", "roll", "resign gammon"] {
        assert!(answer(&game, text).ends_with("first say accept or decline"), "{text}");
    }
    play(&mut game, "decline");
    assert_eq!(answer(&game, "24/14"), "24/14");
    assert!(answer(&game, "resign single").ends_with("offer more or play on"));
    play(&mut game, "Resign a gammon, accept");
    assert_eq!((game.score, game.cube, game.status()), ([4, 0], 1, Status::Chance));
    play(&mut game, "13, resign backgammon, accept");
    assert_ends(&game.status(), &[0], "7 points to 0");
    assert!(answer(&opening([2, 1]), "resign gammon").ends_with("just say resign"));
}
