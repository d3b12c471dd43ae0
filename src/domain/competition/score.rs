//! Points, counted exactly.

use std::{fmt, iter::Sum, ops::Mul};

use serde::{Deserialize, Serialize, Serializer};

/// Counted in quarters, since Sonneborn-Berger takes half of a half. In JSON it is a number of points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "f64")]
pub struct Score(u32);

impl Score {
    pub const ZERO: Self = Self(0);
    pub const HALF: Self = Self(2);
    pub const ONE: Self = Self(4);

    pub fn halves(self) -> u32 {
        self.0 / Self::HALF.0
    }
}

impl From<u32> for Score {
    fn from(points: u32) -> Self {
        Self(points * Self::ONE.0)
    }
}

impl From<f64> for Score {
    fn from(points: f64) -> Self {
        Self((points * f64::from(Self::ONE.0)) as u32)
    }
}

impl From<Score> for f64 {
    fn from(score: Score) -> Self {
        Self::from(score.0) / Self::from(Score::ONE.0)
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        Self(scores.map(|score| score.0).sum())
    }
}

impl Mul for Score {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0 / Self::ONE.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        f64::from(*self).fmt(out)
    }
}

impl Serialize for Score {
    /// A whole number has no `.0`, in JSON or in a sentence.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(Self::ONE.0) {
            serializer.serialize_u32(self.0 / Self::ONE.0)
        } else {
            serializer.serialize_f64((*self).into())
        }
    }
}
