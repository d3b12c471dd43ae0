//! A set-up position. An option is one word, so underscores part the fields of its FEN.

use cozy_chess::{Board, CastleRights, Color, File, get_king_moves};

/// The starting positions of Chess960.
pub const SHUFFLES: u32 = 960;
/// What stands for the fields that are left out: no castling, no passed square, and the first move.
const LATER_FIELDS: [&str; 4] = ["-", "-", "0", "1"];

/// The form to store, with all six fields.
pub fn resolve(typed: &str) -> Option<String> {
    read(typed).map(|board| board.to_string().replace(' ', "_"))
}

pub fn read(text: &str) -> Option<Board> {
    let mut fields: Vec<_> = text.split(['_', ' ']).collect();
    fields.extend(LATER_FIELDS.get(fields.len().checked_sub(2)?..)?);
    let board = Board::from_fen(&fields.join(" "), false).ok()?;
    // cozy-chess lets these three faults through.
    let lacks_ranks = fields[0].split('/').count() != 8;
    let kings_touch = get_king_moves(board.king(Color::White)).has(board.king(Color::Black));
    let castles_from_afar =
        |side| *board.castle_rights(side) != CastleRights::EMPTY && board.king(side).file() != File::E;
    (!lacks_ranks && !kings_touch && !Color::ALL.into_iter().any(castles_from_afar)).then_some(board)
}

/// How many plies its move number and side to move imply.
pub fn plies(board: &Board) -> usize {
    2 * (usize::from(board.fullmove_number()) - 1) + board.side_to_move() as usize
}

/// The number of the Chess960 start that a FEN shows, however it names the rights to castle.
pub fn shuffle_number(text: &str) -> Option<u32> {
    let [men, "w", castling, ..] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let is_shown = |&number: &u32| Board::chess960_startpos(number).to_string().split(' ').next() == Some(men);
    (0..SHUFFLES).find(is_shown).filter(|_| castling.len() == 4)
}
