//! Backgammon, as one game or as a match with the doubling cube, gammons and the Crawford rule.

mod bot;
mod display;
mod notation;
mod position;
mod reading;
mod resignation;
#[cfg(test)]
mod tests;
mod touches;
mod track;
mod turns;

use notation::RolledDice;
use position::{BAR, Dice, OFF, Play, Point, Position};
use rand::{Rng, RngExt};
use resignation::Resignation;
use track::cell;

use crate::{
    rules::{
        About, Answers, Diagram, Format, MoveError, Numbering, OptionError, OptionSpec, Options, Outcome, Progress,
        ROLL, Rules, Side, Status, Touch, Values,
    },
    text::phrase::{Phrase, say},
};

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

impl Backgammon {
    /// The points that each side would still need, if `winner` won this game at the present stakes.
    pub fn needs_after(&self, winner: Side) -> [u32; 2] {
        Side::BOTH.map(|side| self.length.saturating_sub(self.score[side] + self.cube * u32::from(side == winner)))
    }

    pub fn match_score(&self) -> [u32; 2] {
        self.score
    }

    pub fn cube(&self) -> u32 {
        self.cube
    }

    /// Whether the side to move would hit a checker by landing on this point.
    pub fn has_blot_on(&self, point: Point) -> bool {
        point > 0 && self.position.enemies(self.side, point) == 1
    }

    /// The roll that is waiting to be played.
    pub fn dice(&self) -> Option<Dice> {
        self.turn().map(|turn| turn.dice)
    }

    fn turn(&self) -> Option<RolledDice> {
        let Phase::Rolled(dice) = self.phase else { return None };
        self.open_resignation().is_none().then_some(RolledDice { position: self.position, side: self.side, dice })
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
            side: Side::FIRST,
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
            _ if self.open_resignation().is_some() => Status::Turn(self.side.opponent()),
            Phase::Opening | Phase::Rolling => Status::Chance,
            Phase::Rolled(dice) if !self.position.can_move(self.side, dice) => Status::Stuck(self.side),
            Phase::MayDouble | Phase::Rolled(_) => Status::Turn(self.side),
            Phase::Doubled => Status::Turn(self.side.opponent()),
            Phase::Over => {
                let reason = match self.last_game {
                    Some(win) if self.length == 1 => win.manner.phrase(),
                    _ => say!(
                        backgammon_match_won,
                        most = self.score[self.side],
                        fewest = self.score[self.side.opponent()]
                    ),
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
        self.read_move(text)
    }

    fn combined(&self, lines: &[&str]) -> Option<Move> {
        let legs: Option<Vec<_>> = lines.iter().map(|line| notation::parse(&line.trim().to_lowercase())).collect();
        self.turn()?.read(&legs?.concat()).ok().map(Move::Play)
    }

    fn write(&self, mv: &Move) -> String {
        match mv {
            Move::Roll => ROLL.into(),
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
                (self.cube, self.cube_owner, self.phase) = (2 * self.cube, Some(self.side.opponent()), Phase::Rolling)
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
        self.what_is_due()
    }

    fn as_opponent_counts(notation: &str) -> Option<String> {
        notation::from_the_other_end(notation)
    }

    fn format(&self) -> Format {
        Format::Mat
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        self.board_from(viewer)
    }
}
