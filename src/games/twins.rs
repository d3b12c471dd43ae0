//! Pairs of games that differ only in what one seat may not know.
//!
//! A seat may know what its board has shown it after each step, and whose turn it was. So a twin is made by changing
//! entries of a game's log, and keeping each change that leaves all that as it was. Only a game's diagram is trusted.

use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::testing;
use crate::rules::{Action, Diagram, Game, Kind, Seat, Status};

/// Changes that are tried for each entry of the log.
const CHANGES: usize = 12;
const SEEDS: u64 = 8;

/// In both, another seat has just chosen a move, and the seat that cannot tell them apart is to move.
pub struct Twins {
    pub games: [Game; 2],
}

impl Twins {
    /// With at most `steps` entries in their logs.
    pub fn find(kind: &'static Kind, seat: Seat, steps: usize) -> Option<Self> {
        (0..SEEDS).find_map(|seed| {
            let rng = &mut StdRng::seed_from_u64(seed);
            let story = story(kind, seat, steps, rng)?;
            let (game, twin) = (story.last()?.clone(), twin_of(story, seat, rng)?);
            (game.log() != twin.log()).then_some(Self { games: [game, twin] })
        })
    }
}

/// A random game after each of its steps, from the start until `seat` is last handed the move.
pub fn story(kind: &'static Kind, seat: Seat, steps: usize, rng: &mut StdRng) -> Option<Vec<Game>> {
    let mut story = vec![testing::start(kind.about.name)];
    while let Some(game) = story.last().filter(|game| story.len() <= steps && game.outcome().is_none()) {
        let action = automatic(game).unwrap_or_else(|| any_action(game, game.movers().choose(rng).copied(), rng));
        story.push(after(game, action).unwrap());
    }
    let hands_over = |pair: &[Game]| {
        let is_by_another = pair[1].log().last().unwrap().0.is_some_and(|by| by != seat);
        is_by_another && pair[1].movers().contains(&seat) && pair.iter().all(|game| automatic(game).is_none())
    };
    story.truncate(story.windows(2).rposition(hands_over)? + 2);
    Some(story)
}

fn twin_of(mut story: Vec<Game>, seat: Seat, rng: &mut StdRng) -> Option<Game> {
    let glimpses: Vec<_> = story.iter().map(|game| glimpse(game, seat)).collect();
    for place in 0..story.len() - 1 {
        for _ in 0..CHANGES {
            let mut log = story.last()?.log()[place..].to_vec();
            let (by, old) = log[0].clone();
            if by == Some(seat) || automatic(&story[place]).is_some() {
                break;
            }
            log[0].1 = match (&old, any_action(&story[place], by, rng)) {
                (Action::Chance(old), Action::Chance(new)) if rng.random_bool(0.8) => spliced(old, &new, rng),
                (_, new) => new,
            };
            let mut game = story[place].clone();
            let retold = log.into_iter().zip(&glimpses[place + 1..]).map(|((_, action), expected)| {
                game = after(&game, action).filter(|game| glimpse(game, seat) == *expected)?;
                Some(game.clone())
            });
            if let Some(rest) = retold.collect::<Option<Vec<_>>>() {
                story.splice(place + 1.., rest);
            }
        }
    }
    story.pop()
}

/// A move that makes itself is betrayed by its speed, so that much is known too.
fn glimpse(game: &Game, seat: Seat) -> (Diagram, Status<Seat>, bool) {
    (game.observe(seat).diagram(), game.status(), automatic(game).is_some())
}

fn after(game: &Game, action: Action) -> Option<Game> {
    let mut game = game.clone();
    game.apply(action).ok().map(|()| game)
}

fn automatic(game: &Game) -> Option<Action> {
    let mut advanced = game.clone();
    advanced.advance();
    advanced.log().get(game.log().len()).map(|(_, action)| action.clone())
}

/// A seat's move, or else a roll or a deal.
fn any_action(game: &Game, by: Option<Seat>, rng: &mut StdRng) -> Action {
    let Some(seat) = by else {
        let mut dealt = game.clone();
        dealt.advance_with_chance(rng);
        return dealt.log()[game.log().len()].1.clone();
    };
    let moves = game.observe(seat).legal_moves();
    let mut tries = std::iter::repeat_with(|| game.umpire(game.move_of(seat, moves.choose(rng)?.clone()), rng));
    tries.find_map(|legal| legal).unwrap()
}

/// A deal with one card, or one cup of dice, taken from another deal.
fn spliced(old: &str, new: &str, rng: &mut StdRng) -> Action {
    let [mut words, others] = [old, new].map(|deal| deal.split_inclusive([' ', ',']).collect::<Vec<_>>());
    if let Some((word, other)) = words.iter_mut().zip(others).choose(rng) {
        *word = other;
    }
    Action::Chance(words.concat())
}
