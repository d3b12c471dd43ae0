//! The table of scores, as a pad of paper.

use super::canvas::{Canvas, Rect};
use super::lettering::Lettering;
use super::paint::Paint;
use super::size::WIDTH;
use super::theme::art_of;
use crate::render::Captions;
use crate::rules::{Diagram, Figure, Piece, Score, Side};

const MARGIN: i32 = 20;
const LINE: i32 = 44;
const LABELS: i32 = 200;
const PAPER: Paint = Paint::hex(0xfffdf7);
const STRIPE: Paint = Paint::hex(0xf1ebdb);
const WRITTEN: Lettering = Lettering { size: 23, paint: Paint::INK };
const OFFERED: Lettering = Lettering { size: 21, paint: Paint::hex(0x1f7a45) };

pub fn height(diagram: &Diagram) -> i32 {
    if diagram.scores.is_empty() { 0 } else { pad(diagram, 0).height + MARGIN }
}

fn pad(diagram: &Diagram, top: i32) -> Rect {
    Rect::new(MARGIN, top + 6, WIDTH - 2 * MARGIN, LINE * (diagram.scores.len() as i32 + 1) + 12)
}

pub fn draw(canvas: &mut Canvas, diagram: &Diagram, captions: &Captions, top: i32) {
    if diagram.scores.is_empty() {
        return;
    }
    let pad = pad(diagram, top);
    let column = (pad.width - LABELS) / diagram.panels.len().max(1) as i32;
    let centre = |side: Side, y: i32| (pad.x + LABELS + column * side.0 as i32 + column / 2, y + LINE / 2);
    canvas.fill_rounded(pad, 12, PAPER);
    for side in diagram.sides() {
        canvas.stamp(art_of(diagram, Piece::Of(side, Figure::Plain)), Rect::around(centre(side, pad.y + 2), 34, 34));
    }
    for (number, (line, label)) in (1..).zip(diagram.scores.iter().zip(&captions.scores)) {
        let strip = Rect::new(pad.x, pad.y + 2 + number * LINE, pad.width, LINE);
        if number % 2 == 1 {
            canvas.fill(strip, STRIPE);
        }
        WRITTEN.write(canvas, (pad.x + 14, strip.y + LINE / 2), label);
        for (side, &score) in Side::enumerate(&line.scores) {
            let centre = centre(side, strip.y);
            if matches!(score, Score::Latest(_)) {
                canvas.fill_rounded(Rect::around(centre, 60, LINE - 8), 10, Paint::AMBER);
            }
            match score {
                Score::Blank => {}
                Score::Points(points) | Score::Latest(points) => {
                    WRITTEN.write_centred(canvas, centre, &points.to_string());
                }
                Score::Offered(points) => OFFERED.write_centred(canvas, centre, &format!("+{points}")),
            }
        }
        if let Some(touch) = &line.touch {
            canvas.spot(touch, strip, || line.label.clone());
        }
    }
}
