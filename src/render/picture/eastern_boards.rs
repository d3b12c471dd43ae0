//! The lines and labels of the xiangqi board and the shogi board.

use super::art::Art;
use super::board::GridPainter;
use super::canvas::{Point, Rect};
use super::lettering::Lettering;
use super::paint::Paint;
use crate::render::{as_seen, files_at, is_marked, labels_at};
use crate::rules::{Cell, Mark};

const LAST_MOVE: Paint = Paint::hex(0x1f9d78);
const LINE: i32 = 2;
/// "The river of Chu, the border of Han", each character with its place in half files.
const RIVER: [(char, i32); 4] = [('楚', 3), ('河', 5), ('漢', 11), ('界', 13)];
const RANKS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

impl GridPainter<'_, '_> {
    pub fn xiangqi(&mut self) {
        let Self { diagram, layout, theme, .. } = *self;
        let (pitch, lines) = (layout.pitch, layout.field(diagram.grid).grown(1 - layout.pitch / 2));
        self.canvas.fill(lines.grown(8), theme.dark);
        self.canvas.fill(lines.grown(5), theme.light);
        self.rule(lines);
        let river = Rect::new(lines.x + LINE, lines.y + 4 * pitch + LINE, lines.width - 2 * LINE, pitch - LINE);
        self.canvas.fill(river, theme.light);
        for (sign, place) in RIVER {
            let middle = (lines.x + place * pitch / 2, river.y + river.height / 2);
            self.canvas.stamp(Art::Character(sign, theme.dark), Rect::around(middle, 42, 42));
        }
        for row in [1, 8] {
            self.canvas.stamp(Art::Diagonals(theme.dark), layout.square(Cell { col: 4, row }, 200));
        }
        let pawns = [3, 6].into_iter().flat_map(|row| (0..9).step_by(2).map(move |col| Cell { col, row }));
        let cannons = [(1, 2), (7, 2), (1, 7), (7, 7)].map(|(col, row)| Cell { col, row });
        pawns.chain(cannons).for_each(|post| self.post(post));
        for seen in diagram.grid.cells() {
            self.halo(seen);
            self.xiangqi_labels(seen);
        }
    }

    pub fn shogi(&mut self) {
        let Self { diagram, layout, theme, .. } = *self;
        let (grid, field) = (diagram.grid, layout.field(diagram.grid));
        self.canvas.fill(field.grown(3), theme.dark);
        let lettering = theme.lettering(21);
        for seen in grid.cells() {
            let (cell, square) = (as_seen(diagram, seen), layout.square(seen, 100));
            let is_last = is_marked(diagram, cell, Mark::Last);
            // Amber would not show on this wood.
            let paint = if is_last { theme.light.mix(LAST_MOVE, 70) } else { self.highlighted(cell, theme.light) };
            self.canvas.fill(square.grown(-1), paint);
            let (file, rank) = labels_at(diagram, seen);
            if seen.row == 0 {
                lettering.write_centred(self.canvas, layout.beyond(seen, (0, -1), 19), &file);
            }
            if seen.row + 1 == grid.height {
                lettering.write_centred(self.canvas, layout.beyond(seen, (0, 1), 19), &file);
            }
            if seen.col == 0 {
                lettering.write_centred(self.canvas, layout.beyond(seen, (-1, 0), 20), &rank);
            }
            if let Some(&numeral) = RANKS.get(usize::from(cell.row)).filter(|_| seen.col + 1 == grid.width) {
                let place = Rect::around(layout.beyond(seen, (1, 0), 20), 22, 22);
                self.canvas.stamp(Art::Character(numeral, theme.label), place);
            }
        }
        for (across, down) in [(3, 3), (3, 6), (6, 3), (6, 6)].into_iter().filter(|_| grid.width == 9) {
            let star = (field.x + across * layout.pitch, field.y + down * layout.pitch);
            self.canvas.stamp(Art::Dot(theme.dark), Rect::around(star, 10, 10));
        }
    }

    /// The corners that mark where a pawn or a cannon starts.
    fn post(&mut self, seen: Cell) {
        const GAP: i32 = 4;
        const ARM: i32 = 9;
        let (x, y) = self.layout.centre(seen);
        let start = |centre: i32, way: i32, length: i32| if way < 0 { centre - GAP - length } else { centre + GAP };
        for across in [-1, 1].into_iter().filter(|across| (0..9).contains(&(i32::from(seen.col) + across))) {
            for (down, width, height) in [(-1, ARM, LINE), (-1, LINE, ARM), (1, ARM, LINE), (1, LINE, ARM)] {
                let arm = Rect::new(start(x, across, width), start(y, down, height), width, height);
                self.canvas.fill(arm, self.theme.dark);
            }
        }
    }

    /// What shows round a man that has just moved, or is in check.
    fn halo(&mut self, seen: Cell) {
        for (mark, paint) in [(Mark::Last, LAST_MOVE), (Mark::Threatened, Paint::SCARLET)] {
            if is_marked(self.diagram, as_seen(self.diagram, seen), mark) {
                self.canvas.stamp(Art::Dot(paint), self.layout.square(seen, 110));
            }
        }
    }

    /// Each side's numbers for the files at its own end, and more faintly the names of the points.
    fn xiangqi_labels(&mut self, seen: Cell) {
        let Self { diagram, layout, theme, .. } = *self;
        let (bold, faint) = (theme.lettering(21), Lettering { size: 17, paint: theme.label.mix(theme.frame, 30) });
        let ((column, row), (far, near)) = (labels_at(diagram, seen), files_at(diagram, seen));
        let mut write = |lettering: &Lettering, way: Point, distance, text: &str| {
            lettering.write_centred(self.canvas, layout.beyond(seen, way, distance), text);
        };
        match seen.row {
            0 => write(&bold, (0, -1), 18, &far),
            9 => [(&bold, 18, near), (&faint, 41, column)]
                .iter()
                .for_each(|(pen, at, text)| write(pen, (0, 1), *at, text)),
            _ => {}
        }
        match seen.col {
            0 => write(&faint, (-1, 0), 18, &row),
            8 => write(&faint, (1, 0), 18, &row),
            _ => {}
        }
    }
}
