//! The computer players, through the registry.

use rand::{SeedableRng, rngs::SmallRng};

use super::{
    bot,
    testing::{played, start, under_test},
};
use crate::{
    rules::{Action, Game, Seat},
    search::{Budget, Effort, Level, montecarlo},
};

fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

fn choose(game: &Game, level: Level, seed: u64) -> Option<Action> {
    bot(game.kind()).choose(&game.observe(game.to_move()), level, seed)
}

fn choose_with(game: &Game, effort: Effort, seed: u64) -> Option<Action> {
    bot(game.kind()).choose_with(&game.observe(game.to_move()), effort, seed)
}

/// As [`choose`] without its deadline, which a busy machine could reach.
fn decide(game: &Game, number: u8, seed: u64) -> Option<Action> {
    choose_with(game, level(number).effort(), seed)
}

fn reply(game: &Game, number: u8, seed: u64) -> String {
    decide(game, number, seed).unwrap().notation().unwrap_or("resign").into()
}

/// Whether the side to move, played by `number`, wins within some moves of its own against every defence.
fn always_wins(game: &Game, number: u8, moves: usize) -> bool {
    let (mut game, seat) = (game.clone(), game.to_move().unwrap());
    game.play(&reply(&game, number, 1)).unwrap();
    if let Some(outcome) = game.outcome() {
        return outcome.winners() == [seat.0];
    }
    let beaten = |defence: &String| {
        let mut game = game.clone();
        game.play(defence).unwrap();
        game.outcome().is_none() && always_wins(&game, number, moves - 1)
    };
    moves > 1 && game.legal_moves().iter().all(beaten)
}

#[test]
fn there_are_five_levels() {
    assert_eq!((0..=255).filter_map(Level::new).map(Level::number).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
}

#[test]
fn the_low_levels_play_legally_in_every_game_and_seat() {
    for kind in under_test() {
        let (mut game, rng) = (start(kind.about.name), &mut SmallRng::seed_from_u64(2));
        for ply in 0..4 {
            game.advance_with_chance(rng);
            // The third level would think for long in a build without optimisation.
            let effort = if ply == 2 { Effort::full(Budget::nodes(2000)) } else { level(1 + ply % 2).effort() };
            let action = choose_with(&game, effort, ply.into()).unwrap();
            assert!(action.is_ply() && game.apply(action).is_ok(), "{}", kind.about.name);
        }
    }
}

#[test]
fn every_level_takes_a_win_in_one_and_then_has_no_move() {
    for (name, moves) in [("ataxx", "f1, b2, e1, b3, e1c3, g7e7, a2, e7f5"), ("atarigo", "f9, f1, f6, f7, j1, f8")] {
        assert!((1..=5).all(|number| always_wins(&played(name, moves), number, 1)), "{name}");
    }
    assert_eq!(choose(&played("atarigo", "f6, a1, g5"), level(3), 0), None);
}

#[test]
fn a_seed_repeats_a_move_and_seeds_vary_it() {
    let game = start("ataxx");
    for number in 1..=3 {
        let replies = || (0..8).map(|seed| reply(&game, number, seed)).collect::<Vec<_>>();
        let first = replies();
        assert!(first == replies() && first.iter().any(|mv| *mv != first[0]), "bot{number}: {first:?}");
    }
}

#[test]
fn the_rules_alone_are_enough_to_escape_from_atari() {
    let game = played("atarigo -size=5", "d4");
    let thought = montecarlo::think(&game, &mut Budget::nodes(300_000), &mut SmallRng::seed_from_u64(1));
    assert_eq!(thought.unwrap().best, "e3");
}

#[test]
fn atari_go_runs_a_ladder_to_the_edge() {
    assert!(always_wins(&played("atarigo -start=empty", "c4, c3, b3, j1, d2, j3"), 3, 8));
}

#[test]
fn atari_go_casts_a_net_where_the_ladders_fail() {
    // White's e5 has liberties at f5 and e6, and stones at the top right that break both ladders.
    let mut game = played("atarigo -start=empty", "d5, e5, e4, h8, d6, g8, f4, h7");
    let play_well =
        |game: &mut Game| game.apply(choose_with(game, Effort::full(Budget::nodes(200_000)), 1).unwrap()).unwrap();
    play_well(&mut game);
    assert!(matches!(game.last_move(), Some("f6" | "f7" | "g6")), "{:?} is no net", game.last_move());
    for escape in ["f5", "e6"] {
        let mut game = game.clone();
        game.play(escape).unwrap();
        while game.to_move().is_some() && game.plies() < 22 {
            play_well(&mut game);
        }
        assert_eq!(game.outcome().map(|outcome| outcome.winners()), Some(vec![0]), "White gets out at {escape}");
    }
}

#[test]
fn atari_go_plays_on_after_a_capture_when_more_are_needed() {
    let (mut game, mut plies) = (start("atarigo -size=5 -captures=4"), 0);
    while let Some(action) = choose(&game, level(2), plies) {
        game.apply(action).unwrap();
        plies += 1;
    }
    assert!(game.outcome().is_some());
}

#[test]
fn a_draw_is_taken_only_from_behind() {
    let game = start("ataxx -layout=xxxxxxx/xxxxxxx/xxxxxxx/7/7/7/o6");
    assert_eq!([0, 1].map(|seat| bot(game.kind()).accepts_draw(&game.observe(Seat(seat)), level(3))), [false, true]);
    assert!((0..2).all(|seat| !bot(game.kind()).accepts_draw(&start("ataxx").observe(Seat(seat)), level(3))));
}

#[test]
fn chess_mates_in_two_and_leaves_a_guarded_pawn_alone() {
    // Légal's mate.
    let game = played("chess", "e4, e5, Nf3, d6, Bc4, Bg4, Nc3, g6, Nxe5, Bxd1");
    assert!(always_wins(&game, 3, 2));
    let game = played("chess", "e4, e5, Qh5, Nc6");
    assert!((0..10).all(|seed| !reply(&game, 1, seed).starts_with("Qx")));
}

#[test]
fn a_row_about_to_win_is_blocked() {
    assert_eq!(reply(&played("connect4", "a, d, a, d, a"), 3, 1), "a");
    assert_eq!(reply(&played("gomoku", "a1, h8, a2, h9, a3, k4, a4"), 2, 1), "a5");
}

#[test]
fn hex_swaps_a_strong_opening_and_not_a_weak_one() {
    let swaps = |opening| decide(&played("hex -size=5", opening), 3, 1) == Some(Action::Swap);
    assert_eq!(["c3", "a1"].map(swaps), [true, false]);
    assert!((0..2).all(|seed| reply(&start("hex -size=5"), 3, seed) != "c3"));
}

#[test]
fn backgammon_makes_the_textbook_points() {
    assert_eq!(reply(&played("backgammon", "3-1"), 3, 1), "8/5 6/5");
    assert_eq!(reply(&played("backgammon", "6-1"), 3, 1), "13/7 8/7");
}

#[test]
fn backgammon_takes_an_early_double_and_offers_none() {
    let mut game = played("backgammon -match=5", "3-1, 8/5 6/5");
    assert_eq!(reply(&game, 3, 1), "roll");
    game.play("double").unwrap();
    assert_eq!(reply(&game, 3, 1), "take");
}

/// Black has the left of a 7×7 board and White the right, where `komi` decides it. Black is to move.
fn divided_go_board(komi: &str) -> Game {
    let walls: String = (1..=7).map(|row| format!("d{row}, e{row}, ")).collect();
    let eyes = "b2, g2, b4, g4, b6, g6, c2, f2, c4, f4, c6, f6, a2, pass, a4, pass, a6, pass";
    played(&format!("go -size=7 -komi={komi}"), &(walls + eyes))
}

#[test]
fn go_passes_when_it_is_over_and_accepts_a_fair_count_even_in_defeat() {
    for (komi, winner) in [("0.5", 0), ("9.5", 1)] {
        let mut game = divided_go_board(komi);
        for expected in ["pass", "accept", "accept"] {
            assert_eq!(reply(&game, 3, 1), expected);
            game.play(expected).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winners(), [winner]);
    }
}

#[test]
fn go_plays_on_when_its_living_stones_are_called_dead() {
    let mut game = divided_go_board("0.5");
    ["pass", "dead d4"].into_iter().for_each(|mv| game.play(mv).unwrap());
    assert_eq!(reply(&game, 3, 1), "resume");
}

#[test]
fn ataxx_resigns_when_about_to_be_walled_in_with_much_to_fill() {
    // After its one step x can reach nothing, and o has three rows to fill.
    let game = start("ataxx -layout=7/7/7/ooooooo/-------/-------/x1-----");
    assert_eq!(choose(&game, level(1), 1), Some(Action::Leave(Seat(0))));
}
