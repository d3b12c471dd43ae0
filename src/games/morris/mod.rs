//! Nine Men's Morris.

mod bot;
mod notation;
mod points;
#[cfg(test)]
mod tests;

use self::points::{GRID, Point};
use super::family::bits::{self, Set};
use crate::{
    rules::{
        About, Colour, Diagram, Mark, MoveError, OptionError, Options, Outcome, Panel, Progress, Repetitions, Rules,
        Side, Status, Touch,
    },
    text::phrase::{Phrase, say},
};

const MEN: u32 = 9;
/// So few men fly, and any fewer lose.
const FEWEST: u32 = 3;
const IDLE_PLIES: usize = 100;

#[derive(Clone)]
pub struct Morris {
    men: [Set; 2],
    in_hand: [u32; 2],
    turn: Side,
    last: Option<Move>,
    repetitions: Repetitions<([Set; 2], Side)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// `None` for a man from the hand.
    from: Option<Point>,
    to: Point,
    removed: Option<Point>,
}

impl Morris {
    fn empty(&self) -> Set {
        points::ALL & !self.men[0] & !self.men[1]
    }

    fn left(&self, side: Side) -> u32 {
        self.men[side].count_ones() + self.in_hand[side]
    }

    /// Where one of a side's men can go once all are placed.
    fn reach(&self, side: Side, from: Point) -> Set {
        if self.left(side) == FEWEST { self.empty() } else { self.empty() & points::neighbours(from) }
    }

    /// The mover's men after a move.
    fn shifted(&self, mv: Move) -> Set {
        self.men[self.turn] & !mv.from.map_or(0, bits::only) | bits::only(mv.to)
    }

    /// The men of which a move must remove one; none if it closes no mill.
    fn removable(&self, mv: Move) -> Set {
        if !points::is_in_mill(mv.to, self.shifted(mv)) {
            return 0;
        }
        let enemies = self.men[self.turn.opponent()];
        let loose: Set = bits::members(enemies).filter(|&man| !points::is_in_mill(man, enemies)).map(bits::only).sum();
        if loose == 0 { enemies } else { loose }
    }
}

impl Move {
    /// In the order in which they are written and touched.
    fn touches(self) -> Vec<Touch> {
        [self.from, Some(self.to), self.removed].into_iter().flatten().map(|point| points::cell(point).into()).collect()
    }
}

impl Rules for Morris {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: "morris",
        aliases: &["ninemensmorris"],
        title: "Nine Men's Morris",
        summary: || say!(morris_summary),
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, _: &Options) -> Result<Self, OptionError> {
        Ok(Self {
            men: [0; 2],
            in_hand: [MEN; 2],
            turn: Side::FIRST,
            last: None,
            repetitions: Repetitions::new(([0; 2], Side::FIRST)),
        })
    }

    fn status(&self) -> Status {
        let side = self.turn;
        Status::Over(if self.left(side) < FEWEST {
            Outcome::win(side.opponent(), say!(morris_two_left))
        } else if self.in_hand[side] == 0 && bits::members(self.men[side]).all(|man| self.reach(side, man) == 0) {
            Outcome::win(side.opponent(), say!(morris_all_blocked))
        } else if self.repetitions.is_third() {
            Outcome::draw(say!(third_repetition))
        } else if self.repetitions.reversible_plies() >= IDLE_PLIES {
            Outcome::draw(say!(morris_no_progress))
        } else {
            return Status::Turn(side);
        })
    }

    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut add = |from: Option<Point>, reach: Set| {
            for mv in bits::members(reach).map(|to| Move { from, to, removed: None }) {
                match self.removable(mv) {
                    0 => moves.push(mv),
                    men => moves.extend(bits::members(men).map(|man| Move { removed: Some(man), ..mv })),
                }
            }
        };
        if self.in_hand[self.turn] > 0 {
            add(None, self.empty());
        } else {
            bits::members(self.men[self.turn]).for_each(|man| add(Some(man), self.reach(self.turn, man)));
        }
        moves
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        let mv = self.parse(text)?;
        self.fault(mv).map_or(Ok(mv), MoveError::illegal)
    }

    fn write(&self, mv: &Move) -> String {
        mv.to_string()
    }

    fn play(&mut self, &mv: &Move) {
        self.men[self.turn] = self.shifted(mv);
        self.in_hand[self.turn] -= u32::from(mv.from.is_none());
        self.turn = self.turn.opponent();
        self.men[self.turn] &= !mv.removed.map_or(0, bits::only);
        self.repetitions.record((self.men, self.turn), mv.from.is_none() || mv.removed.is_some());
        self.last = Some(mv);
    }

    fn diagram(&self, _: Side) -> Diagram {
        let panel = |side: Side, colour, symbol| {
            Panel::new(colour, symbol, say!(morris_men, count = self.left(side), in_hand = self.in_hand[side]))
        };
        let men = |side: Side| bits::members(self.men[side]).map(move |man| (points::cell(man), side.into()));
        let marks = |mv: Move| [(mv.from, Mark::From), (Some(mv.to), Mark::Last), (mv.removed, Mark::Captured)];
        let marks =
            self.last.into_iter().flat_map(marks).filter_map(|(point, mark)| Some((points::cell(point?), mark)));
        Diagram {
            pieces: men(Side::FIRST).chain(men(Side::SECOND)).collect(),
            marks: marks.collect(),
            ..Diagram::new(GRID, vec![panel(Side::FIRST, Colour::White, 'O'), panel(Side::SECOND, Colour::Black, 'X')])
        }
    }

    fn prompt(&self) -> Option<Phrase> {
        (self.in_hand[self.turn] == 0 && self.left(self.turn) == FEWEST).then(|| say!(morris_may_fly))
    }

    /// The man that closes a mill is shown in its place while the removal is chosen.
    fn after_touches(&self, touched: &[Touch]) -> Option<Progress<Move>> {
        let mut progress = Progress::new(Vec::new(), None);
        for mv in self.moves() {
            match mv.touches().strip_prefix(touched) {
                Some([]) => progress.made = Some(mv),
                Some([next, ..]) if !progress.next.contains(next) => progress.next.push(next.clone()),
                _ => continue,
            }
            let shown = if progress.made.is_some() { mv } else { Move { removed: None, ..mv } };
            if shown.touches() == touched {
                let mut after = self.clone();
                after.play(&shown);
                progress.diagram = Some(after.diagram(self.turn));
                progress.hint = progress.made.is_none().then(|| say!(morris_touch_removal));
            }
        }
        Some(progress)
    }
}
