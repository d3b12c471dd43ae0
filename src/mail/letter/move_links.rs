//! The table of moves to tap. It can have ninety, which is too many to take through a template on every move.

use minijinja::HtmlEscape;

use super::links::{Links, encode};

/// In CSS pixels: the room on a phone, and what a link takes beside its text and for each character.
const PHONE_WIDTH: usize = 310;
const PADDING: usize = 26;
const CHARACTER_WIDTH: usize = 9;
const MOST_COLUMNS: usize = 6;

/// The table's rows in HTML, with as many moves to a row as fit a phone.
pub fn rows(links: &Links, moves: &[&str]) -> String {
    let longest = moves.iter().map(|typed| typed.chars().count()).max().unwrap_or(0);
    let columns = (PHONE_WIDTH / (PADDING + CHARACTER_WIDTH * longest)).clamp(1, MOST_COLUMNS);
    let [before, after] = links.around_line().map(|part| HtmlEscape(part).to_string());
    let mut html = String::with_capacity(moves.len() * (before.len() + after.len() + 64));
    for row in moves.chunks(columns) {
        html += "<tr align=\"center\">\n";
        for typed in row {
            let (line, label) = (encode(typed), HtmlEscape(typed).to_string());
            html.extend(["<td><a href=\"", &before, &line, &after, "\">", &label, "</a></td>\n"]);
        }
        html += "</tr>\n";
    }
    html
}

/// Moves come shortest first. If not all their links fit, whole lengths are left out, so that Ataxx keeps every step.
pub fn within_budget<'a>(links: &Links, moves: &'a [String], bytes: usize) -> Vec<&'a str> {
    let around: usize = links.around_line().map(str::len).iter().sum();
    let mut moves: Vec<_> = moves.iter().map(String::as_str).collect();
    while moves.iter().map(|typed| around + encode(typed).len()).sum::<usize>() > bytes {
        let longest = moves.last().map_or(0, |typed| typed.len());
        moves.retain(|typed| typed.len() < longest);
    }
    moves
}
