//! Places in a picture, in pixels from its top left.

pub type Point = (i32, i32);

#[derive(Clone, Copy)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn around((x, y): Point, width: i32, height: i32) -> Self {
        Self::new(x - width / 2, y - height / 2, width, height)
    }

    pub fn grown(self, by: i32) -> Self {
        Self::new(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)
    }
}
