//! Boogers: Ataxx for three or four.

use rand::Rng;

use super::family::{
    colonies::{Colonies, Setup},
    spread,
};
use crate::{
    rules::{About, Grid, Labels, OptionSpec, Options, Piece, Pieces, Side, Surface, Values},
    text::phrase::say,
};

const GRID: Grid = Grid::square(9, Surface::Squares, Labels::Chess);

pub type Boogers = Colonies<Corners>;

#[derive(Clone)]
pub struct Corners;

impl Setup for Corners {
    const ABOUT: &'static About = &About {
        name: "boogers",
        title: "Boogers",
        summary: || say!(boogers_summary),
        sides: 3..=4,
        options: &[OptionSpec {
            name: "blocks",
            values: Values::Custom { expects: || say!(boogers_blocks_allowed), resolve: resolve_blocks },
            default: "none",
        }],
        ..About::TWO_PLAYERS
    };

    fn board(sides: usize, options: &Options) -> Pieces<Piece> {
        let mut board = Pieces::empty(GRID);
        for (side, corner) in Side::all(sides).zip(["a9", "i9", "i1", "a1"]) {
            board.place(corner, side.into());
        }
        board.fill(&GRID.read_list(options.text("blocks")).unwrap_or_default(), Some(Piece::Block));
        board
    }
}

/// A bare `-blocks` asks for random ones.
fn resolve_blocks(typed: &str, rng: &mut dyn Rng) -> Option<String> {
    let blocks = match typed {
        "none" => return Some(typed.into()),
        "random" | "" => spread::random_blocks(GRID, rng),
        _ => GRID.read_list(typed).ok()?,
    };
    Some(GRID.names(blocks).replace(' ', ","))
}

#[cfg(test)]
mod tests {
    use crate::{
        games::testing::{played, refusal, start},
        rules::{Action, Game, Seat, Viewer},
    };

    const FOUR: &str = "boogers -players=4";

    fn scores(game: &Game) -> Vec<String> {
        game.observe(Viewer::Public)
            .diagram()
            .panels
            .into_iter()
            .map(|panel| panel.score.unwrap().to_string())
            .collect()
    }

    #[test]
    fn a_landing_takes_every_colour_and_the_wiped_out_are_passed_over() {
        let game = played(FOUR, "a9c7, i9g7, i1g3, b2, d6, g7f5, g3e3, b1, d6e4");
        assert_eq!(scores(&game), ["4 pieces", "0 pieces, out", "0 pieces, out", "3 pieces"]);
        assert_eq!((game.to_move(), game.plies(), game.is_out(Seat(1))), (Some(Seat(3)), 9, true));
    }

    #[test]
    fn a_leavers_pieces_stay_to_be_taken() {
        let mut game = played("boogers", "a9c9, i9g9, h2");
        game.apply(Action::Leave(Seat(1))).unwrap();
        assert_eq!(scores(&game)[1], "1 piece, out");
        for text in ["d9", "h3", "d9f9"] {
            game.play(text).unwrap();
        }
        assert_eq!(scores(&game), ["3 pieces", "0 pieces, out", "3 pieces"]);
    }

    #[test]
    fn the_last_one_playing_wins_and_leavers_rank_below_the_wiped_out() {
        let mut game = played("boogers", "a9c9, i9g9, h2, c9e9, g9g7, h3, e9f8");
        game.apply(Action::Leave(Seat(2))).unwrap();
        assert_eq!(game.outcome().unwrap().places, [0, 1, 2]);
    }

    #[test]
    fn a_hundred_turns_without_a_step_are_a_draw() {
        let there_and_back = "a9a7, i9i7, i1i3, a1a3, a7a9, i7i9, i3i1, a3a1,".repeat(12);
        let mut game = played(FOUR, &(there_and_back + "a9a7, i9i7, i1i3"));
        game.play("a1a3").unwrap();
        assert_eq!(game.outcome().unwrap().places, [0; 4]);
    }

    #[test]
    fn blocks_block() {
        assert_eq!(refusal(&start("boogers -blocks=b8,h2"), "b8"), "b8 is blocked");
    }
}
