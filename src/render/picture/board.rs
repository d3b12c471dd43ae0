//! Every surface that is a grid: the board itself and its labels.

use super::art::Art;
use super::canvas::{Canvas, Rect};
use super::layout::Layout;
use super::lettering::Lettering;
use super::paint::Paint;
use super::theme::{Theme, paint_of};
use crate::render::{as_seen, is_dark_square, is_marked, is_star_point, labels_at};
use crate::rules::{Cell, Diagram, Labels, Mark, Side, Surface};

/// How far the colours of its owners show round a rhombus.
const BORDER: i32 = 6;
const FOG: Paint = Paint::hex(0x5a6678);

pub struct GridPainter<'a, 'c> {
    pub canvas: &'a mut Canvas<'c>,
    pub diagram: &'a Diagram,
    pub layout: &'a Layout,
    pub theme: &'a Theme,
}

impl GridPainter<'_, '_> {
    pub fn draw(mut self) {
        let grid = self.diagram.grid;
        match grid.surface {
            Surface::Points => self.lines(),
            Surface::Xiangqi => self.xiangqi(),
            Surface::Shogi => self.shogi(),
            Surface::Baize => self.canvas.fill(self.layout.field(grid).grown(3), self.theme.dark),
            Surface::Chequered => {
                self.canvas.fill(self.layout.field(grid).grown(3), self.theme.frame.mix(Paint::BLACK, 35))
            }
            Surface::Rhombus => self.borders(),
            Surface::Mills => self.mills(),
            Surface::Star => self.star(),
            _ => {}
        }
        for seen in grid.cells() {
            self.cell(seen);
            self.labels(seen);
            self.spot(seen);
        }
        self.pieces();
    }

    fn lines(&mut self) {
        let outermost = self.layout.field(self.diagram.grid).grown(1 - self.layout.pitch / 2);
        self.canvas.fill(outermost.grown(1), self.theme.dark);
        self.canvas.fill(outermost.grown(-2), self.theme.light);
        self.rule(outermost);
    }

    /// A line through each row and column.
    pub fn rule(&mut self, Rect { x, y, width, height }: Rect) {
        let (grid, pitch) = (self.diagram.grid, self.layout.pitch);
        for col in 0..i32::from(grid.width) {
            self.canvas.fill(Rect::new(x + col * pitch, y, 2, height), self.theme.dark);
        }
        for row in 0..i32::from(grid.height) {
            self.canvas.fill(Rect::new(x, y + row * pitch, width, 2), self.theme.dark);
        }
    }

    /// Larger hexes under the outer cells, of which only a rim will show.
    fn borders(&mut self) {
        let grid = self.diagram.grid;
        for seen in grid.cells() {
            let Rect { x, y, width, height } = self.layout.hex(seen);
            let edges = [
                (seen.row == 0, 0, (0, -1)),
                (seen.row + 1 == grid.height, 0, (0, 1)),
                (seen.col == 0, 1, (-1, 0)),
                (seen.col + 1 == grid.width, 1, (1, 0)),
            ];
            for (_, side, (across, down)) in edges.into_iter().filter(|&(is_edge, ..)| is_edge) {
                let shift = (across * BORDER * 7 / 6, down * BORDER * 4 / 3 - across * BORDER * 2 / 3);
                let rim = Rect::new(x + shift.0, y + shift.1, width, height).grown(1);
                self.canvas.stamp(Art::Hex(paint_of(self.diagram, Side(side))), rim);
            }
        }
    }

    fn cell(&mut self, seen: Cell) {
        let Self { diagram, layout, theme, .. } = *self;
        let (grid, cell, square) = (diagram.grid, as_seen(diagram, seen), layout.square(seen, 100));
        let is_dark = grid.surface == Surface::Chequered && is_dark_square(grid, cell);
        let paint = self.highlighted(cell, if is_dark { theme.dark } else { theme.light });
        match grid.surface {
            Surface::Squares => self.canvas.stamp(Art::Tile(paint), square),
            Surface::Baize => self.canvas.fill(square.grown(-1), paint),
            Surface::Chequered => self.canvas.fill(square, paint),
            Surface::Points if is_star_point(grid, cell) => {
                self.canvas.stamp(Art::Dot(theme.dark), layout.square(seen, 0).grown(4 + layout.pitch / 30));
            }
            Surface::Rack => {
                self.canvas.stamp(Art::Dot(theme.dark), layout.square(seen, 88));
                self.canvas.stamp(Art::Dot(theme.light), layout.square(seen, 78));
            }
            Surface::Mills => self.canvas.stamp(Art::Dot(theme.dark), layout.square(seen, 26)),
            Surface::Star => self.canvas.stamp(Art::Dot(self.highlighted(cell, theme.dark)), layout.square(seen, 80)),
            Surface::Rhombus | Surface::Triangle => {
                self.canvas.stamp(Art::Hex(theme.dark), layout.hex(seen).grown(1));
                self.canvas.stamp(Art::Hex(paint), layout.hex(seen).grown(-1));
            }
            Surface::Hexagon => self.canvas.stamp(Art::Hex(paint), layout.hex(seen).grown(-2)),
            // These have lines, or painters of their own.
            _ => {}
        }
        if is_marked(diagram, cell, Mark::Fog) {
            self.canvas.stamp(Art::Mist(paint.mix(Paint::WHITE, 16)), square);
        }
    }

    /// In a rack, the top cell stands for its whole column.
    fn spot(&mut self, seen: Cell) {
        let Self { diagram, layout, .. } = *self;
        let mut rect = Rect::around(layout.centre(seen), layout.pitch, layout.rise);
        match diagram.grid.surface {
            Surface::Rack if seen.row > 0 => return,
            Surface::Rack => rect.height *= i32::from(diagram.grid.height),
            _ => {}
        }
        self.canvas.cell_spot(as_seen(diagram, seen), rect);
    }

    pub fn highlighted(&self, cell: Cell, paint: Paint) -> Paint {
        let marked = |mark| is_marked(self.diagram, cell, mark);
        if marked(Mark::Threatened) {
            paint.mix(Paint::SCARLET, 75)
        } else if marked(Mark::Fog) {
            paint.mix(FOG, 68)
        } else if marked(Mark::Last) {
            paint.mix(Paint::AMBER, 90)
        } else if marked(Mark::From) {
            paint.mix(Paint::AMBER, 45)
        } else {
            paint
        }
    }

    /// The labels next to this cell, if it lies on an edge.
    fn labels(&mut self, seen: Cell) {
        let Self { diagram, layout, theme, .. } = *self;
        let grid = diagram.grid;
        let lettering = theme.lettering((layout.pitch * 9 / 16).clamp(14, if grid.height < 10 { 23 } else { 19 }));
        let distance = match grid.surface {
            // These have labels of their own.
            Surface::Xiangqi | Surface::Shogi | Surface::Mills | Surface::Star => return,
            Surface::Rhombus | Surface::Triangle => 25,
            Surface::Hexagon => 21,
            _ => 18,
        };
        for step @ (cols, rows) in [(0, -1), (0, 1), (-1, 0), (1, 0)] {
            let next = seen.col.checked_add_signed(cols).zip(seen.row.checked_add_signed(rows));
            // On these the far ends of rows and columns share their edges with other ends.
            let is_crowded = matches!(grid.surface, Surface::Hexagon | Surface::Triangle) && cols + rows > 0;
            if !is_crowded && !next.is_some_and(|(col, row)| grid.contains(Cell { col, row })) {
                let (column, row) = labels_at(diagram, seen);
                let place = layout.beyond(seen, (step.0.into(), step.1.into()), distance);
                lettering.write_centred(self.canvas, place, if cols == 0 { &column } else { &row });
            }
        }
    }

    /// Where the edges cannot tell a cell's name at a glance, the cell bears it.
    pub fn name(&mut self, seen: Cell, is_empty: bool) {
        let Self { diagram, layout, theme, .. } = *self;
        let name = || diagram.grid.name(as_seen(diagram, seen)).to_uppercase();
        match diagram.grid.labels {
            Labels::Draughts => {
                let Rect { x, y, .. } = layout.square(seen, 100);
                let size = layout.pitch / 4;
                Lettering { size, paint: Paint::INK }.write(self.canvas, (x + 2, y + size / 2 + 2), &name());
            }
            Labels::RowFirst if is_empty && diagram.grid.surface == Surface::Star => self.number_hole(seen),
            Labels::RowFirst if is_empty => {
                let lettering = Lettering { size: 19, paint: theme.light.mix(theme.frame, 55) };
                lettering.write_centred(self.canvas, layout.centre(seen), &name());
            }
            _ => {}
        }
    }
}
