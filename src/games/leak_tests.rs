//! The part of the conformance suite for secrets: all that is worked out from an observation is the same for twins.
//! `scenarios/leaks.rs` asks the same of whole letters and pages.

use super::{bot, testing::under_test, twins::Twins};
use crate::{
    record::{self, Header},
    rules::{Game, Observation, Seat, Viewer},
    search::{Budget, Effort, Level},
};

type Observe = fn(&Game, Viewer) -> Observation<'_>;

fn learnt(seen: &Observation, probes: &[String]) -> Vec<(&'static str, String)> {
    let (players_by_seat, date) = (vec!["alice".into(), "bob".into()], chrono::NaiveDate::default());
    let header = Header { number: 101, players_by_seat, date, site: String::new(), ending: None, round: None };
    let effort = || Effort { budget: Budget::nodes(10_000), ..Level::BEST.effort() };
    let is_mover = seen.viewer().seat().is_some_and(|seat| seen.movers().contains(&seat));
    let choice = is_mover.then(|| bot(seen.kind()).choose_with(seen, effort(), 1));
    let seats = || Seat::all(seen.seats());
    vec![
        ("diagrams", format!("{:?}", Vec::from_iter(seats().map(|seat| seen.reveal(seat).diagram())))),
        ("log", format!("{:?} {:?}", seen.log(), seen.fen())),
        (
            "past",
            format!("{:?}", Vec::from_iter((0..2).map(|ply| seen.after_plies(ply).observe(seen.viewer()).diagram()))),
        ),
        ("moves", format!("{:?} {:?}", seen.legal_moves(), seen.main_moves())),
        ("prompt", format!("{:?} {:?}", seen.prompt(), seen.question())),
        ("refusals", format!("{:?}", Vec::from_iter(probes.iter().map(|text| seen.meaning(text))))),
        ("touches", format!("{:?} {:?}", seen.routes(), seen.touching().map(|touching| touching.progress().clone()))),
        ("export", record::export(seen, &header).text),
        ("material", format!("{:?}", Vec::from_iter(seats().map(|seat| seen.can_win(seat))))),
        ("bot", format!("{choice:?}")),
    ]
}

/// The paths on which a viewer can tell twins apart.
fn leaks(Twins { games }: &Twins, viewer: Viewer, observe: Observe) -> Vec<&'static str> {
    let played = games.iter().flat_map(Game::log).filter_map(|(_, action)| action.notation().map(String::from));
    let probes: Vec<_> = played.chain(games.iter().flat_map(Game::legal_moves)).collect();
    let [one, other] = games.each_ref().map(|game| learnt(&observe(game, viewer), &probes));
    one.into_iter().zip(other).filter(|(one, other)| one != other).map(|((path, _), _)| path).collect()
}

#[test]
fn twins_look_the_same_on_every_path() {
    for kind in under_test().into_iter().filter(|kind| !kind.about.is_open()) {
        for seat in Seat::all(2) {
            let found: Vec<_> = [4, 12].into_iter().filter_map(|steps| Twins::find(kind, seat, steps)).collect();
            assert!(!found.is_empty(), "the board of {} hides nothing from {seat:?}", kind.about.name);
            for (twins, viewer) in found.iter().flat_map(|twins| [(twins, seat.into()), (twins, Viewer::Public)]) {
                let logs = twins.games.each_ref().map(Game::log);
                let leaks = leaks(twins, viewer, |game, viewer| game.observe(viewer));
                assert_eq!(leaks, [""; 0], "{} to {viewer:?}: {logs:#?}", kind.about.name);
            }
        }
    }
}

#[test]
fn a_planted_leak_is_found_in_every_game() {
    for kind in under_test().into_iter().filter(|kind| !kind.about.is_open()) {
        let twins = Twins::find(kind, Seat(1), 4).unwrap();
        let found = leaks(&twins, Viewer::Public, |game, viewer| game.reveal(viewer));
        assert!(found.contains(&"log") && found.contains(&"export"), "{}: {found:?}", kind.about.name);
    }
}
