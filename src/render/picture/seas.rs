//! Sea Battle: the waters that are touched, and under them the others at a smaller scale.

use super::art::Art;
use super::canvas::{Canvas, Rect};
use super::lettering::Lettering;
use super::paint::Paint;
use super::size::WIDTH;
use super::theme::{Theme, paint_of};
use crate::render::Captions;
use crate::rules::{Cell, Diagram, Sea, Ship, Shot};

const PITCHES: [i32; 2] = [56, 34];
/// Over each sea, for its name and the letters of its columns.
const HEAD: i32 = 76;
const FOOT: i32 = 20;
const STEEL: Paint = Paint::hex(0x66707f);

pub fn height(diagram: &Diagram) -> i32 {
    let rows = i32::from(diagram.grid.height);
    diagram.seas.iter().zip(PITCHES).map(|(_, pitch)| HEAD + rows * pitch).sum::<i32>() + FOOT
}

pub fn draw(canvas: &mut Canvas, diagram: &Diagram, captions: &Captions, theme: &Theme) {
    let (grid, mut top) = (diagram.grid, 0);
    for ((sea, name), pitch) in diagram.seas.iter().zip(&captions.seas).zip(PITCHES) {
        let (width, height) = (pitch * i32::from(grid.width), pitch * i32::from(grid.height));
        let field = Rect::new((WIDTH - width) / 2, top + HEAD, width, height);
        theme.lettering(23).write_centred(canvas, (WIDTH / 2, top + 27), name);
        let mut painter = SeaPainter { canvas, diagram, sea, field, pitch };
        painter.water(theme, top == 0);
        sea.ships.iter().for_each(|&ship| painter.ship(ship));
        sea.shots.iter().for_each(|&(cell, shot)| painter.shot(cell, shot));
        top += HEAD + height;
    }
}

struct SeaPainter<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    diagram: &'a Diagram,
    sea: &'a Sea,
    field: Rect,
    pitch: i32,
}

impl SeaPainter<'_, '_> {
    fn square(&self, Cell { col, row }: Cell) -> Rect {
        let Self { field, pitch, .. } = *self;
        Rect::new(field.x + pitch * i32::from(col), field.y + pitch * i32::from(row), pitch, pitch)
    }

    fn water(&mut self, theme: &Theme, can_be_touched: bool) {
        let (grid, half) = (self.diagram.grid, self.pitch / 2);
        let lettering = theme.lettering(if can_be_touched { 20 } else { 17 });
        self.canvas.fill(self.field.grown(4), paint_of(self.diagram, self.sea.owner));
        self.canvas.fill(self.field, theme.light);
        // Lines make a much smaller SVG than a square for each cell.
        let Rect { x, y, width, height } = self.field.grown(1);
        for col in 0..=i32::from(grid.width) {
            self.canvas.fill(Rect::new(x + col * self.pitch, y, 2, height), theme.dark);
        }
        for row in 0..=i32::from(grid.height) {
            self.canvas.fill(Rect::new(x, y + row * self.pitch, width, 2), theme.dark);
        }
        for cell in grid.cells() {
            let square = self.square(cell);
            if self.sea.marked.contains(&cell) {
                self.canvas.fill(square.grown(-1), Paint::AMBER);
            }
            if cell.row == 0 {
                lettering.write_centred(self.canvas, (square.x + half, square.y - 19), &grid.column_label(cell.col));
            }
            if cell.col == 0 {
                lettering.write_centred(self.canvas, (square.x - 21, square.y + half), &grid.row_label(cell.row));
            }
            if can_be_touched {
                self.canvas.cell_spot(cell, square);
            }
        }
    }

    fn ship(&mut self, ship: Ship) {
        let (bow, stern) = (self.square(ship.bow), self.square(ship.stern));
        let hull = Rect::new(bow.x, bow.y, stern.x - bow.x + self.pitch, stern.y - bow.y + self.pitch);
        self.canvas.stamp(Art::Hull { paint: STEEL, length: ship.length(), is_upright: ship.is_upright() }, hull);
        for cell in ship.cells() {
            self.canvas.stamp(Art::Dot(STEEL.mix(Paint::BLACK, 40)), self.square(cell).grown(-self.pitch * 3 / 8));
        }
    }

    /// White pegs and red ones. A red one also has a cross, or the length of the ship that it sank.
    fn shot(&mut self, cell: Cell, shot: Shot) {
        let (square, pitch) = (self.square(cell), self.pitch);
        let part = |percent: i32| square.grown(-pitch * (100 - percent) / 200);
        let (size, paint) = match shot {
            Shot::Miss => return self.canvas.stamp(Art::Stone(Paint::WHITE), part(50)),
            Shot::Hit => (68, Paint::SCARLET),
            Shot::Sunk(_) => (80, Paint::hex(0x8c1410)),
        };
        self.canvas.stamp(Art::Dot(paint.mix(Paint::BLACK, 45)), part(size).grown(1));
        self.canvas.stamp(Art::Dot(paint), part(size).grown(-1));
        if let Shot::Sunk(length) = shot {
            let lettering = Lettering { size: pitch * 11 / 20, paint: Paint::WHITE };
            lettering.write_centred(self.canvas, (square.x + pitch / 2, square.y + pitch / 2), &length.to_string());
        } else {
            self.canvas.stamp(Art::Cross(Paint::WHITE), part(34));
        }
    }
}
