//! What lies over the picture: the places that can be touched, and the marks that point them out.

use serde::Serialize;

use super::draft::Draft;
use crate::{
    render::{Spot, Svg},
    rules::{Diagram, Progress, Touch},
    text::phrase::{Phrase, say},
};

/// Before a piece is picked, or once a move is made, more places than this would hide the board.
const FEW: usize = 16;

#[derive(Default, Serialize)]
pub struct Overlay {
    places: Vec<TouchTarget>,
    /// For what can be touched and is not in the picture.
    buttons: Vec<Button>,
}

#[derive(Serialize)]
struct TouchTarget {
    id: String,
    /// Only what carries the move on has one. The rest is for a pointer that changes its mind.
    name: Option<Phrase>,
    mark: Option<Mark>,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Mark {
    /// It has been touched.
    Picked,
    /// An empty cell that can be touched next.
    Dot,
    /// Anything else that can be touched next.
    Target,
}

#[derive(Serialize)]
struct Button {
    id: String,
    label: Phrase,
}

impl Overlay {
    pub fn new(draft: &Draft, diagram: &Diagram, picked: &[Touch], svg: &Svg) -> Self {
        let Progress { next, made, .. } = &draft.progress;
        let is_midway = !draft.request.touches.is_empty() && made.is_none();
        let is_vacant =
            |touch: &Touch| touch.cell().is_some_and(|cell| diagram.pieces.iter().all(|&(at, _)| at != cell));
        let (is_few, are_few_vacant) = (next.len() <= FEW, next.iter().filter(|touch| is_vacant(touch)).count() <= FEW);
        let place = |spot: &Spot| {
            let (touch, rect) = (&spot.touch, spot.rect);
            let (is_next, is_squat) = (next.contains(touch), rect.height < 2 * rect.width);
            let mark = match () {
                () if picked.contains(touch) => Some(Mark::Picked),
                () if !is_next => None,
                () if is_vacant(touch) && is_squat => (is_midway || are_few_vacant).then_some(Mark::Dot),
                // A piece is pointed out only as a destination, or when there is hardly another to pick.
                () if is_midway => (is_few || draft.progress.diagram.is_none()).then_some(Mark::Target),
                () => (next.len() <= 2).then_some(Mark::Target),
            };
            let name = is_next.then(|| spot.name(diagram)).flatten();
            let (id, x, y, width, height) = (touch.id(), rect.x, rect.y, rect.width, rect.height);
            (is_next || mark.is_some() || draft.instead.contains(touch)).then_some(TouchTarget {
                id,
                name,
                mark,
                x,
                y,
                width,
                height,
            })
        };
        let button = |touch: &Touch| {
            let label = match touch {
                Touch::Button { label, .. } => label.clone(),
                Touch::Thing(word) => say!(touch_button, word),
                Touch::Cell(cell) => say!(touch_button, word = diagram.grid.name(*cell)),
            };
            Button { id: touch.id(), label }
        };
        let undrawn = next.iter().filter(|&touch| svg.spots.iter().all(|spot| spot.touch != *touch));
        Self { places: svg.spots.iter().filter_map(place).collect(), buttons: undrawn.map(button).collect() }
    }
}
