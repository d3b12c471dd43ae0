//! Reading ladders.

use crate::games::family::strings::{Point, Strings};

/// The most moves tried in reading one ladder.
const LADDER_FUEL: u32 = 80;

impl Strings {
    /// Where to start a run of ataris that must capture something, if this string has two liberties and there is one.
    pub fn ladder(&self, prey: Point) -> Option<Point> {
        self.chase(prey, &mut { LADDER_FUEL })
    }

    fn chase(&self, prey: Point, fuel: &mut u32) -> Option<Point> {
        let hunted = self.owner(prey);
        let &[one, other] = &*self.liberties(prey) else { return None };
        [(one, other), (other, one)].into_iter().find_map(|(atari, escape)| {
            if *fuel == 0 || !self.keeps(hunted.opponent(), atari, 2) {
                return None;
            }
            *fuel -= 1;
            let mut board = self.clone();
            board.play(hunted.opponent(), atari, |_| {});
            if board.string(prey).any(|stone| board.captures(hunted, stone)) {
                return None;
            }
            let double = board.in_atari_beside(hunted, atari).any(|stone| board.last_liberty(stone) != Some(escape));
            let caught = double || !board.keeps(hunted, escape, 2) || {
                board.play(hunted, escape, |_| {});
                !board.captures(hunted, escape) && board.chase(prey, fuel).is_some()
            };
            caught.then_some(atari)
        })
    }
}
