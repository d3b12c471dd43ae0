//! Whole tournaments, played out with seeded chance and judged by plain counting and brute force.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{PairedOutcome::*, *};

const ROUND_ROBIN: Format = Format::RoundRobin { double: false };

impl Competition {
    pub fn among(format: Format, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut entrants =
            Vec::from_iter(names.into_iter().map(|name| Entrant { name: name.into(), ..Entrant::default() }));
        if format == Format::League {
            let divisions = divisions(entrants.len());
            entrants.iter_mut().zip(divisions).for_each(|(entrant, division)| entrant.division = division);
        }
        Self { format, entrants, games: Vec::new(), byes: Vec::new() }
    }

    /// Starts whatever is due, and returns its pairs.
    pub fn start(&mut self) -> Vec<[Seed; 2]> {
        let before = self.games.len();
        if let Next::Start { games, byes } = self.next() {
            self.games.extend(games);
            self.byes.extend(byes);
        }
        self.games[before..].iter().map(|game| game.players).collect()
    }

    /// Ends every open game.
    pub fn finish(&mut self, mut outcome: impl FnMut([Seed; 2]) -> PairedOutcome) {
        for game in self.games.iter_mut().filter(|game| game.outcome.is_none()) {
            game.outcome = Some(outcome(game.players));
        }
    }

    pub fn play_out(&mut self, mut outcome: impl FnMut([Seed; 2]) -> PairedOutcome) {
        while self.next() != Next::Over {
            self.start();
            self.finish(&mut outcome);
        }
    }

    fn places(&self) -> Vec<(Seed, usize)> {
        self.standings().iter().map(|standing| (standing.player, standing.place)).collect()
    }

    /// The most by which anyone's first moves and second moves differ.
    fn worst_lead(&self) -> usize {
        let seated = |player, seat: usize| self.games.iter().filter(|game| game.players[seat] == player).count();
        (0..self.entrants.len()).map(|player| seated(player, 0).abs_diff(seated(player, 1))).max().unwrap()
    }

    fn pairs(&self) -> BTreeSet<[Seed; 2]> {
        self.games.iter().map(|&PairedGame { players: [one, other], .. }| [one.min(other), one.max(other)]).collect()
    }
}

fn field(format: Format, size: usize) -> Competition {
    Competition::among(format, (0..size).map(|seed| format!("p{seed}")))
}

fn higher_seed_wins([first, second]: [Seed; 2]) -> PairedOutcome {
    Won(usize::from(second < first))
}

fn by_chance(dice: &mut StdRng) -> PairedOutcome {
    [Won(0), Won(1), Drawn][dice.random_range(0..3)]
}

#[test]
fn in_a_round_robin_all_meet_at_once_and_share_the_first_moves() {
    for size in 2..=12 {
        let (mut single, mut double) = (field(ROUND_ROBIN, size), field(Format::RoundRobin { double: true }, size));
        assert_eq!((single.start().len(), single.pairs().len()), (size * (size - 1) / 2, size * (size - 1) / 2));
        assert_eq!(single.worst_lead(), 1 - size % 2);
        assert_eq!(BTreeSet::from_iter(double.start()).len(), size * (size - 1));
        assert_eq!(single.next(), Next::Wait);
        single.finish(higher_seed_wins);
        assert_eq!(single.next(), Next::Over);
    }
}

#[test]
fn each_tie_says_what_broke_it() {
    // 0 beats 1, 1 beats 2 and 3, 2 beats 3, and 0 draws with 2 and 3. So 0 and 1 have two points each.
    let mut event = field(ROUND_ROBIN, 4);
    event.play_out(|pair| if pair.contains(&0) && !pair.contains(&1) { Drawn } else { higher_seed_wins(pair) });
    let figures = |row: &Standing| (row.player, row.place, f64::from(row.sonneborn_berger), row.tie);
    let broken = Some(Tie::SonnebornBerger);
    let expected = [(0, 1, 3.0, broken), (1, 2, 2.0, broken), (2, 3, 1.5, None), (3, 4, 1.0, None)];
    assert_eq!(Vec::from_iter(event.standings().iter().map(figures)), expected);

    // 0, 1 and 2 beat each other in a ring, and 3 draws with all. Only wins part them.
    let mut event = field(ROUND_ROBIN, 4);
    event.play_out(|pair| if pair.contains(&3) { Drawn } else { Won(usize::from((pair[0] + 1) % 3 != pair[1])) });
    let shared = Some(Tie::Shared);
    let expected = [(0, 1, 2.25, shared), (1, 1, 2.25, shared), (2, 1, 2.25, shared), (3, 4, 2.25, Some(Tie::Wins))];
    assert_eq!(Vec::from_iter(event.standings().iter().map(figures)), expected);
}

#[test]
fn a_bye_scores_a_point_and_adds_nothing_to_the_tie_breaks() {
    let mut event = field(Format::Swiss { rounds: 2 }, 3);
    event.play_out(higher_seed_wins);
    assert_eq!(event.byes, [Bye { round: 1, player: 2 }, Bye { round: 2, player: 1 }]);
    let figures = |row: &Standing| [row.points, row.buchholz, row.sonneborn_berger, row.wins.into()].map(f64::from);
    let expected = [[2.0, 2.0, 2.0, 2.0], [1.0, 2.0, 0.0, 0.0], [1.0, 2.0, 0.0, 0.0]];
    assert_eq!(Vec::from_iter(event.standings().iter().map(figures)), expected);
}

#[test]
fn a_swiss_pairs_the_top_half_with_the_bottom_half_and_then_like_scores() {
    let mut event = field(Format::Swiss { rounds: 3 }, 9);
    assert_eq!(event.start(), [[0, 4], [5, 1], [2, 6], [7, 3]]);
    assert_eq!(event.byes, [Bye { round: 1, player: 8 }]);

    let mut event = field(Format::Swiss { rounds: 3 }, 8);
    event.start();
    event.finish(higher_seed_wins);
    assert_eq!(event.start(), [[3, 0], [1, 2], [4, 7], [6, 5]]);
}

#[test]
fn a_swiss_of_any_length_has_full_rounds_no_repeats_and_fair_seats() {
    let mut dice = StdRng::seed_from_u64(1);
    for size in 2..=12_usize {
        for rounds in 1..size.next_multiple_of(2) {
            let mut event = field(Format::Swiss { rounds: rounds as u32 }, size);
            event.play_out(|_| by_chance(&mut dice));
            let games = size / 2 * rounds;
            assert_eq!((event.games.len(), event.pairs().len()), (games, games), "{size} players, {rounds} rounds");
            assert_eq!(BTreeSet::from_iter(event.byes.iter().map(|bye| bye.player)).len(), size % 2 * rounds);
            assert!(event.worst_lead() <= 2 || 2 * rounds > size + 1, "{size} players, {rounds} rounds");
        }
    }
}

/// By trying everything: the most games among these players, counted twice, and one more if that leaves a bye to give.
fn fullest_round(event: &Competition, players: &[Seed], met: &BTreeSet<[Seed; 2]>, has_bye: bool) -> usize {
    let Some((&first, rest)) = players.split_first() else { return 0 };
    let with_game = rest.iter().filter(|&&other| !met.contains(&[first, other])).map(|other| {
        2 + fullest_round(event, &Vec::from_iter(rest.iter().copied().filter(|player| player != other)), met, has_bye)
    });
    let gets_bye = has_bye && event.byes.iter().all(|bye| bye.player != first);
    with_game.fold(usize::from(gets_bye) + fullest_round(event, rest, met, has_bye && !gets_bye), usize::max)
}

#[test]
fn a_swiss_pairs_as_many_as_can_be_paired_whoever_has_met_or_withdrawn() {
    let (mut dice, mut short_rounds) = (StdRng::seed_from_u64(2), 0);
    for _ in 0..150 {
        let size = dice.random_range(2..=9);
        let mut event = field(Format::Swiss { rounds: MOST_ROUNDS }, size);
        for pair in (0..size).flat_map(|one| (0..one).map(move |other| [one, other])) {
            event.games.extend(dice.random_bool(0.3).then(|| PairedGame::new(1, pair)));
        }
        event.finish(|_| by_chance(&mut dice));
        loop {
            let (players, met) = (Vec::from_iter(event.remaining()), event.pairs());
            let fullest = fullest_round(&event, &players, &met, players.len() % 2 == 1);
            let byes_before = event.byes.len();
            let pairs = event.start();
            assert_eq!(pairs.len(), fullest / 2, "{event:?}");
            if pairs.is_empty() {
                break;
            }
            let byes = event.byes[byes_before..].iter().map(|bye| &bye.player);
            let busy = Vec::from_iter(pairs.as_flattened().iter().chain(byes));
            assert!(busy.len() >= fullest && BTreeSet::from_iter(&busy).len() == busy.len(), "{event:?}");
            assert!(busy.iter().all(|player| players.contains(player)));
            short_rounds += usize::from(fullest < players.len());
            event.finish(|_| [Won(0), Won(1), Drawn, WonByForfeit(0), Void][dice.random_range(0..5)]);
            event.entrants[dice.random_range(0..size)].withdrawn |= dice.random_bool(0.2);
        }
        assert_eq!(event.pairs().len(), event.games.len());
        assert_eq!(BTreeSet::from_iter(event.byes.iter().map(|bye| bye.player)).len(), event.byes.len());
    }
    assert!(short_rounds > 50, "too few hard cases were tried");
}

#[test]
fn a_knockout_is_seeded_and_gives_the_byes_to_the_top_seeds() {
    let mut cup = field(Format::Knockout, 6);
    assert_eq!(cup.start(), [[3, 4], [4, 3], [2, 5], [5, 2]]);
    cup.play_out(higher_seed_wins);
    assert_eq!(cup.places(), [(0, 1), (1, 2), (2, 3), (3, 3), (4, 5), (5, 5)]);
    for size in [2, 3, 5, 16, 17, 100] {
        let mut cup = field(Format::Knockout, size);
        cup.play_out(higher_seed_wins);
        assert_eq!((cup.games.len(), cup.worst_lead()), (2 * (size - 1), 0));
        let expected = (0..size).map(|seed| (seed, seed.checked_ilog2().map_or(0, |log| 1 << log) + 1));
        assert_eq!(cup.places(), Vec::from_iter(expected));
    }
}

#[test]
fn a_match_starts_as_soon_as_both_players_are_known() {
    let mut cup = field(Format::Knockout, 6);
    cup.start();
    cup.games[0].outcome = Some(Won(1));
    assert_eq!(cup.next(), Next::Wait);
    cup.games[1].outcome = Some(Drawn);
    assert_eq!(cup.start(), [[0, 4], [4, 0]]);
}

#[test]
fn a_level_match_gets_two_more_games_and_then_goes_to_the_higher_seed() {
    let mut cup = field(Format::Knockout, 2);
    cup.play_out(|_| Won(1));
    assert_eq!((cup.games.len(), cup.places()), (4, vec![(0, 1), (1, 2)]));
}

#[test]
fn a_walkover_needs_no_game_and_stands_when_its_winner_withdraws_too() {
    let mut cup = field(Format::Knockout, 4);
    cup.entrants[0].withdrawn = true;
    assert_eq!(cup.start(), [[1, 2], [2, 1]]);
    cup.finish(higher_seed_wins);
    assert_eq!(cup.start(), [[3, 1], [1, 3]]);
    cup.entrants[3].withdrawn = true;
    cup.finish(higher_seed_wins);
    assert_eq!((cup.next(), cup.places()), (Next::Over, vec![(1, 1), (3, 2), (0, 3), (2, 3)]));
}

#[test]
fn a_league_has_even_divisions_and_exchanges_two_between_each() {
    let sizes = |entrants| Vec::from_iter(divisions(entrants).chunk_by(u32::eq).map(<[u32]>::len));
    assert_eq!([0, 8, 9, 17].map(sizes), [vec![], vec![8], vec![5, 4], vec![6, 6, 5]]);

    let mut league = field(Format::League, 17);
    league.play_out(higher_seed_wins);
    assert_eq!(league.games.len(), 15 + 15 + 10);
    assert_eq!(league.places()[5..8], [(5, 6), (6, 1), (7, 2)]);
    assert_eq!(league.next_season(), [0, 1, 2, 3, 6, 7, 4, 5, 8, 9, 12, 13, 10, 11, 14, 15, 16]);
    // One who leaves spares another the drop, and a promotion passes to the next in line.
    (league.entrants[0].withdrawn, league.entrants[12].withdrawn) = (true, true);
    assert_eq!(league.next_season(), [1, 2, 3, 4, 6, 7, 5, 8, 9, 13, 14, 10, 11, 15, 16]);
}

#[test]
fn every_format_ends_though_games_finish_in_any_order_and_players_leave() {
    let mut dice = StdRng::seed_from_u64(3);
    for format in [ROUND_ROBIN, Format::Swiss { rounds: 4 }, Format::Knockout, Format::League].repeat(25) {
        let size = dice.random_range(0..=12);
        let mut event = field(format, size);
        loop {
            let started = event.start();
            assert!(started.as_flattened().iter().all(|&player| !event.entrants[player].withdrawn));
            let open = Vec::from_iter((0..event.games.len()).filter(|&game| event.games[game].outcome.is_none()));
            assert_eq!(event.next() == Next::Over, open.is_empty());
            if open.is_empty() {
                break;
            }
            event.games[open[dice.random_range(0..open.len())]].outcome = Some(by_chance(&mut dice));
            event.entrants[dice.random_range(0..size)].withdrawn |= dice.random_bool(0.1);
        }
        assert_eq!(event.standings().len(), size);
        let report = event.full_report();
        assert_eq!(serde_json::from_value::<Report>(serde_json::json!(report)).unwrap(), report);
    }
}

#[test]
fn a_report_for_a_mail_is_cut_to_the_leaders_and_the_reader() {
    let names =
        |report: Report| Vec::from_iter(report.tables.into_iter().flat_map(|table| table.rows).map(|row| row.name));
    let swiss = field(Format::Swiss { rounds: 5 }, 40);
    assert_eq!(names(swiss.report(Some(30))).join(" "), "p0 p1 p2 p3 p4 p5 p6 p7 p8 p9 p28 p29 p30 p31 p32");
    let league = field(Format::League, 64).report(Some(63));
    assert_eq!(Vec::from_iter(league.tables.iter().map(|table| table.division.unwrap())), [1, 2, 8]);
    let cup = field(Format::Knockout, 256);
    assert!(serde_json::json!(cup.report(Some(254))).to_string().contains("p254"));
    for event in [swiss, cup] {
        assert!(event.report(None).is_cut && !event.full_report().is_cut);
    }
    assert!(!field(Format::Knockout, 32).report(None).is_cut);
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let mut event = Competition::among(ROUND_ROBIN, ["ann", "=1+1"]);
    event.play_out(|_| Drawn);
    let expected = "division,place,handle,points,buchholz,sonneborn_berger,wins,tie,withdrawn\r\n\
        1,1,ann,0.5,0.5,0.25,0,shared,false\r\n1,1,'=1+1,0.5,0.5,0.25,0,shared,false\r\n";
    assert_eq!(event.csv().unwrap(), expected);

    let csv = Competition::among(ROUND_ROBIN, ["may-2", "true", "@a", "-1", "may", "mary-2"]).csv().unwrap();
    let names = Vec::from_iter(csv.lines().skip(1).map(|line| line.split(',').nth(2).unwrap()));
    assert_eq!(names, ["'may-2", "'true", "'@a", "'-1", "may", "mary-2"]);
}
