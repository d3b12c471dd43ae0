//! A diagram of every surface, with every kind of piece and mark, for tests.

use crate::{
    rules::{Cell, Colour, Diagram, Figure, Grid, Labels, Mark, Panel, Piece, Side, Surface},
    text::phrase::say,
};

/// `rows` hold `x`, `o`, `v` and `w` for the sides (capitals are crowned), chess letters, and `#` for a block.
fn sample(grid: Grid, colours: &[Colour], rows: &str, marks: &[(u8, u8, Mark)]) -> Diagram {
    let panels = colours
        .iter()
        .zip("xovw".chars())
        .map(|(&colour, symbol)| Panel::new(colour, symbol, say!(piece_count, count = 12)));
    let mut diagram = Diagram::new(grid, panels.collect());
    for (row, line) in (0..).zip(rows.split('/')) {
        let pieces = (0..).zip(line.chars()).filter_map(|(col, sign)| Some((Cell { col, row }, piece(sign)?)));
        diagram.pieces.extend(pieces);
    }
    diagram.marks = marks.iter().map(|&(col, row, mark)| (Cell { col, row }, mark)).collect();
    diagram
}

fn piece(sign: char) -> Option<Piece> {
    use Figure::{Bishop, Crowned, King, Knight, Pawn, Plain, Queen, Rook};
    let (lower, is_capital) = (sign.to_ascii_lowercase(), sign.is_ascii_uppercase());
    let man = "xovw".find(lower).map(|side| Piece::Of(Side(side), if is_capital { Crowned } else { Plain }));
    let figure = "pnbrqk".find(lower).map(|index| [Pawn, Knight, Bishop, Rook, Queen, King][index]);
    man.or(figure.map(|figure| Piece::Of(Side::second_if(!is_capital), figure)))
        .or((sign == '#').then_some(Piece::Block))
}

pub fn all() -> Vec<(&'static str, Diagram)> {
    use Colour::{Black, Blue, Green, Red, White, Yellow};
    use Mark::{Captured, Flipped, From, Last, Territory, Threatened, Winning};
    let chess = sample(
        Grid::square(8, Surface::Chequered, Labels::Chess),
        &[White, Black],
        "r.bqk.nr/pppp.Bpp/..n...../..b.p.../....P.../.....N../PPPP.PPP/RNBQK..R",
        &[(5, 1, Last), (5, 1, Captured), (2, 4, From), (4, 0, Threatened)],
    );
    let squares = sample(
        Grid::square(7, Surface::Squares, Labels::Chess),
        &[Red, Blue, Green, Yellow],
        "x....oo/.xx...o/..xx#../.x...../..#.#../ww...v./w....vv",
        &[(2, 2, Last), (0, 2, From), (3, 2, Flipped), (1, 3, Flipped)],
    );
    let baize = sample(
        Grid::square(8, Surface::Baize, Labels::Reading),
        &[Black, White],
        "//...xo/..oxx/..oxox/....o",
        &[(3, 2, Last), (3, 3, Flipped)],
    );
    let mut points = sample(
        Grid::square(9, Surface::Points, Labels::Go),
        &[Black, White],
        "...xo/.o.xo/...xo/xxxxo/oooo.o/....ox",
        &[
            (5, 4, Last),
            (4, 4, Captured),
            (1, 1, Captured),
            (0, 0, Territory(Side::FIRST)),
            (8, 0, Territory(Side::SECOND)),
        ],
    );
    points.notes.push(say!(go_komi, komi = 7.5));
    let rack = sample(
        Grid { width: 7, height: 6, surface: Surface::Rack, labels: Labels::Columns },
        &[Red, Yellow],
        "//....x/...xo/..xoo/.xoxo.x",
        &[(4, 2, Last), (4, 2, Winning), (3, 3, Winning), (2, 4, Winning), (1, 5, Winning)],
    );
    let draughts = sample(
        Grid::square(8, Surface::Chequered, Labels::Draughts),
        &[Red, White],
        ".x.x.O/x.x/.....x//.....x/o...o/...o/X.o",
        &[(5, 4, Last), (3, 2, From), (4, 3, Captured)],
    );
    let rhombus =
        sample(Grid::square(11, Surface::Rhombus, Labels::Reading), &[Red, Blue], "//..o/....x/...xo", &[(3, 4, Last)]);
    let hexagon = sample(
        Grid::square(9, Surface::Hexagon, Labels::RowFirst),
        &[Red, Blue, Green],
        "x...o/.x//....#/v..#....v/.....#///....o...x",
        &[(1, 1, Last)],
    );
    vec![
        ("turned", Diagram { turned: true, ..chess.clone() }),
        ("chess", chess),
        ("squares", squares),
        ("baize", baize),
        ("points", points),
        ("rack", rack),
        ("draughts", draughts),
        ("rhombus", rhombus),
        ("hexagon", hexagon),
        ("track", track()),
    ]
}

fn track() -> Diagram {
    let grid = Grid { width: 14, height: 2, surface: Surface::Track, labels: Labels::Track };
    let marks = [(8, 1, Mark::Last), (4, 1, Mark::From)];
    let mut diagram = sample(grid, &[Colour::White, Colour::Black], "", &marks);
    let stacks = [(0, 0, 0, 4), (7, 1, 0, 7), (8, 1, 0, 2), (13, 1, 0, 2), (7, 0, 1, 11), (6, 0, 1, 1), (12, 1, 1, 3)];
    for (col, row, side, count) in stacks {
        diagram.pieces.extend(std::iter::repeat_n((Cell { col, row }, Piece::Of(Side(side), Figure::Plain)), count));
    }
    Diagram { dice: vec![6, 3], notes: vec![say!(verbatim, text = "Cube: 2")], ..diagram }
}

/// A board with a stone on every cell, in no pattern that would compress well.
pub fn fullest(surface: Surface, labels: Labels) -> Diagram {
    let mut diagram = sample(Grid::square(19, surface, labels), &[Colour::Black, Colour::White], "", &[]);
    let mut state = 1_u32;
    for cell in diagram.grid.cells() {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        diagram.pieces.push((cell, Piece::Of(Side::second_if(state >> 31 == 1), Figure::Plain)));
    }
    diagram
}
