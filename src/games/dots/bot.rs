//! Dots and Boxes is decided by chains: who must open them, and when to leave the last two boxes to keep control.

use super::Dots;
use crate::{
    rules::{Cell, DotsPart, Pieces, Rules, Side},
    search::{alphabeta::Judged, lead},
};

const BOX: i32 = 100;
/// With no more safe lines than this, giving boxes away can decide who runs out first.
const FEW_SAFE_LINES: usize = 6;
/// What keeping control costs, as a swing in boxes.
const PRICE_IN_A_CHAIN: i32 = 4;
const PRICE_IN_A_LOOP: i32 = 8;

impl Dots {
    fn gap_count(&self, square: Cell) -> usize {
        self.gaps(square).count()
    }

    /// Whether a line gives no box its third side.
    fn is_safe(&self, line: Cell) -> bool {
        self.beside(line).all(|square| self.gap_count(square) > 2)
    }

    /// Each box that can be taken, with the line that takes it.
    fn takings(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let squares = self.vacant(DotsPart::Box).filter(|&square| self.gap_count(square) == 1);
        squares.filter_map(|square| Some((square, self.gaps(square).next()?)))
    }

    fn any_taking(&self) -> Option<Cell> {
        self.takings().next().map(|(_, line)| line)
    }

    fn across(&self, line: Cell, from: Cell) -> Option<Cell> {
        self.beside(line).find(|&square| square != from)
    }

    /// The box behind a line, if it has one other gap, and that gap.
    fn link(&self, (from, line): (Cell, Cell)) -> Option<(Cell, Cell)> {
        let square = self.across(line, from).filter(|&square| self.gap_count(square) == 2)?;
        Some((square, self.gaps(square).find(|&gap| gap != line)?))
    }

    /// The line that leaves the opponent the last two boxes of a chain or the last four of a loop, if no more remain.
    fn double_deal(&self, taking: (Cell, Cell)) -> Option<Cell> {
        let second @ (_, gap) = self.link(taking)?;
        let Some((third, beyond)) = self.link(second) else {
            return self.across(gap, second.0).is_none_or(|end| self.gap_count(end) > 2).then_some(gap);
        };
        self.across(beyond, third).is_some_and(|end| self.gap_count(end) == 1).then_some(gap)
    }

    /// The length of each chain and loop, with the price of keeping control in it.
    fn chains(&self) -> Vec<(i32, i32)> {
        let (mut seen, mut chains) = (Pieces::empty(self.paper.grid), Vec::new());
        for first in self.vacant(DotsPart::Box).filter(|&square| self.gap_count(square) == 2) {
            if seen[first].replace(()).is_some() {
                continue;
            }
            let (mut length, mut price) = (1, PRICE_IN_A_CHAIN);
            for gap in self.gaps(first) {
                for (square, _) in std::iter::successors(self.link((first, gap)), |&link| self.link(link)) {
                    if seen[square].replace(()).is_some() {
                        price = PRICE_IN_A_LOOP;
                        break;
                    }
                    length += 1;
                }
            }
            chains.push((length, price));
        }
        chains
    }

    /// How many more boxes than its opponent a side gains, if the opponent must open every chain from the shortest up.
    fn worth_of_control(&self) -> i32 {
        let mut chains = self.chains();
        chains.sort_unstable();
        chains.into_iter().rev().fold(0, |rest, (length, price)| {
            // A chain of one or two can be opened so that it cannot be handed back.
            if length <= 2 { length - rest } else { (length - rest).max(length - price + rest) }
        })
    }

    /// What the side to move stands to gain from the boxes that are left.
    fn outlook(&self) -> i32 {
        let mut after = self.clone();
        while let Some(line) = after.any_taking() {
            after.play(&line);
        }
        let taken = (after.boxes[self.side] - self.boxes[self.side]) as i32;
        if after.vacant(DotsPart::Line).any(|line| after.is_safe(line)) {
            return taken;
        }
        let control = after.worth_of_control();
        taken + if taken >= 2 { (-control).max(control - PRICE_IN_A_CHAIN) } else { -control }
    }
}

impl Judged for Dots {
    const COST: u64 = 30;

    fn score(&self, side: Side) -> i32 {
        let outlook = self.outlook();
        BOX * lead(side, |side| self.boxes[side] as i32 + if side == self.side { outlook } else { 0 })
    }

    fn candidates(&self) -> Vec<Cell> {
        let takings = self.takings().map(|taking @ (_, line)| (line, self.double_deal(taking)));
        if let Some((line, double_deal)) = takings.min_by_key(|(_, double_deal)| double_deal.is_some()) {
            return [line].into_iter().chain(double_deal).collect();
        }
        let (mut safe, costly): (Vec<_>, Vec<_>) = self.moves().into_iter().partition(|&line| self.is_safe(line));
        if safe.len() <= FEW_SAFE_LINES {
            safe.extend(costly);
        }
        safe
    }

    fn must_answer(&self) -> bool {
        self.any_taking().is_some()
    }
}
