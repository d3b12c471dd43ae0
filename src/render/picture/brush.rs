//! Turns the middle lines of a character's strokes into an outline that swells and tapers as if it were brushed.
//!
//! Strokes are parted by `;`. Each is a sign for its kind and then its points, of which one with `~` bends the line.
//!
//! | Sign | The stroke |
//! | --- | --- |
//! | `-` | keeps its weight |
//! | `j` | keeps its weight, and ends in a hook |
//! | `/` | ends by sweeping to a point |
//! | `\` | swells, and ends in a pointed foot |
//! | `.` | is a dot, which swells |

use tiny_skia::{PathBuilder, Point, Transform};

use super::characters::strokes;
use super::pen::Shape;

/// Half the width of an upright stroke, of a level one and of a point.
const UPRIGHT: f32 = 4.6;
const LEVEL: f32 = 3.4;
const TIP: f32 = 1.1;
/// Level strokes rise a little to the right.
const RISE: f32 = 0.05;

/// A start, a bend and an end.
type Curve = [Point; 3];

/// A character that fills the box.
pub fn character(sign: char) -> Shape {
    let mut path = PathBuilder::new();
    for stroke in strokes(sign).iter().flat_map(|part| part.split(';')) {
        let mut signs = stroke.trim().chars();
        let (kind, curves) = (signs.next(), curves(signs.as_str()));
        for (index, &curve @ [start, _, end]) in curves.iter().enumerate() {
            let is_level = (end.x - start.x).abs() > 3.0 * (end.y - start.y).abs();
            let widths = match (kind, index + 1 == curves.len()) {
                (Some('.'), _) => [2.2, 3.8, 5.6],
                (Some('\\'), false) => [2.0, 3.6, 6.0],
                (Some('\\'), true) => [6.0, 3.4, TIP],
                (Some('/'), true) => [UPRIGHT, 4.4, TIP],
                (Some('j'), true) => [UPRIGHT, 3.0, TIP],
                _ if is_level => [LEVEL, LEVEL - 0.6, LEVEL + 0.7],
                _ => [UPRIGHT + 0.2, UPRIGHT - 0.7, UPRIGHT - 0.2],
            };
            outline(&mut path, curve, widths);
        }
    }
    let slant = Transform::from_row(1.0, -RISE, 0.0, 1.0, 0.0, 50.0 * RISE);
    Shape::Outline(path.finish().and_then(|path| path.transform(slant)))
}

fn curves(points: &str) -> Vec<Curve> {
    let (mut curves, mut start, mut bend) = (Vec::new(), None, None);
    for word in points.split(' ') {
        let numbers: Vec<f32> = word.split(['~', ',']).filter_map(|number| number.parse().ok()).collect();
        let &[x, y] = numbers.as_slice() else { continue };
        let point = Point::from_xy(x, y);
        if word.starts_with('~') {
            bend = Some(point);
        } else if let Some(start) = start.replace(point) {
            curves.push([start, bend.take().unwrap_or(times(start + point, 0.5)), point]);
        }
    }
    curves
}

/// Both edges of a curve, with round ends. All outlines wind the same way, so they may overlap.
fn outline(path: &mut PathBuilder, [start, bend, end]: Curve, [first, middle, last]: [f32; 3]) {
    let beside = |point: Point, heading: Point, width: f32| {
        point + times(Point::from_xy(heading.y, -heading.x), width / heading.length().max(f32::EPSILON))
    };
    let entry = beside(start, bend - start, first);
    path.move_to(entry.x, entry.y);
    for (start, end, width) in [(start, end, last), (end, start, first)] {
        let (heading, control) = (end - bend, beside(bend, end - start, middle));
        let (near, far) = (beside(end, heading, width), beside(end, heading, -width));
        let bulge = times(heading, 1.1 * width / heading.length().max(f32::EPSILON));
        path.quad_to(control.x, control.y, near.x, near.y);
        path.cubic_to(near.x + bulge.x, near.y + bulge.y, far.x + bulge.x, far.y + bulge.y, far.x, far.y);
    }
    path.close();
}

fn times(point: Point, factor: f32) -> Point {
    Point::from_xy(point.x * factor, point.y * factor)
}
