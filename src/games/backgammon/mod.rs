//! Backgammon, as one game or as a match with the doubling cube, gammons and the Crawford rule.

mod bot;
mod notation;
mod position;
mod resignation;
#[cfg(test)]
mod tests;
mod touches;

use notation::{RolledDice, roll_name};
use position::{BAR, CHECKERS, Dice, HOME, OFF, Play, Point, Position, opposite};
use rand::{Rng, RngExt};
use resignation::Resignation;

use crate::{
    rules::{
        About, Answers, Cell, Colour, Diagram, Figure, Format, Grid, Labels, Mark, MoveError, Numbering, OptionError,
        OptionSpec, Options, Outcome, Panel, Piece, Progress, Rules, Side, Status, Surface, Touch, Values,
    },
    text::phrase::{Phrase, say},
};

const GRID: Grid = Grid { width: 14, height: 2, surface: Surface::Track, labels: Labels::Track };
const PLAYERS: [(Colour, char); 2] = [(Colour::Black, 'X'), (Colour::White, 'O')];

#[derive(Clone)]
pub struct Backgammon {
    position: Position,
    phase: Phase,
    /// Whose turn it is, even while the other answers a double.
    side: Side,
    cube: u32,
    cube_owner: Option<Side>,
    score: [u32; 2],
    /// The points that win the match.
    length: u32,
    crawford: bool,
    resignation: Option<Resignation>,
    last_turn: Option<LastTurn>,
    last_game: Option<Win>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll,
    Double,
    Take,
    Drop,
    Play(Play),
    /// An offer to lose this game, for so many times the cube.
    Resign(u32),
    Accept,
    Decline,
}

impl Move {
    /// Where each die takes a checker from and to. The bar is 25, and off is 0.
    pub fn steps(&self) -> Vec<(Point, Point)> {
        let Self::Play(play) = self else { return Vec::new() };
        play.steps().iter().map(|step| (step.from, step.to())).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Each side throws one die, to see who starts.
    Opening,
    MayDouble,
    Doubled,
    Rolling,
    Rolled(Dice),
    Over,
}

#[derive(Clone, Copy)]
struct LastTurn {
    side: Side,
    dice: Dice,
    before: Position,
    play: Option<Play>,
}

#[derive(Clone, Copy)]
struct Win {
    side: Side,
    points: u32,
    manner: Manner,
}

/// How a game was won.
#[derive(Clone, Copy)]
enum Manner {
    BearingOff,
    Gammon,
    Backgammon,
    Drop,
    Resignation,
}

impl Manner {
    fn phrase(self) -> Phrase {
        match self {
            Self::BearingOff => say!(backgammon_by_bearing_off),
            Self::Gammon => say!(backgammon_by_gammon),
            Self::Backgammon => say!(backgammon_by_backgammon),
            Self::Drop => say!(backgammon_by_drop),
            Self::Resignation => say!(backgammon_by_resignation),
        }
    }
}

impl Backgammon {
    /// The points that each side would still need, if `winner` won this game at the present stakes.
    pub fn needs_after(&self, winner: Side) -> [u32; 2] {
        [0, 1].map(|side| self.length.saturating_sub(self.score[side] + self.cube * u32::from(side == winner)))
    }

    pub fn match_score(&self) -> [u32; 2] {
        self.score
    }

    pub fn cube(&self) -> u32 {
        self.cube
    }

    /// The roll that is waiting to be played.
    pub fn dice(&self) -> Option<Dice> {
        self.turn().map(|turn| turn.dice)
    }

    fn turn(&self) -> Option<RolledDice> {
        let Phase::Rolled(dice) = self.phase else { return None };
        self.open_resignation().is_none().then_some(RolledDice { position: self.position, side: self.side, dice })
    }

    /// Why the side on turn may not double, if it may not.
    fn cube_ban(&self) -> Option<Phrase> {
        if self.length == 1 {
            Some(say!(backgammon_no_cube))
        } else if self.crawford {
            Some(say!(backgammon_crawford_rule))
        } else if self.cube_owner == Some(1 - self.side) {
            Some(say!(backgammon_not_your_cube))
        } else if self.needs_after(self.side)[self.side] == 0 {
            Some(say!(backgammon_dead_cube))
        } else {
            None
        }
    }

    fn roll(&mut self, dice: Dice) {
        if self.phase == Phase::Opening {
            if dice[0] == dice[1] {
                return;
            }
            self.side = usize::from(dice[1] > dice[0]);
        }
        self.phase = Phase::Rolled(dice);
    }

    fn end_turn(&mut self, play: Option<Play>) {
        let Phase::Rolled(dice) = self.phase else { return };
        self.last_turn = Some(LastTurn { side: self.side, dice, before: self.position, play });
        self.resignation = None;
        self.position = play.map_or(self.position, |play| play.after);
        let other = 1 - self.side;
        if self.position.count(self.side, OFF) < CHECKERS {
            self.side = other;
            self.phase = if self.cube_ban().is_some() { Phase::Rolling } else { Phase::MayDouble };
        } else if self.position.count(other, OFF) > 0 {
            self.end_game(1, Manner::BearingOff);
        } else if self.position.rearmost(other) < opposite(HOME) {
            self.end_game(2, Manner::Gammon);
        } else {
            self.end_game(3, Manner::Backgammon);
        }
    }

    /// The side on turn has won `stakes` times the cube.
    fn end_game(&mut self, stakes: u32, manner: Manner) {
        let (side, points) = (self.side, stakes * self.cube);
        self.score[side] += points;
        self.last_game = Some(Win { side, points, manner });
        if self.score[side] >= self.length {
            self.phase = Phase::Over;
            return;
        }
        self.crawford = self.score[side] == self.length - 1 && self.score[1 - side] < self.length - 1;
        (self.position, self.phase, self.last_turn) = (Position::START, Phase::Opening, None);
        (self.cube, self.cube_owner, self.resignation) = (1, None, None);
    }

    /// The stakes of a resignation that waits for its answer.
    fn open_resignation(&self) -> Option<u32> {
        self.resignation.filter(|offer| offer.is_open).map(|offer| offer.stakes)
    }

    /// Each offer in a turn must be higher than the last, or they could hold up the game for ever.
    fn check_resignation(&self, stakes: u32) -> Result<Move, MoveError> {
        match self.resignation {
            _ if self.length == 1 => MoveError::illegal(say!(backgammon_just_resign)),
            _ if self.phase == Phase::Doubled || self.open_resignation().is_some() => {
                MoveError::illegal(self.refusal(None))
            }
            Some(earlier) if stakes <= earlier.stakes => MoveError::illegal(say!(backgammon_resign_more)),
            _ => Ok(Move::Resign(stakes)),
        }
    }

    fn answer_resignation(&mut self, is_accepted: bool) {
        let Some(stakes) = self.open_resignation() else { return };
        self.resignation = (!is_accepted).then_some(Resignation { stakes, is_open: false });
        if is_accepted {
            self.side = 1 - self.side;
            self.end_game(stakes, Manner::Resignation);
        }
    }

    /// The computer player takes what wins the match, and otherwise holds out for a gammon while there can be one.
    fn is_enough(&self, stakes: u32) -> bool {
        let wins_match = self.score[1 - self.side] + stakes * self.cube >= self.length;
        wins_match || stakes > 1 || self.position.count(self.side, OFF) > 0
    }

    /// Why a move that the phase does not offer is refused.
    fn refusal(&self, mv: Option<Move>) -> Phrase {
        match (self.phase, mv) {
            _ if self.open_resignation().is_some() => say!(backgammon_answer_resignation),
            (Phase::Doubled, _) => say!(backgammon_answer_first),
            (_, Some(Move::Take | Move::Drop)) => say!(backgammon_not_doubled),
            (_, Some(Move::Double)) => self.cube_ban().unwrap_or(say!(backgammon_too_late_to_double)),
            (Phase::Rolled(_), _) => say!(backgammon_already_rolled),
            _ => say!(backgammon_roll_first),
        }
    }

    fn notes(&self) -> Vec<Phrase> {
        let turn = self.last_turn.map(|LastTurn { side, dice, play, .. }| {
            say!(backgammon_last_roll, side = name(side), roll = roll_name(dice), stuck = play.is_none())
        });
        // First, so that the line under the dice is about them.
        let due = self.turn().map(|turn| say!(backgammon_to_play, side = name(turn.side), roll = roll_name(turn.dice)));
        if self.length == 1 {
            return due.into_iter().chain(turn).collect();
        }
        let cube = match self.phase {
            _ if self.crawford => say!(backgammon_crawford_game),
            Phase::Doubled => say!(backgammon_doubles, side = name(self.side), stakes = 2 * self.cube),
            _ => say!(backgammon_cube, cube = self.cube, owner = self.cube_owner.map(name)),
        };
        let game = self.last_game.map(|Win { side, points, manner }| {
            say!(backgammon_last_game, points, side = name(side), manner = manner.phrase())
        });
        [due, turn, Some(cube), game].into_iter().flatten().collect()
    }
}

impl Rules for Backgammon {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: "backgammon",
        aliases: &["bg"],
        title: "Backgammon",
        summary: || say!(backgammon_summary),
        options: &[OptionSpec { name: "match", values: Values::Number(1..=25), default: "1" }],
        numbering: Numbering::None,
        has_chance: true,
        ..About::TWO_PLAYERS
    };

    fn start(_sides: usize, options: &Options) -> Result<Self, OptionError> {
        Ok(Self {
            position: Position::START,
            phase: Phase::Opening,
            side: 0,
            cube: 1,
            cube_owner: None,
            score: [0; 2],
            length: options.number("match"),
            crawford: false,
            resignation: None,
            last_turn: None,
            last_game: None,
        })
    }

    fn status(&self) -> Status {
        match self.phase {
            _ if self.open_resignation().is_some() => Status::Turn(1 - self.side),
            Phase::Opening | Phase::Rolling => Status::Chance,
            Phase::Rolled(dice) if !self.position.can_move(self.side, dice) => Status::Stuck(self.side),
            Phase::MayDouble | Phase::Rolled(_) => Status::Turn(self.side),
            Phase::Doubled => Status::Turn(1 - self.side),
            Phase::Over => {
                let reason = match self.last_game {
                    Some(win) if self.length == 1 => win.manner.phrase(),
                    _ => say!(backgammon_match_won, most = self.score[self.side], fewest = self.score[1 - self.side]),
                };
                Status::Over(Outcome::win(self.side, reason))
            }
        }
    }

    fn moves(&self) -> Vec<Move> {
        match self.phase {
            _ if self.open_resignation().is_some() => vec![Move::Accept, Move::Decline],
            Phase::MayDouble => vec![Move::Roll, Move::Double],
            Phase::Doubled => vec![Move::Take, Move::Drop],
            Phase::Rolled(dice) => self.position.plays(self.side, dice).into_iter().map(Move::Play).collect(),
            Phase::Opening | Phase::Rolling | Phase::Over => Vec::new(),
        }
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim().to_lowercase();
        let is_resigned = self.open_resignation().is_some();
        let word = match (text.as_str(), self.phase) {
            _ if let Some(stakes) = resignation::parse(&text) => return self.check_resignation(stakes),
            ("accept" | "yes", _) if is_resigned => return Ok(Move::Accept),
            ("decline" | "reject" | "no", _) if is_resigned => return Ok(Move::Decline),
            ("roll", _) | ("no double", Phase::MayDouble) => Move::Roll,
            ("double" | "redouble", _) => Move::Double,
            ("take", _) | ("accept" | "yes", Phase::Doubled) => Move::Take,
            ("drop", _) | ("decline" | "reject" | "no" | "pass", Phase::Doubled) => Move::Drop,
            _ => {
                let (roll, play) = notation::split_roll(&text);
                let legs = notation::parse(play).ok_or(MoveError::Unreadable)?;
                let Some(turn) = self.turn() else { return MoveError::illegal(self.refusal(None)) };
                if let Some(typed) = roll.map(roll_name).filter(|typed| *typed != roll_name(turn.dice)) {
                    return MoveError::illegal(say!(backgammon_other_roll, typed, roll = roll_name(turn.dice)));
                }
                return turn.read(&legs).map(Move::Play);
            }
        };
        match (word, self.phase) {
            _ if is_resigned => MoveError::illegal(self.refusal(Some(word))),
            (Move::Roll | Move::Double, Phase::MayDouble) | (Move::Take | Move::Drop, Phase::Doubled) => Ok(word),
            _ => MoveError::illegal(self.refusal(Some(word))),
        }
    }

    fn combined(&self, lines: &[&str]) -> Option<Move> {
        let legs: Option<Vec<_>> = lines.iter().map(|line| notation::parse(&line.trim().to_lowercase())).collect();
        self.turn()?.read(&legs?.concat()).ok().map(Move::Play)
    }

    fn write(&self, mv: &Move) -> String {
        match mv {
            Move::Roll => "roll".into(),
            Move::Double => "double".into(),
            Move::Take => "take".into(),
            Move::Drop => "drop".into(),
            Move::Resign(stakes) => resignation::write(*stakes),
            Move::Accept => "accept".into(),
            Move::Decline => "decline".into(),
            Move::Play(play) => self.turn().map(|turn| turn.write(play)).unwrap_or_default(),
        }
    }

    fn play(&mut self, mv: &Move) {
        match *mv {
            Move::Roll => self.phase = Phase::Rolling,
            Move::Double => self.phase = Phase::Doubled,
            Move::Take => {
                (self.cube, self.cube_owner, self.phase) = (2 * self.cube, Some(1 - self.side), Phase::Rolling)
            }
            Move::Drop => self.end_game(1, Manner::Drop),
            Move::Resign(stakes) => self.resignation = Some(Resignation { stakes, is_open: true }),
            Move::Accept | Move::Decline => self.answer_resignation(*mv == Move::Accept),
            Move::Play(play) => self.end_turn(Some(play)),
        }
    }

    fn skip(&mut self) {
        self.end_turn(None);
    }

    fn draw(&self, rng: &mut dyn Rng) -> String {
        let [first, second]: Dice = [(); 2].map(|()| rng.random_range(1..=6));
        format!("{first}-{second}")
    }

    /// `31` will do too, for those who type a game in.
    fn resolve(&mut self, drawn: &str) -> Result<(), MoveError> {
        match *drawn.as_bytes() {
            [first @ b'1'..=b'6', second @ b'1'..=b'6'] | [first @ b'1'..=b'6', b'-', second @ b'1'..=b'6'] => {
                self.roll([first - b'0', second - b'0']);
                Ok(())
            }
            _ => MoveError::illegal(say!(backgammon_not_a_roll)),
        }
    }

    fn touches(&self, mv: &Move) -> Vec<Vec<Touch>> {
        let points = mv.steps().into_iter().flat_map(|(from, to)| [from, to]);
        let way: Vec<_> = points.map(|point| cell(point, true).into()).collect();
        if way.is_empty() { Vec::new() } else { vec![way] }
    }

    fn after_touches(&self, touched: &[Touch]) -> Option<Progress<Move>> {
        let touch = |point| Touch::from(cell(point, true));
        let mut turn = touches::Turn::new(self.position, self.side, self.dice()?);
        let mut lifted = None;
        for each in touched {
            let point = (OFF..=BAR).find(|&point| touch(point) == *each)?;
            match lifted.take() {
                Some(from) => turn.now = turn.landings(from).into_iter().find(|(to, _)| *to == point)?.1,
                None => lifted = Some(point),
            }
        }
        let mut progress = match lifted {
            Some(from) => Progress::new(turn.landings(from).into_iter().map(|(to, _)| touch(to)).collect(), None),
            None => Progress::new(turn.starts().map(touch).collect(), turn.play().map(Move::Play)),
        };
        if touched.len() > 1 {
            let diagram = Self { position: turn.now.position, ..self.clone() }.diagram(self.side);
            progress.diagram = Some(Diagram { marks: Vec::new(), dice: turn.now.dice, ..diagram });
        }
        Some(progress)
    }

    fn question(&self) -> Option<Answers<Move>> {
        if self.open_resignation().is_some() {
            return Some(Answers { accept: Move::Accept, decline: Some(Move::Decline) });
        }
        (self.phase == Phase::Doubled).then_some(Answers { accept: Move::Take, decline: Some(Move::Drop) })
    }

    fn forced(&self) -> Option<Move> {
        <[Move; 1]>::try_from(self.moves()).ok().map(|[only]| only)
    }

    fn prompt(&self) -> Option<Phrase> {
        match self.phase {
            _ if let Some(stakes) = self.open_resignation() => {
                Some(say!(backgammon_resigned, points = stakes * self.cube))
            }
            Phase::MayDouble => Some(say!(backgammon_may_double, stakes = 2 * self.cube)),
            Phase::Doubled => Some(say!(backgammon_doubled, stakes = 2 * self.cube, cube = self.cube)),
            Phase::Rolled(dice) if self.last_game.is_some() && self.last_turn.is_none() => {
                Some(say!(backgammon_new_game, sides = [name(0), name(1)], score = self.score, roll = roll_name(dice)))
            }
            Phase::Rolled(dice) => Some(say!(backgammon_rolled, roll = roll_name(dice))),
            Phase::Opening | Phase::Rolling | Phase::Over => None,
        }
    }

    fn as_opponent_counts(notation: &str) -> Option<String> {
        notation::from_the_other_end(notation)
    }

    fn format(&self) -> Format {
        Format::Mat
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        let panel = |side: Side| {
            let (colour, symbol) = PLAYERS[side];
            let (points, pips) = (self.score[side], self.position.pips(side));
            Panel::new(colour, symbol, say!(backgammon_score, points, length = self.length, pips))
        };
        let mut diagram = Diagram::new(GRID, vec![panel(0), panel(1)]);
        for (side, point) in (0..2).flat_map(|side| (OFF..=BAR).map(move |point| (side, point))) {
            let checker = (cell(point, side == viewer), Piece::Of(side, Figure::Plain));
            diagram.pieces.extend(std::iter::repeat_n(checker, self.position.count(side, point).into()));
        }
        if let Some(LastTurn { side, before, play: Some(play), .. }) = self.last_turn {
            for point in OFF..=BAR {
                let (was, is) = (before.count(side, point), play.after.count(side, point));
                let hit = before.enemies(side, point) > play.after.enemies(side, point);
                let marks = [(is > was, Mark::Last), (hit, Mark::Captured), (is < was, Mark::From)];
                let marks = marks.into_iter().filter(|&(applies, _)| applies);
                diagram.marks.extend(marks.map(|(_, mark)| (cell(point, side == viewer), mark)));
            }
        }
        diagram.dice = self.turn().map(|turn| turn.dice.into()).unwrap_or_default();
        diagram.notes = self.notes();
        diagram
    }
}

/// With its letter, since notes stand under both the picture and the text board.
fn name(side: Side) -> Phrase {
    let (colour, symbol) = PLAYERS[side];
    say!(backgammon_side, colour = colour.name(), symbol)
}

/// Where a point of the viewer's own, or of the opponent's, is drawn.
fn cell(point: Point, own: bool) -> Cell {
    let (col, far) = match point {
        BAR => (6, true),
        OFF => (13, false),
        13.. => (point - 13 + u8::from(point > 18), true),
        _ => (12 - point + u8::from(point <= HOME), false),
    };
    Cell { col, row: u8::from(far != own) }
}
