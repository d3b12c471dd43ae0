//! What stands on a grid: pieces, and the marks that tell the story of the last move.

use super::art::Art;
use super::board::GridPainter;
use super::canvas::Rect;
use super::paint::Paint;
use super::theme::{art_of, paint_of};
use crate::render::as_seen;
use crate::rules::{Cell, Labels, Mark, Piece, Surface};

impl GridPainter<'_, '_> {
    pub fn pieces(&mut self) {
        let (diagram, grid) = (self.diagram, self.diagram.grid);
        let index = |cell: Cell| usize::from(cell.row) * usize::from(grid.width) + usize::from(cell.col);
        let mut standing = vec![None; usize::from(grid.width) * usize::from(grid.height)];
        for &(cell, piece) in diagram.pieces.iter().filter(|&&(cell, _)| grid.contains(cell)) {
            standing[index(cell)] = Some(piece);
            self.piece(as_seen(diagram, cell), piece);
        }
        let marks = diagram.marks.iter().filter(|&&(cell, _)| grid.contains(cell));
        for cell in grid.cells() {
            let is_bare = standing[index(cell)].is_none() && marks.clone().all(|&(at, _)| at != cell);
            self.name(as_seen(diagram, cell), is_bare);
        }
        for &(cell, mark) in marks {
            self.mark(as_seen(diagram, cell), mark, standing[index(cell)]);
        }
    }

    fn piece(&mut self, seen: Cell, piece: Piece) {
        let (art, grid) = (art_of(self.diagram, piece), self.diagram.grid);
        let percent = match (art, grid.surface) {
            (Art::Block, Surface::Hexagon) => {
                return self.canvas.stamp(Art::Hex(self.theme.dark), self.layout.hex(seen));
            }
            (Art::Block | Art::Chessman(..) | Art::Round(..) | Art::Wedge { .. }, _) | (_, Surface::Points) => 100,
            _ if grid.labels == Labels::Draughts => 76,
            (_, Surface::Rack | Surface::Rhombus | Surface::Triangle | Surface::Star) => 88,
            _ => 84,
        };
        let mut place = self.layout.square(seen, percent);
        if grid.labels == Labels::Draughts {
            // Out of the way of the square's number.
            place = Rect { x: place.x + 4, y: place.y + 5, ..place };
        }
        self.canvas.stamp(art, place);
    }

    fn mark(&mut self, seen: Cell, mark: Mark, piece: Option<Piece>) {
        let Self { diagram, layout, theme, .. } = *self;
        let surface = diagram.grid.surface;
        let on_piece = match piece {
            Some(Piece::Of(side, _)) => paint_of(diagram, side).contrast(),
            _ => Paint::INK,
        };
        let mut stamp = |art, percent| self.canvas.stamp(art, layout.square(seen, percent));
        match (mark, surface) {
            (Mark::Last, Surface::Mills) => stamp(Art::Ring(Paint::AMBER, 9), 94),
            (Mark::Last, Surface::Star) => stamp(Art::Ring(Paint::hex(0xf5800f), 13), 110),
            (Mark::Last, Surface::Points | Surface::Triangle) => stamp(Art::Ring(on_piece, 17), 54),
            (Mark::Last, Surface::Rack) => stamp(Art::Ring(Paint::WHITE, 7), 96),
            (Mark::Last, Surface::Rhombus) => stamp(Art::Ring(Paint::AMBER, 12), 100),
            (Mark::From, _) if piece.is_none() => stamp(Art::Ring(Paint::INK.thinned(40), 10), 44),
            (Mark::Flipped, _) => stamp(Art::Ring(Paint::hex(0xf5a80f), 7), 90),
            (Mark::Captured, _) if piece.is_none() || surface == Surface::Points => {
                if piece.is_none() && surface == Surface::Points {
                    stamp(Art::Dot(theme.light), 70);
                }
                stamp(Art::Cross(Paint::SCARLET), 44);
            }
            (Mark::Captured, _) => {
                let (cell, size) = (layout.square(seen, 94), layout.pitch / 4);
                self.canvas
                    .stamp(Art::Cross(Paint::SCARLET), Rect::new(cell.x + cell.width - size, cell.y, size, size));
            }
            (Mark::Winning, _) => {
                stamp(Art::Ring(Paint::INK, 16), 84);
                stamp(Art::Ring(Paint::hex(0x7dff9b), 11), 80);
            }
            (Mark::Territory(side), _) => {
                let square = layout.square(seen, 32);
                self.canvas.fill(square.grown(1), theme.dark);
                self.canvas.fill(square, paint_of(diagram, side));
            }
            // Only a nested board has these, and it has a painter of its own.
            (Mark::Won(_) | Mark::Next, _) => {}
            // The cell's own colour shows these.
            (Mark::Last | Mark::From | Mark::Threatened | Mark::Fog, _) => {}
        }
    }
}
