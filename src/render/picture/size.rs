//! Every picture is equally wide, so a sprite can be laid out for the rows that it will be copied into.

pub const WIDTH: i32 = 640;
/// Each row starts with PNG's filter byte.
pub const STRIDE: usize = WIDTH as usize + 1;
