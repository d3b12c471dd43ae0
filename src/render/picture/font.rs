//! The outlines and widths of DejaVu Sans Bold.

use std::sync::{LazyLock, OnceLock};

use tiny_skia::{PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};

use super::pen::Shape;

static FACE: LazyLock<Option<Face<'static>>> = LazyLock::new(|| Face::parse(dejavu::sans::bold(), 0).ok());

/// In the font's units: its size, the height of a glyph's box, and where in that the baseline lies.
pub const EM: i32 = 2048;
pub const BOX: i32 = 2560;
const BASELINE: i32 = 1960;

/// Scripts after the Armenian need shaping or run from the right, up to where the Latin additions and the signs begin.
pub fn can_draw(sign: char) -> bool {
    let is_simple = matches!(sign, ..'\u{590}' | '\u{1e00}'..'\u{2c00}');
    sign.is_ascii() || is_simple && FACE.as_ref().is_some_and(|face| face.glyph_index(sign).is_some())
}

pub fn advance(sign: char) -> i32 {
    // Each label of each picture asks several times, and the font is slow to search.
    static OF_ASCII: [OnceLock<i32>; 128] = [const { OnceLock::new() }; 128];
    OF_ASCII
        .get(sign as usize)
        .map_or_else(|| look_up_advance(sign), |known| *known.get_or_init(|| look_up_advance(sign)))
}

fn look_up_advance(sign: char) -> i32 {
    FACE.as_ref().and_then(|face| face.glyph_hor_advance(face.glyph_index(sign)?)).map_or(0, i32::from)
}

/// Wider than the advance, since J and a few others overhang.
pub fn box_width(sign: char) -> i32 {
    advance(sign) + EM / 8
}

pub fn glyph(sign: char) -> Shape {
    let mut outline = Outline(PathBuilder::new());
    FACE.as_ref().and_then(|face| face.outline_glyph(face.glyph_index(sign)?, &mut outline));
    let into_box = Transform::from_scale(100.0 / box_width(sign) as f32, -100.0 / BOX as f32)
        .pre_translate((EM / 16) as f32, -BASELINE as f32);
    Shape::Outline(outline.0.finish().and_then(|path| path.transform(into_box)))
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
