//! Plays as text: `24/18 13/11`, `bar/20*/14`, `6/off(2)`.

use super::position::{BAR, Dice, OFF, Obstacle, Play, Point, Position, Step, dice_to_play, opposite};
use crate::{
    rules::{MoveError, Side},
    text::phrase::say,
};

/// A checker's journey between two named points, by one die or several.
#[derive(Clone, Copy)]
pub struct Leg {
    from: Point,
    to: Point,
    starred: bool,
}

/// A roll that is waiting to be played.
pub struct RolledDice {
    pub position: Position,
    pub side: Side,
    pub dice: Dice,
}

/// Parts the roll from a play that is written after it, as in `5-2: 24/22 13/8` or `52: 24/22 13/8`.
pub fn split_roll(text: &str) -> (Option<Dice>, &str) {
    let Some((roll, play)) = text.split_once(':') else { return (None, text) };
    match *roll.trim().as_bytes() {
        [first @ b'1'..=b'6', second @ b'1'..=b'6'] | [first @ b'1'..=b'6', b'-', second @ b'1'..=b'6'] => {
            (Some([first - b'0', second - b'0']), play)
        }
        _ => (None, text),
    }
}

/// The legs of a typed play, or `None` if it is not one.
pub fn parse(text: &str) -> Option<Vec<Leg>> {
    let spaced = text.replace(['-', '>'], "/").replace(" to ", "/").replace([',', ';'], " ").replace(" and ", " ");
    let mut joined = spaced.split_whitespace().collect::<Vec<_>>().join(" ");
    for (loose, tight) in [(" /", "/"), ("/ ", "/"), ("//", "/"), (" (", "("), (" *", "*"), (" x", "x")] {
        joined = joined.replace(loose, tight);
    }
    let journeys: Option<Vec<_>> = joined.split(' ').map(journey).collect();
    journeys.map(|legs| legs.concat())
}

/// `24/18*/13`, perhaps made by several checkers: `8/5(2)`, `8/5x2`.
fn journey(word: &str) -> Option<Vec<Leg>> {
    let (path, times) = word.split_once(['(', 'x']).unwrap_or((word, "1"));
    let starred = times.ends_with('*');
    let times = times.trim_end_matches([')', '*']).parse().ok().filter(|times| (1..=9).contains(times))?;
    let stops: Vec<_> = path.split('/').map(stop).collect::<Option<_>>()?;
    let leg = |pair: &[(Point, bool)]| Leg { from: pair[0].0, to: pair[1].0, starred: pair[1].1 };
    let mut legs: Vec<_> = stops.windows(2).map(leg).collect();
    legs.last_mut()?.starred |= starred;
    legs.iter().all(|leg| leg.from != leg.to).then(|| legs.repeat(times))
}

fn stop(word: &str) -> Option<(Point, bool)> {
    let point = match word.trim_end_matches('*') {
        "bar" | "b" => BAR,
        "off" | "o" => OFF,
        number if number.starts_with('+') => return None,
        number => number.parse().ok().filter(|&point| point <= BAR)?,
    };
    Some((point, word.ends_with('*')))
}

fn name(point: Point) -> String {
    match point {
        BAR => "bar".into(),
        OFF => "off".into(),
        _ => point.to_string(),
    }
}

/// A play in canonical notation, with the opponent's numbers for its points. `None` for a word such as `double`.
pub fn from_the_other_end(play: &str) -> Option<String> {
    let renumbered = |stop: &str| {
        let (number, signs) = stop.split_at(stop.bytes().take_while(u8::is_ascii_digit).count());
        number.parse().map_or_else(|_| stop.to_owned(), |point| format!("{}{signs}", opposite(point)))
    };
    let journey = |word: &str| word.split('/').map(renumbered).collect::<Vec<_>>().join("/");
    play.contains('/').then(|| play.split(' ').map(journey).collect::<Vec<_>>().join(" "))
}

/// A roll as players say it, the higher die first.
pub fn roll_name([first, second]: Dice) -> String {
    format!("{}-{}", first.max(second), first.min(second))
}

/// What came of trying typed legs with the dice in every order.
#[derive(Default)]
struct Attempts {
    reached: Vec<Position>,
    /// What stopped the attempt that got furthest, by the number of dice it had used.
    obstacle: Option<(usize, Obstacle)>,
}

impl RolledDice {
    pub fn read(&self, legs: &[Leg]) -> Result<Play, MoveError> {
        let (dice, roll) = (dice_to_play(self.dice), roll_name(self.dice));
        if let Some(leg) = legs.iter().find(|leg| leg.to > leg.from) {
            let leg = format!("{}/{}", name(leg.from), name(leg.to));
            return MoveError::illegal(say!(backgammon_backwards, leg));
        }
        let mut attempts = Attempts::default();
        if legs.len() <= dice.len() {
            self.attempt(self.position, legs, &dice, &mut attempts);
        }
        if attempts.reached.is_empty() {
            return MoveError::illegal(match attempts.obstacle {
                Some((_, obstacle)) => obstacle.phrase(),
                None => say!(backgammon_wrong_dice, roll),
            });
        }
        if let Some(leg) = legs.iter().find(|leg| leg.starred && self.position.enemies(self.side, leg.to) != 1) {
            return MoveError::illegal(say!(backgammon_no_blot, point = name(leg.to)));
        }
        let legal = self.position.plays(self.side, self.dice);
        // Once the last checker is off, it does not matter which dice took it there.
        let wins = |position: &Position| position.rearmost(self.side) == OFF;
        let won = legal.iter().find(|play| wins(&play.after) && attempts.reached.iter().any(wins));
        let meant: Vec<_> = legal.iter().filter(|play| attempts.reached.contains(&play.after)).collect();
        match (meant.as_slice(), won) {
            (&[play], _) | (_, Some(play)) => Ok(*play),
            ([], None) => MoveError::illegal(match legal.first().map_or(0, |play| play.steps().len()) {
                1 => say!(backgammon_higher_die, roll),
                _ if dice.len() == 2 => say!(backgammon_both_dice, roll),
                most => say!(backgammon_more_moves, roll, most),
            }),
            _ => Err(MoveError::Ambiguous(meant.iter().map(|play| self.write(play)).collect())),
        }
    }

    fn attempt(&self, position: Position, legs: &[Leg], dice: &[u8], attempts: &mut Attempts) {
        if legs.is_empty() {
            return attempts.reached.push(position);
        }
        // Equal dice need trying only once.
        for (index, &die) in dice.iter().enumerate().filter(|&(index, &die)| index == 0 || die != dice[0]) {
            let mut rest = dice.to_vec();
            rest.remove(index);
            for (index, leg) in legs.iter().enumerate() {
                let step = Step { from: leg.from, die };
                let mut remaining = legs.to_vec();
                remaining[index].from = step.to();
                remaining.retain(|leg| leg.from != leg.to);
                if !can_cover(&remaining, &rest) {
                    continue;
                }
                match position.after(self.side, step) {
                    Ok(after) => self.attempt(after, &remaining, &rest, attempts),
                    Err(obstacle) => attempts.obstacle = attempts.obstacle.max(Some((4 - dice.len(), obstacle))),
                }
            }
        }
    }

    /// Names the points on the way only where a checker hits there, or could have hit by the other route.
    pub fn write(&self, play: &Play) -> String {
        let blot = |point| self.position.enemies(self.side, point) == 1;
        let mut journeys: Vec<Vec<Point>> = Vec::new();
        for step in play.steps() {
            match journeys.iter_mut().find(|stops| stops.last() == Some(&step.from)) {
                Some(stops) => {
                    let dodged = self.dice[0] != self.dice[1] && blot(stops[0].saturating_sub(step.die));
                    if !blot(step.from) && !dodged {
                        stops.pop();
                    }
                    stops.push(step.to());
                }
                None => journeys.push(vec![step.from, step.to()]),
            }
        }
        journeys.sort_by(|one, other| other.cmp(one));
        let mut hit = Vec::new();
        let mut stop = |(index, &point): (usize, &Point)| {
            let hits = index > 0 && blot(point) && !hit.contains(&point);
            hit.extend(hits.then_some(point));
            name(point) + if hits { "*" } else { "" }
        };
        let words = journeys.chunk_by(|one, other| one == other).map(|same| {
            let path = same[0].iter().enumerate().map(&mut stop).collect::<Vec<_>>().join("/");
            if same.len() > 1 { format!("{path}({})", same.len()) } else { path }
        });
        words.collect::<Vec<_>>().join(" ")
    }
}

/// Whether dice that are all alike could make these legs on an empty board.
fn can_cover(legs: &[Leg], dice: &[u8]) -> bool {
    let Some(&die) = dice.first() else { return legs.is_empty() };
    let needed = |leg: &Leg| {
        let distance = leg.from.checked_sub(leg.to)?;
        (leg.to == OFF || distance % die == 0).then(|| usize::from(distance.div_ceil(die)))
    };
    legs.iter().map(needed).sum::<Option<usize>>().is_some_and(|needed| needed <= dice.len())
}
