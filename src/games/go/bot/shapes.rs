//! The 3×3 shapes in which the middle point is urgent for either side, after Gelly, Wang, Munos and Teytaud (2006).
//! The selection and the notation follow Petr Baudiš's program Michi.

use std::sync::LazyLock;

use crate::games::go::playout::Playout;

/// Three rows each. `X` and `O` are the two colours, `x` and `o` anything but that colour, `#` is off the board and `?`
/// is anything.
const URGENT: [&str; 13] = [
    // Bending round a stone.
    "XOX ... ???",
    "XO. ... ?.?",
    "XO? X.. x.?",
    ".O. X.. ...",
    // Cutting, and pushing through.
    "XO? O.o ?o?",
    "XO? O.X ???",
    "?X? O.O ooo",
    "OX? o.O ???",
    // At the edge.
    "X.? O.? ###",
    "OX? X.O ###",
    "?X? x.O ###",
    "?XO x.x ###",
    "?OX X.O ###",
];

const EMPTY: usize = 2;
const OFF_BOARD: usize = 3;
/// The places of a diagram, clockwise from its top left corner.
const RING: [usize; 8] = [0, 1, 2, 6, 10, 9, 8, 4];

/// For every ring of eight points, at two bits a point.
static IS_URGENT: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut table = vec![false; 1 << 16];
    for (diagram, variant) in URGENT.into_iter().flat_map(|diagram| (0..16).map(move |variant| (diagram, variant))) {
        let (turns, is_mirrored, colour) = (variant % 4, variant / 4 % 2 == 1, variant / 8);
        let symbols = (0..8).map(|place| RING[(2 * turns + if is_mirrored { 10 - place } else { place }) % 8]);
        let rings = symbols.fold(vec![0], |rings, place| {
            let states = (0..4).filter(|&state| fits(diagram.as_bytes()[place], state, colour));
            states.flat_map(|state| rings.iter().map(move |ring| 4 * ring + state)).collect()
        });
        rings.into_iter().for_each(|ring| table[ring] = true);
    }
    table
});

fn fits(symbol: u8, state: usize, colour: usize) -> bool {
    match symbol {
        b'X' | b'x' => (state == colour) == (symbol == b'X'),
        b'O' | b'o' => (state == 1 - colour) == (symbol == b'O'),
        b'.' => state == EMPTY,
        b'#' => state == OFF_BOARD,
        _ => true,
    }
}

pub fn is_urgent(board: &Playout, point: usize) -> bool {
    let ([up, left, right, down], corners) = (board.beside(point), board.corners(point));
    let state = |near| match board.side_at(near) {
        Some(side) => side.0,
        None if board.is_on_board(near) => EMPTY,
        None => OFF_BOARD,
    };
    let ring = [corners[0], up, corners[1], right, corners[3], down, corners[2], left];
    IS_URGENT[ring.into_iter().fold(0, |ring, near| 4 * ring + state(near))]
}
