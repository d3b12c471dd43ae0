//! What a game is. Each file in `games/` implements [`Rules`]; a board holds a [`Game`]; and everything
//! above the board sees only an [`Observation`].

mod action;
mod coordinates;
mod diagram;
mod figure;
mod game;
mod geometry;
mod grid;
mod kind;
pub mod labels;
mod meaning;
mod narration;
mod notation;
mod observation;
mod options;
mod pieces;
mod position;
mod reading;
mod recorded;
mod repetitions;
mod runs;
mod sea;
mod seat;
pub mod shapes;
mod side;
mod spelling;
mod status;
mod things;
mod touch;
mod touching;

pub use action::{Action, ROLL};
pub use diagram::{Colour, Diagram, Mark, Panel, Piece};
pub use figure::Figure;
pub use game::Game;
pub use geometry::{AXES, COMPASS, Direction};
pub use grid::{Cell, DotsPart, Grid, Labels, Surface};
pub use kind::Kind;
pub use labels::{Label, Numbering};
pub use meaning::{Doubt, LONGEST_MOVE, Meaning};
pub use observation::Observation;
pub use options::{OptionError, OptionSpec, Options, Values};
pub use pieces::Pieces;
use rand::Rng;
pub use recorded::RecordedStart;
pub use repetitions::Repetitions;
pub use sea::{Sea, Ship, Shot};
pub use seat::{Seat, Viewer};
pub use side::{MOST_SIDES, Side};
pub use status::{Answers, MoveError, Outcome, Status};
pub use things::{Card, Item, Pegs, Row, Score, ScoreLine, Suit, Thing};
pub use touch::{Progress, Touch};
pub use touching::Touching;

use crate::text::phrase::{Phrase, say};

/// The facts about a game that hold in every position.
#[derive(Debug)]
pub struct About {
    /// As typed in commands: `atarigo`.
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// As printed: `Atari Go`.
    pub title: &'static str,
    /// One line for the list of games.
    pub summary: fn() -> Phrase,
    pub sides: std::ops::RangeInclusive<usize>,
    /// A number within `sides` for which the board has no fair seating.
    pub never_for: Option<usize>,
    pub options: &'static [OptionSpec],
    pub numbering: Numbering,
    /// The second player may `swap` after this many plies.
    pub swap_after: Option<usize>,
    /// Whether a turn can have several steps, which players send together: `C,F`. The rules know only single steps.
    pub has_runs: bool,
    /// Whether there are rolls or deals. See [`Rules::draw`].
    pub has_chance: bool,
    /// Whether a player may know what others may not. See [`Rules::seen_by`].
    pub has_secrets: bool,
    /// Whether several sides move at once. Their moves are secrets too. See [`Rules::turn_to`].
    pub has_sealed_moves: bool,
    /// Whether players must guess which moves are legal. A wrong guess then counts against no limit.
    pub has_tries: bool,
    /// The notation for a card, a die or a step that one word of a sentence names: `queen`. Such a word is only ever
    /// asked about, and in a game with secrets it is not passed on.
    pub named_by: fn(&str) -> Option<String>,
    /// Stored with each board. Raise it only with a migration that brings the stored logs up to it.
    pub version: u32,
}

impl About {
    /// What most games have in common, for `..About::TWO_PLAYERS`.
    pub const TWO_PLAYERS: Self = Self {
        name: "",
        aliases: &[],
        title: "",
        summary: || say!(verbatim, text = ""),
        sides: 2..=2,
        never_for: None,
        options: &[],
        numbering: Numbering::ByRound,
        swap_after: None,
        has_runs: false,
        has_chance: false,
        has_secrets: false,
        has_sealed_moves: false,
        has_tries: false,
        named_by: |_| None,
        version: 1,
    };

    /// The numbers of players that it can have.
    pub fn seat_counts(&self) -> impl Iterator<Item = usize> {
        self.sides.clone().filter(|&seats| self.is_for(seats))
    }

    pub fn is_for(&self, seats: usize) -> bool {
        self.sides.contains(&seats) && self.never_for != Some(seats)
    }

    /// Whether everyone knows the whole position.
    pub const fn is_open(&self) -> bool {
        !self.has_secrets && !self.has_sealed_moves
    }
}

/// The kind of record that a game is exported as, with the tags that only its rules know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Format {
    Plain,
    /// Such as `Variant` and `FEN`.
    Pgn(Tags),
    /// `GM`, and such as `KM`. The size and any stones set out beforehand come from the diagram.
    Sgf(Tags),
    /// A backgammon match.
    Mat,
}

pub type Tags = Vec<(&'static str, String)>;

/// A position, and the rules that lead on from it. Resigning, offers, clocks and swap belong to the table.
pub trait Rules: Clone + Send + Sync + 'static {
    type Move: Clone + PartialEq + Send;

    const ABOUT: &'static About;

    fn start(sides: usize, options: &Options) -> Result<Self, OptionError>;

    fn status(&self) -> Status;

    /// Every legal move, or the usual ones if they are past counting. Called only when a side is to move, and then
    /// never empty.
    fn moves(&self) -> Vec<Self::Move>;

    /// Reads a move as people type it, and returns it only if it is legal. Called in any status, to tell notation
    /// from chatter, and for every ply when a board is loaded, so it is quick.
    fn read(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// The canonical notation of a legal move.
    fn write(&self, mv: &Self::Move) -> String;

    fn play(&mut self, mv: &Self::Move);

    /// The board from `viewer`'s end of the table, with the last move marked. Hiding is the job of [`Self::seen_by`].
    fn diagram(&self, viewer: Side) -> Diagram;

    /// Passes over the side to move. Needed only by games that report [`Status::Stuck`].
    fn skip(&mut self) {}

    /// Rolls or deals, and writes down what came of it for the log. Needed only by games with chance.
    fn draw(&self, _rng: &mut dyn Rng) -> String {
        String::new()
    }

    /// Takes what [`Self::draw`] wrote, now or long ago.
    fn resolve(&mut self, _drawn: &str) -> Result<(), MoveError> {
        Ok(())
    }

    /// This position with all that a side, or else the public, may not know wiped from it. Its status stays the same.
    /// A game with secrets or sealed moves does not build without it.
    fn seen_by(&self, _viewer: Option<Side>) -> Self {
        const { assert!(Self::ABOUT.is_open(), "a game with secrets or sealed moves must implement `seen_by`") };
        self.clone()
    }

    /// What a viewer may know by now of another side's move, which followed `ply` others. Called only in games with
    /// secrets or sealed moves.
    fn disclose(&self, _ply: usize, _notation: &str, _viewer: Option<Side>) -> Option<String> {
        None
    }

    /// The move that goes into the log for one that leaves something to chance, such as a fleet placed at random.
    /// Called only in games with secrets or sealed moves.
    fn completed(&self, mv: Self::Move, _rng: &mut dyn Rng) -> Self::Move {
        mv
    }

    /// Under [`Status::Together`], moves are listed, read and played for the first of its sides, unless this has named
    /// another since the last move.
    fn turn_to(&mut self, _side: Side) {}

    /// Counts the rounds of sealed moves. Needed only by games in which a round can end before all have moved.
    fn round(&self) -> usize {
        0
    }

    /// How the side to move can answer, if the game has put a question to it.
    fn question(&self) -> Option<Answers<Self::Move>> {
        None
    }

    /// A move that the server plays unasked, because there is no choice.
    fn forced(&self) -> Option<Self::Move> {
        None
    }

    /// Takes a side out of a game that at least two others play on. Needed only by games for three or more.
    fn withdraw(&mut self, _side: Side) {}

    /// Whether a side has no more part in a game that others play on. Needed only by games for three or more.
    fn is_out(&self, _side: Side) -> bool {
        false
    }

    /// Whether a side has the means to win. If not, it only draws when its opponent runs out of time.
    fn can_win(&self, _side: Side) -> bool {
        true
    }

    /// Whether this starting position gives the sides their usual chances. If not, the game is unrated.
    fn is_fair_start(&self) -> bool {
        true
    }

    /// How many plies led to the starting position, if it was taken from another game. Move numbers go on from there.
    fn plies_before_start(&self) -> usize {
        0
    }

    /// The legal moves that a text is in other languages' notations, in canonical form. `None` if it is in none.
    fn other_readings(&self, _text: &str) -> Option<Vec<String>> {
        None
    }

    /// The legal moves that fit both a typed move and the pieces that the words before and after it name, in
    /// canonical form. `None` if they name none.
    fn described(&self, _text: &str, _before: &[String], _after: &[String]) -> Option<Vec<String>> {
        None
    }

    /// The legal move that several typed lines make together, in a game whose moves have parts.
    fn combined(&self, _lines: &[&str]) -> Option<Self::Move> {
        None
    }

    /// What the server worked out on the last move and a later version might work out differently, such as Go's
    /// dead stones. It is stored with that move.
    fn note(&self) -> Option<String> {
        None
    }

    /// Follows each move that is replayed from a log, with the note that was stored with it, if any.
    fn recall(&mut self, _note: Option<&str>) -> Result<(), MoveError> {
        Ok(())
    }

    /// What the side to move needs to know beyond the board: "You rolled 6-5.", "You are in check."
    fn prompt(&self) -> Option<Phrase> {
        None
    }

    /// The latest events in sentences, where a list of moves would not say what happened. Each comes with the number of
    /// moves, rolls and deals that had been made by then. `names` are in order of side.
    fn narration(&self, _names: &[String]) -> Vec<(usize, Phrase)> {
        Vec::new()
    }

    /// The moves worth a link in a mail when all of [`Self::moves`] would be too many.
    fn main_moves(&self) -> Vec<Self::Move> {
        Vec::new()
    }

    /// Every way to make a listed move on a screen. Needed only where the notation does not say: a move that is
    /// written as cells alone is touched as those cells, and any other is a button.
    fn touches(&self, _mv: &Self::Move) -> Vec<Vec<Touch>> {
        Vec::new()
    }

    /// What some touches make and what may follow, where moves are past counting or their parts come in any order.
    /// Each touch is one that it offered. In a position where the listed moves will do, it always gives `None`.
    fn after_touches(&self, _touched: &[Touch]) -> Option<Progress<Self::Move>> {
        None
    }

    /// The position as a FEN, in a game whose players paste those into their programs.
    fn fen(&self) -> Option<String> {
        None
    }

    /// A legal move as UCI engines write it, in a game that they play: `e2e4`, `e7e8q`, `P@c5`.
    fn coordinates(&self, mv: &Self::Move) -> String {
        self.write(mv)
    }

    /// A move as it reads on the opponent's board, in a game where each side numbers the board from its own end.
    fn as_opponent_counts(_notation: &str) -> Option<String> {
        None
    }

    /// How to export the game. PGN takes its tags from the first position, and SGF from the latest.
    fn format(&self) -> Format {
        Format::Plain
    }

    /// The reverse of [`Self::format`]: the options that start the game as a record does. An SGF's size is seen to.
    fn options_for(_start: &RecordedStart) -> Result<Vec<String>, Phrase> {
        Ok(Vec::new())
    }
}
