//! What can be done about a string that is short of liberties.

use crate::{games::go::playout::Playout, rules::Side};

/// Enough to follow a ladder across the largest board, and a few of its branches.
const LADDER_MOVES: usize = 80;

/// The liberties of the string on a point, if there are just two.
pub fn two_liberties(board: &Playout, stone: usize) -> Option<[usize; 2]> {
    let mut liberties = board.string(stone).flat_map(|stone| board.beside(stone)).filter(|&near| board.is_empty(near));
    let first = liberties.next()?;
    let second = liberties.find(|&liberty| liberty != first)?;
    liberties.all(|liberty| liberty == first || liberty == second).then_some([first, second])
}

/// A capture that would give a liberty to the string on a point.
pub fn counter_capture(board: &Playout, side: Side, stone: usize) -> Option<usize> {
    let enemies = board.string(stone).flat_map(|stone| board.beside(stone));
    let enemies = enemies.filter(|&near| board.side_at(near) == Some(side.opponent()));
    enemies.filter_map(|enemy| board.last_liberty(enemy)).find(|&point| board.is_sensible(side, point, 0))
}

/// Where `side` can start a ladder that takes the string on a point.
pub fn ladder(board: &Playout, side: Side, prey: usize) -> Option<usize> {
    chase(board, side, prey, &mut (0..LADDER_MOVES))
}

/// Whether a string in atari gets away by extending.
pub fn escapes(board: &Playout, side: Side, stone: usize) -> bool {
    runs_free(board, side, stone, &mut (0..LADDER_MOVES))
}

fn chase(board: &Playout, side: Side, prey: usize, moves: &mut impl Iterator) -> Option<usize> {
    two_liberties(board, prey)?.into_iter().find(|&point| {
        board.is_sensible(side, point, 0) && moves.next().is_some() && {
            let board = board.after(side, point);
            counter_capture(&board, side.opponent(), prey).is_none() && !runs_free(&board, side.opponent(), prey, moves)
        }
    })
}

fn runs_free(board: &Playout, side: Side, stone: usize, moves: &mut impl Iterator) -> bool {
    board.last_liberty(stone).is_none_or(|liberty| {
        board.is_sensible(side, liberty, 0)
            && chase(&board.after(side, liberty), side.opponent(), stone, moves).is_none()
    })
}
