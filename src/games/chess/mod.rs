//! Chess and Chess960. cozy-chess generates the moves; the draws, the notation and the diagram are here.

mod bot;
#[cfg(test)]
mod bot_tests;
mod engine;
mod fen;
mod moves;
mod notation;
#[cfg(test)]
mod tests;
mod touches;

use cozy_chess::{BitBoard, Board, Color, Move, Piece as Man, Square, get_pawn_attacks};
use rand::{Rng, RngExt};

use self::{
    fen::SHUFFLES,
    moves::{FIGURES, captured, legal_moves, passed_square},
    touches::cell,
};
use super::family::chessmen::{
    algebraic::{self, Algebraic},
    languages,
};
use crate::{
    rules::{
        About, Colour, Diagram, Format, Grid, Labels, Mark, MoveError, OptionError, OptionSpec, Options, Outcome,
        Panel, Piece, RecordedStart, Repetitions, Rules, Side, Status, Surface, Touch, Values,
    },
    text::phrase::{Phrase, say},
};

const GRID: Grid = Grid::square(8, Surface::Chequered, Labels::Chess);
const FIFTY_MOVES: u8 = 100;

#[derive(Clone)]
pub struct Chess {
    board: Board,
    /// The number of the starting position, in Chess960.
    shuffle: Option<u32>,
    /// In a game from a set-up position, the plies that led to it.
    set_up_after: Option<usize>,
    repetitions: Repetitions<(u64, Option<Square>)>,
    last: Option<LastMove>,
}

#[derive(Clone, Copy)]
struct LastMove {
    from: Square,
    to: Square,
    castled_rook: Option<Square>,
    captured: Option<Square>,
}

impl Chess {
    fn from_board(board: Board, shuffle: Option<u32>) -> Self {
        Self { repetitions: Repetitions::new(identity(&board)), board, shuffle, set_up_after: None, last: None }
    }

    fn in_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }
}

fn side_of(colour: Color) -> Side {
    Side::second_if(colour == Color::Black)
}

impl Rules for Chess {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: "chess",
        title: "Chess",
        summary: || say!(chess_summary),
        options: &[
            OptionSpec {
                name: "960",
                values: Values::Custom { expects: || say!(chess_shuffles_allowed), resolve: shuffle },
                default: "off",
            },
            OptionSpec {
                name: "fen",
                values: Values::Cased { expects: || say!(chess_fens_allowed), resolve: fen::resolve },
                default: "",
            },
        ],
        ..About::TWO_PLAYERS
    };

    fn start(_sides: usize, options: &Options) -> Result<Self, OptionError> {
        let shuffle = options.text("960").parse().ok().filter(|&number| number < SHUFFLES);
        match (fen::read(options.text("fen")), shuffle) {
            (Some(_), Some(_)) => Err(OptionError::Unplayable(say!(chess_fen_or_shuffle))),
            (Some(board), None) => Ok(Self { set_up_after: Some(fen::plies(&board)), ..Self::from_board(board, None) }),
            (None, _) => Ok(Self::from_board(shuffle.map_or_else(Board::startpos, Board::chess960_startpos), shuffle)),
        }
    }

    fn is_fair_start(&self) -> bool {
        self.set_up_after.is_none()
    }

    fn plies_before_start(&self) -> usize {
        self.set_up_after.unwrap_or(0)
    }

    fn status(&self) -> Status {
        let side = side_of(self.board.side_to_move());
        Status::Over(if !self.board.generate_moves(|_| true) {
            if self.in_check() {
                Outcome::win(side.opponent(), say!(chess_checkmate, family = "chess"))
            } else {
                Outcome::draw(say!(chess_stalemate))
            }
        } else if !self.can_win(Side::FIRST) && !self.can_win(Side::SECOND) {
            Outcome::draw(say!(chess_dead_position))
        } else if self.repetitions.is_third() {
            Outcome::draw(say!(third_repetition))
        } else if self.board.halfmove_clock() >= FIFTY_MOVES {
            Outcome::draw(say!(chess_fifty_moves))
        } else {
            return Status::Turn(side);
        })
    }

    fn moves(&self) -> Vec<Move> {
        legal_moves(&self.board, BitBoard::FULL, BitBoard::FULL)
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        algebraic::read(&self.board, text)
    }

    fn other_readings(&self, text: &str) -> Option<Vec<String>> {
        languages::readings(&self.board, text)
    }

    fn described(&self, text: &str, before: &[String], after: &[String]) -> Option<Vec<String>> {
        languages::described(&self.board, text, before, after)
    }

    fn write(&self, mv: &Move) -> String {
        self.board.notation(*mv)
    }

    /// Only in Chess960 does a king castle onto its rook.
    fn coordinates(&self, &mv: &Move) -> String {
        let castled = notation::castled_squares(&self.board, mv).filter(|_| self.shuffle.is_none());
        Move { to: castled.map_or(mv.to, |[king, _]| king), ..mv }.to_string()
    }

    fn touches(&self, &mv: &Move) -> Vec<Vec<Touch>> {
        touches::touches(&self.board, mv)
    }

    fn play(&mut self, &mv: &Move) {
        let castled = notation::castled_squares(&self.board, mv);
        self.last = Some(LastMove {
            from: mv.from,
            to: castled.map_or(mv.to, |[king, _]| king),
            castled_rook: castled.map(|[_, rook]| rook),
            captured: captured(&self.board, mv),
        });
        self.board.play_unchecked(mv);
        self.repetitions.record(identity(&self.board), self.board.halfmove_clock() == 0);
    }

    /// Whether the material allows a mate, with the enemy's help (FIDE 6.9). A lone knight, or bishops on one colour,
    /// need an enemy man that hems in its own king and cannot parry the check.
    fn can_win(&self, side: Side) -> bool {
        let board = &self.board;
        let men = board.occupied() & !board.pieces(Man::King);
        let own = men & board.colors(Color::index(side.0));
        let lone_knight = own.len() == 1 && own.is_subset(board.pieces(Man::Knight));
        let useless_knight = lone_knight && (men ^ own).is_subset(board.pieces(Man::Queen));
        let useless_bishops = [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES].into_iter().any(|squares| {
            let bishops = board.pieces(Man::Bishop) & squares;
            own.is_subset(bishops) && men.is_subset(bishops | board.pieces(Man::Rook) | board.pieces(Man::Queen))
        });
        !(own.is_empty() || useless_knight || useless_bishops)
    }

    fn format(&self) -> Format {
        let mut tags = Vec::from_iter(self.shuffle.map(|_| ("Variant", "Chess960".into())));
        if self.shuffle.is_some() || self.set_up_after.is_some() {
            tags.extend([("SetUp", "1".into()), ("FEN", self.board.to_string())]);
        }
        Format::Pgn(tags)
    }

    fn options_for(start: &RecordedStart) -> Result<Vec<String>, Phrase> {
        let (title, fen) = (Self::ABOUT.title, start.tag("FEN"));
        let variant = start.tag("Variant").unwrap_or_default().to_lowercase();
        if variant.contains("960") || variant.starts_with("fischer") {
            let number = fen.and_then(fen::shuffle_number).ok_or_else(|| say!(import_other_start, title))?;
            return Ok(vec![format!("-960={number}")]);
        }
        if !["", "standard", "normal", "chess", "from position"].contains(&variant.as_str()) {
            return Err(say!(import_other_game, title));
        }
        let fen = fen.map(|fen| fen.split_whitespace().collect::<Vec<_>>().join("_"));
        let set_up = fen.filter(|fen| fen::read(fen) != Some(Board::startpos()));
        Ok(set_up.map(|fen| format!("-fen={fen}")).into_iter().collect())
    }

    fn fen(&self) -> Option<String> {
        // In Chess960 a right to castle is named by its rook's file.
        Some(if self.shuffle.is_some() { format!("{:#}", self.board) } else { self.board.to_string() })
    }

    fn prompt(&self) -> Option<Phrase> {
        self.in_check().then(|| say!(chess_in_check, family = "chess"))
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        let mut diagram =
            Diagram::new(GRID, vec![Panel::new(Colour::White, 'K', None), Panel::new(Colour::Black, 'k', None)]);
        diagram.turned = viewer == Side::SECOND;
        let piece = |square| {
            Some(Piece::Of(side_of(self.board.color_on(square)?), FIGURES[self.board.piece_on(square)? as usize]))
        };
        diagram.pieces = Square::ALL.into_iter().filter_map(|square| Some((cell(square), piece(square)?))).collect();
        if let Some(last) = self.last {
            let marks = [
                (Some(last.from).filter(|&from| !self.board.occupied().has(from)), Mark::From),
                (Some(last.to), Mark::Last),
                (last.castled_rook, Mark::Last),
                (last.captured, Mark::Captured),
                (self.in_check().then(|| self.board.king(self.board.side_to_move())), Mark::Threatened),
            ];
            diagram.marks = marks.into_iter().filter_map(|(square, mark)| Some((cell(square?), mark))).collect();
        }
        diagram.notes.extend(self.shuffle.map(|number| say!(chess_shuffle, number)));
        diagram
    }
}

fn shuffle(typed: &str, rng: &mut dyn Rng) -> Option<String> {
    match typed {
        "off" => Some(typed.into()),
        "" | "random" => Some(rng.random_range(0..SHUFFLES).to_string()),
        _ => typed.parse::<u32>().ok().filter(|&number| number < SHUFFLES).map(|number| number.to_string()),
    }
}

/// What makes two positions the same. A passed square counts only if a pawn can really capture there.
fn identity(board: &Board) -> (u64, Option<Square>) {
    let takers = |square| get_pawn_attacks(square, !board.side_to_move()) & board.pieces(Man::Pawn);
    let open = passed_square(board).filter(|&square| !legal_moves(board, takers(square), square.bitboard()).is_empty());
    (board.hash_without_ep(), open)
}
