//! The board as a PNG. Every move pays for two, so each shape is drawn smoothly only once, as a sprite, and a picture
//! is sprites copied into indexed rows. Equal cells are equal bytes, which also keeps the file small.

mod art;
mod board;
mod canvas;
mod chessmen;
mod font;
mod footer;
mod layout;
mod lettering;
mod paint;
mod pen;
mod pieces;
mod size;
mod sprite;
#[cfg(test)]
mod tests;
mod theme;
mod track;

use self::board::GridPainter;
use self::canvas::{Canvas, Rect};
use self::footer::Footer;
use self::layout::Layout;
use self::size::WIDTH;
use self::theme::Theme;
use crate::render::Captions;
use crate::rules::{Diagram, Surface};

const PIXELS_PER_CSS_PIXEL: i32 = 2;
const CORNER: i32 = 20;
/// Deflate takes most of the time. Its slower level takes twice as long, and is kept for the busiest boards.
const QUICK_DEFLATE: i32 = 2;
const TIGHT_DEFLATE: i32 = 4;
const MANY_PIECES: usize = 100;

#[derive(Clone)]
pub struct Picture {
    pub png: Vec<u8>,
    /// The size to show it at, in CSS pixels.
    pub width: u32,
    pub height: u32,
}

pub fn picture(diagram: &Diagram, captions: &Captions) -> Picture {
    let surface = diagram.grid.surface;
    let (theme, layout, footer) = (Theme::of(surface), Layout::of(diagram.grid), Footer::of(diagram, captions));
    let board_height = if surface == Surface::Track { track::HEIGHT } else { layout.height };
    let css_height = (board_height + footer.height() + 1) / PIXELS_PER_CSS_PIXEL;
    let height = css_height * PIXELS_PER_CSS_PIXEL;

    let mut canvas = Canvas::new(height);
    canvas.fill_rounded(Rect::new(0, 0, WIDTH, height), CORNER, theme.frame);
    match surface {
        Surface::Track => track::draw(&mut canvas, diagram, &theme),
        _ => GridPainter { canvas: &mut canvas, diagram, layout: &layout, theme: &theme }.draw(),
    }
    footer.draw(&mut canvas, &theme, board_height);

    let is_busy = diagram.pieces.len() > MANY_PIECES || surface == Surface::Track;
    let level = if is_busy { TIGHT_DEFLATE } else { QUICK_DEFLATE };
    // Encoding into memory fails only for a size of nothing, and the margins alone are more.
    let png = canvas.encode(level).unwrap_or_default();
    Picture { png, width: (WIDTH / PIXELS_PER_CSS_PIXEL) as u32, height: css_height as u32 }
}
