//! Breakthrough: a race of pawns to the far row.

use super::family::{counted_panels, piece_count};
use crate::{
    rules::{
        About, Cell, Colour, Diagram, Grid, Labels, Mark, MoveError, OptionError, Options, Outcome, Pieces, Rules,
        Side, Status, Surface,
    },
    search::{alphabeta::Judged, lead},
    text::phrase::{Phrase, say},
};

const GRID: Grid = Grid::square(8, Surface::Chequered, Labels::Chess);
/// For each side: which way is forward, and the row that wins.
const FORWARD: [i8; 2] = [-1, 1];
pub const GOAL_ROW: [u8; 2] = [0, GRID.height - 1];

#[derive(Clone)]
pub struct Breakthrough {
    pieces: Pieces,
    side: Side,
    marks: Vec<(Cell, Mark)>,
    /// How the last mover won, if they did.
    won_by: Option<Phrase>,
}

impl Breakthrough {
    fn ahead(&self, from: Cell) -> impl Iterator<Item = Cell> {
        (-1..=1).filter_map(move |across| GRID.step(from, (across, FORWARD[self.side])))
    }

    fn can_enter(&self, [from, to]: [Cell; 2]) -> bool {
        self.pieces[to].is_none_or(|owner| owner != self.side && from.col != to.col)
    }
}

impl Rules for Breakthrough {
    type Move = [Cell; 2];

    const ABOUT: &'static About = &About {
        name: "breakthrough",
        title: "Breakthrough",
        summary: || say!(breakthrough_summary),
        ..About::TWO_PLAYERS
    };

    fn start(_sides: usize, _options: &Options) -> Result<Self, OptionError> {
        let mut pieces = Pieces::empty(GRID);
        for cell in GRID.cells() {
            pieces[cell] = Side::all(2).find(|&side| cell.row.abs_diff(GOAL_ROW[side.opponent()]) < 2);
        }
        Ok(Self { pieces, side: Side::FIRST, marks: Vec::new(), won_by: None })
    }

    /// Nobody is ever stuck: a side's foremost piece can always move diagonally.
    fn status(&self) -> Status {
        self.won_by
            .clone()
            .map_or(Status::Turn(self.side), |reason| Status::Over(Outcome::win(self.side.opponent(), reason)))
    }

    fn moves(&self) -> Vec<[Cell; 2]> {
        let steps = self.pieces.cells_of(self.side).flat_map(|from| self.ahead(from).map(move |to| [from, to]));
        steps.filter(|&step| self.can_enter(step)).collect()
    }

    fn read(&self, text: &str) -> Result<[Cell; 2], MoveError> {
        let [from, to] = GRID.read_path(text, say!(breakthrough_move_form))?;
        self.pieces.require_own(from, self.side)?;
        if !self.ahead(from).any(|cell| cell == to) {
            return MoveError::illegal(say!(breakthrough_only_forward));
        }
        self.pieces.require_not_own(to, self.side)?;
        if !self.can_enter([from, to]) {
            return MoveError::illegal(say!(breakthrough_straight_ahead, cell = GRID.name(to)));
        }
        Ok([from, to])
    }

    fn write(&self, squares: &[Cell; 2]) -> String {
        squares.map(|cell| GRID.name(cell)).concat()
    }

    fn play(&mut self, &[from, to]: &[Cell; 2]) {
        self.marks = self.pieces.shift(from, to);
        if to.row == GOAL_ROW[self.side] {
            self.won_by = Some(say!(breakthrough_through));
            self.marks.push((to, Mark::Winning));
        } else if self.pieces.count(self.side.opponent()) == 0 {
            self.won_by = Some(say!(all_captured));
        }
        self.side = self.side.opponent();
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        let panels = counted_panels(&self.pieces, [(Colour::White, 'o'), (Colour::Black, 'x')], piece_count);
        Diagram { turned: viewer == Side::SECOND, ..self.pieces.diagram(panels, &self.marks) }
    }
}

impl Judged for Breakthrough {
    const COST: u64 = 6;
    const BEAM: usize = 12;

    /// The home row is the last defence, and a piece about to reach the other has won.
    fn score(&self, side: Side) -> i32 {
        let (board, status) = (&self.pieces, self.status());
        lead(side, |side| {
            let piece = |cell: Cell| match [7 - cell.row, cell.row][side] {
                6 if status == Status::Turn(side) => 3000,
                advance => 100 + [30, 0, 4, 9, 16, 30, 45, 0][usize::from(advance)] + 2 * GRID.depth(cell),
            };
            board.cells_of(side).map(piece).sum()
        })
    }

    fn captures(&self) -> Vec<[Cell; 2]> {
        self.moves().into_iter().filter(|&[_, to]| self.pieces[to].is_some()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_ends, assert_recorded_games, played, refusal};

    #[test]
    fn agrees_with_the_referees() {
        assert_counts::<Breakthrough>("", &[22, 484, 11132, 256_036]);
        assert_recorded_games("breakthrough");
    }

    #[test]
    fn refusals_name_the_rule() {
        let game = played("breakthrough", "e2e3, e7e6, e3e4, e6e5");
        assert_eq!(refusal(&game, "e4e5"), "e5 is straight ahead, and captures are diagonal");
        assert_eq!(refusal(&game, "a1b2"), "your own piece is on b2");
        assert_eq!(refusal(&game, "e5e4"), "you have no piece on e5");
        assert!(refusal(&game, "e4e3").contains("one square forward"));
    }

    #[test]
    fn taking_the_last_piece_wins() {
        let mut game = Breakthrough { pieces: Pieces::empty(GRID), side: Side::FIRST, marks: Vec::new(), won_by: None };
        game.pieces.place("a4", Side::FIRST);
        game.pieces.place("b5", Side::SECOND);
        game.play(&game.read("a4xb5").unwrap());
        assert_ends(&game.status(), &[0], "every enemy piece is captured");
    }
}
