//! The board of Oware and Mancala: two rows of six pits, and a store for each side.

use std::{iter, ops::Range};

use crate::{
    rules::{Cell, Colour, Diagram, Grid, Labels, Mark, MoveError, Outcome, Panel, Piece, Side, Status, Surface},
    text::phrase::{Phrase, say},
};

const GRID: Grid = Grid { width: 8, height: 2, surface: Surface::Pits, labels: Labels::Pits };
const PITS: usize = 6;
const HOLES: usize = 2 * (PITS + 1);
const SEEDS_PER_PIT: u8 = 4;

/// A pit or a store. They are counted anticlockwise: the first side's pits, its store, and then the second side's.
pub type Hole = usize;
pub type Seeds = [u8; HOLES];

#[derive(Clone)]
pub struct Sowing {
    pub seeds: Seeds,
    pub side: Side,
    pub marks: Vec<(Hole, Mark)>,
}

pub fn pits(side: Side) -> Range<Hole> {
    store(side) - PITS..store(side)
}

pub fn store(side: Side) -> Hole {
    side.0 * (PITS + 1) + PITS
}

pub fn opposite(pit: Hole) -> Hole {
    2 * PITS - pit
}

pub fn name(pit: Hole) -> String {
    GRID.name(cell(pit))
}

fn cell(hole: Hole) -> Cell {
    if hole <= PITS { Cell { col: hole as u8 + 1, row: 1 } } else { Cell { col: (HOLES - 1 - hole) as u8, row: 0 } }
}

impl Sowing {
    pub fn start() -> Self {
        let mut seeds = [SEEDS_PER_PIT; HOLES];
        (seeds[store(Side::FIRST)], seeds[store(Side::SECOND)]) = (0, 0);
        Self { seeds, side: Side::FIRST, marks: Vec::new() }
    }

    pub fn stored(&self, side: Side) -> u8 {
        self.seeds[store(side)]
    }

    pub fn in_pits(&self, side: Side) -> u8 {
        self.seeds[pits(side)].iter().sum()
    }

    /// The mover's pits that are not empty.
    pub fn sowable(&self) -> impl Iterator<Item = Hole> {
        pits(self.side).filter(|&pit| self.seeds[pit] > 0)
    }

    /// One of the mover's own pits that has seeds in it, by its letter in either case or by its number.
    pub fn read(&self, text: &str) -> Result<Hole, MoveError> {
        let text = text.trim().to_ascii_lowercase();
        let named = ["pit ", "house ", "hole ", "cup "].iter().find_map(|noun| text.strip_prefix(noun));
        let along = match *named.unwrap_or(&text).as_bytes() {
            [letter @ b'a'..=b'f'] => letter - b'a',
            [digit @ b'1'..=b'6'] => digit - b'1',
            [b'0' | b'7'..=b'9'] => return MoveError::illegal(say!(sowing_no_such_pit)),
            _ => return Err(MoveError::Unreadable),
        };
        let pit = pits(self.side).start + usize::from(along);
        if self.seeds[pit] == 0 { MoveError::illegal(say!(sowing_pit_empty, pit = name(pit))) } else { Ok(pit) }
    }

    /// Empties a pit into the holes that follow it and that `takes_a_seed`. Returns where the last seed fell.
    pub fn sow(&mut self, pit: Hole, takes_a_seed: impl Fn(Hole) -> bool) -> Hole {
        let in_hand = std::mem::take(&mut self.seeds[pit]);
        let mut last = pit;
        for hole in (pit + 1..).map(|hole| hole % HOLES).filter(|&hole| takes_a_seed(hole)).take(in_hand.into()) {
            self.seeds[hole] += 1;
            last = hole;
        }
        self.marks.extend([(pit, Mark::From), (last, Mark::Last)]);
        last
    }

    /// Moves a pit's seeds to the mover's store.
    pub fn capture(&mut self, pit: Hole) {
        self.seeds[store(self.side)] += std::mem::take(&mut self.seeds[pit]);
        self.marks.push((pit, Mark::Captured));
    }

    /// Ends the game: each side keeps the seeds in its own pits.
    pub fn finish(&mut self) {
        for side in Side::BOTH {
            self.seeds[store(side)] += self.in_pits(side);
            self.seeds[pits(side)].fill(0);
        }
    }

    /// `reason` words the result from the larger store and the smaller.
    pub fn status(&self, reason: impl Fn(u8, u8) -> Phrase) -> Status {
        if self.in_pits(Side::FIRST) + self.in_pits(Side::SECOND) > 0 {
            return Status::Turn(self.side);
        }
        let stores @ [one, other] = [self.stored(Side::FIRST), self.stored(Side::SECOND)];
        Status::Over(Outcome::by_score(&stores, reason(one.max(other), one.min(other))))
    }

    pub fn diagram(&self, viewer: Side) -> Diagram {
        let panel = |side, colour, symbol| Panel::new(colour, symbol, say!(sowing_seeds, count = self.stored(side)));
        let seeds =
            |hole: Hole| iter::repeat_n((cell(hole), Piece::from(Side(hole / (PITS + 1)))), self.seeds[hole].into());
        Diagram {
            turned: viewer == Side::SECOND,
            pieces: (0..HOLES).flat_map(seeds).collect(),
            marks: self.marks.iter().map(|&(hole, mark)| (cell(hole), mark)).collect(),
            ..Diagram::new(GRID, vec![panel(Side::FIRST, Colour::Red, 'x'), panel(Side::SECOND, Colour::Blue, 'o')])
        }
    }

    /// How well a side stands, for a computer player. A seed on one's own side is worth a little.
    pub fn worth(&self, side: Side) -> i32 {
        50 * i32::from(self.stored(side)) + 6 * i32::from(self.in_pits(side))
    }
}
