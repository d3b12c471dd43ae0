//! Go: Monte Carlo search on quick playouts, and good manners at the end.

use rand::{RngExt, rngs::SmallRng};

use super::{Go, Move, estimate, first_estimate, playout::Playout, random::StableRng};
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
    last: Option<usize>,
    cells: &'a [Cell],
    /// Black's lead, before any point is counted.
    start: f32,
    /// The points worth a move at the root, with first impressions by the shape of the board.
    wanted: &'a [Option<f32>],
    at_root: bool,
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
        let mut root = Lookahead { board, turn: me, last: None, cells: &cells, start, wanted: &[], at_root: true };
        root.last = game.last_stone().map(|cell| root.board.index(cell));
        let black_share = root.survey(&mut effort.budget, rng);
        let expected = sign * (start + black_share.iter().map(|share| 2.0 * share - 1.0).sum::<f32>());
        let is_open = |cell: Cell| (1.0 - SETTLED..SETTLED).contains(&black_share[stones.grid.index(cell)]);

        let legal =
            Rules::moves(game).into_iter().filter_map(|mv| if let Move::Stone(cell) = mv { Some(cell) } else { None });
        let mut points: Vec<_> = legal.filter(|&cell| root.board.is_sensible(me, root.board.index(cell), 3)).collect();
        let finished = !points.iter().any(|&cell| is_open(cell));
        // Passing is right if the count would be a win, or if the game is lost anyway. Otherwise there is more to capture.
        if points.is_empty()
            || (finished && expected < 0.0)
            || ((finished || game.has_passed()) && sign * game.lead_if_counted() > 0.0)
        {
            return say("pass", expected);
        }
        let is_prey = |cell| stones[cell] == Some(1 - me) && sign * (black_share[stones.grid.index(cell)] - 0.5) > 0.0;
        let matters = |&cell: &Cell| {
            is_open(cell)
                || stones.grid.neighbours(cell).any(|near| if finished { is_prey(near) } else { is_open(near) })
        };
        if points.iter().any(matters) {
            points.retain(matters);
        }
        let mut wanted = vec![None; root.board.area()];
        points.into_iter().for_each(|cell| wanted[root.board.index(cell)] = Some(shape(game, cell)));

        let thought = montecarlo::think(&Lookahead { wanted: &wanted, ..root.clone() }, &mut effort.budget, rng)?;
        let best = *cells.iter().find(|&&cell| root.board.index(cell) == thought.best)?;
        // Lost even if most of the points still in doubt fall our way.
        let doubtful = cells.iter().filter(|&&cell| is_open(cell)).count() as f32;
        let hopeless = expected + 0.75 * doubtful < -10.0 && stones.iter().count() * 3 > cells.len();
        Some(Thought { best: game.write(&Move::Stone(best)), prospects: thought.prospects, hopeless })
    }
}

/// On an open part of the board, the third and fourth lines are good and the first two are bad.
fn shape(game: &Go, cell: Cell) -> f32 {
    let (stones, far) = (game.pieces(), game.pieces().grid.width - 1);
    let open = stones.iter().all(|(stone, _)| stones.grid.distance(stone, cell) > 2);
    match cell.col.min(cell.row).min(far - cell.col).min(far - cell.row) {
        0 if open => 0.1,
        1 if open => 0.3,
        2 | 3 if open => 0.6,
        0 => 0.4,
        _ => 0.5,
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
                *share += end.owner(cell).map_or(0.5, |owner| 1.0 - owner as f32) / surveys as f32;
            }
        }
        budget.spend(budget.left().min(surveys * self.cost()) / 2);
        shares
    }

    fn cost(&self) -> u64 {
        30 + 3 * self.board.vacant().len() as u64 / 2
    }

    fn finish(mut self, claims: &mut Claims, rng: &mut SmallRng) -> Playout {
        first_estimate::play_out(&mut self.board, self.turn, self.last, &mut StableRng(rng.random()), |side, point| {
            claims[point].get_or_insert(side as u8);
        });
        self.board
    }

    fn impression(&self, point: usize) -> f32 {
        let board = &self.board;
        let shape = self.wanted[point].unwrap_or(0.4);
        let answers = |last| board.beside(last).contains(&point) || board.corners(last).contains(&point);
        if !board.is_sensible(self.turn, point, 0) {
            0.1
        } else if board.beside(point).into_iter().any(|near| board.last_liberty(near).is_some()) {
            // It captures, or gets out of atari.
            0.85
        } else {
            shape + if self.last.is_some_and(answers) { 0.12 } else { 0.0 }
        }
    }
}

/// The tree has no passes: where nothing sensible is left, a playout takes over.
impl Tree for Lookahead<'_> {
    type Move = usize;

    fn status(&self) -> Status {
        Status::Turn(self.turn)
    }

    fn moves(&self) -> Vec<usize> {
        let worth = |&point: &usize| {
            if self.at_root { self.wanted[point].is_some() } else { self.board.is_sensible(self.turn, point, 3) }
        };
        self.board.vacant().iter().copied().filter(worth).collect()
    }

    fn play(&mut self, &point: &usize) {
        self.board.play(self.turn, Some(point));
        (self.turn, self.last, self.at_root) = (1 - self.turn, Some(point), false);
    }
}

impl Sampled for Lookahead<'_> {
    const EXPLORATION: f32 = 0.02;
    const TRUST: f32 = 20.0;
    const RIPE: f32 = 8.0;

    fn impressions(&self) -> Vec<(usize, f32)> {
        self.moves().into_iter().map(|point| (point, self.impression(point))).collect()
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
        let black = 0.6 * sigmoid(4.0 * lead) + 0.4 * sigmoid(8.0 * lead / cells.len() as f32);
        shares_of_two(black)
    }
}
