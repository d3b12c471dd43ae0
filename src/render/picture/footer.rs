//! Scores, dice and notes, flowing in centred lines under the board.

use super::art::Art;
use super::canvas::{Canvas, Rect};
use super::lettering::Lettering;
use super::paint::Paint;
use super::size::WIDTH;
use super::theme::{Theme, art_of};
use crate::render::Captions;
use crate::rules::{Diagram, Figure, Mark, Piece, Side};
use crate::text::phrase::say;

const ROOM: i32 = WIDTH - 40;
const GAP: i32 = 12;
const BADGE: i32 = 48;
const SCORE: Lettering = Lettering { size: 23, paint: Paint::INK };
const NOTE: i32 = 22;
/// So many characters of a note fit on a line.
const NOTE_COLUMNS: usize = 42;

enum Item {
    Score(Art, String),
    /// Its place among the dice, by which it is touched as `die0` and so on, and its pips.
    Die(usize, u8),
    Note(String),
}

pub struct Footer {
    lines: Vec<Vec<Item>>,
}

impl Footer {
    pub fn of(diagram: &Diagram, captions: &Captions) -> Self {
        let scores = Side::enumerate(&captions.sides).filter(|(_, words)| !words.score.is_empty());
        let scores: Vec<_> =
            scores.map(|(side, words)| Item::Score(emblem(diagram, side), words.score.clone())).collect();
        let mut footer = Self { lines: Vec::new() };
        footer.flow(diagram.dice.iter().enumerate().map(|(index, &pips)| Item::Die(index, pips)).collect());
        footer.flow(scores);
        for line in captions.notes.iter().flat_map(|note| textwrap::wrap(note, NOTE_COLUMNS)) {
            footer.lines.push(vec![Item::Note(line.into())]);
        }
        footer
    }

    /// Halves a line until it fits, so that four scores make two even lines.
    fn flow(&mut self, mut items: Vec<Item>) {
        if items.len() > 1 && width(&items) > ROOM {
            let rest = items.split_off(items.len().div_ceil(2));
            self.flow(items);
            self.flow(rest);
        } else if !items.is_empty() {
            self.lines.push(items);
        }
    }

    pub fn height(&self) -> i32 {
        self.lines.iter().map(|line| line[0].height() + GAP).sum::<i32>() + if self.lines.is_empty() { 0 } else { GAP }
    }

    pub fn draw(&self, canvas: &mut Canvas, theme: &Theme, top: i32) {
        let mut y = top + 4;
        for line in &self.lines {
            let mut x = (WIDTH - width(line)) / 2;
            for item in line {
                item.draw(canvas, theme, Rect::new(x, y, item.width(), item.height()));
                x += item.width() + GAP;
            }
            y += line[0].height() + GAP;
        }
    }
}

fn width(line: &[Item]) -> i32 {
    line.iter().map(|item| item.width() + GAP).sum::<i32>() - GAP
}

/// A piece that stands for its side.
fn emblem(diagram: &Diagram, side: Side) -> Art {
    let has_fog = diagram.marks.iter().any(|&(_, mark)| mark == Mark::Fog);
    let is_on_board = |figure| has_fog || diagram.pieces.iter().any(|&(_, piece)| piece == Piece::Of(side, figure));
    let figure = [Figure::King, Figure::Queen].into_iter().find(|&figure| is_on_board(figure));
    art_of(diagram, Piece::Of(side, figure.unwrap_or(Figure::Plain)))
}

impl Item {
    fn width(&self) -> i32 {
        match self {
            Self::Score(_, score) => BADGE + SCORE.width(score) + 24,
            Self::Die(..) => self.height(),
            Self::Note(_) => ROOM,
        }
    }

    fn height(&self) -> i32 {
        match self {
            Self::Score(..) => BADGE,
            Self::Die(..) => 64,
            Self::Note(_) => NOTE,
        }
    }

    fn draw(&self, canvas: &mut Canvas, theme: &Theme, place: Rect) {
        let middle = place.y + place.height / 2;
        match self {
            Self::Score(piece, score) => {
                canvas.fill_rounded(place, BADGE / 2, Paint::hex(0xf7f2e6));
                canvas.stamp(*piece, Rect { width: BADGE, ..place }.grown(-5));
                SCORE.write(canvas, (place.x + BADGE + 4, middle), score);
            }
            Self::Die(index, pips) => {
                canvas.stamp(Art::Die(*pips), place);
                canvas.spot(&format!("die{index}"), place, || say!(touch_die, pips));
            }
            Self::Note(note) => theme.lettering(NOTE).write_centred(canvas, (WIDTH / 2, middle), note),
        }
    }
}
