//! Answering a count on a screen. Each touch of a string turns it from alive to dead, or back.

use super::{scoring::Scoring, verdict::Verdict};
use crate::{
    rules::{Cell, Pieces, Progress, Touch},
    text::phrase::say,
};

pub fn answer_count(scoring: &Scoring, stones: &Pieces, touched: &[Touch]) -> Progress<Verdict> {
    let answers =
        [Verdict::Accept, Verdict::Resume].map(|verdict| (Touch::button(verdict.write(stones.grid)), verdict));
    if let Some((_, verdict)) = answers.iter().find(|(button, _)| touched.first() == Some(button)) {
        return Progress::new(Vec::new(), Some(verdict.clone()));
    }
    let mut turned: Vec<Cell> = Vec::new();
    for string in touched.iter().filter_map(Touch::cell).map(|cell| stones.group(cell)) {
        match turned.iter().position(|stone| string.contains(stone)) {
            Some(index) => _ = turned.remove(index),
            None => turned.push(string[0]),
        }
    }
    turned.sort_by_key(|&cell| stones.grid.index(cell));
    let counted_dead = scoring.dead(stones);
    let (alive, dead) = turned.iter().partition(|cell| counted_dead.contains(cell));
    let buttons = answers.into_iter().map(|(button, _)| button).filter(|_| touched.is_empty());
    let next = stones.iter().map(|(cell, _)| cell.into()).chain(buttons).collect();
    let made = (!turned.is_empty()).then_some(Verdict::Correct { dead, alive });
    Progress { hint: Some(say!(go_touch_strings)), ..Progress::new(next, made) }
}
