use super::text;
use crate::{
    render::{Captions, samples},
    rules::{Labels, Surface},
    text::phrase::say,
};

#[test]
fn every_surface_is_laid_out() {
    let names = ["alice", "bob", "carol", "dave"].map(String::from);
    let boards = samples::all()
        .into_iter()
        .map(|(name, diagram)| format!("{name}\n{}\n", text(&diagram, &Captions::in_english(&diagram), &names)));
    insta::assert_snapshot!(boards.collect::<String>());
}

#[test]
fn the_largest_boards_and_longest_words_fit_a_mail() {
    let names = ["zo\u{eb}\n".repeat(30), String::new()];
    for (surface, labels) in [(Surface::Points, Labels::Go), (Surface::Rhombus, Labels::Reading)] {
        let mut diagram = samples::fullest(surface, labels);
        diagram.notes.push(say!(verbatim, text = "word ".repeat(40) + "end"));
        let board = text(&diagram, &Captions::in_english(&diagram), &names);
        for line in board.lines().filter(|line| !line.is_empty()) {
            assert!(line.is_ascii() && line.len() <= 72 && line.starts_with("  "), "{line:?}");
        }
        assert!(board.contains(" 19\n") && board.ends_with(" end\n"), "something was cut off:\n{board}");
    }
}
