//! A Go board: its strings, the bans on suicide and repetition, and what a diagram shows of it.

use std::collections::HashSet;

use super::strings::{self, Strings};
use crate::{
    rules::{Cell, Colour, Diagram, Grid, Labels, Mark, MoveError, Panel, Pieces, Side, Surface},
    text::phrase::{Phrase, say},
};

#[derive(Clone)]
pub struct Goban {
    pub stones: Pieces,
    /// The same stones, as strings.
    pub strings: Strings,
    /// How many stones each side has taken.
    pub captured: [usize; 2],
    pub marks: Vec<(Cell, Mark)>,
    fingerprint: u128,
    /// The fingerprint of every position so far.
    seen: HashSet<u128>,
}

enum Ban {
    Suicide,
    Repetition,
}

pub const fn grid(size: u8) -> Grid {
    Grid::square(size, Surface::Points, Labels::Go)
}

pub const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];

pub fn panels(score: impl Fn(Side) -> Option<Phrase>) -> Vec<Panel> {
    vec![Panel::new(COLOURS[0], 'X', score(Side::FIRST)), Panel::new(COLOURS[1], 'O', score(Side::SECOND))]
}

impl Goban {
    pub fn new(stones: Pieces) -> Self {
        let fingerprint = stones.iter().fold(0, |sum, (cell, side)| sum ^ key(cell, side));
        Self {
            strings: Strings::new(&stones),
            stones,
            captured: [0; 2],
            marks: Vec::new(),
            fingerprint,
            seen: HashSet::from([fingerprint]),
        }
    }

    pub fn legal_points(&self, side: Side) -> impl Iterator<Item = Cell> {
        self.stones.vacant().filter(move |&point| self.ban(side, point).is_none())
    }

    pub fn read(&self, side: Side, text: &str) -> Result<Cell, MoveError> {
        let point = self.stones.read_vacant(text)?;
        match self.ban(side, point) {
            None => Ok(point),
            Some(Ban::Suicide) => MoveError::illegal(say!(goban_suicide, point = self.stones.grid.name(point))),
            Some(Ban::Repetition) => MoveError::illegal(say!(goban_ko, point = self.stones.grid.name(point))),
        }
    }

    pub fn play(&mut self, side: Side, point: Cell) {
        let mut prisoners = Vec::new();
        self.strings.play(side, strings::point(point), |prisoner| prisoners.push(strings::cell(prisoner)));
        self.fingerprint = self.fingerprint_after(side, point, &prisoners);
        self.seen.insert(self.fingerprint);
        self.stones[point] = Some(side);
        self.stones.fill(&prisoners, None);
        self.captured[side] += prisoners.len();
        self.marks = Mark::Last.on([point]).chain(Mark::Captured.on(prisoners)).collect();
    }

    pub fn diagram(&self, score: impl Fn(Side) -> Option<Phrase>) -> Diagram {
        self.stones.diagram(panels(score), &self.marks)
    }

    fn ban(&self, side: Side, point: Cell) -> Option<Ban> {
        if !self.strings.breathes(side, strings::point(point), 1) {
            return Some(Ban::Suicide);
        }
        let after = self.fingerprint_after(side, point, &self.prisoners(side, point));
        self.seen.contains(&after).then_some(Ban::Repetition)
    }

    /// The stones that `side` would capture by playing on `point`.
    fn prisoners(&self, side: Side, point: Cell) -> Vec<Cell> {
        let touched = self.strings.in_atari_beside(side.opponent(), strings::point(point));
        let mut prisoners: Vec<_> = touched.flat_map(|stone| self.strings.string(stone)).map(strings::cell).collect();
        // A string may touch the point more than once.
        prisoners.sort();
        prisoners.dedup();
        prisoners
    }

    fn fingerprint_after(&self, side: Side, point: Cell, prisoners: &[Cell]) -> u128 {
        prisoners.iter().fold(self.fingerprint ^ key(point, side), |sum, &cell| sum ^ key(cell, side.opponent()))
    }
}

/// A stone's Zobrist key. At 128 bits, two positions of a game never share a fingerprint by chance.
fn key(Cell { col, row }: Cell, side: Side) -> u128 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    let stir = |bits: u128| (bits ^ bits >> 61).wrapping_mul(ODD);
    stir(stir(stir(u128::from(u32::from_le_bytes([col, row, side.0 as u8, 1])))))
}
