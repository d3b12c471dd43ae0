//! A player's answer to a count, as text.

use crate::rules::{Cell, Grid, MoveError};

#[derive(Clone, PartialEq)]
pub enum Verdict {
    Accept,
    Resume,
    /// Each stone stands for its whole string.
    Correct {
        dead: Vec<Cell>,
        alive: Vec<Cell>,
    },
}

impl Verdict {
    /// Reads lower-case text, whatever stands on the board.
    pub fn parse(grid: Grid, text: &str) -> Result<Self, MoveError> {
        match text.split_once([' ', ':']).unwrap_or((text, "")) {
            ("accept" | "agree" | "agreed" | "yes", "") => Ok(Self::Accept),
            ("resume", "") => Ok(Self::Resume),
            ("dead" | "alive", _) => {
                let [dead, alive] = lists(grid, text, ["dead", "alive"])?;
                Ok(Self::Correct { dead, alive })
            }
            _ => Err(MoveError::Unreadable),
        }
    }

    pub fn write(&self, grid: Grid) -> String {
        match self {
            Self::Accept => "accept".into(),
            Self::Resume => "resume".into(),
            Self::Correct { dead, alive } => write_lists(grid, [("dead", dead), ("alive", alive)]),
        }
    }
}

/// The points after each of two headings, in a text such as `dead g9 h8, alive c3`. A heading may come more than once.
pub fn lists(grid: Grid, text: &str, headings: [&str; 2]) -> Result<[Vec<Cell>; 2], MoveError> {
    let words: Vec<_> = text.split([' ', '\t', ',', ';', ':']).filter(|word| !["", "and"].contains(word)).collect();
    let mut lists = [Vec::new(), Vec::new()];
    for part in words.chunk_by(|_, next| !headings.contains(next)) {
        let list = headings.iter().position(|&heading| heading == part[0]).ok_or(MoveError::Unreadable)?;
        lists[list].extend(grid.read_list(&part[1..].join(" "))?);
    }
    for list in &mut lists {
        list.sort_by_key(|&cell| grid.index(cell));
        list.dedup();
    }
    Ok(lists)
}

/// Leaves out a heading that has no points.
pub fn write_lists(grid: Grid, lists: [(&str, &[Cell]); 2]) -> String {
    let filled = lists.into_iter().filter(|(_, cells)| !cells.is_empty());
    let parts: Vec<_> = filled.map(|(heading, cells)| format!("{heading} {}", grid.names(cells.to_vec()))).collect();
    parts.join(", ")
}
