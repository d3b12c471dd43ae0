//! The rules of the Ataxx family on any grid, for any number of sides. A game supplies only its opening position.

use std::marker::PhantomData;

use super::spread::{self, Leap, QUIET_LIMIT};
use crate::{
    rules::{
        About, Cell, Colour, Diagram, Mark, MoveError, OptionError, Options, Outcome, Panel, Piece, Pieces, Rules,
        Side, Status, Touch,
    },
    search::alphabeta::Judged,
    text::phrase::say,
};

pub trait Setup: Clone + Send + Sync + 'static {
    const ABOUT: &'static About;

    fn board(sides: usize, options: &Options) -> Pieces<Piece>;
}

#[derive(Clone)]
pub struct Colonies<S> {
    board: Pieces<Piece>,
    /// For each side, whether it has left the game. Its pieces stay, and can be taken.
    left: Vec<bool>,
    turn: Side,
    /// Plies since the last step.
    quiet: u8,
    marks: Vec<(Cell, Mark)>,
    setup: PhantomData<S>,
}

impl<S: Setup> Rules for Colonies<S> {
    type Move = Leap;

    const ABOUT: &'static About = S::ABOUT;

    fn start(sides: usize, options: &Options) -> Result<Self, OptionError> {
        let (board, left) = (S::board(sides, options), vec![false; sides]);
        let start = Self { board, left, turn: Side::FIRST, quiet: 0, marks: Vec::new(), setup: PhantomData };
        if !start.sides().all(|side| start.can_move(side)) {
            return Err(OptionError::Unplayable(say!(spread_unplayable)));
        }
        Ok(start)
    }

    fn status(&self) -> Status {
        let playing: Vec<_> = self.sides().filter(|&side| !self.is_out(side)).collect();
        let can_move = self.can_move(self.turn);
        if playing.len() < 2 || !can_move && !playing.iter().any(|&side| self.can_move(side)) {
            let counts: Vec<_> = self.sides().map(|side| (!self.left[side]).then(|| self.count(side))).collect();
            let tally = spread::tally(&counts.iter().flatten().copied().collect::<Vec<_>>());
            Status::Over(Outcome::by_score(&counts, tally))
        } else if self.quiet >= QUIET_LIMIT {
            let survived: Vec<_> = self.sides().map(|side| playing.contains(&side)).collect();
            Status::Over(Outcome::by_score(&survived, spread::stalled()))
        } else if can_move {
            Status::Turn(self.turn)
        } else {
            Status::Stuck(self.turn)
        }
    }

    fn moves(&self) -> Vec<Leap> {
        self.main_moves().into_iter().chain(self.reach(self.turn, 2)).collect()
    }

    fn main_moves(&self) -> Vec<Leap> {
        let beside_own = |&to: &Cell| self.board.grid.neighbours(to).any(|near| self.owner(near) == Some(self.turn));
        self.board.vacant().filter(beside_own).map(|to| Leap { from: to, to }).collect()
    }

    fn read(&self, text: &str) -> Result<Leap, MoveError> {
        Leap::read(&self.board, self.turn, text)
    }

    fn write(&self, leap: &Leap) -> String {
        leap.write(self.board.grid)
    }

    fn touches(&self, leap: &Leap) -> Vec<Vec<Touch>> {
        leap.touches(self.board.grid, |cell| self.owner(cell) == Some(self.turn))
    }

    fn play(&mut self, &leap: &Leap) {
        let is_enemy = |&near: &Cell| self.owner(near).is_some_and(|side| side != self.turn);
        let flipped: Vec<_> = self.board.grid.neighbours(leap.to).filter(is_enemy).collect();
        self.board[leap.from] = None;
        self.board[leap.to] = Some(self.turn.into());
        self.board.fill(&flipped, Some(self.turn.into()));
        self.marks = leap.marks(flipped);
        self.quiet = if leap.is_step() { 0 } else { self.quiet + 1 };
        self.pass_turn();
    }

    fn skip(&mut self) {
        self.quiet += 1;
        self.pass_turn();
    }

    fn withdraw(&mut self, side: Side) {
        self.left[side] = true;
        if side == self.turn {
            self.pass_turn();
        }
    }

    fn is_out(&self, side: Side) -> bool {
        self.left[side] || self.count(side) == 0
    }

    fn diagram(&self, _: Side) -> Diagram {
        let looks = [(Colour::Red, 'x'), (Colour::Blue, 'o'), (Colour::Green, 'v'), (Colour::Yellow, 'w')];
        let panels = self.sides().zip(looks).map(|(side, (colour, symbol))| {
            Panel::new(colour, symbol, say!(spread_score, count = self.count(side), is_out = self.is_out(side)))
        });
        let mut diagram = self.board.diagram(panels.collect(), &self.marks);
        diagram.notes.extend(spread::stall_warning(self.quiet));
        diagram
    }
}

impl<S: Setup> Colonies<S> {
    pub fn sides(&self) -> impl ExactSizeIterator<Item = Side> + use<S> {
        Side::all(self.left.len())
    }

    fn owner(&self, cell: Cell) -> Option<Side> {
        match self.board[cell]? {
            Piece::Of(side, _) => Some(side),
            Piece::Block => None,
        }
    }

    pub fn count(&self, side: Side) -> usize {
        self.board.count(side.into())
    }

    /// Each of a side's pieces, paired with each empty cell that far from it.
    fn reach(&self, side: Side, distance: u8) -> impl Iterator<Item = Leap> {
        let vacant: Vec<_> = self.board.vacant().collect();
        self.board.cells_of(side.into()).flat_map(move |from| {
            let landings = vacant.iter().filter(|&&to| self.board.grid.distance(from, to) == distance);
            landings.map(|&to| Leap { from, to }).collect::<Vec<_>>()
        })
    }

    fn can_move(&self, side: Side) -> bool {
        (1..=2).any(|distance| self.reach(side, distance).next().is_some())
    }

    fn pass_turn(&mut self) {
        let mut others = self.turn.following(self.left.len());
        self.turn = others.find(|&side| !self.is_out(side)).unwrap_or(self.turn);
    }
}

impl<S: Setup> Judged for Colonies<S> {
    const COST: u64 = 10;
    const BEAM: usize = 12;

    /// The lead over the strongest rival, and over the average one.
    fn score(&self, side: Side) -> i32 {
        let rivals = self.sides().filter(|&other| other != side).map(|other| self.count(other) as i32);
        let (most, all) = rivals.fold((0, 0), |(most, all), count| (count.max(most), all + count));
        100 * self.count(side) as i32 - 50 * most - 50 * all / (self.sides().len() as i32 - 1)
    }

    fn candidates(&self) -> Vec<Leap> {
        let (board, mut moves) = (&self.board, self.moves());
        let Status::Turn(side) = self.status() else { return moves };
        let is_enemy = |near| matches!(board[near], Some(Piece::Of(owner, _)) if owner != side);
        if moves.iter().any(|leap| leap.is_step()) {
            moves.retain(|leap| leap.is_step() || board.grid.neighbours(leap.to).any(is_enemy));
        }
        moves
    }
}
