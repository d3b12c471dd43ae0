//! Dots and Boxes: whoever draws the fourth side of a box takes it, and draws again.

mod bot;

use crate::{
    rules::{
        About, Cell, Colour, Diagram, DotsPart, Grid, Labels, Mark, MoveError, Numbering, OptionError, OptionSpec,
        Options, Outcome, Panel, Pieces, Rules, Side, Status, Surface, Touch, Values,
    },
    text::phrase::{Phrase, say},
};

#[derive(Clone)]
pub struct Dots {
    /// Who drew each line and took each box. See [`Surface::Dots`].
    paper: Pieces,
    boxes: [usize; 2],
    side: Side,
    draws_again: bool,
    /// The lines of the latest turn.
    latest: Vec<Cell>,
}

impl Dots {
    fn size(&self) -> u8 {
        self.paper.grid.width / 2
    }

    /// The one or two boxes beside a line.
    fn beside(&self, line: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.paper.grid.neighbours(line).filter(|&cell| DotsPart::of(cell) == DotsPart::Box)
    }

    /// The sides of a box that have yet to be drawn.
    fn gaps(&self, square: Cell) -> impl Iterator<Item = Cell> {
        self.paper.grid.neighbours(square).filter(|&line| self.paper[line].is_none())
    }

    fn vacant(&self, part: DotsPart) -> impl Iterator<Item = Cell> {
        self.paper.vacant().filter(move |&cell| DotsPart::of(cell) == part)
    }
}

impl Rules for Dots {
    type Move = Cell;

    const ABOUT: &'static About = &About {
        name: "dots",
        aliases: &["dotsandboxes"],
        title: "Dots and Boxes",
        summary: || say!(dots_summary),
        options: &[OptionSpec { name: "size", values: Values::Size(2..=9), default: "5" }],
        numbering: Numbering::None,
        has_runs: true,
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, options: &Options) -> Result<Self, OptionError> {
        let paper = Pieces::empty(Grid::square(2 * options.number::<u8>("size") + 1, Surface::Dots, Labels::Dots));
        Ok(Self { paper, boxes: [0; 2], side: Side::FIRST, draws_again: false, latest: Vec::new() })
    }

    fn status(&self) -> Status {
        let [one, other] = self.boxes;
        if one + other < usize::from(self.size()).pow(2) {
            return Status::Turn(self.side);
        }
        Status::Over(Outcome::by_score(&self.boxes, say!(dots_result, most = one.max(other), fewest = one.min(other))))
    }

    fn moves(&self) -> Vec<Cell> {
        self.vacant(DotsPart::Line).collect()
    }

    fn read(&self, text: &str) -> Result<Cell, MoveError> {
        let dots = Grid::square(self.size() + 1, Surface::Points, Labels::Chess);
        let line = match dots.read_cells(text)?[..] {
            // The other end may be the next word.
            [_] => return Err(MoveError::Unreadable),
            [from, to] if dots.distance(from, to) == 1 => Cell { col: from.col + to.col, row: from.row + to.row },
            _ => return MoveError::illegal(say!(dots_not_a_line)),
        };
        match self.paper[line] {
            Some(_) => MoveError::illegal(say!(dots_line_drawn, line = self.write(&line))),
            None => Ok(line),
        }
    }

    fn write(&self, &line: &Cell) -> String {
        self.paper.grid.name(line)
    }

    fn play(&mut self, &line: &Cell) {
        if !std::mem::take(&mut self.draws_again) {
            self.latest.clear();
        }
        self.latest.push(line);
        self.paper[line] = Some(self.side);
        for square in self.beside(line) {
            if self.gaps(square).next().is_none() {
                self.paper[square] = Some(self.side);
                self.boxes[self.side] += 1;
                self.draws_again = true;
            }
        }
        if !self.draws_again {
            self.side = self.side.opponent();
        }
    }

    fn diagram(&self, _: Side) -> Diagram {
        let panel = |side: Side, colour, symbol| Panel::new(colour, symbol, say!(dots_boxes, count = self.boxes[side]));
        let marks: Vec<_> = Mark::Last.on(self.latest.clone()).collect();
        self.paper.diagram(vec![panel(Side::FIRST, Colour::Red, 'x'), panel(Side::SECOND, Colour::Blue, 'o')], &marks)
    }

    fn prompt(&self) -> Option<Phrase> {
        self.draws_again.then(|| say!(dots_again))
    }

    fn touches(&self, &line: &Cell) -> Vec<Vec<Touch>> {
        vec![vec![line.into()]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        games::testing::{assert_counts, assert_games_in, played, refusal},
        rules::Action,
    };

    #[test]
    fn agrees_with_the_referee() {
        assert_counts::<Dots>("", &[60, 3540]);
        assert_games_in("seeds-lines-rows.jsonl", "dots");
    }

    #[test]
    fn a_line_is_its_ends_in_either_order() {
        let game = played("dots", "a1a2, a1b1, a2b2");
        for text in ["b1b2,e6f6", "B2-B1 F6-E6", "b1 b2 e6 f6", "b2 to b1, e6 - f6"] {
            assert_eq!(game.read(text), Ok(Action::Move("b1b2,e6f6".into())), "{text}");
        }
        assert_eq!(refusal(&game, "a2a1"), "the line a1a2 is already drawn");
        assert!(refusal(&game, "a1b2").contains("next to each other"));
    }
}
