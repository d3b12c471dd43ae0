//! Go: Monte Carlo search on quick playouts, and good manners at the end.

mod instinct;
mod reading;
mod shapes;
#[cfg(test)]
mod tests;

use rand::{RngExt, rngs::SmallRng};

use self::instinct::{Instinct, Recent};
use super::{Go, Move, estimate, playout::Playout, random::StableRng, tactics::SACRIFICE};
use crate::{
    rules::{Cell, Rules, Side, Status},
    search::{
        Budget, Effort, Shares, Strategy, Thought, Tree,
        montecarlo::{self, Claims, Sampled},
        shares_of_two, sigmoid,
    },
};

/// The playouts that decide who owns each point, when there is time for them.
const SURVEYS: u64 = 48;
/// A point that one side owns this often is not worth a move.
const SETTLED: f32 = 0.9;

/// A position in the search, on the board that the scoring uses for its own playouts.
#[derive(Clone)]
struct Lookahead<'a> {
    board: Playout,
    turn: Side,
    recent: Recent,
    cells: &'a [Cell],
    /// Black's lead, before any point is counted.
    start: f32,
    /// At the root, the points that are worth a move.
    wanted: Option<&'a [usize]>,
}

impl Strategy for Go {
    fn think(game: &Go, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        let Status::Turn(me) = Rules::status(game) else { return None };
        let (stones, sign) = (game.pieces(), [1.0, -1.0][me]);
        let say =
            |best: &str, lead: f32| Some(Thought { best: best.into(), prospects: sigmoid(lead), hopeless: false });
        if game.is_scoring() {
            let (offered, fair) =
                (sign * game.lead_if_counted(), sign * game.lead_without(&estimate::propose(stones).dead));
            return say(if offered > 0.0 || offered >= fair || fair < 0.0 { "accept" } else { "resume" }, fair);
        }

        let cells: Vec<_> = stones.grid.cells().collect();
        let (board, start) = (Playout::of(stones), -game.area_komi());
        let mut root = Lookahead { board, turn: me, recent: [None; 2], cells: &cells, start, wanted: None };
        root.recent[0] = game.last_stone().map(|cell| root.board.index(cell));
        let black_share = root.survey(&mut effort.budget, rng);
        let expected = sign * (start + black_share.iter().map(|share| 2.0 * share - 1.0).sum::<f32>());
        let is_open = |cell: Cell| (1.0 - SETTLED..SETTLED).contains(&black_share[stones.grid.index(cell)]);

        let legal =
            Rules::moves(game).into_iter().filter_map(|mv| if let Move::Stone(cell) = mv { Some(cell) } else { None });
        let mut points: Vec<_> =
            legal.filter(|&cell| root.board.is_sensible(me, root.board.index(cell), SACRIFICE)).collect();
        let finished = !points.iter().any(|&cell| is_open(cell));
        // Passing is right if the count would be a win, or if the game is lost anyway. Otherwise there is more to capture.
        if points.is_empty()
            || (finished && expected < 0.0)
            || ((finished || game.has_passed()) && sign * game.lead_if_counted() > 0.0)
        {
            return say("pass", expected);
        }
        let is_prey =
            |cell| stones[cell] == Some(me.opponent()) && sign * (black_share[stones.grid.index(cell)] - 0.5) > 0.0;
        let matters = |&cell: &Cell| {
            is_open(cell)
                || stones.grid.neighbours(cell).any(|near| if finished { is_prey(near) } else { is_open(near) })
        };
        if points.iter().any(matters) {
            points.retain(matters);
        }
        let wanted: Vec<_> = points.into_iter().map(|cell| root.board.index(cell)).collect();

        let thought = montecarlo::think(&Lookahead { wanted: Some(&wanted), ..root.clone() }, &mut effort.budget, rng)?;
        let best = *cells.iter().find(|&&cell| root.board.index(cell) == thought.best)?;
        // Lost even if most of the points still in doubt fall our way.
        let doubtful = cells.iter().filter(|&&cell| is_open(cell)).count() as f32;
        let hopeless = expected + 0.75 * doubtful < -10.0 && stones.iter().count() * 3 > cells.len();
        Some(Thought { best: game.write(&Move::Stone(best)), prospects: thought.prospects, hopeless })
    }
}

impl Lookahead<'_> {
    /// How often each cell ends up Black's.
    fn survey(&self, budget: &mut Budget, rng: &mut SmallRng) -> Vec<f32> {
        let surveys = (budget.left() / 4 / self.cost()).clamp(12, SURVEYS);
        let mut shares = vec![0.0; self.cells.len()];
        for _ in 0..surveys {
            let end = self.clone().finish(&mut [None; _], rng);
            for (share, &cell) in shares.iter_mut().zip(self.cells) {
                *share += end.owner(cell).map_or(0.5, |owner| 1.0 - owner.0 as f32) / surveys as f32;
            }
        }
        budget.spend(budget.left().min(surveys * self.cost()) / 2);
        shares
    }

    fn cost(&self) -> u64 {
        150 + 9 * self.board.vacant().len() as u64
    }

    fn finish(mut self, claims: &mut Claims, rng: &mut SmallRng) -> Playout {
        let (mut rng, mut passes) = (StableRng(rng.random()), 0);
        // Kos can cycle.
        for _ in 0..2 * self.board.area() {
            let point = self.instinct().choose(&mut rng);
            if let Some(point) = point {
                claims[point].get_or_insert(self.turn.0 as u8);
            }
            self.advance(point);
            passes = if point.is_some() { 0 } else { passes + 1 };
            if passes == 2 {
                break;
            }
        }
        self.board
    }

    fn instinct(&self) -> Instinct<'_> {
        Instinct { board: &self.board, side: self.turn, recent: self.recent }
    }

    fn advance(&mut self, point: Option<usize>) {
        self.board.play(self.turn, point);
        (self.turn, self.recent, self.wanted) = (self.turn.opponent(), [point, self.recent[0]], None);
    }
}

/// The tree has no passes: where nothing sensible is left, a playout takes over.
impl Tree for Lookahead<'_> {
    type Move = usize;

    fn status(&self) -> Status {
        Status::Turn(self.turn)
    }

    fn moves(&self) -> Vec<usize> {
        let sensible =
            self.board.vacant().iter().copied().filter(|&point| self.board.is_sensible(self.turn, point, SACRIFICE));
        self.wanted.map_or_else(|| sensible.collect(), Vec::from)
    }

    fn play(&mut self, &point: &usize) {
        self.advance(Some(point));
    }
}

impl Sampled for Lookahead<'_> {
    const EXPLORATION: f32 = 0.02;
    const TRUST: f32 = 40.0;
    const RIPE: f32 = 8.0;

    fn impressions(&self) -> Vec<(usize, f32)> {
        let looks = self.instinct().impressions();
        self.moves().into_iter().map(|point| (point, looks[point])).collect()
    }

    fn place(&point: &usize) -> Option<usize> {
        Some(point)
    }

    /// The margin counts a little, so that play stays sensible when the result is clear.
    fn play_out(self, claims: &mut Claims, budget: &mut Budget, rng: &mut SmallRng) -> Shares {
        budget.spend(self.cost());
        let (cells, start) = (self.cells, self.start);
        let end = self.finish(claims, rng);
        let lead =
            start + cells.iter().filter_map(|&cell| end.owner(cell)).map(|owner| [1.0, -1.0][owner]).sum::<f32>();
        let black = 0.8 * sigmoid(4.0 * lead) + 0.2 * sigmoid(8.0 * lead / cells.len() as f32);
        shares_of_two(black)
    }
}
