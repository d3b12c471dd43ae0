//! The dice and the score sheet, and how they are touched: a box, or the dice to keep and then a button.

use super::{DICE, Move, ROLLS, ScoreBox, Yacht};
use crate::{
    games::family::tabletop::{panels, points},
    rules::{Diagram, Progress, Row, Rules, Score, ScoreLine, Side, Status, Thing, Touch},
    text::phrase::say,
};

impl Yacht {
    pub(super) fn table(&self, picked: [bool; DICE]) -> Diagram {
        let mut diagram = Diagram::without_board(panels(self.sheets.iter().map(|sheet| points(sheet.total()))));
        let status = self.status();
        if let Status::Turn(side) = status {
            let die = |(place, &face)| Thing::Die(face).touched_as(die_name(place)).marked_if(picked[place]);
            let label = say!(yacht_roll, roll = self.rolls, rolls = ROLLS);
            diagram.rows.push(Row::new(label, self.dice.iter().enumerate().map(die)).of(side));
        }
        let score = |side: Side, line: ScoreBox| match self.sheets[side].scores[line.0] {
            Some(points) if self.sheets[side].latest == Some(line) => Score::Latest(points),
            Some(points) => Score::Points(points),
            None if status == Status::Turn(side) => Score::Offered(line.score(&self.dice)),
            None => Score::Blank,
        };
        diagram.scores.extend(ScoreBox::all().map(|line| {
            let scores = Side::all(self.sheets.len()).map(|side| score(side, line)).collect();
            ScoreLine { label: line.name(), touch: Some(line.word().into()), scores }
        }));
        diagram
    }

    pub(super) fn way_to_touch(&self, mv: &Move) -> Vec<Touch> {
        match mv {
            Move::Score(chosen) => vec![Touch::thing(chosen.word())],
            Move::Keep(kept) => {
                let mut places = 0..DICE;
                let dice = kept.iter().filter_map(|&face| places.find(|&place| self.dice[place] == face));
                dice.map(|place| Touch::thing(die_name(place))).chain([roll_the_rest()]).collect()
            }
        }
    }

    /// Touching a die again puts it back.
    pub(super) fn progress(&self, touched: &[Touch]) -> Progress<Move> {
        let dice: [_; DICE] = std::array::from_fn(|place| Touch::thing(die_name(place)));
        let picked = dice.each_ref().map(|die| touched.iter().filter(|&touch| touch == die).count() % 2 == 1);
        let kept: Vec<_> =
            self.dice.iter().zip(picked).filter_map(|(&face, is_picked)| is_picked.then_some(face)).collect();
        let boxes = || self.sheets[self.side].open().map(|open| (open, Touch::thing(open.word())));
        if let Some((chosen, _)) = boxes().find(|(_, touch)| touched.last() == Some(touch)) {
            return Progress::new(Vec::new(), Some(Move::Score(chosen)));
        }
        let diagram = Some(self.table(picked));
        if touched.last() == Some(&roll_the_rest()) {
            return Progress { diagram, ..Progress::new(Vec::new(), Some(Move::Keep(kept))) };
        }
        let next =
            dice.into_iter().chain(boxes().map(|(_, touch)| touch)).chain((kept.len() < DICE).then(roll_the_rest));
        Progress { next: next.collect(), made: None, diagram, hint: Some(say!(yacht_hint)) }
    }
}

fn die_name(place: usize) -> String {
    format!("die{place}")
}

fn roll_the_rest() -> Touch {
    Touch::labelled("keep", say!(yacht_roll_the_rest))
}
