//! A game for tests, with a deal, hidden hands and sealed moves.
//!
//! Each side is dealt two cards from 1 to 12. All play one at once, and the highest takes the trick. Most tricks win.
//! A test may also deal a [`TRUMP`].

use rand::{Rng, seq::SliceRandom};

use crate::{
    rules::{
        About, Cell, Colour, Diagram, Grid, Kind, Labels, MoveError, Numbering, OptionError, Options, Outcome, Panel,
        Rules, Side, Status, Surface,
    },
    text::phrase::say,
};

pub static KIND: Kind = Kind::of::<SealedCards>();

/// Stands for a card that the viewer may not see.
const FACE_DOWN: u8 = 0;
/// Takes the trick without waiting for the others.
const TRUMP: u8 = 13;

#[derive(Clone)]
pub struct SealedCards {
    hands: Vec<Vec<u8>>,
    sealed: Vec<Option<u8>>,
    tricks: Vec<usize>,
    acting: Option<Side>,
    withdrawn: Vec<Side>,
    cards_played: usize,
    cards_shown: usize,
}

impl SealedCards {
    fn waiting(&self) -> Vec<Side> {
        Side::all(self.sealed.len())
            .filter(|&side| self.sealed[side].is_none() && !self.withdrawn.contains(&side))
            .collect()
    }

    fn mover(&self) -> Side {
        self.acting.unwrap_or_else(|| self.waiting()[0])
    }

    fn tricks_played(&self) -> usize {
        self.tricks.iter().sum()
    }

    fn finish_trick_if_due(&mut self) {
        if self.waiting().is_empty() || self.sealed.contains(&Some(TRUMP)) {
            let highest = (0..self.sealed.len()).max_by_key(|&side| self.sealed[side]).unwrap();
            self.tricks[highest] += 1;
            self.sealed.fill(None);
            self.cards_shown = self.cards_played;
        }
    }
}

impl Rules for SealedCards {
    type Move = u8;

    const ABOUT: &'static About = &About {
        name: "sealedcards",
        title: "Sealed Cards",
        sides: 2..=6,
        numbering: Numbering::ByPly,
        has_chance: true,
        has_secrets: true,
        has_sealed_moves: true,
        ..About::TWO_PLAYERS
    };

    fn start(sides: usize, _: &Options) -> Result<Self, OptionError> {
        Ok(Self {
            hands: Vec::new(),
            sealed: vec![None; sides],
            tricks: vec![0; sides],
            acting: None,
            withdrawn: Vec::new(),
            cards_played: 0,
            cards_shown: 0,
        })
    }

    fn status(&self) -> Status {
        match self.tricks_played() {
            _ if self.hands.is_empty() => Status::Chance,
            2 => Status::Over(Outcome::by_score(&self.tricks, None)),
            _ => Status::Together(self.waiting()),
        }
    }

    fn draw(&self, rng: &mut dyn Rng) -> String {
        let mut deck: Vec<_> = (1..=12).map(|card: u8| card.to_string()).collect();
        deck.shuffle(rng);
        deck[..2 * self.tricks.len()].join(" ")
    }

    fn resolve(&mut self, drawn: &str) -> Result<(), MoveError> {
        let cards: Vec<u8> = drawn.split(' ').map(|card| card.parse().unwrap()).collect();
        self.hands = cards.chunks(2).map(Vec::from).collect();
        Ok(())
    }

    fn turn_to(&mut self, side: Side) {
        self.acting = Some(side);
    }

    fn moves(&self) -> Vec<u8> {
        self.hands[self.mover()].clone()
    }

    fn read(&self, text: &str) -> Result<u8, MoveError> {
        let card = text.parse().map_err(|_| MoveError::Unreadable)?;
        let is_held = self.hands.get(self.mover().0).is_some_and(|hand| hand.contains(&card));
        if is_held { Ok(card) } else { MoveError::illegal(say!(no_piece_there, cell = text)) }
    }

    fn write(&self, card: &u8) -> String {
        card.to_string()
    }

    fn play(&mut self, &card: &u8) {
        let side = self.mover();
        self.hands[side].retain(|&held| held != card);
        (self.sealed[side], self.acting) = (Some(card), None);
        self.cards_played += 1;
        self.finish_trick_if_due();
    }

    fn round(&self) -> usize {
        self.tricks_played()
    }

    fn withdraw(&mut self, side: Side) {
        self.withdrawn.push(side);
        self.finish_trick_if_due();
    }

    fn seen_by(&self, viewer: Option<Side>) -> Self {
        let mut seen = self.clone();
        for side in Side::all(self.hands.len()).filter(|&side| Some(side) != viewer) {
            seen.hands[side].fill(FACE_DOWN);
            seen.sealed[side] = seen.sealed[side].map(|_| FACE_DOWN);
        }
        seen
    }

    /// A trick's cards are turned up together.
    fn disclose(&self, ply: usize, notation: &str, _: Option<Side>) -> Option<String> {
        (ply < self.cards_shown).then(|| notation.into())
    }

    /// Draws every card that the position holds, so that any secret left in it would show.
    fn diagram(&self, _: Side) -> Diagram {
        let panels = self.tricks.iter().map(|&count| Panel::new(Colour::Red, 'x', say!(piece_count, count)));
        let grid = Grid { width: 14, height: 6, surface: Surface::Squares, labels: Labels::Reading };
        let mut diagram = Diagram::new(grid, panels.collect());
        for (side, hand) in Side::enumerate(&self.hands) {
            let cards = hand.iter().chain(&self.sealed[side]);
            diagram.pieces.extend(cards.map(|&col| (Cell { col, row: side.0 as u8 }, side.into())));
        }
        diagram
    }
}
