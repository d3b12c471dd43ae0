//! The scores of the Ataxx and chess engines, and the windows that they search in.

/// The score of a game already won. A win in `n` plies scores `n` less.
pub const WIN: i32 = 30_000;
/// Scores beyond this are forced results.
pub const FORCED: i32 = WIN - 1000;

/// The scores that matter at a node: above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    pub const FULL: Self = Self { alpha: -WIN, beta: WIN };

    pub fn above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// Whether an exact score is wanted, as on the principal variation.
    pub fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// As the other side sees it.
    pub fn reversed(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// What a search in this window has shown, when it returns `score`.
    pub fn bound(self, score: i32) -> Bound {
        match score {
            _ if score >= self.beta => Bound::Lower,
            _ if score > self.alpha => Bound::Exact,
            _ => Bound::Upper,
        }
    }
}

/// A narrow window round a guess, which widens until it holds the score.
pub struct Aspiration {
    pub window: Window,
    margin: i32,
}

impl Aspiration {
    pub fn round(guess: Option<i32>, margin: i32) -> Self {
        let window = guess.map_or(Window::FULL, |guess| Window { alpha: guess - margin, beta: guess + margin });
        Self { window, margin }
    }

    /// Whether a score is exact. If not, the window is widened for another try.
    pub fn holds(&mut self, score: i32) -> bool {
        self.margin *= 2;
        match self.window.bound(score) {
            _ if score.abs() >= WIN => return true,
            Bound::Exact => return true,
            Bound::Upper => self.window.alpha = (score - self.margin).max(-WIN),
            Bound::Lower => self.window.beta = (score + self.margin).min(WIN),
        }
        false
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Lower,
    Exact,
    Upper,
}
