//! Colours, and the palette that a picture collects as it is drawn.

use crate::rules::Colour;

/// Red, green, blue and alpha, premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint(pub [u8; 4]);

impl Paint {
    pub const CLEAR: Self = Self([0; 4]);
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const INK: Self = Self::hex(0x1d1f24);
    /// Marks the last move.
    pub const AMBER: Self = Self::hex(0xffc93c);
    /// Marks a capture or a check.
    pub const SCARLET: Self = Self::hex(0xe0312b);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    pub fn of(colour: Colour) -> Self {
        Self::hex(u32::from_str_radix(crate::render::css_colour(colour).trim_start_matches('#'), 16).unwrap_or(0))
    }

    pub fn alpha(self) -> u8 {
        self.0[3]
    }

    /// This paint with `percent` of the other stirred in.
    pub fn mix(self, other: Self, percent: u16) -> Self {
        let part = |paint: Self, channel: usize, share: u16| u16::from(paint.0[channel]) * share;
        Self(std::array::from_fn(|channel| {
            ((part(self, channel, 100 - percent) + part(other, channel, percent)) / 100) as u8
        }))
    }

    pub fn thinned(self, percent: u16) -> Self {
        Self::CLEAR.mix(self, percent)
    }

    pub fn over(self, under: Self) -> Self {
        let showing = |channel: usize| (u16::from(under.0[channel]) * u16::from(!self.alpha()) / 255) as u8;
        Self(std::array::from_fn(|channel| self.0[channel].saturating_add(showing(channel))))
    }

    /// Black or white, whichever shows on this paint.
    pub fn contrast(self) -> Self {
        if self.0[1] > 170 { Self::INK } else { Self::WHITE }
    }

    /// The channels as PNG and tiny-skia take them, not premultiplied.
    pub fn straight(self) -> [u8; 4] {
        let [red, green, blue, alpha] = self.0;
        let restore = |channel: u8| (u16::from(channel) * 255 / u16::from(alpha.max(1))).min(255) as u8;
        [restore(red), restore(green), restore(blue), alpha]
    }

    fn distance(self, other: Self) -> u8 {
        self.0.into_iter().zip(other.0).fold(0, |most, (own, theirs)| most.max(own.abs_diff(theirs)))
    }
}

/// Up to 256 paints, of which the first is clear.
pub struct Palette {
    paints: Vec<Paint>,
}

impl Palette {
    pub fn new() -> Self {
        Self { paints: vec![Paint::CLEAR] }
    }

    /// The index of a paint within `tolerance` of this one, added if need be. A full palette gives its nearest.
    pub fn index(&mut self, paint: Paint, tolerance: u8) -> u8 {
        if let Some(same) = self.paints.iter().position(|&known| known == paint) {
            return same as u8;
        }
        let distances = self.paints.iter().zip(0..=u8::MAX).map(|(known, index)| (known.distance(paint), index));
        let (distance, nearest) = distances.min().unwrap_or_default();
        match u8::try_from(self.paints.len()) {
            Ok(next) if distance > tolerance => {
                self.paints.push(paint);
                next
            }
            _ => nearest,
        }
    }

    pub fn paints(&self) -> &[Paint] {
        &self.paints
    }
}
