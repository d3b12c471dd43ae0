//! Komi, handicap and stones that are set out before play.

use std::ops::RangeInclusive;

use rand::Rng;

use crate::{
    games::family::goban,
    rules::{Cell, OptionError, Options, Pieces, Side, Values},
    text::phrase::say,
};

/// What even games are played with. Any other komi is a handicap.
pub const FAIR_KOMI: RangeInclusive<f32> = 5.5..=7.5;
/// By side.
pub const TURNS: [&str; 2] = ["black", "white"];
pub const POINTS: Values = Values::Custom { expects: || say!(go_points_allowed), resolve: resolve_points };

/// Komi pays for Black's first move, which a handicap is meant to give. Half a point still prevents a draw.
pub fn usual_komi(options: &Options) -> Option<&'static str> {
    if options.number::<usize>("handicap") > 0 {
        Some("0.5")
    } else {
        (options.text("rules") == "japanese").then_some("6.5")
    }
}

/// Whole and half points are exact in floating point, so scores compare exactly.
pub fn resolve_komi(typed: &str, _: &mut dyn Rng) -> Option<String> {
    let komi = typed.parse::<f32>().ok().filter(|komi| komi.abs() <= 150.0 && (komi * 2.0).fract() == 0.0)?;
    // Adding zero turns -0 into 0.
    Some((komi + 0.0).to_string())
}

/// Whether the points fit the size is seen when the game starts.
fn resolve_points(typed: &str, _: &mut dyn Rng) -> Option<String> {
    let grid = goban::grid(19);
    grid.read_list(typed).ok().map(|points| grid.names(points).replace(' ', ","))
}

/// The stones before the first move. Any that are named take the place of the customary handicap stones.
pub fn stones(options: &Options) -> Result<Pieces, OptionError> {
    let (size, handicap) = (options.number("size"), options.number("handicap"));
    if TURNS.iter().all(|colour| options.text(colour).is_empty()) {
        return handicap_stones(size, handicap);
    }
    let grid = goban::grid(size);
    let mut stones = Pieces::empty(grid);
    for (side, colour) in Side::enumerate(TURNS) {
        for name in options.text(colour).split_terminator(',') {
            let point = stones.read_vacant(name).map_err(|error| OptionError::Unplayable(error.phrase()))?;
            stones[point] = Some(side);
        }
    }
    if handicap > 1 && stones.count(Side::FIRST) != handicap {
        return Err(OptionError::Unplayable(say!(go_other_handicap, handicap)));
    }
    let breathes =
        |string: &Vec<Cell>| string.iter().flat_map(|&stone| grid.neighbours(stone)).any(|next| stones[next].is_none());
    match stones.groups(stones.iter().map(|(stone, _)| stone)).into_iter().find(|string| !breathes(string)) {
        Some(string) => {
            Err(OptionError::Unplayable(say!(go_set_without_liberty, points = grid.names(string.into_iter().take(1)))))
        }
        None => Ok(stones),
    }
}

/// The customary fixed placement. A handicap of one is just the first move.
pub fn handicap_stones(size: u8, handicap: usize) -> Result<Pieces, OptionError> {
    let mut stones = Pieces::empty(goban::grid(size));
    if handicap < 2 {
        return Ok(stones);
    }
    let room = match size {
        ..7 => return Err(OptionError::Unplayable(say!(go_too_small_for_handicap))),
        9.. if size % 2 == 1 => 9,
        _ => 4,
    };
    if handicap > room {
        return Err(OptionError::Unplayable(say!(go_too_much_handicap, size, room)));
    }
    let near = if size >= 12 { 3 } else { 2 };
    let (mid, far) = (size / 2, size - 1 - near);
    let around = [(near, far), (far, near), (near, near), (far, far), (near, mid), (far, mid), (mid, far), (mid, near)];
    let centre = (handicap > 4 && handicap % 2 == 1).then_some((mid, mid));
    for (col, row) in centre.into_iter().chain(around).take(handicap) {
        stones[Cell { col, row }] = Some(Side::FIRST);
    }
    Ok(stones)
}
