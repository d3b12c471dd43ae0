//! The morris board and the star, with their labels.

use super::art::Art;
use super::board::GridPainter;
use super::canvas::Rect;
use super::lettering::Lettering;
use super::paint::Paint;
use super::theme::paint_of;
use crate::render::{as_seen, labels_at, row_ends};
use crate::rules::shapes::{MILLS, STAR_TIPS, star_homes};
use crate::rules::{Cell, Side};

/// The sides of the star's two triangles and of its six points, in tenths of the way from one hole to the next.
const STAR_SIDE: i32 = 141;
const POINT_SIDE: i32 = 49;

impl GridPainter<'_, '_> {
    pub fn mills(&mut self) {
        let Self { diagram, layout, theme, .. } = *self;
        for [first, _, last] in MILLS {
            let ((left, top), (right, bottom)) = (layout.centre(first), layout.centre(last));
            self.canvas.fill(Rect::new(left, top, right - left, bottom - top).grown(3), theme.dark);
        }
        let (lettering, far) = (theme.lettering(23), diagram.grid.width - 1);
        for index in 0..=far {
            let (column, row) = labels_at(diagram, Cell { col: index, row: index });
            for (edge, outwards) in [(0, -1), (far, 1)] {
                let (upright, level) = (Cell { col: index, row: edge }, Cell { col: edge, row: index });
                lettering.write_centred(self.canvas, layout.beyond(upright, (0, outwards), 14), &column);
                lettering.write_centred(self.canvas, layout.beyond(level, (outwards, 0), 14), &row);
            }
        }
    }

    /// Each point has the colour of the side that starts there, and each row the names of its first and last holes.
    pub fn star(&mut self) {
        let Self { diagram, layout, theme, .. } = *self;
        let grid = diagram.grid;
        let middle = layout.centre(Cell { col: grid.width / 2, row: grid.height / 2 });
        // A triangle's middle is a third of the way from its base to its apex.
        let triangle = |(x, y): (i32, i32), side: i32, hanging: bool| {
            let (width, height) = (layout.pitch * side / 10, layout.rise * side / 10);
            Rect::new(x - width / 2, y - height * if hanging { 1 } else { 2 } / 3, width, height)
        };
        for hanging in [false, true] {
            self.canvas.stamp(Art::Triangle { paint: theme.light, hanging }, triangle(middle, STAR_SIDE, hanging));
        }
        for (side, &home) in Side::enumerate(star_homes(diagram.panels.len())) {
            let (tip, hanging) = (layout.centre(as_seen(diagram, STAR_TIPS[home])), (home % 2 == 1) != diagram.turned);
            // The tips of the holes make triangles with a side of twelve.
            let towards = |from: i32, to: i32| from + (to - from) * (STAR_SIDE - POINT_SIDE) / 120;
            let place = triangle((towards(middle.0, tip.0), towards(middle.1, tip.1)), POINT_SIDE, hanging);
            let paint = theme.light.mix(paint_of(diagram, side), 50);
            self.canvas.stamp(Art::Triangle { paint, hanging }, place);
        }
        for [first, last] in row_ends(grid) {
            for (seen, outwards) in [(first, -1), (last, 1)] {
                let name = grid.name(as_seen(diagram, seen));
                theme.lettering(17).write_centred(self.canvas, layout.beyond(seen, (outwards, 0), 34), &name);
            }
        }
    }

    /// An empty hole of the star bears its number.
    pub fn number_hole(&mut self, seen: Cell) {
        let (number, _) = labels_at(self.diagram, seen);
        let lettering = Lettering { size: 17, paint: self.theme.frame.mix(Paint::BLACK, 10) };
        lettering.write_centred(self.canvas, self.layout.centre(seen), &number);
    }
}
