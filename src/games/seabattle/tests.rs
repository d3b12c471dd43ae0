use rand::{SeedableRng, rngs::StdRng};

use super::{SeaBattle, fleet::GRID};
use crate::{
    games::testing::{assert_ends, hidden_records, refusal, start},
    rules::{Game, Seat, Shot, Touch, Viewer},
};

const FLEET: &str = "a1-a5,c1-f1,c3-c5,e7-g7,j9-j10";

fn played(options: &str, moves: &[&str]) -> Game {
    let mut game = start(&format!("seabattle {options}"));
    moves.iter().for_each(|text| game.play(text).unwrap());
    game
}

/// For each shot, the referee tells water, hit or sunk.
#[test]
fn agrees_with_the_referee() {
    for record in hidden_records("seabattle") {
        let moves: Vec<_> = record.moves.split(' ').collect();
        let mut game = played("", &moves[..2]);
        for (text, told) in moves[2..].iter().zip(record.told) {
            game.play(text).unwrap();
            let battle = game.rules::<SeaBattle>().unwrap();
            let answer = match battle.waters[battle.mover].latest()[0].1 {
                Shot::Miss => "W",
                Shot::Hit => "H",
                Shot::Sunk(_) => "S",
            };
            assert_eq!(answer, told, "{text} in {}", record.moves);
        }
        assert_eq!(Some(game.winners()), record.winners.map(|seats| seats.into_iter().map(Seat).collect()));
    }
}

#[test]
fn a_fleet_is_read_in_any_order_and_checked() {
    let game = played("", &[]);
    for text in ["J10-J9 g7 to e7; c3c5, f1 - c1 and a1-a5", "Carrier: a1-a5, c1-f1, c3-c5, e7-g7, destroyer j9-j10"] {
        assert_eq!(game.read(text).unwrap().notation(), Some(FLEET));
    }
    assert_eq!(game.combined(&FLEET.split(',').collect::<Vec<_>>()).as_deref(), Some(FLEET));
    for (text, rule) in [
        ("a1-b5", "a1-b5 is not along a row or a column"),
        ("a1-a6", "a1-a6 is 6 squares long, and a fleet has ships of 5, 4, 3, 3 and 2"),
        ("a1-a2,b1-b2", "b1-b2 is 2 squares long, and a fleet has ships of 5, 4, 3, 3 and 2"),
        ("a1-a5,a3-d3", "two ships overlap on a3"),
        ("a1-a5,b1-b3", "the fleet still needs ships of 4, 3 and 2"),
        ("a7-a11", "a11 is off the board"),
    ] {
        assert_eq!(refusal(&game, text), rule);
    }
}

#[test]
fn a_random_fleet_is_logged_as_its_ships_and_differs_each_time() {
    let (game, rng) = (played("", &[]), &mut StdRng::seed_from_u64(1));
    let fleets: std::collections::HashSet<_> = (0..20)
        .map(|_| game.umpire(game.read("random").unwrap(), rng).unwrap().notation().unwrap().to_owned())
        .collect();
    assert_eq!(fleets.len(), 20);
    assert!(fleets.iter().all(|fleet| fleet != "random" && game.read(fleet).is_ok()));
}

#[test]
fn a_salvo_has_a_shot_for_each_ship_afloat() {
    let mut game = played("-salvo", &[FLEET, FLEET, "j9,b2,j10,a1,a2"]);
    let notes: Vec<_> = game.observe(Viewer::Public).diagram().notes.iter().map(ToString::to_string).collect();
    assert_eq!(notes, ["Red missed b2", "Red hit j9, a1 and a2", "Red sank a ship of 2 at j10"]);
    assert_eq!(refusal(&game, "b1,b2,b3,b4,b5"), "this turn takes 4 shots, not 5");
    assert_eq!(refusal(&game, "b1,b2,b3,b1"), "b1 is named twice");
    game.play("b1 b2 b3 b4").unwrap();
    assert_eq!(refusal(&game, "a3,a4,a5,c1,b2"), "you have already fired at b2");
    for text in ["a3,a4,a5,c1,d1", "b5,b6,b7", "e1,f1,c3,c4,c5", "b8", "e7,f7,g7,h7,i7"] {
        game.play(text).unwrap();
    }
    assert_ends(&game.status(), &[0], "the whole fleet is sunk");
}

#[test]
fn a_fleet_is_touched_by_the_ends_of_its_ships() {
    let game = played("", &[]);
    let mut touching = game.touching().unwrap();
    let id = |name| Touch::from(GRID.read_cell(name).unwrap()).id();
    assert!(["j10", "j9", "a1"].into_iter().all(|name| touching.touch(&id(name))));
    assert_eq!(GRID.names(touching.progress().next.iter().filter_map(Touch::cell)), "c1 d1 e1 a3 a4 a5");
    assert!("a5 c1 f1 c5 c3 e7 g7".split(' ').all(|name| touching.touch(&id(name))));
    assert_eq!(touching.progress().made.as_deref(), Some(FLEET));
}
