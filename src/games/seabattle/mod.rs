//! Sea Battle: both hide a fleet at once, and then shoot in turn at the other's.

mod bot;
mod display;
mod fleet;
#[cfg(test)]
mod tests;
mod touches;
mod waters;

use rand::{Rng, SeedableRng, rngs::SmallRng};

use self::{
    fleet::{Fleet, GRID},
    waters::Waters,
};
use crate::{
    rules::{
        About, Cell, Diagram, MoveError, OptionError, OptionSpec, Options, Outcome, Progress, Rules, Side, Status,
        Touch, Values,
    },
    text::phrase::{Phrase, say},
};

const RANDOM: &str = "random";
/// Words that may stand among the squares of a move.
const FILLERS: [&str; 11] =
    ["and", "from", "aircraft", "carrier", "battleship", "cruiser", "submarine", "sub", "destroyer", "patrol", "boat"];

#[derive(Clone)]
pub struct SeaBattle {
    waters: [Waters; 2],
    is_salvo: bool,
    /// Who is placing a fleet, or shooting.
    mover: Side,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Place(Fleet),
    PlaceAtRandom,
    Fire(Vec<Cell>),
}

impl SeaBattle {
    fn yet_to_place(&self) -> Vec<Side> {
        Side::all(2).filter(|&side| self.waters[side].fleet.is_none()).collect()
    }

    fn is_placing(&self) -> bool {
        self.waters.iter().any(|waters| waters.fleet.is_none())
    }

    fn target(&self) -> &Waters {
        &self.waters[self.mover.opponent()]
    }

    fn shots_due(&self) -> usize {
        let guns = if self.is_salvo { self.waters[self.mover].afloat().len() } else { 1 };
        guns.min(GRID.area() - self.target().shots.len())
    }

    fn read_fleet(ends: &[Cell]) -> Result<Fleet, MoveError> {
        let fleet = Fleet::with_ends(ends)?;
        match fleet.missing() {
            lengths if lengths.is_empty() => Ok(fleet),
            lengths => MoveError::illegal(say!(seabattle_ships_missing, lengths)),
        }
    }

    fn check_shots(&self, cells: &[Cell]) -> Result<(), MoveError> {
        if cells.len() != self.shots_due() {
            return MoveError::illegal(say!(seabattle_wrong_count, due = self.shots_due(), given = cells.len()));
        }
        cells.iter().enumerate().try_for_each(|(place, &cell)| match GRID.name(cell) {
            name if self.target().is_shot(cell) => MoveError::illegal(say!(seabattle_shot_before, cell = name)),
            name if cells[..place].contains(&cell) => MoveError::illegal(say!(seabattle_shot_twice, cell = name)),
            _ => Ok(()),
        })
    }
}

impl Rules for SeaBattle {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: "seabattle",
        aliases: &["battleships"],
        title: "Sea Battle",
        summary: || say!(seabattle_summary),
        options: &[
            OptionSpec { name: "shots", values: Values::Choice(&["one", "salvo"]), default: "one" },
            OptionSpec { name: "salvo", values: Values::Shorthand("shots", "salvo"), default: "" },
        ],
        has_secrets: true,
        has_sealed_moves: true,
        ..About::TWO_PLAYERS
    };

    fn start(_sides: usize, options: &Options) -> Result<Self, OptionError> {
        Ok(Self { waters: Default::default(), is_salvo: options.text("shots") == "salvo", mover: Side::FIRST })
    }

    fn status(&self) -> Status {
        match Side::all(2).find(|&side| self.waters[side].afloat().is_empty()) {
            Some(loser) => Status::Over(Outcome::win(loser.opponent(), say!(seabattle_fleet_sunk))),
            None if self.is_placing() => Status::Together(self.yet_to_place()),
            None => Status::Turn(self.mover),
        }
    }

    fn turn_to(&mut self, side: Side) {
        self.mover = side;
    }

    /// Fleets and salvos are past counting. Those salvos are listed whose shots are evenly spread.
    fn moves(&self) -> Vec<Move> {
        if self.is_placing() {
            return vec![Move::PlaceAtRandom];
        }
        let (open, due): (Vec<_>, _) = (self.target().open().collect(), self.shots_due());
        let gap = open.len() / due;
        (0..gap).map(|first| Move::Fire((0..due).map(|shot| open[first + shot * gap]).collect())).collect()
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.to_lowercase();
        if text.trim() == RANDOM {
            return if self.is_placing() { Ok(Move::PlaceAtRandom) } else { MoveError::illegal(say!(seabattle_aim)) };
        }
        let words = text.split([' ', ',', ';', ':']).filter(|word| !word.is_empty() && !FILLERS.contains(word));
        let cells = GRID.read_cells(&words.collect::<Vec<_>>().join(" "))?;
        if self.is_placing() {
            return Self::read_fleet(&cells).map(Move::Place);
        }
        self.check_shots(&cells).map(|()| Move::Fire(cells))
    }

    fn combined(&self, lines: &[&str]) -> Option<Move> {
        self.read(&lines.join(",")).ok()
    }

    fn write(&self, mv: &Move) -> String {
        match mv {
            Move::Place(fleet) => fleet.write(),
            Move::PlaceAtRandom => RANDOM.into(),
            Move::Fire(cells) => GRID.names(cells.iter().copied()).replace(' ', ","),
        }
    }

    fn completed(&self, mv: Move, rng: &mut dyn Rng) -> Move {
        if mv == Move::PlaceAtRandom { Move::Place(Fleet::at_random(rng)) } else { mv }
    }

    fn play(&mut self, mv: &Move) {
        match mv {
            Move::Place(fleet) => {
                self.waters[self.mover].fleet = Some(fleet.clone());
                self.mover = self.yet_to_place().first().copied().unwrap_or(Side::FIRST);
            }
            // A board completes this move first, so only a game that is replayed offline gets these fixed fleets.
            Move::PlaceAtRandom => {
                self.play(&Move::Place(Fleet::at_random(&mut SmallRng::seed_from_u64(self.mover.0 as u64))));
            }
            Move::Fire(cells) => {
                self.mover = self.mover.opponent();
                self.waters[self.mover].take_fire(cells);
            }
        }
    }

    fn seen_by(&self, viewer: Option<Side>) -> Self {
        let mut seen = self.clone();
        for (_, waters) in Side::enumerate(&mut seen.waters).filter(|&(side, _)| Some(side) != viewer) {
            waters.fleet = waters.fleet.take().map(|_| Fleet::default());
        }
        seen
    }

    fn disclose(&self, ply: usize, notation: &str, _viewer: Option<Side>) -> Option<String> {
        (ply >= self.waters.len()).then(|| notation.into())
    }

    fn prompt(&self) -> Option<Phrase> {
        match self.is_placing() {
            true => Some(say!(seabattle_place_now)),
            false => self.is_salvo.then(|| say!(seabattle_salvo_now, count = self.shots_due())),
        }
    }

    fn after_touches(&self, touched: &[Touch]) -> Option<Progress<Move>> {
        match self.is_placing() {
            true => self.placing(touched),
            false => self.is_salvo.then(|| self.aiming(touched)),
        }
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        self.display(viewer)
    }
}
