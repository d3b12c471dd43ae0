//! The speed of Ataxx move generation.

use std::time::Instant;

use crate::{
    games::ataxx::position::{Position, QUIET_LIMIT},
    search::cpu::accelerated,
};

#[derive(clap::Args)]
pub struct Args {
    depth: u8,
    /// Positions in FEN
    #[arg(default_value = "x5o/7/7/7/7/7/o5x x 0 1")]
    positions: Vec<Position>,
}

pub fn run(args: &Args) {
    let started = Instant::now();
    let nodes: u64 = args.positions.iter().map(|position| perft(position, args.depth)).sum();
    let seconds = started.elapsed().as_secs_f64();
    println!("{nodes} nodes in {seconds:.3} s, {:.0} million a second", nodes as f64 / seconds / 1e6);
}

/// The number of move sequences of a length. A forced pass is a ply, and the last ply is counted without being played.
fn perft(position: &Position, depth: u8) -> u64 {
    accelerated(
        #[inline(always)]
        || {
            let mut nodes = 0;
            match depth {
                0 => return 1,
                _ if position.is_over() => {}
                _ if position.reach() == 0 => return perft(&position.after_pass(), depth - 1),
                1 => return last_ply(position),
                2 => position.moves().for_each(
                    #[inline(always)]
                    |mv| nodes += last_ply(&position.after(mv)),
                ),
                _ => nodes = position.moves().map(|mv| perft(&position.after(mv), depth - 1)).sum(),
            }
            nodes
        },
    )
}

#[inline(always)]
fn last_ply(position: &Position) -> u64 {
    match position.count_moves() {
        0 => u64::from(!position.is_over()),
        _ if position.quiet >= QUIET_LIMIT => 0,
        moves => moves.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_as_the_recorded_table_does() {
        let table = crate::games::testing::data("ataxx-perft.tsv");
        let rows = table.lines().filter_map(|line| {
            let [fen, depth, nodes] = line.split('\t').collect::<Vec<_>>().try_into().ok()?;
            Some((fen.parse::<Position>().ok()?, depth.parse().ok()?, nodes.parse::<u64>().ok()?))
        });
        let quick: Vec<_> = rows.filter(|&(_, _, nodes)| nodes < 200_000).collect();
        assert!(quick.len() > 100);
        quick.into_iter().for_each(|(position, depth, nodes)| assert_eq!(perft(&position, depth), nodes, "{position}"));
    }
}
