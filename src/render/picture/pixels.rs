//! Indexed pixels, laid out as PNG wants them, so that encoding is one pass of deflate.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Status};

use super::art::Art;
use super::paint::{Paint, Palette};
use super::rect::Rect;
use super::size::{STRIDE, WIDTH};
use super::sprite::{Sprite, SpriteKey};

const BLEND_TOLERANCE: u8 = 10;
const SOLID_TOLERANCE: u8 = 4;
const HALVED_TOLERANCE: u8 = 24;
/// The byte that opens a row of differences from the row above (PNG §9.2).
const FILTER_UP: u8 = 2;

// Freeing these after each picture would leave the heap full of holes, some megabytes of them in a backlog.
thread_local! {
    static SPARE_ROWS: Cell<Vec<u8>> = Cell::default();
    static DEFLATERS: RefCell<HashMap<i32, Deflate>> = RefCell::default();
}

pub struct Pixels {
    height: i32,
    rows: Vec<u8>,
    palette: Palette,
    stamps: HashMap<SpriteKey, Stamp>,
    /// What each sheer paint makes of each paint in the palette; 0 until it is needed.
    blends: Vec<(Paint, [u8; 256])>,
}

/// A sprite in this canvas's palette.
struct Stamp {
    sprite: Arc<Sprite>,
    solid: Vec<u8>,
    /// For each of the sprite's paints, its place in the palette if it is opaque and in `blends` if not.
    places: Box<[u16; 256]>,
}

impl Pixels {
    pub fn new(height: i32) -> Self {
        let mut rows = SPARE_ROWS.take();
        rows.clear();
        rows.resize(STRIDE * height as usize, 0);
        Self { height, rows, palette: Palette::new(), stamps: HashMap::new(), blends: Vec::new() }
    }

    pub fn fill(&mut self, rect: Rect, paint: Paint) {
        let Some(origin) = self.origin(rect) else { return };
        let index = self.palette.index(paint, 0);
        for row in self.rows[origin..].chunks_mut(STRIDE).take(rect.height as usize) {
            row[..rect.width as usize].fill(index);
        }
    }

    pub fn fill_rounded(&mut self, Rect { x, y, width, height }: Rect, radius: i32, paint: Paint) {
        let across = 2 * radius;
        for (left, top) in [x, x + width - across].into_iter().flat_map(|x| [(x, y), (x, y + height - across)]) {
            self.stamp(Art::Dot(paint), Rect::new(left, top, across, across));
        }
        for top in [y, y + height - radius] {
            self.fill(Rect::new(x + radius, top, width - across, radius), paint);
        }
        self.fill(Rect::new(x, y + radius, width, height - across), paint);
    }

    pub fn stamp(&mut self, art: Art, rect: Rect) {
        let Some(origin) = self.origin(rect) else { return };
        let Self { rows, palette, stamps, blends, .. } = self;
        let key = (art, rect.width as u16, rect.height as u16);
        let stamp = stamps.entry(key).or_insert_with(|| Stamp::new(Sprite::of(key), palette, blends));
        let rows = &mut rows[origin..];
        for (offset, run) in &stamp.sprite.runs {
            let run = &stamp.solid[run.start as usize..run.end as usize];
            rows[*offset as usize..][..run.len()].copy_from_slice(run);
        }
        for &(offset, paint) in &stamp.sprite.sheer {
            let (offset, (sheer, results)) =
                (offset as usize, &mut blends[usize::from(stamp.places[usize::from(paint)])]);
            let under = usize::from(rows[offset]);
            if results[under] == 0 {
                results[under] = palette.index(sheer.over(palette.paints()[under]), BLEND_TOLERANCE);
            }
            rows[offset] = results[under];
        }
    }

    /// Where a rectangle starts in `rows`, if it is wholly on the canvas.
    fn origin(&self, Rect { x, y, width, height }: Rect) -> Option<usize> {
        let fits = x.min(y) >= 0 && width.min(height) > 0 && x + width <= WIDTH && y + height <= self.height;
        fits.then(|| y as usize * STRIDE + 1 + x as usize)
    }

    pub fn encode(self, level: i32) -> Result<Vec<u8>, png::EncodingError> {
        self.encode_at(WIDTH, level)
    }

    /// As [`Self::encode`], with one pixel for every four, and few shades at the edges.
    pub fn encode_halved(self, level: i32) -> Result<Vec<u8>, png::EncodingError> {
        let (mut halved, mut palette, mut means) = (Vec::new(), Palette::new(), HashMap::new());
        for pair in self.rows.as_chunks::<{ 2 * STRIDE }>().0 {
            halved.push(0);
            for x in (1..STRIDE).step_by(2) {
                let block = [x, x + 1, STRIDE + x, STRIDE + x + 1].map(|place| pair[place]);
                halved.push(*means.entry(block).or_insert_with(|| {
                    let [a, b, c, d] = block.map(|index| self.palette.paints()[usize::from(index)]);
                    let tolerance = if [a; 3] == [b, c, d] { SOLID_TOLERANCE } else { HALVED_TOLERANCE };
                    palette.index(a.mix(b, 50).mix(c.mix(d, 50), 50), tolerance)
                }));
            }
        }
        Self { rows: halved, palette, height: self.height / 2, ..self }.encode_at(WIDTH / 2, level)
    }

    fn encode_at(mut self, width: i32, level: i32) -> Result<Vec<u8>, png::EncodingError> {
        blank_repeated_rows(&mut self.rows, 1 + width as usize);
        let deflated = deflate(&self.rows, level)?;
        SPARE_ROWS.set(self.rows);
        let paints = self.palette.paints().iter().map(|paint| paint.straight());
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(paints.clone().flat_map(|[red, green, blue, _]| [red, green, blue]).collect::<Vec<_>>());
        encoder.set_trns(paints.map(|[.., alpha]| alpha).collect::<Vec<_>>());
        let mut writer = encoder.write_header()?;
        writer.write_chunk(png::chunk::IDAT, &deflated)?;
        writer.finish()?;
        Ok(png)
    }
}

/// A row that repeats the one above becomes its difference from that, which is all zeros and packs quicker and smaller.
fn blank_repeated_rows(rows: &mut [u8], stride: usize) {
    let mut rows = rows.chunks_exact_mut(stride);
    let Some(mut above) = rows.next() else { return };
    for row in rows {
        if row == above {
            row.fill(0);
            row[0] = FILTER_UP;
        } else {
            above = row;
        }
    }
}

fn deflate(rows: &[u8], level: i32) -> io::Result<Vec<u8>> {
    DEFLATERS.with_borrow_mut(|deflaters| {
        let deflater = deflaters.entry(level).or_insert_with(|| Deflate::new_with_config(DeflateConfig::new(level)));
        deflater.reset();
        let (mut deflated, mut status) = (Vec::new(), Status::Ok);
        while status != Status::StreamEnd {
            let (read, written) = (deflater.total_in() as usize, deflater.total_out() as usize);
            deflated.resize(written + (32 << 10), 0);
            let outcome = deflater.compress(&rows[read..], &mut deflated[written..], DeflateFlush::Finish);
            status = outcome.map_err(|error| io::Error::other(error.as_str()))?;
        }
        deflated.truncate(deflater.total_out() as usize);
        Ok(deflated)
    })
}

impl Stamp {
    fn new(sprite: Arc<Sprite>, palette: &mut Palette, blends: &mut Vec<(Paint, [u8; 256])>) -> Self {
        let mut place = |paint: Paint| match paint.alpha() {
            u8::MAX => usize::from(palette.index(paint, SOLID_TOLERANCE)),
            _ => blends.iter().position(|&(known, _)| known == paint).unwrap_or_else(|| {
                blends.push((paint, [0; 256]));
                blends.len() - 1
            }),
        };
        let mut places = Box::new([0; 256]);
        places.iter_mut().zip(&sprite.paints).for_each(|(each, &paint)| *each = place(paint) as u16);
        let solid = sprite.solid.iter().map(|&paint| places[usize::from(paint)] as u8).collect();
        Self { sprite, solid, places }
    }
}
