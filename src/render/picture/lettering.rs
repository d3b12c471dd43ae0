//! Words and numbers, set on a canvas.

use super::art::Art;
use super::canvas::{Canvas, Point, Rect};
use super::font::{BOX, EM, advance, box_width, can_draw};
use super::paint::Paint;

#[derive(Clone, Copy)]
pub struct Lettering {
    pub size: i32,
    pub paint: Paint,
}

impl Lettering {
    pub fn width(self, text: &str) -> i32 {
        signs(text).map(|sign| self.pixels(advance(sign))).sum()
    }

    pub fn write_centred(self, canvas: &mut Canvas, (x, y): Point, text: &str) {
        self.write(canvas, (x - self.width(text) / 2, y), text);
    }

    /// Writes from `x` rightwards, with the middle of the line at `y`.
    pub fn write(self, canvas: &mut Canvas, (mut x, y): Point, text: &str) {
        for sign in signs(text) {
            let width = self.pixels(advance(sign));
            let rect = Rect::around((x + width / 2, y), self.pixels(box_width(sign)), self.pixels(BOX));
            canvas.stamp(Art::Glyph(sign, self.paint), rect);
            x += width;
        }
    }

    fn pixels(self, units: i32) -> i32 {
        (units * self.size + EM / 2) / EM
    }
}

fn signs(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|sign| if can_draw(sign) { sign } else { '?' })
}
