//! Works out the best play of one turn exactly. A box is worth what it scores, less what it would usually bring later.

use std::collections::BTreeMap;

use rand::rngs::SmallRng;

use super::{DICE, Move, ROLLS, ScoreBox, ScoreCard, Yacht};
use crate::{
    games::family::{
        dice::sorted,
        tabletop::{choose, thought},
    },
    rules::{Rules, Side},
    search::{Effort, Strategy, Thought},
};

/// Roughly what good play puts in each box.
const USUAL: [f32; ScoreBox::COUNT] = [2.0, 5.0, 8.0, 11.0, 14.0, 17.0, 15.0, 14.0, 12.0, 12.0, 22.0, 12.0];

impl Strategy for Yacht {
    fn think(game: &Self, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>> {
        let open: Vec<_> = game.sheets[game.side].open().collect();
        // The fewer turns remain, the less a box can be counted on.
        let later = if effort.schooled { (open.len() as f32 / ScoreBox::COUNT as f32).sqrt() } else { 0.0 };
        let mut turn = Turn { open, later, known: BTreeMap::new() };
        let rolls = (ROLLS - game.rolls).min(effort.depth as usize);
        let judged = game.moves().into_iter().map(|mv| {
            let worth = match &mv {
                Move::Score(chosen) => turn.in_box(*chosen, &game.dice),
                Move::Keep(kept) => turn.rolling(kept, rolls),
            };
            (mv, worth)
        });
        let best = choose(judged, 4.0, effort, rng)?;
        let outlook =
            |sheet: &ScoreCard| f32::from(sheet.total()) + sheet.open().map(|open| USUAL[open.0]).sum::<f32>();
        let others = Side::enumerate(&game.sheets).filter(|&(side, _)| side != game.side);
        let lead = outlook(&game.sheets[game.side]) - others.map(|(_, sheet)| outlook(sheet)).fold(0.0, f32::max);
        Some(thought(game.write(&best), lead, 30.0))
    }
}

struct Turn {
    open: Vec<ScoreBox>,
    later: f32,
    /// By the dice, the rolls left, and whether the rest are being rolled.
    known: BTreeMap<(u32, usize, bool), f32>,
}

impl Turn {
    fn in_box(&self, chosen: ScoreBox, dice: &[u8]) -> f32 {
        f32::from(chosen.score(dice)) - self.later * USUAL[chosen.0]
    }

    /// The worth of keeping these and rolling the rest, which is one of the `rolls`.
    fn rolling(&mut self, kept: &[u8], rolls: usize) -> f32 {
        self.remembered(kept, rolls, true, |turn| match (kept.len(), rolls) {
            (DICE, 1) => turn.open.iter().map(|&open| turn.in_box(open, kept)).fold(f32::MIN, f32::max),
            (DICE, _) => turn.choosing(kept, rolls - 1),
            _ => (1..=6).map(|face| turn.rolling(&sorted([kept, &[face]].concat()), rolls)).sum::<f32>() / 6.0,
        })
    }

    /// The worth of keeping whichever of these are best. To keep all five is to stand.
    fn choosing(&mut self, dice: &[u8], rolls: usize) -> f32 {
        self.remembered(dice, rolls, false, |turn| {
            let all = turn.rolling(dice, rolls);
            let fewer = (0..dice.len()).map(|place| [&dice[..place], &dice[place + 1..]].concat());
            fewer.map(|fewer| turn.choosing(&fewer, rolls)).fold(all, f32::max)
        })
    }

    fn remembered(&mut self, dice: &[u8], rolls: usize, is_rolling: bool, work: impl FnOnce(&mut Self) -> f32) -> f32 {
        let key = (dice.iter().fold(0, |digits, &die| 10 * digits + u32::from(die)), rolls, is_rolling);
        if let Some(&worth) = self.known.get(&key) {
            return worth;
        }
        let worth = work(self);
        self.known.insert(key, worth);
        worth
    }
}
