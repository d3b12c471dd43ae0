use std::collections::HashSet;

use super::{Picture, picture, svg};
use crate::{
    render::{Captions, samples},
    rules::{Cell, Colour, Diagram, Figure, Grid, Labels, Mark, Panel, Piece, Side, Surface},
    text::phrase::say,
};

/// The picture as a PNG decoder sees it.
struct Seen {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

fn see(diagram: &Diagram) -> Seen {
    let Picture { png, width, height } = picture(diagram, &Captions::in_english(diagram));
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    assert_eq!((frame.width, frame.height), (2 * width, 2 * height));
    Seen { width: frame.width as usize, pixels: bytes.as_chunks().0.to_vec() }
}

/// The middle of all that differs, in hundredths of the picture's width.
fn change(before: &Diagram, after: &Diagram) -> Option<(usize, usize)> {
    let (before, after) = (see(before), see(after));
    let differs = |&at: &usize| (0..4).any(|part| before.pixels[at][part].abs_diff(after.pixels[at][part]) > 24);
    let changed: Vec<_> = (0..before.pixels.len().min(after.pixels.len())).filter(differs).collect();
    let mean = |of: fn(usize, usize) -> usize| {
        let sum: usize = changed.iter().map(|&at| of(at, before.width)).sum();
        (sum * 100).checked_div(changed.len() * before.width)
    };
    mean(|at, width| at % width).zip(mean(|at, width| at / width))
}

fn empty(surface: Surface) -> Diagram {
    let panels = vec![Panel::new(Colour::Red, 'x', None), Panel::new(Colour::Green, 'o', None)];
    Diagram::new(Grid::square(7, surface, Labels::Chess), panels)
}

fn with_piece(diagram: &Diagram, cell: Cell, side: Side) -> Diagram {
    Diagram { pieces: vec![(cell, Piece::Of(side, Figure::Plain))], ..diagram.clone() }
}

#[test]
fn every_surface_is_a_small_png_that_is_clear_only_at_the_corners() {
    let fullest = ("fullest", samples::fullest(Surface::Points, Labels::Go));
    for (name, diagram) in samples::all().into_iter().chain([fullest]) {
        let bytes = picture(&diagram, &Captions::in_english(&diagram)).png.len();
        assert!(bytes < if name == "fullest" { 22_000 } else { 27_000 }, "{name} takes {bytes} bytes");
        let seen = see(&diagram);
        let clear = seen.pixels.iter().filter(|pixel| pixel[3] < u8::MAX).count();
        assert!(seen.pixels[0][3] == 0 && clear < 600, "{name} has {clear} clear pixels");
    }
}

#[test]
fn a_piece_is_drawn_in_its_corner_and_opposite_when_turned() {
    let (top_right, board) = (Cell { col: 6, row: 0 }, empty(Surface::Squares));
    assert!(matches!(change(&board, &with_piece(&board, top_right, Side::FIRST)), Some((84..=91, 9..=16))));
    let turned = Diagram { turned: true, ..board };
    assert!(matches!(change(&turned, &with_piece(&turned, top_right, Side::FIRST)), Some((9..=16, 84..=91))));
}

#[test]
fn sides_differ_by_more_than_colour() {
    let mut board = empty(Surface::Squares);
    board.panels[1].colour = Colour::Red;
    let cell = Cell { col: 3, row: 3 };
    assert!(change(&with_piece(&board, cell, Side::FIRST), &with_piece(&board, cell, Side::SECOND)).is_some());
}

#[test]
fn the_last_move_shows_on_every_surface() {
    for (name, mut marked) in samples::all() {
        marked.marks.retain(|&(_, mark)| mark == Mark::Last);
        assert!(change(&Diagram { marks: Vec::new(), ..marked.clone() }, &marked).is_some(), "{name}");
    }
}

#[test]
fn long_words_make_the_picture_taller_and_no_wider() {
    let plain = empty(Surface::Points);
    let mut wordy =
        Diagram { notes: vec![say!(verbatim, text = "W\u{e9}".repeat(100))], dice: vec![0, 9], ..plain.clone() };
    wordy.panels[0].score = Some(say!(verbatim, text = "W".repeat(100)));
    let (plain, wordy) = (see(&plain), see(&wordy));
    assert!(plain.width == wordy.width && plain.pixels.len() < wordy.pixels.len());
}

#[test]
fn every_surface_is_a_small_svg_that_defines_all_it_uses() {
    let fullest = ("fullest", samples::fullest(Surface::Points, Labels::Go));
    for (name, diagram) in samples::all().into_iter().chain([fullest]) {
        let markup = svg(&diagram, &Captions::in_english(&diagram)).markup;
        assert!(markup.len() < 50_000, "{name} takes {} bytes", markup.len());
        assert!(!markup.contains("style") && !markup.contains("script"), "{name}");
        let used: HashSet<_> = markup.split("href=\"#").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
        assert!(!used.is_empty() && used.iter().all(|id| markup.contains(&format!("id=\"{id}\""))), "{name}");
    }
}

#[test]
fn a_cell_is_touched_where_its_piece_is_drawn() {
    for (surface, turned) in [(Surface::Squares, false), (Surface::Chequered, true), (Surface::Rhombus, false)] {
        let (cell, board) = (Cell { col: 5, row: 1 }, Diagram { turned, ..empty(surface) });
        let board_with_piece = with_piece(&board, cell, Side::FIRST);
        let (x, y) = change(&board, &board_with_piece).unwrap();
        let drawn = svg(&board, &Captions::in_english(&board));
        let (x, y) = (x as i32 * drawn.width / 100, y as i32 * drawn.width / 100);
        let spot = drawn.spots.iter().find(|spot| spot.touch == cell.into()).unwrap();
        assert!(
            (0..spot.rect.width).contains(&(x - spot.rect.x)) && (0..spot.rect.height).contains(&(y - spot.rect.y))
        );
        assert_eq!(spot.name(&board_with_piece).unwrap().to_string(), "f6, red piece");
    }
}
