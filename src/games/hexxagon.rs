//! Hexxagon: Ataxx on a hexagon, for two or three.

use super::family::colonies::{Colonies, Setup};
use crate::{
    rules::{About, Grid, Labels, OptionSpec, Options, Piece, Pieces, Side, Surface, Values},
    text::phrase::say,
};

pub type Hexxagon = Colonies<Hexagon>;

#[derive(Clone)]
pub struct Hexagon;

impl Setup for Hexagon {
    const ABOUT: &'static About = &About {
        name: "hexxagon",
        title: "Hexxagon",
        summary: || say!(hexxagon_summary),
        sides: 2..=3,
        options: &[OptionSpec { name: "layout", values: Values::Choice(&["holes", "open"]), default: "holes" }],
        ..About::TWO_PLAYERS
    };

    fn board(sides: usize, options: &Options) -> Pieces<Piece> {
        let mut board = Pieces::empty(Grid::square(9, Surface::Hexagon, Labels::RowFirst));
        let corners: &[&str] = if sides == 2 { &["a1 e9 i5", "a5 e1 i9"] } else { &["a1 i9", "a5 i5", "e1 e9"] };
        for (side, names) in Side::enumerate(corners) {
            board.place(names, side.into());
        }
        if options.text("layout") == "holes" {
            board.place("d5 e4 f6", Piece::Block);
        }
        board
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        games::testing::{assert_counts, assert_recorded_games, played, refusal},
        rules::Seat,
    };

    #[test]
    fn move_counts() {
        assert_counts::<Hexxagon>("", &[24, 570, 16548, 476_406]);
    }

    #[test]
    fn recorded_games() {
        assert_recorded_games("hexxagon");
    }

    #[test]
    fn the_open_layout_has_no_holes() {
        assert_eq!(refusal(&played("hexxagon", "e8, a4, e7, a3"), "f6"), "f6 is blocked");
        assert_eq!(played("hexxagon -layout=open", "e8, a4, e7, a3, f6").plies(), 5);
    }

    #[test]
    fn three_take_turns_from_opposite_corners() {
        assert_eq!(played("hexxagon -players=3", "b2, h5, e8, h8, b5, e2").to_move(), Some(Seat(0)));
    }
}
