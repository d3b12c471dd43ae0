//! Lines of Action: gather all your pieces into one group.

use super::family::{counted_panels, piece_count};
use crate::{
    rules::{
        About, COMPASS, Cell, Colour, Diagram, Direction, Grid, Labels, Mark, MoveError, OptionError, Options, Outcome,
        Pieces, Repetitions, Rules, Side, Status, Surface,
    },
    search::{alphabeta::Judged, lead},
    text::phrase::say,
};

const GRID: Grid = Grid::square(8, Surface::Chequered, Labels::Chess);

#[derive(Clone)]
pub struct LinesOfAction {
    pieces: Pieces,
    side: Side,
    marks: Vec<(Cell, Mark)>,
    repetitions: Repetitions<(u128, Side)>,
    winner: Option<Side>,
}

impl LinesOfAction {
    /// How far a piece moves along a line.
    fn pieces_in_line(&self, from: Cell, direction: Direction) -> usize {
        GRID.line(from, direction).filter(|&cell| self.pieces[cell].is_some()).count()
    }

    fn enemy_within(&self, from: Cell, direction: Direction, distance: usize) -> Option<Cell> {
        GRID.ray(from, direction).take(distance - 1).find(|&cell| self.pieces[cell] == Some(self.side.opponent()))
    }

    fn legal(&self) -> impl Iterator<Item = [Cell; 2]> {
        let along = move |from, direction| {
            let distance = self.pieces_in_line(from, direction);
            let to = GRID.ray(from, direction).nth(distance - 1)?;
            let is_open = self.pieces[to] != Some(self.side) && self.enemy_within(from, direction, distance).is_none();
            is_open.then_some([from, to])
        };
        self.pieces.cells_of(self.side).flat_map(move |from| COMPASS.iter().filter_map(move |&way| along(from, way)))
    }

    fn is_connected(&self, side: Side) -> bool {
        self.pieces.cells_of(side).next().is_some_and(|first| self.pieces.group(first).len() == self.pieces.count(side))
    }

    fn end_turn(&mut self, captured: bool) {
        self.side = self.side.opponent();
        self.repetitions.record((identity(&self.pieces), self.side), captured);
    }
}

impl Rules for LinesOfAction {
    type Move = [Cell; 2];

    const ABOUT: &'static About = &About {
        name: "loa",
        aliases: &["linesofaction"],
        title: "Lines of Action",
        summary: || say!(loa_summary),
        ..About::TWO_PLAYERS
    };

    fn start(_sides: usize, _options: &Options) -> Result<Self, OptionError> {
        let mut pieces = Pieces::empty(GRID);
        pieces.place("b1 c1 d1 e1 f1 g1 b8 c8 d8 e8 f8 g8", Side::FIRST);
        pieces.place("a2 a3 a4 a5 a6 a7 h2 h3 h4 h5 h6 h7", Side::SECOND);
        let repetitions = Repetitions::new((identity(&pieces), Side::FIRST));
        Ok(Self { pieces, side: Side::FIRST, marks: Vec::new(), repetitions, winner: None })
    }

    fn status(&self) -> Status {
        match self.winner {
            Some(side) => Status::Over(Outcome::win(side, say!(loa_connected))),
            None if self.repetitions.is_third() => Status::Over(Outcome::draw(say!(third_repetition))),
            None if self.legal().next().is_none() => Status::Stuck(self.side),
            None => Status::Turn(self.side),
        }
    }

    fn moves(&self) -> Vec<[Cell; 2]> {
        self.legal().collect()
    }

    fn read(&self, text: &str) -> Result<[Cell; 2], MoveError> {
        let [from, to] = GRID.read_path(text, say!(loa_move_form))?;
        self.pieces.require_own(from, self.side)?;
        let Some((direction, distance)) = from.line_to(to) else {
            return MoveError::illegal(say!(loa_not_in_line));
        };
        let due = self.pieces_in_line(from, direction);
        if usize::from(distance) != due {
            return MoveError::illegal(say!(loa_wrong_distance, due, distance));
        } else if let Some(enemy) = self.enemy_within(from, direction, due) {
            return MoveError::illegal(say!(loa_enemy_between, cell = GRID.name(enemy)));
        }
        self.pieces.require_not_own(to, self.side).map(|()| [from, to])
    }

    fn write(&self, &[from, to]: &[Cell; 2]) -> String {
        GRID.name(from) + &GRID.name(to)
    }

    fn play(&mut self, &[from, to]: &[Cell; 2]) {
        let captures = self.pieces[to].is_some();
        self.marks = self.pieces.shift(from, to);
        // The mover comes first, and so wins if a capture connects both sides.
        self.winner = [self.side, self.side.opponent()].into_iter().find(|&side| self.is_connected(side));
        if let Some(side) = self.winner {
            self.marks.extend(Mark::Winning.on(self.pieces.cells_of(side)));
        }
        self.end_turn(captures);
    }

    fn skip(&mut self) {
        self.end_turn(false);
    }

    fn diagram(&self, _viewer: Side) -> Diagram {
        let panels = counted_panels(&self.pieces, [(Colour::Black, 'x'), (Colour::White, 'o')], piece_count);
        self.pieces.diagram(panels, &self.marks)
    }
}

/// Two bits for each square.
fn identity(pieces: &Pieces) -> u128 {
    pieces.iter().map(|(cell, side)| 1 << (2 * GRID.index(cell) + side.0)).sum()
}

impl Judged for LinesOfAction {
    const COST: u64 = 25;
    const BEAM: usize = 10;

    /// Pieces belong near their own centre of mass, and off the edge.
    fn score(&self, side: Side) -> i32 {
        lead(side, |side| {
            let cells: Vec<_> = self.pieces.cells_of(side).collect();
            let count = cells.len().max(1) as i32;
            let sum = |part: fn(&Cell) -> u8| cells.iter().map(|cell| i32::from(part(cell))).sum::<i32>();
            let (cols, rows) = (sum(|cell| cell.col), sum(|cell| cell.row));
            let stray = |cell: &Cell| {
                (i32::from(cell.col) * count - cols).abs().max((i32::from(cell.row) * count - rows).abs())
            };
            // However well packed, all but one piece lie a step from the centre, and any beyond nine lie two.
            let spread = 60 * cells.iter().map(stray).sum::<i32>() / count - 60 * (count - 1 + (count - 9).max(0));
            100 * cells.iter().map(|&cell| GRID.depth(cell).min(2)).sum::<i32>() / count - spread
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_ends, assert_recorded_games, played, refusal};

    #[test]
    fn agrees_with_the_referees() {
        assert_counts::<LinesOfAction>("", &[36, 1244, 44952]);
        assert_recorded_games("loa");
    }

    fn position(black: &str, white: &str) -> LinesOfAction {
        let mut game = LinesOfAction::start(2, &Options::default()).unwrap();
        game.pieces = Pieces::empty(GRID);
        game.pieces.place(black, Side::FIRST);
        game.pieces.place(white, Side::SECOND);
        game
    }

    #[test]
    fn a_capture_that_connects_the_enemy_loses_unless_it_connects_both() {
        for (black, winner) in [("a1 d2", 0), ("a1 h5", 1)] {
            let mut game = position(black, "c1 h8");
            game.play(&game.read("a1xc1").unwrap());
            assert_ends(&game.status(), &[winner], "all pieces connected");
        }
    }

    #[test]
    fn a_side_that_is_hemmed_in_is_skipped() {
        let mut game = position("a1 h1", "a2 b1 b2 g1 g2 h2");
        assert_eq!(game.status(), Status::Stuck(Side::FIRST));
        game.skip();
        assert_eq!(game.status(), Status::Turn(Side::SECOND));
    }

    #[test]
    fn the_third_repetition_draws() {
        let game = played("loa", &"b1b3, a2c2, b3b1, c2a2,".repeat(2));
        assert_ends(&game.status(), &[], "the same position three times");
    }

    #[test]
    fn refusals_name_the_rule() {
        let game = played("loa", "b1b3, a2c2");
        assert!(refusal(&game, "d1d4").ends_with("which is 2 here, not 3"));
        assert_eq!(refusal(&game, "c1c4"), "you cannot jump the enemy piece on c2");
        assert!(refusal(&game, "d1e3").contains("a row, a column or a diagonal"));
    }
}
