//! A review's chart: the area between the chances and the middle line, with a numbered dot on each turning point.

use super::{
    art::Art,
    canvas::{Canvas, Rect},
    lettering::Lettering,
    paint::Paint,
    size::WIDTH,
    theme::Theme,
};
use crate::{domain::review::Sample, rules::Surface};

pub const HEIGHT: i32 = 300;
const PLOT: Rect = Rect { x: 84, y: 30, width: WIDTH - 84 - 28, height: 216 };
const AHEAD: Paint = Paint::hex(0x3aa360);
const BEHIND: Paint = Paint::hex(0xd2604f);
const LETTERS: i32 = 22;
const DOT: i32 = 34;

pub fn draw(canvas: &mut Canvas, samples: &[Sample], corner: i32) {
    let theme = Theme::of(Surface::Squares);
    canvas.fill_rounded(Rect::new(0, 0, WIDTH, HEIGHT), corner, theme.frame);
    canvas.fill(PLOT, theme.light);
    let Some(last) = samples.len().checked_sub(1) else { return };
    let x_of = |index: usize| PLOT.x + (PLOT.width as usize * index / last.max(1)) as i32;
    let y_of = |percent: f32| PLOT.y + (PLOT.height as f32 * (1.0 - percent / 100.0)).round() as i32;
    let (middle, lettering) = (y_of(50.0), theme.lettering(LETTERS));

    for column in 0..PLOT.width {
        let at = column as f32 * last as f32 / (PLOT.width - 1) as f32;
        let [from, to] = [at.floor(), at.ceil()].map(|index| f32::from(samples[last.min(index as usize)].percent));
        let y = y_of(from + (to - from) * at.fract());
        let bar = Rect::new(PLOT.x + column, y.min(middle), 1, (y - middle).abs());
        canvas.fill(bar, if y < middle { AHEAD } else { BEHIND });
    }
    canvas.fill(Rect::new(PLOT.x, middle - 1, PLOT.width, 2), theme.dark);
    for percent in [0.0, 50.0, 100.0] {
        let label = format!("{percent}%");
        lettering.write(canvas, (PLOT.x - 10 - lettering.width(&label), y_of(percent)), &label);
    }
    let mut labelled = Vec::from([0, last / 2, last]);
    labelled.dedup_by_key(|index| samples[*index].number);
    for index in labelled {
        let number = samples[index].number.to_string();
        lettering.write_centred(canvas, (x_of(index), PLOT.y + PLOT.height + 30), &number);
    }
    for (index, sample) in samples.iter().enumerate() {
        let Some(point) = sample.point else { continue };
        let centre = (x_of(index), y_of(sample.percent.into()));
        canvas.stamp(Art::Dot(Paint::AMBER), Rect::around(centre, DOT, DOT));
        Lettering { paint: Paint::INK, ..lettering }.write_centred(canvas, centre, &point.to_string());
    }
}
