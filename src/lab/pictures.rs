//! Times the picture of each game, and gathers the pictures into the README's gallery.

use std::hint::black_box;
use std::io::Cursor;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};

use crate::{
    games,
    render::{self, Captions, Picture},
    rules::{Diagram, Game, Kind, Options, Piece, Seat, Side, Viewer},
    search::{Budget, Effort},
};

const RUNS: usize = 201;
const NODES_PER_MOVE: u64 = 20_000;
const PLIES_WITHOUT_A_BOARD: usize = 14;
const COLUMNS: u32 = 8;
/// One game's place in the gallery, and the room that is left round its picture.
const SLOT: (u32, u32) = (250, 290);
const MARGIN: u32 = 12;

/// For the games in which a quick search plays too oddly to be shown.
const OPENINGS: &[(&str, &str)] = &[
    ("chess", "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O Re1 a6 Bb3 Ba7 h3 h6 Nbd2 Be6"),
    (
        "go",
        "q16 d4 q3 d16 f17 c14 k16 r5 r4 q5 o3 r10 c3 d3 c4 c5 b5 c6 b6 c7 d2 e2 c2 f3 r12 p10 l4 o17 p17 o16 p14 \
         l17 k17 l15 j14 m13 d17 c17 e17 c18 p12 n10 k6 k12 g14 h11",
    ),
    ("gomoku", "h8 j9 j7 g9 h9 h7 k8 h6 j8 g8 l8 m8 f9 j6 k5 g6 f6 g7 g10 g5"),
    ("hex", "f6 f7 g6 g7 h6 h7 j6 i8 e7 e8 c8 d7 d6 c7 g4 h3 f3 g3 j7 i5 j8 e4"),
    ("pente", "k10 l9 n10 l11 l10 m10 k12 n9 k8 o8 p7 m9 k9 k11 j11 o9 p9 m8 m7 h12"),
];

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the gallery
    #[arg(long, default_value = "docs/images/games.png")]
    gallery: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let rows = (games::all().count() as u32).div_ceil(COLUMNS);
    let mut gallery = Pixmap::new(COLUMNS * SLOT.0, rows * SLOT.1).context("there are no games")?;
    println!("{:<16} {:>6} {:>9} {:>9}", "game", "bytes", "first", "median");
    for (index, kind) in (0..).zip(games::all()) {
        let diagram = middle_game(kind)?;
        time(kind.about.title, &diagram);
        let corner = (index % COLUMNS * SLOT.0, index / COLUMNS * SLOT.1);
        // The game's name stands in place of all else under the board.
        let title =
            Captions { notes: vec![kind.about.title.into()], sides: Vec::new(), ..Captions::in_english(&diagram) };
        hang(&mut gallery, &render::picture(&diagram, &title), corner)?;
    }
    std::fs::write(&args.gallery, encode(gallery)?).with_context(|| format!("cannot write {}", args.gallery.display()))
}

/// The same position on every run, with every side still in play.
pub fn middle_game(kind: &'static Kind) -> anyhow::Result<Diagram> {
    let rng = &mut StdRng::seed_from_u64(1);
    let options = Options::resolve(kind.about.options, &[""; 0], rng)?;
    let mut game = kind.start(*kind.about.sides.end(), &options)?;
    if let Some((_, moves)) = OPENINGS.iter().find(|(name, _)| *name == kind.about.name) {
        moves.split_whitespace().try_for_each(|mv| game.play(mv).with_context(|| format!("{mv} in {moves}")))?;
        return Ok(game.observe(Viewer::Public).diagram());
    }
    let plies = game.observe(Viewer::Public).diagram().grid.cells().count() / 3;
    let plies = if plies == 0 { PLIES_WITHOUT_A_BOARD } else { plies };
    game.advance_with_chance(rng);
    while game.plies() < plies {
        let effort = Effort::full(Budget::nodes(NODES_PER_MOVE));
        let mut next = game.clone();
        next.apply(
            games::bot(game.kind())
                .choose_with(&game.observe(game.to_move()), effort, rng.random())
                .context("nobody is to move")?,
        )?;
        next.advance_with_chance(rng);
        if next.outcome().is_some() || sides_shown(&next) < sides_shown(&game) {
            break;
        }
        game = next;
    }
    Ok(game.observe(Seat(0)).diagram())
}

fn sides_shown(game: &Game) -> usize {
    let pieces = game.observe(Viewer::Public).diagram().pieces;
    Side::all(game.seats())
        .filter(|&side| pieces.iter().any(|(_, piece)| matches!(piece, &Piece::Of(own, _) if own == side)))
        .count()
}

/// The first picture also draws those sprites that no earlier game has used.
fn time(title: &str, diagram: &Diagram) {
    let captions = Captions::in_english(diagram);
    let run = || {
        let start = Instant::now();
        let bytes = black_box(render::picture(diagram, &captions)).png.len();
        (start.elapsed(), bytes)
    };
    let (first, bytes) = run();
    let mut times: Vec<_> = (0..RUNS).map(|_| run().0).collect();
    times.sort();
    println!("{title:<16} {bytes:>6} {first:>9.2?} {:>9.2?}", times[RUNS / 2]);
}

/// Puts a picture in the middle of a slot, as large as fits.
fn hang(gallery: &mut Pixmap, picture: &Picture, (left, top): (u32, u32)) -> anyhow::Result<()> {
    let mut decoder = png::Decoder::new(Cursor::new(&picture.png));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels)?;
    for [red, green, blue, alpha] in pixels.as_chunks_mut().0 {
        for channel in [red, green, blue] {
            *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8;
        }
    }
    let size = IntSize::from_wh(frame.width, frame.height);
    let pixmap = size.and_then(|size| Pixmap::from_vec(pixels, size)).context("the picture is empty")?;

    let fit = |room: u32, length: u32| (room - MARGIN) as f32 / length as f32;
    let scale = fit(SLOT.0, frame.width).min(fit(SLOT.1, frame.height));
    let centred = |start: u32, room: u32, length: u32| start as f32 + (room as f32 - scale * length as f32) / 2.0;
    let (x, y) = (centred(left, SLOT.0, frame.width), centred(top, SLOT.1, frame.height));
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    let place = Transform::from_scale(scale, scale).post_translate(x, y);
    gallery.draw_pixmap(0, 0, pixmap.as_ref(), &paint, place, None);
    Ok(())
}

fn encode(gallery: Pixmap) -> anyhow::Result<Vec<u8>> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, gallery.width(), gallery.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    // Pieces repeat exactly, and a filter would hide that.
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(&gallery.take_demultiplied())?;
    Ok(png)
}
