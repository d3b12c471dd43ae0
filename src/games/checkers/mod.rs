//! Checkers, or English draughts.

mod bot;

use super::family::{counted_panels, piece_count};
use crate::{
    rules::{
        About, Cell, Colour, Diagram, Direction, Figure, Grid, Labels, Mark, MoveError, OptionError, Options, Outcome,
        Piece, Pieces, Repetitions, Rules, Side, Status, Surface,
    },
    text::phrase::{Phrase, say},
};

const GRID: Grid = Grid::square(8, Surface::Chequered, Labels::Draughts);
/// The first side's two ways forward, then the second's.
const DIAGONALS: [Direction; 4] = [(-1, 1), (1, 1), (-1, -1), (1, -1)];
const CROWNING_ROW: [u8; 2] = [GRID.height - 1, 0];
const PLIES_WITHOUT_PROGRESS: usize = 80;

#[derive(Clone)]
pub struct Checkers {
    pieces: Pieces<Man>,
    side: Side,
    marks: Vec<(Cell, Mark)>,
    repetitions: Repetitions<(u128, Side)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    pub side: Side,
    pub crowned: bool,
}

/// Every square that the piece stands on in one move.
type Path = Vec<Cell>;

impl Man {
    fn directions(self) -> &'static [Direction] {
        if self.crowned { &DIAGONALS } else { &DIAGONALS[2 * self.side..][..2] }
    }
}

impl From<Man> for Piece {
    fn from(man: Man) -> Self {
        Self::Of(man.side, if man.crowned { Figure::Crowned } else { Figure::Plain })
    }
}

/// The squares that a path jumps over.
fn jumped(path: &[Cell]) -> impl Iterator<Item = Cell> {
    let jumps = path.windows(2).filter(|pair| pair[0].row.abs_diff(pair[1].row) == 2);
    jumps.map(|pair| Cell { col: pair[0].col.midpoint(pair[1].col), row: pair[0].row.midpoint(pair[1].row) })
}

/// Four bits for each dark square.
fn identity(pieces: &Pieces<Man>) -> u128 {
    pieces.iter().map(|(cell, man)| 1 << (GRID.index(cell) / 2 * 4 + 2 * usize::from(man.crowned) + man.side)).sum()
}

impl Checkers {
    fn men(&self) -> impl Iterator<Item = (Cell, Man)> {
        self.pieces.iter().filter(|(_, man)| man.side == self.side)
    }

    fn steps(&self) -> impl Iterator<Item = [Cell; 2]> {
        let from = |(from, man): (Cell, Man)| {
            man.directions().iter().filter_map(move |&direction| Some([from, GRID.step(from, direction)?]))
        };
        self.men().flat_map(from).filter(|&[_, to]| self.pieces[to].is_none())
    }

    fn captures(&self) -> Vec<Path> {
        let (mut path, mut finished) = (Vec::new(), Vec::new());
        for (from, man) in self.men() {
            self.jump_on(man, from, &mut path, &mut finished);
        }
        finished
    }

    /// A man is crowned only after the move, so reaching the far row ends it.
    fn jump_on(&self, man: Man, here: Cell, path: &mut Path, finished: &mut Vec<Path>) {
        path.push(here);
        let found = finished.len();
        for &direction in man.directions() {
            let mut ray = GRID.ray(here, direction);
            if let (Some(over), Some(to)) = (ray.next(), ray.next())
                && self.pieces[over].is_some_and(|other| other.side != man.side)
                && (self.pieces[to].is_none() || to == path[0])
                && !jumped(path).any(|taken| taken == over)
            {
                self.jump_on(man, to, path, finished);
            }
        }
        if finished.len() == found && path.len() > 1 {
            finished.push(path.clone());
        }
        path.pop();
    }

    /// Why a path that matches no legal move is refused.
    fn fault(&self, typed: &[Cell], man: Man) -> Phrase {
        let list = |paths: &[Path]| paths.iter().map(|path| self.write(path)).collect::<Vec<_>>();
        let (captures, to) = (self.captures(), typed[1]);
        match typed[0].line_to(to) {
            _ if !captures.is_empty() => say!(checkers_must_capture, captures = list(&captures)),
            Some((direction, _)) if DIAGONALS.contains(&direction) && !man.directions().contains(&direction) => {
                say!(checkers_backwards)
            }
            Some((_, 1)) if self.pieces[to].is_some() => say!(cell_taken, cell = GRID.name(to)),
            _ => say!(checkers_one_step),
        }
    }
}

impl Rules for Checkers {
    type Move = Path;

    const ABOUT: &'static About = &About {
        name: "checkers",
        aliases: &["draughts"],
        title: "Checkers",
        summary: || say!(checkers_summary),
        ..About::TWO_PLAYERS
    };

    fn start(_sides: usize, _options: &Options) -> Result<Self, OptionError> {
        let mut pieces = Pieces::empty(GRID);
        pieces.place("1 2 3 4 5 6 7 8 9 10 11 12", Man { side: 0, crowned: false });
        pieces.place("21 22 23 24 25 26 27 28 29 30 31 32", Man { side: 1, crowned: false });
        Ok(Self { repetitions: Repetitions::new((identity(&pieces), 0)), pieces, side: 0, marks: Vec::new() })
    }

    fn status(&self) -> Status {
        Status::Over(if self.men().next().is_none() {
            Outcome::win(1 - self.side, say!(all_captured))
        } else if self.steps().next().is_none() && self.captures().is_empty() {
            Outcome::win(1 - self.side, say!(checkers_all_blocked))
        } else if self.repetitions.is_third() {
            Outcome::draw(say!(third_repetition))
        } else if self.repetitions.reversible_plies() >= PLIES_WITHOUT_PROGRESS {
            Outcome::draw(say!(checkers_no_progress))
        } else {
            return Status::Turn(self.side);
        })
    }

    fn moves(&self) -> Vec<Path> {
        let captures = self.captures();
        if captures.is_empty() { self.steps().map(Path::from).collect() } else { captures }
    }

    fn read(&self, text: &str) -> Result<Path, MoveError> {
        let only_numbers = text.chars().all(|each| each.is_ascii_digit() || each == ' ');
        let typed = match GRID.read_cells(text) {
            Ok(typed) if typed.len() > 1 => typed,
            // An age or a telephone number.
            _ if only_numbers => return Err(MoveError::Unreadable),
            Ok(_) => return MoveError::illegal(say!(checkers_move_form)),
            Err(error) => return Err(error),
        };
        if typed.iter().any(|&cell| GRID.name(cell).is_empty()) {
            return MoveError::illegal(say!(checkers_light_square));
        }
        let man = self.pieces.require_own(typed[0], self.side)?;
        let mut paths = self.moves();
        if paths.contains(&typed) {
            return Ok(typed);
        } else if let Some(whole) = paths.iter().find(|path| path.starts_with(&typed)) {
            return MoveError::illegal(say!(checkers_unfinished, whole = self.write(whole)));
        }
        // The squares on the way may be left out.
        paths.retain(|path| {
            let mut squares = path.iter();
            path[0] == typed[0] && path.last() == typed.last() && typed.iter().all(|cell| squares.any(|on| on == cell))
        });
        match paths.as_slice() {
            [] => MoveError::illegal(self.fault(&typed, man)),
            [only] => Ok(only.clone()),
            _ => Err(MoveError::Ambiguous(paths.iter().map(|path| self.write(path)).collect())),
        }
    }

    fn write(&self, path: &Path) -> String {
        GRID.names(path.iter().copied()).replace(' ', if jumped(path).next().is_some() { "x" } else { "-" })
    }

    fn play(&mut self, path: &Path) {
        let Some((&to, passed)) = path.split_last() else { return };
        let Some(man) = self.pieces[path[0]].take() else { return };
        let taken: Vec<_> = jumped(path).collect();
        self.pieces.fill(&taken, None);
        self.pieces[to] = Some(Man { crowned: man.crowned || to.row == CROWNING_ROW[man.side], ..man });
        self.side = 1 - self.side;
        self.repetitions.record((identity(&self.pieces), self.side), !man.crowned || !taken.is_empty());
        let trail = Mark::From.on(passed.iter().copied()).chain(Mark::Captured.on(taken));
        self.marks = trail.chain([(to, Mark::Last)]).collect();
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        let panels = counted_panels(&self.pieces, [(Colour::Red, 'r'), (Colour::White, 'w')], piece_count);
        Diagram { turned: viewer == 0, ..self.pieces.diagram(panels, &self.marks) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_ends, assert_recorded_games, played, refusal};

    #[test]
    fn agrees_with_the_referees() {
        assert_counts::<Checkers>("", &[7, 49, 302, 1469, 7361]);
        assert_recorded_games("checkers");
    }

    #[test]
    #[ignore = "slow"]
    fn deep_move_counts() {
        assert_counts::<Checkers>("", &[7, 49, 302, 1469, 7361, 36768, 179_740]);
    }

    /// Red to move. A `k` after a square makes a king.
    fn position(red: &str, white: &str) -> Checkers {
        let mut pieces = Pieces::empty(GRID);
        for (side, names) in [red, white].into_iter().enumerate() {
            for name in names.split(' ') {
                pieces.place(name.trim_end_matches('k'), Man { side, crowned: name.ends_with('k') });
            }
        }
        Checkers { repetitions: Repetitions::new((identity(&pieces), 0)), pieces, side: 0, marks: Vec::new() }
    }

    /// The canonical move, or the refusal.
    fn answer(game: &Checkers, text: &str) -> String {
        game.read(text).map_or_else(|refusal| refusal.to_string(), |path| game.write(&path))
    }

    #[test]
    fn any_capture_may_be_chosen_but_one_must_be_and_finished() {
        let game = position("1 15", "18 19 27");
        assert_eq!(answer(&game, "15-22"), "15x22");
        assert_eq!(answer(&game, "15x31"), "15x24x31");
        assert_eq!(answer(&game, "e5xg3xe1"), "15x24x31");
        assert_eq!(answer(&game, "15x24"), "a capture must be finished, as in 15x24x31");
        assert_eq!(answer(&game, "1-5"), "you must capture when you can, here by 15x22 or 15x24x31");
    }

    #[test]
    fn a_king_may_jump_in_a_circle_either_way() {
        let game = position("10k", "14 15 22 23");
        assert_eq!(answer(&game, "10x10"), "that could be 10x17x26x19x10 or 10x19x26x17x10");
    }

    #[test]
    fn crowning_ends_the_move() {
        let mut game = position("22", "26 27");
        assert_eq!(game.moves().iter().map(|path| game.write(path)).collect::<Vec<_>>(), ["22x31"]);
        game.play(&game.read("22x31").unwrap());
        assert_eq!(game.pieces.count(Man { side: 0, crowned: true }), 1);
    }

    #[test]
    fn a_blocked_side_loses() {
        assert_ends(&position("28", "32").status(), &[1], "every enemy piece is blocked");
    }

    #[test]
    fn kings_draw_by_repetition_or_after_eighty_plies() {
        let plies_to_draw = |red: &str, white: &str| {
            let laps = [red, white].map(|lap| lap.split(' ').collect::<Vec<_>>());
            let mut game = position(&format!("{}k", laps[0][0]), &format!("{}k", laps[1][0]));
            (1..).find(|ply| {
                let (lap, turn) = (&laps[game.side], (ply - 1) / 2);
                game.play(&game.read(&format!("{}-{}", lap[turn % lap.len()], lap[(turn + 1) % lap.len()])).unwrap());
                matches!(game.status(), Status::Over(outcome) if outcome.winners().is_empty())
            })
        };
        assert_eq!(plies_to_draw("1 5", "32 28"), Some(8));
        assert_eq!(plies_to_draw("2 6 10 15 11 8 3 7", "30 26 22 17 21 25"), Some(80));
    }

    #[test]
    fn refusals_name_the_rule() {
        let game = played("checkers", "11-15, 21-17");
        assert_eq!(refusal(&game, "15-11"), "only a king may move backwards");
        assert_eq!(refusal(&game, "1-5"), "5 is already taken");
        assert!(refusal(&game, "9-18").contains("one square diagonally"));
        assert!(refusal(&game, "a2-b3").contains("dark squares"));
        assert!(!game.is_notation("06 12 34 56 78"));
    }
}
