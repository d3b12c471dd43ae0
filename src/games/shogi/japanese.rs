//! Japanese notation, as in books (▲５八金右, 同歩不成) and in KIF files (７六歩(77)).

use super::pattern::{Hint, Pattern, Source, Square};
use crate::{
    games::family::chessmen::eastern::numeral,
    rules::{Figure, Side},
};

const SIDES: [(Side, &str); 2] = [(Side::FIRST, "▲ ☗ ▼"), (Side::SECOND, "△ ☖ ▽")];

/// A longer name comes before one with which it starts.
const FIGURES: [(Figure, &str); 14] = [
    (Figure::King, "玉将 王将 玉 王"),
    (Figure::Rook, "飛車 飛"),
    (Figure::Bishop, "角行 角"),
    (Figure::Gold, "金将 金"),
    (Figure::Silver, "銀将 銀"),
    (Figure::Knight, "桂馬 桂"),
    (Figure::Lance, "香車 香"),
    (Figure::Pawn, "歩兵 歩 步"),
    (Figure::DragonHorse, "龍馬 竜馬 馬"),
    (Figure::Dragon, "龍王 竜王 龍 竜"),
    (Figure::PromotedSilver, "成銀 全"),
    (Figure::PromotedKnight, "成桂 圭"),
    (Figure::PromotedLance, "成香 杏"),
    (Figure::Tokin, "と金 と"),
];

const POSITIONS: [(Hint, &str); 3] = [(Hint::FromLeft, "左"), (Hint::FromRight, "右"), (Hint::StraightOn, "直")];
const MOTIONS: [(Hint, &str); 3] = [(Hint::Forward, "上 行 入"), (Hint::Sideways, "寄"), (Hint::Back, "引")];

/// The text is compact.
pub fn parse(mut text: &str) -> Option<Pattern> {
    let rest = &mut text;
    let side = take(rest, &SIDES);
    let to = take_square(rest);
    let is_same = take(rest, &[((), "同じく 同 仝")]).is_some();
    let figure = take(rest, &FIGURES).filter(|_| to.is_some() || is_same)?;
    let hints: Vec<_> = [take(rest, &POSITIONS), take(rest, &MOTIONS)].into_iter().flatten().collect();
    let is_drop = take(rest, &[((), "打")]).is_some();
    let promotes = take(rest, &[(true, "成"), (false, "不成 生")]);
    let from = match rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(mut origin) => Some(take_square(&mut origin).filter(|_| origin.is_empty())?),
        None if rest.is_empty() => None,
        None => return None,
    };
    let is_on_board = from.is_some() || !hints.is_empty();
    let source = match is_drop {
        true if is_on_board => return None,
        true => Source::Hand,
        false if is_on_board || is_same || promotes.is_some() => Source::Board,
        false => Source::Either,
    };
    // KIF leaves out 不成.
    let promotes = promotes.or(from.map(|_| false));
    Some(Pattern { side, figure: Some(figure), from, to, source, hints, captures: is_same, promotes })
}

/// The meaning of whichever of some words the text starts with, which is then cut off.
fn take<T: Copy>(text: &mut &str, meanings: &[(T, &str)]) -> Option<T> {
    let mut words = meanings.iter().flat_map(|&(meaning, words)| words.split(' ').map(move |word| (meaning, word)));
    let (meaning, rest) = words.find_map(|(meaning, word)| Some((meaning, text.strip_prefix(word)?)))?;
    *text = rest;
    Some(meaning)
}

fn take_square(text: &mut &str) -> Option<Square> {
    let mut signs = text.chars();
    let square = (numeral(signs.next()?)?, numeral(signs.next()?)?);
    *text = signs.as_str();
    Some(square)
}
