//! The Game of the Amazons: move like a queen, shoot like a queen, and be the last with room to move.

mod bot;

use crate::{
    rules::{
        About, COMPASS, Cell, Colour, Diagram, Figure, Grid, Labels, Mark, MoveError, Numbering, OptionError, Options,
        Outcome, Panel, Piece, Pieces, Rules, Side, Status, Surface,
    },
    text::phrase::say,
};

const GRID: Grid = Grid::square(10, Surface::Chequered, Labels::Chess);

#[derive(Clone)]
pub struct Amazons {
    pieces: Pieces<Piece>,
    side: Side,
    last: Option<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Cell,
    pub to: Cell,
    pub arrow: Cell,
}

fn amazon(side: Side) -> Piece {
    Piece::Of(side, Figure::Queen)
}

impl Amazons {
    /// Whether a square is empty once the amazon has `left` hers.
    fn is_open(&self, cell: Cell, left: Cell) -> bool {
        cell == left || self.pieces[cell].is_none()
    }

    fn reach(&self, from: Cell, left: Cell) -> impl Iterator<Item = Cell> {
        COMPASS.iter().flat_map(move |&way| GRID.ray(from, way).take_while(move |&cell| self.is_open(cell, left)))
    }

    fn require_clear(&self, is_arrow: bool, [from, to]: [Cell; 2], left: Cell) -> Result<(), MoveError> {
        let Some((direction, distance)) = from.line_to(to) else {
            let (from, to) = (GRID.name(from), GRID.name(to));
            return MoveError::illegal(say!(amazons_not_in_line, is_arrow, start = from, to));
        };
        match GRID.ray(from, direction).take(distance.into()).find(|&cell| !self.is_open(cell, left)) {
            Some(cell) => MoveError::illegal(say!(amazons_blocked, is_arrow, cell = GRID.name(cell))),
            None => Ok(()),
        }
    }
}

impl Rules for Amazons {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: "amazons",
        title: "Amazons",
        summary: || say!(amazons_summary),
        numbering: Numbering::ByPly,
        ..About::TWO_PLAYERS
    };

    fn start(_sides: usize, _options: &Options) -> Result<Self, OptionError> {
        let mut pieces = Pieces::empty(GRID);
        pieces.place("a4 d1 g1 j4", amazon(Side::FIRST));
        pieces.place("a7 d10 g10 j7", amazon(Side::SECOND));
        Ok(Self { pieces, side: Side::FIRST, last: None })
    }

    /// An amazon who can move can always shoot back at the square she left.
    fn status(&self) -> Status {
        if self.pieces.cells_of(amazon(self.side)).any(|from| self.reach(from, from).next().is_some()) {
            Status::Turn(self.side)
        } else {
            Status::Over(Outcome::win(self.side.opponent(), say!(amazons_walled_in)))
        }
    }

    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for from in self.pieces.cells_of(amazon(self.side)) {
            for to in self.reach(from, from) {
                moves.extend(self.reach(to, from).map(|arrow| Move { from, to, arrow }));
            }
        }
        moves
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim_end().trim_end_matches(')').replace(['(', ','], "/");
        let [from, to, arrow] = GRID.read_path(&text, say!(amazons_move_form))?;
        self.pieces.require_own(from, self.side)?;
        self.require_clear(false, [from, to], from)?;
        self.require_clear(true, [to, arrow], from)?;
        Ok(Move { from, to, arrow })
    }

    fn write(&self, mv: &Move) -> String {
        format!("{}{}/{}", GRID.name(mv.from), GRID.name(mv.to), GRID.name(mv.arrow))
    }

    fn play(&mut self, &mv: &Move) {
        self.pieces[mv.to] = self.pieces[mv.from].take();
        self.pieces[mv.arrow] = Some(Piece::Block);
        (self.side, self.last) = (self.side.opponent(), Some(mv));
    }

    fn diagram(&self, _viewer: Side) -> Diagram {
        let marks = self.last.map(|mv| [(mv.from, Mark::From), (mv.to, Mark::Last), (mv.arrow, Mark::Last)]);
        let panels = vec![Panel::new(Colour::White, 'Q', None), Panel::new(Colour::Black, 'q', None)];
        self.pieces.diagram(panels, marks.as_slice().as_flattened())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_recorded_games, played, refusal};

    #[test]
    fn agrees_with_the_referees() {
        assert_counts::<Amazons>("", &[2176]);
        assert_recorded_games("amazons");
    }

    #[test]
    #[ignore = "slow"]
    fn deep_move_counts() {
        assert_counts::<Amazons>("", &[2176, 4_307_152]);
    }

    #[test]
    fn the_arrow_is_written_in_many_ways_and_may_cross_the_square_just_left() {
        for text in ["d1e1/a1", "D1-E1/A1", "d1-e1 (a1)", "d1 e1 a1", "d1 to e1, a1", "d1-e1xa1"] {
            assert_eq!(played("amazons", "").read(text), Ok(crate::rules::Action::Move("d1e1/a1".into())), "{text}");
        }
    }

    #[test]
    fn refusals_name_the_rule() {
        let game = played("amazons", "d1d7/g7");
        assert_eq!(refusal(&game, "g10g5/a5"), "an amazon is blocked at g7");
        assert_eq!(refusal(&game, "a7b7/e7"), "the arrow is blocked at d7");
        assert_eq!(refusal(&game, "a7b7/c9"), "the arrow goes like a chess queen, so not from b7 to c9");
        assert_eq!(refusal(&game, "g7g6/g5"), "you have no piece on g7");
        assert!(refusal(&game, "a7b7").contains("three squares"));
    }
}
