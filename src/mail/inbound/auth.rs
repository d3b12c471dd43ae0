//! `Authentication-Results` (RFC 8601): whether our own mail server vouches for the sender's domain.

use super::headers::Headers;

/// Only the topmost header of `trusted_id` counts. Any below it came with the mail.
pub fn vouches_for(headers: &Headers, trusted_id: &str, domain: &str) -> bool {
    let is_trusted =
        |clauses: &Vec<Vec<String>>| clauses[0].first().is_some_and(|id| id.eq_ignore_ascii_case(trusted_id));
    let topmost = headers.all("Authentication-Results").map(|header| clauses(&header)).find(is_trusted);
    // A header that was left out for its length may have been the real one.
    !headers.too_long && topmost.is_some_and(|clauses| clauses.iter().skip(1).any(|clause| passes(clause, domain)))
}

fn passes(clause: &[String], domain: &str) -> bool {
    let property = |name: &str| clause.iter().find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    let Some((method, "pass")) = clause.first().and_then(|word| word.split_once('=')) else { return false };
    let proved = match method.split('/').next() {
        Some("dmarc") => property("header.from"),
        // Gmail names the signer by `header.i` alone.
        Some("dkim") => property("header.d").or_else(|| Some(property("header.i")?.rsplit_once('@')?.1)),
        _ => None,
    };
    proved == Some(domain)
}

/// The words between semicolons, in lower case. Comments and quoted strings can hold the sender's text, so nothing in
/// them separates anything. There is always a first clause.
fn clauses(header: &str) -> Vec<Vec<String>> {
    let (mut done, mut words) = (Vec::new(), Vec::<String>::new());
    let (mut comments, mut quoted, mut escaped, mut gap) = (0_usize, false, false, false);
    for c in header.chars() {
        match c {
            _ if escaped => escaped = false,
            '\\' if quoted || comments > 0 => escaped = true,
            '(' if !quoted => (comments, gap) = (comments + 1, true),
            ')' if comments > 0 => comments -= 1,
            _ if comments > 0 => {}
            '"' => quoted = !quoted,
            ';' if !quoted => done.push(std::mem::take(&mut words)),
            ' ' | '\t' if !quoted => gap = true,
            _ => {
                // Spaces may stand around the `=` of a pair, but a value that ends in one takes no further word.
                let awaits_value = |word: &str| word.split_once('=').is_some_and(|(_, value)| value.is_empty());
                match words.last_mut() {
                    Some(word) if !gap || c == '=' || awaits_value(word) => word.push(c.to_ascii_lowercase()),
                    _ => words.push(c.to_ascii_lowercase().into()),
                }
                gap = false;
            }
        }
    }
    done.push(words);
    done
}
