//! What a canvas is given, as SVG. Each piece of art is defined once and used wherever it is stamped.

use std::collections::HashSet;
use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::art::Art;
use super::paint::Paint;
use super::pen::{Pen, paint_attributes};
use super::rect::Rect;
use super::size::WIDTH;

/// Fills that are thicker get hard edges, so that no seam shows between squares. Thinner ones are lines.
const THICKEST_LINE: i32 = 8;

#[derive(Default)]
pub struct Elements {
    defined: HashSet<u32>,
    definitions: String,
    body: String,
}

// Writing to a `String` cannot fail.
impl Elements {
    pub fn fill(&mut self, Rect { x, y, width, height }: Rect, radius: i32, paint: Paint) {
        let edges = match radius {
            0 if width.min(height) > THICKEST_LINE => r#" shape-rendering="crispEdges""#.into(),
            0 => String::new(),
            _ => format!(r#" rx="{radius}""#),
        };
        let fill = paint_attributes("fill", paint);
        _ = write!(self.body, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"{edges}{fill}/>"#);
    }

    pub fn stamp(&mut self, art: Art, Rect { x, y, width, height }: Rect) {
        // Equal ids mean equal art, so several boards can share a page.
        let id = BuildHasherDefault::<DefaultHasher>::new().hash_one((art, width, height)) as u32;
        if self.defined.insert(id) {
            let mut pen = Pen::for_svg(width);
            art.draw(&mut pen);
            let (across, down, paths) = (width as f32 / 100.0, height as f32 / 100.0, pen.into_svg());
            _ = write!(self.definitions, r#"<g id="a{id:x}" transform="scale({across} {down})">{paths}</g>"#);
        }
        _ = write!(self.body, r##"<use href="#a{id:x}" x="{x}" y="{y}"/>"##);
    }

    pub fn finish(self, height: i32) -> String {
        let Self { definitions, body, .. } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"board\" viewBox=\"0 0 {WIDTH} {height}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\" aria-hidden=\"true\"><defs>{definitions}</defs>{body}</svg>"
        )
    }
}
