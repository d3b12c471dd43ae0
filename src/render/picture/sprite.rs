//! Art turned into pixels, once for the life of the process.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::art::Art;
use super::paint::{Paint, Palette};
use super::pen::Pen;
use super::size::STRIDE;

/// Smooth edges get only a few shades, which keeps the palette and the PNG small.
const EDGE_TOLERANCE: u8 = 34;

/// Art at a width and height. There are only so many, so the cache needs no limit.
pub type SpriteKey = (Art, u16, u16);

/// Pixels are indices into `paints`, and offsets count from the sprite's top left on a canvas.
#[derive(Default)]
pub struct Sprite {
    pub paints: Vec<Paint>,
    /// The opaque pixels, and where each run of them goes.
    pub solid: Vec<u8>,
    pub runs: Vec<(u32, Range<u32>)>,
    /// The pixels that let the background through.
    pub sheer: Vec<(u32, u8)>,
}

impl Sprite {
    pub fn of(key: SpriteKey) -> Arc<Self> {
        static DRAWN: LazyLock<Mutex<HashMap<SpriteKey, Arc<Sprite>>>> = LazyLock::new(Mutex::default);
        let mut drawn = DRAWN.lock().unwrap_or_else(PoisonError::into_inner);
        drawn.entry(key).or_insert_with(|| Arc::new(Self::draw(key).unwrap_or_default())).clone()
    }

    fn draw((art, width, height): SpriteKey) -> Option<Self> {
        let mut pen = Pen::for_pixels(width, height)?;
        art.draw(&mut pen);
        let (pixmap, paints) = pen.into_pixels()?;
        let mut palette = Palette::new();
        for paint in paints {
            palette.index(paint, 0);
        }
        let mut sprite = Self::default();
        let mut previous = (Paint::CLEAR, 0);
        for (y, row) in pixmap.data().chunks_exact(4 * usize::from(width)).enumerate() {
            for (offset, &pixel) in ((y * STRIDE) as u32..).zip(row.as_chunks().0) {
                if Paint(pixel) != previous.0 {
                    previous = (Paint(pixel), palette.index(Paint(pixel), EDGE_TOLERANCE));
                }
                match palette.paints()[usize::from(previous.1)].alpha() {
                    0 => {}
                    u8::MAX => sprite.add_solid(offset, previous.1),
                    _ => sprite.sheer.push((offset, previous.1)),
                }
            }
        }
        Some(Self { paints: palette.paints().to_vec(), ..sprite })
    }

    fn add_solid(&mut self, offset: u32, pixel: u8) {
        match self.runs.last_mut() {
            Some((start, run)) if *start + run.end - run.start == offset => run.end += 1,
            _ => self.runs.push((offset, self.solid.len() as u32..self.solid.len() as u32 + 1)),
        }
        self.solid.push(pixel);
    }
}
