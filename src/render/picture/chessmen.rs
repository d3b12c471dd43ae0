//! The six chess figures, after the Staunton pattern.

use super::paint::Paint;
use super::pen::{Pen, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chessman {
    /// Filled and outlined, from the back to the front.
    parts: &'static [&'static str],
    /// Balls in front of the parts, as x, y and radius.
    balls: &'static [[u8; 3]],
    /// Lines on top, which are light on a dark figure.
    lines: &'static str,
}

const FOOT: &str = "M22 89 L22 84 Q22 78 29 78 L71 78 Q78 78 78 84 L78 89 Z";

pub const PAWN: Chessman = Chessman {
    parts: &[
        "M27 89 L27 84 Q27 79 32 76 C40 70 43 61 43 51 L57 51 C57 61 60 70 68 76 Q73 79 73 84 L73 89 Z",
        "M35 52 Q35 44 44 42 L56 42 Q65 44 65 52 Z",
    ],
    balls: &[[50, 32, 12]],
    lines: "",
};

pub const KNIGHT: Chessman = Chessman {
    parts: &[
        "M31 78 C31 65 45 60 47 47 C43 52 37 52 33 55 C30 58 28 62 24 61 C19 60 14 56 15 51 C17 45 23 39 26 32 \
         Q28 26 34 23 L34 11 44 20 49 11 53 21 C72 24 80 46 74 78 Z",
        FOOT,
    ],
    balls: &[],
    lines: "M34 35 L37 33 M21 52 L22 51 M56 29 C66 35 69 50 67 70 M30 78 L70 78",
};

pub const BISHOP: Chessman = Chessman {
    parts: &[
        "M33 78 Q41 73 41 64 L59 64 Q59 73 67 78 Z",
        "M39 60 C25 48 35 32 50 20 C65 32 75 48 61 60 Z",
        "M37 59 L63 59 Q68 63 63 67 L37 67 Q32 63 37 59 Z",
        FOOT,
    ],
    balls: &[[50, 15, 5]],
    lines: "M57 34 L49 46 M40 59 L60 59 M35 78 L65 78",
};

pub const ROOK: Chessman = Chessman {
    parts: &[
        "M29 78 L35 69 37 40 63 40 65 69 71 78 Z",
        "M27 16 L38 16 38 24 45 24 45 16 55 16 55 24 62 24 62 16 73 16 73 33 64 41 36 41 27 33 Z",
        FOOT,
    ],
    balls: &[],
    lines: "M39 41 L61 41 M38 69 L62 69 M31 78 L69 78",
};

pub const QUEEN: Chessman = Chessman {
    parts: &["M29 78 L28 66 14 31 33 52 31 21 44 49 50 17 56 49 69 21 67 52 86 31 72 66 71 78 Z", FOOT],
    balls: &[[13, 28, 5], [31, 19, 5], [50, 15, 5], [69, 19, 5], [87, 28, 5]],
    lines: "M32 67 Q50 62 68 67 M31 78 L69 78",
};

pub const KING: Chessman = Chessman {
    parts: &[
        "M47 28 L47 20 40 20 40 14 47 14 47 7 53 7 53 14 60 14 60 20 53 20 53 28 Z",
        "M50 52 C36 38 42 26 50 26 C58 26 64 38 50 52 Z",
        "M29 78 L29 67 C10 55 12 36 29 35 C39 35 47 42 50 51 C53 42 61 35 71 35 C88 36 90 55 71 67 L71 78 Z",
        FOOT,
    ],
    balls: &[],
    lines: "M50 51 L50 63 M32 67 Q50 61 68 67 M31 78 L69 78",
};

impl Chessman {
    pub fn draw(self, pen: &mut Pen, paint: Paint) {
        let is_pale = paint.contrast() == Paint::INK;
        let (body, outline) = (paint.mix(Paint::WHITE, 8), if is_pale { Paint::INK } else { Paint::hex(0x0c0d10) });
        let balls = self.balls.iter().map(|&[x, y, radius]| Shape::circle(x.into(), y.into(), radius.into()));
        for shape in self.parts.iter().map(|part| Shape::path(part)).chain(balls) {
            pen.fill(&shape, body);
            pen.stroke(&shape, outline, 3.2);
        }
        pen.stroke(&Shape::path(self.lines), if is_pale { outline } else { paint.mix(Paint::WHITE, 75) }, 2.8);
    }
}
