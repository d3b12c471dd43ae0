//! Playing cards. They overlap in a hand, so each shows its rank and suit down its left edge.

use super::art::Art;
use super::canvas::{Canvas, Rect};
use super::chessmen;
use super::lettering::Lettering;
use super::paint::Paint;
use crate::rules::{Card, Suit};

pub const SIZE: (i32, i32) = (92, 128);
const CORNER: i32 = 10;
const PAPER: Paint = Paint::hex(0xfffdf7);
const EDGE: Paint = Paint::hex(0x55605a);
const RED: Paint = Paint::hex(0xcc2229);
const BACK: Paint = Paint::hex(0x2a4d9b);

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

pub fn pile(canvas: &mut Canvas, place: Rect, count: u8) {
    for depth in [8, 4] {
        blank(canvas, Rect { x: place.x - depth, y: place.y + depth / 2, ..place }, false);
    }
    back(canvas, place, false);
    let centre = (place.x + place.width / 2, place.y + place.height / 2);
    canvas.stamp(Art::Dot(PAPER), Rect::around(centre, 52, 52));
    Lettering { size: 26, paint: Paint::INK }.write_centred(canvas, centre, &count.to_string());
}

fn blank(canvas: &mut Canvas, place: Rect, is_marked: bool) {
    canvas.fill_rounded(place, CORNER, EDGE);
    canvas.fill_rounded(place.grown(-2), CORNER - 2, if is_marked { PAPER.mix(Paint::AMBER, 60) } else { PAPER });
}

fn index(canvas: &mut Canvas, place: Rect, text: &str, paint: Paint) {
    let size = if text.len() > 1 { 28 } else { 33 };
    Lettering { size, paint }.write_centred(canvas, (place.x + 24, place.y + 24), text);
}
