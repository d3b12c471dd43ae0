//! Rows of things: on trays next to a board, and otherwise spread out on the cloth under their labels.

use super::art::Art;
use super::canvas::{Canvas, Rect};
use super::cards;
use super::lettering::Lettering;
use super::paint::Paint;
use super::size::WIDTH;
use super::theme::{art_of, paint_of};
use crate::render::{Captions, name_of_thing};
use crate::rules::{Diagram, Figure, Item, Piece, Row, Thing};

const MARGIN: i32 = 20;
const ROOM: i32 = WIDTH - 2 * MARGIN;
const SPACE: i32 = 14;
const BETWEEN_ROWS: i32 = 40;
const EMBLEM: i32 = 28;
const LABEL_HEIGHT: i32 = 36;
const TRAY_HEIGHT: i32 = 72;
const TRAY: Paint = Paint::hex(0xe6d5b0);
const ON_CLOTH: Lettering = Lettering { size: 22, paint: Paint::hex(0xeaf5ec) };
const ON_TRAY: Lettering = Lettering { size: 19, paint: Paint::hex(0x54392a) };
/// More cards than this would hide each other's ranks, so they take a second line.
const MOST_FACES: usize = 11;
/// Cards overlap too much for a gap to show, so every other group lies this much lower.
const STAGGER: i32 = 14;
const SHIP_SQUARE: i32 = 22;

/// The rows on one side of the board, measured. Places count from the top of them all.
#[derive(Default)]
pub struct Rows<'a> {
    trays: Vec<Rect>,
    /// Each with its left end and its middle.
    labels: Vec<(&'a Row, &'a str, (i32, i32))>,
    items: Vec<(&'a Row, &'a Item, Rect)>,
    pub height: i32,
}

impl<'a> Rows<'a> {
    pub fn of(diagram: &'a Diagram, captions: &'a Captions, are_above: bool) -> Self {
        let labels = captions.rows.iter().map(String::as_str);
        let labelled: Vec<_> = diagram.rows.iter().zip(labels).filter(|(row, _)| row.is_above == are_above).collect();
        let mut rows = Self { height: if are_above && !labelled.is_empty() { SPACE } else { 0 }, ..Self::default() };
        if diagram.has_board() {
            labelled.into_iter().for_each(|(row, label)| rows.add_tray(row, label));
        } else {
            labelled.chunk_by(|_, (next, _)| next.is_beside).for_each(|line| rows.add_line(line));
        }
        rows
    }

    fn add_tray(&mut self, row: &'a Row, label: &'a str) {
        let tray = Rect::new(MARGIN, self.height, ROOM, TRAY_HEIGHT);
        let (middle, indent) = (tray.y + TRAY_HEIGHT / 2, ON_TRAY.width(label) + 2 * SPACE);
        self.trays.push(tray);
        self.labels.push((row, label, (MARGIN + SPACE, middle)));
        self.add_items(row, spread(&row.items, ROOM - indent - SPACE), (MARGIN + indent, middle));
        self.height += TRAY_HEIGHT + if row.is_above { 0 } else { SPACE };
    }

    /// Rows that share a line share its room by their widths.
    fn add_line(&mut self, line: &[(&'a Row, &'a str)]) {
        let label_width = |row: &Row, label: &str| ON_CLOTH.width(label) + row.owner.map_or(0, |_| EMBLEM + 6);
        let wanted = |&(row, label): &(&Row, &str)| extent(&spread(&row.items, ROOM)).max(label_width(row, label));
        let room = ROOM - BETWEEN_ROWS * (line.len() as i32 - 1);
        let all_wanted = line.iter().map(wanted).sum::<i32>().max(1);
        let mut x = MARGIN + (room - all_wanted).max(0) / 2;
        let (top, mut bottom) = (self.height + SPACE, 0);
        for labelled @ &(row, label) in line {
            let width = wanted(labelled) * room / all_wanted.max(room);
            let height = row.items.iter().map(|item| size(item.thing).1).max().unwrap_or(0);
            self.labels.push((row, label, (x + (width - label_width(row, label)) / 2, top + EMBLEM / 2)));
            let faces = row.items.iter().filter(|item| matches!(item.thing, Thing::Card(_) | Thing::Number(_))).count();
            let per_line = row.items.len().div_ceil(faces.div_ceil(MOST_FACES).max(1)).max(1);
            let mut y = top + LABEL_HEIGHT;
            for items in row.items.chunks(per_line) {
                let places = spread(items, width);
                let left = x + (width - extent(&places)) / 2;
                self.add_items(row, places, (left, y + height / 2));
                y += height + SPACE / 2;
            }
            let has_groups = row.items.iter().any(|item| item.thing == Thing::Gap);
            (x, bottom) = (x + width + BETWEEN_ROWS, bottom.max(y + if has_groups { STAGGER } else { 0 }));
        }
        self.height = bottom + SPACE / 2;
    }

    fn add_items(&mut self, row: &'a Row, places: Vec<(&'a Item, i32)>, (left, middle): (i32, i32)) {
        self.items.extend(places.into_iter().map(|(item, x)| {
            let (width, height) = size(item.thing);
            let earlier = row.items.iter().take_while(|&each| !std::ptr::eq(each, item));
            let group = earlier.filter(|each| each.thing == Thing::Gap).count() as i32;
            let lower = if matches!(item.thing, Thing::Card(_)) { group % 2 * STAGGER } else { 0 };
            (row, item, Rect::new(left + x, middle - height / 2 + lower, width, height))
        }));
    }

    pub fn draw(&self, canvas: &mut Canvas, diagram: &Diagram, top: i32) {
        for &tray in &self.trays {
            canvas.fill_rounded(Rect { y: top + tray.y, ..tray }, 12, TRAY);
        }
        for &(row, label, (x, y)) in &self.labels {
            match row.owner {
                _ if diagram.has_board() => ON_TRAY.write(canvas, (x, top + y), label),
                Some(owner) => {
                    let emblem = art_of(diagram, Piece::Of(owner, Figure::Plain));
                    canvas.stamp(emblem, Rect::new(x, top + y - EMBLEM / 2, EMBLEM, EMBLEM));
                    ON_CLOTH.write(canvas, (x + EMBLEM + 6, top + y), label);
                }
                None => ON_CLOTH.write(canvas, (x, top + y), label),
            }
        }
        for (index, &(row, item, place)) in self.items.iter().enumerate() {
            let place = Rect { y: top + place.y, ..place };
            draw_item(canvas, diagram, row, item, place);
            if let Some(touch) = &item.touch {
                let next = self.items.get(index + 1).map(|&(.., next)| next);
                let next = next.filter(|next| (top + next.y - place.y).abs() <= STAGGER);
                let width = next.map_or(place.width, |next| (next.x - place.x).min(place.width));
                canvas.spot(touch, Rect { width, ..place }, || name_of_thing(diagram, item.thing, 1));
            }
        }
    }
}

fn size(thing: Thing) -> (i32, i32) {
    match thing {
        Thing::Card(_) | Thing::Number(_) | Thing::FaceDown | Thing::Pile(_) => cards::SIZE,
        Thing::Die(_) => (84, 84),
        Thing::SmallDie(_) | Thing::HiddenDie => (44, 44),
        Thing::Pieces(..) => (64, 64),
        Thing::Ship { length, .. } => (SHIP_SQUARE * i32::from(length), SHIP_SQUARE + 4),
        Thing::Gap => (0, 0),
    }
}

/// How far along each thing starts. They close up evenly where the room is too small.
fn spread(items: &[Item], room: i32) -> Vec<(&Item, i32)> {
    let step = |item: &Item| match item.thing {
        Thing::FaceDown => 22,
        Thing::Gap => 20,
        thing => size(thing).0 + 6,
    };
    let Some((last, others)) = items.split_last() else { return Vec::new() };
    let wanted = others.iter().map(step).sum::<i32>().max(1);
    let given = wanted.min(room - size(last.thing).0).max(0);
    let starts = items.iter().scan(0, |along, item| Some((item, std::mem::replace(along, *along + step(item)))));
    starts.filter(|(item, _)| item.thing != Thing::Gap).map(|(item, start)| (item, start * given / wanted)).collect()
}

fn extent(places: &[(&Item, i32)]) -> i32 {
    places.last().map_or(0, |&(item, x)| x + size(item.thing).0)
}

fn draw_item(canvas: &mut Canvas, diagram: &Diagram, row: &Row, item: &Item, place: Rect) {
    let paint = row.owner.map_or(Paint::hex(0x9a6a10), |owner| paint_of(diagram, owner));
    let is_card = size(item.thing) == cards::SIZE;
    if item.is_marked && !is_card {
        canvas.fill_rounded(place.grown(3), place.height / 4, Paint::AMBER);
    }
    match item.thing {
        Thing::Card(card) => cards::face(canvas, place, card, item.is_marked),
        Thing::Number(number) => cards::numbered(canvas, place, number, paint, item.is_marked),
        Thing::FaceDown => cards::back(canvas, place, item.is_marked),
        Thing::Die(pips) => canvas.stamp(Art::Die(pips), place.grown(-4)),
        Thing::SmallDie(pips) => canvas.stamp(Art::Die(pips), place.grown(-1)),
        Thing::Pile(count) => cards::pile(canvas, place, count),
        Thing::HiddenDie => {
            canvas.fill_rounded(place, 10, paint.mix(Paint::WHITE, 45));
            canvas.fill_rounded(place.grown(-2), 8, paint);
            Lettering { size: 26, paint: paint.contrast() }.write_centred(canvas, (place.x + 22, place.y + 22), "?");
        }
        Thing::Pieces(side, figure, count) => {
            canvas.stamp(art_of(diagram, Piece::Of(side, figure)), place);
            if count > 1 {
                let corner = (place.x + place.width - 11, place.y + place.height - 13);
                canvas.stamp(Art::Dot(Paint::SCARLET), Rect::around(corner, 28, 28));
                Lettering { size: 18, paint: Paint::WHITE }.write_centred(canvas, corner, &count.to_string());
            }
        }
        Thing::Ship { length, is_sunk } => {
            canvas.fill_rounded(place, place.height / 2 - 1, Paint::hex(if is_sunk { 0xb9a98a } else { 0x4b5263 }));
            let (art, across) = if is_sunk { (Art::Cross(Paint::SCARLET), 14) } else { (Art::Dot(TRAY), 8) };
            for square in 0..i32::from(length) {
                let centre = (place.x + square * SHIP_SQUARE + SHIP_SQUARE / 2, place.y + place.height / 2);
                canvas.stamp(art, Rect::around(centre, across, across));
            }
        }
        Thing::Gap => {}
    }
}
