//! Draws a diagram, as text or as a picture with the captions that it is handed, or tells it in sentences.
//! Lays out a tournament's standings likewise.

mod captions;
mod cells;
mod chart;
mod holes;
mod picture;
#[cfg(test)]
mod samples;
mod spoken;
mod spoken_dots;
mod spoken_pits;
mod spoken_seas;
mod spoken_things;
mod standings;
mod text;
#[cfg(test)]
mod things_tests;

pub use captions::Captions;
pub use chart::{chart_spoken, chart_text};
pub use picture::{Picture, Spot, Svg, chart_picture, footnotes, light_picture, picture, svg};
pub use spoken::{Spoken, spoken, spoken_board, spoken_legend};
pub use spoken_things::position_names_players;
pub use standings::Standings;
pub use text::text;

use self::cells::{
    as_seen, files_at, is_dark_square, is_marked, is_star_point, labels_at, middle_of_small_board, row_ends,
    winner_of_small_board,
};
use self::holes::{Hole, holes};
use self::spoken::name_of_cell;
use self::spoken_things::name_of_thing;
use crate::rules::{Colour, Diagram};

/// A text board for the command line.
pub fn english_text(diagram: &Diagram, names_by_side: &[String]) -> String {
    text(diagram, &Captions::in_english(diagram), names_by_side)
}

/// The colour of that side's pieces in a picture.
pub fn css_colour(colour: Colour) -> &'static str {
    match colour {
        Colour::Black | Colour::Sente => "#2a2c31",
        Colour::White | Colour::Gote => "#f6f3ea",
        Colour::Red => "#d2402f",
        Colour::Blue => "#2f74d0",
        Colour::Green => "#3aa360",
        Colour::Yellow => "#f3c530",
    }
}
