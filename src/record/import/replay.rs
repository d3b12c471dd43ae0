//! Checks a record against a game's rules, and turns it into the options of a challenge.

use rand::Rng;

use super::{
    recorded::{Recorded, Syntax},
    sgf,
};
use crate::{
    rules::{Action, Format, Game, Grid, Kind, OptionError, Options, Piece, RecordedStart, Seat, Side, Viewer},
    text::phrase::{Phrase, say},
};

/// How PGN writes a turn that was skipped.
const SKIPS: [&str; 3] = ["0000", "--", "pass"];
/// As far as SGF's small letters go.
const WIDEST: u8 = 26;

/// A game that is ready to be carried on.
#[derive(Debug)]
pub struct Adjourned {
    /// The game's own options, with nothing left to chance.
    pub options: Vec<String>,
    /// In canonical notation.
    pub moves: Vec<String>,
    /// By seat, what the record calls the players. That is any text at all.
    pub names: [String; 2],
}

impl Recorded {
    /// `typed` are options of the game's own, which win over what the record says.
    pub fn replay(&self, kind: &'static Kind, typed: &[String], rng: &mut dyn Rng) -> Result<Adjourned, Phrase> {
        let about = kind.about;
        let usual = start(kind, &[], rng)?;
        self.require_game(&usual)?;
        let grid = self.grid(usual.observe(Viewer::Public).diagram().grid, kind)?;
        let named =
            |side: Side| sgf::points(grid, &self.start.stones[side]).ok_or_else(|| say!(import_stone_off_board));
        let recorded = RecordedStart { stones: [named(Side::FIRST)?, named(Side::SECOND)?], ..self.start.clone() };

        let mut words = if self.is_formal() { kind.options_for(&recorded)? } else { Vec::new() };
        let has_sizes = about.options.iter().any(|spec| spec.name == "size");
        words.extend((self.syntax == Syntax::Sgf && has_sizes).then(|| format!("-size={}", grid.width)));
        words.retain(|word| typed.iter().all(|own| Options::name_in(own) != Options::name_in(word)));
        let mut game = start(kind, &[typed, &words].concat(), rng)?;
        if self.syntax == Syntax::Sgf && !starts_as(&game, grid, &recorded) {
            return Err(say!(import_other_start, title = about.title));
        }

        let moves = play(&mut game, self.notations(grid))?;
        let tags = if self.syntax == Syntax::Sgf { ["PB", "PW"] } else { ["White", "Black"] };
        let name =
            |seat| tags.get(game.side_of(Seat(seat)).0).and_then(|tag| recorded.tag(tag)).unwrap_or_default().into();
        Ok(Adjourned { options: game.options().words(about.options), moves, names: [0, 1].map(name) })
    }

    fn require_game(&self, usual: &Game) -> Result<(), Phrase> {
        let about = usual.kind().about;
        let fits = match (self.syntax, usual.format()) {
            _ if about.has_chance || !about.is_open() => return Err(say!(import_no_set_start, title = about.title)),
            (Syntax::Moves, _) | (Syntax::Pgn, Format::Pgn(_)) => true,
            (Syntax::Sgf, Format::Sgf(tags)) => tags.contains(&("GM", self.start.tag("GM").unwrap_or("1").into())),
            _ => false,
        };
        if fits { Ok(()) } else { Err(say!(import_other_game, title = about.title)) }
    }

    /// The board that an SGF's points are on. Where it gives no size, the format has one for Go.
    fn grid(&self, usual: Grid, kind: &Kind) -> Result<Grid, Phrase> {
        let is_go = self.start.tag("GM").is_none_or(|game| game == "1");
        let size = self.start.tag("SZ").or(is_go.then_some("19")).filter(|_| self.syntax == Syntax::Sgf);
        let Some(size) = size else { return Ok(usual) };
        let (width, height) = size.split_once(':').unwrap_or((size, size));
        let size = width.parse().ok().filter(|size| width == height && (1..=WIDEST).contains(size));
        let size = size.ok_or_else(|| say!(import_other_start, title = kind.about.title))?;
        Ok(Grid { width: size, height: size, ..usual })
    }

    /// Two passes in a row are left out. They lead to a count, which is for the players to agree on here.
    fn notations(&self, grid: Grid) -> Vec<Written> {
        let mut moves: Vec<Written> = Vec::new();
        for ((side, text), place) in self.moves.iter().zip(1..) {
            let text = if self.syntax == Syntax::Sgf { sgf::notation(grid, text) } else { text.clone() };
            if text != "pass" || moves.pop_if(|last| last.text == "pass").is_none() {
                moves.push(Written { place, side: *side, text });
            }
        }
        moves
    }
}

struct Written {
    /// Among the record's moves, counted from 1.
    place: usize,
    side: Option<Side>,
    text: String,
}

fn start(kind: &'static Kind, words: &[String], rng: &mut dyn Rng) -> Result<Game, Phrase> {
    let explain = |error: OptionError| say!(import_bad_option, why = error.phrase(), game = kind.about.name);
    let options = Options::resolve(kind.about.options, words, rng).map_err(explain)?;
    kind.start(*kind.about.sides.start(), &options).map_err(explain)
}

/// A record may give a handicap and leave out its stones.
fn starts_as(game: &Game, grid: Grid, recorded: &RecordedStart) -> bool {
    let diagram = game.observe(Viewer::Public).diagram();
    let stones = |side: Side| {
        let is_own = |cell: &_| diagram.pieces.contains(&(*cell, Piece::from(side)));
        grid.cells().filter(is_own).map(|cell| grid.name(cell)).collect::<Vec<_>>()
    };
    diagram.grid == grid && (recorded.stones.iter().all(Vec::is_empty) || Side::BOTH.map(stones) == recorded.stones)
}

fn play(game: &mut Game, moves: Vec<Written>) -> Result<Vec<String>, Phrase> {
    let mut played: Vec<String> = Vec::new();
    for Written { place, side, text } in moves {
        if SKIPS.contains(&text.as_str()) && matches!(game.log().last(), Some((_, Action::Skip))) {
            continue;
        }
        if game.to_move().zip(side).is_some_and(|(seat, side)| game.side_of(seat) != side) {
            return Err(say!(import_out_of_turn, place));
        }
        let action = game.read(&text).and_then(|action| game.apply(action.clone()).map(|()| action));
        let action = action.map_err(|error| {
            // A forger must not be able to have any words repeated to someone else.
            let typed = game.is_notation(&text).then_some(&text).filter(|text| text.len() <= 12);
            let why = typed.map(|_| error.phrase());
            say!(import_illegal, place, typed, why, after = played.last())
        })?;
        played.extend(action.notation().map(String::from));
        game.advance();
    }
    if game.outcome().is_some() { Err(say!(import_is_over)) } else { Ok(played) }
}
