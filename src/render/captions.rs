//! The words on and under a board, in the reader's language.

use std::convert::Infallible;

use crate::{
    rules::{Cell, Diagram, Mark, Piece, Side, Surface},
    text::phrase::{Phrase, say},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Captions {
    pub sides: Vec<SideCaptions>,
    /// Explains those signs that are on a text board.
    pub key: Vec<String>,
    /// The dice, for a text board.
    pub dice: Option<String>,
    pub notes: Vec<String>,
    /// The label of each row of things, and of each line of scores.
    pub rows: Vec<String>,
    pub scores: Vec<String>,
    pub seas: Vec<String>,
    /// On a backgammon board: the name of the bar, and what is said of the checkers that are borne off.
    pub bar: String,
    pub off: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideCaptions {
    pub colour: String,
    /// The edges that the side must join, in games that have such.
    pub edges: Option<String>,
    /// Empty if there is none.
    pub score: String,
}

impl Captions {
    pub fn new<E>(diagram: &Diagram, word: impl Fn(&Phrase) -> Result<String, E>) -> Result<Self, E> {
        let word_if = |needed: bool, phrase: Phrase| needed.then(|| word(&phrase)).transpose();
        let surface = diagram.grid.surface;
        let sides = Side::enumerate(&diagram.panels).map(|(side, panel)| {
            Ok(SideCaptions {
                colour: word(&panel.colour.name())?,
                edges: word_if(surface == Surface::Rhombus, say!(legend_edges, downwards = side == Side::FIRST))?,
                score: panel.score.as_ref().map(&word).transpose()?.unwrap_or_default(),
            })
        });
        Ok(Self {
            sides: sides.collect::<Result<_, _>>()?,
            key: key(diagram).map(|sign| word(&sign)).collect::<Result<_, _>>()?,
            dice: word_if(!diagram.dice.is_empty(), say!(legend_dice, dice = diagram.dice))?,
            notes: diagram.notes.iter().map(&word).collect::<Result<_, _>>()?,
            rows: diagram.rows.iter().map(|row| word(&row.label)).collect::<Result<_, _>>()?,
            scores: diagram.scores.iter().map(|line| word(&line.label)).collect::<Result<_, _>>()?,
            seas: diagram.seas.iter().map(|sea| word(&sea.label)).collect::<Result<_, _>>()?,
            bar: word_if(surface == Surface::Track, say!(legend_bar))?.unwrap_or_default(),
            off: word_if(surface == Surface::Track, say!(legend_off))?.unwrap_or_default(),
        })
    }

    /// For a picture too small to read. Rows and seas still need a label each, or they are not drawn.
    pub fn blank(diagram: &Diagram) -> Self {
        let Ok(captions) = Self::new(diagram, |_| Ok::<_, Infallible>(String::new()));
        Self { notes: Vec::new(), ..captions }
    }

    /// For the command line.
    pub fn in_english(diagram: &Diagram) -> Self {
        let Ok(captions) = Self::new(diagram, |phrase| Ok::<_, Infallible>(phrase.to_string()));
        captions
    }
}

fn key(diagram: &Diagram) -> impl Iterator<Item = Phrase> {
    let is_occupied = |cell: Cell| diagram.pieces.iter().any(|&(at, _)| at == cell);
    let marked = |wanted| diagram.marks.iter().filter(move |&&(_, mark)| mark == wanted).map(|&(cell, _)| cell);
    let signs = [
        (marked(Mark::Last).next().is_some(), say!(legend_last_move)),
        (diagram.pieces.iter().any(|&(_, piece)| piece == Piece::Block), say!(legend_blocked)),
        (diagram.grid.surface == Surface::Points && marked(Mark::Captured).any(is_occupied), say!(legend_dead)),
        (marked(Mark::Next).next().is_some(), say!(legend_next)),
        (diagram.marks.iter().any(|(_, mark)| matches!(mark, Mark::Won(_))), say!(legend_won)),
        (marked(Mark::Fog).next().is_some(), say!(legend_fog)),
        (diagram.seas.iter().any(|sea| !sea.ships.is_empty()), say!(legend_ship)),
        (diagram.seas.iter().any(|sea| !sea.shots.is_empty()), say!(legend_shots)),
        (!marked(Mark::From).all(is_occupied), say!(legend_moved_from)),
        (!marked(Mark::Captured).all(is_occupied), say!(legend_captured)),
    ];
    signs.into_iter().filter_map(|(is_shown, sign)| is_shown.then_some(sign))
}
