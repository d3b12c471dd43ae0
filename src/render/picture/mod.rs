//! The board as a PNG or an SVG, from the same painters. Every move pays for two PNGs, so each shape is drawn smoothly
//! only once, as a sprite, and a picture is sprites copied into indexed rows. Equal cells are equal bytes, which also
//! keeps the file small.

mod art;
mod board;
mod brush;
mod canvas;
mod cards;
mod characters;
mod chart;
mod chessmen;
mod dots;
mod eastern_boards;
mod eastern_men;
mod font;
mod footer;
mod footnotes;
mod layout;
mod lettering;
mod nested;
mod paint;
mod pegboard;
mod pen;
mod pieces;
mod pits;
mod pixels;
mod rect;
mod rows;
mod scores;
mod seas;
mod shapes;
mod size;
mod sprite;
mod suits;
mod svg;
#[cfg(test)]
mod tests;
mod theme;
mod track;

use self::board::GridPainter;
pub use self::canvas::Spot;
use self::canvas::{Canvas, CanvasOutput, Rect};
use self::footer::Footer;
pub use self::footnotes::footnotes;
use self::layout::Layout;
use self::paint::Paint;
use self::pixels::Pixels;
use self::rows::Rows;
use self::size::WIDTH;
use self::svg::Elements;
use self::theme::Theme;
use crate::domain::review::Chart;
use crate::render::Captions;
use crate::rules::{Diagram, Surface};

const PIXELS_PER_CSS_PIXEL: i32 = 2;
const CORNER: i32 = 20;
/// What cards and dice lie on.
const CLOTH: Paint = Paint::hex(0x226b47);
const BARE_HEIGHT: i32 = 8;
/// Deflate takes most of the time. Its slower level takes twice as long, and is kept for the busiest boards.
const QUICK_DEFLATE: i32 = 2;
const TIGHT_DEFLATE: i32 = 4;
/// A star with six colours on it needs more still to keep its mail small, and so do the several pictures of a review.
const TIGHTEST_DEFLATE: i32 = 8;
const MANY_PIECES: usize = 100;
const MANY_THINGS: usize = 25;

#[derive(Clone)]
pub struct Picture {
    pub png: Vec<u8>,
    /// The size to show it at, in CSS pixels.
    pub width: u32,
    pub height: u32,
}

pub struct Svg {
    /// An `<svg>` element with no style, script or text in it.
    pub markup: String,
    /// In the units of its view box, as the spots are.
    pub width: i32,
    pub height: i32,
    /// Where two overlap, the later one is on top.
    pub spots: Vec<Spot>,
}

impl Picture {
    /// Encoding into memory fails only for a size of nothing, and the margins alone are more.
    fn new(png: Result<Vec<u8>, png::EncodingError>, height: i32) -> Self {
        let [width, height] = [WIDTH, height].map(|pixels| (pixels / PIXELS_PER_CSS_PIXEL) as u32);
        Self { png: png.unwrap_or_default(), width, height }
    }
}

pub fn picture(diagram: &Diagram, captions: &Captions) -> Picture {
    let (pixels, height) = painted(diagram, captions);
    let things: usize = diagram.rows.iter().map(|row| row.items.len()).sum();
    let is_busy = diagram.pieces.len() > MANY_PIECES
        || things > MANY_THINGS
        || matches!(diagram.grid.surface, Surface::Track | Surface::Shogi);
    let level = match diagram.grid.surface {
        Surface::Star => TIGHTEST_DEFLATE,
        _ if is_busy => TIGHT_DEFLATE,
        _ => QUICK_DEFLATE,
    };
    Picture::new(pixels.encode(level), height)
}

/// It is shown at the same size, and is less sharp. Three fit in a mail.
pub fn light_picture(diagram: &Diagram, captions: &Captions) -> Picture {
    let (pixels, height) = painted(diagram, captions);
    Picture::new(pixels.encode_halved(TIGHTEST_DEFLATE), height)
}

pub fn chart_picture(chart: &Chart) -> Picture {
    let mut pixels = Pixels::new(chart::HEIGHT);
    chart::draw(&mut Canvas::on(CanvasOutput::Png(&mut pixels)), &chart.samples, CORNER);
    Picture::new(pixels.encode(TIGHTEST_DEFLATE), chart::HEIGHT)
}

/// With the height.
fn painted(diagram: &Diagram, captions: &Captions) -> (Pixels, i32) {
    let (captions, _) = footnotes::split(captions);
    let scene = Scene::of(diagram, &captions);
    let mut pixels = Pixels::new(scene.height);
    scene.draw(&mut Canvas::on(CanvasOutput::Png(&mut pixels)));
    (pixels, scene.height)
}

pub fn svg(diagram: &Diagram, captions: &Captions) -> Svg {
    let (captions, _) = footnotes::split(captions);
    let scene = Scene::of(diagram, &captions);
    let (mut elements, mut spots) = (Elements::default(), Vec::new());
    scene.draw(&mut Canvas::on(CanvasOutput::Svg(&mut elements, &mut spots)));
    Svg { markup: elements.finish(scene.height), width: WIDTH, height: scene.height, spots }
}

/// A diagram, measured and ready to draw.
struct Scene<'a> {
    diagram: &'a Diagram,
    captions: &'a Captions,
    above: Rows<'a>,
    below: Rows<'a>,
    layout: Layout,
    footer: Footer,
    board_height: i32,
    height: i32,
}

impl<'a> Scene<'a> {
    fn of(diagram: &'a Diagram, captions: &'a Captions) -> Self {
        let (layout, footer) = (Layout::of(diagram.grid), Footer::of(diagram, captions));
        let board_height = match diagram.grid.surface {
            Surface::Track => track::HEIGHT,
            Surface::Pits => pits::HEIGHT,
            Surface::Dots => dots::HEIGHT,
            Surface::Nested => nested::HEIGHT,
            Surface::Sea => seas::height(diagram),
            _ => layout.height,
        };
        let board_height = if diagram.has_board() { board_height } else { BARE_HEIGHT + pegboard::height(diagram) };
        let (above, below) = (Rows::of(diagram, captions, true), Rows::of(diagram, captions, false));
        let height = above.height + board_height + below.height + scores::height(diagram) + footer.height();
        let height = (height + 1) / PIXELS_PER_CSS_PIXEL * PIXELS_PER_CSS_PIXEL;
        Self { diagram, captions, above, below, layout, footer, board_height, height }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (diagram, theme) = (self.diagram, &Theme::of(self.diagram.grid.surface));
        let ground = if diagram.has_board() { theme.frame } else { CLOTH };
        canvas.fill_rounded(Rect::new(0, 0, WIDTH, self.height), CORNER, ground);
        self.above.draw(canvas, diagram, 0);
        // Painters of boards count from the board's own top.
        canvas.top = self.above.height;
        match diagram.grid.surface {
            _ if !diagram.has_board() => pegboard::draw(canvas, diagram),
            Surface::Sea => seas::draw(canvas, diagram, self.captions, theme),
            Surface::Track => track::draw(canvas, diagram, theme),
            Surface::Pits => pits::draw(canvas, diagram, theme),
            Surface::Dots => dots::draw(canvas, diagram, theme),
            Surface::Nested => nested::draw(canvas, diagram, theme),
            _ => GridPainter { canvas, diagram, layout: &self.layout, theme }.draw(),
        }
        self.below.draw(canvas, diagram, self.board_height);
        let top = self.board_height + self.below.height;
        scores::draw(canvas, diagram, self.captions, top);
        self.footer.draw(canvas, theme, top + scores::height(diagram));
    }
}
