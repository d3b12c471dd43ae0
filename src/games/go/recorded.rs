//! The options that an SGF's properties ask for.

use super::setup;
use crate::rules::{RecordedStart, Side};

pub fn options(start: &RecordedStart) -> Vec<String> {
    let [black, white] = &start.stones;
    let size = start.tag("SZ").and_then(|size| size.split(':').next()?.parse().ok()).unwrap_or(19);
    let is_only_handicap = |&count: &usize| count <= 9 && white.is_empty() && [0, count].contains(&black.len());
    let handicap = start.tag("HA").and_then(|count| count.parse().ok()).filter(is_only_handicap).unwrap_or(0);
    let is_customary = setup::handicap_stones(size, handicap)
        .is_ok_and(|stones| stones.grid.names(stones.cells_of(Side::FIRST)) == black.join(" "));
    let rules = start.tag("RU").unwrap_or_default().to_lowercase();
    let counts_territory = ["jap", "jp", "kor"].iter().any(|name| rules.starts_with(name));
    let turn = start.first.filter(|&side| side != Side::second_if(handicap > 1));
    let options = [
        Some(format!("-handicap={handicap}")),
        counts_territory.then(|| "-rules=japanese".into()),
        start.tag("KM").map(|typed| format!("-komi={}", komi(typed))),
        (!is_customary && !black.is_empty()).then(|| format!("-black={}", black.join(","))),
        (!white.is_empty()).then(|| format!("-white={}", white.join(","))),
        turn.map(|side| format!("-turn={}", setup::TURNS[side])),
    ];
    options.into_iter().flatten().collect()
}

/// Some servers give it in hundredths, and Chinese ones in stones, each of which is two points.
fn komi(typed: &str) -> &str {
    match typed {
        "375" | "3.75" | "750" => "7.5",
        "650" => "6.5",
        "550" => "5.5",
        _ => typed,
    }
}
