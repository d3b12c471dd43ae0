//! Chinese Checkers: race ten pieces across a star.

mod board;
mod bot;
#[cfg(test)]
mod tests;

use self::board::{Board, GRID, Hole};
use crate::{
    rules::{
        About, Colour, Diagram, Mark, MoveError, OptionError, Options, Outcome, Panel, Rules, Side, Status,
        shapes::{STAR_TIPS, star_homes},
    },
    text::phrase::say,
};

const LAST_ROUND: usize = 150;
/// Players are told of the limit when so few rounds are left.
const WARNING: usize = 30;
const LOOKS: [(Colour, char); 6] = {
    use Colour::{Black, Blue, Green, Red, White, Yellow};
    [(Red, 'R'), (Blue, 'B'), (Green, 'G'), (Yellow, 'Y'), (Black, 'K'), (White, 'W')]
};

#[derive(Clone)]
pub struct ChineseCheckers {
    board: Board,
    /// The point of the star on which each side started.
    homes: &'static [usize],
    turn: Side,
    rounds: usize,
    last: Option<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    from: Hole,
    to: Hole,
}

impl ChineseCheckers {
    fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        Side::all(self.homes.len())
    }

    /// The point of the star that a side must fill.
    fn goal(&self, side: Side) -> usize {
        (self.homes[side] + 3) % STAR_TIPS.len()
    }

    /// Others' pieces help to fill a point, so nobody can block it by staying at home.
    fn has_won(&self, side: Side) -> bool {
        let goal = board::point(self.goal(side));
        goal.iter().all(|&hole| self.board.owner(hole).is_some()) && self.arrived(side) > 0
    }

    fn arrived(&self, side: Side) -> usize {
        board::point(self.goal(side)).iter().filter(|&&hole| self.board.owner(hole) == Some(side)).count()
    }

    fn steps_to_tip(&self, side: Side, hole: Hole) -> i32 {
        GRID.distance(board::cell(hole), STAR_TIPS[self.goal(side)]).into()
    }

    fn steps_left(&self, side: Side) -> i32 {
        self.board.pieces(side).iter().map(|&hole| self.steps_to_tip(side, hole)).sum()
    }
}

impl Rules for ChineseCheckers {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: "chinesecheckers",
        title: "Chinese Checkers",
        summary: || say!(chinesecheckers_summary),
        sides: 2..=6,
        never_for: Some(5),
        ..About::TWO_PLAYERS
    };

    fn start(sides: usize, _: &Options) -> Result<Self, OptionError> {
        let homes = star_homes(sides);
        Ok(Self { board: Board::start(homes), homes, turn: Side::FIRST, rounds: 0, last: None })
    }

    fn status(&self) -> Status {
        if let Some(winner) = self.sides().find(|&side| self.has_won(side)) {
            let scores: Vec<_> = self.sides().map(|side| (side == winner, -self.steps_left(side))).collect();
            Status::Over(Outcome::by_score(&scores, say!(chinesecheckers_filled)))
        } else if self.rounds >= LAST_ROUND {
            let reason = say!(chinesecheckers_too_long, rounds = LAST_ROUND);
            Status::Over(Outcome { places: vec![0; self.homes.len()], reason: Some(reason) })
        } else if self.board.pieces(self.turn).iter().any(|&from| self.board.can_move(from)) {
            Status::Turn(self.turn)
        } else {
            Status::Stuck(self.turn)
        }
    }

    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for &from in self.board.pieces(self.turn) {
            moves.extend(self.board.destinations(from).into_iter().map(|to| Move { from, to }));
        }
        moves
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        let route: Vec<_> = GRID.read_cells(text)?.into_iter().map(board::hole).collect();
        let [from, .., to] = route[..] else { return MoveError::illegal(say!(chinesecheckers_move_form)) };
        let stray = route.windows(2).find(|hop| route.len() > 2 && !self.board.is_hop(from, hop[0], hop[1]));
        MoveError::illegal(if self.board.owner(from) != Some(self.turn) {
            say!(no_piece_there, cell = board::name(from))
        } else if from == to {
            say!(chinesecheckers_must_leave)
        } else if self.board.owner(to).is_some() {
            say!(cell_taken, cell = board::name(to))
        } else if let Some(hop) = stray {
            say!(chinesecheckers_no_hop, start = board::name(hop[0]), end = board::name(hop[1]))
        } else if !self.board.destinations(from).contains(&to) {
            say!(chinesecheckers_no_way, start = board::name(from), end = board::name(to))
        } else {
            return Ok(Move { from, to });
        })
    }

    fn write(&self, mv: &Move) -> String {
        board::name(mv.from) + "-" + &board::name(mv.to)
    }

    fn play(&mut self, &mv: &Move) {
        self.board.shift(self.turn, mv.from, mv.to);
        self.last = Some(mv);
        self.skip();
    }

    fn skip(&mut self) {
        let mut in_order = self.turn.following(self.homes.len());
        let next = in_order.find(|&side| !self.is_out(side)).unwrap_or(self.turn);
        self.rounds += usize::from(next <= self.turn);
        self.turn = next;
    }

    /// The pieces go too. Ten that had never moved would keep the player opposite out for ever.
    fn withdraw(&mut self, side: Side) {
        self.board.clear(side);
        self.last = self.last.filter(|last| self.board.owner(last.to).is_some());
        if self.turn == side {
            self.skip();
        }
    }

    fn is_out(&self, side: Side) -> bool {
        self.board.pieces(side).is_empty()
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        let panel = |side: Side| {
            let (tip, is_out) = (GRID.name(STAR_TIPS[self.goal(side)]), self.is_out(side));
            Panel::new(LOOKS[side].0, LOOKS[side].1, say!(chinesecheckers_score, tip, is_out))
        };
        let pieces = |side: Side| self.board.pieces(side).iter().map(move |&hole| (board::cell(hole), side.into()));
        let marks = |Move { from, to }| [(board::cell(from), Mark::From), (board::cell(to), Mark::Last)];
        let rounds = LAST_ROUND.saturating_sub(self.rounds);
        Diagram {
            turned: STAR_TIPS[self.homes[viewer]].row < GRID.height / 2,
            pieces: self.sides().flat_map(pieces).collect(),
            marks: self.last.into_iter().flat_map(marks).collect(),
            notes: (1..=WARNING)
                .contains(&rounds)
                .then(|| say!(chinesecheckers_rounds_left, rounds))
                .into_iter()
                .collect(),
            ..Diagram::new(GRID, self.sides().map(panel).collect())
        }
    }
}
