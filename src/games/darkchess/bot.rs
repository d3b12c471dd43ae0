//! Dark chess: guess several times where the unseen men stand, search each guess, and play the commonest choice.

use rand::{RngExt, rngs::SmallRng, seq::IndexedRandom};

use super::{DarkChess, NoCheck};
use crate::{
    games::family::chessmen::{
        Board, Cells, Man, Move,
        tactics::{distance, western_worth as worth},
        variant::{Variant, VariantGame},
        western::{GRID, Western},
    },
    rules::{Cell, Figure, Rules, Side},
    search::{
        Effort, Strategy, Thought,
        alphabeta::{self, Judged},
        lead,
    },
};

const NODES_PER_GUESS: u64 = 10_000;
const MOST_GUESSES: u64 = 24;
/// After this many plies, a man is as likely to have left its first square as not.
const HALF_LIFE: f64 = 30.0;

impl Judged for VariantGame<NoCheck> {
    const COST: u64 = 10;

    fn score(&self, side: Side) -> i32 {
        let board = &self.position.board;
        lead(side, |side| {
            let placed = board.men(side).map(|(cell, man)| match man.figure {
                Figure::Pawn => worth(Figure::Pawn) + 2 * i32::from(board.rank(side, cell)).pow(2),
                Figure::King => -15 * i32::from(board.rank(side, cell)),
                figure => worth(figure) + 5 * board.centrality(cell),
            });
            placed.sum::<i32>() + 4 * board.crowding(side, side.opponent())
        })
    }

    fn candidates(&self) -> Vec<Move> {
        self.position.board.greediest_first(self.moves_onto(Cells::all(GRID)), worth)
    }

    fn captures(&self) -> Vec<Move> {
        let board = &self.position.board;
        board.sound_captures(self.moves_onto(board.cells_of(board.mover.opponent())), worth)
    }
}

/// The enemy's men that are neither taken nor in sight, each with the square where it began.
fn unseen(game: &DarkChess) -> Vec<(Cell, Man)> {
    let board = &game.game.position.board;
    let mut men: Vec<_> = NoCheck::start().board.men(board.mover.opponent()).collect();
    let seen = board.men(board.mover.opponent()).map(|(cell, man)| (Some(cell), man.figure));
    for (cell, figure) in seen.chain(game.taken[board.mover].iter().map(|&figure| (None, figure))) {
        // One piece too many was a pawn once.
        let fit = |&(home, man): &(Cell, Man)| {
            let stray = cell.map_or(0, |cell| cell.col.abs_diff(home.col));
            (man.figure != figure, man.figure != Figure::Pawn, man.figure == Figure::King, stray)
        };
        if let Some(place) = (0..men.len()).min_by_key(|&place| fit(&men[place])) {
            men.remove(place);
        }
    }
    men.sort_by_key(|(_, man)| man.figure != Figure::King);
    men
}

/// A whole position that fits what the mover sees.
fn guess(game: &DarkChess, mut unseen: Vec<(Cell, Man)>, rng: &mut SmallRng) -> Western {
    let mut position = game.game.position;
    let (board, fog) = (&mut position.board, Cells::all(GRID) - game.sight.unwrap_or(Cells::all(GRID)));
    // Fog that a man could walk into hides whatever blocks it, and where a man was lost stands its captor.
    let reach =
        |board: &Board| board.cells_of(board.mover).iter().flat_map(|from| board.targets(from).iter()).collect();
    let mut occupied = board.captured & fog;
    while let Some(cell) = nearest(board, (fog & reach(board) | occupied) - board.occupied()) {
        let Some(place) = (0..unseen.len()).min_by_key(|&place| oddness(unseen[place], cell)) else { break };
        board.put(cell, unseen.remove(place).1);
        occupied.remove(cell);
    }
    let stays = 0.5_f64.powf(board.plies as f64 / HALF_LIFE);
    for (home, man) in unseen {
        let free: Vec<_> = (fog - board.occupied()).iter().filter(|&cell| can_stand(man, cell)).collect();
        let roamed = free.choose_weighted(rng, |&cell| 1.0 / f64::from(1 + oddness((home, man), cell)).powi(2));
        if let Some(&cell) = free.iter().find(|&&cell| cell == home && rng.random_bool(stays)).or(roamed.ok()) {
            board.put(cell, man);
        }
    }
    position
}

/// Of some squares, the one nearest to the mover's edge.
fn nearest(board: &Board, cells: Cells) -> Option<Cell> {
    cells.iter().min_by_key(|&cell| board.rank(board.mover, cell))
}

fn can_stand(man: Man, cell: Cell) -> bool {
    man.figure != Figure::Pawn || (1..GRID.height - 1).contains(&cell.row)
}

/// How strange it would be for a man to have come from its first square to another.
fn oddness((home, man): (Cell, Man), cell: Cell) -> i32 {
    match man.figure {
        _ if !can_stand(man, cell) => 100,
        Figure::Pawn => distance(home, cell) + 6 * i32::from(home.col.abs_diff(cell.col)),
        Figure::King => 4 * distance(home, cell),
        _ => 2 + distance(home, cell),
    }
}

impl Strategy for DarkChess {
    fn think(game: &Self, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        let (moves, unseen) = (game.moves(), unseen(game));
        let guesses = (effort.budget.left() / NODES_PER_GUESS).clamp(1, MOST_GUESSES);
        let thoughts = (0..guesses).filter_map(|_| {
            let mut effort = Effort { budget: effort.budget.part(guesses), ..*effort };
            alphabeta::think(&VariantGame::<NoCheck>::new(guess(game, unseen.clone(), rng)), &mut effort, rng)
        });
        let thoughts: Vec<_> = thoughts.filter(|thought| moves.contains(&thought.best)).collect();
        let votes = |mv: &Move| thoughts.iter().filter(|thought| thought.best == *mv).count();
        let best = thoughts.iter().map(|thought| thought.best).max_by_key(votes)?;
        let prospects = thoughts.iter().map(|thought| thought.prospects).sum::<f32>() / thoughts.len() as f32;
        Some(Thought { best: game.write(&best), prospects, hopeless: false })
    }
}
