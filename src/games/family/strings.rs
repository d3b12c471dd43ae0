//! Strings, liberties and capture, quick enough for a search. It knows simple ko, and no other repetition.

use std::{iter::successors, ops::Deref};

use crate::rules::{Cell, Pieces, Side};

/// A place on the board, or on the edge that surrounds it.
pub type Point = usize;

pub const STRIDE: usize = 20;
const POINTS: usize = 21 * STRIDE + 1;
/// What a point holds, if not the stone of side 0 or 1.
pub const EMPTY: u8 = 2;
const EDGE: u8 = 3;

#[derive(Clone)]
pub struct Strings {
    pub size: usize,
    content: [u8; POINTS],
    /// The stone that stands for each stone's string.
    leader: [u16; POINTS],
    /// Links each string's stones in a ring.
    next: [u16; POINTS],
    /// Where a stone may not be retaken at once.
    ko: Option<Point>,
}

/// The first few liberties of a string: no tactics here tell more apart.
#[derive(Default)]
pub struct Liberties {
    points: [Point; 4],
    count: usize,
}

pub fn point(cell: Cell) -> Point {
    (usize::from(cell.row) + 1) * STRIDE + usize::from(cell.col) + 1
}

pub fn cell(point: Point) -> Cell {
    Cell { col: ((point - 1) % STRIDE) as u8, row: ((point - 1) / STRIDE - 1) as u8 }
}

fn beside(point: Point) -> [Point; 4] {
    [point - STRIDE, point - 1, point + 1, point + STRIDE]
}

impl Liberties {
    /// Returns whether there is room for more.
    fn add(&mut self, point: Point) -> bool {
        if self.count < 4 && !self.contains(&point) {
            self.points[self.count] = point;
            self.count += 1;
        }
        self.count < 4
    }
}

impl Deref for Liberties {
    type Target = [Point];

    fn deref(&self) -> &[Point] {
        &self.points[..self.count]
    }
}

impl Strings {
    pub fn new(pieces: &Pieces) -> Self {
        let size = pieces.grid.width.into();
        let mut stones = Self { size, content: [EDGE; POINTS], leader: [0; POINTS], next: [0; POINTS], ko: None };
        pieces.grid.cells().for_each(|cell| stones.content[point(cell)] = EMPTY);
        pieces.iter().for_each(|(cell, side)| stones.put(side, point(cell)));
        stones
    }

    pub fn at(&self, point: Point) -> u8 {
        self.content[point]
    }

    /// Whose a stone is.
    pub fn owner(&self, stone: Point) -> Side {
        Side(self.content[stone].into())
    }

    pub fn holds(&self, point: Point, side: Side) -> bool {
        usize::from(self.content[point]) == side.0
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (1..=size).flat_map(move |row| row * STRIDE + 1..row * STRIDE + 1 + size)
    }

    pub fn vacant(&self) -> impl Iterator<Item = Point> {
        self.points().filter(|&point| self.content[point] == EMPTY)
    }

    /// One stone of every string.
    pub fn strings(&self) -> impl Iterator<Item = Point> {
        self.points().filter(|&point| self.content[point] < EMPTY && usize::from(self.leader[point]) == point)
    }

    pub fn string(&self, stone: Point) -> impl Iterator<Item = Point> {
        successors(Some(stone), move |&last| Some(self.next[last].into()).filter(|&next| next != stone))
    }

    pub fn liberties(&self, stone: Point) -> Liberties {
        let mut found = Liberties::default();
        self.gather(stone, 0, &mut found);
        found
    }

    /// The liberties that a stone played here would have, leaving captures aside.
    fn liberties_after(&self, side: Side, point: Point) -> Liberties {
        let mut found = Liberties::default();
        for near in beside(point) {
            if self.content[near] == EMPTY {
                found.add(near);
            } else if self.holds(near, side) {
                self.gather(near, point, &mut found);
            }
        }
        found
    }

    fn gather(&self, stone: Point, except: Point, found: &mut Liberties) {
        for member in self.string(stone) {
            for near in beside(member) {
                if self.content[near] == EMPTY && near != except && !found.add(near) {
                    return;
                }
            }
        }
    }

    /// The last liberty of a string in atari.
    pub fn last_liberty(&self, stone: Point) -> Option<Point> {
        let mut only = None;
        for member in self.string(stone) {
            for near in beside(member) {
                if self.content[near] == EMPTY && *only.get_or_insert(near) != near {
                    return None;
                }
            }
        }
        only
    }

    /// The stones of a side that touch a point and are in atari.
    pub fn in_atari_beside(&self, side: Side, point: Point) -> impl Iterator<Item = Point> {
        beside(point).into_iter().filter(move |&near| self.holds(near, side) && self.last_liberty(near).is_some())
    }

    pub fn captures(&self, side: Side, point: Point) -> bool {
        self.in_atari_beside(side.opponent(), point).next().is_some()
    }

    /// Whether a stone on this empty point would capture, or have at least so many liberties.
    #[inline]
    pub fn breathes(&self, side: Side, point: Point, liberties: usize) -> bool {
        let open = beside(point).into_iter().filter(|&near| self.content[near] == EMPTY).count();
        open >= liberties || self.liberties_after(side, point).len() >= liberties || self.captures(side, point)
    }

    /// As [`Self::breathes`], and it retakes no ko.
    pub fn keeps(&self, side: Side, point: Point, liberties: usize) -> bool {
        self.ko != Some(point) && self.breathes(side, point, liberties)
    }

    /// Plays a legal move, and tells `captured` of each stone it takes.
    pub fn play(&mut self, side: Side, point: Point, mut captured: impl FnMut(Point)) {
        let surrounded = beside(point).iter().all(|&near| self.content[near] != EMPTY && !self.holds(near, side));
        let (mut taken, mut last) = (0, 0);
        for near in beside(point) {
            if self.holds(near, side.opponent()) && self.last_liberty(near) == Some(point) {
                last = near;
                while self.content[last] != EMPTY {
                    self.content[last] = EMPTY;
                    captured(last);
                    (taken, last) = (taken + 1, self.next[last].into());
                }
            }
        }
        self.put(side, point);
        self.ko = (surrounded && taken == 1).then_some(last);
    }

    fn put(&mut self, side: Side, point: Point) {
        (self.content[point], self.leader[point], self.next[point]) = (side.0 as u8, point as u16, point as u16);
        for near in beside(point) {
            if self.holds(near, side) && self.leader[near] != self.leader[point] {
                let mut stone = point;
                while self.leader[stone] != self.leader[near] {
                    self.leader[stone] = self.leader[near];
                    stone = self.next[stone].into();
                }
                self.next.swap(point, near);
            }
        }
    }
}
