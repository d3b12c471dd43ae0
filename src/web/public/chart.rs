//! A rating over its games, as a line in a box of 100 by 100.

use serde::Serialize;

/// The top, middle and bottom of the chart are multiples of this.
const STEP: f64 = 25.0;

#[derive(Debug, PartialEq, Serialize)]
pub struct Chart {
    /// From the top down.
    levels: [f64; 3],
    /// For an SVG `polyline`.
    points: String,
}

impl Chart {
    /// `None` if there are too few ratings for a line.
    pub fn of(ratings: &[f64]) -> Option<Self> {
        let last = ratings.len().checked_sub(1).filter(|&last| last > 0)?;
        let bottom = (ratings.iter().copied().reduce(f64::min)? / STEP).floor() * STEP;
        let half = ((ratings.iter().copied().reduce(f64::max)? - bottom) / 2.0 / STEP).ceil().max(1.0) * STEP;
        let point = |(index, rating): (usize, &f64)| {
            format!("{:.1},{:.1}", 100.0 * index as f64 / last as f64, 100.0 - 50.0 * (rating - bottom) / half)
        };
        let points = ratings.iter().enumerate().map(point).collect::<Vec<_>>().join(" ");
        Some(Self { levels: [bottom + 2.0 * half, bottom + half, bottom], points })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_fills_its_box_between_round_levels() {
        let expected = Chart { levels: [1700.0, 1600.0, 1500.0], points: "0.0,100.0 50.0,20.0 100.0,50.0".into() };
        assert_eq!(Chart::of(&[1500.0, 1660.0, 1600.0]), Some(expected));
        assert_eq!(Chart::of(&[1500.0, 1500.0]).unwrap().points, "0.0,100.0 100.0,100.0");
        assert_eq!(Chart::of(&[1500.0]), None);
    }
}
