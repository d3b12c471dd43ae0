//! Reviews, with each game's own bot as the judge.

use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};

use super::{
    bot,
    testing::{played, start, under_test},
};
use crate::{
    rules::{Game, Seat},
    search::review::{Advice, Judge, Review, TurningPoint, planted::Planted},
};

const NODES: u64 = 1_000;
const SCHOLARS_MATE: &str = "e4, e5, Bc4, Nc6, Qh5, Nf6, Qxf7#";

fn judge(game: &Game) -> Judge<'static> {
    Judge { bot: bot(game.kind()), nodes: NODES, seed: 0, adviser: None }
}

/// It is stored and loaded again between any two steps.
fn reviewed(game: &Game, mut judge: Judge) -> Review {
    let mut review = Review::default();
    while !review.is_done() {
        review.step(game, &mut judge);
        review = serde_json::from_str(&serde_json::to_string(&review).unwrap()).unwrap();
    }
    review
}

fn worst(game: &Game) -> TurningPoint {
    reviewed(game, judge(game)).points.into_iter().max_by_key(|point| point.before - point.after).unwrap()
}

#[test]
fn it_names_the_losing_move_of_the_scholars_mate_and_a_defence() {
    let game = played("chess", SCHOLARS_MATE);
    let point = worst(&game);
    assert_eq!((point.played.plies, point.played.notation.as_str(), point.after), (5, "Nf6", 0));
    assert_eq!(point.answer.unwrap().notation, "Qxf7#");
    assert!(["g6", "Qe7", "Qf6", "Nh6"].contains(&point.better.notation.as_str()), "{:?}", point.better);
    let mut line = game.after_plies(5);
    assert_eq!(point.line.len(), 4);
    [point.better].iter().chain(&point.line).for_each(|turn| line.play(&turn.notation).unwrap());
}

#[test]
fn after_a_swap_a_mistake_is_laid_to_the_seat_that_made_it() {
    // The second seat takes over the c-file, and then neglects to finish it.
    let point = worst(&played("hex -size=5", "c1, swap, a1, c2, a2, c3, a3, c4, b5, e1, c5"));
    assert_eq!((point.played.seat, point.played.notation.as_str()), (Seat(1), "e1"));
}

#[test]
fn an_outside_engine_is_believed_over_the_bot() {
    let game = played("chess", "e4, e5");
    let mut dislikes_e4 = |position: &Game, _| {
        let best = position.legal_moves().into_iter().min()?;
        Some(Advice { best, chances: Some(if position.last_move() == Some("e4") { 0.9 } else { 0.5 }) })
    };
    let review = reviewed(&game, Judge { adviser: Some(&mut dislikes_e4), ..judge(&game) });
    let [point] = &review.points[..] else { panic!("{review:?}") };
    assert_eq!((&*point.played.notation, &*point.better.notation, point.before, point.after), ("e4", "Na3", 50, 10));
}

#[test]
fn every_game_without_secrets_can_be_surveyed_with_its_most_seats() {
    for kind in under_test().into_iter().filter(|kind| kind.about.is_open()) {
        let (about, rng) = (kind.about, &mut SmallRng::seed_from_u64(3));
        let mut game = start(&format!("{} -players={}", about.name, about.sides.end()));
        while game.plies() < about.swap_after.map_or(1, |swap| swap + 2) || game.is_mid_run() {
            game.advance_with_chance(rng);
            game.play(game.legal_moves().choose(rng).unwrap()).unwrap();
        }
        let mut review = Review::default();
        review.step(&game, &mut Judge { nodes: 100, ..judge(&game) });
        assert!((1..100).contains(&review.estimates[0].chances), "{}: {review:?}", about.name);
    }
}

#[test]
fn it_finds_nine_in_ten_planted_blunders() {
    let setups = ["chess", "checkers", "oware", "mancala", "minishogi"];
    let is_found = |(seed, setup): (u64, &&str)| {
        let (game, rng) = (start(setup), &mut SmallRng::seed_from_u64(seed));
        let planted = (0..50).find_map(|_| Planted::new(&game, bot(game.kind()), NODES, rng)).unwrap();
        planted.is_found(bot(game.kind()), NODES)
    };
    let found: Vec<_> = (0..10).zip(setups.iter().cycle()).map(is_found).collect();
    assert!(found.iter().filter(|&&is_found| is_found).count() >= 9, "{found:?}");
}

#[test]
fn it_finds_a_blunder_in_backgammon_where_both_sides_can_be_stuck_on_the_bar() {
    let (game, rng) = (start("backgammon"), &mut SmallRng::seed_from_u64(1 << 32 | 7));
    let planted = (0..50).find_map(|_| Planted::new(&game, bot(game.kind()), NODES, rng)).unwrap();
    assert!(planted.is_found(bot(game.kind()), NODES));
}
