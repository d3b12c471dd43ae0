//! Plain text as rows: flowed lines joined, and an OpenPGP signature taken off.

use super::{
    mime::TextFormat,
    row::{Markup, Row},
};

pub fn rows(text: &str, format: TextFormat) -> Vec<Row> {
    let lines = without_armour(text);
    match format {
        TextFormat::Flowed { delete_space } => unflow(&lines, delete_space),
        _ => lines.into_iter().map(|line| Row::new(line, Markup::None)).collect(),
    }
}

pub fn is_encrypted(text: &str) -> bool {
    text.trim_start().starts_with("-----BEGIN PGP MESSAGE-----")
}

/// The lines of a text, or those signed in it (RFC 9580 §7).
fn without_armour(text: &str) -> Vec<&str> {
    if !text.trim_start().starts_with("-----BEGIN PGP SIGNED MESSAGE-----") {
        return text.lines().collect();
    }
    let signed = text.trim_start().lines().skip_while(|line| !line.trim().is_empty());
    // What follows the signature becomes an ordinary signature.
    signed
        .map(
            |line| {
                if line.starts_with("-----BEGIN PGP SIGNATURE") {
                    "-- "
                } else {
                    line.strip_prefix("- ").unwrap_or(line)
                }
            },
        )
        .collect()
}

/// RFC 3676 §4: a line that ends in a space goes on in the next, at the same depth of quoting.
fn unflow(lines: &[&str], delete_space: bool) -> Vec<Row> {
    let mut paragraphs: Vec<(usize, String)> = Vec::new();
    let mut goes_on = false;
    for line in lines {
        let unquoted = line.trim_start_matches('>');
        let depth = line.len() - unquoted.len();
        let words = unquoted.strip_prefix(' ').unwrap_or(unquoted);
        let is_signature = words == "-- ";
        let flows = words.ends_with(' ') && !is_signature && !words.trim().is_empty();
        let words = words.strip_suffix(' ').filter(|_| flows && delete_space).unwrap_or(words);
        match paragraphs.last_mut() {
            Some((open, text)) if goes_on && *open == depth && !is_signature && !words.is_empty() => {
                text.push_str(words)
            }
            _ => paragraphs.push((depth, words.to_owned())),
        }
        goes_on = flows;
    }
    paragraphs
        .iter()
        .map(|(depth, text)| Row::new(text, if *depth > 0 { Markup::Quote } else { Markup::None }))
        .collect()
}
