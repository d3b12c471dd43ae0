//! Draws smooth shapes in a box whose sides run from 0 to 100.

use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, PathSegment, Pixmap, Point, Stroke, Transform};

use super::paint::Paint;

pub struct Pen {
    output: PenOutput,
    transform: Transform,
}

enum PenOutput {
    /// With every paint used so far.
    Pixels(Pixmap, Vec<Paint>),
    Svg(String),
}

impl Pen {
    pub fn for_pixels(width: u16, height: u16) -> Option<Self> {
        let transform = Transform::from_scale(f32::from(width) / 100.0, f32::from(height) / 100.0);
        Some(Self { output: PenOutput::Pixels(Pixmap::new(width.into(), height.into())?, Vec::new()), transform })
    }

    pub fn for_svg(width: i32) -> Self {
        Self {
            output: PenOutput::Svg(String::new()),
            transform: Transform::from_scale(width.max(1) as f32 / 100.0, 1.0),
        }
    }

    pub fn into_pixels(self) -> Option<(Pixmap, Vec<Paint>)> {
        if let PenOutput::Pixels(pixmap, paints) = self.output { Some((pixmap, paints)) } else { None }
    }

    pub fn into_svg(self) -> String {
        if let PenOutput::Svg(elements) = self.output { elements } else { String::new() }
    }

    /// Whether the drawing may be shown at any size.
    pub fn is_scalable(&self) -> bool {
        matches!(self.output, PenOutput::Svg(_))
    }

    /// One pixel's width in the units of the box.
    pub fn pixel(&self) -> f32 {
        1.0 / self.transform.sx
    }

    pub fn fill(&mut self, shape: &Shape, paint: Paint) {
        match &mut self.output {
            PenOutput::Pixels(pixmap, paints) => {
                let Some(path) = shape.outline() else { return };
                pixmap.fill_path(&path, &brush(paint, paints), FillRule::Winding, self.transform, None);
            }
            PenOutput::Svg(elements) => elements.extend(shape.element(&paint_attributes("fill", paint))),
        }
    }

    pub fn stroke(&mut self, shape: &Shape, paint: Paint, width: f32) {
        match &mut self.output {
            PenOutput::Pixels(pixmap, paints) => {
                let Some(path) = shape.outline() else { return };
                let stroke =
                    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
                pixmap.stroke_path(&path, &brush(paint, paints), &stroke, self.transform, None);
            }
            PenOutput::Svg(elements) => {
                let stroke = paint_attributes("stroke", paint);
                elements.extend(shape.element(&format!(r#" fill="none" stroke-width="{width}"{stroke}"#)));
            }
        }
    }

    /// A circle in the middle of the box.
    pub fn disc(&mut self, radius: f32, paint: Paint) {
        self.fill(&Shape::circle(50.0, 50.0, radius), paint);
    }

    pub fn ring(&mut self, radius: f32, paint: Paint, width: f32) {
        self.stroke(&Shape::circle(50.0, 50.0, radius), paint, width);
    }
}

fn brush(paint: Paint, used: &mut Vec<Paint>) -> tiny_skia::Paint<'static> {
    used.push(paint);
    let [red, green, blue, alpha] = paint.straight();
    let mut brush = tiny_skia::Paint::default();
    brush.set_color_rgba8(red, green, blue, alpha);
    brush
}

/// SVG's `fill` or `stroke`, with a space before it.
pub fn paint_attributes(role: &str, paint: Paint) -> String {
    let [red, green, blue, alpha] = paint.straight();
    let colour = format!(r##" {role}="#{red:02x}{green:02x}{blue:02x}""##);
    if alpha == u8::MAX { colour } else { format!(r#"{colour} {role}-opacity="{:.2}""#, f32::from(alpha) / 255.0) }
}

/// To a thousandth of the box.
fn number(exact: f32) -> String {
    ((exact * 10.0).round() / 10.0).to_string()
}

/// A path as SVG writes it.
fn steps(path: &Path) -> String {
    let step = |letter: &str, points: &[Point]| {
        let numbers: Vec<_> = points.iter().flat_map(|point| [point.x, point.y]).map(number).collect();
        letter.to_owned() + &numbers.join(" ")
    };
    let steps = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => step("M", &[to]),
        PathSegment::LineTo(to) => step("L", &[to]),
        PathSegment::QuadTo(control, to) => step("Q", &[control, to]),
        PathSegment::CubicTo(first, second, to) => step("C", &[first, second, to]),
        PathSegment::Close => step("Z", &[]),
    });
    steps.collect()
}

pub enum Shape {
    /// Its centre and radius.
    Circle([f32; 3]),
    /// It may be empty.
    Outline(Option<Path>),
}

impl Shape {
    pub fn circle(x: f32, y: f32, radius: f32) -> Self {
        Self::Circle([x, y, radius])
    }

    fn outline(&self) -> Option<Path> {
        match *self {
            Self::Circle([x, y, radius]) => PathBuilder::from_circle(x, y, radius),
            Self::Outline(ref path) => path.clone(),
        }
    }

    fn element(&self, attributes: &str) -> Option<String> {
        Some(match self {
            Self::Circle(measures) => {
                let [x, y, radius] = measures.map(number);
                format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"{attributes}/>"#)
            }
            Self::Outline(path) => format!(r#"<path d="{}"{attributes}/>"#, steps(path.as_ref()?)),
        })
    }

    /// The box less a margin, with round corners.
    pub fn rounded(margin: f32, radius: f32) -> Self {
        let (near, far) = (margin, 100.0 - margin);
        let (start, end) = (near + radius, far - radius);
        let mut path = PathBuilder::new();
        path.move_to(start, near);
        for [before, corner, after] in [
            [(end, near), (far, near), (far, start)],
            [(far, end), (far, far), (end, far)],
            [(start, far), (near, far), (near, end)],
            [(near, start), (near, near), (start, near)],
        ] {
            path.line_to(before.0, before.1);
            path.quad_to(corner.0, corner.1, after.0, after.1);
        }
        path.close();
        Self::Outline(path.finish())
    }

    /// Reads SVG's absolute `M`, `L`, `Q`, `C` and `Z`, each letter given before its numbers.
    pub fn path(steps: &str) -> Self {
        let mut path = PathBuilder::new();
        for (letter, numbers) in steps.matches(char::is_alphabetic).zip(steps.split(char::is_alphabetic).skip(1)) {
            let numbers: Vec<f32> = numbers.split_whitespace().filter_map(|number| number.parse().ok()).collect();
            match (letter, numbers.as_slice()) {
                ("M", &[x, y]) => path.move_to(x, y),
                ("L", points) => points.chunks_exact(2).for_each(|point| path.line_to(point[0], point[1])),
                ("Q", &[x1, y1, x, y]) => path.quad_to(x1, y1, x, y),
                ("C", &[x1, y1, x2, y2, x, y]) => path.cubic_to(x1, y1, x2, y2, x, y),
                _ => path.close(),
            }
        }
        Self::Outline(path.finish())
    }

    pub fn moved(self, across: f32, down: f32) -> Self {
        Self::Outline(self.outline().and_then(|path| path.transform(Transform::from_translate(across, down))))
    }

    /// Grown or shrunk about the middle of the box.
    pub fn scaled(self, factor: f32) -> Self {
        let shift = 50.0 * (1.0 - factor);
        Self::Outline(
            self.outline().and_then(|path| path.transform(Transform::from_row(factor, 0.0, 0.0, factor, shift, shift))),
        )
    }
}
