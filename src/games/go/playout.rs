//! A Go board built for speed, on which an atari is seen without walking a string. Points are indices into a board with
//! a border. `first_estimate` runs on it, so what it does now may never change.

use crate::rules::{Cell, Pieces, Side};

#[derive(Clone)]
pub struct Playout {
    stride: usize,
    points: Vec<Point>,
    /// Each string, at the index of its head stone.
    strings: Vec<Chain>,
    /// The next stone of the same string, round in a ring.
    next: Vec<usize>,
    vacant: Vec<usize>,
    ko: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Point {
    Border,
    Empty,
    Stone { side: Side, head: usize },
}

/// A liberty is counted once for each stone beside it. The sums show when all those counted are the same point.
#[derive(Clone, Copy, Default)]
struct Chain {
    stones: usize,
    liberties: i64,
    sum: i64,
    sum_of_squares: i64,
}

impl Chain {
    fn count(&mut self, liberty: usize, times: i64) {
        self.liberties += times;
        self.sum += times * liberty as i64;
        self.sum_of_squares += times * (liberty * liberty) as i64;
    }

    fn absorb(&mut self, other: Self) {
        self.stones += other.stones;
        self.liberties += other.liberties;
        self.sum += other.sum;
        self.sum_of_squares += other.sum_of_squares;
    }

    fn last_liberty(self) -> Option<usize> {
        let all_the_same = self.liberties > 0 && self.liberties * self.sum_of_squares == self.sum * self.sum;
        all_the_same.then(|| (self.sum / self.liberties) as usize)
    }
}

impl Playout {
    pub fn of(stones: &Pieces) -> Self {
        let stride = usize::from(stones.grid.width) + 2;
        let area = stride * stride;
        let (points, strings) = (vec![Point::Border; area], vec![Chain::default(); area]);
        let mut board = Self { stride, points, strings, next: vec![0; area], vacant: Vec::new(), ko: None };
        for cell in stones.grid.cells() {
            let point = board.index(cell);
            board.points[point] = Point::Empty;
            board.vacant.push(point);
        }
        for (cell, side) in stones.iter() {
            board.play(side, Some(board.index(cell)));
        }
        board
    }

    pub fn area(&self) -> usize {
        self.points.len()
    }

    pub fn vacant(&self) -> &[usize] {
        &self.vacant
    }

    pub fn beside(&self, point: usize) -> [usize; 4] {
        [point - self.stride, point - 1, point + 1, point + self.stride]
    }

    pub fn corners(&self, point: usize) -> [usize; 4] {
        [point - self.stride - 1, point - self.stride + 1, point + self.stride - 1, point + self.stride + 1]
    }

    /// The side with a stone on a cell, or else beside it.
    pub fn owner(&self, cell: Cell) -> Option<Side> {
        let point = self.index(cell);
        self.side_at(point).or_else(|| self.beside(point).into_iter().find_map(|near| self.side_at(near)))
    }

    /// The one liberty of the string on a point, if it is in atari.
    pub fn last_liberty(&self, point: usize) -> Option<usize> {
        let Point::Stone { head, .. } = self.points[point] else { return None };
        self.strings[head].last_liberty()
    }

    /// Legal, fills no eye of its own, and offers no more than `sacrifice` stones for capture.
    pub fn is_sensible(&self, side: Side, point: usize, sacrifice: usize) -> bool {
        if self.points[point] != Point::Empty || self.ko == Some(point) || self.is_eye(side, point) {
            return false;
        }
        let (mut string, beside) = (Chain { stones: 1, ..Chain::default() }, self.beside(point));
        for (index, &near) in beside.iter().enumerate() {
            match self.points[near] {
                Point::Empty => string.count(near, 1),
                own @ Point::Stone { side: owner, head } if owner == side => {
                    if beside[..index].iter().all(|&earlier| self.points[earlier] != own) {
                        string.absorb(self.strings[head]);
                    }
                    string.count(point, -1);
                }
                _ if self.last_liberty(near).is_some() => return true,
                _ => {}
            }
        }
        string.liberties > 0 && (string.stones <= sacrifice || string.last_liberty().is_none())
    }

    /// Plays a legal move; `None` passes.
    pub fn play(&mut self, side: Side, point: Option<usize>) {
        self.ko = None;
        let Some(point) = point else { return };
        if let Some(index) = self.vacant.iter().position(|&each| each == point) {
            self.vacant.swap_remove(index);
        }
        self.points[point] = Point::Stone { side, head: point };
        (self.strings[point], self.next[point]) = (Chain { stones: 1, ..Chain::default() }, point);
        for near in self.beside(point) {
            match self.points[near] {
                Point::Empty => self.strings[point].count(near, 1),
                Point::Stone { head, .. } => self.strings[head].count(point, -1),
                Point::Border => {}
            }
        }
        let (mut own, vacant_before) = (point, self.vacant.len());
        for near in self.beside(point) {
            match self.points[near] {
                Point::Stone { side: owner, head } if owner == side && head != own => own = self.join(side, own, head),
                Point::Stone { side: owner, head } if owner != side && self.strings[head].liberties == 0 => {
                    self.lift(head)
                }
                _ => {}
            }
        }
        if self.vacant.len() == vacant_before + 1 && self.strings[own].stones == 1 {
            self.ko = self.strings[own].last_liberty();
        }
    }

    pub fn index(&self, cell: Cell) -> usize {
        (usize::from(cell.row) + 1) * self.stride + usize::from(cell.col) + 1
    }

    pub fn is_on_board(&self, point: usize) -> bool {
        self.points[point] != Point::Border
    }

    pub fn side_at(&self, point: usize) -> Option<Side> {
        let Point::Stone { side, .. } = self.points[point] else { return None };
        Some(side)
    }

    /// An eye is false if the enemy holds two of its corners, or one at the edge of the board.
    fn is_eye(&self, side: Side, point: usize) -> bool {
        let is_border = |near: usize| self.points[near] == Point::Border;
        let (beside, corners) = (self.beside(point), self.corners(point));
        beside.into_iter().all(|near| is_border(near) || self.side_at(near) == Some(side)) && {
            let enemies = corners.into_iter().filter(|&corner| self.side_at(corner) == Some(1 - side)).count();
            enemies + usize::from(corners.into_iter().any(is_border)) < 2
        }
    }

    /// Merges the smaller of two strings into the larger, and returns the head of the whole.
    fn join(&mut self, side: Side, one: usize, other: usize) -> usize {
        let (head, lesser) =
            if self.strings[one].stones > self.strings[other].stones { (one, other) } else { (other, one) };
        let (absorbed, mut stone) = (self.strings[lesser], lesser);
        for _ in 0..absorbed.stones {
            self.points[stone] = Point::Stone { side, head };
            stone = self.next[stone];
        }
        self.strings[head].absorb(absorbed);
        self.next.swap(head, lesser);
        head
    }

    fn lift(&mut self, mut stone: usize) {
        for _ in 0..self.strings[stone].stones {
            self.points[stone] = Point::Empty;
            self.vacant.push(stone);
            for near in self.beside(stone) {
                if let Point::Stone { head, .. } = self.points[near] {
                    self.strings[head].count(stone, 1);
                }
            }
            stone = self.next[stone];
        }
    }
}
