//! Atari Go. Answers to atari cost no depth and every leaf reads its ladders, so two plies of search prove a net.

use rand::rngs::SmallRng;

use super::{AtariGo, Loss};
use crate::{
    games::family::strings::{EMPTY, Point, STRIDE, Strings, cell, point},
    rules::{Outcome, Rules, Side, Status},
    search::{
        Effort, Level, Strategy, Thought, Tree,
        alphabeta::{self, Judged},
    },
};

/// What a string's shortage of liberties costs, by their number.
const DANGER: [i32; 5] = [0, 200, 90, 35, 0];
/// Every string is one more thing to defend.
const STRING: i32 = 15;
/// A point nearer to one side. Whoever runs out of safe points first must walk into atari.
const POINT: i32 = 10;
const PRISONER: i32 = 150;
/// A capture that will win the game.
const DECISIVE: i32 = 5000;
const MIDDLING_ERROR: i32 = 40;

/// A position in the search: the rules' own strings, without the history that makes a `Goban` slow to copy.
#[derive(Clone)]
struct Lookahead<'a> {
    stones: Strings,
    /// Each side's stones, as a bit for each column of each row.
    rows: [Rows; 2],
    turn: Side,
    /// How many more stones each side must capture.
    needs: [i32; 2],
    schooled: bool,
    /// At the root, the moves that the real rules allow: they also ban long repetitions.
    allowed: Option<&'a [Point]>,
}

type Rows = [u32; 21];

impl Strategy for AtariGo {
    fn think(game: &AtariGo, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        // Ladders tell so much that the middle levels would be nearly as strong as the best.
        if effort.schooled && effort.depth < Level::BEST.effort().depth {
            (effort.depth, effort.error) = ((effort.depth + 2) / 3, MIDDLING_ERROR);
        }
        let allowed: Vec<_> = Rules::moves(game).into_iter().map(point).collect();
        let mut root = Lookahead {
            stones: game.goban.strings.clone(),
            rows: [[0; 21]; 2],
            turn: game.turn,
            needs: Side::BOTH.map(|side| game.needs(side)),
            schooled: effort.schooled,
            allowed: Some(&allowed),
        };
        game.goban.stones.iter().for_each(|(cell, side)| flip(&mut root.rows[side], point(cell)));
        Some(alphabeta::think(&root, effort, rng)?.map(|best| game.write(&cell(best))))
    }
}

fn flip(rows: &mut Rows, point: Point) {
    rows[(point - 1) / STRIDE] ^= 1 << ((point - 1) % STRIDE);
}

impl Lookahead<'_> {
    fn allows(&self, point: Point, liberties: usize) -> bool {
        self.stones.keeps(self.turn, point, liberties) && self.allowed.is_none_or(|allowed| allowed.contains(&point))
    }

    /// What capturing a string is worth to its enemy.
    fn prize(&self, string: Point) -> i32 {
        let size = self.stones.string(string).count() as i32;
        if size >= self.needs[self.stones.owner(string).opponent()] { DECISIVE } else { size * PRISONER }
    }

    /// A string of a side that is in atari and whose loss would end the game, and its last liberty.
    fn fatal_atari(&self, side: Side) -> Option<(Point, Point)> {
        let own = self.stones.strings().filter(|&string| self.stones.holds(string, side));
        own.filter_map(|string| Some((string, self.stones.last_liberty(string)?)))
            .find(|&(string, _)| self.prize(string) == DECISIVE)
    }

    /// The points within three steps of each side that the other does not reach as soon, and those that either reaches.
    fn influence(&self) -> ([i32; 2], Rows) {
        let (size, mut fronts, mut owned) = (self.stones.size, self.rows, [0; 2]);
        let mut reached: Rows = std::array::from_fn(|row| fronts[0][row] | fronts[1][row]);
        for _ in 0..3 {
            let last = fronts;
            for row in 1..=size {
                let open = !reached[row] & ((1 << size) - 1);
                let grown = |front: &Rows| (front[row - 1] | front[row] << 1 | front[row] >> 1 | front[row + 1]) & open;
                let (black, white) = (grown(&last[0]), grown(&last[1]));
                (fronts[0][row], fronts[1][row]) = (black & !white, white & !black);
                owned[0] += fronts[0][row].count_ones() as i32;
                owned[1] += fronts[1][row].count_ones() as i32;
                reached[row] |= black | white;
            }
        }
        (owned, reached)
    }
}

impl Tree for Lookahead<'_> {
    type Move = Point;

    fn status(&self) -> Status {
        let can_move = || self.stones.vacant().any(|point| self.allows(point, 1));
        match Loss::of(self.needs[self.turn.opponent()], can_move) {
            Some(_) => Status::Over(Outcome::win(self.turn.opponent(), None)),
            None => Status::Turn(self.turn),
        }
    }

    fn moves(&self) -> Vec<Point> {
        self.stones.vacant().filter(|&point| self.allows(point, 1)).collect()
    }

    fn play(&mut self, &point: &Point) {
        let side = self.turn;
        flip(&mut self.rows[side], point);
        self.stones.play(side, point, |prisoner| {
            self.needs[side] -= 1;
            flip(&mut self.rows[side.opponent()], prisoner);
        });
        (self.turn, self.allowed) = (side.opponent(), None);
    }
}

impl Judged for Lookahead<'_> {
    const COST: u64 = 15;
    const BEAM: usize = 10;

    fn score(&self, side: Side) -> i32 {
        let (mover, ([black, white], _)) = (self.turn, self.influence());
        let for_black = POINT * (black - white) + PRISONER * (self.needs[1] - self.needs[0]);
        let mut score = if mover == Side::FIRST { for_black } else { -for_black };
        let (mut at_once, mut by_ladder, mut threatened) = (0, 0, false);
        for string in self.stones.strings() {
            let (own, liberties) = (self.stones.holds(string, mover), self.stones.liberties(string).len());
            score += (STRING + DANGER[liberties]) * if own { -1 } else { 1 };
            match liberties {
                1 if own => threatened = true,
                1 => at_once = at_once.max(self.prize(string)),
                2 if !own && self.schooled && self.stones.ladder(string).is_some() => {
                    by_ladder = by_ladder.max(self.prize(string));
                }
                _ => {}
            }
        }
        score += at_once.max(if threatened { 0 } else { by_ladder * 3 / 4 });
        if side == mover { score } else { -score }
    }

    fn candidates(&self) -> Vec<Point> {
        if let Some((_, capture)) = self.fatal_atari(self.turn.opponent()).filter(|&(_, point)| self.allows(point, 1)) {
            return vec![capture];
        }
        // A beginner weighs the answer to an atari among all the other moves, and may overlook it.
        let forced = self.fatal_atari(self.turn).filter(|_| self.schooled || self.allowed.is_none());
        let mut moves: Vec<_> = if let Some((string, escape)) = forced {
            let stones = &self.stones;
            let attackers = stones.string(string).flat_map(|stone| stones.in_atari_beside(self.turn.opponent(), stone));
            let answers = attackers.filter_map(|attacker| stones.last_liberty(attacker)).chain([escape]);
            answers.filter(|&point| self.allows(point, 1)).collect()
        } else {
            let (_, reached) = self.influence();
            let near = |&point: &Point| reached[(point - 1) / STRIDE] >> ((point - 1) % STRIDE) & 1 == 1;
            self.stones.vacant().filter(near).filter(|&point| self.allows(point, 2)).collect()
        };
        if moves.is_empty() {
            moves = self.moves();
            let centre = (self.stones.size / 2 + 1) * (STRIDE + 1);
            if forced.is_some() {
                moves.truncate(1);
            } else if self.stones.points().all(|point| self.stones.at(point) == EMPTY) {
                moves = vec![centre];
            }
        }
        moves
    }

    fn must_answer(&self) -> bool {
        self.fatal_atari(self.turn).is_some()
    }
}
