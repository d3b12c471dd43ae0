//! Mancala by the rules of Kalah: a last seed in one's own store earns another step.

use super::family::sowing::{self, Hole, Sowing, opposite, pits, store};
use crate::{
    rules::{About, Diagram, Mark, MoveError, Numbering, OptionError, Options, Rules, Side, Status},
    search::{alphabeta::Judged, lead},
    text::phrase::{Phrase, say},
};

#[derive(Clone)]
pub struct Mancala {
    board: Sowing,
    moves_again: bool,
}

impl Rules for Mancala {
    type Move = Hole;

    const ABOUT: &'static About = &About {
        name: "mancala",
        aliases: &["kalah"],
        title: "Mancala",
        summary: || say!(mancala_summary),
        numbering: Numbering::None,
        has_runs: true,
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, _: &Options) -> Result<Self, OptionError> {
        Ok(Self { board: Sowing::start(), moves_again: false })
    }

    fn status(&self) -> Status {
        self.board.status(|most, fewest| say!(sowing_result, most, fewest))
    }

    fn moves(&self) -> Vec<Hole> {
        self.board.sowable().collect()
    }

    fn read(&self, text: &str) -> Result<Hole, MoveError> {
        self.board.read(text)
    }

    fn write(&self, &pit: &Hole) -> String {
        sowing::name(pit)
    }

    fn play(&mut self, &pit: &Hole) {
        let (side, board) = (self.board.side, &mut self.board);
        board.marks.retain(|&(_, mark)| self.moves_again && mark == Mark::From);
        let last = board.sow(pit, |hole| hole != store(side.opponent()));
        if pits(side).contains(&last) && board.seeds[last] == 1 && board.seeds[opposite(last)] > 0 {
            board.capture(last);
            board.capture(opposite(last));
        }
        if board.in_pits(Side::FIRST) == 0 || board.in_pits(Side::SECOND) == 0 {
            board.finish();
        }
        self.moves_again = last == store(side);
        if !self.moves_again {
            board.side = side.opponent();
        }
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        self.board.diagram(viewer)
    }

    fn prompt(&self) -> Option<Phrase> {
        self.moves_again.then(|| say!(mancala_again))
    }
}

impl Judged for Mancala {
    const COST: u64 = 2;

    fn score(&self, side: Side) -> i32 {
        lead(side, |side| self.board.worth(side))
    }

    /// A turn is judged only when it is over.
    fn must_answer(&self) -> bool {
        self.moves_again
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        games::testing::{assert_counts, assert_games_in, played, refusal},
        rules::{Action, Seat},
    };

    #[test]
    fn agrees_with_the_referee() {
        assert_counts::<Mancala>("", &[10, 116, 1022, 9682]);
        assert_games_in("seeds-lines-rows.jsonl", "mancala");
    }

    #[test]
    fn a_run_is_read_with_commas_or_spaces() {
        let game = played("mancala", "");
        for text in ["C,F", "c, f", "c f", "3 6", "pit c and pit f"] {
            assert_eq!(game.read(text), Ok(Action::Move("C,F".into())), "{text}");
        }
        assert!(["A,", "cf", "c, then we shall see"].iter().all(|text| !game.is_notation(text)));
    }

    #[test]
    fn a_faulty_run_plays_nothing() {
        let mut game = played("mancala", "");
        assert_eq!(refusal(&game, "c,c"), "at step 2, pit C is empty");
        assert_eq!(refusal(&game, "c,f,a"), "your turn ends with F, so a is a step too many");
        assert!(game.apply(Action::Move("C,F,A".into())).is_err() && game.plies() == 0);
        game.play("c").unwrap();
        assert_eq!((game.to_move(), game.is_mid_run()), (Some(Seat(0)), true));
    }
}
