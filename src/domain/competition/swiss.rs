//! Pairs a round of a Swiss, as the heaviest matching in the graph of those who may still meet.

use std::{cmp::Reverse, ops::Range};

use super::{
    Bye, Competition, PairedGame, Seed,
    matching::{Graph, Pair},
    record::{self, Encounter, Mark},
    seats::{Claim, Need},
};

/// Each aim has this many bits of an edge's weight. The costs of a whole round under one aim fit into them, so no
/// gain in lesser aims makes up for a loss in a greater one.
const AIM_BITS: u32 = 20;
/// More than the pairs in a round, or the half points that a player can have.
const MANY: usize = 256;

/// What is wrong with a pair, by aim, the greatest first.
#[derive(Default)]
struct Cost {
    /// Someone gets a seat for the third time running, or three times more than the other seat.
    unfair_seats: usize,
    /// The bye goes to someone with many points, or with a point for nothing already.
    undeserved_bye: usize,
    score_gap: usize,
    unwanted_seats: usize,
    /// How far the pair is from the top half of a score group meeting the bottom half in order.
    disorder: usize,
}

struct Player<'a> {
    seed: Seed,
    half_points: usize,
    claim: Claim,
    record: &'a [Encounter],
}

/// No games if the last round is over, or no two players can still meet. If withdrawals leave no way to
/// pair everyone, as many as possible play, and each of the rest gets their bye unless they have had it.
pub fn next_round(competition: &Competition, rounds: u32) -> (Vec<PairedGame>, Vec<Bye>) {
    let round = competition.games.iter().map(|game| game.round).max().unwrap_or(0) + 1;
    if round > rounds {
        return Default::default();
    }
    let records = record::records(competition);
    let mut ranked: Vec<_> = competition.remaining().map(|seed| Player::new(seed, &records[seed])).collect();
    ranked.sort_by_key(|player| Reverse(player.half_points));

    let mut pairs = graph(competition, &ranked).first_of_matchings((rounds - round + 1) as usize);
    pairs.retain(|&[_, lower]| lower < ranked.len());
    let games = pairs.iter().enumerate().map(|(board, pair)| {
        let [higher, lower] = pair.map(|rank| &ranked[rank]);
        let in_order = higher.claim.moves_first(lower.claim).unwrap_or(board % 2 == 0);
        let players = if in_order { [higher.seed, lower.seed] } else { [lower.seed, higher.seed] };
        PairedGame::new(round, players)
    });
    let unpaired = ranked.iter().enumerate().filter(|(rank, _)| !pairs.as_flattened().contains(rank));
    let byes =
        unpaired.filter(|(_, player)| !player.has(Mark::Bye)).map(|(_, player)| Bye { round, player: player.seed });
    (games.collect(), byes.collect())
}

/// The vertices are ranks. An odd field gets one more, and to be paired with that is the bye.
fn graph(competition: &Competition, ranked: &[Player]) -> Graph {
    let mut have_met = vec![vec![false; competition.entrants.len()]; competition.entrants.len()];
    for [one, other] in competition.games.iter().map(|game| game.players) {
        (have_met[one][other], have_met[other][one]) = (true, true);
    }
    let mut graph = Graph::new(ranked.len().next_multiple_of(2));
    for (rank, player) in ranked.iter().enumerate() {
        let group = ranked.partition_point(|other| other.half_points > player.half_points)
            ..ranked.partition_point(|other| other.half_points >= player.half_points);
        for (lower, other) in ranked.iter().enumerate().skip(rank + 1) {
            if !have_met[player.seed][other.seed] {
                graph.join([rank, lower], Cost::of_game(player, other, [rank, lower], &group).taken_from(2));
            }
        }
        if ranked.len() % 2 == 1 && !player.has(Mark::Bye) {
            graph.join([rank, ranked.len()], Cost::of_bye(player, ranked.len() - rank).taken_from(1));
        }
    }
    graph
}

impl<'a> Player<'a> {
    fn new(seed: Seed, record: &'a [Encounter]) -> Self {
        Self { seed, half_points: record::points(record).halves() as usize, claim: Claim::after(record), record }
    }

    fn has(&self, mark: Mark) -> bool {
        self.record.iter().any(|encounter| encounter.mark == mark)
    }
}

impl Cost {
    /// `group` is the ranks that have the higher player's score.
    fn of_game(higher: &Player, lower: &Player, [high, low]: Pair, group: &Range<usize>) -> Self {
        let gap = higher.half_points - lower.half_points;
        let (unfair_seats, unwanted_seats) = match higher.claim.clash(lower.claim) {
            Need::CatchUp => (MANY, 0),
            Need::EndRun => (1, 0),
            Need::Even => (0, MANY + 1),
            Need::Alternate => (0, MANY),
            Need::None => (0, 0),
        };
        let (half, middle) = (group.len() / 2, group.start + group.len() / 2);
        let disorder = match gap {
            0 if (high < middle) == (low < middle) => half + (low - high).abs_diff(half),
            0 => (low - high).abs_diff(half),
            // The last of one group should meet the first of the next.
            _ => low - high,
        };
        Self { unfair_seats, undeserved_bye: 0, score_gap: gap * gap, unwanted_seats, disorder }
    }

    fn of_bye(player: &Player, rank_from_last: usize) -> Self {
        let undeserved_bye = player.half_points + MANY * usize::from(player.has(Mark::WonByForfeit));
        Self { undeserved_bye, disorder: MANY * rank_from_last, ..Self::default() }
    }

    /// The weight of an edge that gives so many players something to do, which matters more than any cost.
    fn taken_from(self, players: i128) -> i128 {
        let aims = [self.unfair_seats, self.undeserved_bye, self.score_gap, self.unwanted_seats, self.disorder];
        aims.into_iter().fold(players, |weight, cost| (weight << AIM_BITS) - cost as i128)
    }
}
