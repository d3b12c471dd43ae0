//! Oware by the Abapa rules: capture twos and threes, and never starve the opponent.

use super::family::sowing::{self, Hole, Seeds, Sowing, pits, store};
use crate::{
    rules::{About, Diagram, MoveError, OptionError, Options, Repetitions, Rules, Side, Status},
    search::{alphabeta::Judged, lead},
    text::phrase::{Phrase, say},
};

const MAJORITY: u8 = 25;

#[derive(Clone)]
pub struct Oware {
    board: Sowing,
    seen: Repetitions<(Seeds, Side)>,
    ending: Option<Ending>,
}

#[derive(Clone, Copy)]
enum Ending {
    Majority,
    CannotFeed,
    Repetition,
}

impl Oware {
    fn must_feed(&self) -> bool {
        self.board.in_pits(self.board.side.opponent()) == 0
    }

    fn starves(&self, pit: Hole) -> bool {
        self.must_feed() && pit + usize::from(self.board.seeds[pit]) < pits(self.board.side).end
    }

    /// Takes the twos and threes that lead back from the last seed, unless they are all that the opponent has.
    fn capture(&mut self, last: Hole) -> bool {
        let (opponent, board) = (self.board.side.opponent(), &mut self.board);
        let is_prey = |pit: &Hole| pits(opponent).contains(pit) && matches!(board.seeds[*pit], 2 | 3);
        let prey: Vec<_> = (0..=last).rev().take_while(is_prey).collect();
        let is_grand_slam = prey.iter().map(|&pit| board.seeds[pit]).sum::<u8>() == board.in_pits(opponent);
        if !is_grand_slam {
            prey.iter().for_each(|&pit| board.capture(pit));
        }
        !is_grand_slam && !prey.is_empty()
    }

    fn ending(&self) -> Option<Ending> {
        if self.board.stored(Side::FIRST).max(self.board.stored(Side::SECOND)) >= MAJORITY {
            Some(Ending::Majority)
        } else if self.board.sowable().all(|pit| self.starves(pit)) {
            Some(Ending::CannotFeed)
        } else {
            self.seen.has_recurred().then_some(Ending::Repetition)
        }
    }
}

impl Rules for Oware {
    type Move = Hole;

    const ABOUT: &'static About = &About {
        name: "oware",
        aliases: &["awale", "awari"],
        title: "Oware",
        summary: || say!(oware_summary),
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, _: &Options) -> Result<Self, OptionError> {
        let board = Sowing::start();
        Ok(Self { seen: Repetitions::new((board.seeds, board.side)), board, ending: None })
    }

    fn status(&self) -> Status {
        self.board.status(|most, fewest| match self.ending {
            Some(Ending::CannotFeed) => say!(oware_cannot_feed, most, fewest),
            Some(Ending::Repetition) => say!(oware_repetition, most, fewest),
            Some(Ending::Majority) | None => say!(sowing_result, most, fewest),
        })
    }

    fn moves(&self) -> Vec<Hole> {
        self.board.sowable().filter(|&pit| !self.starves(pit)).collect()
    }

    fn read(&self, text: &str) -> Result<Hole, MoveError> {
        let pit = self.board.read(text)?;
        if self.starves(pit) { MoveError::illegal(say!(oware_starves, pit = sowing::name(pit))) } else { Ok(pit) }
    }

    fn write(&self, &pit: &Hole) -> String {
        sowing::name(pit)
    }

    fn play(&mut self, &pit: &Hole) {
        self.board.marks.clear();
        let last = self.board.sow(pit, |hole| ![pit, store(Side::FIRST), store(Side::SECOND)].contains(&hole));
        let has_captured = self.capture(last);
        self.board.side = self.board.side.opponent();
        self.seen.record((self.board.seeds, self.board.side), has_captured);
        self.ending = self.ending();
        if self.ending.is_some() {
            self.board.finish();
        }
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        self.board.diagram(viewer)
    }

    fn prompt(&self) -> Option<Phrase> {
        self.must_feed().then(|| say!(oware_must_feed))
    }
}

impl Judged for Oware {
    const COST: u64 = 3;

    fn score(&self, side: Side) -> i32 {
        lead(side, |side| self.board.worth(side))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_ends, assert_games_in};

    /// The first side is to move.
    fn position(seeds: Seeds) -> Oware {
        let board = Sowing { seeds, ..Sowing::start() };
        Oware { seen: Repetitions::new((seeds, Side::FIRST)), board, ending: None }
    }

    fn after(mut game: Oware, moves: &str) -> Oware {
        moves.split(' ').for_each(|text| game.play(&game.read(text).unwrap()));
        game
    }

    #[test]
    fn agrees_with_the_referee() {
        assert_counts::<Oware>("", &[6, 36, 190, 1014, 5219]);
        assert_games_in("seeds-lines-rows.jsonl", "oware");
    }

    #[test]
    fn a_grand_slam_takes_nothing() {
        let game = after(position([1, 0, 0, 0, 0, 2, 21, 1, 2, 0, 0, 0, 0, 21]), "F");
        assert_eq!(game.board.seeds, [1, 0, 0, 0, 0, 0, 21, 2, 3, 0, 0, 0, 0, 21]);
    }

    #[test]
    fn an_empty_side_must_be_fed() {
        let game = position([5, 0, 0, 0, 0, 1, 21, 0, 0, 0, 0, 0, 0, 21]);
        assert!(game.read("A").unwrap_err().to_string().contains("A does not reach"));
        assert_eq!(game.moves(), [5]);
    }

    #[test]
    fn seeds_that_only_circle_end_the_game() {
        let game = after(position([0, 0, 0, 0, 0, 1, 24, 0, 0, 0, 0, 0, 1, 22]), "F f A a B b C c D d E e");
        assert_ends(&game.status(), &[0], "the position has come round again, leaving 25 seeds to 23");
    }
}
