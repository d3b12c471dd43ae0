//! What a player is shown: the board, the notes under it, and what is due.

use super::{
    Backgammon, LastTurn, Manner, Phase, Win,
    notation::roll_name,
    position::{BAR, OFF},
    track::{GRID, cell},
};
use crate::{
    rules::{Colour, Diagram, Figure, Mark, Panel, Piece, Side},
    text::phrase::{Phrase, say},
};

const PLAYERS: [(Colour, char); 2] = [(Colour::Black, 'X'), (Colour::White, 'O')];

impl Manner {
    pub(super) fn phrase(self) -> Phrase {
        match self {
            Self::BearingOff => say!(backgammon_by_bearing_off),
            Self::Gammon => say!(backgammon_by_gammon),
            Self::Backgammon => say!(backgammon_by_backgammon),
            Self::Drop => say!(backgammon_by_drop),
            Self::Resignation => say!(backgammon_by_resignation),
        }
    }
}

impl Backgammon {
    pub(super) fn board_from(&self, viewer: Side) -> Diagram {
        let panel = |side: Side| {
            let (colour, symbol) = PLAYERS[side];
            let (points, pips) = (self.score[side], self.position.pips(side));
            Panel::new(colour, symbol, say!(backgammon_score, points, length = self.length, pips))
        };
        let mut diagram = Diagram::new(GRID, vec![panel(Side::FIRST), panel(Side::SECOND)]);
        for (side, point) in Side::all(2).flat_map(|side| (OFF..=BAR).map(move |point| (side, point))) {
            let checker = (cell(point, side == viewer), Piece::Of(side, Figure::Plain));
            diagram.pieces.extend(std::iter::repeat_n(checker, self.position.count(side, point).into()));
        }
        if let Some(LastTurn { side, before, play: Some(play), .. }) = self.last_turn {
            for point in OFF..=BAR {
                let (was, is) = (before.count(side, point), play.after.count(side, point));
                let hit = before.enemies(side, point) > play.after.enemies(side, point);
                let marks = [(is > was, Mark::Last), (hit, Mark::Captured), (is < was, Mark::From)];
                let marks = marks.into_iter().filter(|&(applies, _)| applies);
                diagram.marks.extend(marks.map(|(_, mark)| (cell(point, side == viewer), mark)));
            }
        }
        diagram.dice = self.turn().map(|turn| turn.dice.into()).unwrap_or_default();
        diagram.notes = self.notes();
        diagram
    }

    pub(super) fn what_is_due(&self) -> Option<Phrase> {
        match self.phase {
            _ if let Some(stakes) = self.open_resignation() => {
                Some(say!(backgammon_resigned, points = stakes * self.cube))
            }
            Phase::MayDouble => Some(say!(backgammon_may_double, stakes = 2 * self.cube)),
            Phase::Doubled => Some(say!(backgammon_doubled, stakes = 2 * self.cube, cube = self.cube)),
            Phase::Rolled(dice) if self.last_game.is_some() && self.last_turn.is_none() => Some(say!(
                backgammon_new_game,
                sides = [name(Side::FIRST), name(Side::SECOND)],
                score = self.score,
                roll = roll_name(dice)
            )),
            Phase::Rolled(dice) => Some(say!(backgammon_rolled, roll = roll_name(dice))),
            Phase::Opening | Phase::Rolling | Phase::Over => None,
        }
    }

    fn notes(&self) -> Vec<Phrase> {
        let turn = self.last_turn.map(|LastTurn { side, dice, play, .. }| {
            say!(backgammon_last_roll, side = name(side), roll = roll_name(dice), stuck = play.is_none())
        });
        // First, so that the line under the dice is about them.
        let due = self.turn().map(|turn| say!(backgammon_to_play, side = name(turn.side), roll = roll_name(turn.dice)));
        if self.length == 1 {
            return due.into_iter().chain(turn).collect();
        }
        let cube = match self.phase {
            _ if self.crawford => say!(backgammon_crawford_game),
            Phase::Doubled => say!(backgammon_doubles, side = name(self.side), stakes = 2 * self.cube),
            _ => say!(backgammon_cube, cube = self.cube, owner = self.cube_owner.map(name)),
        };
        let game = self.last_game.map(|Win { side, points, manner }| {
            say!(backgammon_last_game, points, side = name(side), manner = manner.phrase())
        });
        [due, turn, Some(cube), game].into_iter().flatten().collect()
    }
}

/// With its letter, since notes stand under both the picture and the text board.
fn name(side: Side) -> Phrase {
    let (colour, symbol) = PLAYERS[side];
    say!(backgammon_side, colour = colour.name(), symbol)
}
