//! Area scoring, once it is known which stones are dead.

use std::cmp::Ordering;

use crate::{
    rules::{Cell, Mark, Outcome, Pieces, Side},
    text::phrase::{Phrase, say},
};

pub struct Count {
    /// Stones and territory, with komi for White.
    points: [f32; 2],
    pub marks: Vec<(Cell, Mark)>,
}

impl Count {
    pub fn of(stones: &Pieces, dead: &[Cell], komi: f32) -> Self {
        let mut living = stones.clone();
        living.fill(dead, None);
        let mut area = living.clone();
        let mut marks: Vec<_> = Mark::Captured.on(dead.iter().copied()).collect();
        for region in living.groups(living.vacant()) {
            let mut walls =
                region.iter().flat_map(|&cell| living.grid.neighbours(cell)).filter_map(|near| living[near]);
            if let Some(owner) = walls.next().filter(|&first| walls.all(|side| side == first)) {
                area.fill(&region, Some(owner));
                marks.extend(Mark::Territory(owner).on(region));
            }
        }
        Self { points: [area.count(0) as f32, area.count(1) as f32 + komi], marks }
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
                Outcome::win(side, say!(go_won, most = self.points[side], fewest = self.points[1 - side]))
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
            Ordering::Greater => Some((0, black - white)),
            Ordering::Less => Some((1, white - black)),
            Ordering::Equal => None,
        }
    }
}
