//! Every game can be played by touch. The conformance suite asks this of the positions in its random games.

use rand::{rngs::StdRng, seq::IndexedRandom};

use super::testing::played;
use crate::{
    render::{self, Captions},
    rules::{Game, Touch, Touching},
    text,
};

const MOST_BUTTONS: usize = 40;
const LONGEST_WALK: usize = 200;

pub fn assert_playable_by_touch(game: &Game, rng: &mut StdRng) {
    let (name, seen) = (game.kind().about.name, game.observe(game.to_move().unwrap()));
    let routes = seen.routes();
    let mut reached: Vec<_> = routes.iter().map(|(notation, _)| notation.clone()).collect();
    reached.dedup();
    assert_eq!(reached, seen.legal_moves(), "{name}");
    // Starting afresh lists every move again, so the more moves there are, the fewer are tried.
    for (notation, way) in routes.sample(rng, (600 / routes.len()).clamp(1, 12)) {
        let mut touching = seen.touching().unwrap();
        assert!(way.iter().all(|touch| touching.touch(&touch.id())), "{name}: {notation} by {way:?}");
        assert_eq!(touching.progress().made.as_ref(), Some(notation), "{name}: {way:?}");
    }

    let mut touching = seen.touching().unwrap();
    while touching.progress().made.is_none() {
        assert!(touching.touched().len() < LONGEST_WALK, "{name} never makes a move");
        let (progress, diagram) = (touching.progress(), seen.diagram());
        let diagram = progress.diagram.as_ref().unwrap_or(&diagram);
        let spots = render::svg(diagram, &Captions::in_english(diagram)).spots;
        let unseen: Vec<_> =
            progress.next.iter().filter(|&touch| spots.iter().all(|spot| spot.touch != *touch)).collect();
        assert!(unseen.len() <= MOST_BUTTONS, "{name} offers {} buttons", unseen.len());
        for touch in unseen {
            assert_eq!(touch.cell(), None, "{name} offers a cell that is not drawn");
            if let Touch::Button { label, .. } = touch {
                text::word(label, None).unwrap();
            }
        }
        progress.hint.iter().for_each(|hint| _ = text::word(hint, None).unwrap());
        let next =
            progress.next.choose(rng).unwrap_or_else(|| panic!("{name}: {:?} leads nowhere", touching.touched()));
        assert!(touching.touch(&next.id()));
    }
    let made = touching.progress().made.as_deref().unwrap();
    assert_eq!(seen.read(made).unwrap_or_else(|error| panic!("{name}: {made}: {error}")).notation(), Some(made));
}

/// Touches cells and buttons by their names. The mover's own bar and tray are the ones on offer.
fn touch<'a>(game: &'a Game, names: &str) -> Touching<'a> {
    let mut touching = game.touching().unwrap();
    for name in names.split_whitespace() {
        let index = offered(game, &touching).iter().position(|each| each == name).expect(name);
        assert!(touching.touch(&touching.progress().next[index].id()));
    }
    touching
}

fn offered(game: &Game, touching: &Touching) -> Vec<String> {
    let grid = game.observe(game.to_move()).diagram().grid;
    let name = |touch: &Touch| match touch {
        Touch::Cell(cell) => grid.name(*cell),
        Touch::Thing(word) | Touch::Button { word, .. } => word.clone(),
    };
    touching.progress().next.iter().map(name).collect()
}

fn made(game: &Game, names: &str) -> Option<String> {
    touch(game, names).progress().made.clone()
}

#[test]
fn moves_are_touched_as_players_expect() {
    let castling = "e4, e5, Nf3, Nc6, Bc4, Bc5";
    let promoting = "a4, b5, axb5, a6, bxa6, Bb7, axb7, Nc6";
    for (setup, moves, touches, notation) in [
        ("ataxx", "", "b6", "b6"),
        ("ataxx", "", "a7 b6", "b6"),
        ("ataxx", "", "a7 c5", "a7c5"),
        ("amazons", "", "d1 d7 g7", "d1d7/g7"),
        ("checkers", "", "11 15", "11-15"),
        ("chess", castling, "e1 g1", "O-O"),
        ("chess", castling, "e1 h1", "O-O"),
        ("chess", promoting, "b7 a8 n", "bxa8=N"),
        ("connect4", "", "d", "d"),
        ("dots", "", "a1a2", "a1a2"),
        ("oware", "F", "c", "c"),
        ("hex", "c3", "swap", "swap"),
        ("go -size=9", "", "pass", "pass"),
        ("backgammon", "3-1", "6 5 8 5", "8/5 6/5"),
        ("backgammon", "6-5", "24 13", "24/13"),
    ] {
        assert_eq!(made(&played(setup, moves), touches).as_deref(), Some(notation), "{setup}: {touches}");
    }
}

#[test]
fn only_what_is_offered_can_be_touched() {
    let game = played("chess", "");
    let mut touching = touch(&game, "g1");
    assert_eq!(offered(&game, &touching), ["f3", "h3"]);
    assert!(!touching.touch("4.4") && !touching.touch("button:swap") && !touching.touch(""));
    assert_eq!((touching.touched().len(), &touching.progress().made), (1, &None));
}

#[test]
fn touching_a_string_twice_takes_the_correction_back() {
    let game = played("go -size=5", "c3, a1, pass, pass");
    let corrected = made(&game, "c3").unwrap();
    assert!(["dead c3", "alive c3"].contains(&corrected.as_str()));
    assert_eq!(made(&game, "c3 c3"), None);
    assert_eq!(made(&game, "a1 c3 a1"), Some(corrected));
}
