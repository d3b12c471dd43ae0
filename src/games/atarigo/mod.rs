//! Atari Go: the rules of Go, but the first capture wins.

mod bot;
mod ladder;

use super::family::goban::{self, Goban};
use crate::{
    rules::{
        About, Cell, Diagram, Format, MoveError, Numbering, OptionError, OptionSpec, Options, Outcome, Pieces,
        RecordedStart, Rules, Side, Status, Values,
    },
    text::phrase::{Phrase, say},
};

#[derive(Clone)]
pub struct AtariGo {
    pub goban: Goban,
    pub turn: Side,
    /// How many captured stones win.
    pub target: usize,
}

/// Why the side to move has lost.
enum Loss {
    Captures,
    NoMove,
}

impl Loss {
    fn of(opponent_needs: i32, can_move: impl FnOnce() -> bool) -> Option<Self> {
        if opponent_needs <= 0 { Some(Self::Captures) } else { (!can_move()).then_some(Self::NoMove) }
    }
}

impl AtariGo {
    /// How many more stones a side must capture.
    fn needs(&self, side: Side) -> i32 {
        self.target as i32 - self.goban.captured[side] as i32
    }
}

impl Rules for AtariGo {
    type Move = Cell;

    const ABOUT: &'static About = &About {
        name: "atarigo",
        aliases: &["capturego"],
        title: "Atari Go",
        summary: || say!(atarigo_summary),
        options: &[
            OptionSpec { name: "size", values: Values::Size(5..=19), default: "9" },
            OptionSpec { name: "start", values: Values::Choice(&["cross", "empty"]), default: "cross" },
            OptionSpec { name: "captures", values: Values::Number(1..=100), default: "1" },
        ],
        numbering: Numbering::ByPly,
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, options: &Options) -> Result<Self, OptionError> {
        let size = options.number("size");
        let mut stones = Pieces::empty(goban::grid(size));
        if options.text("start") == "cross" {
            let corner = (size - 1) / 2;
            for (across, down, side) in [(0, 0, 0), (1, 0, 1), (0, 1, 1), (1, 1, 0)] {
                stones[Cell { col: corner + across, row: corner + down }] = Some(Side(side));
            }
        }
        Ok(Self { goban: Goban::new(stones), turn: Side::FIRST, target: options.number("captures") })
    }

    fn status(&self) -> Status {
        let mover = self.turn.opponent();
        let reason = match Loss::of(self.needs(mover), || self.goban.legal_points(self.turn).next().is_some()) {
            Some(Loss::Captures) => say!(atarigo_captured, captured = self.goban.captured[mover]),
            Some(Loss::NoMove) => say!(atarigo_no_move, colour = goban::COLOURS[self.turn].name()),
            None => return Status::Turn(self.turn),
        };
        Status::Over(Outcome::win(mover, reason))
    }

    fn moves(&self) -> Vec<Cell> {
        self.goban.legal_points(self.turn).collect()
    }

    fn read(&self, text: &str) -> Result<Cell, MoveError> {
        self.goban.read(self.turn, text)
    }

    fn write(&self, &point: &Cell) -> String {
        self.goban.stones.grid.name(point)
    }

    fn play(&mut self, &point: &Cell) {
        self.goban.play(self.turn, point);
        self.turn = self.turn.opponent();
    }

    fn diagram(&self, _: Side) -> Diagram {
        self.goban.diagram(|side| match self.target {
            1 => None,
            target => Some(say!(atarigo_score, captured = self.goban.captured[side], target)),
        })
    }

    fn format(&self) -> Format {
        let rules = say!(atarigo_record_comment, target = self.target).to_string();
        Format::Sgf(vec![("GM", "1".into()), ("KM", "0".into()), ("GC", rules)])
    }

    /// SGF has no property for the number of captures, so it is read from the comment that [`Self::format`] writes.
    fn options_for(start: &RecordedStart) -> Result<Vec<String>, Phrase> {
        let comment = start.tag("GC").filter(|comment| comment.starts_with(Self::ABOUT.title)).unwrap_or_default();
        let captures = comment.split(' ').find_map(|word| word.parse::<u32>().ok());
        let empty = start.stones.iter().all(Vec::is_empty).then(|| "-start=empty".into());
        Ok(captures.map(|captures| format!("-captures={captures}")).into_iter().chain(empty).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_ends, played, records, refusal, start};

    #[test]
    fn move_counts() {
        assert_counts::<AtariGo>("", &[77, 5852, 438_900]);
    }

    #[test]
    #[ignore = "minutes in a debug build"]
    fn deep_move_counts() {
        assert_counts::<AtariGo>("", &[77, 5852, 438_900, 32_455_216]);
    }

    #[test]
    fn recorded_games() {
        #[derive(serde::Deserialize)]
        struct Recorded {
            moves: Vec<String>,
            legal_counts: Vec<usize>,
            suicides: Vec<(usize, String)>,
            winner: Side,
        }
        for record in records::<Recorded>("atarigo-games.jsonl") {
            let mut game = start("atarigo");
            for (ply, text) in record.moves.iter().enumerate() {
                assert_eq!(game.legal_moves().len(), record.legal_counts[ply]);
                for (_, point) in record.suicides.iter().filter(|&&(when, _)| when == ply) {
                    assert!(refusal(&game, point).contains("without a liberty"));
                }
                game.play(text).unwrap();
            }
            assert_eq!(game.outcome().unwrap().winners(), [record.winner.0]);
        }
    }

    #[test]
    fn the_cross_stays_central() {
        for (size, black) in [(5, "c3 d2"), (6, "c4 d3"), (9, "e5 f4"), (19, "k10 l9")] {
            let game = start(&format!("atarigo -size={size}"));
            let stones = &game.rules::<AtariGo>().unwrap().goban.stones;
            assert_eq!(stones.grid.names(stones.cells_of(Side::FIRST)), black);
        }
    }

    #[test]
    fn play_goes_on_to_the_target_and_no_position_repeats() {
        let mut game = played("atarigo -size=5 -start=empty -captures=2", "a2, b2, b1, c1, e5, a1");
        assert!(refusal(&game, "b1").contains("ko rule"));
        for text in ["d5", "e1", "b1", "d1", "e4", "a1"] {
            game.play(text).unwrap();
        }
        assert_ends(&game.status(), &[1], "2 stones captured");
    }
}
