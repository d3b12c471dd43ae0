//! The score, once it is known which stones are dead.

use std::{cmp::Ordering, collections::BTreeSet};

use crate::{
    rules::{Cell, Mark, Outcome, Pieces, Side},
    text::phrase::{Phrase, say},
};

pub struct Count {
    /// With komi for White.
    points: [f32; 2],
    pub marks: Vec<(Cell, Mark)>,
}

impl Count {
    /// Living stones and the points that they surround.
    pub fn by_area(stones: &Pieces, dead: &[Cell], komi: f32) -> Self {
        let living = without(stones, dead);
        Self::new(Side::BOTH.map(|side| living.count(side)), surrounded(&living), dead, komi)
    }

    /// Prisoners, the other side's dead stones, and the points surrounded outside a seki.
    pub fn by_territory(stones: &Pieces, dead: &[Cell], prisoners: [usize; 2], komi: f32) -> Self {
        let living = without(stones, dead);
        let in_seki = stones_in_seki(&living);
        let mut territory = surrounded(&living);
        territory.retain(|(_, region)| !walls(&living, region).all(|wall| in_seki.contains(&wall)));
        let taken =
            Side::BOTH.map(|side| prisoners[side] + stones.count(side.opponent()) - living.count(side.opponent()));
        Self::new(taken, territory, dead, komi)
    }

    fn new(mut points: [usize; 2], territory: Vec<(Side, Vec<Cell>)>, dead: &[Cell], komi: f32) -> Self {
        let mut marks: Vec<_> = Mark::Captured.on(dead.iter().copied()).collect();
        for (owner, region) in territory {
            points[owner] += region.len();
            marks.extend(Mark::Territory(owner).on(region));
        }
        Self { points: [points[0] as f32, points[1] as f32 + komi], marks }
    }

    pub fn black_lead(&self) -> f32 {
        self.points[0] - self.points[1]
    }

    pub fn score(&self, side: Side) -> Phrase {
        say!(go_points, points = self.points[side])
    }

    pub fn outcome(&self) -> Outcome {
        match self.leader() {
            Some((side, _)) => {
                Outcome::win(side, say!(go_won, most = self.points[side], fewest = self.points[side.opponent()]))
            }
            None => Outcome::draw(say!(go_drawn, points = self.points[0])),
        }
    }

    pub fn sgf_result(&self) -> String {
        self.leader().map_or_else(|| "0".into(), |(side, lead)| format!("{}+{lead}", ["B", "W"][side]))
    }

    pub fn leader(&self) -> Option<(Side, f32)> {
        let [black, white] = self.points;
        match black.total_cmp(&white) {
            Ordering::Greater => Some((Side::FIRST, black - white)),
            Ordering::Less => Some((Side::SECOND, white - black)),
            Ordering::Equal => None,
        }
    }
}

fn without(stones: &Pieces, dead: &[Cell]) -> Pieces {
    let mut living = stones.clone();
    living.fill(dead, None);
    living
}

/// The stones beside some points.
fn walls(stones: &Pieces, region: &[Cell]) -> impl Iterator<Item = Cell> {
    region.iter().flat_map(|&cell| stones.grid.neighbours(cell)).filter(|&near| stones[near].is_some())
}

/// Each empty region that only one side's stones touch, with that side.
fn surrounded(stones: &Pieces) -> Vec<(Side, Vec<Cell>)> {
    let owner = |region: &[Cell]| {
        let mut sides = walls(stones, region).filter_map(|wall| stones[wall]);
        sides.next().filter(|&first| sides.all(|side| side == first))
    };
    stones.groups(stones.vacant()).into_iter().filter_map(|region| Some((owner(&region)?, region))).collect()
}

/// The strings beside a shared liberty that neither side can fill without putting itself in atari.
fn stones_in_seki(stones: &Pieces) -> Vec<Cell> {
    let dares_not_fill = |side: Side, point: Cell| {
        let mut after = stones.clone();
        after[point] = Some(side);
        let string = after.groups([point]).concat();
        let beside = string.iter().flat_map(|&cell| after.grid.neighbours(cell));
        string.len() > 1 && beside.filter(|&near| after[near].is_none()).collect::<BTreeSet<_>>().len() < 2
    };
    let shared: Vec<_> =
        stones.vacant().filter(|&point| Side::all(2).all(|side| dares_not_fill(side, point))).collect();
    stones.groups(walls(stones, &shared)).concat()
}
