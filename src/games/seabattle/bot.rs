//! Sea Battle: shoot where the ships that are left could lie in most ways.

use rand::{RngExt, rngs::SmallRng};

use super::{
    Move, SeaBattle,
    fleet::{GRID, berths},
    waters::Waters,
};
use crate::{
    rules::{Rules, Ship, Shot},
    search::{Effort, Strategy, Thought, sigmoid},
};

/// How much likelier a place is for each hit that it would explain.
const HIT_WEIGHT: f32 = 40.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Square {
    Unknown,
    /// A hit on a ship that may be afloat.
    Wounded,
    /// A miss, or certainly part of a sunk ship.
    Settled,
}

fn chart(waters: &Waters) -> Vec<Square> {
    let mut chart = vec![Square::Unknown; GRID.area()];
    for &(cell, shot) in &waters.shots {
        chart[GRID.index(cell)] = if shot == Shot::Miss { Square::Settled } else { Square::Wounded };
        if let Shot::Sunk(length) = shot {
            let fits =
                |ship: &Ship| ship.covers(cell) && ship.cells().all(|at| chart[GRID.index(at)] == Square::Wounded);
            let wrecks: Vec<_> = berths(length).filter(fits).collect();
            for certain in GRID.cells().filter(|&at| wrecks.iter().all(|wreck| wreck.covers(at))) {
                chart[GRID.index(certain)] = Square::Settled;
            }
        }
    }
    chart
}

/// How likely each square is to hold a ship, on no fixed scale. A beginner only follows up hits.
fn promise(waters: &Waters, is_schooled: bool) -> Vec<f32> {
    let (chart, mut promise) = (chart(waters), vec![1.0; GRID.area()]);
    for ship in waters.afloat().into_iter().flat_map(berths) {
        let weight = ship.cells().map(|cell| match chart[GRID.index(cell)] {
            Square::Unknown => 1.0,
            Square::Wounded => HIT_WEIGHT,
            Square::Settled => 0.0,
        });
        let weight: f32 = weight.product();
        if is_schooled || weight > 1.0 {
            ship.cells().for_each(|cell| promise[GRID.index(cell)] += weight);
        }
    }
    promise
}

impl Strategy for SeaBattle {
    fn think(game: &Self, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        let best = if game.is_placing() {
            Move::PlaceAtRandom
        } else {
            let promise = promise(game.target(), effort.schooled);
            let is_careless = rng.random_bool(effort.oversight);
            let judged = game.target().open().map(|cell| {
                let error = 1.0 + rng.random::<f32>() * effort.error.max(1) as f32 / 25.0;
                (if is_careless { error } else { error * promise[GRID.index(cell)] }, cell)
            });
            let mut judged: Vec<_> = judged.collect();
            judged.sort_by(|one, other| other.0.total_cmp(&one.0));
            Move::Fire(judged.into_iter().take(game.shots_due()).map(|(_, cell)| cell).collect())
        };
        let hits = |waters: &Waters| waters.shots.iter().filter(|&&(_, shot)| shot != Shot::Miss).count() as f32;
        let prospects = sigmoid((hits(game.target()) - hits(&game.waters[game.mover])) / 4.0);
        Some(Thought { best: game.write(&best), prospects, hopeless: false })
    }
}
