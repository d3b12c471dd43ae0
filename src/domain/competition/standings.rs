//! Points, tie-breaks and places. A forfeit counts like any other game, and a bye adds nothing to a tie-break.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{
    Competition, Seed,
    format::Format,
    knockout,
    record::{self, Encounter, Mark},
    score::Score,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub player: Seed,
    pub division: u32,
    /// From 1, within the division. Players who are level on everything share one.
    pub place: usize,
    pub points: Score,
    /// The points of the opponents whom they beat, and half those of the ones with whom they drew.
    pub sonneborn_berger: Score,
    /// The points of their opponents in finished games.
    pub buchholz: Score,
    pub wins: u32,
    /// What settled their place, if others have as many points.
    pub tie: Option<Tie>,
    /// The tie-breaks that part them from others with as many points, in the order in which they apply.
    pub tie_breaks: Vec<(Tie, Score)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tie {
    Buchholz,
    SonnebornBerger,
    Wins,
    /// Nothing broke it.
    Shared,
}

impl Competition {
    /// By division, and then best first. Those who share a place are in seeding order.
    pub fn standings(&self) -> Vec<Standing> {
        let records = record::records(self);
        let points: Vec<_> = records.iter().map(|record| record::points(record)).collect();
        let merits = match self.format {
            Format::Knockout => knockout::progress(self).into_iter().map(Score::from).collect(),
            _ => points.clone(),
        };
        let mut standings: Vec<_> = (0..records.len()).map(|player| self.tally(player, &records, &points)).collect();
        standings.sort_by_cached_key(|row| (row.division, Reverse((merits[row.player], row.tie_breaks.clone()))));
        for table in standings.chunk_by_mut(|one, other| one.division == other.division) {
            let mut ahead = 0;
            for level in table.chunk_by_mut(|one, other| merits[one.player] == merits[other.player]) {
                break_ties(level, ahead);
                ahead += level.len();
            }
        }
        standings
    }

    /// A player's figures, with all the format's tie-breaks and no place yet.
    fn tally(&self, player: Seed, records: &[Vec<Encounter>], points: &[Score]) -> Standing {
        let finished = records[player].iter().filter(|game| game.mark != Mark::Playing);
        let games = finished.filter_map(|game| Some((game.mark.score(), points[game.opponent?])));
        let sonneborn_berger = games.clone().map(|(score, theirs)| score * theirs).sum();
        let buchholz = games.clone().map(|(_, theirs)| theirs).sum();
        let wins = games.filter(|&(score, _)| score == Score::ONE).count() as u32;
        let tie_breaks = match self.format {
            Format::Swiss { .. } => vec![(Tie::Buchholz, buchholz), (Tie::SonnebornBerger, sonneborn_berger)],
            Format::Knockout => Vec::new(),
            Format::RoundRobin { .. } | Format::League => {
                vec![(Tie::SonnebornBerger, sonneborn_berger), (Tie::Wins, wins.into())]
            }
        };
        let (division, points) = (self.entrants[player].division, points[player]);
        Standing { player, division, place: 0, points, sonneborn_berger, buchholz, wins, tie: None, tie_breaks }
    }
}

/// Gives places to players who are level and in order, and leaves each only the tie-breaks that were needed.
fn break_ties(level: &mut [Standing], ahead: usize) {
    let figures: Vec<_> = level.iter().map(|standing| standing.tie_breaks.clone()).collect();
    for (standing, own) in level.iter_mut().zip(&figures) {
        let (first, end) =
            (figures.partition_point(|other| other > own), figures.partition_point(|other| other >= own));
        let neighbours = first.checked_sub(1).into_iter().chain([end]).filter_map(|index| figures.get(index));
        let deciding = neighbours.filter_map(|other| own.iter().zip(other).position(|(ours, theirs)| ours != theirs));
        standing.tie_breaks.truncate(deciding.max().map_or(0, |index| index + 1));
        standing.tie =
            if end - first > 1 { Some(Tie::Shared) } else { standing.tie_breaks.last().map(|&(tie, _)| tie) };
        standing.place = ahead + first + 1;
    }
}
