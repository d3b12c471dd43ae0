//! A board as a diagram, as touches and as the first field of a FEN.

use super::{Army, Board, Man, Move};
use crate::{
    rules::{Cell, Diagram, Figure, Mark, Panel, Piece, Row, Side, Thing, Touch},
    text::phrase::say,
};

impl Army {
    pub fn letter(&self, figure: Figure) -> &'static str {
        self.letters.iter().find(|&&(_, own)| own == figure).map_or("", |&(letter, _)| letter)
    }

    /// In either case.
    pub fn figure(&self, letter: &str) -> Option<Figure> {
        self.letters.iter().find(|(own, _)| own.eq_ignore_ascii_case(letter)).map(|&(_, figure)| figure)
    }

    /// In upper case for side 0.
    pub fn cased_letter(&self, side: Side, figure: Figure) -> String {
        if side == Side::FIRST { self.letter(figure).into() } else { self.letter(figure).to_lowercase() }
    }

    /// As Fairy-Stockfish writes a move on any board: files by letter from the left, and ranks from 1 at the bottom.
    pub fn coordinates(&self, mv: Move) -> String {
        let square = |cell: Cell| format!("{}{}", char::from(b'a' + cell.col), self.grid.height - cell.row);
        let origin = mv.from.map_or_else(|| format!("{}@", self.letter(mv.figure)), square);
        // In shogi a promoted man's letter is its old one after a plus sign, which alone is written.
        let promotion = mv.promotion.and_then(|figure| self.letter(figure).to_lowercase().chars().next());
        format!("{origin}{}{}", square(mv.to), String::from_iter(promotion))
    }
}

impl Board {
    /// Sets out the first field of a FEN, with any hands in brackets after it. It is not for what players type.
    pub fn set_out(army: &'static Army, placement: &str) -> Self {
        let (rows, hands) = placement.split_once('[').unwrap_or((placement, ""));
        let man =
            |letter: char| Some(Man::new(Side::second_if(letter.is_lowercase()), army.figure(&letter.to_string())?));
        let mut board = Self::empty(army);
        for (signs, row) in rows.split('/').zip(0..) {
            let (mut col, mut is_promoted) = (0, false);
            for sign in signs.chars() {
                if let Some(man) = man(sign) {
                    let promoted = army.figure(&format!("+{sign}")).filter(|_| is_promoted);
                    board.put(Cell { col, row }, man.promoted(promoted.unwrap_or(man.figure)));
                }
                is_promoted = sign == '+';
                col += sign.to_digit(10).map_or(u8::from(!is_promoted), |gap| gap as u8);
            }
        }
        hands.chars().filter_map(man).for_each(|man| board.change_hand(man.side(), man.figure, 1));
        board
    }

    /// The first field of a FEN, without the hands. A promoted man whose letter does not show it has `~` after it.
    pub fn placement(&self) -> String {
        let row = |row| {
            let men: Vec<_> = (0..self.army.grid.width).map(|col| self.at(Cell { col, row })).collect();
            let signs = men.chunk_by(|one, next| one.is_none() && next.is_none()).map(|run| match run {
                [Some(man)] => {
                    let letter = self.army.cased_letter(man.side(), man.figure);
                    if man.figure == man.unpromoted || letter.starts_with('+') { letter } else { letter + "~" }
                }
                gap => gap.len().to_string(),
            });
            signs.collect::<String>()
        };
        (0..self.army.grid.height).map(row).collect::<Vec<_>>().join("/")
    }

    /// With the last move marked, and the mover's king if it is `in_check`.
    pub fn diagram(&self, viewer: Side, panels: [Panel; 2], in_check: bool) -> Diagram {
        let mut diagram = Diagram::new(self.army.grid, panels.into());
        diagram.turned = viewer == Side::SECOND;
        let men = self.men(Side::FIRST).chain(self.men(Side::SECOND));
        diagram.pieces = men.map(|(cell, man)| (cell, Piece::Of(man.side(), man.figure))).collect();
        let marks = [
            (self.last.and_then(|last| last.from), Mark::From),
            (self.last.map(|last| last.to), Mark::Last),
            (self.king(self.mover).filter(|_| in_check), Mark::Threatened),
        ];
        diagram.marks = marks.into_iter().filter_map(|(cell, mark)| Some((cell?, mark))).collect();
        diagram.marks.extend(self.captured.iter().map(|cell| (cell, Mark::Captured)));
        if !self.army.hand.is_empty() {
            diagram.rows = vec![self.hand_row(viewer.opponent()).above(), self.hand_row(viewer)];
        }
        diagram
    }

    fn hand_row(&self, side: Side) -> Row {
        let item =
            |(figure, count)| Thing::Pieces(side, figure, count).touched_as(self.army.cased_letter(side, figure));
        Row::new(say!(row_in_hand), self.hand(side).map(item)).of(side)
    }

    /// The man, on the board or in hand, and then where it goes.
    pub fn touches(&self, mv: Move) -> Vec<Touch> {
        let held = || Touch::thing(self.army.cased_letter(self.mover, mv.figure));
        vec![mv.from.map_or_else(held, Touch::from), mv.to.into()]
    }
}
