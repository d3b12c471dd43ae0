//! Reads a chess move as people type it, and says which rule forbids it. cozy-chess reads only strict SAN.

use cozy_chess::{
    BitBoard, Board, File, Move, Piece, Rank, Square, get_between_rays, get_bishop_moves, get_king_moves,
    get_knight_moves, get_pawn_attacks, get_pawn_quiets, get_rook_moves, util::display_san_move,
};

use super::legal_moves;
use crate::{
    rules::MoveError,
    text::phrase::{Phrase, say},
};

/// What a typed move says about itself.
#[derive(Clone, Copy)]
struct Pattern {
    /// Unknown only when the starting square is given.
    piece: Option<Piece>,
    file: Option<File>,
    rank: Option<Rank>,
    captures: bool,
    to: Square,
    promotion: Option<Piece>,
}

#[derive(Clone, Copy, PartialEq)]
enum Wing {
    King,
    Queen,
}

pub fn write(board: &Board, mv: Move) -> String {
    display_san_move(board, mv).to_string()
}

pub fn read(board: &Board, text: &str) -> Result<Move, MoveError> {
    // "Ooo" is surprise, not castling.
    if text.ends_with('o') && text.chars().all(|letter| letter.eq_ignore_ascii_case(&'o')) {
        return Err(MoveError::Unreadable);
    }
    if let Some(pattern) = Pattern::numeric(text.trim()) {
        return pattern.find(board);
    }
    let text = compact(text);
    match text.to_ascii_lowercase().replace('0', "o").as_str() {
        "oo" | "castlekingside" | "castlekside" | "castleshort" | "shortcastle" => return castle(board, Wing::King),
        "ooo" | "castlequeenside" | "castleqside" | "castlelong" | "longcastle" => return castle(board, Wing::Queen),
        "castle" => {
            return match [Wing::King, Wing::Queen].map(|wing| castle(board, wing)) {
                [Ok(short), Ok(long)] => choose(board, &[short, long]),
                [short, long] => long.or(short),
            };
        }
        _ => {}
    }
    // A leading b is a file or a bishop. Its case says which to try first, since phones change it unasked.
    let (by_piece, by_file) = (Pattern::parse(&text, true), Pattern::parse(&text, false));
    let by_piece = by_piece.filter(|pattern| !pattern.is_misread_square(board, &text));
    let readings = match text.starts_with('b') {
        true => {
            [by_file.filter(|file| by_piece.is_none() || file.rank.is_some() || file.to.file() <= File::C), by_piece]
        }
        false => [by_piece, by_file.filter(|file| by_piece.is_none() || file.captures || file.rank.is_some())],
    };
    let mut results = readings.into_iter().flatten().map(|pattern| pattern.find(board));
    let first = results.next().unwrap_or(Err(MoveError::Unreadable));
    match (&first, results.next()) {
        (Err(MoveError::Illegal(_)), Some(second @ (Ok(_) | Err(MoveError::Ambiguous(_))))) => second,
        _ => first,
    }
}

/// Brings `12. knight takes e5, check` down to `Nxe5`.
fn compact(text: &str) -> String {
    let unnumbered = text.trim().trim_start_matches(|c: char| c.is_ascii_digit());
    let text = if unnumbered.starts_with('.') { unnumbered.trim_start_matches('.') } else { text };
    let words = text.split([' ', '\t', ',', '-', '=', '/', '(', ')', '+', '#', '!']).map(|word| {
        match word.to_ascii_lowercase().as_str() {
            "to" | "check" | "mate" | "checkmate" | "ep" | "e.p" | "e.p." => "",
            "takes" => "x",
            "castles" => "castle",
            "pawn" => "P",
            "knight" => "N",
            "bishop" => "\u{2657}",
            "rook" => "R",
            "queen" => "Q",
            "king" => "K",
            _ => word.strip_suffix("e.p.").or(word.strip_suffix("e.p")).or(word.strip_suffix("ep")).unwrap_or(word),
        }
    });
    words.collect()
}

fn piece(letter: char) -> Option<Piece> {
    const FIGURINES: [Piece; 6] = [Piece::King, Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn];
    match letter {
        '\u{2654}'..='\u{265f}' => Some(FIGURINES[(letter as usize - 0x2654) % 6]),
        _ => letter.try_into().ok(),
    }
}

/// The name of a kind of piece, or of several of them.
fn noun(piece: Piece, several: bool) -> Phrase {
    say!(chess_piece, letter = char::from(piece), several)
}

fn choose(board: &Board, moves: &[Move]) -> Result<Move, MoveError> {
    match moves {
        &[only] => Ok(only),
        _ => Err(MoveError::Ambiguous(moves.iter().map(|&mv| write(board, mv)).collect())),
    }
}

impl Pattern {
    /// Reads from the end, where the destination is. With `lettered`, the first letter must name the piece.
    fn parse(text: &str, lettered: bool) -> Option<Self> {
        let mut letters = text.chars().map(|letter| letter.to_ascii_lowercase());
        let named = if lettered { Some(piece(letters.next()?)?) } else { None };
        let mut letters = letters.rev().peekable();
        let promotion = letters.next_if_map(|letter| piece(letter).ok_or(letter));
        let to_rank = Rank::try_from(letters.next()?).ok()?;
        let to = Square::new(File::try_from(letters.next()?).ok()?, to_rank);
        let captures = letters.next_if(|&letter| letter == 'x' || letter == ':').is_some();
        let rank = letters.next_if_map(|letter| Rank::try_from(letter).map_err(|_| letter));
        let file = letters.next_if_map(|letter| File::try_from(letter).map_err(|_| letter));
        let piece = match (named, file, rank) {
            (None, None, Some(_)) => return None,
            (None, Some(file), None) if file == to.file() => return None,
            (None, _, None) => Some(Piece::Pawn),
            _ => named,
        };
        let straight_on = (piece == Some(Piece::Pawn) && !captures).then_some(to.file());
        letters.next().is_none().then_some(Self { piece, file: file.or(straight_on), rank, captures, to, promotion })
    }

    /// The ICCF's notation: the file and rank of each square as digits, and a fifth digit for a promotion.
    fn numeric(text: &str) -> Option<Self> {
        const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];
        let index = |digit: u8| digit.checked_sub(b'1').map(usize::from);
        let (&[file, rank, to_file, to_rank], rest) = text.as_bytes().split_first_chunk::<4>()?;
        let square = |file, rank| Some(Square::new(File::try_index(index(file)?)?, Rank::try_index(index(rank)?)?));
        let (from, to) = (square(file, rank)?, square(to_file, to_rank)?);
        let promotion = match *rest {
            [] => None,
            [digit] => Some(*PROMOTIONS.get(index(digit)?)?),
            _ => return None,
        };
        Some(Self { piece: None, file: Some(from.file()), rank: Some(from.rank()), captures: false, to, promotion })
    }

    /// `B1c3` starts from b1, unless two bishops really need the rank to tell them apart.
    fn is_misread_square(&self, board: &Board, text: &str) -> bool {
        let needs_rank = |mv| write(board, mv).chars().nth(1).is_some_and(|second| second.is_ascii_digit());
        text.starts_with(['b', 'B'])
            && self.file.is_none()
            && self.rank.is_some()
            && !self.find(board).is_ok_and(needs_rank)
    }

    fn origin(&self) -> Option<Square> {
        Some(Square::new(self.file?, self.rank?))
    }

    /// The mover's pieces that fit.
    fn movers(&self, board: &Board) -> BitBoard {
        board.colors(board.side_to_move())
            & self.piece.map_or(BitBoard::FULL, |piece| board.pieces(piece))
            & self.file.map_or(BitBoard::FULL, File::bitboard)
            & self.rank.map_or(BitBoard::FULL, Rank::bitboard)
    }

    fn find(&self, board: &Board) -> Result<Move, MoveError> {
        if let Some(wing) = self.castling(board) {
            return castle(board, wing);
        }
        let own = board.colors(board.side_to_move());
        let mut moves = legal_moves(board, self.movers(board), self.to.bitboard() & !own);
        if moves.is_empty() {
            return MoveError::illegal(self.fault(board));
        }
        if self.captures && self.origin().is_none() {
            moves.retain(|&mv| super::captured(board, mv).is_some());
            if moves.is_empty() {
                return MoveError::illegal(say!(chess_nothing_to_capture, to = self.to.to_string()));
            }
        }
        moves.retain(|mv| self.promotion.is_none() || mv.promotion == self.promotion);
        if moves.is_empty() {
            return MoveError::illegal(say!(chess_bad_promotion));
        }
        choose(board, &moves)
    }

    /// Castling in squares: the king onto its own rook, or two or more files to where it will stand.
    fn castling(&self, board: &Board) -> Option<Wing> {
        let (side, king) = (board.side_to_move(), self.origin()?);
        let on_home_rank = [king, self.to].iter().all(|square| square.rank() == Rank::First.relative_to(side));
        if !on_home_rank || !self.movers(board).has(board.king(side)) || self.promotion.is_some() {
            return None;
        }
        let wing = if self.to > king { Wing::King } else { Wing::Queen };
        let leaps = !get_king_moves(king).has(self.to) && self.to != king && self.to.file() == wing.files().0;
        (leaps || wing.rook(board) == Some(self.to)).then_some(wing)
    }

    /// Why no piece that fits can go there.
    fn fault(&self, board: &Board) -> Phrase {
        let (to, movers) = (self.to.to_string(), self.movers(board));
        let Some(kind) = movers.next_square().and_then(|square| board.piece_on(square)) else {
            let (file, rank) = (self.file.map(char::from), self.rank.map(char::from));
            return say!(chess_no_such_piece, piece = self.piece.map(|piece| noun(piece, false)), file, rank);
        };
        if let Some(own) = board.piece_on(self.to).filter(|_| board.colors(board.side_to_move()).has(self.to)) {
            return say!(chess_own_piece, piece = noun(own, false), to);
        }
        let reaches = |blockers| movers.into_iter().any(|from| reach(board, kind, from, blockers).has(self.to));
        let diagonal = |from| kind == Piece::Pawn && get_pawn_attacks(from, board.side_to_move()).has(self.to);
        if reaches(board.occupied()) {
            if kind == Piece::King { say!(chess_into_check, to) } else { say!(chess_leaves_check) }
        } else if movers.into_iter().any(diagonal) {
            say!(chess_pawn_diagonal, to)
        } else if reaches(BitBoard::EMPTY) {
            say!(chess_way_blocked, piece = noun(kind, false), to)
        } else if let (1, Some(from)) = (movers.len(), movers.next_square()) {
            say!(chess_cannot_move, piece = noun(kind, false), start = from.to_string(), to)
        } else {
            say!(chess_none_can_reach, pieces = noun(kind, true), to)
        }
    }
}

/// Where a piece could go if check did not matter.
fn reach(board: &Board, piece: Piece, from: Square, blockers: BitBoard) -> BitBoard {
    let side = board.side_to_move();
    match piece {
        Piece::Pawn => {
            let passed = super::passed_square(board).map_or(BitBoard::EMPTY, Square::bitboard);
            get_pawn_quiets(from, side, blockers) | get_pawn_attacks(from, side) & (blockers | passed)
        }
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, blockers),
        Piece::Rook => get_rook_moves(from, blockers),
        Piece::Queen => get_bishop_moves(from, blockers) | get_rook_moves(from, blockers),
        Piece::King => get_king_moves(from),
    }
}

impl Wing {
    /// Where the king and the rook end up.
    fn files(self) -> (File, File) {
        if self == Self::King { (File::G, File::F) } else { (File::C, File::D) }
    }

    /// The rook that may still castle on this wing.
    fn rook(self, board: &Board) -> Option<Square> {
        let side = board.side_to_move();
        let rights = board.castle_rights(side);
        let file = if self == Self::King { rights.short } else { rights.long };
        Some(Square::new(file?, Rank::First.relative_to(side)))
    }
}

/// Where the king and the rook end up, if `mv` castles. cozy-chess writes that as the king taking its own rook.
pub fn castled_squares(board: &Board, mv: Move) -> Option<[Square; 2]> {
    let (king, rook) = if mv.to > mv.from { Wing::King } else { Wing::Queen }.files();
    board.colors(board.side_to_move()).has(mv.to).then(|| [king, rook].map(|file| Square::new(file, mv.to.rank())))
}

fn castle(board: &Board, wing: Wing) -> Result<Move, MoveError> {
    let Some(rook) = wing.rook(board) else {
        return MoveError::illegal(say!(chess_castling_lost));
    };
    let king = board.king(board.side_to_move());
    let mv = Move { from: king, to: rook, promotion: None };
    let paths = [king, rook].into_iter().zip(castled_squares(board, mv).into_iter().flatten());
    let crossed = paths.fold(BitBoard::EMPTY, |all, (from, to)| all | get_between_rays(from, to) | to.bitboard());
    if board.is_legal(mv) {
        Ok(mv)
    } else if let Some(square) = (crossed & board.occupied() & !king.bitboard() & !rook.bitboard()).next_square() {
        MoveError::illegal(say!(chess_castling_blocked, square = square.to_string()))
    } else if !board.checkers().is_empty() {
        MoveError::illegal(say!(chess_castling_in_check))
    } else {
        MoveError::illegal(say!(chess_castling_through_check))
    }
}
