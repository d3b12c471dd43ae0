//! How well a side stands, in hundredths of a pawn: material, activity, pawns and the safety of the kings.

use std::ops::AddAssign;

use cozy_chess::{BitBoard, Board, Color, File, Piece, Rank, Square, get_king_moves};

use super::{
    endings::{self, centrality, distance},
    exchange::attacks,
};
use crate::search::cpu::accelerated;

/// What something is worth in the middle game, and in the ending.
#[derive(Clone, Copy, Default)]
struct Worth(i32, i32);

const MATERIAL: [Worth; Piece::NUM] =
    [Worth(80, 105), Worth(330, 320), Worth(345, 335), Worth(470, 560), Worth(1000, 1020), Worth(0, 0)];
/// How far each piece takes a position from the ending. A full set comes to [`MIDDLE_GAME`].
const PHASE: [i32; Piece::NUM] = [0, 1, 1, 2, 4, 0];
const MIDDLE_GAME: i32 = 24;
/// How many squares each piece usually has to go to, and the worth of one more.
const FREEDOM: [(i32, Worth); Piece::NUM] =
    [(0, Worth(0, 0)), (4, Worth(5, 4)), (6, Worth(4, 5)), (7, Worth(2, 4)), (12, Worth(1, 3)), (0, Worth(0, 0))];
/// The danger from each square by the enemy king that a piece attacks.
const MENACE: [i32; Piece::NUM] = [0, 3, 2, 2, 3, 0];
const SAFE_CHECK: [i32; Piece::NUM] = [0, 35, 20, 40, 28, 0];
const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
/// For a passed pawn on each rank.
const PASSED: [Worth; Rank::NUM] =
    [Worth(0, 0), Worth(0, 8), Worth(0, 12), Worth(8, 28), Worth(25, 55), Worth(55, 105), Worth(100, 170), Worth(0, 0)];
/// For the king on each file of its first rank.
const CASTLED: [i32; 8] = [15, 30, 15, -15, -5, -5, 35, 20];
const TEMPO: i32 = 12;

impl Worth {
    fn times(self, count: i32) -> Self {
        Self(self.0 * count, self.1 * count)
    }

    fn when(self, applies: bool) -> Self {
        self.times(applies.into())
    }
}

impl AddAssign for Worth {
    fn add_assign(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1 + other.1);
    }
}

/// For the side to move.
pub fn score(board: &Board) -> i32 {
    accelerated(
        #[inline(always)]
        || weigh(board),
    )
}

#[inline(always)]
fn weigh(board: &Board) -> i32 {
    let mover = board.side_to_move();
    let (mut own, mut other) = (Army::new(board, mover), Army::new(board, !mover));
    own.deploy();
    other.deploy();
    let (own, other) = (own.worth(&other), other.worth(&own));
    let phase = Piece::ALL.into_iter().map(|piece| PHASE[piece as usize] * board.pieces(piece).len() as i32);
    let phase = phase.sum::<i32>().min(MIDDLE_GAME);
    let lead = ((own.0 - other.0) * phase + (own.1 - other.1) * (MIDDLE_GAME - phase)) / MIDDLE_GAME;
    let lead = lead.signum() * endings::corrected(board, if lead > 0 { mover } else { !mover }, lead.abs());
    // A lead fades as the fifty moves run out, so whoever is ahead makes progress.
    (lead + TEMPO) * (200 - i32::from(board.halfmove_clock())) / 200
}

struct Army<'a> {
    board: &'a Board,
    colour: Color,
    pawns: BitBoard,
    enemy_pawns: BitBoard,
    /// The squares that each kind of piece attacks, that any does, and that two do.
    attacks: [BitBoard; Piece::NUM],
    covered: BitBoard,
    covered_twice: BitBoard,
    /// How hard its pieces press on the squares by the enemy king, and how many of them do.
    menace: i32,
    attackers: i32,
    officers: Worth,
}

/// The squares that some pawns attack on each side.
#[inline(always)]
fn pawn_attacks(pawns: BitBoard, colour: Color) -> [BitBoard; 2] {
    let ahead = if colour == Color::White { pawns.0 << 8 } else { pawns.0 >> 8 };
    [(ahead & !File::A.bitboard().0) >> 1, (ahead & !File::H.bitboard().0) << 1].map(BitBoard)
}

impl<'a> Army<'a> {
    #[inline(always)]
    fn new(board: &'a Board, colour: Color) -> Self {
        let (pawns, enemy_pawns) =
            (board.colored_pieces(colour, Piece::Pawn), board.colored_pieces(!colour, Piece::Pawn));
        let ([left, right], king) = (pawn_attacks(pawns, colour), get_king_moves(board.king(colour)));
        let none = BitBoard::EMPTY;
        Self {
            board,
            colour,
            pawns,
            enemy_pawns,
            attacks: [left | right, none, none, none, none, king],
            covered: left | right | king,
            covered_twice: left & right | (left | right) & king,
            menace: 0,
            attackers: 0,
            officers: Worth::default(),
        }
    }

    /// Notes what each officer attacks, and what it is worth where it stands.
    #[inline(always)]
    fn deploy(&mut self) {
        let (board, [left, right]) = (self.board, pawn_attacks(self.enemy_pawns, !self.colour));
        let open = !(self.pawns | board.king(self.colour).bitboard() | left | right);
        // Sliders see through a queen of their own.
        let occupied = board.occupied() ^ board.colored_pieces(self.colour, Piece::Queen);
        let by_the_king = get_king_moves(board.king(!self.colour));
        for piece in OFFICERS {
            for square in board.colored_pieces(self.colour, piece) {
                let reach = attacks(piece, self.colour, square, occupied);
                let (usual, each) = FREEDOM[piece as usize];
                // The first few squares matter most.
                let freedom = (reach & open).len() as i32 - usual;
                self.officers += MATERIAL[piece as usize];
                self.officers += each.times(freedom + freedom.min(0) / 2);
                self.officers += self.placing(piece, square);
                self.menace += MENACE[piece as usize] * (reach & by_the_king).len() as i32;
                self.attackers += i32::from(!reach.is_disjoint(by_the_king));
                self.attacks[piece as usize] |= reach;
                self.covered_twice |= self.covered & reach;
                self.covered |= reach;
            }
        }
    }

    #[inline(always)]
    fn worth(&self, enemy: &Self) -> Worth {
        let mut worth = self.officers;
        worth += Worth(28, 55).when(self.board.colored_pieces(self.colour, Piece::Bishop).len() > 1);
        for pawn in self.pawns {
            worth += self.pawn(pawn, enemy);
        }
        worth += self.king();
        worth += self.threats(enemy);
        worth += self.attack_on_the_king(enemy);
        worth
    }

    #[inline(always)]
    fn threats(&self, enemy: &Self) -> Worth {
        let of = |piece| self.board.colored_pieces(enemy.colour, piece);
        let [pawns, knights, bishops, rooks, ..] = self.attacks;
        let (minors, majors) = (of(Piece::Knight) | of(Piece::Bishop), of(Piece::Rook) | of(Piece::Queen));
        let mut worth = Worth(50, 35).times((pawns & (minors | majors)).len() as i32);
        worth += Worth(35, 22).times(((knights | bishops) & majors | rooks & of(Piece::Queen)).len() as i32);
        worth += Worth(15, 20).times(((knights | bishops) & minors).len() as i32);
        worth += Worth(12, 22).times((self.covered & !enemy.covered & (minors | majors | enemy.pawns)).len() as i32);
        worth
    }

    /// The danger grows with the square of the attackers, the weak squares and the checks that are safe to give.
    #[inline(always)]
    fn attack_on_the_king(&self, enemy: &Self) -> Worth {
        let (board, king) = (self.board, self.board.king(enemy.colour));
        let weak = self.covered & !enemy.covered_twice & enemy.attacks[Piece::King as usize];
        let safe = !board.colors(self.colour) & (!enemy.covered | weak & self.covered_twice);
        let mut danger = self.menace * (self.attackers + 1) + 8 * weak.len() as i32;
        for piece in OFFICERS {
            let checks = attacks(piece, enemy.colour, king, board.occupied()) & self.attacks[piece as usize] & safe;
            danger += if checks.is_empty() { 0 } else { SAFE_CHECK[piece as usize] };
        }
        let danger = if board.colored_pieces(self.colour, Piece::Queen).is_empty() { danger / 2 } else { danger };
        Worth((danger * (danger + 50) / 110).min(600), danger / 5)
    }

    #[inline(always)]
    fn placing(&self, piece: Piece, square: Square) -> Worth {
        let (centre, rank, file) = (centrality(square), self.rank(square), square.file().bitboard());
        match piece {
            Piece::Knight if self.attacks[0].has(square) && (3..6).contains(&rank) => {
                Worth(7 * centre - 5, 6 * centre - 10)
            }
            Piece::Knight => Worth(7 * centre - 25, 6 * centre - 22),
            Piece::Bishop => {
                let its_squares =
                    if BitBoard::DARK_SQUARES.has(square) { BitBoard::DARK_SQUARES } else { BitBoard::LIGHT_SQUARES };
                let in_the_way = (self.pawns & its_squares).len() as i32 - 3;
                Worth(2 * centre - 3 * in_the_way - if rank == 0 { 15 } else { 0 }, 3 * centre - 7 * in_the_way - 8)
            }
            Piece::Rook => {
                let mut worth = Worth(3 * (square.file() as i32).min(7 - square.file() as i32) - 6, 0);
                worth += Worth(12, 8).when(self.pawns.is_disjoint(file));
                worth += Worth(20, 2).when((self.pawns | self.enemy_pawns).is_disjoint(file));
                worth += Worth(12, 18).when(rank == 6);
                worth
            }
            _ => Worth(-2 * rank.min(3), 5 * centre - 15),
        }
    }

    #[inline(always)]
    fn pawn(&self, square: Square, enemy: &Self) -> Worth {
        let (rank, file, sides) = (self.rank(square), square.file().bitboard(), square.file().adjacent());
        let inwards = (square.file() as i32).min(7 - square.file() as i32);
        let mut worth = MATERIAL[Piece::Pawn as usize];
        worth += Worth([0, 0, 3, 9][inwards as usize] * (rank.min(4) - 1) + 2 * inwards - 4, 2 * rank - 4);
        worth += Worth(-10, -12).when(self.pawns.is_disjoint(sides));
        worth += Worth(-8, -20).when(!self.pawns.is_disjoint(file & self.ahead_of(square)));
        let abreast = !self.pawns.is_disjoint(sides & square.rank().bitboard());
        worth += Worth(2 + rank, 2 * rank).when(self.attacks[0].has(square) || abreast);
        if (self.enemy_pawns & (file | sides) | self.pawns & file).is_disjoint(self.ahead_of(square)) {
            let (next, Worth(early, late)) =
                (Square::new(square.file(), self.own_rank(rank + 1)), PASSED[rank as usize]);
            let escort =
                2 * distance(self.board.king(!self.colour), next) - distance(self.board.king(self.colour), next);
            let quarters = if self.board.occupied().has(next) {
                2
            } else if enemy.covered.has(next) {
                3
            } else {
                5
            };
            worth += Worth(early, late * quarters / 4 + 3 * (escort - 3) * (rank - 2).max(0));
        }
        worth
    }

    /// Behind its pawns in the middle game, and in the middle in the ending.
    #[inline(always)]
    fn king(&self) -> Worth {
        let king = self.board.king(self.colour);
        let mut worth = Worth(CASTLED[king.file() as usize] - 22 * self.rank(king).min(4), 11 * centrality(king) - 35);
        for file in (-1..=1).filter_map(|offset| king.try_offset(offset, 0)).map(|square| square.file().bitboard()) {
            let shield = (self.pawns & file & self.ahead_of(king)).into_iter().map(|pawn| distance(pawn, king)).min();
            worth += Worth(shield.map_or(-28, |gap| -9 * (gap.min(4) - 1)), 0);
        }
        worth
    }

    /// From 0 at home to 7.
    fn rank(&self, square: Square) -> i32 {
        square.rank().relative_to(self.colour) as i32
    }

    fn own_rank(&self, rank: i32) -> Rank {
        Rank::index(rank.min(7) as usize).relative_to(self.colour)
    }

    /// The ranks in front of a square.
    fn ahead_of(&self, square: Square) -> BitBoard {
        let ranks = BitBoard(u64::MAX << 8 << (8 * self.rank(square)));
        if self.colour == Color::White { ranks } else { ranks.flip_ranks() }
    }
}
