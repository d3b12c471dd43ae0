//! The standings as CSV.

use super::{Competition, score::Score, standings::Tie};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

#[derive(serde::Serialize)]
struct Line {
    division: u32,
    place: usize,
    handle: String,
    points: Score,
    buchholz: Score,
    sonneborn_berger: Score,
    wins: u32,
    tie: Option<Tie>,
    withdrawn: bool,
}

impl Competition {
    pub fn csv(&self) -> Result<String, csv::Error> {
        let mut bytes = Vec::new();
        let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(&mut bytes);
        for standing in self.standings() {
            let entrant = &self.entrants[standing.player];
            writer.serialize(Line {
                division: standing.division + 1,
                place: standing.place,
                handle: as_text(&entrant.name),
                points: standing.points,
                buchholz: standing.buchholz,
                sonneborn_berger: standing.sonneborn_berger,
                wins: standing.wins,
                tie: standing.tie,
                withdrawn: entrant.withdrawn,
            })?;
        }
        writer.flush()?;
        drop(writer);
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// Puts an apostrophe before a name that a spreadsheet would take for a formula, a number, a truth value or a date.
/// The second May to join has the handle `may-2`.
fn as_text(name: &str) -> String {
    let lower = name.to_lowercase();
    let word = lower.trim_end_matches(|sign: char| !sign.is_alphabetic());
    let is_date = word != lower && word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word));
    let is_safe = name.starts_with(char::is_alphabetic) && !is_date && !["true", "false"].contains(&lower.as_str());
    if is_safe { name.into() } else { format!("'{name}") }
}
