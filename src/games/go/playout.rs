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
    /// Where each empty point stands in `vacant`.
    places: Vec<u16>,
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
        let (next, places) = (vec![0; area], vec![0; area]);
        let mut board = Self { stride, points, strings, next, vacant: Vec::new(), places, ko: None };
        for cell in stones.grid.cells() {
            board.vacate(board.index(cell));
        }
        for (cell, side) in stones.iter() {
            board.play(side, Some(board.index(cell)));
        }
        board
    }

    /// The board once both sides have passed. `choose` is given the last move, and `None` is a pass.
    pub fn played_out(
        &self,
        mut side: Side,
        mut choose: impl FnMut(&Self, Side, Option<usize>) -> Option<usize>,
    ) -> Self {
        let (mut board, mut last, mut passes) = (self.clone(), None, 0);
        // Kos can cycle.
        for _ in 0..board.area() * 2 {
            last = choose(&board, side, last);
            passes = if last.is_some() { 0 } else { passes + 1 };
            if passes == 2 {
                break;
            }
            board.play(side, last);
            side = side.opponent();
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
        if self.points[point] != Point::Empty || self.ko == Some(point) {
            return false;
        }
        match self.room(point) {
            0 if self.is_eye(side, point) => return false,
            2.. => return true,
            _ => {}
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
        let place = self.places[point];
        self.vacant.swap_remove(place.into());
        self.vacant.get(usize::from(place)).inspect(|&&moved| self.places[moved] = place);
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

    pub fn is_empty(&self, point: usize) -> bool {
        self.points[point] == Point::Empty
    }

    /// How many empty points lie beside a point.
    pub fn room(&self, point: usize) -> usize {
        self.beside(point).into_iter().map(|near| usize::from(self.is_empty(near))).sum()
    }

    /// Counted from 1 at the nearest edge.
    pub fn line(&self, point: usize) -> usize {
        let (row, col) = (point / self.stride, point % self.stride);
        row.min(col).min(self.stride - 1 - row.max(col))
    }

    /// One stone of each string.
    pub fn strings(&self) -> impl Iterator<Item = usize> {
        (0..self.area()).filter(|&point| matches!(self.points[point], Point::Stone { head, .. } if head == point))
    }

    /// The stones of the string on a point, or else just the point.
    pub fn string(&self, point: usize) -> impl Iterator<Item = usize> {
        let next = move |&stone: &usize| self.side_at(stone).map(|_| self.next[stone]).filter(|&next| next != point);
        std::iter::successors(Some(point), next)
    }

    pub fn after(&self, side: Side, point: usize) -> Self {
        let mut board = self.clone();
        board.play(side, Some(point));
        board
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
            let enemies = corners.into_iter().filter(|&corner| self.side_at(corner) == Some(side.opponent())).count();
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

    fn vacate(&mut self, point: usize) {
        (self.points[point], self.places[point]) = (Point::Empty, self.vacant.len() as u16);
        self.vacant.push(point);
    }

    fn lift(&mut self, mut stone: usize) {
        for _ in 0..self.strings[stone].stones {
            self.vacate(stone);
            for near in self.beside(stone) {
                if let Point::Stone { head, .. } = self.points[near] {
                    self.strings[head].count(stone, 1);
                }
            }
            stone = self.next[stone];
        }
    }
}
