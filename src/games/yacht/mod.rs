//! Yacht: five dice, three rolls and twelve boxes.

mod bot;
mod boxes;
mod display;
mod in_words;
#[cfg(test)]
mod tests;

use rand::Rng;

use self::boxes::ScoreBox;
use super::family::{dice, history::History, tabletop::final_score};
use crate::{
    rules::{
        About, Diagram, MoveError, Numbering, OptionError, Options, Outcome, Progress, Rules, Side, Status, Touch,
    },
    text::phrase::{Phrase, say},
};

const DICE: usize = 5;
const ROLLS: usize = 3;

#[derive(Clone)]
pub struct Yacht {
    sheets: Vec<ScoreCard>,
    side: Side,
    /// Fewer than five are those kept while the rest are rolled.
    dice: Vec<u8>,
    rolls: usize,
    history: History<Event>,
}

#[derive(Clone, Default)]
struct ScoreCard {
    scores: [Option<u16>; ScoreBox::COUNT],
    latest: Option<ScoreBox>,
    has_left: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Keep(Vec<u8>),
    Score(ScoreBox),
}

#[derive(Clone)]
struct Event {
    side: Side,
    dice: Vec<u8>,
    mv: Move,
}

impl ScoreCard {
    fn open(&self) -> impl Iterator<Item = ScoreBox> {
        ScoreBox::all().filter(|each| !self.has_left && self.scores[each.0].is_none())
    }

    fn total(&self) -> u16 {
        self.scores.iter().flatten().sum()
    }
}

impl Yacht {
    fn pass_the_dice(&mut self) {
        let mut following = self.side.following(self.sheets.len());
        self.side = following.find(|&side| self.sheets[side].open().next().is_some()).unwrap_or(self.side);
        (self.dice, self.rolls) = (Vec::new(), 0);
    }

    fn read_keep(&self, typed: &str) -> Result<Move, MoveError> {
        let kept = match typed {
            "none" | "nothing" => Vec::new(),
            "all" => self.dice.clone(),
            "" => return MoveError::illegal(say!(yacht_keep_what)),
            _ if typed.bytes().all(|byte| byte.is_ascii_digit()) => {
                dice::read(typed).ok_or_else(|| MoveError::Illegal(say!(yacht_not_rolled, dice = self.dice)))?
            }
            _ => return Err(MoveError::Unreadable),
        };
        self.keep(kept)
    }

    fn keep(&self, kept: Vec<u8>) -> Result<Move, MoveError> {
        MoveError::illegal(match () {
            () if self.rolls == ROLLS => say!(yacht_no_more_rolls),
            () if !dice::are_among(&kept, &self.dice) => say!(yacht_not_rolled, dice = self.dice),
            () if kept.len() == DICE => say!(yacht_nothing_to_roll),
            () => return Ok(Move::Keep(kept)),
        })
    }
}

impl Rules for Yacht {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: "yacht",
        title: "Yacht",
        summary: || say!(yacht_summary),
        sides: 2..=6,
        numbering: Numbering::None,
        has_chance: true,
        ..About::TWO_PLAYERS
    };

    fn start(sides: usize, _: &Options) -> Result<Self, OptionError> {
        Ok(Self {
            sheets: vec![ScoreCard::default(); sides],
            side: Side::FIRST,
            dice: Vec::new(),
            rolls: 0,
            history: History::EMPTY,
        })
    }

    fn status(&self) -> Status {
        if self.sheets[self.side].open().next().is_none() {
            let totals: Vec<_> = self.sheets.iter().map(ScoreCard::total).collect();
            let stayed: Vec<_> = self.sheets.iter().filter(|sheet| !sheet.has_left).map(ScoreCard::total).collect();
            return Status::Over(Outcome::by_score(&totals, final_score(&stayed)));
        }
        if self.dice.len() < DICE { Status::Chance } else { Status::Turn(self.side) }
    }

    /// All five dice, the kept ones among them.
    fn draw(&self, rng: &mut dyn Rng) -> String {
        dice::write(&dice::roll(&self.dice, DICE - self.dice.len(), rng))
    }

    fn resolve(&mut self, drawn: &str) -> Result<(), MoveError> {
        let rolled = dice::read_roll(drawn, DICE)?;
        if !dice::are_among(&self.dice, &rolled) {
            return MoveError::illegal(say!(does_not_follow));
        }
        self.history.step();
        (self.dice, self.rolls) = (rolled, self.rolls + 1);
        Ok(())
    }

    fn moves(&self) -> Vec<Move> {
        let picks = (0..(1 << DICE) - 1).filter(|_| self.rolls < ROLLS);
        let kept = |pick: usize| self.dice.iter().enumerate().filter(move |(die, _)| pick >> die & 1 == 1);
        let mut keeps: Vec<Vec<_>> = picks.map(|pick| kept(pick).map(|(_, &face)| face).collect()).collect();
        keeps.sort();
        keeps.dedup();
        self.sheets[self.side].open().map(Move::Score).chain(keeps.into_iter().map(Move::Keep)).collect()
    }

    fn forced(&self) -> Option<Move> {
        let mut open = self.sheets[self.side].open();
        open.next().filter(|_| self.rolls == ROLLS && open.next().is_none()).map(Move::Score)
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        if let Some(kept) = in_words::kept(text, &self.dice) {
            return self.keep(kept);
        }
        let word = text.to_lowercase().replace([' ', ':', ',', '-'], "");
        if let Some(kept) = word.strip_prefix("keep") {
            return self.read_keep(kept);
        }
        let chosen = ScoreBox::read(word.strip_prefix("score").unwrap_or(&word)).ok_or(MoveError::Unreadable)?;
        match self.sheets[self.side].scores[chosen.0] {
            Some(_) => MoveError::illegal(say!(yacht_box_used, name = chosen.name())),
            None => Ok(Move::Score(chosen)),
        }
    }

    fn write(&self, mv: &Move) -> String {
        match mv {
            Move::Keep(kept) if kept.is_empty() => "keep:none".into(),
            Move::Keep(kept) => format!("keep:{}", dice::write(kept)),
            Move::Score(chosen) => chosen.word().into(),
        }
    }

    fn play(&mut self, mv: &Move) {
        self.history.step();
        self.history.add(Event { side: self.side, dice: self.dice.clone(), mv: mv.clone() });
        match *mv {
            Move::Keep(ref kept) => self.dice.clone_from(kept),
            Move::Score(chosen) => {
                let sheet = &mut self.sheets[self.side];
                (sheet.scores[chosen.0], sheet.latest) = (Some(chosen.score(&self.dice)), Some(chosen));
                self.pass_the_dice();
            }
        }
    }

    fn withdraw(&mut self, side: Side) {
        self.sheets[side].has_left = true;
        if side == self.side {
            self.pass_the_dice();
        }
    }

    fn is_out(&self, side: Side) -> bool {
        self.sheets[side].has_left
    }

    fn prompt(&self) -> Option<Phrase> {
        let open: Vec<_> = self.sheets[self.side].open().map(ScoreBox::word).collect();
        let example = self.dice.get(DICE - 2..).map(|kept| self.write(&Move::Keep(kept.to_vec())));
        Some(say!(yacht_prompt, dice = self.dice, rolls_left = ROLLS - self.rolls, open, example))
    }

    fn narration(&self, names: &[String]) -> Vec<(usize, Phrase)> {
        self.history.tell(|Event { side, dice, mv }| {
            vec![match mv {
                Move::Keep(kept) => say!(yacht_kept, who = names[*side], dice, kept),
                Move::Score(chosen) => {
                    say!(yacht_scored, who = names[*side], dice, points = chosen.score(dice), name = chosen.name())
                }
            }]
        })
    }

    fn touches(&self, mv: &Move) -> Vec<Vec<Touch>> {
        vec![self.way_to_touch(mv)]
    }

    fn after_touches(&self, touched: &[Touch]) -> Option<Progress<Move>> {
        (self.rolls < ROLLS).then(|| self.progress(touched))
    }

    fn diagram(&self, _: Side) -> Diagram {
        self.table([false; DICE])
    }
}
