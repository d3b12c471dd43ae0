//! What painters draw on. It becomes either a PNG or an SVG, and they need not know which.

use super::art::Art;
use super::paint::Paint;
use super::pixels::Pixels;
pub use super::rect::{Point, Rect};
use super::svg::Elements;
use crate::render::name_of_cell;
use crate::rules::{Cell, Diagram, Touch};
use crate::text::phrase::Phrase;

pub struct Canvas<'a> {
    output: CanvasOutput<'a>,
    /// How far down the picture everything is moved.
    pub top: i32,
}

pub enum CanvasOutput<'a> {
    Png(&'a mut Pixels),
    Svg(&'a mut Elements, &'a mut Vec<Spot>),
}

/// Where something that can be touched is drawn.
pub struct Spot {
    pub touch: Touch,
    pub rect: Rect,
    /// A cell is named only when asked, since a large board has hundreds.
    name: Option<Phrase>,
}

impl Spot {
    /// What a screen reader calls it: "e4, white pawn".
    pub fn name(&self, diagram: &Diagram) -> Option<Phrase> {
        self.name.clone().or_else(|| self.touch.cell().map(|cell| name_of_cell(diagram, cell)))
    }
}

impl<'a> Canvas<'a> {
    pub fn on(output: CanvasOutput<'a>) -> Self {
        Self { output, top: 0 }
    }

    fn placed(&self, rect: Rect) -> Rect {
        Rect { y: self.top + rect.y, ..rect }
    }

    pub fn fill(&mut self, rect: Rect, paint: Paint) {
        let rect = self.placed(rect);
        match &mut self.output {
            CanvasOutput::Png(pixels) => pixels.fill(rect, paint),
            CanvasOutput::Svg(elements, _) => elements.fill(rect, 0, paint),
        }
    }

    pub fn fill_rounded(&mut self, rect: Rect, radius: i32, paint: Paint) {
        let rect = self.placed(rect);
        match &mut self.output {
            CanvasOutput::Png(pixels) => pixels.fill_rounded(rect, radius, paint),
            CanvasOutput::Svg(elements, _) => elements.fill(rect, radius, paint),
        }
    }

    pub fn stamp(&mut self, art: Art, rect: Rect) {
        let rect = self.placed(rect);
        match &mut self.output {
            CanvasOutput::Png(pixels) => pixels.stamp(art, rect),
            CanvasOutput::Svg(elements, _) => elements.stamp(art, rect),
        }
    }

    /// Notes where a cell can be touched.
    pub fn cell_spot(&mut self, cell: Cell, rect: Rect) {
        let rect = self.placed(rect);
        if let CanvasOutput::Svg(_, spots) = &mut self.output {
            spots.push(Spot { touch: cell.into(), rect, name: None });
        }
    }

    /// Notes where [`Touch::Thing`] can be touched, and what a screen reader calls it.
    pub fn spot(&mut self, thing: &str, rect: Rect, name: impl FnOnce() -> Phrase) {
        let rect = self.placed(rect);
        if let CanvasOutput::Svg(_, spots) = &mut self.output {
            spots.push(Spot { touch: Touch::thing(thing), rect, name: Some(name()) });
        }
    }
}
