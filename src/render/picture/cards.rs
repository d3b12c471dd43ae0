//! Playing cards. They overlap in a hand, so each shows its rank and suit down its left edge.

use super::art::Art;
use super::canvas::{Canvas, Rect};
use super::chessmen;
use super::lettering::Lettering;
use super::paint::Paint;
use super::pen::{Pen, Shape};
use crate::rules::{Card, Suit};

pub const SIZE: (i32, i32) = (92, 128);
const CORNER: i32 = 10;
const PAPER: Paint = Paint::hex(0xfffdf7);
const EDGE: Paint = Paint::hex(0x55605a);
const RED: Paint = Paint::hex(0xcc2229);
const BACK: Paint = Paint::hex(0x2a4d9b);
const STEM: &str = "M47 55 Q46 84 33 96 L67 96 Q54 84 53 55 Z";

pub fn face(canvas: &mut Canvas, place: Rect, card: Card, is_marked: bool) {
    let paint = if matches!(card.suit, Suit::Hearts | Suit::Diamonds) { RED } else { Paint::INK };
    let (suit, Rect { x, y, .. }) = (Art::Suit(card.suit, paint), place);
    blank(canvas, place, is_marked);
    index(canvas, place, &card.index(), paint);
    canvas.stamp(suit, Rect::new(x + 10, y + 42, 28, 28));
    let court = [chessmen::KNIGHT, chessmen::QUEEN, chessmen::KING].into_iter().zip(11..);
    match court.into_iter().find(|&(_, rank)| rank == card.rank) {
        Some((figure, _)) => canvas.stamp(Art::Chessman(figure, paint), Rect::new(x + 34, y + 66, 56, 56)),
        None => canvas.stamp(suit, Rect::new(x + 40, y + 74, 44, 44)),
    }
}

pub fn numbered(canvas: &mut Canvas, place: Rect, number: u8, paint: Paint, is_marked: bool) {
    let number = number.to_string();
    blank(canvas, place, is_marked);
    index(canvas, place, &number, paint);
    let band = Rect::new(place.x + 8, place.y + 46, place.width - 16, place.height - 54);
    canvas.fill_rounded(band, 6, paint);
    canvas.stamp(Art::Suit(Suit::Diamonds, paint.mix(PAPER, 45)), Rect::around((band.x + 38, band.y + 37), 40, 52));
}

pub fn back(canvas: &mut Canvas, place: Rect, is_marked: bool) {
    blank(canvas, place, is_marked);
    canvas.fill_rounded(place.grown(-7), 4, BACK);
    canvas.stamp(Art::Lattice(BACK.mix(PAPER, 45)), place.grown(-10));
}

fn blank(canvas: &mut Canvas, place: Rect, is_marked: bool) {
    canvas.fill_rounded(place, CORNER, EDGE);
    canvas.fill_rounded(place.grown(-2), CORNER - 2, if is_marked { PAPER.mix(Paint::AMBER, 60) } else { PAPER });
}

fn index(canvas: &mut Canvas, place: Rect, text: &str, paint: Paint) {
    let size = if text.len() > 1 { 28 } else { 33 };
    Lettering { size, paint }.write_centred(canvas, (place.x + 24, place.y + 24), text);
}

pub fn suit(pen: &mut Pen, suit: Suit, paint: Paint) {
    let outline = match suit {
        Suit::Clubs => STEM,
        Suit::Diamonds => "M50 0 Q68 28 90 50 Q68 72 50 100 Q32 72 10 50 Q32 28 50 0 Z",
        Suit::Hearts => "M50 96 C38 74 4 56 4 30 C4 2 42 -2 50 26 C58 -2 96 2 96 30 C96 56 62 74 50 96 Z",
        Suit::Spades => "M50 2 C62 22 94 38 94 60 C94 84 60 86 50 64 C40 86 6 84 6 60 C6 38 38 22 50 2 Z",
    };
    pen.fill(&Shape::path(outline), paint);
    match suit {
        Suit::Clubs => {
            for (x, y, radius) in [(50.0, 25.0, 22.0), (25.0, 58.0, 22.0), (75.0, 58.0, 22.0), (50.0, 50.0, 12.0)] {
                pen.fill(&Shape::circle(x, y, radius), paint);
            }
        }
        Suit::Spades => pen.fill(&Shape::path(STEM), paint),
        Suit::Diamonds | Suit::Hearts => {}
    }
}

/// The pattern on the back.
pub fn lattice(pen: &mut Pen, paint: Paint) {
    let corners = (0..100).step_by(25).flat_map(|x| (0..100).step_by(25).map(move |y| (x + 12, y + 12)));
    let diamonds = corners.map(|(x, y)| format!("M{x} {} L{} {y} {x} {} {} {y} Z", y - 9, x + 9, y + 9, x - 9));
    pen.fill(&Shape::path(&diamonds.collect::<String>()), paint);
}
