//! The font has no Chinese or Japanese, so captions that it cannot draw stand under the picture as text.

use std::borrow::Cow;

use super::font::can_draw;
use crate::render::Captions;

/// What a picture leaves out, for whoever shows the picture to print under it.
pub fn footnotes(captions: &Captions) -> Vec<String> {
    split(captions).1
}

/// The captions as a picture shows them, and its footnotes. A label gives way to the number of its footnote.
pub fn split(captions: &Captions) -> (Cow<'_, Captions>, Vec<String>) {
    let is_drawn = |text: &String| text.chars().all(can_draw);
    let scores = captions.sides.iter().map(|side| &side.score);
    if scores.chain(&captions.notes).chain(&captions.rows).chain(&captions.scores).all(is_drawn) {
        return (Cow::Borrowed(captions), Vec::new());
    }
    let (mut drawn, mut labels) = (captions.clone(), Vec::new());
    for label in drawn.rows.iter_mut().chain(&mut drawn.scores).filter(|label| !is_drawn(label)) {
        let place = labels.iter().position(|earlier| earlier == label).unwrap_or_else(|| {
            labels.push(label.clone());
            labels.len() - 1
        });
        *label = format!("({})", place + 1);
    }
    let mut footnotes: Vec<_> = labels.iter().zip(1..).map(|(label, number)| format!("({number}) {label}")).collect();
    for side in drawn.sides.iter_mut().filter(|side| !is_drawn(&side.score)) {
        footnotes.push(format!("{}: {}", side.colour, side.score));
        let numbers: Vec<_> = side.score.split(|c: char| !c.is_ascii_graphic()).filter(|run| !run.is_empty()).collect();
        side.score = if let [only] = numbers[..] { only.into() } else { String::new() };
    }
    footnotes.extend(drawn.notes.extract_if(.., |note| !is_drawn(note)));
    (Cow::Owned(drawn), footnotes)
}
