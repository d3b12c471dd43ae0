//! Rows of things and the table of scores, in every renderer.

use super::{Captions, picture, samples, spoken, svg, text};
use crate::{
    rules::{Card, Cell, Colour, Diagram, Figure, Item, Panel, Row, Score, ScoreLine, Side, Suit, Thing, Touch},
    text::phrase::{Phrase, say},
};

fn label(text: &str) -> Phrase {
    say!(verbatim, text)
}

fn bare() -> Diagram {
    let mut diagram =
        Diagram::without_board(vec![Panel::new(Colour::Red, 'x', None), Panel::new(Colour::Blue, 'o', None)]);
    let card = |rank: u8| Thing::Card(Card { rank, suit: Suit::ALL[usize::from(rank % 4)] });
    let mut hand: Vec<_> = (3..=13).map(|rank| card(rank).touched_as(rank.to_string()).marked_if(rank == 10)).collect();
    hand.insert(3, Thing::Gap.into());
    diagram.rows = vec![
        Row::new(label("Hand"), [Thing::FaceDown; 10]).of(Side::SECOND),
        Row::new(label("Upcard"), [card(1)]).beside(),
        Row::new(label("Hand"), hand).of(Side::FIRST),
        Row::new(label("Bids"), (1..=13).map(Thing::Number)).of(Side::SECOND),
        Row::new(label("Dice"), [Item::from(Thing::Die(5)).marked_if(true), Thing::Die(2).into()]),
        Row::new(label("Cup"), [Thing::HiddenDie; 3]).of(Side::SECOND).beside(),
    ];
    let line = |name: &str, scores| ScoreLine { label: label(name), touch: Some(name.into()), scores };
    diagram.scores = vec![
        line("Ones", vec![Score::Offered(2), Score::Latest(3)]),
        line("Full house", vec![Score::Points(28), Score::Blank]),
    ];
    diagram
}

fn with_board() -> Diagram {
    let (_, mut diagram) = samples::all().into_iter().find(|(name, _)| *name == "chess").unwrap();
    let held = [
        Thing::Pieces(Side::FIRST, Figure::Pawn, 3).touched_as("P"),
        Thing::Pieces(Side::FIRST, Figure::Queen, 1).touched_as("Q"),
    ];
    diagram.rows = vec![
        Row::new(say!(row_in_hand), Vec::<Item>::new()).of(Side::SECOND).above(),
        Row::new(say!(row_in_hand), held).of(Side::FIRST),
        Row::new(label("Fleet"), [5, 4, 3, 3, 2].map(|length| Thing::Ship { length, is_sunk: length == 4 })),
    ];
    diagram
}

#[test]
fn things_are_written_and_told() {
    let names = ["alice", "bob"].map(String::from);
    let both = [bare(), with_board()].map(|diagram| {
        let told = spoken(&diagram, &names).position.into_iter().map(|sentence| format!("{sentence}\n"));
        text(&diagram, &Captions::in_english(&diagram), &names) + &told.collect::<String>()
    });
    insta::assert_snapshot!(both.join("\n"));
}

#[test]
fn every_named_thing_has_a_spot_of_its_own_inside_the_picture() {
    for (diagram, named) in [(bare(), 13), (with_board(), 2)] {
        let captions = Captions::in_english(&diagram);
        let png = picture(&diagram, &captions).png;
        assert!(png.len() < 30_000, "{} bytes", png.len());
        let drawn = svg(&diagram, &captions);
        assert_eq!(drawn.spots.iter().filter(|spot| spot.touch.cell().is_none()).count(), named);
        for (index, one) in drawn.spots.iter().map(|spot| spot.rect).enumerate() {
            assert!(one.width >= 44 && one.x + one.width <= drawn.width && one.y + one.height <= drawn.height);
            for other in drawn.spots[..index].iter().map(|spot| spot.rect) {
                assert!(other.x + other.width <= one.x || other.y + other.height <= one.y, "spot {index} overlaps");
            }
        }
    }
}

#[test]
fn a_row_over_the_board_moves_its_spots_down() {
    let corner = Touch::from(Cell { col: 0, row: 0 });
    let top = |diagram: &Diagram| {
        svg(diagram, &Captions::in_english(diagram)).spots.iter().find(|spot| spot.touch == corner).unwrap().rect.y
    };
    assert!(top(&with_board()) > top(&Diagram { rows: Vec::new(), ..with_board() }) + 60);
}
