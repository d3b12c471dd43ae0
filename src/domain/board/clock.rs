//! Game clocks. Every instant here is in club time (see [`crate::domain::time::Heartbeat`]).

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};

use super::older;
use crate::{
    domain::{period::Period, time::ClubTime},
    rules::Seat,
};

/// A clock shorter than this waits for a sign that the players are there.
const SHORT: Period = Period::seconds(3_600);
/// What each move has meanwhile.
const WHILE_WAITING: Period = Period::days(7);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Control {
    PerMove {
        time: Period,
    },
    Bank {
        time: Period,
        increment: Period,
        per_move: Option<Period>,
    },
    Arcade {
        time: Period,
        quarters: u32,
    },
    /// So many moves in so much time, again and again, as in postal chess. Time that is saved is kept.
    Repeating {
        time: Period,
        moves: u32,
    },
    None,
}

impl Control {
    /// What a player starts with.
    pub fn time(self) -> Option<Period> {
        match self {
            Self::PerMove { time }
            | Self::Bank { time, .. }
            | Self::Arcade { time, .. }
            | Self::Repeating { time, .. } => Some(time),
            Self::None => None,
        }
    }

    pub fn is_arcade(self) -> bool {
        matches!(self, Self::Arcade { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Person,
    Bot,
    /// Its owner may be far away.
    Plan,
}

/// What one seat has left, not counting the turn in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeLeft {
    pub millis: i64,
    pub quarters: u32,
    /// The moves made towards the next period of a repeating clock.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub moves: u32,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    control: Control,
    /// The first reminder comes after this long, instead of at half time.
    nag: Option<Period>,
    /// False while a short clock waits.
    live: bool,
    #[serde(rename = "purses")]
    times_left: Vec<TimeLeft>,
    /// One for each seat that is to move.
    #[serde(rename = "turn", deserialize_with = "older::list")]
    turns: Vec<Turn>,
    last_move_at: Option<ClubTime>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Turn {
    seat: Seat,
    /// Milliseconds used before `since`. Time that is given back makes it smaller, even negative.
    used: i64,
    /// `None` while paused.
    since: Option<ClubTime>,
    /// Reminders that were due within this many milliseconds of use have gone out.
    reminded: i64,
}

impl Turn {
    fn used_at(&self, now: ClubTime) -> i64 {
        self.used + self.since.map_or(0, |since| (now - since).num_milliseconds().max(0))
    }

    /// When it will have used this much, unless it is paused.
    fn instant_of(&self, used: i64) -> Option<ClubTime> {
        Some(self.since? + TimeDelta::milliseconds(used - self.used))
    }
}

fn millis(period: Period) -> i64 {
    period.delta().num_milliseconds()
}

impl Clock {
    pub fn new(control: Control, nag: Option<Period>, seats: usize) -> Self {
        let quarters = if let Control::Arcade { quarters, .. } = control { quarters } else { 0 };
        let time_left = TimeLeft { millis: control.time().map_or(0, millis), quarters, moves: 0 };
        let live = control.time().is_none_or(|time| time >= SHORT);
        Self { control, nag, live, times_left: vec![time_left; seats], turns: Vec::new(), last_move_at: None }
    }

    pub fn is_live(&self) -> bool {
        self.live
    }

    pub fn time_left(&self, seat: Seat) -> TimeLeft {
        self.times_left[seat]
    }

    /// Carries what is left of an arcade clock into a rematch. Someone at zero starts on a new quarter.
    pub fn carry_in(&mut self, seat: Seat, time_left: TimeLeft) {
        let millis = if time_left.millis > 0 { time_left.millis } else { self.times_left[seat].millis };
        self.times_left[seat] = TimeLeft { millis, ..time_left };
    }

    /// Keeps a turn going for each of these seats, paused or not, and ends all others.
    pub fn run(&mut self, movers: &[Seat], is_paused: impl Fn(Seat) -> bool, now: ClubTime) {
        self.charge(|seat| !movers.contains(&seat), now);
        for &seat in movers {
            if self.control != Control::None && self.turn(seat).is_none() {
                self.turns.push(Turn { seat, used: 0, since: None, reminded: 0 });
            }
        }
        for turn in self.turns.iter_mut().filter(|turn| turn.since.is_none() != is_paused(turn.seat)) {
            turn.used = turn.used_at(now);
            turn.since = turn.since.is_none().then_some(now);
        }
    }

    /// `seat` moved at `at`. A short clock starts when a person answers in time, once `all_are_in`.
    pub fn moved(&mut self, seat: Seat, at: ClubTime, by: Mover, all_are_in: bool) {
        self.charge(|each| each == seat, at);
        if let Control::Bank { time, increment, .. } = self.control {
            self.times_left[seat].millis = (self.times_left[seat].millis + millis(increment)).min(millis(time));
        }
        if let Control::Repeating { time, moves } = self.control {
            let time_left = &mut self.times_left[seat];
            time_left.moves = (time_left.moves + 1) % moves;
            if time_left.moves == 0 {
                time_left.millis += millis(time);
            }
        }
        let answered_in_time =
            self.last_move_at.zip(self.control.time()).is_some_and(|(last, time)| at - last <= time.delta());
        // Someone who still owes a sealed move was promised the long wait.
        self.live |= by == Mover::Person && answered_in_time && all_are_in && self.turns.is_empty();
        self.last_move_at = (by != Mover::Plan).then_some(at);
    }

    /// Ends some seats' turns, and takes the time of each from what its seat has left.
    pub fn charge(&mut self, is_over: impl Fn(Seat) -> bool, now: ClubTime) {
        for turn in self.turns.extract_if(.., |turn| is_over(turn.seat)) {
            if self.live && !matches!(self.control, Control::PerMove { .. }) {
                let time_left = &mut self.times_left[turn.seat];
                time_left.millis = (time_left.millis - turn.used_at(now).max(0)).max(0);
            }
        }
    }

    /// Spends one of `seat`'s quarters, if there is one.
    pub fn buy_quarter(&mut self, seat: Seat) -> bool {
        let time_left = &mut self.times_left[seat];
        let (Control::Arcade { time, .. }, 1..) = (self.control, time_left.quarters) else { return false };
        *time_left =
            TimeLeft { millis: time_left.millis + millis(time), quarters: time_left.quarters - 1, ..*time_left };
        true
    }

    /// Adds time to a seat's turn.
    pub fn give_back(&mut self, seat: Seat, time: TimeDelta) {
        if let Some(turn) = self.turn_mut(seat) {
            turn.used -= time.num_milliseconds();
        }
    }

    /// Sets the times back to what they were. Quarters bought since are refunded.
    pub fn restore(&mut self, times_left: Vec<TimeLeft>) {
        self.times_left = times_left;
        self.turns.clear();
    }

    pub fn times_left(&self) -> &[TimeLeft] {
        &self.times_left
    }

    fn allowance(&self, seat: Seat) -> i64 {
        match self.control {
            _ if !self.live => millis(WHILE_WAITING),
            Control::Bank { per_move: Some(most), .. } => self.times_left[seat].millis.min(millis(most)),
            _ => self.times_left[seat].millis,
        }
    }

    fn turn(&self, seat: Seat) -> Option<&Turn> {
        self.turns.iter().find(|turn| turn.seat == seat)
    }

    fn turn_mut(&mut self, seat: Seat) -> Option<&mut Turn> {
        self.turns.iter_mut().find(|turn| turn.seat == seat)
    }

    /// `None` unless the seat's clock is running.
    pub fn deadline(&self, seat: Seat) -> Option<ClubTime> {
        self.turn(seat)?.instant_of(self.allowance(seat))
    }

    pub fn is_paused(&self, seat: Seat) -> bool {
        self.turn(seat).is_some_and(|turn| turn.since.is_none())
    }

    /// Reminders come at half time and a day before the end.
    pub fn next_reminder(&self, seat: Seat) -> Option<ClubTime> {
        let (turn, allowance) = (self.turn(seat)?, self.allowance(seat));
        let marks = [self.nag.map_or(allowance / 2, millis), allowance - millis(Period::days(1))];
        turn.instant_of(marks.into_iter().filter(|&mark| turn.reminded < mark && mark < allowance).min()?)
    }

    pub fn reminded(&mut self, seat: Seat, now: ClubTime) {
        if let Some(turn) = self.turn_mut(seat) {
            turn.reminded = turn.used_at(now);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(days: i64) -> ClubTime {
        ClubTime(0) + TimeDelta::days(days)
    }

    fn running(control: Control) -> Clock {
        let mut clock = Clock::new(control, None, 2);
        clock.run(&[Seat(0)], |_| false, day(0));
        clock
    }

    #[test]
    fn reminders_come_at_half_time_and_a_day_before_the_end() {
        let mut clock = running(Control::PerMove { time: Period::days(8) });
        for due in [day(4), day(7)] {
            assert_eq!(clock.next_reminder(Seat(0)), Some(due));
            clock.reminded(Seat(0), due);
        }
        assert_eq!((clock.next_reminder(Seat(0)), clock.deadline(Seat(0))), (None, Some(day(8))));
    }

    #[test]
    fn a_bank_gains_its_increment_up_to_its_starting_size() {
        for (moved, deadline) in [(4, 4 + 8), (1, 1 + 10)] {
            let mut clock =
                running(Control::Bank { time: Period::days(10), increment: Period::days(2), per_move: None });
            clock.moved(Seat(0), day(moved), Mover::Person, true);
            clock.run(&[Seat(0)], |_| false, day(moved));
            assert_eq!(clock.deadline(Seat(0)), Some(day(deadline)));
        }
    }

    #[test]
    fn a_pause_keeps_what_was_left() {
        let mut clock = running(Control::PerMove { time: Period::days(7) });
        clock.run(&[Seat(0)], |_| true, day(2));
        assert_eq!(clock.deadline(Seat(0)), None);
        clock.run(&[Seat(0)], |_| false, day(30));
        assert_eq!(clock.deadline(Seat(0)), Some(day(35)));
    }

    #[test]
    fn each_sealed_mover_pays_for_their_own_time() {
        let bank = Control::Bank { time: Period::days(10), increment: Period::days(1), per_move: None };
        let (mut clock, both) = (Clock::new(bank, None, 2), [Seat(0), Seat(1)]);
        clock.run(&both, |_| false, day(0));
        clock.moved(Seat(1), day(2), Mover::Person, true);
        assert_eq!(both.map(|seat| clock.deadline(seat)), [Some(day(10)), None]);
        clock.moved(Seat(0), day(5), Mover::Person, true);
        clock.run(&both, |_| false, day(5));
        assert_eq!(both.map(|seat| clock.deadline(seat)), [Some(day(5 + 6)), Some(day(5 + 9))]);
    }

    #[test]
    fn a_short_clock_does_not_start_under_someone_who_is_still_thinking() {
        let mut clock = Clock::new(Control::PerMove { time: Period::seconds(60) }, None, 2);
        clock.moved(Seat(0), day(0), Mover::Person, true);
        clock.run(&[Seat(0), Seat(1)], |_| false, day(0));
        clock.moved(Seat(0), day(0), Mover::Person, true);
        assert_eq!(clock.deadline(Seat(1)), Some(day(7)));
        clock.moved(Seat(1), day(0), Mover::Person, true);
        assert!(clock.is_live());
    }

    #[test]
    fn a_short_clock_is_not_started_by_a_plan_a_slow_answer_or_before_all_accept() {
        let mut clock = running(Control::PerMove { time: Period::seconds(60) });
        clock.moved(Seat(0), day(0), Mover::Person, true);
        clock.moved(Seat(1), day(0), Mover::Plan, true);
        clock.moved(Seat(0), day(0), Mover::Person, true);
        clock.moved(Seat(1), day(0), Mover::Person, false);
        clock.moved(Seat(0), day(1), Mover::Person, true);
        assert!(!clock.is_live());
        clock.moved(Seat(1), day(1) + TimeDelta::seconds(60), Mover::Person, true);
        assert!(clock.is_live());
    }
}
