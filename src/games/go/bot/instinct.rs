//! The moves that come to mind without a search: they make the playouts, and the tree's first impressions.

use super::{
    reading::{counter_capture, escapes, ladder, two_liberties},
    shapes::is_urgent,
};
use crate::{
    games::go::{
        playout::Playout,
        random::StableRng,
        tactics::{SACRIFICE, vital_point},
    },
    rules::Side,
};

/// How often a playout takes each kind of move when there is one. None is certain, or its mistakes would be too.
const ATARI_PERCENT: usize = 92;
const SQUEEZE_PERCENT: usize = 50;
const SHAPE_PERCENT: usize = 92;

/// The last two stones played, the latest first.
pub type Recent = [Option<usize>; 2];

pub struct Instinct<'a> {
    pub board: &'a Playout,
    pub side: Side,
    pub recent: Recent,
}

impl Instinct<'_> {
    /// A playout's next move; `None` passes.
    pub fn choose(&self, rng: &mut StableRng) -> Option<usize> {
        let [last, _] = self.recent;
        let recent = || self.recent.into_iter().flatten();
        let mut sometimes = |percent: usize, find: &dyn Fn(&mut StableRng) -> Option<usize>| {
            if rng.below(100) < percent { find(rng) } else { None }
        };
        sometimes(ATARI_PERCENT, &|rng| recent().find_map(|stone| self.settle_atari(stone, rng)))
            .or_else(|| self.board.beside(last?).into_iter().find_map(|near| self.vital_point(near)))
            .or_else(|| sometimes(SQUEEZE_PERCENT, &|rng| self.squeeze(last?, rng)))
            .or_else(|| sometimes(SHAPE_PERCENT, &|rng| recent().find_map(|stone| self.shape_near(stone, rng))))
            .or_else(|| self.anywhere(rng))
    }

    fn anywhere(&self, rng: &mut StableRng) -> Option<usize> {
        let point =
            rng.rotated(self.board.vacant()).find(|&point| self.board.is_sensible(self.side, point, SACRIFICE))?;
        self.vital_point(point).or(Some(point))
    }

    /// The point that decides the life of a small eye, if this point lies in one.
    fn vital_point(&self, point: usize) -> Option<usize> {
        let board = Some(self.board).filter(|board| board.is_empty(point))?;
        let mut walls = board.beside(point).into_iter().filter_map(|near| board.side_at(near));
        let owner = walls.next().filter(|&first| walls.all(|side| side == first))?;
        // Looking for the eye is slow, and open corners nearly always mean that there is none.
        let open_corners = board.corners(point).into_iter().filter(|&corner| board.is_empty(corner)).count();
        if open_corners > 1 || board.room(point) == 0 {
            return None;
        }
        vital_point(board, owner, point).filter(|&vital| board.is_sensible(self.side, vital, SACRIFICE))
    }

    /// Takes or saves a string in atari, on a point or beside it.
    fn settle_atari(&self, point: usize, rng: &mut StableRng) -> Option<usize> {
        rng.rotated(&self.touched(point)).find_map(|stone| {
            let liberty = self.board.last_liberty(stone)?;
            let rescue = self.is_own(stone).then(|| counter_capture(self.board, self.side, stone)).flatten();
            rescue.or_else(|| self.is_safe(liberty).then_some(liberty))
        })
    }

    /// Plays on the roomier liberty of a string that has two, whoever's it is.
    fn squeeze(&self, point: usize, rng: &mut StableRng) -> Option<usize> {
        rng.rotated(&self.touched(point)).filter(|&stone| self.board.side_at(stone).is_some()).find_map(|stone| {
            let liberties = two_liberties(self.board, stone)?;
            let room = |&liberty: &usize| {
                let beyond = self.board.beside(liberty).into_iter().filter(|near| !liberties.contains(near));
                beyond.filter(|&near| self.board.is_empty(near)).count()
            };
            liberties.into_iter().max_by_key(room).filter(|liberty| room(liberty) >= 2 && self.is_safe(*liberty))
        })
    }

    fn shape_near(&self, stone: usize, rng: &mut StableRng) -> Option<usize> {
        let around = [self.board.beside(stone), self.board.corners(stone)];
        let is_good =
            |&point: &usize| self.board.is_empty(point) && is_urgent(self.board, point) && self.is_safe(point);
        let (mut good, mut count) = ([0; 8], 0);
        for point in around.into_iter().flatten().filter(is_good) {
            (good[count], count) = (point, count + 1);
        }
        good[..count].get(rng.below(count)).copied()
    }

    /// How good each point looks, from 0 to 1.
    pub fn impressions(&self) -> Vec<f32> {
        let board = self.board;
        let mut looks = vec![0.4; board.area()];
        for &point in board.vacant() {
            looks[point] += self.in_the_open(point) + if is_urgent(board, point) { 0.14 } else { 0.0 };
            looks[point] -= if self.is_safe(point) { 0.0 } else { 0.3 };
        }
        for (point, distance) in self.recent[0].into_iter().flat_map(|last| self.near(last)) {
            looks[point] += [0.2, 0.17, 0.07][distance];
        }
        for stone in board.strings() {
            let size = 0.05 * board.string(stone).take(4).count() as f32;
            match (board.last_liberty(stone), self.is_own(stone)) {
                (Some(liberty), true) => {
                    looks[liberty] += if escapes(board, self.side, stone) { 0.15 + size } else { -0.3 };
                    counter_capture(board, self.side, stone).inspect(|&point| looks[point] += 0.1 + size);
                }
                (Some(liberty), false) => looks[liberty] += 0.1 + size,
                (None, false) => _ = ladder(board, self.side, stone).inspect(|&point| looks[point] += 0.1 + size),
                (None, true) if ladder(board, self.side.opponent(), stone).is_some() => {
                    two_liberties(board, stone).into_iter().flatten().for_each(|point| looks[point] += size);
                }
                (None, true) => {}
            }
        }
        looks.into_iter().map(|look: f32| look.clamp(0.05, 0.95)).collect()
    }

    /// Away from all stones, the third and fourth lines are good and the first two are bad.
    fn in_the_open(&self, point: usize) -> f32 {
        let board = self.board;
        let around = [board.beside(point), board.corners(point)].into_iter().flatten();
        let mut wider = around.filter(|&near| board.is_on_board(near)).flat_map(|near| board.beside(near));
        let is_open = wider.all(|near| board.side_at(near).is_none());
        match board.line(point) {
            1 if is_open => -0.35,
            2 if is_open => -0.2,
            3 | 4 if is_open => 0.12,
            1 => -0.06,
            _ => 0.0,
        }
    }

    /// The points up to three steps from a stone, each with its steps less one. A whole string is one step wide.
    fn near(&self, stone: usize) -> Vec<(usize, usize)> {
        let board = self.board;
        let (mut seen, mut edge, mut found) = (vec![false; board.area()], vec![stone], Vec::new());
        for distance in 0..3 {
            let from: Vec<_> = edge.drain(..).flat_map(|point| board.string(point)).collect();
            for near in from.into_iter().flat_map(|point| board.beside(point)) {
                if board.is_on_board(near) && !seen[near] {
                    board.string(near).for_each(|point| seen[point] = true);
                    edge.push(near);
                    found.push((near, distance));
                }
            }
        }
        found
    }

    fn touched(&self, point: usize) -> [usize; 5] {
        let [up, left, right, down] = self.board.beside(point);
        [point, up, left, right, down]
    }

    fn is_own(&self, stone: usize) -> bool {
        self.board.side_at(stone) == Some(self.side)
    }

    fn is_safe(&self, point: usize) -> bool {
        self.board.is_sensible(self.side, point, 0)
    }
}
